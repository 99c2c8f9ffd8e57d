//! Steps carried out beside a document, which stays as it is.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use serde_json::json;

use super::steps::{EntryContent, EntryRef, Placement, Step};
use crate::catalog::document::{Document, Edit, EntryId, EntryText};
use crate::upstream::eigent::{Entry, Field, Scope, is_valid_revision, names};

/// Why a proposal cannot be applied. Nothing of it is then.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProposalError {
    #[error("The file's syntax is broken. Fix that first.")]
    Broken,
    #[error("The file is no catalog with a list of models.")]
    NotACatalog,
    #[error("The file holds no override.")]
    NotAnOverride,
    #[error("The catalog has no entry {0}.")]
    Missing(Scope),
    #[error("The entry is no longer in the file.")]
    Gone,
    #[error("A deployment needs a platform and a name.")]
    Unnamed,
    #[error("The catalog already has this platform and model. Eigent ignores case and padding.")]
    Duplicate(Scope),
    #[error("Eigent would reject {scope}. {why}")]
    Invalid { scope: Scope, why: String },
    #[error("A revision has 1 to 128 letters, digits, dots, hyphens and underscores.")]
    BadRevision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StagedPosition {
    /// An index into the document's slots.
    Slot(usize),
    /// In front of a slot, or of the list's end. `order` tells those at one place apart.
    New { before: usize, order: usize },
}

#[derive(Clone, Debug)]
pub struct StagedEntry {
    pub content: EntryContent,
    /// `None` if Eigent refuses it.
    pub entry: Option<Arc<Entry>>,
    pub scope: Option<Scope>,
}

impl StagedEntry {
    fn new(content: EntryContent) -> Self {
        let (entry, scope) = match &content {
            // An entry's fields are public, so it may have been made invalid.
            EntryContent::Entry(entry) => {
                (Entry::from_value(&entry.to_value()), Some(Scope::new(&entry.platform, &entry.model)))
            }
            EntryContent::Text(text) => {
                let plain = Entry::from_plain_text(&text.0).map(|(entry, _)| entry);
                let entry = plain.or_else(|| Entry::from_value(&serde_json::from_str(&text.0).ok()?));
                let named = || {
                    let (platform, model) = (text.value(Field::Platform), text.value(Field::Model));
                    Some(Scope::new(platform.as_str()?, model.as_str()?))
                };
                let scope = entry.as_ref().map(|entry| entry.scope.clone()).or_else(named);
                (entry, scope)
            }
        };
        Self { content, entry: entry.map(Arc::new), scope }
    }

    pub fn text(&self) -> EntryText {
        match &self.content {
            EntryContent::Entry(entry) => EntryText(entry.to_value().to_string()),
            EntryContent::Text(text) => text.clone(),
        }
    }
}

pub struct Staging<'a> {
    pub document: &'a Document,
    /// `None` is a removal.
    pub places: BTreeMap<StagedPosition, Option<StagedEntry>>,
    pub revision: Option<String>,
    /// The names that steps have taken or freed.
    names: HashMap<Scope, Option<StagedPosition>>,
    by_id: OnceCell<HashMap<EntryId, usize>>,
}

impl<'a> Staging<'a> {
    pub fn new(document: &'a Document, steps: &[Step]) -> Result<Self, ProposalError> {
        if document.is_broken() {
            return Err(ProposalError::Broken);
        }
        let takes_entries = document.takes_entries();
        let is_override = !document.is_catalog() && !document.slots().is_empty();
        let mut draft = Self {
            document,
            places: BTreeMap::new(),
            revision: None,
            names: HashMap::default(),
            by_id: OnceCell::new(),
        };
        for step in steps {
            match step {
                Step::Override(_) if !is_override => return Err(ProposalError::NotAnOverride),
                Step::Override(_) | Step::Edit(..) | Step::Write(Placement::Over(_), _) => {}
                Step::Rename { keeps_old: false, .. } => {}
                _ if !takes_entries => return Err(ProposalError::NotACatalog),
                _ => {}
            }
            draft.take(step)?;
        }
        Ok(draft)
    }

