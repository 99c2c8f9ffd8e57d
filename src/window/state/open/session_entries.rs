//! Answers questions about single entries of the open document: which model each runs, how it has changed,
//! and what is wrong with it.
//!
//! For example, after `prod-eu` is renamed to `prod-us`, [`Session::renamed_from`] gives the removal of
//! `prod-eu`. The *baseline* is the earlier version that the document is compared with. A *written entry* is
//! one as the text has it, valid or not, and its *scope* is its platform and model.

use super::session::Session;
use crate::base::report::Severity;
use crate::catalog::check::Problem;
use crate::catalog::document::{EntryId, WrittenEntry};
use crate::catalog::impact::{BaseLookup, ChangeKind, EntryChange};
use crate::upstream::models::Serving;

impl Session {
    /// For matching patterns such as `base:gpt-6-*` against the entries. An entry's base is the model that it
    /// runs.
    pub fn bases(&self) -> BaseLookup<'_> {
        BaseLookup { models: self.models(), catalogs: vec![&self.checked.valid_entries] }
    }

    /// What is known about the model that an entry's deployment runs. The entry needn't be valid.
    pub fn serving(&self, written_entry: &WrittenEntry) -> Serving {
        let Some(scope) = written_entry.parsed.scope() else { return Serving::default() };
        let revision = written_entry.parsed.entry().map(|entry| &*entry.revision);
        self.models().serving(scope, revision)
    }

    /// The baseline's version of an entry, even if the entry has been renamed since the file was opened.
    pub fn baseline_entry(&self, id: EntryId) -> Option<&WrittenEntry> {
        let baseline = &self.baseline().document;
        if let Some(written_entry) = baseline.written_entry(id) {
            return Some(written_entry);
        }
        let name_when_opened = self.opened.document.written_entry(id)?.parsed.scope()?;
        baseline.find(name_when_opened)
    }

    /// What happened to an entry since the baseline.
    pub fn change_of(&self, written_entry: &WrittenEntry) -> Option<&EntryChange> {
        self.comparison().find(&written_entry.parsed.entry()?.scope)
    }

    /// If this entry was renamed, the removal of its old name.
    pub fn renamed_from(&self, written_entry: &WrittenEntry) -> Option<&EntryChange> {
        let before = self.baseline_entry(written_entry.id)?.parsed.scope()?;
        self.comparison()
            .find(before)
            .filter(|change| change.kind() == ChangeKind::Removed)
    }

    /// An entry's problems, even if the file has too many for the report to list them all.
    pub fn problems_of(&self, written_entry: &WrittenEntry) -> Vec<Problem> {
        let Some(index) = self.document.index_of(written_entry.id) else { return Vec::new() };
        self.checker
            .problems_of_entry(&self.checked.report, &self.document, index, &self.rules)
    }

    /// How bad the worst problem of the entry at `index` is.
    pub fn worst_severity(&self, index: usize) -> Option<Severity> {
        self.checked.report.severity_of(index)
    }
}
