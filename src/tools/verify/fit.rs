//! Works out the catalog entry that fits a deployment's answers.
//!
//! An existing entry changes as little as possible: only an accepted request adds to it, and only a rejected
//! one changes what it sends. For example, if `max` is rejected and the other efforts are accepted, an entry
//! that sent `max` now sends it as `xhigh`.
//!
//! [`Findings`] holds the answers. A [`Routing`] is the pair of transports (Chat Completions or Responses)
//! that an entry uses for requests with and without tools.

use super::findings::Findings;
use super::fit_transports::TransportFields;
use super::plan::ProbePlan;
use super::probe::ProbeColumn;
use super::reply::ReplyMeaning;
use super::routing::{Routing, best_routing};
use crate::catalog::document::{Edit, entry_after_edits};
use crate::catalog::proposal::{StartingPoint, starting_entry};
use crate::upstream::eigent::{Effort, Entry, Mapping, Transport};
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

/// Builds an entry from one set of findings, taking them at face value.
#[derive(Clone, Copy)]
struct Fitter<'a> {
    plan: &'a ProbePlan,
    findings: &'a Findings,
    old_entry: Option<&'a Entry>,
    models: &'a Models,
}

impl Fitter<'_> {
    /// Returns `None` unless at least one effort is known to work both with and without tools.
    fn entry(&self) -> Option<Entry> {
        let routing = best_routing(&self.candidate_routings(), self.findings, self.old_entry)?;
        let mapping = routing.mapping(self.findings, self.old_entry);
        let accepted_efforts = routing.accepted_efforts(self.findings);

        // An effort is proven if the entry will send it and the endpoint has accepted it.
        let mut proven_efforts = mapping.sent_efforts();
        proven_efforts.retain(|effort| accepted_efforts.contains(effort));
        if proven_efforts.is_empty() {
            return None;
        }

        let transport_fields = TransportFields {
            routing,
            usable: self.usable_transports(),
            efforts: &proven_efforts,
            findings: self.findings,
            old_entry: self.old_entry,
        };
        let transport_edits = transport_fields.edits();
        let Some(old_entry) = self.old_entry else {
            return entry_after_edits(&self.new_entry(&proven_efforts), transport_edits);
        };
        let mut edits = effort_edits(old_entry, mapping, &accepted_efforts);
        edits.extend(transport_edits);
        entry_after_edits(old_entry, edits)
    }

    /// The transports that the entry may use.
    ///
    /// After a tool call on Responses, Eigent sends only the first turn's id and the tool's result. So
    /// Responses is ruled out on a server that forgets the first turn. The exception is a model that takes
    /// tools only there, for which the user can set `"store": false` in Model Parameters.
    fn usable_transports(&self) -> Vec<Transport> {
        let loses_first_turn = self.findings.keeps_responses(self.plan) == Some(false);
        let chat_with_tools = ProbeColumn::with_tools(Transport::Chat);
        let chat_rejects_tools = Effort::ALL
            .into_iter()
            .all(|effort| self.findings.is_rejected(chat_with_tools.with_effort(effort)));
        let can_use_responses = !loses_first_turn || chat_rejects_tools;

        self.plan
            .target
            .transports()
            .filter(|&transport| transport == Transport::Chat || can_use_responses)
            .collect()
    }

    /// Each pair of usable transports. A new routing puts tools on Responses only if it is known whether the
    /// server keeps a conversation's first turn.
    fn candidate_routings(&self) -> Vec<Routing> {
        let transports = self.usable_transports();
        let knows_if_turns_are_kept = self.findings.keeps_responses(self.plan).is_some();

        let mut routings = Vec::new();
        for &without_tools in &transports {
            for &with_tools in &transports {
                let routing = Routing { without_tools, with_tools };
                let can_carry_tools = with_tools == Transport::Chat || knows_if_turns_are_kept;
                if can_carry_tools || routing.is_used_by(self.old_entry) {
                    routings.push(routing);
                }
            }
        }
        routings
    }

    /// An entry for a model that has none. Its revision records the base that it was verified on, so that
    /// Import can tell when the deployment moves to another model.
    fn new_entry(&self, efforts: &[Effort]) -> Entry {
        let target = &self.plan.target;
        let base = self.models.serving(&target.scope(), None).base;
        let revision = base
            .and_then(|base| self.models.revision_for_base(&base.name))
            .unwrap_or(VERIFIED_REVISION.to_owned());

        // The entry is built from the efforts alone. The built-in table is passed instead of `self.models`,
        // so that what the team's files say of this deployment doesn't shape the entry.
        let starting = starting_entry(
            &StartingPoint::of_efforts(efforts),
            &target.platform,
            &target.model,
            Models::built_in(),
        );
        Entry { revision, ..starting.entry }
    }
}

/// The edits that give an old entry `mapping`, which says what is sent for each effort. `mapping` leaves out
/// an old effort that the deployment rejects. That one is sent as the nearest accepted one, such as `max` as
/// `xhigh`.
fn effort_edits(old_entry: &Entry, mapping: Mapping, accepted_efforts: &[Effort]) -> Vec<Edit> {
    let mut edits: Vec<_> = mapping.iter().flat_map(Edit::support_and_send_as).collect();
    for (effort, nearest) in Mapping::clamping_to(accepted_efforts).iter() {
        if old_entry.efforts.contains(&effort) && mapping.get(effort).is_none() {
            edits.extend(Edit::support_and_send_as((effort, nearest)));
        }
    }
    edits
}
