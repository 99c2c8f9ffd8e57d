//! Records in a [`NewTaskImpact`] how whole tasks end, before and after a change to their model's entry.
//!
//! A [`GridColumn`] has one [`Simulation`] of a task for each effort. For example, if some of them work
//! before the change and none after it, the change `fails_every_task`.

use super::effort_loss::changed_transport;
use super::new_tasks::NewTaskImpact;
use crate::catalog::impact::BeforeAfter;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{GridColumn, ProviderFailure, Simulation};

impl NewTaskImpact {
    /// Records how whole tasks end under one release, given the columns with tools.
    pub(super) fn add_task_outcomes(&mut self, before: &GridColumn, after: &GridColumn) {
        let did_any_task_work = before.simulations().iter().any(Simulation::works);
        let would_any_task_work = after.simulations().iter().any(Simulation::works);
        // Most tasks leave the effort at Default.
        let no_effort = None;
        let default_task_before = before.simulation(no_effort);
        let default_task_after = after.simulation(no_effort);
        let is_forgotten_by_server =
            matches!(default_task_after.provider_failures(), [ProviderFailure::TaskLost(_)]);

        // This has to hold under every release. It starts as true.
        self.failed_already &= !did_any_task_work;

        // For these, one release is enough.
        self.fails_every_task |= !would_any_task_work;
        self.is_forgotten_after_tool_call |= !would_any_task_work && is_forgotten_by_server;

        // These are about the newest release, which is added last.
        self.changed_tools_transport = changed_transport(default_task_before, default_task_after);
        self.task_results = Some(Effort::ALL.map(|effort| BeforeAfter {
            before: before.simulation(Some(effort)).task_result(),
            after: after.simulation(Some(effort)).task_result(),
        }));
    }
}
