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

use super::outcome::{Merge, MergePart, MergedEntry};
use super::parts::HOLE;
use super::three_way::Side;

// These have the width that git's markers have unless an attribute says otherwise.
const OURS_MARKER: &str = "<<<<<<< ours";
const MIDDLE_MARKER: &str = "=======";
const THEIRS_MARKER: &str = ">>>>>>> theirs";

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

    /// Writes each entry with the comma after it, if another of these entries follows.
    fn write_leading_entries(&self, entries: &[MergedEntry], writer: &mut MarkerWriter) {
        let mut space_before = self.space_before_entries.as_str();
        for (index, entry) in entries.iter().enumerate() {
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

/// Builds a text in which each conflict marker is on a line of its own.
struct MarkerWriter {
    text: String,
    line_break: &'static str,
    /// Whether a closing marker has just ended the line, so that a line break after it would be one too many.
    is_after_marker: bool,
}

impl MarkerWriter {
    fn new(line_break: &'static str) -> Self {
        Self { text: String::new(), line_break, is_after_marker: false }
    }

    /// Writes text that both sides have.
    fn write(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        if self.is_after_marker {
            self.text += without_leading_line_break(text);
        } else {
            self.text += text;
        }
        self.is_after_marker = false;
    }

    fn write_conflict(&mut self, ours: &str, theirs: &str) {
        let line_prefix = self.start_marker_line();
        self.write_marker(OURS_MARKER);
        self.write_side(&line_prefix, ours);
        self.write_marker(MIDDLE_MARKER);
        self.write_side(&line_prefix, theirs);
        self.write_marker(THEIRS_MARKER);
        self.is_after_marker = true;
    }

    /// Makes the text end at the start of a line, and returns what was cut off to go before each side.
    ///
    /// That is the indentation, or else an entry's closing brace. If only one side adds an entry after that
    /// one, this gives it the line `},` and the other side `}`, and no line starts with a comma. Any other
    /// unfinished line is ended.
    fn start_marker_line(&mut self) -> String {
        let line_start = match self.text.rfind('\n') {
            Some(line_break_offset) => line_break_offset + 1,
            None => 0,
        };
        let unfinished_line = self.text[line_start..].trim();
        if unfinished_line.is_empty() || unfinished_line == "}" {
            return self.text.split_off(line_start);
        }
        self.text += self.line_break;
        String::new()
    }

    fn write_marker(&mut self, marker: &str) {
        self.text += marker;
        self.text += self.line_break;
    }

    /// Writes one side of a conflict as whole lines, or nothing if it would be blank.
    fn write_side(&mut self, line_prefix: &str, side_text: &str) {
        let lines = format!("{line_prefix}{side_text}");
        if lines.trim().is_empty() {
            return;
        }
        self.text += &lines;
        if !lines.ends_with('\n') {
            self.text += self.line_break;
        }
    }

    /// Writes the lines that both texts start and end with once, and all between them as one conflict.
    fn write_marking_differences(&mut self, ours: &str, theirs: &str) {
        if ours == theirs {
            self.write(ours);
            return;
        }

        let head_bytes = shared_bytes(lines(ours), lines(theirs));
        let (head, our_rest) = ours.split_at(head_bytes);
        let their_rest = &theirs[head_bytes..];

        let tail_bytes = shared_bytes(lines(our_rest).rev(), lines(their_rest).rev());
        let (our_middle, tail) = our_rest.split_at(our_rest.len() - tail_bytes);
        let their_middle = &their_rest[..their_rest.len() - tail_bytes];

        self.write(head);
        self.write_conflict(our_middle, their_middle);
        if !tail.is_empty() {
            // This doesn't go through `write`, which would drop an empty line at the start of the tail.
            self.text += tail;
            self.is_after_marker = false;
        }
    }
}

fn without_leading_line_break(text: &str) -> &str {
    text.strip_prefix('\n').or(text.strip_prefix("\r\n")).unwrap_or(text)
}

/// The lines of a text, each with its line break.
fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive('\n')
}

/// The total length of the lines that come before the first pair that differs.
fn shared_bytes<'a>(
    our_lines: impl Iterator<Item = &'a str>,
    their_lines: impl Iterator<Item = &'a str>,
) -> usize {
    let mut bytes = 0;
    for (our_line, their_line) in our_lines.zip(their_lines) {
        if our_line != their_line {
            break;
        }
        bytes += our_line.len();
    }
    bytes
}
