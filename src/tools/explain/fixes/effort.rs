//! Fixes for an effort that Eigent, a gateway or the provider rejects.
//!
//! If `max` is rejected and `high` works, there are mostly two: choose `high`, or change the model's entry so
//! that `max` works too. The entry then sends `max` as asked, or *clamps* it, which means sending `high` in
//! its place.
//!
//! Each fix is made on a *trial*, a copy of the customer's setup. `repair_and_offer` mends whatever else
//! fails in the trial, and offers it if a simulated task then runs. The fix of the best [`FixQuality`] goes
//! into the reply. From the best, they are `Complete` (the customer gets what they wanted), `Partial` (the
//! task runs, but at another effort) and `Guess`.

use super::effort_edits::{edits_to_clamp, edits_to_send_as_asked, lacking_efforts};
use super::effort_from_error::fix_from_error_alone;
use super::effort_menu::offer_nearest_effort;
use super::effort_without_entry;
use super::goal::Goal;
use super::planner::Planner;
use super::trial_setup::TrialSetup;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::fix::{FixQuality, MissingInfo};
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Effort, Entry, PLACEHOLDER_REVISION};
use crate::upstream::models::has_user_chosen_names;

/// Offers the fixes that suit whoever rejects the effort. `goal` has the effort at which the task fails.
pub fn offer_fixes(planner: &mut Planner, goal: Goal) {
    // `Plain` means that the error names no special circumstances. An effort that is rejected only in some
    // circumstances is left to the advice in `causes.toml`.
    if planner.diagnosis.detail != Detail::Plain {
        return;
    }
    let entry = planner.starting_trial.setup.entry();
    // If our copy of their setup doesn't fail as theirs does, there is no use in trying fixes on it.
    if is_error_about_unseen_entry(planner, entry.as_ref()) || !planner.simulation_fails_as_reported(goal) {
        fix_from_error_alone(planner);
        return;
    }
    if planner.diagnosis.is_from_provider_or_gateway() {
        fix_rejection_outside_eigent(planner, goal);
        return;
    }

    match (goal.effort(), entry) {
        (Some(effort), Some(entry)) => fix_effort_that_entry_lacks(planner, effort, &entry),
        (Some(effort), None) => effort_without_entry::offer_fixes(planner, effort),
        // The task fails with Eigent's menu at Default, so there is no chosen effort to add to an entry. The
        // general repair has to find the fault, such as an effort in Model Parameters.
        (None, _) => {
            planner.repair_and_offer(planner.new_trial(), FixQuality::Complete, goal);
        }
    }
}

/// Whether the error quotes a digest (the hash of an entry) that belongs to no entry in the case.
fn is_error_about_unseen_entry(planner: &Planner, entry: Option<&Entry>) -> bool {
    let has_unknown_digest =
        planner.diagnosis.digest.is_some() && planner.customer.facts.digest_match.is_none();
    // Modelcap's copy of the built-in gpt-6-sol entry has a made-up revision, as the real one isn't public.
    // So its digest never matches Eigent's, even though the entry is the right one.
    let is_placeholder = entry.is_some_and(|entry| entry.revision == PLACEHOLDER_REVISION);
    has_unknown_digest && !is_placeholder
}

/// Eigent sends the effort, and a gateway or the provider rejects it.
fn fix_rejection_outside_eigent(planner: &mut Planner, goal: Goal) {
    offer_nearest_effort(planner, goal.effort());

    // An entry that sends what the model lacks is wrong for everyone who has it, so mending the entry ranks
    // first. It also ranks first if even Default fails.
    let is_their_entry = planner.customer.catalog_use == CatalogUse::Theirs;
    let default_fails = planner.starting_trial.setup.simulation_at_default().fails();
    let needs_lasting_fix = is_their_entry || default_fails;
    let quality = if needs_lasting_fix { FixQuality::Complete } else { FixQuality::Partial };
    planner.repair_and_offer(planner.new_trial(), quality, goal);
}

/// Eigent rejects the effort because the model's entry doesn't allow it.
fn fix_effort_that_entry_lacks(planner: &mut Planner, effort: Effort, entry: &Entry) {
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
