//! Splices that add, replace and remove whole entries.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{Document, EntryText, Slot};
use crate::base::json::{Children, Splice, Style, ValueKind};
use crate::base::redact::holds_credential;
use crate::upstream::eigent::{CATALOG_KEYS, Entry, MAX_REVISION, Scope, is_revision_char};

/// A change to one entry. Indices are those of the document before any change.
#[derive(Clone, Debug)]
pub enum EntryEdit<'a> {
    Replace(usize, &'a Entry),
    Rewrite(usize, EntryText),
    Remove(usize),
    /// Before the entry at this index, in its neighbour's style.
    Insert(usize, &'a Entry),
    InsertText(usize, EntryText),
}

impl Document {
    /// The `models` list and the style around it. `None` if entries cannot be added.
    pub(super) fn list(&self) -> Option<(Children<'_>, Style)> {
        let root = self.root().filter(|_| self.is_catalog())?;
        let node = root.get("models").filter(|node| node.kind() == ValueKind::Array)?;
        let spans = self.slots.iter().map(|slot| slot.span.clone()).collect();
        Some((Children { node, spans }, Style::of(&root)))
    }

    pub fn takes_entries(&self) -> bool {
        let models = self.root().and_then(|root| root.get("models"));
        self.is_catalog() && models.is_some_and(|node| node.kind() == ValueKind::Array)
    }

    pub fn entry_text(&self, slot: &Slot) -> EntryText {
        EntryText(self.node(slot).text.to_owned())
    }

    pub fn rewrite(&self, slot: &Slot, text: &EntryText) -> Splice {
        Splice::between(self.node(slot).text, &text.0).shifted(slot.span.start)
    }

    /// Makes a slot say `entry`. A valid one keeps its layout.
    pub fn replace(&self, slot: &Slot, entry: &Entry) -> Splice {
        let mut text = match slot.reading.entry() {
            Some(_) => self.entry_text(slot),
            None => {
                self.styled(entry, self.slots.partition_point(|other| other.span.start < slot.span.start))
            }
        };
        text.become_entry(entry);
        self.rewrite(slot, &text)
    }

    /// `entry` in the style of the nearest plain entry before `index`, or else after it.
    fn styled(&self, entry: &Entry, index: usize) -> EntryText {
        // Further off, the search would make many insertions quadratic.
        const REACH: usize = 100;
        let (before, after) = self.slots.split_at(index.min(self.slots.len()));
        let mut near = before.iter().rev().take(REACH).chain(after.iter().take(REACH));
        let Some(neighbour) = near.find(|slot| slot.reading.is_plain) else {
            let root = self.root().filter(|_| self.takes_entries());
            let style = root.map_or_else(Style::default, |root| Style::of(&root).inner());
            return EntryText(style.render(&entry.to_value()));
        };
        let mut text = self.entry_text(neighbour);
        text.become_entry(entry);
        text
    }

    /// All the edits as one splice, in linear time. An entry that is removed takes no other edit.
    /// `None` if an index is wrong, the syntax is broken, or there is no list to add to or remove from.
    pub fn edit_entries<'a>(&self, edits: impl IntoIterator<Item = EntryEdit<'a>>) -> Option<Splice> {
        let slot = |index: usize| self.slots.get(index).filter(|_| !self.broken);
        let (mut changed, mut removed) = (BTreeMap::new(), BTreeSet::new());
        let mut inserted: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for edit in edits {
            match edit {
                EntryEdit::Replace(index, entry) => {
                    changed.extend([(index, self.replace(slot(index)?, entry))])
                }
                EntryEdit::Rewrite(index, text) => {
                    changed.extend([(index, self.rewrite(slot(index)?, &text))])
                }
                EntryEdit::Remove(index) => removed.extend([slot(index).and(Some(index))?]),
                EntryEdit::Insert(index, entry) => {
                    inserted.entry(index).or_default().push(self.styled(entry, index).0)
                }
                EntryEdit::InsertText(index, text) => inserted.entry(index).or_default().push(text.0),
            }
        }
        changed.retain(|index, _| !removed.contains(index));
        let mut splices = Vec::new();
        if !removed.is_empty() || !inserted.is_empty() {
            let (list, style) = self.list()?;
            splices = list.edited(&removed, &inserted, &style);
        }
        Some(Splice::combined(&self.text, splices.into_iter().chain(changed.into_values())))
    }

    pub fn insert<'a>(&self, index: usize, entries: impl IntoIterator<Item = &'a Entry>) -> Option<Splice> {
        self.edit_entries(entries.into_iter().map(|entry| EntryEdit::Insert(index, entry)))
    }

    pub fn remove(&self, index: usize) -> Option<Splice> {
        self.edit_entries([EntryEdit::Remove(index)])
    }

    pub fn set_top_level(&self, key: &str, value: &Value) -> Option<Splice> {
        Some(self.root().filter(|_| self.is_catalog())?.set(key, value, &CATALOG_KEYS))
    }

    /// `stem`, with a number if the platform already has a model of that name.
    pub fn free_name(&self, platform: &str, stem: &str) -> String {
        let numbered = (2..).map(|n| format!("{stem}-{n}"));
        let mut names = std::iter::once(stem.to_owned()).chain(numbered);
        names
            .find(|name| self.find(&Scope::new(platform, name)).is_none())
            .unwrap_or_default()
    }
}

/// A valid first revision for a new entry.
pub fn first_revision(model: &str) -> String {
    let words: Vec<_> = model.split(|c| !is_revision_char(c)).filter(|word| !word.is_empty()).collect();
    let mut stem =
        if words.is_empty() || holds_credential(model) { "deployment".to_owned() } else { words.join("-") };
    stem.truncate(MAX_REVISION - 2);
    stem + "-1"
}

/// `a` becomes `a.1`, and `a.1` becomes `a.2`.
pub fn next_revision(revision: &str) -> String {
    let numbered = revision
        .rsplit_once('.')
        .and_then(|(stem, n)| Some((stem, n.parse::<u32>().ok()?)));
    let (stem, n) = numbered.unwrap_or((revision, 0));
    let suffix = format!(".{}", u64::from(n) + 1);
    stem.chars().take(MAX_REVISION - suffix.len()).chain(suffix.chars()).collect()
}
