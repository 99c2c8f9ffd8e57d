//! The simplest fix for a rejected effort: choosing another one in Eigent's effort menu.
//!
//! For example, if `max` is rejected and a simulated task runs at `high`, the fix is "Set the thinking effort
//! in Eigent to high". Each effort is tried on a *trial*, a copy of the customer's setup.

use super::goal::Goal;
use super::planner::Planner;
use super::trial_setup::TrialSetup;
use crate::tools::explain::fix::{CustomerStep, FixQuality};
use crate::upstream::eigent::Effort;

/// Offers the effort nearest to the rejected one that works without a change to the catalog, and returns it.
/// If none works, it offers the menu's Default where that does, and returns `None`.
///
/// `rejected` is `None` if the task fails with the menu at Default.
pub fn offer_nearest_effort(planner: &mut Planner, rejected: Option<Effort>) -> Option<Effort> {
    let mut working_efforts = Vec::new();
    for effort in Effort::ALL {
        if Some(effort) != rejected && trial_that_chooses(planner, Some(effort)).is_some() {
            working_efforts.push(effort);
        }
    }

    // If Default was rejected, the highest effort that works counts as the nearest.
    let Some(nearest) = rejected.unwrap_or(Effort::Max).nearest(&working_efforts) else {
        offer_default(planner);
        return None;
    };
    let trial = trial_that_chooses(planner, Some(nearest))?;
    planner.repair_and_offer(trial, FixQuality::Partial, Goal::TaskRunsAt(Some(nearest)));
    Some(nearest)
}

fn offer_default(planner: &mut Planner) {
    let default_effort = None;
    if let Some(trial) = trial_that_chooses(planner, default_effort) {
        planner.repair_and_offer(trial, FixQuality::LastResort, Goal::TASK_RUNS_AT_DEFAULT);
    }
}

/// A trial in which the customer chooses this effort, if the task then runs without a change to an entry.
fn trial_that_chooses<'a>(planner: &Planner<'a>, effort: Option<Effort>) -> Option<TrialSetup<'a>> {
    let mut trial = planner.new_trial();
    // This mends whatever else would fail, such as a setting that the provider rejects.
    trial.repair(Goal::TaskRunsAt(effort));
    if trial.changes_entries() || trial.setup.simulation(effort).fails() {
        return None;
    }
    trial.last_steps.push(CustomerStep::ChooseEffort(effort));
    Some(trial)
}
