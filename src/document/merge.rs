//! Three-way merging by entry, for a file that changed on disk under unsaved edits.

use foldhash::{HashMap, HashSet};

use super::{Document, Slot};
use crate::eigent::Scope;
use crate::json::tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Mine,
    Theirs,
}

/// A part that both sides changed, each in its own way. `None` is an entry that the side removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub title: String,
    pub mine: Option<String>,
    pub theirs: Option<String>,
}

#[derive(Clone, Debug)]
enum Part {
    Settled(String),
    /// An index into the conflicts.
    Open(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Merge {
    pub conflicts: Vec<Conflict>,
    /// The text around the entries, with [`HOLE`] in their place.
    frame: Option<Part>,
    entries: Vec<Part>,
    /// Before the first entry, between two, and after the last.
    gaps: [String; 3],
}

/// Stands for the entries in a frame. Well-formed JSON cannot hold it.
const HOLE: char = '\0';

/// An entry's scope, and how many entries before it have the same.
type Key<'a> = (Option<&'a Scope>, usize);

impl Merge {
    pub fn new(base: &Document, mine: &Document, theirs: &Document) -> Self {
        let by_entry = || {
            let same_shape = base.shape() == mine.shape() && base.shape() == theirs.shape();
            same_shape.then_some(())?;
            Some(Self::by_entry([Parts::new(base)?, Parts::new(mine)?, Parts::new(theirs)?]))
        };
        by_entry().unwrap_or_else(|| {
            let mut merge = Self::default();
            let texts = [base, mine, theirs].map(|document| Some(document.text()));
            merge.entries = merge.settle(|| "The whole file".to_owned(), texts).into_iter().collect();
            merge
        })
    }

    fn by_entry(sides: [Parts; 3]) -> Self {
        let [base, mine, theirs] = &sides;
        let mut merge = Self::default();
        let frames = sides.each_ref().map(|side| Some(side.frame.as_str()));
        merge.frame = merge.settle(|| "The settings around the entries".to_owned(), frames);

        let (lead, other) = if mine.is_reordered(base) { (mine, theirs) } else { (theirs, mine) };
        merge.gaps = lead.gaps.clone().or_else(|| other.gaps.clone()).unwrap_or_default();
        // What only the other side has stays behind the entry that it follows there.
        let mut followers: HashMap<Option<Key>, Vec<Key>> = HashMap::default();
        let mut anchor = None;
        for key in &other.order {
            if lead.texts.contains_key(key) {
                anchor = Some(*key);
            } else {
                followers.entry(anchor).or_default().push(*key);
            }
        }
        for anchor in std::iter::once(None).chain(lead.order.iter().copied().map(Some)) {
            for key in anchor.into_iter().chain(followers.remove(&anchor).unwrap_or_default()) {
                let title = || key.0.map_or("An entry".to_owned(), Scope::to_string);
                let part = merge.settle(title, sides.each_ref().map(|side| side.texts.get(&key).copied()));
                merge.entries.extend(part);
            }
        }
        merge
    }

    fn settle(
        &mut self,
        title: impl Fn() -> String,
        [base, mine, theirs]: [Option<&str>; 3],
    ) -> Option<Part> {
        let winner = if mine == base || mine == theirs {
            theirs
        } else if same_tokens(theirs, base) {
            mine
        } else if same_tokens(mine, base) || same_tokens(mine, theirs) {
            theirs
        } else {
            self.conflicts.push(Conflict {
                title: title(),
                mine: mine.map(Into::into),
                theirs: theirs.map(Into::into),
            });
            return Some(Part::Open(self.conflicts.len() - 1));
        };
        winner.map(|text| Part::Settled(text.to_owned()))
    }

    /// The merged text, given a side for each conflict.
    pub fn text(&self, choices: &[Side]) -> String {
        let chosen = |part| self.chosen(part, choices);
        let [opening, between, closing] = &self.gaps;
        let entries: Vec<_> = self.entries.iter().filter_map(chosen).collect();
        let list = if entries.is_empty() {
            String::new()
        } else {
            [opening, &entries.join(between), closing].map(String::as_str).concat()
        };
        match self.frame.as_ref().and_then(chosen) {
            Some(frame) => frame.replacen(HOLE, &list, 1),
            None => list,
        }
    }

    fn chosen<'a>(&'a self, part: &'a Part, choices: &[Side]) -> Option<&'a str> {
        match *part {
            Part::Settled(ref text) => Some(text),
            Part::Open(index) if choices.get(index) == Some(&Side::Theirs) => {
                self.conflicts[index].theirs.as_deref()
            }
            Part::Open(index) => self.conflicts[index].mine.as_deref(),
        }
    }
}

impl Conflict {
    /// One side as it is shown.
    pub fn shown(&self, side: Side) -> Option<String> {
        let text = if side == Side::Mine { &self.mine } else { &self.theirs };
        text.as_ref().map(|text| text.replace(HOLE, "…"))
    }
}

/// Equal but for the space between tokens.
fn same_tokens(a: Option<&str>, b: Option<&str>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => a == b || tokens(a).map(|t| &a[t.span]).eq(tokens(b).map(|t| &b[t.span])),
        _ => a == b,
    }
}

/// One side, taken apart.
struct Parts<'a> {
    frame: String,
    order: Vec<Key<'a>>,
    texts: HashMap<Key<'a>, &'a str>,
    gaps: Option<[String; 3]>,
}

impl<'a> Parts<'a> {
    fn new(document: &'a Document) -> Option<Self> {
        let (text, slots) = (document.text(), document.slots());
        let hole = match (document.list(), slots) {
            (Some((list, _)), _) => list.node.start + 1..list.node.end() - 1,
            (None, [only]) if !document.is_broken() => only.span.clone(),
            _ => return None,
        };
        let gaps = slots.first().zip(slots.last()).map(|(first, last)| {
            let opening = &text[hole.start..first.span.start];
            let between = slots.get(1).map(|second| text[first.span.end..second.span.start].to_owned());
            [
                opening.to_owned(),
                between.unwrap_or(format!(",{opening}")),
                text[last.span.end..hole.end].to_owned(),
            ]
        });
        let mut seen: HashMap<Option<&Scope>, usize> = HashMap::default();
        let key = |slot: &'a Slot| {
            // An override is one entry, whatever its names become.
            let scope = slot.reading.scope().filter(|_| document.is_catalog());
            (scope, *seen.entry(scope).and_modify(|n| *n += 1).or_default())
        };
        let order: Vec<_> = slots.iter().map(key).collect();
        let texts = order.iter().copied().zip(slots.iter().map(|slot| document.node(slot).text)).collect();
        Some(Self {
            frame: format!("{}{HOLE}{}", &text[..hole.start], &text[hole.end..]),
            order,
            texts,
            gaps,
        })
    }

    fn is_reordered(&self, base: &Self) -> bool {
        let shared: HashSet<_> = self.order.iter().filter(|key| base.texts.contains_key(key)).collect();
        let is_shared = |key: &&Key<'a>| shared.contains(key);
        !self.order.iter().filter(is_shared).eq(base.order.iter().filter(is_shared))
    }
}
