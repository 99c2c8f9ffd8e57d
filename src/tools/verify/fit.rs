//! The entry that fits the answers. Only an acceptance adds to an entry, and only a rejection changes what it sends.

use std::cmp::Reverse;

use serde_json::json;

use super::reply::ReplyMeaning;
use super::{Findings, ProbeColumn, ProbePlan, ProbeVerdict};
use crate::catalog::document::{Edit, edited};
use crate::catalog::proposal::{Base, starting_entry};
use crate::upstream::eigent::{Effort, Entry, Field, Mapping, Transport};
use crate::upstream::models::{Models, VERIFIED_REVISION};

/// Where an entry sends requests without tools, and with them. One list of efforts must serve both.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Route {
    plain: Transport,
    tools: Transport,
}

impl Route {
    fn of(entry: &Entry) -> Self {
        Self { plain: entry.transport(false, None), tools: entry.transport(true, None) }
    }

    fn columns(self) -> [ProbeColumn; 2] {
        [
            ProbeColumn { transport: self.plain, tools: false },
            ProbeColumn { transport: self.tools, tools: true },
        ]
    }

    fn accepts(self, findings: &Findings, sent: Effort) -> bool {
        let accepts = |column: &ProbeColumn| {
            findings.is_credible(column.transport) && findings.is(ProbeVerdict::Accepted, *column, sent)
        };
        self.columns().iter().all(accepts)
    }

    fn refuses(self, findings: &Findings, sent: Effort) -> bool {
        self.columns()
            .iter()
            .any(|&column| findings.is(ProbeVerdict::Refused, column, sent))
    }

    /// The efforts that are known to work on this route.
    fn taken(self, findings: &Findings) -> Vec<Effort> {
        Effort::ALL
            .into_iter()
            .filter(|&effort| self.accepts(findings, effort))
            .collect()
    }

    /// What an entry on this route would send for each effort that needs no new clamp.
    fn mapping(self, findings: &Findings, old: Option<&Entry>) -> Mapping {
        let stands = |&sent: &Effort| {
            self.accepts(findings, sent) || old.map(Self::of) == Some(self) && !self.refuses(findings, sent)
        };
        let sent = |effort| {
            let kept = old.and_then(|old| old.mapping.get(effort)).filter(stands);
            Some((effort, kept.or(self.accepts(findings, effort).then_some(effort))?))
        };
        Effort::ALL.into_iter().filter_map(sent).collect()
    }
}

/// Why no entry is proposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoFit {
    Unfinished,
    Contradiction,
    /// The entry depends on a request that got no answer.
    Unanswered,
    /// Efforts pass, but nothing shows that the endpoint reads them.
    MayIgnoreEffort,
    NoEffortWorks,
}

pub(super) fn entry(
    plan: &ProbePlan,
    findings: &Findings,
    old: Option<&Entry>,
    models: &Models,
) -> Result<Entry, NoFit> {
    if !findings.is_complete() {
        return Err(NoFit::Unfinished);
    } else if findings.contradiction().is_some() {
        return Err(NoFit::Contradiction);
    }
    let entry = entry_by_answers(plan, findings, old, models);
    let at_best = entry_by_answers(plan, &findings.at_best(), old, models);
    let sends = |entry: &Entry| (entry.mapping, Route::of(entry));
    if entry.as_ref().map(sends) != at_best.as_ref().map(sends) {
        return Err(NoFit::Unanswered);
    }
    let is_in_doubt = |column: ProbeColumn| {
        column.tools && !findings.accepted(column).is_empty() && !findings.is_credible(column.transport)
    };
    let was_limited = findings
        .answers
        .iter()
        .any(|answer| answer.reading == ReplyMeaning::RateLimited);
    match entry {
        Some(entry) => Ok(recording_a_move(entry, models)),
        None if was_limited => Err(NoFit::Unanswered),
        None if plan.columns().into_iter().any(is_in_doubt) => Err(NoFit::MayIgnoreEffort),
        None => Err(NoFit::NoEffortWorks),
    }
}

/// An entry that was made for another base has now been verified on the one that an inventory names.
fn recording_a_move(entry: Entry, models: &Models) -> Entry {
    let Some(base) = models.serving(&entry.scope, Some(&entry.revision)).base else { return entry };
    if models.records(&entry.revision, &base.name) != Some(false) {
        return entry;
    }
    Entry { revision: models.revision_for_base(&base.name).unwrap_or(VERIFIED_REVISION.to_owned()), ..entry }
}

