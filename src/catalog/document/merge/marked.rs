//! Writes a merge as git leaves one, with markers around each conflict. Git's "ours" is [`Side::Mine`].
//!
//! ```text
//! {"models": [
//!   {A},
//! <<<<<<< ours
//!   {our B},
//! =======
//!   {their B},
//! >>>>>>> theirs
//!   {C}
//! ]}
//! ```
//!
//! The markers go around whole entries and their commas, so keeping either side gives well-formed JSON. The
//! *frame* is the text around the entries, with [`HOLE`] in their place.

use std::borrow::Cow;

use super::marker_writer::MarkerWriter;
use super::outcome::{Merge, MergePart, MergedEntry};
use super::parts::HOLE;
use super::three_way::Side;

/// One side's frame, cut where the entries go.
struct FrameHalves<'a> {
    before_entries: &'a str,
    after_entries: &'a str,
}

impl Merge {
    /// Puts both texts whole between markers. This is for when one of them cannot be read.
    pub fn marked_whole(ours: &str, theirs: &str) -> String {
        let mut writer = MarkerWriter::new("\n");
        writer.write_conflict(ours, theirs);
        writer.text
    }

    /// The merged text, with markers around each conflict.
    pub fn marked_text(&self) -> String {
        // The closure picks the side that wins each conflict.
        let our_frame = self.frame_text(|_| Side::Mine);
        let their_frame = self.frame_text(|_| Side::Theirs);
        let our_halves = self.split_frame(&our_frame);
        let their_halves = self.split_frame(&their_frame);

        let our_texts = [our_halves.before_entries, our_halves.after_entries, &self.space_before_entries];
        let is_crlf = our_texts.iter().any(|text| text.contains("\r\n"));
        let mut writer = MarkerWriter::new(if is_crlf { "\r\n" } else { "\n" });

        writer.write_marking_differences(our_halves.before_entries, their_halves.before_entries);
        self.write_entries(&mut writer);
        writer.write_marking_differences(our_halves.after_entries, their_halves.after_entries);
        writer.text
    }

    /// If the file wasn't merged entry by entry, the frame is the whole text, and counts as the first half.
    fn split_frame<'a>(&self, frame: &'a str) -> FrameHalves<'a> {
        if self.is_by_entry
            && let Some((before_entries, after_entries)) = frame.split_once(HOLE)
        {
            return FrameHalves { before_entries, after_entries };
        }
        FrameHalves { before_entries: frame, after_entries: "" }
    }

    /// The entry's text if this side wins every conflict. `None` if this side doesn't have the entry.
    fn entry_text<'a>(&'a self, entry: &'a MergedEntry, side: Side) -> Option<Cow<'a, str>> {
        self.part_text(&entry.part, |_| side)
    }

    fn is_on_both_sides(&self, entry: &MergedEntry) -> bool {
        self.entry_text(entry, Side::Mine).is_some() && self.entry_text(entry, Side::Theirs).is_some()
    }

    /// Writes all that goes between the brackets of the list.
    ///
    /// The *leading* entries go up to the last entry that both sides have, and the *trailing* entries are the
    /// rest. In `[A, B, C]`, where only one side has C, the leading text is `A, B` and the trailing text is
    /// `, C`. That is a single conflict, so neither side is left with a comma at the end of the list.
    fn write_entries(&self, writer: &mut MarkerWriter) {
        let leading_count = match self.entries.iter().rposition(|entry| self.is_on_both_sides(entry)) {
            Some(last_shared) => last_shared + 1,
            None => 0,
        };
        let (leading, trailing) = self.entries.split_at(leading_count);

        self.write_leading_entries(leading, writer);
        if !trailing.is_empty() {
            let ours = self.trailing_text(leading, trailing, Side::Mine);
            let theirs = self.trailing_text(leading, trailing, Side::Theirs);
            writer.write_conflict(&ours, &theirs);
        }
        writer.write(if self.entries.is_empty() {
            &self.space_in_empty_list
        } else {
            &self.space_after_entries
        });
    }

    /// Writes each entry with the comma after it, if another of these entries follows. So a side that lacks
    /// one of them lacks its comma too.
    fn write_leading_entries(&self, entries: &[MergedEntry], writer: &mut MarkerWriter) {
        let mut space_before = self.space_before_entries.as_str();
        for (index, entry) in entries.iter().enumerate() {
            // `separator_before` is the comma and the space between an entry and the one before it.
            let (comma, space_after) = match entries.get(index + 1) {
                Some(next_entry) => split_after_comma(&next_entry.separator_before),
                None => ("", ""),
            };

            writer.write(space_before);
            if let MergePart::Settled(text) = &entry.part {
                writer.write(text);
                writer.write(comma);
            } else {
                let ours = self.text_with_comma(entry, comma, Side::Mine);
                let theirs = self.text_with_comma(entry, comma, Side::Theirs);
                writer.write_conflict(&ours, &theirs);
            }
            space_before = space_after;
        }
    }

    /// One side's text of the entry, followed by `comma`. It is empty if the side doesn't have the entry.
    fn text_with_comma(&self, entry: &MergedEntry, comma: &str, side: Side) -> String {
        match self.entry_text(entry, side) {
            Some(text) => format!("{text}{comma}"),
            None => String::new(),
        }
    }

    /// The `trailing` entries that one side has, each with the comma and the space before it.
    fn trailing_text(&self, leading: &[MergedEntry], trailing: &[MergedEntry], side: Side) -> String {
        let mut text = String::new();
        for entry in trailing {
            let Some(entry_text) = self.entry_text(entry, side) else { continue };
            let is_first_in_list = leading.is_empty() && text.is_empty();
            text += if is_first_in_list { &self.space_before_entries } else { &entry.separator_before };
            text += &entry_text;
        }
        text
    }
}

/// Splits the text between two entries into the part up to and including the comma, and the space after it.
fn split_after_comma(gap: &str) -> (&str, &str) {
    match gap.find(',') {
        Some(comma_offset) => gap.split_at(comma_offset + 1),
        None => ("", gap),
    }
}
