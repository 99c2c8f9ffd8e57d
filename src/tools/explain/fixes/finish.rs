//! Checks a repaired *trial*, a changed copy of the customer's setup, and completes it as a [`Fix`].
//!
//! For example, a trial edits the entry with revision `a.1` so that it allows `max`:
//!
//! 1. If a simulated task at `max` is known to fail still, the trial is dropped.
//! 2. The last edits are made: the revision becomes `a.2`.
//! 3. If the finished setup is known to work, the fix is marked as simulated, and the reply promises that it
//!    helps.
//!
//! `self.setup` is the copy with the trial's changes, and `self.original_catalog` is the catalog before them.
//! The [`Goal`] is what the fix must achieve, such as a task that runs at `max`.

use super::deliver::Purpose;
use super::goal::Goal;
use super::trial_setup::TrialSetup;
use crate::tools::explain::fix::{CustomerStep, Fix, FixQuality};

impl TrialSetup<'_> {
    /// Checks and completes a repaired trial, and makes a fix of it. Returns `None` if the task would still
    /// fail, or if the trial has no step, or has one that can't be written down.
    pub fn finish(&mut self, quality: FixQuality, goal: Goal) -> Option<Fix> {
        let goal = self.goal_after_last_steps(goal);
        // A simulation needs the names of a platform and a model, and a catalog that Eigent loads.
        let can_simulate = self.customer.has_platform_and_model() && !self.setup.is_catalog_rejected;
        if can_simulate && self.is_useless_if_task_fails() && self.setup.simulation(goal.effort()).fails() {
            return None;
        }

        if self.changes_entries() {
            self.note_doubts_about_entry();
            self.raise_revision_of_edited_entry();
            self.restore_built_ins_if_all_are_lacking();
        }

        let is_simulated = can_simulate && self.is_proven_by_simulation(goal);
        let fix = self.to_fix(quality, Purpose::RunTasks)?;
        Some(Fix { is_simulated, ..fix })
    }

    /// If a step tells the customer to choose an effort, the task has to run at that effort instead.
    fn goal_after_last_steps(&self, goal: Goal) -> Goal {
        for step in &self.last_steps {
            if let CustomerStep::ChooseEffort(effort) = step {
                return Goal::TaskRunsAt(*effort);
            }
        }
        goal
    }

    /// Whether the trial is dropped if the simulated task still fails. That applies only where the cause
    /// lies in the catalog, and the trial has nothing else to offer.
    fn is_useless_if_task_fails(&self) -> bool {
        // First steps, such as updating Eigent, are needed whatever the simulation says. So is correcting the
        // errors in their catalog file.
        let has_step_needed_anyway = !self.first_steps.is_empty() || !self.flaws.is_empty();
        // Advice, such as to use another platform, changes nothing in the copy, so that still fails.
        let helps_anyway = has_step_needed_anyway || self.has_ended_with_advice();
        self.diagnosis.depends_on_catalog() && !helps_anyway
    }
}
