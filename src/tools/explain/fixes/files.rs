//! Fixes that get Eigent to load the catalog or the override that the customer means. An *override* is one
//! entry that takes the place of the catalog for one model.
//!
//! What stops the loading is either a problem in the customer's `.env`, which names the catalog, or errors in
//! the file itself. For example, if Eigent rejects their catalog, one fix corrects the file, and a lesser one
//! removes the variable that names it. The corrections are made on a *trial*, a copy of the customer's setup.
//!
//! The [`Planner`] collects the fixes. `repair_and_offer` adds a trial once a simulated task on it meets the
//! [`Goal`], and `advise` adds a piece of text. A [`FixQuality`] says how good each fix is.

use std::sync::Arc;

use super::goal::Goal;
use super::mended_file::{MendedFile, mend_file};
use super::planner::Planner;
use super::trial_setup::TrialSetup;
use crate::catalog::proposal::NewEntry;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::env_trouble::EnvTrouble;
use crate::tools::explain::evidence::CustomerFile;
use crate::tools::explain::fix::{CustomerStep, FixCost, FixQuality, MissingInfo};
use crate::tools::explain::observation::SetupObservation;
use crate::upstream::eigent::{Entry, ModelChoice};

/// Corrects the customer's `.env` and their catalog file in the trial that every fix starts from.
pub fn load_their_catalog(planner: &mut Planner) {
    let customer = planner.customer;
    if let Some(trouble) = &customer.env_trouble {
        correct_env(planner, trouble);
    }
    let trial = &mut planner.starting_trial;
    if let Some(file) = &customer.evidence.catalog {
        start_from_mended_file(trial, file);
    } else if customer.env_trouble.is_some() {
        // Once `.env` is right, Eigent loads a file that we haven't seen. We assume that it is valid.
        trial.setup.is_catalog_rejected = false;
        trial.original_document = None;
    }
}

/// Adds the step that corrects `.env`.
fn correct_env(planner: &mut Planner, trouble: &EnvTrouble) {
    let catalog_file = planner.customer.evidence.catalog.as_ref();
    // `Reported` means that the customer's `modelcap doctor` report tells of errors in the catalog. If we
    // have that catalog too, it says more than the report's summary of it.
    let is_shown_by_file =
        matches!(trouble, EnvTrouble::Reported(_)) && catalog_file.is_some_and(CustomerFile::is_rejected);
    if !is_shown_by_file {
        planner.observations.push(SetupObservation::Env(trouble.clone()));
        planner.starting_trial.first_steps.push(CustomerStep::Env(trouble.clone()));
    }
}

/// Makes the customer's catalog, after its automatic fixes, the "original" that further changes start from.
fn start_from_mended_file(trial: &mut TrialSetup, file: &CustomerFile) {
    let MendedFile { document, checked, flaws } = mend_file(file, &trial.setup.rules);
    let is_still_rejected = checked.accepted().is_none() || !document.is_catalog();
    trial.original_document = if is_still_rejected { None } else { Some(document) };
    trial.original_catalog = Arc::new(checked.valid_entries);
    trial.setup.catalog = trial.original_catalog.clone();
    trial.setup.is_catalog_rejected = is_still_rejected;
    trial.flaws = flaws;
}

/// Offers the corrections that [`load_their_catalog`] has made as the whole fix.
pub fn offer_loading_catalog(planner: &mut Planner, goal: Goal) {
    planner.repair_and_offer(planner.new_trial(), FixQuality::Complete, goal);
    if planner.diagnosis.cause == Cause::InvalidCatalog {
        planner.advise(NamedAdvice::RemoveVariable, FixQuality::LastResort, FixCost::BlocksResume);
    }
    // A `modelcap doctor` report only sums up why every model fails, so the catalog itself is needed.
    if matches!(planner.customer.env_trouble, Some(EnvTrouble::Reported(_))) {
        planner.ask_for(MissingInfo::Catalog);
    }
}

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
    // Given a model's settings with an override for another model, this copies it under the right names.
    let settings = ModelChoice { capability_override: their_override.to_value(), ..setup.choice.clone() };
    let new_override =
        NewEntry::starting_override(Some(&setup.catalog), &settings, &setup.rules, &setup.models);
    if let Some(new_override) = new_override {
        trial.setup.choice.capability_override = new_override.entry.to_value();
        planner.repair_and_offer(trial, FixQuality::Complete, Goal::TaskRunsAt(planner.customer.effort()));
    }
}
