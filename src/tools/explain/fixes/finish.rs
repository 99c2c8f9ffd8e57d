//! Checks a repaired *trial*, a changed copy of the customer's setup, and completes it as a [`Fix`].
//!
//! For example, a trial edits the entry with revision `a.1` so that it allows `max`. If a simulated task at
//! `max` still fails, the trial is dropped. Otherwise the revision becomes `a.2`, and the fix is made.
//!
//! `self.setup` is the copy with the trial's changes, and `self.original_catalog` is the catalog before them.
//! The [`Goal`] is what the fix must achieve, such as a task that runs at `max`.

use super::deliver::Purpose;
use super::goal::Goal;
use super::trial_setup::TrialSetup;
use crate::catalog::document::next_revision;
use crate::tools::explain::fix::{CustomerStep, Fix, FixQuality, MissingInfo};
use crate::upstream::eigent::Entry;

impl TrialSetup<'_> {
    /// Checks and completes a repaired trial, and makes a fix of it. Returns `None` if the task would still
    /// fail, or if the trial has no step, or has one that can't be written down.
    pub fn finish(&mut self, quality: FixQuality, goal: Goal) -> Option<Fix> {
        let goal = self.goal_after_last_steps(goal);
        // A simulation needs the names of a platform and a model, and a catalog that Eigent loads.
        let can_simulate = self.customer.has_platform_and_model() && !self.setup.is_catalog_rejected;
        if can_simulate && self.has_to_pass_simulation() && self.setup.simulation(goal.effort()).fails() {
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
    fn has_to_pass_simulation(&self) -> bool {
        // First steps, such as updating Eigent, are needed whatever the simulation says. So is correcting the
        // errors in their catalog file.
        let has_step_needed_anyway = !self.first_steps.is_empty() || !self.flaws.is_empty();
        // Advice, such as to use another platform, changes nothing in the copy, so that still fails.
        let helps_anyway = has_step_needed_anyway || self.has_ended_with_advice();
        self.diagnosis.depends_on_catalog() && !helps_anyway
    }

    /// Records what we would have to know to be sure that the changed entry is the right one.
    fn note_doubts_about_entry(&mut self) {
        if !self.customer.is_sure_of_platform_and_model() {
            self.limit_quality_to(FixQuality::Guess);
            self.missing.extend([MissingInfo::Platform, MissingInfo::Model]);
        }
        if !self.customer.knows_entry() {
            self.missing.push(MissingInfo::Catalog);
        }
    }

    /// Gives the model's catalog entry its next revision, such as `a.2` after `a.1`, if the trial edits it.
    fn raise_revision_of_edited_entry(&mut self) {
        if !self.setup.has_override()
            && let Some(before) = self.original_catalog.get(&self.setup.scope())
            && let Some(after) = self.setup.entry()
            && **before != after
        {
            let revision = next_revision(&before.revision);
            self.put_entry(Entry { revision, ..after });
        }
    }

    /// A customer's catalog replaces Eigent's built-in one. If it has none of the built-in entries, and the
    /// reply attaches a changed copy anyway, that copy gets them back.
    fn restore_built_ins_if_all_are_lacking(&mut self) {
        let entries = self.original_catalog.entries();
        let has_built_in_entry = entries.iter().any(|entry| self.setup.rules.ships_entry_for(&entry.scope));
        let changes_catalog_entry = !self.touched_scopes.is_empty();
        let has_catalog_text = self.original_document.is_some();
        let attaches_changed_catalog = changes_catalog_entry && has_catalog_text;
        if !has_built_in_entry && attaches_changed_catalog {
            self.restore_built_in_entries();
        }
    }
}
