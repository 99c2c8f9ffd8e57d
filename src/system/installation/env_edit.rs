//! Sets one variable in the text of a `.env` file, and undoes that.
//!
//! The file holds API keys, so no other byte may change. It may also have a block between two marker lines,
//! which Eigent rewrites whenever an integration is set up. A variable could get lost in that block, so an
//! edit avoids it where it can.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::dotenv::{self, BYTE_ORDER_MARK, Dotenv, Variables};

const BLOCK_START: &str = "# === MCP INTEGRATION ENV START ===";
const BLOCK_END: &str = "# === MCP INTEGRATION ENV END ===";

/// How to undo an edit. It is stored on disk, and holds nothing from the file's other lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EnvUndo {
    /// Put this value back. It is as it was written, with its quotes.
    Value(String),
    /// Remove the line that the edit added.
    RemoveLine {
        /// Whether the edit also added a line break to the line before, which had none.
        with_break: bool,
    },
}

/// The text of a `.env` file, and the one variable that is to be read or changed in it.
pub struct EnvFile<'a> {
    text: &'a str,
    /// The name of that variable.
    key: &'a str,
    /// The environment variables that a `${NAME}` in the file may refer to.
    environment: &'a Variables,
    parsed: Dotenv,
}

/// Where the variable's assignment is in the text, as ranges of bytes.
struct AssignmentSpans {
    /// The whole line, with its line break.
    line: Range<usize>,
    /// The value, with its quotes.
    value: Range<usize>,
}

/// One way to set the variable.
struct Edit {
    new_text: String,
    undo: EnvUndo,
}

impl<'a> EnvFile<'a> {
    pub fn new(text: &'a str, key: &'a str, environment: &'a Variables) -> Self {
        Self { text, key, environment, parsed: Dotenv::parse(text, environment) }
    }

    /// The variable's value as Eigent reads it.
    pub fn value(&self) -> Option<&str> {
        let assignment = self.parsed.get(self.key)?;
        Some(&assignment.value.text)
    }

    /// Returns a text in which the variable has `value`, and the way to undo that change.
    ///
    /// Returns `None` if no edit can do that and leave the other variables as they are.
    pub fn with_value(&self, value: &str) -> Option<(String, EnvUndo)> {
        let mut edit_inside_block = None;
        for edit in self.possible_edits(value) {
            let edited = self.reparse(&edit.new_text);
            if edited.value() != Some(value) || !self.has_same_other_variables(&edited) {
                continue;
            }
            if !edited.is_set_in_block() {
                return Some((edit.new_text, edit.undo));
            }
            if edit_inside_block.is_none() {
                edit_inside_block = Some(edit);
            }
        }
        edit_inside_block.map(|edit| (edit.new_text, edit.undo))
    }

    /// Returns a text in which the variable has moved out of Eigent's block, with the same value.
    ///
    /// Returns `None` if it isn't in the block, or can't be moved.
    pub fn moved_out_of_block(&self) -> Option<String> {
        if !self.is_set_in_block() {
            return None;
        }

        let text_without_line = self.splice(self.assignment_spans()?.line, "")?;
        let without_line = self.reparse(&text_without_line);
        if !self.has_same_other_variables(&without_line) {
            return None;
        }

        let (new_text, _undo) = without_line.with_value(self.value()?)?;
        if self.reparse(&new_text).is_set_in_block() {
            return None;
        }
        Some(new_text)
    }

    /// Returns the text with an earlier edit undone. Whatever else was written to the file since then stays.
    ///
    /// Returns `None` if the variable isn't set on a single line, or if another variable would change.
    pub fn after_undo(&self, undo: &EnvUndo) -> Option<String> {
        let spans = self.assignment_spans()?;
        let is_last_line = spans.line.end == self.text.len();
        let new_text = match undo {
            EnvUndo::Value(old_value) => self.splice(spans.value, old_value)?,
            EnvUndo::RemoveLine { with_break: true } if is_last_line => {
                without_final_line_break(&self.text[..spans.line.start]).to_owned()
            }
            EnvUndo::RemoveLine { .. } => self.splice(spans.line, "")?,
        };

        if !self.has_same_other_variables(&self.reparse(&new_text)) {
            return None;
        }
        Some(new_text)
    }

    /// The ways to set the variable, from the most preferred to the least. None of them is checked yet.
    fn possible_edits(&self, value: &str) -> Vec<Edit> {
        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let new_line = dotenv::assignment_line(self.key, value) + line_break;
        let mut edits = Vec::new();

        // Replace the value where it stands.
        if let Some(spans) = self.assignment_spans()
            && let Some(old_value) = self.text.get(spans.value.clone())
            && let Some(new_text) = self.splice(spans.value, &dotenv::quote_value(value))
        {
            edits.push(Edit { new_text, undo: EnvUndo::Value(old_value.to_owned()) });
        }

        // Add a line at the end.
        let needs_break = !self.text.is_empty() && !self.text.ends_with(['\n', '\r']);
        let added_break = if needs_break { line_break } else { "" };
        edits.push(Edit {
            new_text: format!("{}{added_break}{new_line}", self.text),
            undo: EnvUndo::RemoveLine { with_break: needs_break },
        });

        // Add a line just before Eigent's block.
        if let Some(block) = self.block_span()
            && let Some(new_text) = self.splice(block.start..block.start, &new_line)
        {
            edits.push(Edit { new_text, undo: EnvUndo::RemoveLine { with_break: false } });
        }
        edits
    }

    /// Reads an edited text as Eigent would.
    fn reparse<'b>(&'b self, new_text: &'b str) -> EnvFile<'b> {
        EnvFile::new(new_text, self.key, self.environment)
    }

