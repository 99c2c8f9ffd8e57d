//! Settles the *goal*, which is what the fixes for a customer's error must achieve.
//!
//! For example, a provider rejects `xhigh`, and the customer's entry sends that when `max` is chosen. Their
//! setup, `self.customer.setup`, is simulated at each effort. The task at `max` fails as the error says, so
//! the goal is a task that runs at `max`.
//!
//! `self.diagnosis` is what the error says. An effort of `None` stands for Default in Eigent's effort menu.

use super::goal::Goal;
use super::planner::Planner;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::simulation_failure::all_failures;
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
}
