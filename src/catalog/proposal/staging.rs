//! Carries out the steps of a proposal (a requested edit of the catalog) without changing the document.
//!
//! The result is a set of *staged* changes: what is to be written or removed at each position in the list of
//! entries. Later steps see the staged changes of earlier ones. For example, once a step has removed
//! `azure/east`, the next may add another entry with that [`Scope`] (platform and model).

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use serde_json::json;

use super::error::ProposalError;
use super::staged_change::text_after_edits;
use super::staged_change::{ListPosition, StagedChange, StagedEntry};
use super::steps::{EntryContent, EntryRef, Placement, ProposalStep};
use crate::catalog::document::{Document, Edit, EntryId, EntryText};
use crate::upstream::eigent::{Entry, Field, Scope, is_valid_revision, names};

/// A document, and the changes that some steps would make to it.
pub struct Staging<'a> {
    pub document: &'a Document,
    pub changes: BTreeMap<ListPosition, StagedChange>,
    /// The new top-level revision, if it differs from the document's.
    pub revision: Option<String>,
    /// The scopes that steps have taken or freed. Any other scope is where the document has it.
    scope_moves: HashMap<Scope, ScopeMove>,
    /// The index of each of the document's entries. It is built when a step first names an entry by id.
    indices_by_id: OnceCell<HashMap<EntryId, usize>>,
}

/// What the steps so far have done with a scope.
enum ScopeMove {
    /// An entry with this scope has been staged at this position.
    TakenAt(ListPosition),
    /// Its entry has been removed or renamed, so another may have it.
    Freed,
}

impl<'a> Staging<'a> {
    /// Stages the steps in order, and stops at the first that cannot be carried out.
    pub fn new(document: &'a Document, steps: &[ProposalStep]) -> Result<Self, ProposalError> {
        if document.is_broken() {
            return Err(ProposalError::Broken);
        }
        let has_models_list = document.has_models_list();
        let has_override = !document.is_catalog() && !document.written_entries().is_empty();

        let mut staging = Self {
            document,
            changes: BTreeMap::new(),
            revision: None,
            scope_moves: HashMap::default(),
            indices_by_id: OnceCell::new(),
        };
        for step in steps {
            if matches!(step, ProposalStep::Override(_)) && !has_override {
                return Err(ProposalError::NotAnOverride);
            }
            if needs_catalog(step) && !has_models_list {
                return Err(ProposalError::NotACatalog);
            }
            staging.stage(step)?;
        }
        Ok(staging)
    }

    /// Forgets the changes that would leave the document as it is.
    pub fn drop_needless_changes(&mut self) {
        let document = self.document;
        self.changes.retain(|position, change| change.alters(document, *position));
    }

    fn stage(&mut self, step: &ProposalStep) -> Result<(), ProposalError> {
        match step {
            ProposalStep::Add(entry) => self.write_entry(self.new_position_at_end(), entry),
            ProposalStep::Put(entry) => {
                let position = self.position_of_scope(&entry.scope).unwrap_or(self.new_position_at_end());
                self.write_entry(position, entry)
            }
            // An override is a document with a single entry in place of a list.
            ProposalStep::Override(entry) => self.write_entry(ListPosition::Existing(0), entry),
            ProposalStep::Remove(target) => self.remove(target),
            ProposalStep::Rename { target, model, keeps_old } => self.rename(target, model, *keeps_old),
            ProposalStep::Edit(target, edits) => {
                let position = self.position_of_target(target)?;
                self.write(position, self.content_after_edits(position, edits))
            }
            ProposalStep::Write(placement, content) => {
                let position = self.position_of_placement(*placement)?;
                self.write(position, content.clone())
            }
            ProposalStep::Revision(revision) => self.set_revision(revision),
        }
    }

    fn write_entry(&mut self, position: ListPosition, entry: &Entry) -> Result<(), ProposalError> {
        self.write(position, EntryContent::Entry(Arc::new(entry.clone())))
    }

    /// Stages an entry at this position, in place of whatever is there.
    fn write(&mut self, position: ListPosition, content: EntryContent) -> Result<(), ProposalError> {
        let staged = StagedEntry::new(content);
        if let Some(scope) = &staged.scope
            && self.scope_at(position) != Some(scope)
        {
            self.take_scope(scope, position)?;
        }
        if staged.scope.is_none() {
            self.free_scope_at(position);
        }
        self.changes.insert(position, StagedChange::Write(staged));
        Ok(())
    }

    /// Gives a position another scope, which must have both its names and be free.
    fn take_scope(&mut self, scope: &Scope, position: ListPosition) -> Result<(), ProposalError> {
        if scope.platform.is_empty() || scope.model.is_empty() {
            return Err(ProposalError::Unnamed);
        }
        if self.position_of_scope(scope).is_some() {
            return Err(ProposalError::Duplicate(scope.clone()));
        }
        self.free_scope_at(position);
        self.scope_moves.insert(scope.clone(), ScopeMove::TakenAt(position));
        Ok(())
    }

    /// Lets later steps use the scope of the entry at this position.
    fn free_scope_at(&mut self, position: ListPosition) {
        let Some(scope) = self.scope_at(position) else { return };
        // If several entries share a scope, only the first of them holds it.
        if self.position_of_scope(scope) == Some(position) {
            self.scope_moves.insert(scope.clone(), ScopeMove::Freed);
        }
    }

