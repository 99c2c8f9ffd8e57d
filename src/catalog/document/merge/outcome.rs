//! The result of a merge, and its text once the user has chosen a side for each conflict.
//!
//! The result is kept in parts: the entries, and the *frame*, which is the text around them with [`HOLE`] in
//! their place. A part is either settled, or refers to the conflicts that decide it.
//!
//! The two *sides*, "mine" and "theirs", are versions of the file that both started from the *base*.

use std::borrow::Cow;

use super::parts::HOLE;
use super::three_way::Side;
use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::document::EntryText;
use crate::upstream::eigent::Field;

/// Something that both sides changed, each in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// What the conflict is over, such as "azure/team-batch, revision".
    pub title: Shown,
    /// My text. `None` if my side doesn't have the entry.
    pub mine: Option<String>,
    /// Their text. `None` if their side doesn't have the entry.
    pub theirs: Option<String>,
    /// Whether the base is known. Without it, an addition on one side looks like a removal on the other.
    pub has_base: bool,
}

impl Conflict {
    fn text(&self, side: Side) -> Option<&str> {
        match side {
            Side::Mine => self.mine.as_deref(),
            Side::Theirs => self.theirs.as_deref(),
        }
    }

    /// One side's text for showing. If the conflict is over the frame, an ellipsis stands for the entries.
    pub fn source(&self, side: Side) -> Option<String> {
        self.text(side).map(|text| text.replace(HOLE, "…"))
    }

    /// The side that has the entry, if only one does. Choosing that side loses no entry.
    pub fn only_side_with_entry(&self) -> Option<Side> {
        match (&self.mine, &self.theirs) {
            (Some(_), None) => Some(Side::Mine),
            (None, Some(_)) => Some(Side::Theirs),
            _ => None,
        }
    }
}

/// What became of one entry, or of the frame.
#[derive(Clone, Debug)]
pub(super) enum MergePart {
    /// The part has no conflict, and this is its text.
    Settled(String),
    /// The whole part is one of [`Merge::conflicts`].
    Disputed { conflict_index: usize },
    /// An entry that has conflicts over some of its fields only.
    ByKey {
        /// The entry with every change that only one side made, and with my values in the disputed fields.
        merged: EntryText,
        their_text: EntryText,
        disputes: Vec<FieldDispute>,
    },
}

/// The fields of an entry that one of [`Merge::conflicts`] decides.
#[derive(Clone, Debug)]
pub(super) struct FieldDispute {
    pub conflict_index: usize,
    pub fields: Vec<Field>,
}

/// One entry of the merged list.
#[derive(Clone, Debug)]
pub(super) struct MergedEntry {
    /// The comma and the space that go before the entry, unless it ends up first.
    pub separator_before: String,
    pub part: MergePart,
}

/// Two versions of a file, merged as far as that is possible without asking the user.
#[derive(Clone, Debug, Default)]
pub struct Merge {
    pub conflicts: Vec<Conflict>,
    /// Whether the file was merged entry by entry. It isn't if a side is unchanged, or is not a catalog or an
    /// override. The frame is then the whole text, and there are no entries.
    pub is_by_entry: bool,
    /// `None` counts as an empty text.
    pub(super) frame: Option<MergePart>,
    pub(super) entries: Vec<MergedEntry>,
    /// The space before the first entry.
    pub(super) space_before_entries: String,
    /// The space after the last entry.
    pub(super) space_after_entries: String,
    /// The space between the list's brackets if no entry is left.
    pub(super) space_in_empty_list: String,
}

impl Merge {
    /// Records a conflict, and returns its index.
    pub(super) fn add_conflict(&mut self, conflict: Conflict) -> usize {
        self.conflicts.push(conflict);
        self.conflicts.len() - 1
    }

    /// The merged text. `choices` has a side for each conflict, and a missing one counts as [`Side::Mine`].
    pub fn text(&self, choices: &[Side]) -> String {
        let chosen_side = |conflict_index: usize| choices.get(conflict_index).copied().unwrap_or(Side::Mine);
        let frame = self.frame_text(chosen_side);
        if !self.is_by_entry {
            return frame.into_owned();
        }

        let mut list = String::new();
        for entry in &self.entries {
            let Some(text) = self.part_text(&entry.part, chosen_side) else { continue };
            let is_first = list.is_empty();
            list += if is_first { &self.space_before_entries } else { &entry.separator_before };
            list += &text;
        }
        list += if list.is_empty() { &self.space_in_empty_list } else { &self.space_after_entries };
        frame.replacen(HOLE, &list, 1)
    }

    /// The frame's text, given the side that is chosen for each conflict's index.
    pub(super) fn frame_text(&self, chosen_side: impl Fn(usize) -> Side) -> Cow<'_, str> {
        let Some(frame) = &self.frame else { return Cow::default() };
        self.part_text(frame, chosen_side).unwrap_or_default()
    }

    /// A part's text, given the side that is chosen for each conflict's index. `None` if the part is an entry
    /// that the chosen side doesn't have.
    pub(super) fn part_text<'a>(
        &'a self,
        part: &'a MergePart,
        chosen_side: impl Fn(usize) -> Side,
    ) -> Option<Cow<'a, str>> {
        match part {
            MergePart::Settled(text) => Some(Cow::Borrowed(text)),
            MergePart::Disputed { conflict_index } => {
                let conflict = &self.conflicts[*conflict_index];
                conflict.text(chosen_side(*conflict_index)).map(Cow::Borrowed)
            }
            MergePart::ByKey { merged, their_text, disputes } => {
                let mut their_fields = Vec::new();
                for dispute in disputes {
                    if chosen_side(dispute.conflict_index) == Side::Theirs {
                        their_fields.extend(&dispute.fields);
                    }
                }
                Some(Cow::Owned(merged.with_fields_from(their_text, &their_fields).0))
            }
        }
    }

    /// A sentence that tells the user what became of the two sides, given these choices.
    pub fn summary(&self, choices: &[Side]) -> String {
        let my_count = choices.iter().filter(|&&side| side == Side::Mine).count();
        let their_count = choices.len() - my_count;
        if choices.is_empty() {
            "Merged both sides.".to_owned()
        } else if !self.is_by_entry && their_count == 0 {
            "Kept your side, and dropped the other.".to_owned()
        } else if !self.is_by_entry && my_count == 0 {
            "Took the other side, and dropped yours.".to_owned()
        } else {
            let conflicts = count(choices.len(), "conflict", "conflicts");
            format!("Settled {conflicts}: {my_count} your way and {their_count} theirs.")
        }
    }
}
