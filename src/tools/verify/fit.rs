//! Decides whether a deployment's answers, the [`Findings`], are good enough to propose a catalog entry, and
//! if not, why not. `fitter` builds the entry.
//!
//! For example, if `max` timed out and the other efforts were accepted, a new entry would differ by what
//! `max` had answered. So none is proposed. A *transport* is the API that carries a request: Chat Completions
//! or Responses.

use super::findings::Findings;
use super::fitter::Fitter;
use super::plan::ProbePlan;
use super::reply::ReplyMeaning;
use super::routing::Routing;
use crate::upstream::eigent::Entry;
use crate::upstream::models::{Models, VERIFIED_REVISION};

/// Why no entry is proposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoFitReason {
    /// The run is still going, or stopped early.
    Unfinished,
    /// The answers contradict each other.
    Contradiction,
    /// The entry depends on a request that got no answer.
    Unanswered,
    /// Efforts were accepted, but nothing shows that the endpoint reads them.
    MayIgnoreEffort,
    /// No effort is known to work both with and without tools.
    NoEffortWorks,
}

/// The entry that fits the findings. `old_entry` is the one that the catalog has for this model.
pub(super) fn fitting_entry(
    plan: &ProbePlan,
    findings: &Findings,
    old_entry: Option<&Entry>,
    models: &Models,
) -> Result<Entry, NoFitReason> {
    if !findings.is_complete() {
        return Err(NoFitReason::Unfinished);
    }
    if findings.contradiction().is_some() {
        return Err(NoFitReason::Contradiction);
    }

    // If the missing answers could have led to another entry, it is too early to propose one. The best case
    // counts each inconclusive request on a working transport as accepted.
    let fitter = Fitter { plan, findings, old_entry, models };
    let entry = fitter.entry();
    let best_case_entry = Fitter { findings: &findings.best_case(), ..fitter }.entry();
    if !send_the_same(entry.as_ref(), best_case_entry.as_ref()) {
        return Err(NoFitReason::Unanswered);
    }

    match entry {
        Some(entry) => Ok(with_current_base_recorded(entry, models)),
        None => Err(why_nothing_fits(plan, findings)),
    }
}

/// Whether two entries send the same efforts on the same transports, or are both missing.
fn send_the_same(first: Option<&Entry>, second: Option<&Entry>) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => {
            first.mapping == second.mapping && Routing::of_entry(first) == Routing::of_entry(second)
        }
        (None, None) => true,
        _ => false,
    }
}

fn why_nothing_fits(plan: &ProbePlan, findings: &Findings) -> NoFitReason {
    let was_rate_limited = findings
        .answers
        .iter()
        .any(|answer| answer.meaning == ReplyMeaning::RateLimited);
    if was_rate_limited {
        return NoFitReason::Unanswered;
    }
    // A column is one way to send a request: on which transport, and with tools or without.
    for column in plan.columns() {
        // A transport is credible if the answers show that the effort is read, and not merely ignored.
        let may_ignore_effort = !findings.is_credible(column.transport);
        let accepts_effort_with_tools = column.tools && findings.accepts_some_effort(column);
        if accepts_effort_with_tools && may_ignore_effort {
            return NoFitReason::MayIgnoreEffort;
        }
    }
    NoFitReason::NoEffortWorks
}

/// A revision such as `runs_gpt-6-luna_1` records the base, which is the model that a deployment runs. If it
/// records another base than the team's list of deployments names, the revision is replaced, because the
/// entry has just been verified on the current base.
fn with_current_base_recorded(entry: Entry, models: &Models) -> Entry {
    let Some(base) = models.serving(&entry.scope, Some(&entry.revision)).base else {
        return entry;
    };
    let records_another_base = models.revision_records_base(&entry.revision, &base.name) == Some(false);
    if !records_another_base {
        return entry;
    }
    let revision = models.revision_for_base(&base.name).unwrap_or(VERIFIED_REVISION.to_owned());
    Entry { revision, ..entry }
}
