//! What a change to one entry does to new tasks, at each effort and under each release.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::baseline::Baseline;
use super::deployed::Deployed;
use crate::catalog::document::Edit;
use crate::catalog::impact::{BeforeAfter, ChangeKind, EntryChange, behaves_like, is_never_matched};
use crate::upstream::camel::Delivery;
use crate::upstream::eigent::{
    Catalog, Effort, Entry, Mapping, ModelChoice, Release, Rules, Scope, Transport, is_legacy,
    transport_without_entry,
};
use crate::upstream::models::Models;
use crate::upstream::wire::{Arrival, Behaviour, End, Grid, GridColumn, ProviderFailure, Trip};

/// Some efforts, and why they are singled out. `None` among them is Default.
#[derive(Debug, Default)]
pub struct Affected {
    pub efforts: BTreeSet<Option<Effort>>,
    /// Whole sentences.
    pub reason: String,
}

impl Affected {
    pub fn is_empty(&self) -> bool {
        self.efforts.is_empty()
    }

    fn add(&mut self, trip: &Trip) {
        if self.is_empty() {
            self.reason = trip.provider_reason().or_else(|| trip.client_reason()).unwrap_or_default();
        }
        self.efforts.insert(trip.asked);
    }
}

#[derive(Debug, Default)]
pub struct NewTaskImpact {
    /// Of a task, under the newest release in use. `None` if the entry behaves as it did.
    pub arrivals: Option<[BeforeAfter<Arrival>; 5]>,
    /// The efforts that work today and would not, at whichever stage.
    pub stops: BTreeSet<Effort>,
    /// Those of them that Eigent itself would reject, for each release that has any.
    pub rejected: Vec<(Release, BTreeSet<Effort>)>,
    /// They are sent today, and would run without an effort.
    pub unsent: BTreeSet<Effort>,
    /// They work today, and would be sent in a way that is not known to work.
    pub untried: Affected,
    /// They would newly be sent in a way that is known to fail.
    pub failing: Affected,
    /// No task would finish, whatever its effort.
    pub fails_every_task: bool,
    /// The server would lose them after the first tool call.
    pub loses_tasks: bool,
    /// The transports that a task's tools take, if they differ.
    pub moved_tools: Option<BeforeAfter<Transport>>,
    /// No task finishes today, so none is worth resuming.
    pub failed_already: bool,
}

/// What the provider is asked, or would be if the client's part were established.
fn request_of(trip: &Trip) -> Option<(Transport, Option<&str>)> {
    let End::Handed { built, delivery } = &trip.end else { return None };
    let effort = if *delivery == Delivery::NotEstablished { built.sent.as_deref() } else { trip.sent() };
    Some((built.capability.transport, effort))
}

impl NewTaskImpact {
    /// Whether a task at this effort fails today, and would not afterwards.
    pub fn mends(&self, effort: Option<Effort>) -> bool {
        if self.failed_already && !self.fails_every_task {
            return true;
        }
        let Some((arrivals, effort)) = self.arrivals.zip(effort) else { return false };
        let arrival = arrivals[effort as usize];
        arrival.before == Arrival::Fails && arrival.after != Arrival::Fails
    }

    /// Each effort that Eigent would reject, with the nearest one that the entry sends.
    pub fn nearest(&self, entry: &Entry) -> Vec<(Effort, Effort)> {
        if self.fails_every_task {
            return Vec::new();
        }
        let onto = Mapping::onto(&entry.mapping.sent_levels());
        onto.iter()
            .filter(|(effort, _)| self.stops.contains(effort) && entry.mapping.get(*effort).is_none())
            .collect()
    }

    pub fn nearest_edits(&self, entry: &Entry) -> Vec<Edit> {
        self.nearest(entry).into_iter().flat_map(Edit::sending).collect()
    }

    fn add_release(&mut self, release: Release, kind: ChangeKind, grids: &BeforeAfter<Grid>) {
        let with_tools = BeforeAfter { before: grids.before.with_tools(), after: grids.after.with_tools() };
        let mut rejected = BTreeSet::new();
        for (before, after) in grids.before.columns.iter().zip(&grids.after.columns).rev() {
            self.add_column(kind, BeforeAfter { before, after }, &mut rejected);
        }
        if !rejected.is_empty() {
            self.rejected.push((release, rejected));
        }
        let is_lost = |trip: &Trip| matches!(trip.provider_failures(), [ProviderFailure::TaskLost(_)]);
        let all_fail = with_tools.map(|column| column.trips().iter().all(Trip::fails));
        self.failed_already &= all_fail.before;
        let transports =
            with_tools.map(|column| request_of(column.trip(None)).map(|(transport, _)| transport));
        self.moved_tools = match (transports.before, transports.after) {
            (Some(before), Some(after)) if before != after => Some(BeforeAfter { before, after }),
            _ => None,
        };
        self.fails_every_task |= all_fail.after;
        self.loses_tasks |= all_fail.after && is_lost(with_tools.after.trip(None));
        self.arrivals =
            Some(Effort::ALL.map(|effort| with_tools.map(|column| column.trip(Some(effort)).arrival())));
    }

