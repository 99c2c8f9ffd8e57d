//! Steps carried out beside a document, which stays as it is.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use serde_json::json;

use super::steps::{Content, Spot, Step, Target};
use crate::catalog::document::{Document, Edit, EntryId, EntryText};
use crate::upstream::eigent::{Entry, Field, Scope, is_valid_revision, names};

/// Why a proposal cannot be applied. Nothing of it is then.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The file's syntax is broken. Mend that first.")]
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
    #[error("Eigent would refuse {scope}. {why}")]
    Invalid { scope: Scope, why: String },
    #[error("A revision has 1 to 128 letters, digits, dots, hyphens and underscores.")]
    BadRevision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// An index into the document's slots.
    Slot(usize),
    /// In front of a slot, or of the list's end. `order` tells those at one place apart.
    New { before: usize, order: usize },
}

#[derive(Clone, Debug)]
pub struct Written {
    pub content: Content,
    /// `None` if Eigent refuses it.
    pub entry: Option<Arc<Entry>>,
    pub scope: Option<Scope>,
}

impl Written {
    fn new(content: Content) -> Self {
        let (entry, scope) = match &content {
            // An entry's fields are public, so it may have been made invalid.
            Content::Entry(entry) => {
                (Entry::from_value(&entry.to_value()), Some(Scope::new(&entry.platform, &entry.model)))
            }
            Content::Text(text) => {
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
            Content::Entry(entry) => EntryText(entry.to_value().to_string()),
            Content::Text(text) => text.clone(),
        }
    }
}

pub struct Draft<'a> {
    pub document: &'a Document,
    /// `None` is a removal.
    pub places: BTreeMap<Place, Option<Written>>,
    pub revision: Option<String>,
    /// The names that steps have taken or freed.
    names: HashMap<Scope, Option<Place>>,
    by_id: OnceCell<HashMap<EntryId, usize>>,
}

impl<'a> Draft<'a> {
    pub fn new(document: &'a Document, steps: &[Step]) -> Result<Self, Refusal> {
        if document.is_broken() {
            return Err(Refusal::Broken);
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
                Step::Override(_) if !is_override => return Err(Refusal::NotAnOverride),
                Step::Override(_) | Step::Edit(..) | Step::Write(Spot::Over(_), _) => {}
                Step::Rename { keeps_old: false, .. } => {}
                _ if !takes_entries => return Err(Refusal::NotACatalog),
                _ => {}
            }
            draft.take(step)?;
        }
        Ok(draft)
    }

    fn take(&mut self, step: &Step) -> Result<(), Refusal> {
        let whole = |entry: &Entry| Content::Entry(Arc::new(entry.clone()));
        let end = self.in_front_of(self.document.slots().len());
        match step {
            Step::Add(entry) => self.write(end, whole(entry)),
            Step::Put(entry) => self.write(self.holder(&entry.scope).unwrap_or(end), whole(entry)),
            Step::Override(entry) => self.write(Place::Slot(0), whole(entry)),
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
            Step::Write(spot, content) => {
                let place = match *spot {
                    Spot::Over(id) => self.slot(id)?,
                    Spot::After(id) => self.behind(self.slot(id)?),
                    Spot::First => self.in_front_of(0),
                };
                self.write(place, content.clone())
            }
            Step::Revision(revision) if !is_valid_revision(revision) => Err(Refusal::BadRevision),
            Step::Revision(revision) => {
                self.revision = Some(revision.clone()).filter(|new| self.document.revision() != Some(new));
                Ok(())
            }
        }
    }

    fn in_front_of(&self, before: usize) -> Place {
        Place::New { before, order: self.places.len() }
    }

    fn behind(&self, place: Place) -> Place {
        match place {
            Place::Slot(index) => self.in_front_of(index + 1),
            Place::New { before, .. } => self.in_front_of(before),
        }
    }

    fn holder(&self, scope: &Scope) -> Option<Place> {
        self.names.get(scope).copied().unwrap_or_else(|| self.document.position(scope).map(Place::Slot))
    }

    fn slot(&self, id: EntryId) -> Result<Place, Refusal> {
        let by_id =
            self.by_id.get_or_init(|| self.document.slots().iter().map(|slot| slot.id).zip(0..).collect());
        by_id.get(&id).map(|&index| Place::Slot(index)).ok_or(Refusal::Gone)
    }

    fn find(&self, target: &Target) -> Result<Place, Refusal> {
        let place = match target {
            Target::Named(scope) => self.holder(scope).ok_or_else(|| Refusal::Missing(scope.clone()))?,
            Target::Slot(id) => self.slot(*id)?,
        };
        if matches!(self.places.get(&place), Some(None)) { Err(Refusal::Gone) } else { Ok(place) }
    }

    fn scope_at(&self, place: Place) -> Option<&Scope> {
        match (self.places.get(&place), place) {
            (Some(written), _) => written.as_ref()?.scope.as_ref(),
            (None, Place::Slot(index)) => self.document.slots()[index].reading.scope(),
            (None, Place::New { .. }) => None,
        }
    }

    fn edited(&self, place: Place, edits: &[Edit]) -> Content {
        let written = self.places.get(&place).and_then(Option::as_ref);
        let mut text = match (written, place) {
            (Some(written), _) => written.text(),
            (None, Place::Slot(index)) => self.document.entry_text(&self.document.slots()[index]),
            (None, Place::New { .. }) => EntryText(String::new()),
        };
        for edit in edits {
            // Spelling out a default would change bytes and nothing else.
            if !matches!(edit, Edit::Set(field, value) if text.value(*field) == *value) {
                text.edit(edit, &[]);
            }
        }
        // An entry that had no text of its own yet is still to get the file's layout.
        let is_unlaid = written.is_some_and(|written| matches!(written.content, Content::Entry(_)));
        let entry = is_unlaid.then(|| Entry::from_plain_text(&text.0)).flatten();
        entry.map_or(Content::Text(text), |(entry, _)| Content::Entry(Arc::new(entry)))
    }

    fn free(&mut self, place: Place) {
        if let Some(scope) = self.scope_at(place).filter(|scope| self.holder(scope) == Some(place)).cloned() {
            self.names.insert(scope, None);
        }
    }

    fn write(&mut self, place: Place, content: Content) -> Result<(), Refusal> {
        let written = Written::new(content);
        if let Some(scope) = written.scope.as_ref().filter(|scope| self.scope_at(place) != Some(scope)) {
            if scope.platform.is_empty() || scope.model.is_empty() {
                return Err(Refusal::Unnamed);
            }
            if self.holder(scope).is_some() {
                return Err(Refusal::Duplicate(scope.clone()));
            }
            self.free(place);
            self.names.insert(scope.clone(), Some(place));
        }
        self.places.insert(place, Some(written));
        Ok(())
    }
}
