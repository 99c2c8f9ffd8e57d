//! Tells whether a catalog entry works in practice, as [`EntrySimulations`].
//!
//! A *simulation* follows one request from Eigent through its *client* library to the provider. The entry's
//! *grid* has one for each effort, in two columns: with tools and without. For example, if the entry's
//! platform is misspelt, the grid is summed up with [`ClientTrouble::UnknownPlatform`].

use std::sync::Arc;

use super::grid::{EffortGrid, GridColumn};
use super::outcome::{EffortOutcome, TaskResult};
use super::provider_result::ProviderFailure;
use super::simulation::Simulation;
use crate::upstream::camel::ClientFailure;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport};
use crate::upstream::models::Models;
use crate::upstream::platforms::{self, nearest_platform};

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

impl EntrySimulations {
    /// Simulates the entry's requests under the `rules` of one release of Eigent.
    pub fn of(entry: &Entry, rules: &Rules, models: &Models) -> Self {
        // Eigent replaces a platform's alias in every request, so an entry under an alias is never used.
        if platforms::find_alias(&entry.scope.platform).is_some() {
            return Self::of_unused_entry();
        }

        let grid = grid_of(entry, rules, models);
        Self {
            task_results: Effort::ALL.map(|effort| grid.with_tools().simulation(Some(effort)).task_result()),
            client_trouble: worst_client_trouble(&grid),
            provider_failures: distinct_provider_failures(&grid),
        }
    }

    /// With no request to follow, no task's result is known and nothing goes wrong.
    fn of_unused_entry() -> Self {
        Self {
            task_results: [TaskResult::NotKnown(None); 5],
            client_trouble: None,
            provider_failures: Vec::new(),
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

/// Simulates every request with a catalog that has only this entry.
fn grid_of(entry: &Entry, rules: &Rules, models: &Models) -> EffortGrid {
    // An old Eigent that reads no catalogs says nothing about the entry, so the newest release judges it.
    let upgraded = if rules.release().reads_catalogs { None } else { rules.upgraded() };
    let rules = upgraded.as_ref().unwrap_or(rules);

    let no_revision = String::new();
    let catalog = Catalog::new(no_revision, [Arc::new(entry.clone())]);
    let ordinary_settings = ModelChoice::of_scope(&entry.scope);
    EffortGrid::new(Some(&catalog), &ordinary_settings, rules, models)
}

/// The worst trouble of the two columns. A failure is worse than a dropped effort, and between two of a kind,
/// the one with tools is worse.
fn worst_client_trouble(grid: &EffortGrid) -> Option<ClientTrouble> {
    let mut first_dropped_effort = None;
    for trouble in grid.columns_with_tools_first().filter_map(client_trouble_in) {
        match trouble {
            ClientTrouble::UnknownPlatform { .. } | ClientTrouble::Fails { .. } => return Some(trouble),
            ClientTrouble::EffortDropped { .. } => {
                first_dropped_effort = first_dropped_effort.or(Some(trouble));
            }
        }
    }
    first_dropped_effort
}

/// What goes wrong in the client at the entry's default effort.
fn client_trouble_in(column: &GridColumn) -> Option<ClientTrouble> {
    // If Eigent rejects the model, there is no capability, and nothing reaches the client.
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

fn distinct_provider_failures(grid: &EffortGrid) -> Vec<ProviderFailure> {
    let mut failures = Vec::new();
    for failure in grid.simulations().flat_map(Simulation::provider_failures) {
        if !failures.contains(failure) {
            failures.push(failure.clone());
        }
    }
    failures
}
