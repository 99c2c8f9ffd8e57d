//! One file's plan as a command reports it.

use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::check::Report;
use crate::catalog::plan::{AcceptLine, Plan, PlanEntry, Safety};

pub struct PlanOutput {
    pub plan: Plan,
    /// The file's problems.
    pub report: Report,
    /// The plan that `--only-safe` started from, part of which is held back.
    pub whole: Option<Plan>,
    /// The lines that would accept the rest, or that were just recorded.
    pub accept_lines: Vec<AcceptLine>,
    /// The sentence that leads to them.
    pub accept_lead: Option<Shown>,
    /// What the first line says in place of the gate.
    pub outcome: Option<Shown>,
    /// The text leaves out the entries that only the top-level revision changes.
    pub lists_only_own_changes: bool,
    /// Further lines of the summary.
    pub notes: Vec<Shown>,
}

impl PlanOutput {
    pub fn new(plan: Plan, report: Report) -> Self {
        Self {
            plan,
            report,
            whole: None,
            accept_lines: Vec::new(),
            accept_lead: None,
            outcome: None,
            lists_only_own_changes: false,
            notes: Vec::new(),
        }
    }

    pub fn held_back(&self) -> impl Iterator<Item = &PlanEntry> {
        self.whole.iter().flat_map(Plan::waiting)
    }

    /// Each with the plan that it is from. Those that are held back come first.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Plan, &PlanEntry, bool)> {
        let whole = self.whole.as_ref().unwrap_or(&self.plan);
        let held = self.held_back().map(move |entry| (whole, entry, true));
        held.chain(self.plan.entries.iter().map(|entry| (&self.plan, entry, false)))
    }

    /// The verdict and the gate first, then what qualifies them.
    pub fn summary(&self) -> Vec<Shown> {
        let judgement = self.plan.judgement();
        let mut lines = judgement.sentences;
        lines[0] = Shown::from(judgement.safety.label()) + ": " + &lines[0];
        if let Some(outcome) = &self.outcome {
            lines[0] += &(Shown::from(" ") + outcome);
        } else if let held @ 1.. = self.held_back().count() {
            if self.plan.entries.is_empty() && self.plan.safety() == Safety::Safe {
                lines[0] = "safe: The file stays as it is.".into();
            }
            lines[0] += &Shown::new(format!(
                " {} held back for your approval.",
                count(held, "change is", "changes are")
            ));
        } else if let Some(gate) = self.plan.gate_sentence() {
            lines[0] += &(Shown::from(" ") + gate);
        }
        if let Some(first) = self.report.first_error() {
            let errors = count(self.report.errors, "error", "errors");
            lines.insert(
                1,
                Shown::new(format!(
                    "It has {errors}. Line {}: {}",
                    first.position.line, first.finding.message
                )),
            );
        }
        lines.push(self.plan.basis() + ".");
        lines.extend(self.notes.iter().cloned());
        lines
    }
}