/// `None` unless at least one effort is known to work both with and without tools.
fn entry_by_answers(
    plan: &ProbePlan,
    findings: &Findings,
    old: Option<&Entry>,
    models: &Models,
) -> Option<Entry> {
    // Where only Responses takes tools, a lost second turn is mended in Model Parameters.
    let lacks_tools_on_chat = || {
        Effort::ALL.iter().all(|&effort| {
            findings.is(
                ProbeVerdict::Refused,
                ProbeColumn { transport: Transport::Chat, tools: true },
                effort,
            )
        })
    };
    let has_responses = findings.chains(plan) != Some(false) || lacks_tools_on_chat();
    let usable: Vec<_> = plan
        .target
        .transports()
        .filter(|&transport| transport == Transport::Chat || has_responses)
        .collect();
    let route = best_route(&usable, findings.chains(plan).is_some(), findings, old)?;
    let (mapping, taken) = (route.mapping(findings, old), route.taken(findings));
    let known: Vec<_> = taken
        .iter()
        .copied()
        .filter(|effort| mapping.sent_levels().contains(effort))
        .collect();
    if known.is_empty() {
        return None;
    }
    let mut edits = Vec::new();
    let start = match old {
        Some(old) => {
            edits.extend(mapping.iter().flat_map(Edit::sending));
            let nearest = Mapping::onto(&taken);
            edits.extend(
                nearest
                    .iter()
                    .filter(|(effort, _)| old.efforts.contains(effort) && mapping.get(*effort).is_none())
                    .flat_map(Edit::sending),
            );
            old.clone()
        }
        None => new_entry(plan, &known, models),
    };

    let declares = |&transport: &Transport| match old {
        _ if transport == route.plain || transport == route.tools => true,
        Some(old) => old.transports.contains(&transport) && !findings.lacks(transport),
        None => known
            .iter()
            .all(|&sent| Route { plain: transport, ..route }.accepts(findings, sent)),
    };
    let declared: Vec<_> = usable.iter().copied().filter(declares).collect();
    edits.extend(Edit::using(Field::DefaultTransport, route.plain));
    edits.extend(Transport::ALL.map(|transport| Edit::Transport(transport, declared.contains(&transport))));
    if old.map(Route::of) != Some(route) {
        // An `api_mode` could otherwise send tools to a declared transport that refuses them.
        let refuses_tools =
            |&tools: &Transport| known.iter().any(|&sent| Route { tools, ..route }.refuses(findings, sent));
        let is_needed = route.tools != route.plain || declared.iter().any(refuses_tools);
        let was_set = old.is_some_and(|old| old.tools_transport == Some(route.tools));
        edits.push(Edit::Set(Field::ToolsTransport, json!((is_needed || was_set).then_some(route.tools))));
    }
    edited(&start, edits)
}

/// Its revision says what it was verified on, so that Import can tell when the deployment moves to another model.
fn new_entry(plan: &ProbePlan, efforts: &[Effort], models: &Models) -> Entry {
    let base = models.serving(&plan.target.scope(), None).base;
    let revision = base
        .and_then(|base| models.revision_for_base(&base.name))
        .unwrap_or(VERIFIED_REVISION.to_owned());
    // What the table says of the model must not shape it.
    let new = starting_entry(
        &Base::of_efforts(efforts),
        &plan.target.platform,
        &plan.target.model,
        Models::built_in(),
    );
    Entry { revision, ..new.entry }
}

/// The accepted efforts that an entry clamps.
pub(super) fn unsent(entry: &Entry, findings: &Findings) -> Vec<Effort> {
    let mut taken = Route::of(entry).taken(findings);
    taken.retain(|&effort| entry.mapping.get(effort) != Some(effort));
    taken
}

/// The entry's own while nothing on it is rejected. Otherwise the one with most efforts, changing least.
fn best_route(
    usable: &[Transport],
    is_second_turn_settled: bool,
    findings: &Findings,
    old: Option<&Entry>,
) -> Option<Route> {
    let routes: Vec<_> = usable
        .iter()
        .flat_map(|&plain| usable.iter().map(move |&tools| Route { plain, tools }))
        .filter(|route| {
            route.tools == Transport::Chat || is_second_turn_settled || old.map(Route::of) == Some(*route)
        })
        .collect();
    let own = old.map(Route::of).filter(|own| routes.contains(own));
    if let (Some(old), Some(own)) = (old, own)
        && !old.mapping.iter().any(|(_, sent)| own.refuses(findings, sent))
    {
        return Some(own);
    }
    routes.into_iter().min_by_key(|route| {
        let moved =
            own.map(|own| usize::from(own.plain != route.plain) + usize::from(own.tools != route.tools));
        (Reverse(route.mapping(findings, old).iter().count()), moved)
    })
}
