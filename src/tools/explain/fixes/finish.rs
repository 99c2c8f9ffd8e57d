//! Checks a repaired *trial*, a changed copy of the customer's setup, and completes it as a [`Fix`].
//!
//! For example, a trial edits the entry with revision `a.1` so that it allows `max`. If a simulated task at
//! `max` still fails, the trial is dropped. Otherwise the revision becomes `a.2`, and the fix is made.
//!
//! `self.customer.setup` is the release, catalog and model settings that the customer runs today, and
//! `self.setup` is the copy with the trial's changes. A fix is *confirmed* if a simulated task shows the
//! problem on the first, and meets the [`Goal`], such as running at `max`, on the second. Its [`FixQuality`]
//! says how much of their wish it gives the customer.

use super::deliver::Purpose;
use super::goal::Goal;
use super::trial_setup::TrialSetup;
use crate::catalog::document::next_revision;
use crate::tools::explain::fix::{CustomerStep, EntrySource, Fix, FixQuality, MissingInfo};
use crate::tools::explain::parameter_edit::ParameterEdit;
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

        let is_simulated = can_simulate && self.is_confirmed(goal);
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
        let changes_an_entry = !self.touched_scopes.is_empty();
        let attaches_changed_catalog = changes_an_entry && self.original_document.is_some();
        if !has_built_in_entry && attaches_changed_catalog {
            self.restore_built_in_entries();
        }
    }

    /// Whether the problem shows before the changes and is gone after them, with nothing assumed on the way.
    fn is_confirmed(&self, goal: Goal) -> bool {
        self.does_their_setup_show_problem(goal)
            && goal.is_known_to_work(&self.setup)
            && !self.rests_on_assumption()
            && !self.has_unchecked_parameters()
            && !self.has_step_outside_setup()
    }

    fn does_their_setup_show_problem(&self, goal: Goal) -> bool {
        let their_setup = &self.customer.setup;
        if their_setup.simulation(self.failing_effort).fails() {
            return true;
        }
        // A task that runs still shows the problem if the complaint is that its effort isn't sent.
        goal == Goal::EffortIsSent && !goal.is_met(their_setup)
    }

    /// Whether the cause, the model's name, its present entry or the efforts of its new one are uncertain.
    fn rests_on_assumption(&self) -> bool {
        // A near miss is the customer's own entry under a misspelt name, so its efforts are their own word.
        let are_efforts_known = matches!(self.entry_source, EntrySource::Known | EntrySource::NearMiss(_));
        self.diagnosis.probable
            || self.customer.is_name_doubtful
            || !self.customer.knows_entry()
            || !are_efforts_known
    }

    /// Whether the simulation can't tell what comes of Model Parameters after the trial's edits.
    fn has_unchecked_parameters(&self) -> bool {
        let edits = &self.parameter_edits;
        // Every edit but `Set` removes, renames or moves a key that is there already.
        let changes_existing_key = edits.iter().any(|edit| !matches!(edit, ParameterEdit::Set(..)));
        // We can't tell what a key holds if we haven't seen their Model Parameters.
        let changes_unseen_key = changes_existing_key && self.customer.facts.parameters.is_none();
        // Eigent's client library passes `extra_body` on unchecked.
        let moves_key_past_client = edits.iter().any(|edit| matches!(edit, ParameterEdit::IntoExtraBody(_)));
        // A doubtful sampling key is one such as `temperature` that is sent, but that the provider may
        // reject.
        changes_unseen_key || moves_key_past_client || self.setup.doubtful_sampling_key().is_some()
    }

    /// Whether a step is advice or a change to `.env`, which the copy of the setup can't reflect.
    fn has_step_outside_setup(&self) -> bool {
        let mut steps = self.first_steps.iter().chain(&self.last_steps);
        steps.any(|step| matches!(step, CustomerStep::Advice(_) | CustomerStep::Env(_)))
    }
}
