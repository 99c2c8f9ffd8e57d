//! Works out the splices that add, replace and remove whole entries.
//!
//! Nothing here changes the document: the caller applies the [`Splice`]. New text copies the layout of the
//! text around it, such as its indentation, line breaks and order of keys.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{Document, EntryText, WrittenEntry};
use crate::base::json::{Children, Node, Object, Splice, Style, ValueKind};
use crate::upstream::eigent::{CATALOG_KEYS, Entry, Scope};

/// How many entries on each side are searched for a layout to copy. Without a limit, inserting many entries
/// would take quadratic time.
const NEIGHBOURS_SEARCHED: usize = 100;

/// A change to one entry. Its index counts the entries as they are before any of the changes.
#[derive(Clone, Debug)]
pub enum EntryEdit<'a> {
    /// Gives an entry other values. A valid entry keeps its layout.
    Replace(usize, &'a Entry),
    /// Replaces an entry with exactly this text.
    ReplaceText(usize, EntryText),
    Remove(usize),
    /// Inserts an entry before the one at this index, or last if the index is past the end.
    /// It takes the layout of a neighbour.
    Insert(usize, &'a Entry),
    /// Inserts exactly this text, at the same place as `Insert` would.
    InsertText(usize, EntryText),
}

impl Document {
    /// The outermost object, if the document is a catalog and its syntax is whole.
    fn catalog_root(&self) -> Option<Object<'_>> {
        if self.is_catalog() { self.root() } else { None }
    }

    /// The catalog's `models` list. `None` if there is no such list, or the syntax is broken.
    pub(super) fn models_list(&self) -> Option<Node<'_>> {
        let models = self.catalog_root()?.get("models")?;
        if models.kind() == ValueKind::Array { Some(models) } else { None }
    }

    /// Whether entries can be added and removed: the syntax is whole, and this is a catalog with a list.
    pub fn has_models_list(&self) -> bool {
        self.models_list().is_some()
    }

    /// A copy of the entry's text.
    pub fn entry_text(&self, written_entry: &WrittenEntry) -> EntryText {
        EntryText(self.node(written_entry).text.to_owned())
    }

    /// The smallest splice that gives an entry this text.
    pub fn splice_to_rewrite(&self, written_entry: &WrittenEntry, text: &EntryText) -> Splice {
        Splice::between(self.node(written_entry).text, &text.0).shifted(written_entry.span.start)
    }

    /// The splice that turns `written_entry` into `entry`. A valid entry keeps its layout, and an invalid
    /// one takes a neighbour's.
    fn splice_to_replace(&self, written_entry: &WrittenEntry, entry: &Entry) -> Splice {
        let mut text = if written_entry.parsed.entry().is_some() {
            self.entry_text(written_entry)
        } else {
            let index = self
                .written_entries
                .partition_point(|other| other.span.start < written_entry.span.start);
            self.text_like_neighbour(entry, index)
        };
        text.update_to_match(entry);
        self.splice_to_rewrite(written_entry, &text)
    }

    /// Writes `entry` in the layout of an entry near `index`, or else in that of the catalog's top level.
    fn text_like_neighbour(&self, entry: &Entry, index: usize) -> EntryText {
        if let Some(neighbour) = self.plain_neighbour(index) {
            let mut text = self.entry_text(neighbour);
            text.update_to_match(entry);
            return text;
        }
        let style = match self.root() {
            Some(root) if self.has_models_list() => Style::of_members(&root).inner(),
            _ => Style::default(),
        };
        EntryText(style.render(&entry.to_value()))
    }

    /// The nearest entry that is valid and repeats no key. One before `index` is preferred.
    fn plain_neighbour(&self, index: usize) -> Option<&WrittenEntry> {
        let (before, after) = self.written_entries.split_at(index.min(self.written_entries.len()));
        let backwards = before.iter().rev().take(NEIGHBOURS_SEARCHED);
        let forwards = after.iter().take(NEIGHBOURS_SEARCHED);
        backwards.chain(forwards).find(|entry| entry.parsed.is_plain)
    }

    /// One splice that makes all the edits, worked out in linear time. A removal wins over a replacement.
    ///
    /// `None` if an index is wrong, the syntax is broken, or there is no list to add to or remove from.
    pub fn splice_to_edit_entries<'a>(
        &self,
        edits: impl IntoIterator<Item = EntryEdit<'a>>,
    ) -> Option<Splice> {
        let mut replaced: BTreeMap<usize, Splice> = BTreeMap::new();
        let mut removed: BTreeSet<usize> = BTreeSet::new();
        let mut inserted: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for edit in edits {
            match edit {
                EntryEdit::Replace(index, entry) => {
                    replaced.insert(index, self.splice_to_replace(self.editable_entry(index)?, entry));
                }
                EntryEdit::ReplaceText(index, text) => {
                    replaced.insert(index, self.splice_to_rewrite(self.editable_entry(index)?, &text));
                }
                EntryEdit::Remove(index) => {
                    // This only checks that the entry can be edited.
                    self.editable_entry(index)?;
                    removed.insert(index);
                }
                EntryEdit::Insert(index, entry) => {
                    let text = self.text_like_neighbour(entry, index);
                    inserted.entry(index).or_default().push(text.0);
                }
                EntryEdit::InsertText(index, text) => inserted.entry(index).or_default().push(text.0),
            }
        }
        replaced.retain(|index, _| !removed.contains(index));

        let mut splices = Vec::new();
        if !removed.is_empty() || !inserted.is_empty() {
            let node = self.models_list()?;
            let spans = self.written_entries.iter().map(|entry| entry.span.clone()).collect();
            let style = Style::of_members(&self.root()?);
            splices = Children { node, spans }.remove_and_insert(&removed, &inserted, &style);
        }
        splices.extend(replaced.into_values());
        Some(Splice::combined(&self.text, splices))
    }

    /// The entry at this index. `None` also while the syntax is broken, because its span is then outdated.
    fn editable_entry(&self, index: usize) -> Option<&WrittenEntry> {
        if self.is_broken() { None } else { self.written_entries.get(index) }
    }

    /// The splice that inserts entries before the one at `index`, or last if the index is past the end.
    pub fn splice_to_insert<'a>(
        &self,
        index: usize,
        entries: impl IntoIterator<Item = &'a Entry>,
    ) -> Option<Splice> {
        self.splice_to_edit_entries(entries.into_iter().map(|entry| EntryEdit::Insert(index, entry)))
    }

    pub fn splice_to_remove(&self, index: usize) -> Option<Splice> {
        self.splice_to_edit_entries([EntryEdit::Remove(index)])
    }

    /// The splice that sets one of a catalog's top-level keys, such as `revision`.
    pub fn splice_to_set_top_level(&self, key: &str, value: &Value) -> Option<Splice> {
        Some(self.catalog_root()?.splice_to_set(key, value, &CATALOG_KEYS))
    }

    /// The first of `stem`, `stem-2`, `stem-3` and so on that no entry on this platform has as its model.
    pub fn free_name(&self, platform: &str, stem: &str) -> String {
        let mut name = stem.to_owned();
        let mut number = 1;
        while self.find(&Scope::new(platform, &name)).is_some() {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }
}
