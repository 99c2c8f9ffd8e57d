//! Fixes that get Eigent to load the catalog that the customer means.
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
use crate::tools::explain::cause::Cause;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::env_trouble::EnvTrouble;
use crate::tools::explain::evidence::CustomerFile;
use crate::tools::explain::fix::{CustomerStep, FixCost, FixQuality, MissingInfo};
use crate::tools::explain::observation::SetupObservation;

/// Corrects the customer's `.env` and their catalog file in the trial that every fix starts from.
pub fn correct_env_and_catalog(planner: &mut Planner) {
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
        let no_file_to_attach = None;
        trial.original_document = no_file_to_attach;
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

/// Applies the automatic fixes to the customer's catalog. The result is the *original*, which any further
/// change starts from.
fn start_from_mended_file(trial: &mut TrialSetup, file: &CustomerFile) {
    let MendedFile { document, checked, flaws } = mend_file(file, &trial.setup.rules);
    let is_still_rejected = checked.accepted().is_none() || !document.is_catalog();
    // This is the file that a reply may attach, which must never be one that Eigent rejects.
    trial.original_document = if is_still_rejected { None } else { Some(document) };
    trial.original_catalog = Arc::new(checked.valid_entries);
    trial.setup.catalog = trial.original_catalog.clone();
    trial.setup.is_catalog_rejected = is_still_rejected;
    trial.flaws = flaws;
}

/// Offers those corrections as the whole fix. [`correct_env_and_catalog`] must have run.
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
