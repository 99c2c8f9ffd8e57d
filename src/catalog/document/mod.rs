//! A catalog or override as text: entries with stable ids, edits and undo. Imports `json` and `eigent`.
//!
//! The text is the document. Every change is a splice, after which only what it touched is read again.

mod entries;
mod fields;
mod first_read;
mod history;
mod index;
mod merge;
mod outline;
mod slot;
#[cfg(test)]
pub mod tests;
mod untouched;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use entries::{EntryEdit, first_revision};
pub use fields::{Edit, EntryText, field_keys};
pub use history::{History, Typing};
use index::{Index, LastFound};
pub use merge::{Conflict, Merge, Side};
use outline::Outline;
pub use outline::{FileKind, Shape};
pub use slot::{EntryId, Reading, Slot};
use untouched::Untouched;

use crate::base::json::{Abridged, MAX_DEPTH, Member, Node, Object, Splice, is_too_deep};
use crate::upstream::eigent::{Catalog, Entry, Scope};

pub const CATALOG_KEYS: [&str; 3] = ["schema_version", "revision", "models"];

/// How the file's bytes were written. Eigent reads only the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16,
}

#[derive(Clone, Debug)]
pub struct Document {
    /// Shared with copies, the saved text and the draft until the next edit.
    text: Arc<String>,
    untouched: Untouched,
    pub encoding: Encoding,
    forced: Option<FileKind>,
    /// While the syntax is broken, this and the slots describe the last text that was whole.
    outline: Outline,
    slots: Vec<Slot>,
    last_found: LastFound,
    broken: bool,
    /// The entry in which the syntax broke, if nothing outside it has changed since.
    broken_entry: Option<usize>,
    /// The plain entries in a text that has been broken from the start.
    salvaged: Vec<Range<usize>>,
    /// Both are made on demand, and then follow the edits that stay inside one entry.
    index: OnceLock<Index>,
    preview: OnceLock<Catalog>,
}

impl Document {
    pub fn new(text: impl Into<String>) -> Self {
        Self::read(text.into(), Encoding::Utf8, None)
    }

    pub fn sharing(text: &Arc<String>) -> Self {
        Self::read(text.clone(), Encoding::Utf8, None)
    }

    pub fn read(text: impl Into<Arc<String>>, encoding: Encoding, forced: Option<FileKind>) -> Self {
        let text = text.into();
        let outline = Outline::guess(&text, forced);
        let mut document = Self {
            text,
            untouched: Untouched::default(),
            encoding,
            forced,
            outline,
            slots: Vec::new(),
            last_found: LastFound::default(),
            broken: false,
            broken_entry: None,
            salvaged: Vec::new(),
            index: OnceLock::new(),
            preview: OnceLock::new(),
        };
        document.split();
        document
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn shared_text(&self) -> &Arc<String> {
        &self.text
    }

    /// Once it has been true of a `version`, asking again compares only what the edits since then span.
    pub fn has_text(&mut self, version: &Arc<String>) -> bool {
        self.untouched.equals(&self.text, version)
    }

    pub fn shape(&self) -> Shape {
        self.outline.shape
    }

    pub fn is_catalog(&self) -> bool {
        self.shape() == Shape::Catalog
    }

    pub fn is_broken(&self) -> bool {
        self.broken
    }

    /// Whether brackets nest past the limit. Plain entries cannot, so they are not looked at.
    pub fn is_too_deep(&self) -> bool {
        let around = self
            .slots
            .first()
            .zip(self.slots.last())
            .map(|(first, last)| first.span.start + self.text.len() - last.span.end);
        if self.broken || !self.is_catalog() || around.is_none_or(|bytes| bytes >= 2 * MAX_DEPTH) {
            return is_too_deep(&self.abridged().text);
        }
        // An entry stands two levels deep.
        let mut others = self.slots.iter().filter(|slot| !slot.reading.is_plain);
        others.any(|slot| is_too_deep(&format!("[[{}", self.node(slot).text)))
    }

    /// Whether any entry is valid as it stands, even in a broken text.
    pub fn has_plain_entry(&self) -> bool {
        !self.salvaged.is_empty() || self.slots.iter().any(|slot| !slot.is_stale && slot.reading.is_plain)
    }

    /// The text without most of its plain entries, which is where to look for whatever is wrong with it.
    pub fn abridged(&self) -> Abridged {
        let plain = self.slots.iter().filter(|slot| !slot.is_stale && slot.reading.is_plain);
        let spans: Vec<_> =
            plain.map(|slot| slot.span.clone()).chain(self.salvaged.iter().cloned()).collect();
        Abridged::new(&self.text, &spans)
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn index_of(&self, id: EntryId) -> Option<usize> {
        self.last_found.find(&self.slots, id)
    }

    pub fn slot(&self, id: EntryId) -> Option<&Slot> {
        self.slots.get(self.index_of(id)?)
    }

    /// The entry whose text holds `offset`.
    pub fn slot_at(&self, offset: usize) -> Option<&Slot> {
        self.slots.get(self.index_at(offset)?)
    }

    fn index_at(&self, offset: usize) -> Option<usize> {
        let index = self.slots.partition_point(|slot| slot.span.end <= offset);
        self.slots.get(index).filter(|slot| slot.span.start <= offset).and(Some(index))
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.slots))
    }

