//! Three-way merging by entry: for git, and for a file that changed on disk under unsaved edits.
//!
//! An entry that one side changed is taken whole, with its bytes. One that both changed is merged by key.

mod keys;
mod marked;
mod outcome;
mod parts;
mod renames;
#[cfg(test)]
mod tests;

use foldhash::HashMap;
pub use outcome::{Conflict, Merge, Side};
use outcome::{MergeItem, MergePart};
use parts::{EntryKey, PartVersion, Parts};

use super::Document;
use crate::base::json::{MarkedVersions, repaired};
use crate::base::redact::Shown;

/// One thing in each of the three versions. `base` is `None` if there is no such version.
#[derive(Clone, Copy)]
struct ThreeWay<T> {
    base: Option<T>,
    mine: T,
    theirs: T,
}

impl<T> ThreeWay<T> {
    fn map<U>(self, mut each: impl FnMut(T) -> U) -> ThreeWay<U> {
        ThreeWay { base: self.base.map(&mut each), mine: each(self.mine), theirs: each(self.theirs) }
    }
}

impl<'a> ThreeWay<Option<&'a str>> {
    /// Layout is never a conflict.
    fn layout(self) -> Option<&'a str> {
        if self.base == Some(self.mine) { self.theirs.or(self.mine) } else { self.mine.or(self.theirs) }
    }
}

impl Merge {
    /// An empty `base` is a file that both sides created.
    pub fn new(base: &Document, mine: &Document, theirs: &Document) -> Self {
        Self::of(ThreeWay { base: Some(base), mine, theirs })
    }

    /// The two sides of a text with git's conflict markers, wherever those cut it. [`Side::Mine`] is git's "ours".
    /// `None` if it has none, or they are incomplete.
    pub fn of_markers(text: &str) -> Option<Self> {
        // Git merges lines, so a side can be left with a comma too many or too few.
        let read = |text: String| {
            let document = Document::new(text);
            document
                .is_broken()
                .then(|| repaired(document.text()))
                .flatten()
                .map_or(document, Document::new)
        };
        let MarkedVersions { ours, base, theirs } = MarkedVersions::of(text)?;
        let (base, mine, theirs) = (base.map(read), read(ours), read(theirs));
        Some(Self::of(ThreeWay {
            base: base.as_ref().filter(|base| !base.is_broken()),
            mine: &mine,
            theirs: &theirs,
        }))
    }

    fn of(documents: ThreeWay<&Document>) -> Self {
        let ThreeWay { base, mine, theirs } = documents;
        let is_unchanged = |side: &Document| base.is_some_and(|base| base.text() == side.text());
        let by_entry = || {
            (mine.kind() == theirs.kind() && !is_unchanged(mine) && !is_unchanged(theirs)).then_some(())?;
            let base = match base {
                Some(base) if base.text().trim().is_empty() => Some(Parts::default()),
                base => base.filter(|base| base.kind() == mine.kind()).and_then(Parts::new),
            };
            let (mut mine, mut theirs) = (Parts::new(mine)?, Parts::new(theirs)?);
            base.iter().for_each(|base| renames::pair(base, &mut mine, &mut theirs));
            Some(Self::by_entry(ThreeWay { base: base.as_ref(), mine: &mine, theirs: &theirs }))
        };
        by_entry().unwrap_or_else(|| {
            let mut merge = Self::default();
            let texts = documents.map(|document| Some(PartVersion::Text(document.text())));
            merge.frame = merge.settle(|| "The whole file".into(), texts);
            merge
        })
    }

    fn by_entry(sides: ThreeWay<&Parts>) -> Self {
        let mut merge = Self { is_by_entry: true, ..Self::default() };
        let frames = sides.map(|side| Some(PartVersion::Frame(&side.frame)));
        merge.frame = merge.settle(|| "The keys around the entries, such as the revision".into(), frames);
        merge.opening = sides.map(|side| side.opening).layout().unwrap_or_default().to_owned();
        merge.closing = sides.map(|side| side.closing).layout().unwrap_or_default().to_owned();
        merge.blank = sides.map(|side| side.blank).layout().unwrap_or_default().to_owned();
        let usual_gap = sides
            .map(|side| side.usual_gap)
            .layout()
            .map_or(format!(",{}", merge.opening), str::to_owned);

        for key in order(sides) {
            let entries = sides.map(|side| side.entries.get(&key));
            let title = || key.scope.map_or("An entry".into(), |scope| scope.shown());
            if let Some(part) = merge.settle(title, entries.map(|entry| Some(entry?.version))) {
                let gap = entries.map(|entry| entry?.gap).layout().unwrap_or(&usual_gap).to_owned();
                merge.items.push(MergeItem { gap, part });
            }
        }
        merge
    }

    /// `None` if the outcome is that the thing is gone.
    fn settle(
        &mut self,
        title: impl Fn() -> Shown,
        ThreeWay { base, mine, theirs }: ThreeWay<Option<PartVersion>>,
    ) -> Option<MergePart> {
        let bytes = |version: Option<PartVersion>| version.map(|version| version.text().to_owned());
        let is_copy = |a: Option<PartVersion>, b: Option<PartVersion>| {
            a.map(PartVersion::text) == b.map(PartVersion::text)
        };
        let is_alike = |a: Option<PartVersion>, b: Option<PartVersion>| {
            a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| a.says_the_same(b))
        };
        let winner = match base {
            Some(base) if is_copy(mine, base) => theirs,
            Some(base) if is_alike(theirs, base) => mine,
            Some(base) if is_alike(mine, base) => theirs,
            _ if is_alike(mine, theirs) => mine,
            _ => {
                if let (Some(PartVersion::Entry(mine, _)), Some(PartVersion::Entry(theirs, _))) =
                    (mine, theirs)
                    && let Some(part) = self.by_key(
                        &title(),
                        ThreeWay { base: base.flatten().map(PartVersion::text), mine, theirs },
                    )
                {
                    return Some(part);
                }
                let (mine, theirs, has_base) = (bytes(mine), bytes(theirs), base.is_some());
                self.conflicts.push(Conflict { title: title(), mine, theirs, has_base });
                return Some(MergePart::Open(self.conflicts.len() - 1));
            }
        };
        bytes(winner).map(MergePart::Settled)
    }
}

/// The order of the side that reordered, with what only the other has behind the entry that it follows there.
fn order<'a>(ThreeWay { base, mine, theirs }: ThreeWay<&Parts<'a>>) -> Vec<EntryKey<'a>> {
    let mine_leads = base.is_some_and(|base| mine.is_reordered(base));
    let (lead, other) = if mine_leads { (mine, theirs) } else { (theirs, mine) };
    let mut followers: HashMap<Option<EntryKey>, Vec<EntryKey>> = HashMap::default();
    let mut anchor = None;
    for key in &other.order {
        if lead.entries.contains_key(key) {
            anchor = Some(*key);
        } else {
            followers.entry(anchor).or_default().push(*key);
        }
    }
    let anchors = std::iter::once(None).chain(lead.order.iter().copied().map(Some));
    anchors
        .flat_map(|anchor| anchor.into_iter().chain(followers.remove(&anchor).unwrap_or_default()))
        .collect()
}
