//! Vets a [`Proposal`]: checks that its steps fit a document, and that the entries it writes have no errors.
//! For example, adding `azure/east` fails if the document has that entry already.
//!
//! A [`VettedProposal`] can say what it would change, and gives the one [`Splice`] (replacement of a range of
//! the text) that makes the change. It holds the steps as a [`Staging`]: a write or a removal for each
//! position in the list of entries that changes.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::json;

use super::error::ProposalError;
use super::staging::{ListPosition, StagedChange, Staging};
use super::steps::{EntryContent, EntryRef, Proposal, ProposalStep};
use crate::base::json::Splice;
use crate::base::redact::Shown;
use crate::base::text::join_at_most;
use crate::catalog::check::{CheckedCatalog, Checker, Code};
use crate::catalog::document::{Document, EntryEdit};
use crate::catalog::impact::ComparedFile;
use crate::catalog::plan::{Baseline, Plan, WhereUsed};
use crate::upstream::eigent::{Catalog, Entry, Rules, Scope};
use crate::upstream::models::Models;

/// How many entries a warning names before it says "and 2 more".
const MAX_NAMES_IN_WARNING: usize = 3;

/// What `modelcap check` would say of an entry that the proposal writes, such as that its requests would
/// fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryWarning {
    pub scope: Scope,
    pub code: Code,
    pub message: String,
}

/// A proposal that can be applied to the document that it borrows.
pub struct VettedProposal<'a> {
    /// The document, and only those changes that make a difference to it.
    staging: Staging<'a>,
    pub warnings: Vec<EntryWarning>,
}

impl Proposal {
    /// Fails if the proposal would bring a new error. An error that the document already has is no obstacle.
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

    /// The catalog as it would be after the proposal. This is for trying a fix where there is no file.
    ///
    /// The steps must name their entries by scope, because only a document gives its entries ids.
    pub fn simulated_on(&self, catalog: &Catalog, rules: &Rules) -> Result<Catalog, ProposalError> {
        // Vetting needs a document, and one with only the entries that the steps name is enough.
        let scopes = self.named_scopes();
        let entries: Vec<_> = scopes.iter().filter_map(|scope| catalog.get(scope)).collect();
        let excerpt = json!({"schema_version": 1, "revision": catalog.revision, "models": entries});
        let document = Document::new(excerpt.to_string());

        // The warnings aren't used here, so the built-in table of models will do.
        let vetted = self.vet(&document, rules, Models::built_in())?;
        Ok(vetted.applied_to(catalog))
    }

    /// The scopes that the steps name, including the new name in a rename.
    fn named_scopes(&self) -> HashSet<Scope> {
        let mut scopes = HashSet::default();
        for step in &self.steps {
            match step {
                ProposalStep::Add(entry) | ProposalStep::Put(entry) => {
                    scopes.insert(entry.scope.clone());
                }
                ProposalStep::Remove(EntryRef::Named(scope))
                | ProposalStep::Edit(EntryRef::Named(scope), _) => {
                    scopes.insert(scope.clone());
                }
                ProposalStep::Rename { target: EntryRef::Named(scope), model, .. } => {
                    scopes.insert(scope.clone());
                    scopes.insert(Scope::new(&scope.platform, model));
                }
                _ => {}
            }
        }
        scopes
    }
}

/// Checks each staged entry by itself. Returns the first new error, or else all other problems as warnings.
fn check_staged_entries(
    staging: &Staging,
    rules: &Rules,
    models: &Models,
) -> Result<Vec<EntryWarning>, ProposalError> {
    let mut warnings = Vec::new();
    let mut checker = Checker::with_models(models);
    for (position, change) in &staging.changes {
        let StagedChange::Write(staged) = change else { continue };
        let old_entry = position.old_entry_in(staging.document);

        // If the new text has no readable platform and model, the entry is reported under its old scope.
        let old_scope = old_entry.and_then(|old| old.parsed.scope());
        let scope = match staged.scope.as_ref().or(old_scope) {
            Some(scope) => scope.clone(),
            None => Scope::new("?", "?"),
        };

        // The text of an invalid entry may be edited without fixing all that is wrong with it.
        let was_invalid = old_entry.is_some_and(|old| old.parsed.entry().is_none());
        let allows_errors = was_invalid && matches!(staged.content, EntryContent::Text(_));

        let entry_document = Document::new(staged.text().0);
        for problem in checker.run(&entry_document, rules).by_severity() {
            let message = problem.finding.message.clone();
            if problem.is_error() && !allows_errors {
                return Err(ProposalError::Invalid { scope, why: message });
            }
            warnings.push(EntryWarning { scope: scope.clone(), code: problem.finding.code, message });
        }
    }
    Ok(warnings)
}