    /// Where the first entry with these names stands, valid or not.
    pub fn position(&self, scope: &Scope) -> Option<usize> {
        self.index().first(scope)
    }

    pub fn find(&self, scope: &Scope) -> Option<&Slot> {
        self.slots.get(self.position(scope)?)
    }

    /// Each entry whose names another has too, with such another.
    pub fn twins(&self) -> &std::collections::BTreeMap<usize, usize> {
        self.index().twins()
    }

    /// The entry's text. While the syntax is broken it may be no value at all.
    pub fn node(&self, slot: &Slot) -> Node<'_> {
        Node::at(&self.text, slot.span.clone())
    }

    /// The outermost object, if the text is one.
    pub fn root(&self) -> Option<Object<'_>> {
        let at = |span: &Range<usize>| Node::at(&self.text, span.clone());
        let node = at(self.outline.root.as_ref().filter(|_| !self.broken)?);
        let members = self.outline.members.iter().map(|(key, value)| Member::new(at(key), at(value)));
        Some(Object { node, members: members.collect() })
    }

    /// A catalog's top-level revision, if it is text.
    pub fn revision(&self) -> Option<&str> {
        self.outline.revision.as_deref().filter(|_| self.is_catalog())
    }

    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.slots.iter().filter_map(|slot| slot.reading.entry())
    }

    /// The valid entries as a catalog. It is Eigent's only if the checks find no error.
    pub fn preview(&self) -> Catalog {
        let mut preview =
            self.preview.get_or_init(|| Catalog::new(String::new(), self.entries().cloned())).clone();
        self.revision().unwrap_or_default().clone_into(&mut preview.revision);
        preview
    }

    /// Returns the splice that takes the change back.
    pub fn apply(&mut self, splice: &Splice) -> Splice {
        let start = splice.range.start;
        let inverse = Splice::new(start..start + splice.text.len(), &self.text[splice.range.clone()]);
        let holds =
            |span: &Range<usize>| splice.touches(span) && span.start <= start && splice.range.end <= span.end;
        let slot = self.index_at(start).filter(|&index| holds(&self.slots[index].span));
        let revision = self.root().and_then(|root| root.get("revision")).map(Node::span).filter(holds);

        self.untouched.follow(splice, &self.text);
        Arc::make_mut(&mut self.text).replace_range(splice.range.clone(), &splice.text);
        self.outline.follow(splice);
        let before = self.slots.partition_point(|slot| slot.span.end <= start);
        for slot in &mut self.slots[before..] {
            slot.is_stale |= splice.touches(&slot.span);
            slot.span = splice.moved(&slot.span);
        }

        // A change that leaves one value one value cannot have altered anything around it.
        let is_local = self.is_catalog() && (!self.broken || (slot.is_some() && slot == self.broken_entry));
        let value_at = |span: Range<usize>| {
            let text = &self.text[span];
            Node::parse(text).ok().filter(|node| is_local && node.text.len() == text.len())
        };
        if let Some((index, node)) = slot.and_then(|i| Some((i, value_at(self.slots[i].span.clone())?))) {
            self.reread(index, Reading::new(node));
            self.broken = false;
        } else if let Some(node) = revision.and_then(|span| value_at(splice.moved(&span))) {
            self.outline.revision = node.as_str().map(String::from);
        } else {
            self.split();
            self.broken_entry = slot.filter(|_| is_local);
        }
        inverse
    }

    fn reread(&mut self, index: usize, reading: Reading) {
        let slot = &mut self.slots[index];
        let (before, after) = (std::mem::replace(&mut slot.reading, reading.into()), &slot.reading);
        slot.is_stale = false;
        // The preview leaves out the later of two entries with the same names, so it cannot follow them.
        let had_no_twin = self.index.get().is_some_and(|known| !known.twins().contains_key(&index));
        if self.index.get_mut().is_some_and(|known| !known.follow(index, before.scope(), after.scope())) {
            self.index.take();
        }
        let follows = |preview: &mut Catalog| match (before.entry(), after.entry()) {
            (Some(old), Some(new)) => had_no_twin && preview.replace(&old.scope, new.clone()),
            (old, new) => old.is_none() && new.is_none(),
        };
        if !self.preview.get_mut().is_some_and(follows) {
            self.preview.take();
        }
    }

    fn split(&mut self) {
        self.salvaged.clear();
        let found = if self.slots.is_empty() {
            first_read::read(&self.text, self.forced).map_err(|spans| self.salvaged = spans).ok()
        } else {
            let mut untouched =
                self.slots.iter().filter(|slot| !slot.is_stale && slot.reading.is_plain).peekable();
            let found = Outline::read(&self.text, self.forced, |rest| {
                while untouched.next_if(|slot| slot.span.start < rest.start).is_some() {}
                untouched.next_if(|slot| slot.span.start == rest.start).map(|slot| slot.span.len())
            });
            found.map(|(outline, nodes)| (outline, slot::renew(std::mem::take(&mut self.slots), &nodes)))
        };
        self.broken = found.is_none();
        if let Some(found) = found {
            (self.outline, self.slots) = found;
            (self.index, self.preview) = Default::default();
        }
    }
}
