//! Sums up each deployment's report in an *outcome* and a note, for a table of many, and counts the outcomes.
//!
//! Verify sends small requests to a deployment to learn which efforts it takes, and works out the catalog
//! entry that *fits* the answers. For example, if the catalog's entry sends `max` and the deployment rejects
//! it, the outcome is "failing", and the tally may read "40 deployments: 38 proven and 2 failing."

use std::borrow::Borrow;
use std::collections::BTreeMap;

use super::fit::NoFitReason;
use super::report::VerifyReport;
use crate::base::redact::Shown;
use crate::base::text::{count, join};

/// Where one deployment stands. The tally lists the outcomes in the order of these variants, which is
/// `Proven` first and the rest alphabetically by label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum VerifyOutcome {
    /// The catalog has an entry, and the endpoint accepts all that Eigent would send with it.
    Proven,
    BeingAsked,
    /// Tasks would fail with the catalog as it is.
    Failing,
    /// The endpoint accepted a made-up effort.
    IgnoringEfforts,
    /// Answers are missing, or contradict each other.
    NotSettled,
    /// The entry works, but doesn't send an effort, such as `max`, that the deployment accepts.
    TakingMore,
    /// No answer has come yet.
    Waiting,
    /// Tasks work, but the catalog has no entry for the model.
    WithoutEntry,
    /// The deployment rejects every effort, so it needs no entry.
    WithoutEffort,
}

impl VerifyOutcome {
    fn label(self) -> &'static str {
        match self {
            Self::Proven => "proven",
            Self::BeingAsked => "being asked",
            Self::Failing => "failing",
            Self::IgnoringEfforts => "ignoring efforts",
            Self::NotSettled => "not settled",
            Self::TakingMore => "taking more",
            Self::Waiting => "waiting",
            Self::WithoutEntry => "without an entry",
            Self::WithoutEffort => "without effort",
        }
    }
}

impl VerifyReport {
    pub(super) fn outcome(&self) -> VerifyOutcome {
        if !self.findings.has_ended {
            let has_answers = !self.findings.answers.is_empty();
            return if has_answers { VerifyOutcome::BeingAsked } else { VerifyOutcome::Waiting };
        }
        match self.tasks_fail() {
            None => VerifyOutcome::NotSettled,
            Some(true) => VerifyOutcome::Failing,
            Some(false) => self.outcome_when_tasks_work(),
        }
    }

    /// The first reservation that applies, or `Proven` if there is none.
    fn outcome_when_tasks_work(&self) -> VerifyOutcome {
        // Which entry fits depends on a request that got no answer.
        if self.no_fit == Some(NoFitReason::Unanswered) {
            return VerifyOutcome::NotSettled;
        }
        if self.needs_no_entry() {
            return VerifyOutcome::WithoutEffort;
        }
        if self.findings.ignores_effort() {
            return VerifyOutcome::IgnoringEfforts;
        }
        if self.catalog_entry.is_none() {
            return VerifyOutcome::WithoutEntry;
        }
        // For example, `max` was accepted, but the entry *clamps* it, which is to send it as a lower effort.
        if !self.needlessly_clamped_efforts().is_empty() {
            return VerifyOutcome::TakingMore;
        }
        VerifyOutcome::Proven
    }

    /// The outcome in a word or two, for the deployment's row in a table of many.
    pub fn outcome_label(&self) -> &'static str {
        self.outcome().label()
    }
}

/// Counts the outcomes, as in "40 deployments: 38 proven and 2 failing."
pub fn tally(reports: &[impl Borrow<VerifyReport>]) -> Shown {
    let mut counts: BTreeMap<VerifyOutcome, usize> = BTreeMap::new();
    for report in reports {
        *counts.entry(report.borrow().outcome()).or_default() += 1;
    }

    let total = count(reports.len(), "deployment", "deployments");
    let parts = counts.iter().map(|(outcome, number)| format!("{number} {}", outcome.label()));
    Shown::new(format!("{total}: {}.", join(parts)))
}
