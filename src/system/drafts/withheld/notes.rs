//! Writes and reads the notes that replace credentials in a recovery draft, the copy of unsaved edits that
//! Modelcap keeps on disk in case of a crash.
//!
//! A *note* is a [`WithheldValue`] as text, between two NUL characters: `"api_key": "\0saved:1a2b3c4d\0"`.
//! Its *label*, here `1a2b3c4d`, says which value of the user's saved file goes there. A NUL that is part of
//! the text itself is doubled.

use super::labels::ValuesByLabel;
use super::texts::FilledText;

/// Stands at both ends of a note.
pub(super) const DELIMITER: char = '\0';
/// How a draft stores a [`DELIMITER`] that is part of the text itself.
pub(super) const ESCAPED_DELIMITER: &str = "\0\0";
pub(super) const SAVED_PREFIX: &str = "saved:";
const LOST_PREFIX: &str = "lost:";

/// What a draft says about a value that it doesn't store.
pub(super) enum WithheldValue {
    /// The saved file has the value, under this label.
    Saved { label: String },
    /// The saved file doesn't have the value, so it can't be recovered. If the user typed it over a saved
    /// value, `replaced_label` names that older value, which comes back instead.
    Lost { replaced_label: Option<String> },
}

impl WithheldValue {
    /// The note as a draft stores it, with its delimiters.
    pub fn to_note(&self) -> String {
        match self {
            Self::Saved { label } => format!("{DELIMITER}{SAVED_PREFIX}{label}{DELIMITER}"),
            Self::Lost { replaced_label } => {
                let label = replaced_label.as_deref().unwrap_or_default();
                format!("{DELIMITER}{LOST_PREFIX}{label}{DELIMITER}")
            }
        }
    }

    /// Reads what stands between two delimiters. Returns `None` if that isn't a note.
    fn parse(content: &str) -> Option<Self> {
        if let Some(label) = content.strip_prefix(SAVED_PREFIX) {
            return Some(Self::Saved { label: label.to_owned() });
        }
        let label = content.strip_prefix(LOST_PREFIX)?;
        let replaced_label = if label.is_empty() { None } else { Some(label.to_owned()) };
        Some(Self::Lost { replaced_label })
    }
}

/// Replaces each note in a draft's text with the value that its label names, or with nothing if there is
/// none.
pub(super) fn fill_notes(stored_text: &str, values: &ValuesByLabel) -> FilledText {
    let mut text = String::with_capacity(stored_text.len());
    let mut lost_values = 0;

    // Ordinary text and the contents of notes take turns.
    for (index, part) in stored_text.split(DELIMITER).enumerate() {
        let is_ordinary_text = index % 2 == 0;
        if is_ordinary_text {
            text.push_str(part);
            continue;
        }
        match WithheldValue::parse(part) {
            Some(WithheldValue::Saved { label }) => match values.get(&label) {
                Some(value) => text.push_str(value),
                None => lost_values += 1,
            },
            Some(WithheldValue::Lost { replaced_label }) => {
                if let Some(replaced_value) = replaced_label.and_then(|label| values.get(&label)) {
                    text.push_str(replaced_value);
                }
                lost_values += 1;
            }
            // This is an escaped delimiter, so `part` is empty unless the draft is damaged.
            None => {
                text.push(DELIMITER);
                text.push_str(part);
            }
        }
    }
    FilledText { text, lost_values }
}
