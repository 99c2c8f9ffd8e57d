//! Fixes for an *override* that Eigent rejects. An override is one entry, in a model's settings, that takes
//! the place of the catalog for that model.
//!
//! For example, the customer uses `team-west`, and their override names `team-east`. One fix is the same
//! override under the right name, and a lesser one is to remove it.
//!
//! The [`Planner`] collects the fixes. `repair_and_offer` adds a *trial*, a changed copy of the customer's
//! setup, once a simulated task runs on it. `advise` adds a piece of text.

use super::goal::Goal;
use super::mended_file::mend_file;
use super::planner::Planner;
use crate::catalog::proposal::NewEntry;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::fix::{CustomerStep, FixCost, FixQuality};
use crate::upstream::eigent::{Entry, ModelChoice};

/// Offers to correct an override that is invalid or names another model, and to remove it.
pub fn offer_override_fixes(planner: &mut Planner) {
    let customer = planner.customer;
    if let Some(file) = &customer.evidence.override_file
        && file.is_rejected()
    {
        let flaws = mend_file(file, &planner.starting_trial.setup.rules).flaws;
        planner.offer_step(CustomerStep::CorrectOverride(flaws), FixQuality::Complete, FixCost::None);
    } else if let Some(their_override) = customer.evidence.override_entry
        && customer.is_sure_of_platform_and_model()
        && !planner.starting_trial.setup.has_override()
    {
        // The setup has an override only if it names their model, so this one names another.
        offer_override_for_their_model(planner, their_override);
    }

    // Removing the override is a lesser choice beside a real fix, and otherwise only general advice.
    let quality = if planner.has_fix() { FixQuality::LastResort } else { FixQuality::GeneralAdvice };
    planner.advise(NamedAdvice::RemoveOverride, quality, FixCost::BlocksResume);
}

/// Offers to replace an override that names another model with one for the customer's model.
fn offer_override_for_their_model(planner: &mut Planner, their_override: &Entry) {
    let mut trial = planner.new_trial();
    let setup = &trial.setup;
    // `starting_override` takes the override in these settings, and renames it to the settings' own model.
    let settings = ModelChoice { capability_override: their_override.to_value(), ..setup.choice.clone() };
    let new_override =
        NewEntry::starting_override(Some(&setup.catalog), &settings, &setup.rules, &setup.models);
    if let Some(new_override) = new_override {
        trial.setup.choice.capability_override = new_override.entry.to_value();
        planner.repair_and_offer(trial, FixQuality::Complete, Goal::TaskRunsAt(planner.customer.effort()));
    }
}
