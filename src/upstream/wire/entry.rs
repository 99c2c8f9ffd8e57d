//! Whether a catalog entry works in practice. For each effort, with tools and without, a request is simulated
//! from Eigent through its client library to the provider, and [`EntrySimulations`] sums up the results.
//!
//! Even a large catalog has few entries that behave differently, so [`SimulationCache`] simulates each kind
//! of entry only once.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;

use super::grid::{EffortGrid, GridColumn};
use super::outcome::{EffortOutcome, TaskResult};
use super::provider::ProviderFailure;
use super::simulation::Simulation;
use crate::upstream::camel::ClientFailure;
use crate::upstream::eigent::{Catalog, Effort, Entry, Mapping, ModelChoice, Rules, Transport};
use crate::upstream::model_name::is_home_path;
use crate::upstream::models::{Models, Serving};
use crate::upstream::platforms::{self, nearest_platform};

/// What goes wrong with an entry's requests in Eigent's client library.
///
/// `every_task` is true if it happens with tools, which every task has. It is false if only an agent without
/// tools uses that transport.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientTrouble {
    /// There is no client for the platform. `nearest` is the platform that was probably meant.
    UnknownPlatform { nearest: Option<&'static str> },
    /// The client fails before it sends anything.
    Fails { transport: Transport, every_task: bool, failure: ClientFailure },
    /// The client sends the request without the effort.
    EffortDropped { transport: Transport, every_task: bool },
}

/// How an entry fares with ordinary settings in Eigent: no `api_mode` to force a transport, no Model
/// Parameters (extra JSON for each request), and a lowercase platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntrySimulations {
    /// How a task ends at each effort, in the order of [`Effort::ALL`].
    pub task_results: [TaskResult; 5],
    /// The worst thing that the client does, if anything.
    pub client_trouble: Option<ClientTrouble>,
    /// Each failure at the provider once, starting with those of requests that have tools.
    pub provider_failures: Vec<ProviderFailure>,
}

impl EntrySimulations {
    pub fn of(entry: &Entry, rules: &Rules, models: &Models) -> Self {
        // Eigent replaces a platform's alias in every request, so an entry under an alias is never used.
        if platforms::find_alias(&entry.scope.platform).is_some() {
            return Self {
                task_results: [TaskResult::NotKnown(None); 5],
                client_trouble: None,
                provider_failures: Vec::new(),
            };
        }

        // An old Eigent that reads no catalogs says nothing about the entry, so the newest release judges it.
        let upgraded = if rules.release().reads_catalogs { None } else { rules.upgraded() };
        let rules = upgraded.as_ref().unwrap_or(rules);

        let no_revision = String::new();
        let catalog = Catalog::new(no_revision, [Arc::new(entry.clone())]);
        let grid = EffortGrid::new(Some(&catalog), &ModelChoice::of_scope(&entry.scope), rules, models);
        Self {
            task_results: Effort::ALL.map(|effort| grid.with_tools().simulation(Some(effort)).task_result()),
            client_trouble: worst_client_trouble(&grid),
            provider_failures: distinct_provider_failures(&grid),
        }
    }

    /// Whether nothing is known to fail or to lose the effort.
    pub fn is_untroubled(&self) -> bool {
        self.client_trouble.is_none() && self.provider_failures.is_empty()
    }

    pub fn fails_every_task(&self) -> bool {
        self.task_results.iter().all(|result| result.is_rejected_or_fails())
    }
}

fn distinct_provider_failures(grid: &EffortGrid) -> Vec<ProviderFailure> {
    let mut failures = Vec::new();
    for failure in grid.simulations().flat_map(Simulation::provider_failures) {
        if !failures.contains(failure) {
            failures.push(failure.clone());
        }
    }
    failures
}

/// A failure is worse than a dropped effort. Between two of a kind, the one with tools is worse.
fn worst_client_trouble(grid: &EffortGrid) -> Option<ClientTrouble> {
    let mut dropped_effort = None;
    for trouble in grid.columns_with_tools_first().filter_map(client_trouble_in) {
        let is_failure = !matches!(trouble, ClientTrouble::EffortDropped { .. });
        if is_failure {
            return Some(trouble);
        }
        if dropped_effort.is_none() {
            dropped_effort = Some(trouble);
        }
    }
    dropped_effort
}

/// What goes wrong in the client at the entry's default effort.
fn client_trouble_in(column: &GridColumn) -> Option<ClientTrouble> {
    let transport = column.capability.as_ref().ok()?.transport;
    let every_task = column.tools;
    // A request that asks for no effort gets the entry's default.
    let simulation = column.simulation(None);

    match simulation.client_failure() {
        Some(ClientFailure::UnknownPlatform(name)) => {
            Some(ClientTrouble::UnknownPlatform { nearest: nearest_platform(name) })
        }
        Some(failure) => Some(ClientTrouble::Fails { transport, every_task, failure: failure.clone() }),
        None if simulation.outcome() == EffortOutcome::Dropped => {
            Some(ClientTrouble::EffortDropped { transport, every_task })
        }
        None => None,
    }
}

/// Everything about an entry that its simulations depend on. Entries that are equal in this fare alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryBehaviour {
    platform: Arc<str>,
    mapping: Mapping,
    default_effort: Effort,
    transport_without_tools: Transport,
    transport_with_tools: Transport,
    /// Whether the model is named by a path in a home folder, which Eigent rejects.
    is_home_path: bool,
    /// What is known of the model that really runs under the entry's name.
    serving: Serving,
}

impl EntryBehaviour {
    pub fn of(entry: &Entry, models: &Models) -> Self {
        Self {
            platform: entry.scope.platform.clone(),
            mapping: entry.mapping,
            default_effort: entry.default_effort,
            transport_without_tools: entry.default_transport,
            transport_with_tools: entry.transport_with_tools(),
            is_home_path: is_home_path(&entry.scope.model),
            serving: models.serving(&entry.scope, Some(&entry.revision)),
        }
    }
}

impl Hash for EntryBehaviour {
    /// Hashes only enough to tell most entries apart. Of `serving`, only the model's names are hashed.
    fn hash<H: Hasher>(&self, state: &mut H) {
        // `base` is the model that the deployment runs. `model` has the facts about it, as corrected by the
        // team's row for this deployment, so it may be there even if the base isn't known.
        let base_name = self.serving.base.as_ref().map(|base| &base.name);
        let model_name = self.serving.model.as_ref().map(|model| &model.name);

        self.platform.hash(state);
        self.mapping.hash(state);
        self.transport_without_tools.hash(state);
        self.transport_with_tools.hash(state);
        base_name.hash(state);
        model_name.hash(state);
    }
}

/// Remembers the simulations of each kind of entry. Use one cache with only one release and one set of
/// models.
#[derive(Clone, Debug, Default)]
pub struct SimulationCache {
    by_behaviour: HashMap<EntryBehaviour, EntrySimulations>,
}

impl SimulationCache {
    pub fn simulations_of(&mut self, entry: &Entry, rules: &Rules, models: &Models) -> &EntrySimulations {
        let behaviour = EntryBehaviour::of(entry, models);
        self.by_behaviour
            .entry(behaviour)
            .or_insert_with(|| EntrySimulations::of(entry, rules, models))
    }
}
