//! A merge's result, and its text once each conflict has a side.

use std::borrow::Cow;

use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::document::EntryText;
use crate::upstream::eigent::Field;

/// Stands for the entries in the text around them. Well-formed JSON cannot hold it.
pub(super) const HOLE: char = '\0';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Mine,
    Theirs,
}

/// A part that both sides changed, each in its own way. `None` is an entry that the side does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub title: Shown,
    pub mine: Option<String>,
    pub theirs: Option<String>,
    /// Without a base, an addition on one side looks like a removal on the other.
    pub has_base: bool,
}

impl Conflict {
    pub(super) fn side(&self, side: Side) -> Option<&str> {
        if side == Side::Mine { &self.mine } else { &self.theirs }.as_deref()
    }

    /// One side as source text, with an ellipsis for the entries if it is the text around them.
    pub fn source(&self, side: Side) -> Option<String> {
        self.side(side).map(|text| text.replace(HOLE, "…"))
    }

    /// The choice that loses no entry, if only one side has it.
    pub fn keeping_side(&self) -> Option<Side> {
        match (&self.mine, &self.theirs) {
            (Some(_), None) => Some(Side::Mine),
            (None, Some(_)) => Some(Side::Theirs),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum MergePart {
    Settled(String),
    /// An index into the conflicts.
    Open(usize),
    /// An entry with every change that only one side made. The conflicts are over its other keys.
    ByKey {
        merged: EntryText,
        theirs: EntryText,
        open: Vec<(usize, Vec<Field>)>,
    },
}

#[derive(Clone, Debug)]
pub(super) struct MergeItem {
    /// The comma and space before it, unless it comes first.
    pub gap: String,
    pub part: MergePart,
}

#[derive(Clone, Debug, Default)]
pub struct Merge {
    pub conflicts: Vec<Conflict>,
    /// False if a side is unchanged, or is no catalog or override. The frame is then the whole text.
    pub is_by_entry: bool,
    /// The text around the entries, with [`HOLE`] in their place.
    pub(super) frame: Option<MergePart>,
    pub(super) items: Vec<MergeItem>,
    /// The space before the first entry, after the last, and in a list that has none.
    pub(super) opening: String,
    pub(super) closing: String,
    pub(super) blank: String,
}

impl Merge {
    /// The merged text, given a side for each conflict.
    pub fn text(&self, choices: &[Side]) -> String {
        let chosen = |part| self.side(part, |index| choices.get(index).copied().unwrap_or(Side::Mine));
        let mut list = String::new();
        for item in &self.items {
            if let Some(text) = chosen(&item.part) {
                list.extend([if list.is_empty() { &self.opening } else { &item.gap }, &*text]);
            }
        }
        list += if list.is_empty() { &self.blank } else { &self.closing };
        let frame = self.frame.as_ref().and_then(chosen).unwrap_or_default();
        if self.is_by_entry { frame.replacen(HOLE, &list, 1) } else { frame.into_owned() }
    }

    pub(super) fn side<'a>(
        &'a self,
        part: &'a MergePart,
        choice: impl Fn(usize) -> Side,
    ) -> Option<Cow<'a, str>> {
        match part {
            MergePart::Settled(text) => Some(text.into()),
            MergePart::Open(index) => self.conflicts[*index].side(choice(*index)).map(Cow::from),
            MergePart::ByKey { merged, theirs, open } => {
                let taken = open.iter().filter(|(index, _)| choice(*index) == Side::Theirs);
                Some(super::keys::with(merged, taken.flat_map(|(_, fields)| fields), theirs).0.into())
            }
        }
    }

    /// What became of the two sides, given these choices.
    pub fn outcome(&self, choices: &[Side]) -> String {
        let [mine, theirs] =
            [Side::Mine, Side::Theirs].map(|side| choices.iter().filter(|it| **it == side).count());
        match (mine, theirs) {
            (0, 0) => "Merged both sides.".to_owned(),
            (_, 0) if !self.is_by_entry => "Kept your side, and dropped the other.".to_owned(),
            (0, _) if !self.is_by_entry => "Took the other side, and dropped yours.".to_owned(),
            _ => format!(
                "Settled {}: {mine} your way and {theirs} theirs.",
                count(mine + theirs, "conflict", "conflicts")
            ),
        }
    }
}
