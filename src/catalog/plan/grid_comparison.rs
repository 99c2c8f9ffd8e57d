//! Fills in a [`NewTaskImpact`] by comparing simulated tasks from before a change ("today") and after it.
//!
//! A [`Simulation`] follows one request from Eigent through its client library to the provider. An
//! [`EffortGrid`] holds one for every effort, in a column without tools and a column with them. If `max`
//! works in today's grid and Eigent rejects it in the other, `max` is recorded as stopped and as rejected.
//!
//! A task *works* unless it is `Rejected`, which means that Eigent doesn't start it, or `Fails`, which means
//! that it starts and then breaks. An effort is *stopped* if it works today and wouldn't afterwards.

use std::collections::BTreeSet;

use super::new_tasks::{AffectedEfforts, NewTaskImpact};
use crate::catalog::impact::{BeforeAfter, ChangeKind};
use crate::upstream::camel::ClientResult;
use crate::upstream::eigent::{Effort, Release, Transport};
use crate::upstream::wire::{EffortGrid, EigentResult, GridColumn, ProviderFailure, Simulation, TaskResult};

impl NewTaskImpact {
    /// Adds what the change does under one release of Eigent. Releases must be added from the oldest to the
    /// newest.
    pub(super) fn add_release(
        &mut self,
        release: Release,
        kind: ChangeKind,
        grids: &BeforeAfter<EffortGrid>,
    ) {
        let mut rejected = BTreeSet::new();
        // The column with tools goes first, so that it supplies the reasons. Eigent gives every task tools.
        for (before, after) in grids.before.columns.iter().zip(&grids.after.columns).rev() {
            self.compare_columns(kind, before, after, &mut rejected);
        }
        if !rejected.is_empty() {
            self.rejected.push((release, rejected));
        }

        self.add_task_outcomes(grids.before.with_tools(), grids.after.with_tools());
    }

    /// Records what becomes of each effort in one column. The efforts that Eigent newly rejects go into
    /// `rejected`.
    fn compare_columns(
        &mut self,
        kind: ChangeKind,
        column_before: &GridColumn,
        column_after: &GridColumn,
        rejected: &mut BTreeSet<Effort>,
    ) {
        // What Eigent sends today counts as working, unless it is known to fail.
        let working_requests: Vec<_> = column_before
            .simulations()
            .iter()
            .filter(|simulation| works(simulation))
            .map(provider_request)
            .collect();

        for (before, after) in column_before.simulations().iter().zip(column_after.simulations()) {
            if is_new_failure(kind, before, after) {
                self.failing.add(after);
            }
            match loss_between(before, after, &working_requests) {
                Some(Loss::Stopped) => self.add_stopped_effort(after, rejected),
                Some(Loss::Unsent) => insert_asked_effort(&mut self.unsent, after),
                Some(Loss::Untried) => self.untried.add(after),
                None => {}
            }
        }
    }

    /// Records an effort that works today, given the simulation in which it no longer does.
    fn add_stopped_effort(&mut self, simulation: &Simulation, rejected: &mut BTreeSet<Effort>) {
        insert_asked_effort(&mut self.stopped_efforts, simulation);
        if simulation.eigent_result == EigentResult::NameHasHomePath {
            // The trouble is the model's name. Listing the effort as rejected would send the user the wrong
            // way, so it goes with the failures, which carry a reason.
            self.failing.add(simulation);
        } else if simulation.task_result() == TaskResult::Rejected {
            insert_asked_effort(rejected, simulation);
        }
    }