    fn take(&mut self, step: &Step) -> Result<(), ProposalError> {
        let whole = |entry: &Entry| EntryContent::Entry(Arc::new(entry.clone()));
        let end = self.in_front_of(self.document.slots().len());
        match step {
            Step::Add(entry) => self.write(end, whole(entry)),
            Step::Put(entry) => self.write(self.holder(&entry.scope).unwrap_or(end), whole(entry)),
            Step::Override(entry) => self.write(StagedPosition::Slot(0), whole(entry)),
            Step::Remove(target) => {
                let place = self.find(target)?;
                self.free(place);
                self.places.insert(place, None);
                Ok(())
            }
            Step::Rename { target, model, keeps_old } => {
                let from = self.find(target)?;
                let renamed = self.edited(from, &[Edit::Set(Field::Model, json!(names::strip(model)))]);
                self.write(if *keeps_old { self.behind(from) } else { from }, renamed)
            }
            Step::Edit(target, edits) => {
                let place = self.find(target)?;
                self.write(place, self.edited(place, edits))
            }
            Step::Write(placement, content) => {
                let place = match *placement {
                    Placement::Over(id) => self.slot(id)?,
                    Placement::After(id) => self.behind(self.slot(id)?),
                    Placement::First => self.in_front_of(0),
                };
                self.write(place, content.clone())
            }
            Step::Revision(revision) if !is_valid_revision(revision) => Err(ProposalError::BadRevision),
            Step::Revision(revision) => {
                self.revision = Some(revision.clone()).filter(|new| self.document.revision() != Some(new));
                Ok(())
            }
        }
    }

    fn in_front_of(&self, before: usize) -> StagedPosition {
        StagedPosition::New { before, order: self.places.len() }
    }

    fn behind(&self, place: StagedPosition) -> StagedPosition {
        match place {
            StagedPosition::Slot(index) => self.in_front_of(index + 1),
            StagedPosition::New { before, .. } => self.in_front_of(before),
        }
    }

    fn holder(&self, scope: &Scope) -> Option<StagedPosition> {
        self.names
            .get(scope)
            .copied()
            .unwrap_or_else(|| self.document.position(scope).map(StagedPosition::Slot))
    }

    fn slot(&self, id: EntryId) -> Result<StagedPosition, ProposalError> {
        let by_id = self
            .by_id
            .get_or_init(|| self.document.slots().iter().map(|slot| slot.id).zip(0..).collect());
        by_id
            .get(&id)
            .map(|&index| StagedPosition::Slot(index))
            .ok_or(ProposalError::Gone)
    }

    fn find(&self, target: &EntryRef) -> Result<StagedPosition, ProposalError> {
        let place = match target {
            EntryRef::Named(scope) => {
                self.holder(scope).ok_or_else(|| ProposalError::Missing(scope.clone()))?
            }
            EntryRef::Slot(id) => self.slot(*id)?,
        };
        if matches!(self.places.get(&place), Some(None)) { Err(ProposalError::Gone) } else { Ok(place) }
    }

    fn scope_at(&self, place: StagedPosition) -> Option<&Scope> {
        match (self.places.get(&place), place) {
            (Some(written), _) => written.as_ref()?.scope.as_ref(),
            (None, StagedPosition::Slot(index)) => self.document.slots()[index].reading.scope(),
            (None, StagedPosition::New { .. }) => None,
        }
    }

    fn edited(&self, place: StagedPosition, edits: &[Edit]) -> EntryContent {
        let written = self.places.get(&place).and_then(Option::as_ref);
        let mut text = match (written, place) {
            (Some(written), _) => written.text(),
            (None, StagedPosition::Slot(index)) => self.document.entry_text(&self.document.slots()[index]),
            (None, StagedPosition::New { .. }) => EntryText(String::new()),
        };
        for edit in edits {
            // Spelling out a default would change bytes and nothing else.
            if !matches!(edit, Edit::Set(field, value) if text.value(*field) == *value) {
                text.edit(edit, &[]);
            }
        }
        // An entry that had no text of its own yet is still to get the file's layout.
        let is_unlaid = written.is_some_and(|written| matches!(written.content, EntryContent::Entry(_)));
        let entry = is_unlaid.then(|| Entry::from_plain_text(&text.0)).flatten();
        entry.map_or(EntryContent::Text(text), |(entry, _)| EntryContent::Entry(Arc::new(entry)))
    }

    fn free(&mut self, place: StagedPosition) {
        if let Some(scope) = self.scope_at(place).filter(|scope| self.holder(scope) == Some(place)).cloned() {
            self.names.insert(scope, None);
        }
    }

    fn write(&mut self, place: StagedPosition, content: EntryContent) -> Result<(), ProposalError> {
        let written = StagedEntry::new(content);
        if let Some(scope) = written.scope.as_ref().filter(|scope| self.scope_at(place) != Some(scope)) {
            if scope.platform.is_empty() || scope.model.is_empty() {
                return Err(ProposalError::Unnamed);
            }
            if self.holder(scope).is_some() {
                return Err(ProposalError::Duplicate(scope.clone()));
            }
            self.free(place);
            self.names.insert(scope.clone(), Some(place));
        }
        self.places.insert(place, Some(written));
        Ok(())
    }
}
