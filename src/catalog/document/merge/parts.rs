//! One side of a merge, taken apart.

use foldhash::{HashMap, HashMapExt};

use super::outcome::HOLE;
use crate::base::json::{Node, tokens};
use crate::catalog::document::{Document, ParsedEntry};
use crate::upstream::eigent::Scope;

/// What makes two sides' entries the same entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct EntryKey<'a> {
    pub scope: Option<&'a Scope>,
    /// How many entries before it have the same scope.
    repeat: usize,
}

#[derive(Clone, Copy)]
pub(super) enum PartVersion<'a> {
    Text(&'a str),
    Frame(&'a str),
    Entry(&'a str, &'a ParsedEntry),
}

impl<'a> PartVersion<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Text(text) | Self::Frame(text) | Self::Entry(text, _)) = self;
        text
    }

    /// Equal but for layout and the order of keys.
    pub fn says_the_same(self, other: Self) -> bool {
        let value = |frame: &str| Node::parse(&frame.replace(HOLE, "0")).ok()?.to_value();
        match (self, other) {
            _ if self.text() == other.text() => true,
            (Self::Entry(_, a), Self::Entry(_, b)) if a.is_plain && b.is_plain => a.entry() == b.entry(),
            (Self::Frame(a), Self::Frame(b)) => value(a).is_some_and(|a| Some(a) == value(b)),
            _ => {
                let words = |text: &'a str| tokens(text).map(|token| &text[token.span]);
                words(self.text()).eq(words(other.text()))
            }
        }
    }
}

pub(super) struct Placed<'a> {
    pub version: PartVersion<'a>,
    /// The comma and space before it. The first has none.
    pub gap: Option<&'a str>,
}

#[derive(Default)]
pub(super) struct Parts<'a> {
    pub frame: String,
    pub order: Vec<EntryKey<'a>>,
    pub entries: HashMap<EntryKey<'a>, Placed<'a>>,
    pub opening: Option<&'a str>,
    pub closing: Option<&'a str>,
    pub blank: Option<&'a str>,
    pub usual_gap: Option<&'a str>,
}

impl<'a> Parts<'a> {
    pub fn new(document: &'a Document) -> Option<Self> {
        let (text, slots) = (document.text(), document.slots());
        let hole = match (document.list(), slots) {
            (Some((list, _)), _) => list.node.start + 1..list.node.end() - 1,
            (None, [only]) if !document.is_broken() => only.span.clone(),
            _ => return None,
        };
        let gap = |index: usize| {
            Some(&text[slots.get(index.checked_sub(1)?)?.span.end..slots.get(index)?.span.start])
        };
        let mut parts = Self {
            frame: format!("{}{HOLE}{}", &text[..hole.start], &text[hole.end..]),
            order: Vec::with_capacity(slots.len()),
            entries: HashMap::with_capacity(slots.len()),
            opening: slots.first().map(|first| &text[hole.start..first.span.start]),
            closing: slots.last().map(|last| &text[last.span.end..hole.end]),
            blank: slots.is_empty().then(|| &text[hole]),
            usual_gap: gap(1),
        };
        let mut repeats: HashMap<Option<&Scope>, usize> = HashMap::default();
        for (index, slot) in slots.iter().enumerate() {
            // An override is one entry, whatever its names become.
            let mut key =
                EntryKey { scope: slot.reading.scope().filter(|_| document.is_catalog()), repeat: 0 };
            if parts.entries.contains_key(&key) {
                key.repeat = *repeats.entry(key.scope).and_modify(|count| *count += 1).or_insert(1);
            }
            let version = PartVersion::Entry(document.node(slot).text, &slot.reading);
            parts.entries.insert(key, Placed { version, gap: gap(index) });
            parts.order.push(key);
        }
        Some(parts)
    }

    pub fn is_reordered(&self, base: &Self) -> bool {
        let ours = self.order.iter().filter(|key| base.entries.contains_key(key));
        !ours.eq(base.order.iter().filter(|key| self.entries.contains_key(key)))
    }
}