    fn add_column(
        &mut self,
        kind: ChangeKind,
        columns: BeforeAfter<&GridColumn>,
        rejected: &mut BTreeSet<Effort>,
    ) {
        // What Eigent sends today counts as working, unless it is known to fail.
        let working: Vec<_> = columns
            .before
            .trips()
            .iter()
            .filter(|trip| !trip.fails())
            .map(request_of)
            .collect();
        for (before, after) in columns.before.trips().iter().zip(columns.after.trips()) {
            let worked = !before.fails();
            if worked && after.fails() {
                self.stops.extend(after.asked);
            }
            match after.arrival() {
                // A new entry has no excuse in that its model failed before.
                Arrival::Fails if before.arrival() != Arrival::Fails || kind == ChangeKind::Added => {
                    self.failing.add(after)
                }
                Arrival::Rejected if worked && after.end == End::HomePath => self.failing.add(after),
                Arrival::Rejected if worked => rejected.extend(after.asked),
                Arrival::Fails | Arrival::Rejected => {}
                _ if !worked => {}
                _ if before.sent().is_some() && after.sent().is_none() => self.unsent.extend(after.asked),
                Arrival::NotKnown(_) if !working.contains(&request_of(after)) => self.untried.add(after),
                Arrival::NotKnown(_) | Arrival::Works(_) => {}
            }
        }
    }
}

/// All that the trips of a change depend on. A fleet has few of these.
#[derive(PartialEq, Eq, Hash)]
struct ChangeClass {
    entries: BeforeAfter<Option<Behaviour>>,
    is_legacy: bool,
    transport_without_entry: Transport,
}

pub(super) struct NewTaskJudge<'a> {
    releases: &'a [Rules],
    models: &'a Models,
    is_override: bool,
    /// Eigent cannot load the earlier catalog, so nothing works under it.
    is_repair: bool,
    /// Each machine adds the built-in entries that the file lacks.
    is_built_in_supplied: bool,
    known: HashMap<ChangeClass, Arc<NewTaskImpact>>,
    unchanged: Arc<NewTaskImpact>,
}

impl<'a> NewTaskJudge<'a> {
    pub fn new(deployed: &'a Deployed, baseline: &Baseline) -> Self {
        let is_override = baseline.first().checked.is_override;
        Self {
            releases: &deployed.releases,
            models: &deployed.models,
            is_override,
            is_repair: baseline.is_failing,
            is_built_in_supplied: !is_override && deployed.journals.is_all_by_use(),
            known: HashMap::default(),
            unchanged: Arc::default(),
        }
    }

    /// The entry that a machine of this release uses where the file has none.
    fn supplied(&self, scope: &Scope, rules: &Rules) -> Option<Arc<Entry>> {
        if self.is_built_in_supplied { rules.built_in().get(scope).cloned() } else { None }
    }

    /// Whether every machine has an entry for it, whatever the file says.
    pub fn is_supplied(&self, scope: &Scope) -> bool {
        self.releases.iter().all(|rules| self.supplied(scope, rules).is_some())
    }

    pub fn judge(&mut self, change: &EntryChange) -> Arc<NewTaskImpact> {
        let (scope, entries) =
            (change.scope(), BeforeAfter { before: change.before(), after: change.after() });
        let is_alike = entries
            .before
            .zip(entries.after)
            .is_some_and(|(before, after)| behaves_like(before, after));
        if is_alike || is_never_matched(scope) {
            return self.unchanged.clone();
        }
        if self.releases.iter().any(|rules| self.supplied(scope, rules).is_some()) {
            return Arc::new(self.follow(change));
        }
        let class = ChangeClass {
            entries: entries.map(|side| side.map(|entry| Behaviour::of(entry, self.models))),
            is_legacy: is_legacy(scope),
            transport_without_entry: transport_without_entry(scope),
        };
        if let Some(tasks) = self.known.get(&class) {
            return tasks.clone();
        }
        let tasks = Arc::new(self.follow(change));
        self.known.insert(class, tasks.clone());
        tasks
    }

    fn follow(&self, change: &EntryChange) -> NewTaskImpact {
        let (scope, entries) =
            (change.scope(), BeforeAfter { before: change.before(), after: change.after() });
        // The deployment runs one model, with an entry or without, so either side's revision speaks for both.
        let revisions = [entries.after, entries.before].map(|side| side.map(|entry| &*entry.revision));
        let models = match self.models.serving(scope, self.models.first_recording(revisions)).base {
            Some(base) => &self.models.with_base(scope.clone(), &base.name),
            None => self.models,
        };
        let releases: Vec<_> = self.releases.iter().filter(|rules| rules.release().reads_catalogs).collect();
        let mut tasks = NewTaskImpact { failed_already: !releases.is_empty(), ..NewTaskImpact::default() };
        for rules in releases {
            let supplied = self.supplied(scope, rules);
            let grids = entries.map(|entry| {
                let entry = entry.or(supplied.as_ref());
                let mut request = ModelChoice::of_scope(scope);
                if let Some(entry) = entry
                    && self.is_override
                {
                    request.capability_override = entry.to_value();
                }
                Grid::new(Some(&Catalog::new(String::new(), entry.cloned())), &request, rules, models)
            });
            tasks.add_release(rules.release(), change.kind(), &grids);
        }
        if self.is_repair {
            let NewTaskImpact { arrivals, failing, fails_every_task, loses_tasks, failed_already, .. } =
                tasks;
            return NewTaskImpact {
                arrivals,
                failing,
                fails_every_task,
                loses_tasks,
                failed_already,
                ..NewTaskImpact::default()
            };
        }
        tasks
    }
}
