//! Adds up what a change to an entry does to new tasks, in a [`NewTaskImpact`].
//!
//! A [`Simulation`] follows one task from Eigent to the provider. An [`EffortGrid`] has one for every effort,
//! in a column without tools and a column with them. This file compares the grid from before the change with
//! the one from after it, once for each release of Eigent in use, and sorts each effort. These are the usual
//! cases:
//!
//! | Before | After                               | It goes into                     |
//! | ------ | ----------------------------------- | -------------------------------- |
//! | Works  | Eigent rejects the task             | `stopped_efforts` and `rejected` |
//! | Works  | The task starts, and then fails     | `stopped_efforts` and `failing`  |
//! | Rejected | The task starts, and then fails   | `failing`                        |
//! | Works  | The provider gets no effort         | `unsent`                         |
//! | Works  | It is sent in a way that may fail   | `untried`                        |

use std::collections::BTreeSet;

use super::effort_loss::{Loss, loss_between, provider_request};
use super::new_tasks::{AffectedEfforts, NewTaskImpact};
use crate::catalog::impact::{BeforeAfter, ChangeKind};
use crate::upstream::eigent::{Effort, Release};
use crate::upstream::wire::{EffortGrid, EigentResult, GridColumn, Simulation, TaskResult};

impl NewTaskImpact {
    /// Adds what the change does under one release of Eigent. Releases must be added from the oldest to the
    /// newest.
    pub(super) fn add_release(
        &mut self,
        release: Release,
        kind: ChangeKind,
        grids: &BeforeAfter<EffortGrid>,
    ) {
        let [before_without_tools, before_with_tools] = &grids.before.columns;
        let [after_without_tools, after_with_tools] = &grids.after.columns;

        // The column with tools goes first, so that it supplies the reasons. Eigent gives every task tools.
        let mut rejected_here = self.compare_columns(kind, before_with_tools, after_with_tools);
        rejected_here.extend(self.compare_columns(kind, before_without_tools, after_without_tools));
        if !rejected_here.is_empty() {
            self.rejected.push((release, rejected_here));
        }

        self.add_task_outcomes(grids.before.with_tools(), grids.after.with_tools());
    }

    /// Records what becomes of each effort in one column. Returns the efforts that Eigent newly rejects.
    fn compare_columns(
        &mut self,
        kind: ChangeKind,
        column_before: &GridColumn,
        column_after: &GridColumn,
    ) -> BTreeSet<Effort> {
        let mut newly_rejected = BTreeSet::new();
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
                Some(Loss::Stopped) => self.add_stopped_effort(after, &mut newly_rejected),
                Some(Loss::Unsent) => insert_asked_effort(&mut self.unsent, after),
                Some(Loss::Untried) => self.untried.add(after),
                None => {}
            }
        }
        newly_rejected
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
