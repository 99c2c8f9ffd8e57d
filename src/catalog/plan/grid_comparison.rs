//! Adds up what a change to an entry does to new tasks, in a [`NewTaskImpact`].
//!
//! A [`Simulation`] follows one task from Eigent to the provider. An [`EffortGrid`] has one for every effort,
//! in a column without tools and a column with them. This file compares the grid from before the change with
//! the one from after it, once for each release of Eigent in use. `effort_loss` says what one effort loses.
//!
//! For example, if `max` works before and Eigent rejects it after, it goes into `stopped_efforts` and
//! `rejected`.

use std::collections::BTreeSet;

use super::effort_loss::{Loss, changed_transport, loss_between, provider_request};
use super::new_tasks::{AffectedEfforts, NewTaskImpact};
use crate::catalog::impact::{BeforeAfter, ChangeKind};
use crate::upstream::eigent::{Effort, Release};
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
            .filter(|simulation| simulation.works())
            .map(provider_request)
            .collect();

        for (before, after) in column_before.simulations().iter().zip(column_after.simulations()) {
            // A new entry is to blame for a failure even if its model failed without an entry too.
            let is_old_failure = before.task_result() == TaskResult::Fails && kind != ChangeKind::Added;
            if after.task_result() == TaskResult::Fails && !is_old_failure {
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
        let did_any_task_work = before.simulations().iter().any(Simulation::works);
        let would_any_task_work = after.simulations().iter().any(Simulation::works);
        let no_effort = None;
        let usual_task_before = before.simulation(no_effort);
        let usual_task_after = after.simulation(no_effort);
        let is_forgotten_by_server =
            matches!(usual_task_after.provider_failures(), [ProviderFailure::TaskLost(_)]);

        // This has to hold under every release. It starts as true.
        self.failed_already &= !did_any_task_work;

        // For these, one release is enough.
        self.fails_every_task |= !would_any_task_work;
        self.is_forgotten_after_tool_call |= !would_any_task_work && is_forgotten_by_server;

        // These are about the newest release, which is added last.
        self.changed_tools_transport = changed_transport(usual_task_before, usual_task_after);
        self.task_results = Some(Effort::ALL.map(|effort| BeforeAfter {
            before: before.simulation(Some(effort)).task_result(),
            after: after.simulation(Some(effort)).task_result(),
        }));
    }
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

/// Adds the effort that a simulation asked for, if it asked for one.
fn insert_asked_effort(efforts: &mut BTreeSet<Effort>, simulation: &Simulation) {
    if let Some(effort) = simulation.asked {
        efforts.insert(effort);
    }
}
