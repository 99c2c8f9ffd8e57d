//! Fixes that get Eigent to load the catalog or the override that the customer means. An override is one
//! entry that takes the place of the catalog for one model.
//!
//! What stops the loading is either a problem in the customer's `.env`, which names the catalog, or errors in
//! the file itself. Each such error is reported to the customer as a `CatalogFlaw`.
//!
//! The *setup* is the customer's Eigent as Modelcap simulates it, and a *draft* is a copy of the setup on
//! which a fix is tried. A fix's `Fulfilment` ranks it, and its `FixCost` is what it costs the customer.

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
use crate::upstream::eigent::{Entry, Rules};

/// Corrects the customer's `.env` and their catalog file in the draft that every fix starts from.
pub fn load_their_catalog(planner: &mut Planner) {
    let situation = planner.situation;
    let draft = &mut planner.start;
    let catalog_file = situation.evidence.catalog.as_ref();

    if let Some(trouble) = &situation.env_trouble {
        // If the customer's `modelcap doctor` report tells of errors in a catalog that we have too, the
        // catalog says more than the report's summary of it.
        let is_shown_by_file =
            matches!(trouble, EnvTrouble::Reported(_)) && catalog_file.is_some_and(CustomerFile::is_rejected);
        if !is_shown_by_file {
            planner.insights.push(SetupObservation::Env(trouble.clone()));
            draft.first_steps.push(CustomerStep::Env(trouble.clone()));
        }
        // With `.env` corrected, Eigent loads the customer's catalog. Its text is unknown unless they sent
        // the file, in which case both fields are set again below.
        draft.setup.is_catalog_rejected = false;
        draft.original_document = None;
    }

    if let Some(file) = catalog_file {
        let MendedFile { document, checked, flaws } = mend_file(file, &draft.setup.rules);
        let is_still_rejected = checked.accepted().is_none() || !document.is_catalog();
        // The "original" is what a fix's further changes start from, so here it is the mended file.
        draft.original_document = if is_still_rejected { None } else { Some(document) };
        draft.original_catalog = Arc::new(checked.valid_entries);
        draft.setup.catalog = draft.original_catalog.clone();
        draft.setup.is_catalog_rejected = is_still_rejected;
        draft.flaws = flaws;
    }
}

/// Offers the corrections that [`load_their_catalog`] has made as the whole fix.
pub fn offer_loading_catalog(planner: &mut Planner, goal: Goal) {
    planner.repair_and_offer(planner.new_draft(), Fulfilment::Wanted, goal);
    if planner.diagnosis.cause == Cause::InvalidCatalog {
        planner.advise(NamedAdvice::RemoveVariable, Fulfilment::GivesUp, FixCost::BlocksResume);
    }
    // The report only sums up why every model fails, so the catalog itself is needed.
    if matches!(planner.situation.env_trouble, Some(EnvTrouble::Reported(_))) {
        planner.ask_for(MissingInfo::Catalog);
    }
}

/// Offers to correct an override that is invalid or names another model, and to remove it.
pub fn offer_override_fixes(planner: &mut Planner) {
    let situation = planner.situation;
    if let Some(file) = &situation.evidence.override_file
        && file.is_rejected()
    {
        let flaws = mend_file(file, &planner.start.setup.rules).flaws;
        planner.offer_step(CustomerStep::CorrectOverride(flaws), Fulfilment::Wanted, FixCost::None);
    } else if let Some(their_override) = situation.evidence.override_entry
        && situation.has_firm_names()
        && !planner.start.setup.has_override()
    {
        // The setup has an override only if it names their model, so this one names another.
        offer_override_for_their_model(planner, their_override);
    }

    // Removing the override is a lesser choice beside a real fix, and otherwise only general advice.
    let merit = if planner.has_fix() { Fulfilment::GivesUp } else { Fulfilment::Otherwise };
    planner.advise(NamedAdvice::RemoveOverride, merit, FixCost::BlocksResume);
}

/// Offers to replace an override that names another model with one for the customer's model.
fn offer_override_for_their_model(planner: &mut Planner, their_override: &Entry) {
    let mut draft = planner.new_draft();
    // `starting_override` copies the override that it finds here, under the name of the customer's model.
    draft.setup.choice.capability_override = their_override.to_value();

    let setup = &draft.setup;
    let new_override =
        NewEntry::starting_override(Some(&setup.catalog), &setup.choice, &setup.rules, &setup.models);
    if let Some(new_override) = new_override {
        draft.put_entry(new_override.entry);
        planner.repair_and_offer(draft, Fulfilment::Wanted, Goal::RunsAt(planner.situation.effort()));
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
        // one flaw for the two, which says to keep one. A slot is an entry's place in the text, and
        // duplicates share a scope, which is a platform and a model.
        let slot = document.slots().iter().find(|slot| slot.span.contains(&finding.span.start));
        let Some(scope) = slot.and_then(|slot| slot.parsed.scope()) else {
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
