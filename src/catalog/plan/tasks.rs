//! What a change to one entry does to new tasks, at each effort and under each release.

use std::sync::Arc;

use foldhash::HashMap;

use crate::catalog::document::Edit;
use crate::catalog::impact::{BeforeAfter, EntryChange};
use crate::catalog::plan::Deployed;
use crate::upstream::eigent::{
    Catalog, Effort, Entry, Mapping, ModelChoice, Release, Transport, is_legacy, transport_without_entry,
};
use crate::upstream::wire::{Grid, Outcome, Serving, Trip};
use crate::upstream::{model_name, wire};

/// Where a task's effort ends up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Sent(Effort),
    /// The task runs with no effort on the wire.
    Unsent,
    /// What the client does is not established.
    Unknown,
    Refused,
    Fails,
}

impl Arrival {
    fn of(trip: &Trip) -> Self {
        match trip.outcome() {
            Outcome::Rejected => Self::Refused,
            Outcome::NotEstablished => Self::Unknown,
            outcome if outcome.is_failure() => Self::Fails,
            _ => trip.sent().and_then(Effort::parse).map_or(Self::Unsent, Self::Sent),
        }
    }

    /// With tools and ordinary settings. It hashes nothing, so a list can ask for each row.
    pub fn of_entry(entry: &Entry) -> [Self; 5] {
        use wire::ClientTrouble::*;
        let trouble = wire::trouble(entry);
        Effort::ALL.map(|effort| match (entry.mapping.get(effort), &trouble) {
            (None, _) => Self::Refused,
            (_, Some(UnknownPlatform { .. } | Fails { every_task: true, .. })) => Self::Fails,
            (_, Some(EffortDropped { every_task: true, .. })) => Self::Unsent,
            (Some(sent), _) => Self::Sent(sent),
        })
    }

