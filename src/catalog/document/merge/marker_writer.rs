//! Builds a text with git's conflict markers, from pieces that both sides share and pieces in which they
//! differ.
//!
//! A piece may start or end in the middle of a line, but each marker needs a line of its own. So the writer
//! adds line breaks around the markers, and then leaves out a piece's own line break right after one.

// These have the width that git's markers have unless an attribute says otherwise.
const OURS_MARKER: &str = "<<<<<<< ours";

const MIDDLE_MARKER: &str = "=======";

const THEIRS_MARKER: &str = ">>>>>>> theirs";

/// Builds a text in which each conflict marker is on a line of its own.
pub(super) struct MarkerWriter {
    pub(super) text: String,
    line_break: &'static str,
    /// Whether a closing marker has just ended the line, so that a line break after it would be one too many.
    is_after_marker: bool,
}

impl MarkerWriter {
    pub(super) fn new(line_break: &'static str) -> Self {
        Self { text: String::new(), line_break, is_after_marker: false }
    }

    /// Writes text that both sides have.
    pub(super) fn write(&mut self, text: &str) {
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

    pub(super) fn write_conflict(&mut self, ours: &str, theirs: &str) {
        let line_prefix = self.start_marker_line();
        self.write_marker(OURS_MARKER);
        self.write_side(&line_prefix, ours);
        self.write_marker(MIDDLE_MARKER);
        self.write_side(&line_prefix, theirs);
        self.write_marker(THEIRS_MARKER);
        self.is_after_marker = true;
    }

    /// Makes the text end at the start of a line, as a marker needs. Returns what was cut off for that, which
    /// has to go in front of each side.
    ///
    /// That is usually the indentation. But if only our side adds an entry at the end of the list, the last
    /// entry's closing brace is cut off too, so that no line starts with a comma:
    ///
    /// ```text
    /// <<<<<<< ours
    ///   },
    ///   {"new": "entry"}
    /// =======
    ///   }
    /// >>>>>>> theirs
    /// ```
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
    pub(super) fn write_marking_differences(&mut self, ours: &str, theirs: &str) {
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
