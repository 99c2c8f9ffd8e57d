//! Compares the customer's error with simulated tasks on their setup, to settle what the fixes must achieve.
//!
//! For example, a provider rejects `xhigh`, and the customer's entry sends that when `max` is chosen. The
//! simulated task at `max` fails in the same way, so the *goal* is a task that runs at `max`.
//!
//! `self.customer.setup` is what they run today. `self.starting_trial` is a copy of that, with their `.env`
//! and their catalog file corrected if those are in the way. Its *steps* are those corrections. An effort of
//! `None` stands for Default in Eigent's effort menu.

use super::goal::Goal;
use super::planner::Planner;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::simulation_failure::{all_failures, is_key_from_entry};
use crate::tools::explain::task_setup::TaskSetup;
use crate::upstream::wire::Simulation;

impl Planner<'_> {
    /// What the fixes have to achieve. Mostly that is a task that runs at the effort that the customer chose,
    /// or at another effort if only that one fails as theirs did.
    pub fn goal(&self) -> Goal {
        let diagnosis = self.diagnosis;
        // Their tasks run, but the effort that they choose makes no difference.
        if diagnosis.cause == Cause::NoEffect {
            return Goal::EffortIsSent;
        }
        // Eigent's error names the effort that was chosen. A provider's error names the effort that was sent,
        // which may be another, so the simulations are searched for the chosen one.
        if !diagnosis.is_from_provider_or_gateway() && diagnosis.rejected_effort().is_some() {
            return Goal::TaskRunsAt(diagnosis.rejected_effort());
        }

        match self.simulation_that_fails_alike() {
            Some(simulation) => Goal::TaskRunsAt(simulation.asked),
            None => Goal::TaskRunsAt(self.customer.effort()),
        }
    }

    /// Simulates the customer's setup at each effort, and finds a task that fails as theirs did.
    fn simulation_that_fails_alike(&self) -> Option<Simulation> {
        let mut alike: Vec<Simulation> = self.customer.setup.simulations().collect();
        alike.retain(|simulation| self.fails_with_same_cause_and_effort(simulation));

        if let Some(chosen) = self.customer.effort()
            && let Some(at_chosen_effort) = alike.iter().find(|simulation| simulation.asked == Some(chosen))
        {
            return Some(at_chosen_effort.clone());
        }
        // Of several efforts that are rejected, people most often choose the highest.
        if self.diagnosis.cause == Cause::UnsupportedEffort { alike.pop() } else { alike.into_iter().next() }
    }

    fn fails_with_same_cause_and_effort(&self, simulation: &Simulation) -> bool {
        let rejected_effort = self.diagnosis.rejected_effort();
        all_failures(simulation).iter().any(|failure| {
            let is_same_effort = rejected_effort.is_none() || failure.rejected_effort() == rejected_effort;
            failure.cause == self.diagnosis.cause && is_same_effort
        })
    }

    /// Whether a simulated task at the goal's effort fails as the customer's task does. Only then does
    /// mending the simulated task help them. It runs on the corrected copy, since that is what the fixes
    /// start from.
    pub fn simulation_fails_as_reported(&self, goal: Goal) -> bool {
        let setup = &self.starting_trial.setup;
        let cause = self.diagnosis.cause;

        // An unknown platform fails with any model, so that error needs no model's name.
        let has_names =
            self.customer.has_platform_and_model() || self.diagnosis.detail == Detail::UnknownPlatform;
        if !has_names || self.is_about_key_that_setup_lacks(setup) {
            return false;
        }

        let simulation = setup.simulation(goal.effort());
        // Eigent words this error in its own way, while a simulation calls it an unsupported effort or a bad
        // setting.
        if cause == Cause::EffortForUnknownModel && setup.entry().is_none() && simulation.fails() {
            return true;
        }

        // `rejected_by` says who stopped the task, such as the provider, if anyone is known to have.
        all_failures(&simulation)
            .iter()
            .any(|failure| failure.rejected_by.is_some() && failure.cause == cause)
    }

    /// Whether Eigent's client library has rejected a key of the request, and nothing in `setup` would send
    /// that key.
    fn is_about_key_that_setup_lacks(&self, setup: &TaskSetup) -> bool {
        let Some(key) = &self.diagnosis.field else { return false };
        let could_be_sent = is_key_from_entry(key) || setup.has_parameter(key);
        self.diagnosis.cause == Cause::ClientRejected && !could_be_sent
    }

    /// Whether, as far as can be told, correcting their `.env` and their catalog file is the whole fix.
    pub fn is_loading_catalog_enough(&self, goal: Goal) -> bool {
        let may_loading_help = self.starting_trial.has_steps() && self.diagnosis.depends_on_catalog();
        if !may_loading_help {
            return false;
        }
        // If the error is that the catalog is invalid, a catalog that loads ends it.
        if self.diagnosis.cause == Cause::InvalidCatalog {
            return true;
        }
        let has_names_and_catalog =
            self.customer.has_platform_and_model() && self.customer.evidence.catalog.is_some();
        if !has_names_and_catalog {
            // Nothing can show that more is needed.
            return true;
        }
        goal.is_met(&self.starting_trial.setup)
    }
}
