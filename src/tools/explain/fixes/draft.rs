//! A copy of the customer's setup, with the changes that have been made to it so far.

use std::sync::Arc;

use serde_json::Value;

use crate::catalog::document::{Document, Edit, edited};
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::finding::Diagnosis;
use crate::tools::explain::fix::{EntrySource, Flaw, Gain, Harm, Merit, Missing, ParameterEdit, Step};
use crate::tools::explain::situation::Situation;
use crate::tools::explain::task_setup::TaskSetup;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Catalog, Effort, Entry, Scope};
use crate::upstream::wire::Arrival;

/// What a fix must bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A task runs at this effort. `None` is Default.
    Runs(Option<Effort>),
    /// The model gets the effort that is chosen.
    SendsEffort,
}

impl Goal {
    /// That of the trip by which it is judged.
    pub fn effort(self) -> Option<Effort> {
        match self {
            Self::Runs(effort) => effort,
            Self::SendsEffort => None,
        }
    }

    pub fn is_met(self, setup: &TaskSetup) -> bool {
        let is_sent = |effort: Effort| setup.trip(Some(effort)).arrival().sent() == Some(effort);
        let usual = || vec![Effort::Low, Effort::High];
        !setup.trip(self.effort()).fails()
            && (self != Self::SendsEffort
                || setup.taken_efforts().unwrap_or_else(usual).into_iter().all(is_sent))
    }

    /// Whether the provider is known to take the request.
    pub fn is_known_to_work(self, setup: &TaskSetup) -> bool {
        match setup.trip(self.effort()).arrival() {
            Arrival::Works(sent) => sent.is_some() || self != Self::SendsEffort,
            _ => false,
        }
    }
}

#[derive(Clone)]
pub struct Draft<'a> {
    pub finding: &'a Diagnosis,
    pub situation: &'a Situation<'a>,
    pub setup: TaskSetup,
    /// The effort of the trip that shows the trouble.
    pub failed_at: Option<Effort>,
    /// The catalog that the changes are made to, and its file if one can be attached.
    pub original: Arc<Catalog>,
    pub document: Option<Document>,
    /// The errors that their file had.
    pub flaws: Vec<Flaw>,
    /// The entries that may differ from the original's.
    pub touched: Vec<Scope>,
    pub entry_source: EntrySource,
    pub parameter_edits: Vec<ParameterEdit>,
    /// What must be done before the catalog and Model Parameters are changed, and what comes after.
    pub first_steps: Vec<Step>,
    pub last_steps: Vec<Step>,
    /// The fix is no better than this.
    pub merit: Merit,
    pub harm: Harm,
    /// What would have to be known to finish it.
    pub needs: Vec<Missing>,
}

impl<'a> Draft<'a> {
    pub fn new(finding: &'a Diagnosis, situation: &'a Situation<'a>) -> Self {
        let setup = situation.setup.clone();
        let document = match (&situation.evidence.catalog, situation.catalog_use) {
            (Some(file), CatalogUse::Theirs) => Some(file.document.clone()),
            (_, CatalogUse::Unseen) => None,
            _ => Some(Document::new(setup.rules.built_in_text())),
        };
        Self {
            finding,
            situation,
            failed_at: None,
            original: setup.catalog.clone(),
            document,
            setup,
            flaws: Vec::new(),
            touched: Vec::new(),
            entry_source: EntrySource::Known,
            parameter_edits: Vec::new(),
            first_steps: Vec::new(),
            last_steps: Vec::new(),
            merit: Merit::Wanted,
            harm: Harm::None,
            needs: Vec::new(),
        }
    }

    pub fn has_steps(&self) -> bool {
        !self.first_steps.is_empty()
            || !self.last_steps.is_empty()
            || !self.parameter_edits.is_empty()
            || self.changes_catalog()
    }

    pub fn changes_catalog(&self) -> bool {
        !self.flaws.is_empty() || self.changes_entries()
    }

    pub fn changes_entries(&self) -> bool {
        !self.touched.is_empty()
            || self.setup.catalog.revision != self.original.revision
            || self.setup.choice.capability_override != self.situation.setup.choice.capability_override
    }

    pub fn lower_to(&mut self, merit: Merit) {
        self.merit = self.merit.max(merit);
    }

    pub fn advice(&self, name: NamedAdvice) -> Step {
        Step::Advice(self.finding.named_advice(name, Some(&self.setup.choice.model)))
    }

    /// For a step outside Eigent's files, after which nothing more can be followed.
    pub fn end_with(&mut self, name: NamedAdvice, harm: Harm) {
        self.last_steps.push(self.advice(name));
        self.harm = self.harm.max(harm);
    }

    /// Returns whether there is a newer Eigent.
    pub fn update(&mut self, gain: Gain) -> bool {
        let Some(rules) = self.setup.rules.upgraded() else { return false };
        if self.situation.evidence.catalog.is_none() && self.situation.catalog_use != CatalogUse::Unseen {
            self.original = Arc::new(rules.built_in().clone());
            self.setup.catalog = self.original.clone();
            self.document = Some(Document::new(rules.built_in_text()));
        }
        if !self.setup.rules.release().reads_catalogs {
            // The newer Eigent computes another kind of digest.
            self.harm = Harm::BlocksResume;
        }
        self.setup.rules = rules;
        self.first_steps.insert(0, Step::Update(gain));
        true
    }

    /// In place of the entry that applies, or as a new one.
    pub fn put(&mut self, entry: Entry) {
        if self.setup.has_override() {
            self.setup.choice.capability_override = entry.to_value();
        } else {
            self.replace(&entry.scope.clone(), Some(entry));
        }
    }

    /// Returns whether there is an entry, and the edits change it.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) -> bool {
        let Some(entry) = self.setup.entry() else { return false };
        let Some(after) = edited(&entry, edits).filter(|after| *after != entry) else { return false };
        self.put(after);
        true
    }

    /// `None` takes the catalog's entry out.
    pub fn replace(&mut self, scope: &Scope, entry: Option<Entry>) {
        let catalog = &self.setup.catalog;
        let others = catalog.entries().iter().filter(|other| other.scope != *scope).cloned();
        self.setup.catalog =
            Arc::new(Catalog::new(catalog.revision.clone(), others.chain(entry.map(Arc::new))));
        if !self.touched.contains(scope) {
            self.touched.push(scope.clone());
        }
    }

    pub fn set_revision(&mut self, revision: String) {
        self.setup.catalog = Arc::new(Catalog::new(revision, self.setup.catalog.entries().iter().cloned()));
    }

    pub fn edit_parameters(&mut self, edit: ParameterEdit) {
        edit.apply(&mut self.setup.parameters);
        // A value that we have only just set is simply set in the right place.
        if let (ParameterEdit::IntoExtraBody(moved), Some(ParameterEdit::Set(key, value))) =
            (&edit, self.parameter_edits.last_mut())
            && moved == key
        {
            *value = Value::from_iter([(std::mem::replace(key, "extra_body".to_owned()), value.take())]);
            return;
        }
        self.parameter_edits.push(edit);
    }

    /// Returns whether Model Parameters had any of these.
    pub fn remove_parameters(&mut self, keys: &[&str]) -> bool {
        let present: Vec<_> = keys.iter().filter(|key| self.setup.has_parameter(key)).collect();
        for key in &present {
            self.edit_parameters(ParameterEdit::Remove((**key).to_owned()));
        }
        !present.is_empty()
    }
}
