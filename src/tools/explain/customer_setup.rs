//! The part of a customer's setup that an explanation keeps, so that the window can answer more questions
//! about it. For example, Inspect, which shows what Eigent sends for a model, can then use the customer's
//! catalog and release. The *case* is everything that the customer sent.
//!
//! It is copied out of the [`Customer`], which borrows from the case and so can't be kept.

use std::sync::Arc;

use super::customer::Customer;
use super::diagnosis::Diagnosis;
use super::their_catalog::CatalogUse;
use crate::base::redact::Shown;
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Catalog, Rules};
use crate::upstream::models::Models;

/// The release of Eigent, the catalog and the model that an explanation is about.
#[derive(Clone, Debug)]
pub struct CustomerSetup {
    /// Which catalog the customer's Eigent reads.
    pub catalog_use: CatalogUse,
    /// The file name of the catalog in the case, if their Eigent reads that one.
    pub catalog_name: Option<Shown>,
    /// The valid entries of the catalog that the explanation goes by.
    pub catalog: Arc<Catalog>,
    /// Whether their Eigent fails to load its catalog.
    pub is_catalog_rejected: bool,
    /// How many entries of their catalog fail every task.
    pub failing_entries: usize,
    /// The rules of their release.
    pub rules: Rules,
    /// The table of models, corrected by what the customer's error says about their model.
    pub models: Models,
    /// Their model and its settings, as a question for Inspect. `None` if the platform or the
    /// model is missing.
    pub question: Option<Question>,
}

impl CustomerSetup {
    pub(super) fn new(customer: &Customer, diagnosis: &Diagnosis) -> Self {
        let setup = &customer.setup;
        // The catalog that they sent counts only if their Eigent reads it.
        let their_file = match customer.catalog_use {
            CatalogUse::Theirs => customer.evidence.catalog.as_ref(),
            CatalogUse::BuiltIn | CatalogUse::Assumed | CatalogUse::Unseen => None,
        };

        Self {
            catalog_use: customer.catalog_use,
            catalog_name: their_file.map(|file| file.name.clone()),
            catalog: setup.catalog.clone(),
            is_catalog_rejected: setup.is_catalog_rejected,
            failing_entries: their_file.map_or(0, |file| file.checked.report.failing_entries),
            rules: setup.rules.clone(),
            models: setup.models.clone(),
            question: question_for_inspect(customer, diagnosis),
        }
    }
}

/// The customer's model and its settings. Each fact holds a `value` together with where that comes from.
fn question_for_inspect(customer: &Customer, diagnosis: &Diagnosis) -> Option<Question> {
    let facts = &customer.facts;
    let model_settings = &customer.setup.choice;
    let platform = facts.platform.as_ref()?;
    let model = facts.model.as_ref()?;

    let effort = customer.effort().or(diagnosis.rejected_effort());
    let parameters = facts.parameters.as_ref().map(|parameters| parameters.value.clone().into());
    Some(Question {
        // The base is the known model that their deployment runs.
        base: facts.base.as_ref().map(|base| base.value.clone()),
        effort: effort.map(|effort| effort.to_string()),
        // Whether they sign in with a Codex subscription.
        codex: model_settings.codex,
        capability_override: model_settings.capability_override.clone(),
        config: parameters.unwrap_or_default(),
        ..Question::new(&platform.value, &model.value)
    })
}
