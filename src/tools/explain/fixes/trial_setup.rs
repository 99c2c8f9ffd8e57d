//! A *trial* is a fix in the making: a copy of the customer's *setup* (their Eigent release, catalog and
//! model settings), with a record of the changes made to it so far.
//!
//! For example, `set_catalog_entry` puts a new entry into `setup.catalog`, where the next simulated task
//! finds it, and records its *scope* (its platform and model) in `touched_scopes`. Comparing that entry with
//! `original_catalog` then shows what the customer must edit.
//!
//! An *override* is one entry in a model's own settings, which takes the catalog's place for that model.
//!
//! This file has the basic changes. More methods of `TrialSetup` are in `parameters` (Model Parameters, the
//! JSON that goes into each request), `add_entry` (new entries), `updating` (a newer Eigent), `repair`
//! (mending failures) and `deliver` (making the finished fix).

use std::sync::Arc;

use crate::catalog::document::{Document, Edit, entry_after_edits};
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::customer::Customer;
use crate::tools::explain::diagnosis::Diagnosis;
use crate::tools::explain::fix::{CatalogFlaw, CustomerStep, EntrySource, FixCost, FixQuality, MissingInfo};
use crate::tools::explain::parameter_edit::ParameterEdit;
use crate::tools::explain::task_setup::TaskSetup;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Catalog, Effort, Entry, Scope};

/// A copy of the customer's setup, on which a fix is tried.
#[derive(Clone)]
pub struct TrialSetup<'a> {
    /// The cause that the fix is for.
    pub diagnosis: &'a Diagnosis,
    /// What the customer sent, and their setup unchanged.
    pub customer: &'a Customer<'a>,
    /// The setup with the changes made so far.
    pub setup: TaskSetup,
    /// The effort at which the customer's task shows the problem. `None` means that they choose none.
    pub failing_effort: Option<Effort>,

    /// The catalog before the trial's changes to it.
    pub original_catalog: Arc<Catalog>,
    /// The text of that catalog. It is `None` if there is no file that the reply could attach.
    pub original_document: Option<Document>,
    /// The errors in the catalog file as the customer sent it.
    pub flaws: Vec<CatalogFlaw>,
    /// The entries that may differ from those of the original catalog.
    pub touched_scopes: Vec<Scope>,
    /// Where the efforts of a new entry come from.
    pub entry_source: EntrySource,

    /// The changes to Model Parameters.
    pub parameter_edits: Vec<ParameterEdit>,
    /// The steps to take before the catalog and Model Parameters are changed.
    pub first_steps: Vec<CustomerStep>,
    /// The steps to take after they are changed.
    pub last_steps: Vec<CustomerStep>,

    /// The most of what the customer wanted that the finished fix can claim to give them.
    pub quality_limit: FixQuality,
    /// What the fix costs the customer, such as tasks that won't resume.
    pub cost: FixCost,
    /// What we would have to know to be sure of the fix.
    pub missing: Vec<MissingInfo>,
}

impl<'a> TrialSetup<'a> {
    /// A trial with no changes yet.
    pub fn new(diagnosis: &'a Diagnosis, customer: &'a Customer<'a>) -> Self {
        let setup = customer.setup.clone();
        let original_document = catalog_document(customer);
        Self {
            diagnosis,
            customer,
            failing_effort: None,
            original_catalog: setup.catalog.clone(),
            original_document,
            setup,
            flaws: Vec::new(),
            touched_scopes: Vec::new(),
            entry_source: EntrySource::Known,
            parameter_edits: Vec::new(),
            first_steps: Vec::new(),
            last_steps: Vec::new(),
            quality_limit: FixQuality::Complete,
            cost: FixCost::None,
            missing: Vec::new(),
        }
    }
}

