//! Takes one version of a file apart for merging. The file is a catalog, which has a list of entries, or an
//! override, which is a single entry.
//!
//! The parts are its entries and its *frame*, which is the text around the entries. The space between the
//! entries is kept too, so that the merged file can be put together with the same layout. For example, the
//! frame of `{"models": [A, B]}` is `{"models": [␀]}`, where `␀` stands for [`HOLE`].

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;

use crate::base::json::{Node, tokens};
use crate::catalog::document::{Document, ParsedEntry};
use crate::upstream::eigent::Scope;

/// Marks the place of the entries in a frame. Well-formed JSON cannot contain this character.
pub(super) const HOLE: char = '\0';

/// Matches up the entries of different versions: entries with equal keys are the same entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct EntryKey<'a> {
    /// The entry's platform and model. `None` if it lacks one of them, or is an override.
    pub scope: Option<&'a Scope>,
    /// How many entries before this one have the same scope.
    repeat: usize,
}

/// One part of a file, as one version has it.
#[derive(Clone, Copy)]
pub(super) enum PartVersion<'a> {
    /// The whole text of a file that wasn't taken apart.
    WholeFile(&'a str),
    Frame(&'a str),
    Entry {
        text: &'a str,
        parsed: &'a ParsedEntry,
    },
}

impl<'a> PartVersion<'a> {
    pub fn text(self) -> &'a str {
        match self {
            Self::WholeFile(text) | Self::Frame(text) | Self::Entry { text, .. } => text,
        }
    }

    /// Whether the two differ at most in layout. The order of keys counts as layout in frames, and in plain
    /// entries, which are valid and repeat no key.
    pub fn is_equivalent_to(self, other: Self) -> bool {
        if self.text() == other.text() {
            return true;
        }
        match (self, other) {
            (Self::Entry { parsed: first, .. }, Self::Entry { parsed: second, .. })
                if first.is_plain && second.is_plain =>
            {
                first.entry() == second.entry()
            }
            (Self::Frame(first), Self::Frame(second)) => {
                let first_value = frame_value(first);
                first_value.is_some() && first_value == frame_value(second)
            }
            _ => token_texts(self.text()).eq(token_texts(other.text())),
        }
    }
}

/// Parses a frame, with a number in its hole to make it well-formed.
fn frame_value(frame: &str) -> Option<Value> {
    let text = frame.replace(HOLE, "0");
    Node::parse(&text).ok()?.to_value()
}

/// The JSON tokens of a text, without the space between them.
fn token_texts(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).map(|token| &text[token.span])
}

/// One entry of a version.
pub(super) struct ListedEntry<'a> {
    text: &'a str,
    pub parsed: &'a ParsedEntry,
    /// The comma and the space before the entry. `None` for the first entry.
    pub separator_before: Option<&'a str>,
}

impl<'a> ListedEntry<'a> {
    pub fn version(&self) -> PartVersion<'a> {
        PartVersion::Entry { text: self.text, parsed: self.parsed }
    }
}

/// One version of a file, taken apart.
#[derive(Default)]
pub(super) struct Parts<'a> {
    /// The text around the entries, with [`HOLE`] in their place.
    pub frame: String,
    /// The keys of `entries`, in the order of the text.
    pub order: Vec<EntryKey<'a>>,
    pub entries: HashMap<EntryKey<'a>, ListedEntry<'a>>,
    /// The space before the first entry. `None` if there are no entries.
    pub space_before_entries: Option<&'a str>,
    /// The space after the last entry. `None` if there are no entries.
    pub space_after_entries: Option<&'a str>,
    /// The space between the brackets of an empty list. `None` if there are entries.
    pub space_in_empty_list: Option<&'a str>,
    /// The comma and the space between the first two entries, if there are two.
    pub usual_separator: Option<&'a str>,
}

impl<'a> Parts<'a> {
    /// `None` if the syntax is broken, or the document has neither a list of models nor an override.
    pub fn new(document: &'a Document) -> Option<Self> {
        let text = document.text();
        let written_entries = document.written_entries();
        let hole = entries_span(document)?;
        let second_entry_index = 1;
        let mut parts = Self {
            frame: format!("{}{HOLE}{}", &text[..hole.start], &text[hole.end..]),
            order: Vec::with_capacity(written_entries.len()),
            entries: HashMap::with_capacity(written_entries.len()),
            space_before_entries: written_entries.first().map(|first| &text[hole.start..first.span.start]),
            space_after_entries: written_entries.last().map(|last| &text[last.span.end..hole.end]),
            space_in_empty_list: if written_entries.is_empty() { Some(&text[hole]) } else { None },
            usual_separator: text_before_entry(document, second_entry_index),
        };

        let mut repeats_by_scope: HashMap<Option<&Scope>, usize> = HashMap::default();
        for (index, written_entry) in written_entries.iter().enumerate() {
            // An override's one entry is the same entry in every version, whatever its names become.
            let scope = if document.is_catalog() { written_entry.parsed.scope() } else { None };
            let mut key = EntryKey { scope, repeat: 0 };
            if parts.entries.contains_key(&key) {
                let repeats = repeats_by_scope.entry(scope).or_insert(0);
                *repeats += 1;
                key.repeat = *repeats;
            }

            let entry = ListedEntry {
                text: document.node(written_entry).text,
                parsed: &written_entry.parsed,
                separator_before: text_before_entry(document, index),
            };
            parts.entries.insert(key, entry);
            parts.order.push(key);
        }
        Some(parts)
    }

    /// Whether the entries that this version shares with `base` are in another order than there.
    pub fn is_reordered(&self, base: &Self) -> bool {
        let order_here = self.order.iter().filter(|key| base.entries.contains_key(key));
        let order_in_base = base.order.iter().filter(|key| self.entries.contains_key(key));
        order_here.ne(order_in_base)
    }
}

/// The span between the brackets of a catalog's list, or the span of an override's one entry.
fn entries_span(document: &Document) -> Option<Range<usize>> {
    if let Some(list) = document.models_list() {
        return Some(list.start + 1..list.end() - 1);
    }
    match document.written_entries() {
        [only_entry] if !document.is_broken() => Some(only_entry.span.clone()),
        _ => None,
    }
}

/// The text between the entry at `index` and the one before it. `None` unless both exist.
fn text_before_entry(document: &Document, index: usize) -> Option<&str> {
    let previous = document.written_entries().get(index.checked_sub(1)?)?;
    let written_entry = document.written_entries().get(index)?;
    Some(&document.text()[previous.span.end..written_entry.span.start])
}