    /// Every edit must pass this check, since a stray quote or a `${…}` can make one line change another.
    fn has_same_other_variables(&self, edited: &EnvFile) -> bool {
        edited.parsed.is_same_except_for(&self.parsed, self.key)
    }

    /// The text with the bytes in `span` replaced. `None` if the span doesn't fit the text.
    fn splice(&self, span: Range<usize>, replacement: &str) -> Option<String> {
        let before = self.text.get(..span.start)?;
        let after = self.text.get(span.end..)?;
        Some(format!("{before}{replacement}{after}"))
    }

    /// Locates the assignment that counts. `None` if there is none, or if its value runs over several lines.
    fn assignment_spans(&self) -> Option<AssignmentSpans> {
        let assignment = self.parsed.get(self.key)?;
        if assignment.written.contains('\n') {
            return None;
        }

        let line = line_span(self.text, assignment.line)?;
        let line_text = self.text[line.clone()].trim_end_matches(['\r', '\n']);
        let (_, after_equals) = line_text.split_once('=')?;
        let from_value_on = after_equals.trim_start_matches(dotenv::is_space);

        let value_start = line.start + line_text.len() - from_value_on.len();
        // `written` is the value without its quotes.
        let quote_bytes = if from_value_on.starts_with(['"', '\'']) { 2 } else { 0 };
        let value_end = value_start + assignment.written.len() + quote_bytes;
        Some(AssignmentSpans { line, value: value_start..value_end })
    }

    /// Locates Eigent's block. If it has no end marker, it takes in all that follows.
    fn block_span(&self) -> Option<Range<usize>> {
        let start = self.find_marker_line(BLOCK_START, 0)?;
        let end = self.find_marker_line(BLOCK_END, start).unwrap_or(usize::MAX);
        Some(start..end)
    }

    /// The byte offset of the first line from `start_offset` on that holds only `marker`.
    fn find_marker_line(&self, marker: &str, start_offset: usize) -> Option<usize> {
        let mut offset = start_offset;
        for line in self.text[start_offset..].split_inclusive('\n') {
            if line.trim_start_matches(BYTE_ORDER_MARK).trim() == marker {
                return Some(offset);
            }
            offset += line.len();
        }
        None
    }

    fn is_set_in_block(&self) -> bool {
        match (self.assignment_spans(), self.block_span()) {
            (Some(spans), Some(block)) => block.contains(&spans.line.start),
            _ => false,
        }
    }
}

/// The bytes of a line, with its line break. Lines count from 1, and end in `\n`, `\r\n` or a lone `\r`.
fn line_span(text: &str, line_number: usize) -> Option<Range<usize>> {
    let mut line_starts = vec![0];
    for (offset, _) in text.match_indices(['\n', '\r']) {
        let is_first_half_of_break = text[offset..].starts_with("\r\n");
        if !is_first_half_of_break {
            line_starts.push(offset + 1);
        }
    }

    let start = *line_starts.get(line_number - 1)?;
    let end = line_starts.get(line_number).copied().unwrap_or(text.len());
    Some(start..end)
}

fn without_final_line_break(text: &str) -> &str {
    text.strip_suffix("\r\n").or_else(|| text.strip_suffix('\n')).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pieces that random files are made of. A piece that is listed several times is picked more often.
    const PIECES: &[&str] = &[
        "K=",
        "K=",
        "export K = ",
        "'K'=",
        "A=",
        "B=",
        "K",
        "old",
        "é",
        "'",
        "\"",
        "'a b'",
        "\"a\\\"\"",
        " # note",
        "#",
        " ",
        "${A}",
        "${K}",
        "\\",
        "\n",
        "\n",
        "\n",
        "\r\n",
        "\r",
        "\u{feff}",
        "\u{a0}",
        "# === MCP INTEGRATION ENV START ===\n",
        "# === MCP INTEGRATION ENV END ===\n",
        "=",
    ];
    const PATHS: [&str; 3] = ["/home/ada/m.json", "/Users/Ada O'Neil/m.json", r"C:\Users\n\m.json"];

    fn random_text(random: &mut fastrand::Rng) -> String {
        let piece_count = random.usize(..14);
        (0..piece_count).map(|_| *random.choice(PIECES).unwrap()).collect()
    }

    fn value_of(file: &EnvFile, name: &str) -> Option<String> {
        file.parsed.get(name).map(|assignment| assignment.value.text.clone())
    }

    #[test]
    fn in_any_file_only_the_one_variable_changes_and_undo_brings_back_every_byte() {
        let environment = Variables::default();
        let mut case_count = 0;
        let mut edited_count = 0;
        for seed in crate::property_test_seeds(5000) {
            let mut random = fastrand::Rng::with_seed(seed);
            let text = random_text(&mut random);
            let path = random.choice(PATHS).unwrap();
            case_count += 1;

            let before = EnvFile::new(&text, "K", &environment);
            let Some((edited_text, undo)) = before.with_value(path) else {
                // Only a quote or a reference to the variable can make an edit impossible.
                assert!(text.contains(['\'', '"']) || text.contains("${K}"), "{text:?}");
                continue;
            };
            edited_count += 1;

            let after = EnvFile::new(&edited_text, "K", &environment);
            assert_eq!(after.value(), Some(path), "{text:?}");
            for name in ["A", "B", "\u{feff}A", "\u{feff}K"] {
                assert_eq!(value_of(&before, name), value_of(&after, name), "{text:?}");
            }
            assert_eq!(after.after_undo(&undo).as_ref(), Some(&text), "{edited_text:?}");
        }
        // More than nine files in ten can be edited.
        assert!(edited_count * 10 > case_count * 9, "{edited_count} of {case_count}");
    }
}
