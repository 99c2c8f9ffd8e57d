//! Builds the [`TaskSetup`] to simulate from a customer's *case*, which is all that they sent to support.
//!
//! Gaps are filled with defaults. For example, a case that only names the model `east` on `azure` gives a
//! setup with those names, the built-in catalog and no Model Parameters.

use std::sync::Arc;

use super::env_trouble::EnvTrouble;
use super::evidence::Evidence;
use super::facts::{CaseFact, Facts};
use super::task_setup::TaskSetup;
use super::their_catalog::{CatalogUse, TheirCatalog};
use crate::system::doctor_report::CODE_ENTRIES_MISSING;
use crate::upstream::eigent::{Catalog, ModelChoice, Rules};
use crate::upstream::models::Models;

/// `facts` are the names and settings read from the case, and `rules` are those of the customer's release.
/// `evidence.catalog` is the file that they attached, if any, and `their_catalog` says whether their Eigent
/// really reads it.
pub fn setup_from_case(
    evidence: &Evidence,
    facts: &Facts,
    their_catalog: &TheirCatalog,
    rules: Rules,
) -> TaskSetup {
    let choice = model_settings(evidence, facts);
    // The base is the model that the customer's deployment runs.
    let models = match &facts.base {
        Some(base) => Models::built_in().with_chosen_base(choice.scope(), &base.value),
        None => Models::built_in().clone(),
    };
    let parameters = facts.parameters.as_ref().map(|parameters| parameters.value.clone());

    TaskSetup {
        catalog: Arc::new(catalog_to_simulate(evidence, their_catalog, &rules)),
        is_catalog_rejected: rules.release().reads_catalogs && fails_to_load(evidence, their_catalog),
        rules,
        models,
        choice,
        parameters: parameters.unwrap_or_default(),
    }
}

/// The model's settings in the customer's Eigent. Their override, an entry that takes the catalog's
/// place, is included only if it is for this model.
fn model_settings(evidence: &Evidence, facts: &Facts) -> ModelChoice {
    let mut choice = ModelChoice::new(name_or_empty(&facts.platform), name_or_empty(&facts.model));
    // Signing in with a Codex subscription is possible only on OpenAI.
    choice.codex = facts.uses_codex && choice.platform == "openai";

    if let Some(entry) = evidence.override_entry
        && entry.scope == choice.scope()
    {
        choice.capability_override = entry.to_value();
    }
    choice
}

fn name_or_empty(name: &Option<CaseFact<String>>) -> &str {
    match name {
        Some(name) => &name.value,
        None => "",
    }
}

/// The catalog that comes closest to the one that the customer's Eigent reads.
fn catalog_to_simulate(evidence: &Evidence, their_catalog: &TheirCatalog, rules: &Rules) -> Catalog {
    if their_catalog.catalog_use == CatalogUse::Theirs
        && let Some(file) = &evidence.catalog
    {
        // The file's valid entries are used even if others are invalid.
        return file.checked.valid_entries.clone();
    }

    // We don't have their catalog, but a report of `modelcap doctor` says that it lacks built-in entries. An
    // empty catalog shows the effect of that. If their `.env` has a mistake, that is the nearer cause.
    let lacks_built_in = evidence
        .doctor_report
        .is_some_and(|report| report.finding(CODE_ENTRIES_MISSING).is_some());
    if lacks_built_in && their_catalog.trouble.is_none() {
        return Catalog::new(rules.built_in().revision.clone(), []);
    }
    rules.built_in().clone()
}

/// Whether an Eigent that reads catalogs fails to load the customer's, because of the file or of its path.
fn fails_to_load(evidence: &Evidence, their_catalog: &TheirCatalog) -> bool {
    let reads_attached_file = their_catalog.catalog_use == CatalogUse::Theirs;
    let is_attached_file_invalid = evidence.catalog.as_ref().is_some_and(|file| file.is_rejected());
    let has_fatal_trouble = their_catalog.trouble.as_ref().is_some_and(EnvTrouble::fails_every_model);
    (reads_attached_file && is_attached_file_invalid) || has_fatal_trouble
}