// Changing entries and the catalog.
impl TrialSetup<'_> {
    /// Replaces the override with this entry if there is an override, and otherwise puts it into the catalog.
    pub fn put_entry(&mut self, entry: Entry) {
        if self.setup.has_override() {
            self.setup.choice.capability_override = entry.to_value();
        } else {
            let scope = entry.scope.clone();
            self.set_catalog_entry(&scope, Some(entry));
        }
    }

    /// Edits the entry or override that applies to the model. Returns whether that changed anything.
    pub fn edit_entry(&mut self, edits: Vec<Edit>) -> bool {
        let Some(before) = self.setup.entry() else {
            return false;
        };
        match entry_after_edits(&before, edits) {
            Some(after) if after != before => {
                self.put_entry(after);
                true
            }
            _ => false,
        }
    }

    /// Adds or replaces the catalog's entry for `scope`. `None` removes it.
    pub fn set_catalog_entry(&mut self, scope: &Scope, entry: Option<Entry>) {
        let catalog = &self.setup.catalog;
        let mut entries: Vec<_> = catalog
            .entries()
            .iter()
            .filter(|other| other.scope != *scope)
            .cloned()
            .collect();
        if let Some(entry) = entry {
            entries.push(Arc::new(entry));
        }
        self.setup.catalog = Arc::new(Catalog::new(catalog.revision.clone(), entries));

        if !self.touched_scopes.contains(scope) {
            self.touched_scopes.push(scope.clone());
        }
    }

    /// Sets the catalog's top-level revision.
    pub fn set_catalog_revision(&mut self, revision: String) {
        let entries = self.setup.catalog.entries().iter().cloned();
        self.setup.catalog = Arc::new(Catalog::new(revision, entries));
    }
}

// Adding steps for the customer, and ranking the fix.
impl TrialSetup<'_> {
    /// The step that gives this advice from `causes.toml`.
    pub fn advice_step(&self, name: NamedAdvice) -> CustomerStep {
        CustomerStep::Advice(self.diagnosis.named_advice(name, Some(&self.setup.choice.model)))
    }

    /// Adds a step outside Eigent's files. What happens after such a step can't be simulated.
    pub fn end_with_advice(&mut self, name: NamedAdvice, cost: FixCost) {
        self.last_steps.push(self.advice_step(name));
        self.raise_cost_to(cost);
    }

    pub fn has_ended_with_advice(&self) -> bool {
        self.last_steps.iter().any(|step| matches!(step, CustomerStep::Advice(_)))
    }

    /// Makes sure that the fix ranks no better than `quality`.
    pub fn limit_quality_to(&mut self, quality: FixQuality) {
        // Qualities are ordered best first, so the greater one is the worse.
        self.quality_limit = self.quality_limit.max(quality);
    }

    pub fn raise_cost_to(&mut self, cost: FixCost) {
        self.cost = self.cost.max(cost);
    }
}

// Questions about the trial.
impl TrialSetup<'_> {
    /// Whether the trial gives the customer anything to do.
    pub fn has_steps(&self) -> bool {
        !self.first_steps.is_empty()
            || !self.last_steps.is_empty()
            || !self.parameter_edits.is_empty()
            || !self.flaws.is_empty()
            || self.changes_entries()
    }

    /// Whether the trial changes an entry, the catalog's top-level revision or the override.
    pub fn changes_entries(&self) -> bool {
        !self.touched_scopes.is_empty()
            || self.setup.catalog.revision != self.original_catalog.revision
            || self.changes_override()
    }

    pub fn changes_override(&self) -> bool {
        self.setup.choice.capability_override != self.customer.setup.choice.capability_override
    }
}

/// The text of the catalog that the customer's Eigent reads, if we have it.
fn catalog_document(customer: &Customer) -> Option<Document> {
    match (&customer.evidence.catalog, customer.catalog_use) {
        (Some(file), CatalogUse::Theirs) => Some(file.document.clone()),
        // Their Eigent reads a catalog of their own, which they didn't send.
        (_, CatalogUse::Unseen) => None,
        // Their Eigent reads its built-in catalog, or is assumed to, even if they sent a file.
        _ => Some(Document::new(customer.setup.rules.built_in_text())),
    }
}
