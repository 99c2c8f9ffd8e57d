//! Fixes for an effort that Eigent, a gateway or the provider rejects.
//!
//! If `max` is rejected and `high` works, there are mostly two: choose `high`, or change the model's entry so
//! that `max` works too. The entry then sends `max` as asked, or *clamps* it, which means sending `high` in
//! its place.
//!
//! The [`Planner`] collects the fixes. Its `diagnosis` is what the error says, its `customer` is what they
//! sent, and its `starting_trial` is a copy of their setup. Each fix is made on a fresh such *trial*.
//! `repair_and_offer` mends whatever still fails in it, and offers it if a simulated task then runs.
//!
//! Only the fix of the best [`FixQuality`] goes into the reply, and `Complete` is better than `Partial`.

use super::effort_from_error::fix_from_error_alone;
use super::effort_menu::offer_nearest_effort;
use super::effort_not_in_entry::fix_effort_that_entry_lacks;
use super::effort_without_entry;
use super::goal::Goal;
use super::planner::Planner;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::fix::FixQuality;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Entry, PLACEHOLDER_REVISION};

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
    // The trial starts unchanged. The repair sees the provider's rejection, and clamps that effort.
    planner.repair_and_offer(planner.new_trial(), quality, goal);
}
