//! Fixes that get Eigent to load the catalog or the override that the customer means. An *override* is one
//! entry that takes the place of the catalog for one model.
//!
//! What stops the loading is either a problem in the customer's `.env`, which names the catalog, or errors in
//! the file itself, such as two entries for one model. The corrections are made on a *trial*, a copy of the
//! customer's setup.

use std::sync::Arc;

use super::goal::Goal;
use super::planner::Planner;
use crate::catalog::check::{CheckedCatalog, Problem, Remedy, fix_all};
use crate::catalog::document::Document;
use crate::catalog::proposal::NewEntry;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::diagnosis::Cause;
use crate::tools::explain::evidence::CustomerFile;
use crate::tools::explain::fix::{CatalogFlaw, CustomerStep, FixCost, Fulfilment, MissingInfo};
use crate::tools::explain::observation::SetupObservation;
use crate::tools::explain::their_catalog::EnvTrouble;
use crate::upstream::eigent::{Entry, Rules, Scope};

/// Corrects the customer's `.env` and their catalog file in the trial that every fix starts from.
pub fn load_their_catalog(planner: &mut Planner) {
    let customer = planner.customer;
    let trial = &mut planner.base_trial;
    let catalog_file = customer.evidence.catalog.as_ref();

    if let Some(trouble) = &customer.env_trouble {
        // If the customer's `modelcap doctor` report tells of errors in a catalog that we have too, the
        // catalog says more than the report's summary of it.
        let is_shown_by_file =
            matches!(trouble, EnvTrouble::Reported(_)) && catalog_file.is_some_and(CustomerFile::is_rejected);
        if !is_shown_by_file {
            planner.observations.push(SetupObservation::Env(trouble.clone()));
            trial.first_steps.push(CustomerStep::Env(trouble.clone()));
        }
        // With `.env` corrected, Eigent loads the customer's catalog. Its text is unknown unless they sent
        // the file, in which case both fields are set again below.
        trial.setup.is_catalog_rejected = false;
        trial.original_document = None;
    }

    if let Some(file) = catalog_file {
        let MendedFile { document, checked, flaws } = mend_file(file, &trial.setup.rules);
        let is_still_rejected = checked.accepted().is_none() || !document.is_catalog();
        // The "original" is what a fix's further changes start from, so here it is the mended file.
        trial.original_document = if is_still_rejected { None } else { Some(document) };
        trial.original_catalog = Arc::new(checked.valid_entries);
        trial.setup.catalog = trial.original_catalog.clone();
        trial.setup.is_catalog_rejected = is_still_rejected;
        trial.flaws = flaws;
    }
}

/// Offers the corrections that [`load_their_catalog`] has made as the whole fix.
pub fn offer_loading_catalog(planner: &mut Planner, goal: Goal) {
    planner.repair_and_offer(planner.new_trial(), Fulfilment::Wanted, goal);
    if planner.diagnosis.cause == Cause::InvalidCatalog {
        planner.advise(NamedAdvice::RemoveVariable, Fulfilment::GivesUp, FixCost::BlocksResume);
    }
    // The report only sums up why every model fails, so the catalog itself is needed.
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
        let flaws = mend_file(file, &planner.base_trial.setup.rules).flaws;
        planner.offer_step(CustomerStep::CorrectOverride(flaws), Fulfilment::Wanted, FixCost::None);
    } else if let Some(their_override) = customer.evidence.override_entry
        && customer.has_firm_names()
        && !planner.base_trial.setup.has_override()
    {
        // The setup has an override only if it names their model, so this one names another.
        offer_override_for_their_model(planner, their_override);
    }

    // Removing the override is a lesser choice beside a real fix, and otherwise only general advice.
    let fulfilment = if planner.has_fix() { Fulfilment::GivesUp } else { Fulfilment::Otherwise };
    planner.advise(NamedAdvice::RemoveOverride, fulfilment, FixCost::BlocksResume);
}

/// Offers to replace an override that names another model with one for the customer's model.
fn offer_override_for_their_model(planner: &mut Planner, their_override: &Entry) {
    let mut trial = planner.new_trial();
    // `starting_override` copies the override that it finds here, under the name of the customer's model.
    trial.setup.choice.capability_override = their_override.to_value();

    let setup = &trial.setup;
    let new_override =
        NewEntry::starting_override(Some(&setup.catalog), &setup.choice, &setup.rules, &setup.models);
    if let Some(new_override) = new_override {
        trial.put_entry(new_override.entry);
        planner.repair_and_offer(trial, Fulfilment::Wanted, Goal::RunsAt(planner.customer.effort()));
    }
}

/// A customer's file after the automatic fixes. It may still have errors.
struct MendedFile {
    document: Document,
    checked: CheckedCatalog,
    /// The errors that the file had, whether they were fixed or not.
    flaws: Vec<CatalogFlaw>,
}

/// Makes every fix that is certain in a file that Eigent rejects. Any other file is returned as it is.
fn mend_file(file: &CustomerFile, rules: &Rules) -> MendedFile {
    if !file.is_rejected() {
        return MendedFile {
            document: file.document.clone(),
            checked: file.checked.clone(),
            flaws: Vec::new(),
        };
    }
    let mut document = file.document.clone();
    fix_all(&mut document, rules);
    // The text is read afresh, as UTF-8 and with its kind decided by the keys that it has now.
    let document = Document::new(document.text());
    let checked = CheckedCatalog::of(&document, rules);

    let mut flaws = flaws_of(file.document, file.checked);
    // Broken syntax hides the other errors, so they show only in the mended file.
    if file.document.is_broken() {
        for hidden_flaw in flaws_of(&document, &checked) {
            if flaws.iter().all(|flaw| flaw.message != hidden_flaw.message) {
                flaws.push(hidden_flaw);
            }
        }
    }
    MendedFile { document, checked, flaws }
}

/// The errors in a file, worded for the customer.
fn flaws_of(document: &Document, checked: &CheckedCatalog) -> Vec<CatalogFlaw> {
    let mut flaws = Vec::new();
    let mut duplicated_scopes = Vec::new();
    let errors = checked.report.problems.iter().filter(|problem| problem.is_error());
    for Problem { finding, position, .. } in errors {
        let line = position.line;
        let removes_entry = finding.fix.as_ref().is_some_and(|fix| fix.remedy == Remedy::RemoveEntry);
        if !removes_entry {
            let fix = finding.fix.as_ref().map(|fix| fix.label.to_string());
            flaws.push(CatalogFlaw { line, message: finding.message.to_string(), fix });
            continue;
        }

        // The checker offers to remove each of two duplicates, and a customer would remove both. So they get
        // one flaw for the two, which says to keep one. Duplicates share a scope: a platform and a model.
        let Some(scope) = scope_of_entry_at(document, finding.span.start) else {
            // With no scope, the duplicates can't be paired, so the advice to remove the entry is left out.
            flaws.push(CatalogFlaw { line, message: finding.message.to_string(), fix: None });
            continue;
        };
        if !duplicated_scopes.contains(&scope) {
            duplicated_scopes.push(scope);
            flaws.push(CatalogFlaw {
                line,
                message: format!("{scope} has more than one entry."),
                fix: Some("Keep one of them, and delete or rename the others".to_owned()),
            });
        }
    }
    flaws
}

/// The platform and model of the entry whose text includes this byte, if it has both.
fn scope_of_entry_at(document: &Document, offset: usize) -> Option<&Scope> {
    let entry = document.written_entries().iter().find(|entry| entry.span.contains(&offset))?;
    entry.parsed.scope()
}
