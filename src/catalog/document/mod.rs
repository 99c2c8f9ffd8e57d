//! A catalog, or an override (a file with a single entry), held as its text, with edits, undo and merging.
//!
//! Every change is a [`Splice`], which replaces one range of the text, so bytes that nobody edited never
//! change. After a change, only what the splice touched is parsed again: typing inside one entry parses that
//! entry alone. An entry is called *plain* if it is valid and repeats no key.

mod edit;
mod entries;
mod entry_text;
mod history;
mod merge;
mod name_index;
mod outline;
mod reparse;
mod revisions;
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
use reparse::{EntryReader, renew_entries};
pub use revisions::{first_revision, next_revision};
pub use written_entry::{EntryId, ParsedEntry, WrittenEntry};

use crate::base::json::{Abridged, Member, Node, Object, Splice, has_too_many_values, is_too_deep};
use crate::base::text::Encoding;
use crate::upstream::eigent::{Catalog, Entry, FileKind, Scope, recognised_kind};

/// A file's text, and what was parsed from it. The text may be anything, even broken JSON.
///
/// While the syntax is broken, `outline` and `written_entries` describe the last text that parsed.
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
    is_broken: bool,
    /// The index of the entry in which the syntax broke, if nothing outside that entry has changed since.
    broken_entry: Option<usize>,
    /// Finds entries by their scope. It is built when it is first needed, and dropped whenever an entry is
    /// parsed again.
    name_index: OnceLock<NameIndex>,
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
            is_broken: false,
            broken_entry: None,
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
        self.is_broken
    }

    /// Whether brackets nest past the parser's limit. A plain entry is never that deep, so it is enough to
    /// look at the abridged text, which leaves most of them out.
    pub fn is_too_deep(&self) -> bool {
        is_too_deep(&self.abridged().text)
    }

    /// Whether the text was meant as a catalog or an override. Any text has a [`Self::kind`], even prose.
    pub fn is_recognised(&self) -> bool {
        recognised_kind(&self.text).is_some()
    }

    /// The text without most of its plain entries. Whatever is wrong with the syntax is in what is left.
    pub fn abridged(&self) -> Abridged {
        let plain_entries = self.written_entries.iter().filter(|entry| entry.is_untouched_and_plain());
        let spans: Vec<_> = plain_entries.map(|entry| entry.span.clone()).collect();
        Abridged::new(&self.text, &spans)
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
        if self.is_broken {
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
    pub fn preview(&self) -> Catalog {
        Catalog::new(self.revision().unwrap_or_default().to_owned(), self.entries().cloned())
    }

    /// Changes the text, and returns the splice that undoes the change.
    pub fn apply(&mut self, splice: &Splice) -> Splice {
        let start = splice.range.start;
        let inverse = Splice::new(start..start + splice.text.len(), &self.text[splice.range.clone()]);
        let edited_index = self.entry_around(splice);
        let edited_revision_span = self.revision_around(splice);

        Arc::make_mut(&mut self.text).replace_range(splice.range.clone(), &splice.text);
        self.move_spans(splice);
        self.parse_after_edit(splice, edited_index, edited_revision_span);
        inverse
    }

    /// Parses only the edited entry or revision if that is enough, and otherwise the whole text.
    ///
    /// `edited_index` is the entry that the splice stayed inside, if any. `edited_revision_span` is where the
    /// top-level revision was before the splice, if the splice stayed inside that.
    fn parse_after_edit(
        &mut self,
        splice: &Splice,
        edited_index: Option<usize>,
        edited_revision_span: Option<Range<usize>>,
    ) {
        // Parsing one value is enough only if the text around that value is known to be well-formed. In a
        // broken text, that is so only if the edit is in the very entry in which the syntax broke.
        let is_in_broken_entry = edited_index.is_some() && edited_index == self.broken_entry;
        let is_rest_well_formed = !self.is_broken || is_in_broken_entry;
        let may_parse_one_value = self.is_catalog() && is_rest_well_formed;
        if !may_parse_one_value {
            self.parse_whole_text();
            self.broken_entry = None;
            return;
        }

        // If the edited entry or revision is still exactly one JSON value, nothing around it has changed.
        // Pasting `}, {` into an entry makes it two values, so then the whole text is parsed.
        if let Some(index) = edited_index
            && let Some(node) = single_value(&self.text[self.written_entries[index].span.clone()])
        {
            self.written_entries[index].parsed = Arc::new(ParsedEntry::new(node));
            self.written_entries[index].is_stale = false;
            self.is_broken = false;
            self.name_index = OnceLock::new();
        } else if let Some(old_span) = edited_revision_span
            && let Some(node) = single_value(&self.text[splice.moved_span(&old_span)])
        {
            self.outline.revision = node.as_str().map(String::from);
        } else {
            self.parse_whole_text();
            // If the syntax is broken now, the fault comes from what was just edited.
            self.broken_entry = edited_index;
        }
    }

    /// The index of the entry that the splice stays inside.
    fn entry_around(&self, splice: &Splice) -> Option<usize> {
        let index = self.index_at(splice.range.start)?;
        if stays_inside(splice, &self.written_entries[index].span) { Some(index) } else { None }
    }

    /// The span of the top-level revision's value, if the splice stays inside it.
    fn revision_around(&self, splice: &Splice) -> Option<Range<usize>> {
        let span = self.root()?.get("revision")?.span();
        if stays_inside(splice, &span) { Some(span) } else { None }
    }

    /// Moves each span to where its text is after the splice, and marks the touched entries as stale.
    fn move_spans(&mut self, splice: &Splice) {
        self.outline.move_spans(splice);
        let first_affected = self
            .written_entries
            .partition_point(|entry| entry.span.end <= splice.range.start);
        for entry in &mut self.written_entries[first_affected..] {
            entry.is_stale |= splice.touches(&entry.span);
            entry.span = splice.moved_span(&entry.span);
        }
    }

    /// Finds the outline and the entries again. Entries that no edit has touched keep their parse.
    fn parse_whole_text(&mut self) {
        // A text with a great many tiny values would take too much memory to parse.
        if has_too_many_values(&self.text) {
            self.is_broken = true;
            return;
        }

        // At each entry, `Outline::read` asks `reader` for the entry's length. The reader knows the length of
        // an untouched plain entry from before the edit, and parses the other entries.
        let mut reader = EntryReader::new(&self.written_entries);
        let parsed = Outline::read(&self.text, self.forced_kind, |rest| reader.read_length(rest));
        let Some((outline, entry_nodes)) = parsed else {
            self.is_broken = true;
            return;
        };

        let parsed_entries = reader.into_parsed_entries();
        let old_entries = std::mem::take(&mut self.written_entries);
        self.written_entries = renew_entries(old_entries, parsed_entries, &entry_nodes);
        self.outline = outline;
        self.is_broken = false;
        self.name_index = OnceLock::new();
    }
}

/// Whether the splice changes something in `span`, and nothing outside it.
fn stays_inside(splice: &Splice, span: &Range<usize>) -> bool {
    splice.touches(span) && span.start <= splice.range.start && splice.range.end <= span.end
}

/// Parses a text that is exactly one JSON value, with no space around it.
fn single_value(text: &str) -> Option<Node<'_>> {
    let node = Node::parse(text).ok()?;
    let fills_text = node.text.len() == text.len();
    if fills_text && !has_too_many_values(text) { Some(node) } else { None }
}
