//! Asks what is left of the customer's problem once their `.env` and their catalog file are corrected.
//!
//! `self.starting_trial` is a copy of their setup with those corrections, which are its *steps*.
//! `self.diagnosis` is what their error says, and the [`Goal`] is what a fix must achieve, such as a task
//! that runs at `max`.

use super::goal::Goal;
use super::planner::Planner;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::simulation_failure::{all_failures, is_key_from_entry};
use crate::tools::explain::task_setup::TaskSetup;

impl Planner<'_> {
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
        // Say that they choose `high` for a model without an entry, and Eigent rejects that. A simulation
        // files this under other causes, so here any failure counts as the same one.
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
    pub fn are_file_corrections_enough(&self, goal: Goal) -> bool {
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
