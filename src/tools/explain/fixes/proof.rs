//! Decides whether a simulation proves that a fix works. Only then does the reply promise that it will.
//!
//! A fix is tried on a *trial*, which is a copy of the customer's setup. `self.customer.setup` is what they
//! run today, and `self.setup` is the changed copy. A simulated task has to show the problem on the first,
//! and be known to meet the [`Goal`] on the second, such as running at `max`. *Model Parameters* is the
//! user's JSON that goes into each request.

use super::goal::Goal;
use super::trial_setup::TrialSetup;
use crate::tools::explain::fix::{CustomerStep, EntrySource};
use crate::tools::explain::parameter_edit::ParameterEdit;

impl TrialSetup<'_> {
    /// Whether the problem shows before the changes and is gone after them, with nothing assumed on the way.
    pub(super) fn is_proven_by_simulation(&self, goal: Goal) -> bool {
        self.does_their_setup_show_problem(goal)
            && goal.is_known_to_work(&self.setup)
            && !self.rests_on_assumption()
            && !self.has_unchecked_parameters()
            && !self.has_step_outside_setup()
    }

    fn does_their_setup_show_problem(&self, goal: Goal) -> bool {
        let their_setup = &self.customer.setup;
        let effort_that_they_chose = self.failing_effort;
        if their_setup.simulation(effort_that_they_chose).fails() {
            return true;
        }
        // A task that runs still shows the problem if the complaint is that its effort isn't sent.
        goal == Goal::EffortIsSent && !goal.is_met(their_setup)
    }

    fn rests_on_assumption(&self) -> bool {
        let is_cause_a_guess = self.diagnosis.probable;
        let is_model_name_a_guess = self.customer.is_name_doubtful;
        let is_their_entry_unseen = !self.customer.knows_entry();
        // A near miss is the customer's own entry under a misspelt name, so its efforts are their own word.
        let are_efforts_a_guess = !matches!(self.entry_source, EntrySource::Known | EntrySource::NearMiss(_));

        is_cause_a_guess || is_model_name_a_guess || is_their_entry_unseen || are_efforts_a_guess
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