    fn runs(self) -> bool {
        !matches!(self, Self::Refused | Self::Fails)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakage {
    /// With the client's reason.
    Fails(String),
    /// The server keeps no responses, and the task's tools go to Responses.
    Forgotten,
}

#[derive(Debug, Default)]
pub struct Tasks {
    /// Of a task with tools, under the newest release in use. `None` if the entry behaves as it did.
    pub arrivals: Option<[BeforeAfter<Arrival>; 5]>,
    /// The efforts that run today and would not, ascending, for each release that has any.
    pub stops_by_release: Vec<(Release, Vec<Effort>)>,
    /// The efforts that reach the wire today, and would run without.
    pub unsent: Vec<Effort>,
    /// What would happen to every task.
    pub breakage: Option<Breakage>,
    pub is_unknown: bool,
    /// Tools would go to Chat Completions, where the model that the name suggests refuses them.
    pub needs_responses: Option<&'static str>,
    /// Tools would move to Responses on a server that may not keep a task.
    pub second_turn: Option<String>,
}

impl Tasks {
    pub fn stops(&self) -> Vec<Effort> {
        let stops =
            |effort: &Effort| self.stops_by_release.iter().any(|(_, efforts)| efforts.contains(effort));
        Effort::ALL.into_iter().filter(stops).collect()
    }

    /// Each effort that would be refused, with the nearest level that the entry sends.
    pub fn nearest(&self, entry: &Entry) -> Vec<(Effort, Effort)> {
        let (onto, stops) = (Mapping::onto(&entry.mapping.sent_levels()), self.stops());
        let is_refused = |effort| stops.contains(&effort) && entry.mapping.get(effort).is_none();
        onto.iter().filter(|&(effort, _)| self.breakage.is_none() && is_refused(effort)).collect()
    }

    pub fn nearest_edits(&self, entry: &Entry) -> Vec<Edit> {
        self.nearest(entry).into_iter().flat_map(Edit::sending).collect()
    }

    fn of(change: &EntryChange, is_override: bool, deployed: &Deployed) -> Self {
        let (scope, mut tasks) = (change.scope(), Self::default());
        for rules in deployed.releases.iter().filter(|rules| rules.release().reads_catalogs) {
            let grids = BeforeAfter { before: change.before(), after: change.after() }.map(|entry| {
                let as_override =
                    entry.filter(|_| is_override).map(|entry| entry.to_value()).unwrap_or_default();
                let choice = ModelChoice { capability_override: as_override, ..ModelChoice::of_scope(scope) };
                Grid::new(Some(&Catalog::new("r".to_owned(), entry.cloned())), &choice, rules)
            });
            let at = |tools: bool, effort| {
                let grids = BeforeAfter { before: &grids.before, after: &grids.after };
                grids.map(|grid| Arrival::of(grid.columns[usize::from(tools)].trip(effort)))
            };
            let those = |holds: fn(BeforeAfter<Arrival>) -> bool| {
                Vec::from_iter(
                    Effort::ALL
                        .into_iter()
                        .filter(|&effort| holds(at(true, Some(effort))) || holds(at(false, Some(effort)))),
                )
            };
            let stops = those(|it| it.before.runs() && !it.after.runs());
            tasks.stops_by_release.extend((!stops.is_empty()).then_some((rules.release(), stops)));
            tasks.unsent.extend(those(|it| {
                matches!(it, BeforeAfter { before: Arrival::Sent(_), after: Arrival::Unsent })
            }));
            tasks.is_unknown |= !those(|it| it.after == Arrival::Unknown).is_empty();
            tasks.arrivals = Some(Effort::ALL.map(|effort| at(true, Some(effort))));

            let all = Grid::ROWS.map(|effort| at(true, effort));
            let trouble = |grid: &Grid| grid.columns[1].trip(None).tools_trouble(deployed.bases.get(scope));
            let forgets = |grid: &Grid| trouble(grid).is_some_and(|it| it.transport == Transport::Responses);
            let is_on_responses =
                |grid: &Grid| grid.capability().is_some_and(|it| it.transport == Transport::Responses);
            tasks.needs_responses = trouble(&grids.after)
                .filter(|it| it.transport == Transport::Chat)
                .and_then(|it| it.needs_responses);
            if is_on_responses(&grids.after) && !is_on_responses(&grids.before) {
                tasks.second_turn = wire::second_turn_caveat(&scope.platform);
            }
            let worked =
                change.before().is_none() || all.iter().any(|it| it.before.runs()) && !forgets(&grids.before);
            if worked && all.iter().all(|it| !it.after.runs()) {
                let why = grids.after.reasons().into_iter().next().map(|(reason, _)| reason);
                tasks.breakage = Some(Breakage::Fails(why.unwrap_or_default()));
            } else if worked && forgets(&grids.after) {
                tasks.breakage = Some(Breakage::Forgotten);
            }
        }
        tasks.unsent.sort();
        tasks.unsent.dedup();
        tasks
    }
}

/// All that the way to the wire depends on. A fleet has few of these, and following one hashes many digests.
#[derive(PartialEq, Eq, Hash)]
struct Behaviour {
    platform: String,
    without_entry: (bool, Transport),
    /// What the name says of the model.
    name: (Option<&'static str>, bool),
    serving: Option<Serving>,
    entries: BeforeAfter<Option<Sending>>,
}

/// An entry's mapping, its default, and its transports without and with tools.
type Sending = ([Option<Effort>; 5], Effort, [Transport; 2]);

#[derive(Default)]
pub(super) struct TaskJudge {
    known: HashMap<Behaviour, Arc<Tasks>>,
    unchanged: Arc<Tasks>,
}

impl TaskJudge {
    pub fn judge(&mut self, change: &EntryChange, is_override: bool, deployed: &Deployed) -> Arc<Tasks> {
        let of_entry = |entry: &Arc<Entry>| {
            let transports = [false, true].map(|tools| entry.transport(tools, None));
            (Effort::ALL.map(|effort| entry.mapping.get(effort)), entry.default_effort, transports)
        };
        let entries =
            BeforeAfter { before: change.before(), after: change.after() }.map(|side| side.map(of_entry));
        if entries.before == entries.after {
            return self.unchanged.clone();
        }
        let scope = change.scope();
        let without_entry = (is_legacy(scope), transport_without_entry(scope));
        let behaviour = Behaviour {
            platform: scope.platform.to_string(),
            without_entry,
            entries,
            serving: deployed.bases.get(scope).cloned(),
            name: (wire::base_needing_responses(&scope.model), model_name::is_home_path(&scope.model)),
        };
        self.known.entry(behaviour).or_insert_with(|| Tasks::of(change, is_override, deployed).into()).clone()
    }
}