    fn remove(&mut self, target: &EntryRef) -> Result<(), ProposalError> {
        let position = self.position_of_target(target)?;
        self.free_scope_at(position);
        self.changes.insert(position, StagedChange::Remove);
        Ok(())
    }

    /// Gives an entry another model name. With `keeps_old`, a copy behind it gets the name instead.
    fn rename(&mut self, target: &EntryRef, model: &str, keeps_old: bool) -> Result<(), ProposalError> {
        let old_position = self.position_of_target(target)?;
        let set_name = Edit::Set(Field::Model, json!(names::strip(model)));
        let renamed = self.content_after_edits(old_position, &[set_name]);
        let position = if keeps_old { self.new_position_after(old_position) } else { old_position };
        self.write(position, renamed)
    }

    fn set_revision(&mut self, revision: &str) -> Result<(), ProposalError> {
        if !is_valid_revision(revision) {
            return Err(ProposalError::BadRevision);
        }
        let is_unchanged = self.document.revision() == Some(revision);
        self.revision = if is_unchanged { None } else { Some(revision.to_owned()) };
        Ok(())
    }

    /// A position in front of the entry at this index, and behind any new entries that are already there.
    fn new_position_before(&self, index: usize) -> ListPosition {
        // The number of changes only grows during staging, so a later position sorts behind an earlier one.
        ListPosition::New { before: index, order: self.changes.len() }
    }

    fn new_position_at_end(&self) -> ListPosition {
        self.new_position_before(self.document.written_entries().len())
    }

    fn new_position_after(&self, position: ListPosition) -> ListPosition {
        match position {
            ListPosition::Existing(index) => self.new_position_before(index + 1),
            ListPosition::New { before, .. } => self.new_position_before(before),
        }
    }

    /// Where the entry with this scope is after the steps so far.
    fn position_of_scope(&self, scope: &Scope) -> Option<ListPosition> {
        match self.scope_moves.get(scope) {
            Some(ScopeMove::TakenAt(position)) => Some(*position),
            Some(ScopeMove::Freed) => None,
            None => self.document.position(scope).map(ListPosition::Existing),
        }
    }

    fn position_of_id(&self, id: EntryId) -> Result<ListPosition, ProposalError> {
        let indices_by_id = self.indices_by_id.get_or_init(|| indices_by_id(self.document));
        match indices_by_id.get(&id) {
            Some(&index) => Ok(ListPosition::Existing(index)),
            None => Err(ProposalError::Gone),
        }
    }

    fn position_of_placement(&self, placement: Placement) -> Result<ListPosition, ProposalError> {
        match placement {
            Placement::Over(id) => self.position_of_id(id),
            Placement::After(id) => Ok(self.new_position_after(self.position_of_id(id)?)),
            Placement::First => Ok(self.new_position_before(0)),
        }
    }

    /// Where the entry that a step is about is. It is an error if an earlier step has removed that entry.
    fn position_of_target(&self, target: &EntryRef) -> Result<ListPosition, ProposalError> {
        let position = match target {
            EntryRef::Named(scope) => self
                .position_of_scope(scope)
                .ok_or_else(|| ProposalError::Missing(scope.clone()))?,
            EntryRef::Id(id) => self.position_of_id(*id)?,
        };
        if let Some(StagedChange::Remove) = self.changes.get(&position) {
            return Err(ProposalError::Gone);
        }
        Ok(position)
    }

    /// The scope of the entry at this position after the steps so far.
    fn scope_at(&self, position: ListPosition) -> Option<&Scope> {
        match self.changes.get(&position) {
            Some(StagedChange::Write(staged)) => staged.scope.as_ref(),
            Some(StagedChange::Remove) => None,
            None => position.old_entry_in(self.document)?.parsed.scope(),
        }
    }

    /// What the entry at this position becomes with these edits.
    fn content_after_edits(&self, position: ListPosition, edits: &[Edit]) -> EntryContent {
        if let Some(StagedChange::Write(staged)) = self.changes.get(&position) {
            return staged.content_after_edits(edits);
        }
        let text = match position.old_entry_in(self.document) {
            Some(old_entry) => self.document.entry_text(old_entry),
            None => EntryText(String::new()),
        };
        EntryContent::Text(text_after_edits(text, edits))
    }
}

/// Maps the id of each of a document's entries to its index.
pub fn indices_by_id(document: &Document) -> HashMap<EntryId, usize> {
    document
        .written_entries()
        .iter()
        .enumerate()
        .map(|(index, entry)| (entry.id, index))
        .collect()
}

/// Whether a step needs a catalog with a list of models. The other steps change one entry where it is, so
/// they work on an override too.
fn needs_catalog(step: &ProposalStep) -> bool {
    match step {
        ProposalStep::Override(_) | ProposalStep::Edit(..) | ProposalStep::Write(Placement::Over(_), _) => {
            false
        }
        ProposalStep::Rename { keeps_old, .. } => *keeps_old,
        ProposalStep::Add(_)
        | ProposalStep::Put(_)
        | ProposalStep::Remove(_)
        | ProposalStep::Write(..)
        | ProposalStep::Revision(_) => true,
    }
}
