//! A *staged* change: what is to be written or removed at one position in a document's list of entries.
//!
//! For example, adding an entry to a list of three is a [`StagedChange::Write`] at
//! `ListPosition::New { before: 3, order: 0 }`. The document itself is not changed yet.
//!
//! What is written comes in two forms. `EntryContent::Text` goes in byte for byte. `EntryContent::Entry` is
//! only values, which will be laid out like the file's other entries.

use std::sync::Arc;

use super::steps::EntryContent;
use crate::catalog::document::{Document, Edit, EntryText, WrittenEntry};
use crate::upstream::eigent::{Entry, Field, Scope};

/// A position in the list of entries. Its indices are those of the unchanged document's entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListPosition {
    /// The entry that the document has at this index.
    Existing(usize),
    /// A new position in front of the entry at index `before`, or at the end of the list if there is none.
    /// Several new entries in front of the same one are sorted by `order`.
    New { before: usize, order: usize },
}

impl ListPosition {
    /// The entry that the document has here. `None` for a new position.
    pub fn old_entry_in(self, document: &Document) -> Option<&WrittenEntry> {
        match self {
            Self::Existing(index) => document.written_entries().get(index),
            Self::New { .. } => None,
        }
    }
}

/// What is to happen at one position.
#[derive(Clone, Debug)]
pub enum StagedChange {
    Write(StagedEntry),
    Remove,
}

impl StagedChange {
    /// Whether this makes a difference to what the document has at this position.
    pub(super) fn alters(&self, document: &Document, position: ListPosition) -> bool {
        match (self, position.old_entry_in(document)) {
            (Self::Remove, old_entry) => old_entry.is_some(),
            (Self::Write(_), None) => true,
            (Self::Write(staged), Some(old_entry)) => match &staged.content {
                EntryContent::Entry(entry) => old_entry.parsed.entry() != Some(entry),
                EntryContent::Text(text) => document.node(old_entry).text != text.0,
            },
        }
    }
}

/// An entry that is to be written, with what can be parsed from it.
#[derive(Clone, Debug)]
pub struct StagedEntry {
    pub content: EntryContent,
    /// The parsed entry. `None` if Eigent rejects it.
    pub entry: Option<Arc<Entry>>,
    /// `None` if the platform or the model is missing or is not a string.
    pub scope: Option<Scope>,
}

impl StagedEntry {
    pub(super) fn new(content: EntryContent) -> Self {
        let entry = match &content {
            // An entry's fields are public, so it may have been made invalid and is checked again.
            EntryContent::Entry(entry) => Entry::from_value(&entry.to_value()),
            EntryContent::Text(text) => parse_entry(text),
        };
        let scope = match (&content, &entry) {
            (EntryContent::Entry(given), _) => Some(Scope::new(&given.platform, &given.model)),
            (EntryContent::Text(_), Some(parsed)) => Some(parsed.scope.clone()),
            (EntryContent::Text(text), None) => scope_of_invalid_entry(text),
        };
        Self { content, entry: entry.map(Arc::new), scope }
    }

    /// What this entry becomes with these edits.
    pub(super) fn content_after_edits(&self, edits: &[Edit]) -> EntryContent {
        let text = text_after_edits(self.text(), edits);
        // Edits work on text. If the entry came as values, it is turned back, so that it gets the file's
        // layout.
        if let EntryContent::Entry(_) = self.content
            && let Some(entry) = parse_entry(&text)
        {
            return EntryContent::Entry(Arc::new(entry));
        }
        EntryContent::Text(text)
    }

    pub fn text(&self) -> EntryText {
        match &self.content {
            EntryContent::Entry(entry) => EntryText(entry.to_value().to_string()),
            EntryContent::Text(text) => text.clone(),
        }
    }
}

/// `None` if Eigent rejects the entry.
fn parse_entry(text: &EntryText) -> Option<Entry> {
    // This quick parser fails on a repeated key, which Eigent allows, so the slow one gets a try too.
    if let Some((entry, _length)) = Entry::from_plain_text(&text.0) {
        return Some(entry);
    }
    let value = serde_json::from_str(&text.0).ok()?;
    Entry::from_value(&value)
}

fn scope_of_invalid_entry(text: &EntryText) -> Option<Scope> {
    let platform = text.value(Field::Platform);
    let model = text.value(Field::Model);
    Some(Scope::new(platform.as_str()?, model.as_str()?))
}

/// Makes the edits in order, and skips those that set a value which the entry has already.
pub(super) fn text_after_edits(mut text: EntryText, edits: &[Edit]) -> EntryText {
    for edit in edits {
        // Setting a value that already holds could spell out a default, which changes bytes and nothing else.
        if let Edit::Set(field, value) = edit
            && text.value(*field) == *value
        {
            continue;
        }
        // An edit can take back what an earlier version of the entry had, but a staged entry has no past.
        let no_earlier_versions = &[];
        text.edit(edit, no_earlier_versions);
    }
    text
}