    /// Records how whole tasks end under one release, given the columns with tools.
    fn add_task_outcomes(&mut self, before: &GridColumn, after: &GridColumn) {
        let default_effort = None;
        let default_before = before.simulation(default_effort);
        let default_after = after.simulation(default_effort);

        // The flag starts as true, and stays so only if nothing works today under any release.
        if before.simulations().iter().any(works) {
            self.failed_already = false;
        }
        if !after.simulations().iter().any(works) {
            self.fails_every_task = true;
            // A task is lost if the server has forgotten its first turn when the second one comes.
            if matches!(default_after.provider_failures(), [ProviderFailure::TaskLost(_)]) {
                self.loses_tasks = true;
            }
        }

        // Each release overwrites these two, so those of the newest remain.
        self.changed_tools_transport = changed_transport(default_before, default_after);
        self.task_results = Some(Effort::ALL.map(|effort| BeforeAfter {
            before: before.simulation(Some(effort)).task_result(),
            after: after.simulation(Some(effort)).task_result(),
        }));
    }
}

fn works(simulation: &Simulation) -> bool {
    !simulation.fails()
}

/// Whether a task would start and then break, and the change is to blame. A new entry is to blame even if its
/// model failed without an entry too.
fn is_new_failure(kind: ChangeKind, before: &Simulation, after: &Simulation) -> bool {
    after.task_result() == TaskResult::Fails
        && (kind == ChangeKind::Added || before.task_result() != TaskResult::Fails)
}

/// What a change can take from an effort that works today.
enum Loss {
    /// Its task is rejected or fails.
    Stopped,
    /// Its task runs, but the provider no longer gets an effort.
    Unsent,
    /// It is sent in a way that isn't known to work, and in which no effort is sent today.
    Untried,
}

/// What one effort loses between its two simulations, if anything.
fn loss_between<'a>(
    before: &Simulation,
    after: &'a Simulation,
    working_requests: &[Option<ProviderRequest<'a>>],
) -> Option<Loss> {
    // An effort that doesn't work today has nothing to lose.
    if !works(before) {
        return None;
    }
    if !works(after) {
        return Some(Loss::Stopped);
    }
    if before.effort_sent_to_provider().is_some() && after.effort_sent_to_provider().is_none() {
        return Some(Loss::Unsent);
    }
    let is_result_unknown = matches!(after.task_result(), TaskResult::NotKnown(_));
    if is_result_unknown && !working_requests.contains(&provider_request(after)) {
        return Some(Loss::Untried);
    }
    None
}

impl AffectedEfforts {
    /// Adds the effort that a simulation asked for. The first simulation supplies the reason.
    fn add(&mut self, simulation: &Simulation) {
        if self.is_empty() {
            self.reason = simulation
                .provider_reason()
                .or_else(|| simulation.client_reason())
                .unwrap_or_default();
        }
        self.efforts.insert(simulation.asked);
    }
}

/// Adds the effort that a simulation asked for, unless that is Default.
fn insert_asked_effort(efforts: &mut BTreeSet<Effort>, simulation: &Simulation) {
    if let Some(effort) = simulation.asked {
        efforts.insert(effort);
    }
}

/// The parts of a request that a change to an entry can affect.
#[derive(PartialEq)]
struct ProviderRequest<'a> {
    transport: Transport,
    effort: Option<&'a str>,
}

/// What the provider is asked for. `None` if the simulation ends before Eigent hands a request to its client.
fn provider_request(simulation: &Simulation) -> Option<ProviderRequest<'_>> {
    let EigentResult::HandedToClient { built, client_result } = &simulation.eigent_result else {
        return None;
    };
    // Where it isn't established what the client does, assume that it passes on the effort that Eigent hands
    // to it.
    let effort = if *client_result == ClientResult::NotEstablished {
        built.config_effort.as_deref()
    } else {
        simulation.effort_sent_to_provider()
    };
    Some(ProviderRequest { transport: built.capability.transport, effort })
}

/// The transports of two simulations, if both have one and they differ.
fn changed_transport(before: &Simulation, after: &Simulation) -> Option<BeforeAfter<Transport>> {
    let before = provider_request(before)?.transport;
    let after = provider_request(after)?.transport;
    if before == after { None } else { Some(BeforeAfter { before, after }) }
}
