//! [`PlanOutput`] holds a plan and all that a command adds to it. This file also words the summary that every
//! format starts with.
//!
//! A plan says what a change to a catalog does to Eigent's tasks. Its summary starts with a line such as
//! "harmful: 2 interrupted tasks won't resume.", followed by the other reasons for that verdict.

use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::check::ProblemReport;
use crate::catalog::plan::{AcceptLine, Plan, PlanEntry, Safety};

/// One file's plan, ready to print. A command starts with [`Self::new`] and sets the fields that it needs.
pub struct PlanOutput {
    pub plan: Plan,
    /// The problems of the changed file.
    pub report: ProblemReport,
    /// The plan for all that the user asked for. It is set only if part of that is held back, as by
    /// `--only-safe`. `plan` then covers the rest.
    pub requested_plan: Option<Plan>,
    /// The lines for the team's file of accepted changes that would approve this change, or that were just
    /// recorded there.
    pub accept_lines: Vec<AcceptLine>,
    /// The sentence that introduces `accept_lines`.
    pub accept_intro: Option<Shown>,
    /// Replaces the sentence after the verdict, which usually says whether the change needs approval.
    pub outcome_sentence: Option<Shown>,
    /// Whether text and Markdown leave out the entries that change only through the top-level revision.
    pub hides_revision_only_changes: bool,
    /// More lines for the end of the summary.
    pub notes: Vec<Shown>,
}

/// A changed entry to list, with the plan that it comes from.
#[derive(Clone, Copy)]
pub(super) struct ListedEntry<'a> {
    pub plan: &'a Plan,
    pub entry: &'a PlanEntry,
    pub is_held_back: bool,
}

impl PlanOutput {
    pub fn new(plan: Plan, report: ProblemReport) -> Self {
        Self {
            plan,
            report,
            requested_plan: None,
            accept_lines: Vec::new(),
            accept_intro: None,
            outcome_sentence: None,
            hides_revision_only_changes: false,
            notes: Vec::new(),
        }
    }

    /// The changes that were asked for, and left out because they need approval.
    pub fn held_back(&self) -> impl Iterator<Item = &PlanEntry> {
        self.requested_plan.iter().flat_map(Plan::unapproved_entries)
    }

    /// The entries that are held back, followed by those of the plan.
    pub(super) fn listed_entries(&self) -> Vec<ListedEntry<'_>> {
        let mut listed = Vec::new();
        if let Some(requested_plan) = &self.requested_plan {
            for entry in requested_plan.unapproved_entries() {
                listed.push(ListedEntry { plan: requested_plan, entry, is_held_back: true });
            }
        }
        for entry in &self.plan.entries {
            listed.push(ListedEntry { plan: &self.plan, entry, is_held_back: false });
        }
        listed
    }

    /// The verdict, then the sentences that qualify it, then a line on which versions, releases and tasks
    /// were compared, and last the notes.
    pub(super) fn summary(&self) -> Vec<Shown> {
        let judgement = self.plan.judgement();
        let verdict = Shown::from(judgement.safety.label()) + ": " + judgement.headline();
        let mut lines = vec![self.first_line(verdict)];

        if let Some(first_error) = self.report.first_error() {
            let errors = count(self.report.errors, "error", "errors");
            let line = first_error.position.line;
            lines.push(Shown::new(format!("It has {errors}. Line {line}: {}", first_error.finding.message)));
        }

        // The first sentence is the headline, which is in the verdict already.
        lines.extend(judgement.sentences.into_iter().skip(1));
        lines.push(self.plan.basis_text() + ".");
        lines.extend(self.notes.iter().cloned());
        lines
    }

    /// The verdict, followed by a sentence that says whether the change goes ahead.
    fn first_line(&self, verdict: Shown) -> Shown {
        if let Some(sentence) = &self.outcome_sentence {
            return verdict + " " + sentence;
        }

        let held_back = self.held_back().count();
        if held_back > 0 {
            let is_nothing_left = self.plan.entries.is_empty() && self.plan.safety() == Safety::Safe;
            let verdict =
                if is_nothing_left { Shown::from("safe: The file stays as it is.") } else { verdict };
            let changes_are = count(held_back, "change is", "changes are");
            return verdict + &Shown::new(format!(" {changes_are} held back for your approval."));
        }

        match self.plan.gate_sentence() {
            Some(sentence) => verdict + " " + sentence,
            None => verdict,
        }
    }
}
