//! Vets a [`Proposal`], which is a list of steps that edit a catalog: checks that the steps fit a document,
//! and that the entries they write have no errors.
//!
//! For example, "add `azure/east`" fails if the document has an entry with that *scope* (platform and model)
//! already. Otherwise it gives a [`VettedProposal`], whose `plan` says what the new entry does to tasks, and
//! whose `splice` is the edit that puts it into the text. The document itself is never changed here.

use std::sync::Arc;

use foldhash::HashSet;

use super::error::ProposalError;
use super::staged_change::{ListPosition, StagedChange};
use super::staged_check::EntryWarning;
use super::staged_check::{check_staged_entries, warning_lines};
use super::staged_splice::splice_for;
use super::staging::Staging;
use super::steps::Proposal;
use crate::base::json::Splice;
use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::catalog::impact::ComparedFile;
use crate::catalog::plan::{Baseline, Plan, WhereUsed};
use crate::upstream::eigent::{Catalog, Entry, Rules, Scope};
use crate::upstream::models::Models;

/// A proposal that can be applied to the document that it borrows.
pub struct VettedProposal<'a> {
    /// The document, and its `changes`: a write or a removal for each position in the list of entries that
    /// would become different.
    staging: Staging<'a>,
    pub warnings: Vec<EntryWarning>,
}

impl Proposal {
    /// Works out what the steps would change in `document`. Fails if a step can't be carried out or would
    /// bring a new error. An error that the document already has is no obstacle.
    pub fn vet<'a>(
        &self,
        document: &'a Document,
        rules: &Rules,
        models: &Models,
    ) -> Result<VettedProposal<'a>, ProposalError> {
        let mut staging = Staging::new(document, &self.steps)?;
        staging.drop_needless_changes();
        let warnings = check_staged_entries(&staging, rules, models)?;
        Ok(VettedProposal { staging, warnings })
    }
}

impl VettedProposal<'_> {
    /// Whether the document already is as the proposal would make it.
    pub fn is_empty(&self) -> bool {
        self.staging.changes.is_empty() && self.staging.revision.is_none()
    }

    /// The valid entries that the proposal writes.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.staging.changes.values().filter_map(|change| match change {
            StagedChange::Write(staged) => staged.entry.as_ref(),
            StagedChange::Remove => None,
        })
    }

    /// The scopes that the proposal writes, followed by those that it takes away. Each is listed once.
    pub fn scopes(&self) -> Vec<Scope> {
        let written_scopes = self.entries().map(|entry| &entry.scope);
        let mut seen = HashSet::default();
        let mut scopes = Vec::new();
        for scope in written_scopes.chain(self.replaced_scopes()) {
            if seen.insert(scope) {
                scopes.push(scope.clone());
            }
        }
        scopes
    }

    /// The new top-level revision, if the proposal changes it.
    pub fn revision(&self) -> Option<&str> {
        self.staging.revision.as_deref()
    }

    /// One line for each distinct warning. If the proposal changes several entries, each line starts with
    /// the entries that it is about.
    pub fn warning_lines(&self) -> Vec<Shown> {
        warning_lines(&self.warnings, self.staging.changes.len())
    }

    /// The whole proposal as one replacement in the text. Bytes that it does not concern stay as they are.
    pub fn splice(&self) -> Splice {
        splice_for(&self.staging)
    }

    /// Says how safe it is to go from `baseline` (the version to compare with) to the proposal's result.
    ///
    /// `where_used` has the team's releases and tasks. `current` is the checked form of the document that the
    /// proposal was vetted against.
    pub fn plan(&self, where_used: WhereUsed, mut baseline: Baseline, current: &CheckedCatalog) -> Plan {
        // Only the affected entries are judged. A new top-level revision affects them all.
        let only_scopes = match self.revision() {
            Some(_) => None,
            None => Some(HashSet::from_iter(self.scopes())),
        };

        // The result is judged as if Eigent accepted it. If the file has errors, a caveat says so.
        let result = self.applied_to(&current.valid_entries);
        let result_without_errors = ComparedFile::accepted(&result, current.is_override);
        if current.report.is_rejected_once_saved() {
            baseline = baseline.with_gaps(["This holds only once the file's errors are fixed.".into()]);
        }
        where_used.plan(baseline, result_without_errors, only_scopes.as_ref())
    }

    /// The document's valid entries afterwards, given those before, `catalog`. They are the untouched
    /// entries, the written ones, and any duplicate that outlives its twin.
    pub(super) fn applied_to(&self, catalog: &Catalog) -> Catalog {
        let replaced_scopes: HashSet<_> = self.replaced_scopes().collect();
        let remaining_duplicates = self.remaining_duplicates(&replaced_scopes);

        let mut changed_scopes = replaced_scopes;
        changed_scopes.extend(self.entries().map(|entry| &entry.scope));
        let unchanged = catalog.entries().iter().filter(|entry| !changed_scopes.contains(&entry.scope));

        let entries = unchanged.chain(self.entries()).chain(remaining_duplicates);
        let revision = self.revision().unwrap_or(&catalog.revision);
        Catalog::new(revision.to_owned(), entries.cloned())
    }

    /// The scopes of the valid entries that the proposal overwrites or removes.
    fn replaced_scopes(&self) -> impl Iterator<Item = &Scope> {
        let positions = self.staging.changes.keys();
        let old_entries = positions.filter_map(|position| position.old_entry_in(self.staging.document));
        old_entries.filter_map(|old| old.parsed.entry()).map(|entry| &entry.scope)
    }

    /// The valid entries that stay although another with their scope is replaced. If the document has
    /// `azure/east` twice and the proposal removes one, this is the other.
    fn remaining_duplicates(&self, replaced_scopes: &HashSet<&Scope>) -> Vec<&Arc<Entry>> {
        let mut entries = Vec::new();
        if replaced_scopes.is_empty() {
            return entries;
        }
        for (index, old) in self.staging.document.written_entries().iter().enumerate() {
            let Some(entry) = old.parsed.entry() else { continue };
            let is_touched = self.staging.changes.contains_key(&ListPosition::Existing(index));
            if !is_touched && replaced_scopes.contains(&entry.scope) {
                entries.push(entry);
            }
        }
        entries
    }
}
