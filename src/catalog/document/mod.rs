//! A catalog, or an override (a file with a single entry), held as its text, with edits, undo and merging.
//!
//! This file has the [`Document`] type and the ways to read it. For example, if the `models` list is
//! `[A, B]` and Eigent rejects B, then `written_entries` gives both, each with its place in the text, and
//! `entries` gives only A. An entry's *scope* is its platform and model, by which `find` looks it up.
//!
//! Every change goes through [`Document::apply`] in `splicing`. It replaces one range of the text, so bytes
//! that nobody edited never change.

mod default_effort_edits;
mod edit;
mod effort_edits;
mod entries;
mod entry_text;
mod history;
mod merge;
mod name_index;
mod nested_keys;
mod outline;
mod renewing;
mod reparse;
mod revisions;
mod splicing;
#[cfg(test)]
pub mod tests;
mod written_entry;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use edit::{Edit, entry_after_edits};
pub use entries::EntryEdit;
pub use entry_text::{EntryText, field_keys};
pub use history::{TypingTarget, UndoHistory};
pub use merge::{Conflict, Merge, Side};
use name_index::NameIndex;
use outline::Outline;
pub use revisions::{first_revision, next_revision};
pub use written_entry::{EntryId, ParsedEntry, WrittenEntry};

use crate::base::json::{Abridged, Member, Node, Object, is_too_deep};
use crate::base::text::Encoding;
use crate::upstream::eigent::{Catalog, Entry, FileKind, Scope, recognised_kind};

/// A file's text, and what was parsed from it. The text may be anything, even broken JSON.
///
/// While the syntax is broken, the document keeps the entries of the last text that parsed. Each edit still
/// moves their spans, so they point to where that text is now.
#[derive(Clone, Debug)]
pub struct Document {
    /// Copies of the document, the saved text and the recovery draft share this string until the next edit.
    text: Arc<String>,
    /// The encoding that the text was decoded from.
    pub encoding: Encoding,
    /// The kind of file to read the text as. With `None`, the text's keys decide.
    forced_kind: Option<FileKind>,
    /// The file's top level: its kind, its keys and its revision.
    outline: Outline,
    /// Every entry, valid or not, in the order of the text.
    written_entries: Vec<WrittenEntry>,
    syntax: Syntax,
    /// Finds entries by their scope. It is built when it is first needed, and dropped whenever an entry is
    /// parsed again.
    name_index: OnceLock<NameIndex>,
}

/// Whether the text can be read as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Syntax {
    WellFormed,
    /// Typing in the entry at this index has broken it. The text around that entry is still well-formed.
    BrokenInEntry(usize),
    Broken,
}

impl Document {
    pub fn new(text: impl Into<String>) -> Self {
        Self::read(text.into(), Encoding::Utf8, None)
    }

    /// Like [`Self::new`], but without copying the text.
    pub fn from_shared_text(text: &Arc<String>) -> Self {
        Self::read(text.clone(), Encoding::Utf8, None)
    }

    /// Parses a text that was decoded from `encoding`. Without a `forced_kind`, its keys decide its kind.
    pub fn read(text: impl Into<Arc<String>>, encoding: Encoding, forced_kind: Option<FileKind>) -> Self {
        let text = text.into();
        let outline = Outline::guess(&text, forced_kind);
        let mut document = Self {
            text,
            encoding,
            forced_kind,
            outline,
            written_entries: Vec::new(),
            syntax: Syntax::WellFormed,
            name_index: OnceLock::new(),
        };
        document.parse_whole_text();
        document
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn shared_text(&self) -> &Arc<String> {
        &self.text
    }

    pub fn kind(&self) -> FileKind {
        self.outline.kind
    }

    pub fn is_catalog(&self) -> bool {
        self.kind() == FileKind::Catalog
    }

    /// Whether the text could not be read as JSON.
    pub fn is_broken(&self) -> bool {
        self.syntax != Syntax::WellFormed
    }

    /// Whether the text was meant as a catalog or an override. Any text has a [`Self::kind`], even prose.
    pub fn is_recognised(&self) -> bool {
        recognised_kind(&self.text).is_some()
    }

    /// A short text with the same syntax errors, which is quicker to search for them. It leaves out long runs
    /// of entries that are known to be valid.
    pub fn abridged(&self) -> Abridged {
        let valid_entries = self.written_entries.iter().filter(|entry| entry.is_untouched_and_plain());
        let spans: Vec<_> = valid_entries.map(|entry| entry.span.clone()).collect();
        Abridged::new(&self.text, &spans)
    }

    /// Whether brackets nest past the parser's limit. No valid entry does, so the abridged text tells.
    pub fn is_too_deep(&self) -> bool {
        is_too_deep(&self.abridged().text)
    }

    pub fn written_entries(&self) -> &[WrittenEntry] {
        &self.written_entries
    }

    pub fn index_of(&self, id: EntryId) -> Option<usize> {
        self.written_entries.iter().position(|entry| entry.id == id)
    }

    pub fn written_entry(&self, id: EntryId) -> Option<&WrittenEntry> {
        self.written_entries.get(self.index_of(id)?)
    }

    /// The entry whose text includes the byte at `offset`.
    pub fn written_entry_at(&self, offset: usize) -> Option<&WrittenEntry> {
        self.written_entries.get(self.index_at(offset)?)
    }

    fn index_at(&self, offset: usize) -> Option<usize> {
        let index = self.written_entries.partition_point(|entry| entry.span.end <= offset);
        let entry = self.written_entries.get(index)?;
        if entry.span.start <= offset { Some(index) } else { None }
    }

    fn name_index(&self) -> &NameIndex {
        self.name_index.get_or_init(|| NameIndex::new(&self.written_entries))
    }

    /// The index of the first entry with this platform and model, valid or not.
    pub fn position(&self, scope: &Scope) -> Option<usize> {
        self.name_index().first_by_scope.get(scope).copied()
    }

    /// The first entry with this platform and model, valid or not.
    pub fn find(&self, scope: &Scope) -> Option<&WrittenEntry> {
        self.written_entries.get(self.position(scope)?)
    }

    /// Maps the index of each entry whose platform and model are repeated to the index of another such entry.
    pub fn duplicates(&self) -> &BTreeMap<usize, usize> {
        &self.name_index().duplicates
    }

    /// The entry's text. While the syntax is broken, it may not be a JSON value.
    pub fn node(&self, entry: &WrittenEntry) -> Node<'_> {
        self.node_at(&entry.span)
    }

    fn node_at(&self, span: &Range<usize>) -> Node<'_> {
        Node::from_span(&self.text, span.clone())
    }

    /// The outermost object. `None` if the syntax is broken, or the text is another kind of value.
    pub fn root(&self) -> Option<Object<'_>> {
        if self.is_broken() {
            return None;
        }
        let node = self.node_at(self.outline.root.as_ref()?);
        let mut members = Vec::with_capacity(self.outline.members.len());
        for member in &self.outline.members {
            members.push(Member::new(self.node_at(&member.key), self.node_at(&member.value)));
        }
        Some(Object { node, members })
    }

    /// A catalog's top-level revision, if it is a string.
    pub fn revision(&self) -> Option<&str> {
        if self.is_catalog() { self.outline.revision.as_deref() } else { None }
    }

    /// The valid entries, in order.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.written_entries.iter().filter_map(|entry| entry.parsed.entry())
    }

    /// The valid entries as a catalog. Eigent would load this catalog only if the checks find no error.
    pub fn valid_catalog(&self) -> Catalog {
        Catalog::new(self.revision().unwrap_or_default().to_owned(), self.entries().cloned())
    }
}
