//! Fixes for an effort that Eigent rejects because the model has no catalog entry. Only Eigent 1.0.5 does
//! that.
//!
//! There are up to three: choose an effort that works, give the model an entry, or update Eigent. Each is
//! made on a *trial*, a copy of the customer's setup. `repair_and_offer` mends whatever else fails in the
//! trial, and offers it if a simulated task then runs.

use super::effort_menu::offer_nearest_effort;
use super::goal::Goal;
use super::planner::Planner;
use crate::tools::explain::fix::{FixQuality, UpdateBenefit};
use crate::tools::explain::observation::SetupObservation;
use crate::tools::explain::task_setup::TaskSetup;
use crate::upstream::eigent::Effort;

/// `effort` is the one that is rejected.
pub fn offer_fixes(planner: &mut Planner, effort: Effort) {
    planner.observations.push(SetupObservation::NoEntry);
    let nearest = offer_nearest_effort(planner, Some(effort));
    offer_new_entry(planner, effort, nearest);
    offer_update(planner, effort);
}

/// Offers to give the model an entry. `nearest` is the effort that already works without one, if any does.
fn offer_new_entry(planner: &mut Planner, effort: Effort, nearest: Option<Effort>) {
    let mut trial = planner.new_trial();
    let has_entry = trial.add_known_or_guessed_entry();
    // If the entry is a guess, the customer is asked for what would make it certain.
    let facts_to_ask_for = trial.missing.clone();

    // The entry says what is sent for each effort: for `max`, that may be `high`.
    let sent = trial.setup.entry().and_then(|entry| entry.mapping.get(effort));
    if has_entry && sent.is_some() {
        // An entry that sends the nearest effort gives no more than choosing that effort does.
        let quality = if sent == nearest { FixQuality::Partial } else { FixQuality::Complete };
        planner.repair_and_offer(trial, quality, Goal::TaskRunsAt(Some(effort)));
    }
    planner.ask_for_all(&facts_to_ask_for);
}

/// Offers an update to the newest Eigent, if that runs the task at this effort.
fn offer_update(planner: &mut Planner, effort: Effort) {
    // The step says what the newer Eigent would send, so that is found out first.
    let Some(updated_setup) = setup_after_update(planner) else { return };
    let simulation = updated_setup.simulation(Some(effort));
    if simulation.fails() {
        return;
    }
    let sent = simulation.task_result().sent();

    let mut trial = planner.new_trial();
    trial.update_eigent(UpdateBenefit::Admits(sent));
    let quality = match sent {
        Some(sent) if sent == effort => FixQuality::Complete,
        Some(_) => FixQuality::Partial,
        // The task runs, but the model gets no effort.
        None => FixQuality::LastResort,
    };
    planner.repair_and_offer(trial, quality, Goal::TaskRunsAt(Some(effort)));
}

/// The customer's setup on the newest Eigent. `None` if they have that already.
fn setup_after_update(planner: &Planner) -> Option<TaskSetup> {
    let mut trial = planner.new_trial();
    if trial.switch_to_newest_eigent() { Some(trial.setup) } else { None }
}
