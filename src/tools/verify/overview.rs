//! The texts about a whole run of Verify, which may cover many deployments: the notice before anything is
//! sent, and afterwards each deployment's outcome and their tally.
//!
//! Verify sends small requests to a deployment to learn which efforts it takes, and works out the catalog
//! entry that fits the answers.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};

use super::fit::NoFitReason;
use super::plan::{MAX_REQUESTS, ProbePlan};
use super::report::VerifyReport;
use crate::base::redact::Shown;
use crate::base::text::{count, join};
use crate::upstream::eigent::Transport;

/// The hosts that the plans send to, such as "a.example and b.example".
pub fn hosts(plans: &[&ProbePlan]) -> Shown {
    let hosts: BTreeSet<&str> = plans.iter().map(|plan| &*plan.target.host).collect();
    Shown::id(join(hosts))
}

/// What the user must see before anything is sent: how many requests go where, and what that may cost or
/// expose.
pub fn notice_before_sending(plans: &[&ProbePlan]) -> Shown {
    let usual_count: usize = plans.iter().map(|plan| plan.usual_request_count()).sum();
    let max_count = plans.len() * MAX_REQUESTS;
    let mut text = Shown::new(format!(
        "Verify sends {usual_count} small requests, and at most {max_count} if some fail, to "
    ));
    text += &hosts(plans);

    let proxies: BTreeSet<Shown> = plans
        .iter()
        .filter_map(|plan| plan.proxy.as_ref())
        .map(|proxy| proxy.description())
        .collect();
    if !proxies.is_empty() {
        text += ", through ";
        text += &Shown::id(join(proxies));
    }
    text += ". They may be billed.";

    let mut transports = plans.iter().flat_map(|plan| plan.target.transports());
    if transports.any(|transport| transport == Transport::Responses) {
        text += " On Responses, one or two small requests for each deployment are stored there.";
    }
    if plans.iter().any(|plan| !plan.target.is_encrypted && !plan.target.is_loopback) {
        text += " They travel unencrypted, and so does the key.";
    }
    text
}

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
            if self.findings.answers.is_empty() {
                return VerifyOutcome::Waiting;
            }
            return VerifyOutcome::BeingAsked;
        }
        let Some(tasks_fail) = self.tasks_fail() else {
            return VerifyOutcome::NotSettled;
        };

        if tasks_fail {
            VerifyOutcome::Failing
        } else if self.no_fit == Some(NoFitReason::Unanswered) {
            VerifyOutcome::NotSettled
        } else if self.needs_no_entry() {
            VerifyOutcome::WithoutEffort
        } else if self.findings.ignores_effort() {
            VerifyOutcome::IgnoringEfforts
        } else if self.catalog_entry.is_none() {
            VerifyOutcome::WithoutEntry
        } else if !self.needlessly_clamped_efforts().is_empty() {
            VerifyOutcome::TakingMore
        } else {
            VerifyOutcome::Proven
        }
    }

    /// The outcome in a word or two, for the deployment's row in a table of many.
    pub fn outcome_label(&self) -> &'static str {
        self.outcome().label()
    }

    /// The note beside the outcome in that row. It is empty while the deployment is being asked.
    ///
    /// The note is mostly made of the report's headline, which is its most important finding, and its
    /// conclusion, which says what should become of the entry.
    pub fn outcome_note(&self) -> Shown {
        if !self.findings.has_ended {
            return Shown::default();
        }
        if !self.findings.has_reached_model() {
            // The last note usually says what went wrong, which the headline doesn't.
            return self.notes().pop().unwrap_or_default();
        }

        let tasks_work = self.tasks_fail() == Some(false);
        let entry_fits_as_it_is = self.fitting_entry.is_some() && self.changed_entry().is_none();
        if tasks_work && entry_fits_as_it_is {
            // The entry needs no change, so the only news would be that the deployment takes more efforts.
            return self.needless_clamps_note().unwrap_or_else(|| self.headline());
        }
        if tasks_work && !self.findings.ignores_effort() {
            // Tasks work, so what matters is the entry that would fit, or why none is proposed.
            return self.conclusion();
        }

        // Here tasks fail, or that isn't settled, or the endpoint ignores efforts. The headline says which.
        // `needs_store_off` means that the entry works only with `"store": false` in each request.
        let has_advice_on_entry =
            self.changed_entry().is_some() || self.needs_store_off() || self.needs_no_entry();
        if has_advice_on_entry {
            return self.headline() + " " + &self.conclusion();
        }
        self.headline()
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