/// The entries that have the same warning.
struct WarningGroup<'a> {
    message: &'a str,
    scopes: Vec<&'a Scope>,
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

    /// The scopes of the valid entries that the proposal overwrites or removes.
    fn replaced_scopes(&self) -> impl Iterator<Item = &Scope> {
        let positions = self.staging.changes.keys();
        let old_entries = positions.filter_map(|position| position.old_entry_in(self.staging.document));
        old_entries.filter_map(|old| old.parsed.entry()).map(|entry| &entry.scope)
    }

    /// The new top-level revision, if the proposal changes it.
    pub fn revision(&self) -> Option<&str> {
        self.staging.revision.as_deref()
    }

    /// `catalog` as it would be afterwards. It must agree with the document on the entries that change.
    fn applied_to(&self, catalog: &Catalog) -> Catalog {
        let replaced_scopes: HashSet<_> = self.replaced_scopes().collect();
        // If the document has `azure/east` twice and the proposal removes one, the other has to stay.
        let remaining_duplicates = self.untouched_entries_with(&replaced_scopes);

        // A scope is changed if the proposal replaces its entry or writes one for it.
        let mut changed_scopes = replaced_scopes;
        changed_scopes.extend(self.entries().map(|entry| &entry.scope));

        let unchanged = catalog.entries().iter().filter(|entry| !changed_scopes.contains(&entry.scope));
        let entries = unchanged.chain(self.entries()).chain(remaining_duplicates);
        let revision = self.revision().unwrap_or(&catalog.revision);
        Catalog::new(revision.to_owned(), entries.cloned())
    }

    /// The valid entries that have one of these scopes, and that the proposal leaves alone. Of two entries
    /// with the same scope, it may remove one and leave the other.
    fn untouched_entries_with(&self, scopes: &HashSet<&Scope>) -> Vec<&Arc<Entry>> {
        let mut entries = Vec::new();
        if scopes.is_empty() {
            return entries;
        }
        for (index, old) in self.staging.document.written_entries().iter().enumerate() {
            let Some(entry) = old.parsed.entry() else { continue };
            let is_touched = self.staging.changes.contains_key(&ListPosition::Existing(index));
            if !is_touched && scopes.contains(&entry.scope) {
                entries.push(entry);
            }
        }
        entries
    }

    /// The plan, which says how safe it is to go from `baseline` (the version to compare with) to the
    /// proposal's result. It is limited to the entries that the proposal affects. `current` is the checked
    /// form of the document that the proposal was vetted against.
    pub fn plan(&self, where_used: WhereUsed, mut baseline: Baseline, current: &CheckedCatalog) -> Plan {
        // A new top-level revision affects every entry, so the plan is then not limited.
        let only_scopes = match self.revision() {
            Some(_) => None,
            None => Some(HashSet::from_iter(self.scopes())),
        };
        if current.report.is_rejected_once_saved() {
            // A gap is a caveat that keeps the plan from being called safe.
            baseline = baseline.with_gaps(["This holds only once the file's errors are fixed.".into()]);
        }
        let after = self.applied_to(&current.valid_entries);
        where_used.plan(baseline, ComparedFile::accepted(&after, current.is_override), only_scopes.as_ref())
    }

    /// One line for each distinct warning. If the proposal changes several entries, each line starts with
    /// the entries that it is about.
    pub fn warning_lines(&self) -> Vec<Shown> {
        let changes_one_entry = self.staging.changes.len() == 1;
        let mut lines = Vec::new();
        for WarningGroup { message, scopes } in group_by_message(&self.warnings) {
            if changes_one_entry {
                lines.push(Shown::new(message));
            } else {
                lines.push(Shown::labelled(join_at_most(scopes, MAX_NAMES_IN_WARNING), Shown::new(message)));
            }
        }
        lines
    }

    /// The whole proposal as one change to the text. Bytes that it does not concern stay as they are.
    pub fn splice(&self) -> Splice {
        let document = self.staging.document;
        let mut splices = Vec::new();

        let changes = &self.staging.changes;
        let edits = changes.iter().filter_map(|(position, change)| entry_edit(*position, change));
        if !changes.is_empty()
            && let Some(splice) = document.splice_to_edit_entries(edits)
        {
            splices.push(splice);
        }

        if let Some(revision) = self.revision()
            && let Some(splice) = document.splice_to_set_top_level("revision", &json!(revision))
        {
            splices.push(splice);
        }
        Splice::combined(document.text(), splices)
    }
}

/// Groups the warnings, in the order in which each message first appears.
fn group_by_message(warnings: &[EntryWarning]) -> Vec<WarningGroup<'_>> {
    let mut groups = Vec::new();
    let mut indices_by_message = HashMap::default();
    for warning in warnings {
        let index = *indices_by_message.entry(&warning.message).or_insert(groups.len());
        if index == groups.len() {
            groups.push(WarningGroup { message: &warning.message, scopes: Vec::new() });
        }
        groups[index].scopes.push(&warning.scope);
    }
    groups
}

/// The document's edit for one staged change. `None` for removing an entry that the document never had.
fn entry_edit(position: ListPosition, change: &StagedChange) -> Option<EntryEdit<'_>> {
    let StagedChange::Write(staged) = change else {
        return match position {
            ListPosition::Existing(index) => Some(EntryEdit::Remove(index)),
            ListPosition::New { .. } => None,
        };
    };
    let edit = match (position, &staged.content) {
        (ListPosition::Existing(index), EntryContent::Entry(entry)) => EntryEdit::Replace(index, entry),
        (ListPosition::Existing(index), EntryContent::Text(text)) => {
            EntryEdit::ReplaceText(index, text.clone())
        }
        (ListPosition::New { before, .. }, EntryContent::Entry(entry)) => EntryEdit::Insert(before, entry),
        (ListPosition::New { before, .. }, EntryContent::Text(text)) => {
            EntryEdit::InsertText(before, text.clone())
        }
    };
    Some(edit)
}
