//! The entry that fits the answers. Only an acceptance adds to an entry, and only a refusal takes from it.

use std::cmp::Reverse;

use serde_json::json;

use super::{Findings, ProbeColumn, ProbePlan, ProbeVerdict};
use crate::catalog::document::{Edit, edited};
use crate::catalog::proposal::{Base, starting_entry};
use crate::upstream::eigent::{Effort, Entry, Field, Mapping, Transport};
use crate::upstream::models::Models;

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
        self.columns().iter().any(|&column| findings.is(ProbeVerdict::Refused, column, sent))
    }

    /// What an entry on this route would send for each effort.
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

/// `None` unless at least one effort is known to work both with and without tools.
pub(super) fn entry(plan: &ProbePlan, findings: &Findings, old: Option<&Entry>) -> Option<Entry> {
    let route = best_route(plan, findings, old)
        .filter(|_| findings.is_complete() && findings.contradiction().is_none())?;
    let mapping = route.mapping(findings, old);
    let known: Vec<_> =
        mapping.iter().map(|(_, sent)| sent).filter(|&sent| route.accepts(findings, sent)).collect();
    let mut edits = Vec::new();
    let start = match old {
        _ if known.is_empty() => return None,
        Some(old) => {
            edits.extend(mapping.iter().flat_map(Edit::sending));
            let gone = old.efforts.iter().filter(|effort| mapping.get(**effort).is_none());
            edits.extend(gone.map(|&effort| Edit::Effort(effort, false)));
            old.clone()
        }
        None => {
            starting_entry(
                &Base::of_efforts(&known),
                &plan.target.platform,
                &plan.target.model,
                Models::built_in(),
            )
            .entry
        }
    };
    let declares = |&transport: &Transport| match old {
        _ if transport == route.plain || transport == route.tools => true,
        Some(old) => old.transports.contains(&transport) && !findings.lacks(transport),
        None => known.iter().all(|&sent| Route { plain: transport, ..route }.accepts(findings, sent)),
    };
    let declared: Vec<_> = usable(plan, findings).filter(declares).collect();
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

/// The entry's own while nothing on it is refused. Otherwise the one with most efforts, changing least.
fn best_route(plan: &ProbePlan, findings: &Findings, old: Option<&Entry>) -> Option<Route> {
    let routes: Vec<_> = usable(plan, findings)
        .flat_map(|plain| usable(plan, findings).map(move |tools| Route { plain, tools }))
        .filter(|route| {
            route.tools == Transport::Chat
                || findings.chains(plan) == Some(true)
                || old.map(Route::of) == Some(*route)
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

/// Without Responses, where a task is lost on it.
fn usable(plan: &ProbePlan, findings: &Findings) -> impl Iterator<Item = Transport> {
    plan.target
        .transports()
        .filter(|&transport| transport == Transport::Chat || findings.chains(plan) != Some(false))
}
