//! Fixes for an effort that Eigent rejects because the model's catalog entry doesn't allow it.
//!
//! If the entry lacks `max`, the customer can choose `high`, or add `max` to the entry. The entry then sends
//! `max` as asked if the model is known to take it. Otherwise it *clamps* it, which means sending `high` in
//! its place.
//!
//! Each fix is made on a *trial*, a copy of the customer's setup. `repair_and_offer` offers it if a simulated
//! task then runs. It is `Complete` if they get the effort that they wanted, and `Partial` if they get
//! another.

use super::effort_edits::{edits_to_clamp, edits_to_send_as_asked, lacking_efforts};
use super::effort_menu::offer_nearest_effort;
use super::goal::Goal;
use super::planner::Planner;
use super::trial_setup::TrialSetup;
use crate::tools::explain::fix::{FixQuality, MissingInfo};
use crate::upstream::eigent::{Effort, Entry};
use crate::upstream::models::has_user_chosen_names;

/// Eigent rejects the effort because the model's entry doesn't allow it.
pub(super) fn fix_effort_that_entry_lacks(planner: &mut Planner, effort: Effort, entry: &Entry) {
    let goal = Goal::TaskRunsAt(Some(effort));
    offer_nearest_effort(planner, Some(effort));

    let mut trial = planner.new_trial();
    let sent_as_asked = allow_every_effort(&mut trial, entry);

    // If the error doesn't name the effort, any that is added may be the one that the customer wants.
    let is_effort_unnamed = planner.diagnosis.effort.is_none();
    let may_send_wanted_effort =
        sent_as_asked.contains(&effort) || (is_effort_unnamed && !sent_as_asked.is_empty());
    if may_send_wanted_effort {
        planner.repair_and_offer(trial, FixQuality::Complete, goal);
    } else {
        planner.repair_and_offer(trial, FixQuality::Partial, goal);
        offer_effort_as_guess(planner, effort, entry);
    }
}

/// Adds every effort that the entry lacks, or the customer would run into the others next. Those that the
/// model is known to take are sent as asked, and are returned. The rest are clamped.
fn allow_every_effort(trial: &mut TrialSetup, entry: &Entry) -> Vec<Effort> {
    let model_efforts = trial.setup.known_efforts().unwrap_or_default();
    let (sent_as_asked, clamped): (Vec<Effort>, Vec<Effort>) = lacking_efforts(entry)
        .into_iter()
        .partition(|lacking| model_efforts.contains(lacking));

    trial.edit_entry(edits_to_send_as_asked(&sent_as_asked));
    // The entry is read again, so that an effort can be clamped to one that was just added.
    if let Some(widened_entry) = trial.setup.entry() {
        trial.edit_entry(edits_to_clamp(&widened_entry, &clamped));
    }
    sent_as_asked
}

/// Offers to send the effort as asked, unless the model is known not to take it.
fn offer_effort_as_guess(planner: &mut Planner, effort: Effort, entry: &Entry) {
    let model = planner.starting_trial.setup.model();
    let are_efforts_known = model.as_ref().is_some_and(|model| model.efforts.is_some());
    // An effort is disputed if only some sources say that the model takes it.
    let is_disputed = model.as_ref().is_some_and(|model| model.disputed.contains(&effort));
    if are_efforts_known && !is_disputed {
        return;
    }

    let mut trial = planner.new_trial();
    trial.edit_entry(edits_to_send_as_asked(&[effort]));
    planner.repair_and_offer(trial, FixQuality::Guess, Goal::TaskRunsAt(Some(effort)));
    // Where people name their own deployments, ask which model really runs under the name.
    if !are_efforts_known && has_user_chosen_names(&entry.scope) {
        planner.ask_for(MissingInfo::Base);
    }
}
