//! A catalog or override as text: entries with stable ids, edits and undo.
//!
//! The text is the document. Every change is a splice, after which only what it touched is read again.

mod entries;
mod fields;
mod history;
mod merge;
mod outline;
mod slot;
#[cfg(test)]
pub mod tests;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use entries::{EntryEdit, first_revision, next_revision};
pub use fields::{Edit, EntryText, edited, field_keys};
use foldhash::{HashMap, HashMapExt};
pub use history::{History, Typing};
pub use merge::{Conflict, Merge, Side};
use outline::Outline;
pub use slot::{EntryId, ParsedEntry, Slot};

use crate::base::json::{Abridged, Member, Node, Object, Splice, is_crowded, is_too_deep};
use crate::base::text::Encoding;
use crate::upstream::eigent::{Catalog, Entry, FileKind, Scope, recognised_kind};

#[derive(Clone, Debug)]
pub struct Document {
    /// Shared with copies, the saved text and the draft until the next edit.
    text: Arc<String>,
    pub encoding: Encoding,
    forced: Option<FileKind>,
    /// While the syntax is broken, this and the slots describe the last text that was whole.
    outline: Outline,
    slots: Vec<Slot>,
    broken: bool,
    /// The entry in which the syntax broke, if nothing outside it has changed since.
    broken_entry: Option<usize>,
    /// Made on demand, for each version.
    index: OnceLock<Index>,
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
            encoding,
            forced,
            outline,
            slots: Vec::new(),
            broken: false,
            broken_entry: None,
            index: OnceLock::new(),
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

    pub fn kind(&self) -> FileKind {
        self.outline.kind
    }

    pub fn is_catalog(&self) -> bool {
        self.kind() == FileKind::Catalog
    }

    pub fn is_broken(&self) -> bool {
        self.broken
    }

    /// Whether brackets nest past the limit. Plain entries cannot, so they are not looked at.
    pub fn is_too_deep(&self) -> bool {
        is_too_deep(&self.abridged().text)
    }

    /// Whether the text was meant as a catalog or an override, whatever it is read as.
    pub fn is_recognised(&self) -> bool {
        recognised_kind(&self.text).is_some()
    }

    /// The text without most of its plain entries, which is where to look for whatever is wrong with it.
    pub fn abridged(&self) -> Abridged {
        let plain = self.slots.iter().filter(|slot| !slot.is_stale && slot.reading.is_plain);
        let spans: Vec<_> = plain.map(|slot| slot.span.clone()).collect();
        Abridged::new(&self.text, &spans)
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn index_of(&self, id: EntryId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.id == id)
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
        self.index().firsts.get(scope).copied()
    }

    pub fn find(&self, scope: &Scope) -> Option<&Slot> {
        self.slots.get(self.position(scope)?)
    }

    /// Each entry whose names another has too, with such another.
    pub fn twins(&self) -> &BTreeMap<usize, usize> {
        &self.index().twins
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
        Catalog::new(self.revision().unwrap_or_default().to_owned(), self.entries().cloned())
    }

    /// Returns the splice that takes the change back.
    pub fn apply(&mut self, splice: &Splice) -> Splice {
        let start = splice.range.start;
        let inverse = Splice::new(start..start + splice.text.len(), &self.text[splice.range.clone()]);
        let holds =
            |span: &Range<usize>| splice.touches(span) && span.start <= start && splice.range.end <= span.end;
        let slot = self.index_at(start).filter(|&index| holds(&self.slots[index].span));
        let revision = self.root().and_then(|root| root.get("revision")).map(Node::span).filter(holds);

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
            Node::parse(text)
                .ok()
                .filter(|node| is_local && node.text.len() == text.len() && !is_crowded(text))
        };
        if let Some((index, node)) = slot.and_then(|i| Some((i, value_at(self.slots[i].span.clone())?))) {
            (self.slots[index].reading, self.slots[index].is_stale) = (ParsedEntry::new(node).into(), false);
            (self.broken, self.index) = (false, OnceLock::new());
        } else if let Some(node) = revision.and_then(|span| value_at(splice.moved(&span))) {
            self.outline.revision = node.as_str().map(String::from);
        } else {
            self.split();
            self.broken_entry = slot.filter(|_| is_local);
        }
        inverse
    }

    fn split(&mut self) {
        let mut kept = self
            .slots
            .iter()
            .filter(|slot| !slot.is_stale && slot.reading.is_plain)
            .peekable();
        // An untouched entry is skipped by its length, and a plain new one is parsed as it is met.
        let mut met = Vec::new();
        let read_item = |rest: Node| {
            while kept.next_if(|slot| slot.span.start < rest.start).is_some() {}
            let known = kept.next_if(|slot| slot.span.start == rest.start).map(|slot| slot.span.len());
            known.or_else(|| Some(met.push_mut(Slot::plain(rest)?).span.len()))
        };
        let found = (!is_crowded(&self.text))
            .then(|| Outline::read(&self.text, self.forced, read_item))
            .flatten();
        self.broken = found.is_none();
        if let Some((outline, nodes)) = found {
            self.slots = slot::renew(std::mem::take(&mut self.slots), met, &nodes);
            (self.outline, self.index) = (outline, OnceLock::new());
        }
    }
}

#[derive(Clone, Debug)]
struct Index {
    firsts: HashMap<Scope, usize>,
    twins: BTreeMap<usize, usize>,
}

impl Index {
    fn new(slots: &[Slot]) -> Self {
        let (mut firsts, mut twins) = (HashMap::with_capacity(slots.len()), BTreeMap::new());
        for (index, slot) in slots.iter().enumerate() {
            let first = slot
                .reading
                .scope()
                .map_or(index, |scope| *firsts.entry(scope.clone()).or_insert(index));
            if first != index {
                twins.insert(index, first);
                twins.entry(first).or_insert(index);
            }
        }
        Self { firsts, twins }
    }
}
