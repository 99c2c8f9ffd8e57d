//! Mends one failure after another in a *trial*, a copy of a customer's setup, until its task would get
//! through. `self.setup` has the changes so far, and `self.customer` is what the customer sent.
//!
//! Each round simulates a request, and mends its first failure. For example, the first round finds a misspelt
//! platform and corrects it. The second finds that the provider rejects `temperature`, and removes that
//! setting. The third finds no failure, which ends the repair.
//!
//! The changes for each kind of failure are in `mend_unsent` and `mend_provider`.

use super::goal::Goal;
use super::trial_setup::TrialSetup;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::fix::FixCost;
use crate::tools::explain::task_setup::is_effort_rejected;
use crate::upstream::wire::{EigentResult, Simulation};

/// Each round mends one failure. The limit ends the loop if two changes keep undoing each other.
const MAX_ROUNDS: usize = 16;

impl TrialSetup<'_> {
    /// Changes the trial until no failure is left that can be mended. The task may still fail afterwards.
    pub fn repair(&mut self, goal: Goal) {
        let has_platform = self.customer.client().is_some() || self.diagnosis.platform.is_some();
        if !has_platform {
            return;
        }
        for _ in 0..MAX_ROUNDS {
            // What comes of advice, such as renaming a deployment, can't be simulated.
            if self.has_ended_with_advice() {
                return;
            }
            let Some(simulation) = self.next_failing_simulation(goal) else {
                return;
            };
            if !self.mend_simulation(&simulation) {
                return;
            }
        }
    }

    /// Finds a simulation to mend, starting with the one at the goal's effort. The other efforts are tried
    /// only if the trial changes an entry anyway, so that an entry is left alone where it can be.
    fn next_failing_simulation(&self, goal: Goal) -> Option<Simulation> {
        let simulation = self.setup.simulation(goal.effort());
        if needs_mending(&simulation) {
            return Some(simulation);
        }
        if !self.changes_entries() {
            return None;
        }
        self.setup.simulations().find(needs_mending)
    }

    /// Mends the first failure on the request's way: in Eigent, in its client library or at the provider.
    /// Returns `false` if that failure can't be mended.
    fn mend_simulation(&mut self, simulation: &Simulation) -> bool {
        // Eigent starts no task whose model is named by a path in a home folder.
        if matches!(simulation.eigent_result, EigentResult::NameHasHomePath) {
            self.end_with_advice(NamedAdvice::PlainName, FixCost::None);
            return true;
        }
        if let EigentResult::NotBuilt(failure) = &simulation.eigent_result {
            return self.mend_build_failure(failure, simulation.asked);
        }
        if let Some(failure) = simulation.client_failure() {
            return self.mend_client_failure(failure);
        }
        if let Some(failure) = simulation.provider_failures().first() {
            return self.mend_provider_failure(failure, simulation);
        }
        false
    }
}

/// Whether the simulation fails for some other reason than that Eigent doesn't allow its effort.
fn needs_mending(simulation: &Simulation) -> bool {
    simulation.fails() && !is_effort_rejected(simulation)
}
