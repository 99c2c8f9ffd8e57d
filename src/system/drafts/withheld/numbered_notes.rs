//! Recovers the credentials of drafts in an older format. Such drafts are read, but never written.
//!
//! A *draft* keeps the user's unsaved text, with a *note* in the place of each credential:
//!
//! ```text
//! the draft   {"api_key": "\0saved:ba5e6447!0\0"}
//! the file    {"api_key": "sk-123"}
//! ```
//!
//! The note's *label* is `ba5e6447!0`, and recovery has to find `sk-123` for it. `ba5e6447` is a hash of the
//! JSON key `api_key`. The number after the `!` counted the values under that key. It is never used, since
//! the file may have been reordered. Today's labels have no number.

use super::labels::ValuesByLabel;
use super::notes::{DELIMITER, SAVED_PREFIX};

/// One of these stands between the key's hash and the number.
const NUMBER_MARKS: [char; 2] = ['.', '!'];

/// Returns the file's value for each numbered label in `stored_text`, which is the draft's copy of the saved
/// file.
///
/// If the file hasn't changed since, each note gets the text that the file has in its place. Otherwise it
/// gets the file's only value under the same JSON key, which `file_values` has by the key's hash.
pub(super) fn values_of_numbered_notes<'a>(
    stored_text: &str,
    file_text: &'a str,
    file_values: &ValuesByLabel<'a>,
) -> ValuesByLabel<'a> {
    // A note has a delimiter at each end, so splitting gives ordinary text and notes by turns.
    let ordinary_parts: Vec<&str> = stored_text.split(DELIMITER).step_by(2).collect();
    let notes = stored_text.split(DELIMITER).skip(1).step_by(2);
    let values_in_order = values_between(&ordinary_parts, file_text);

    let mut values = ValuesByLabel::default();
    for (index, note) in notes.enumerate() {
        let label = note.trim_start_matches(SAVED_PREFIX);
        let Some((key_hash, _number)) = label.split_once(NUMBER_MARKS) else { continue };
        let value = match &values_in_order {
            Some(values_in_order) => values_in_order.get(index),
            None => file_values.get(key_hash),
        };
        if let Some(&value) = value {
            values.insert(label.to_owned(), value);
        }
    }
    values
}

/// Returns what `file_text` has between the `parts`, or `None` unless it is just those parts with one value
/// between each two. For the parts `{"a": "` and `"}`, the text `{"a": "x"}` gives `x`.
fn values_between<'a>(parts: &[&str], file_text: &'a str) -> Option<Vec<&'a str>> {
    let (first_part, later_parts) = parts.split_first()?;
    let mut rest = file_text.strip_prefix(first_part)?;

    let mut values = Vec::new();
    for part in later_parts {
        // An empty part is taken for the end of the text, so its value is all that is left.
        let (value, after_part) = if part.is_empty() { (rest, "") } else { rest.split_once(part)? };
        if !is_single_value(value) {
            return None;
        }
        values.push(value);
        rest = after_part;
    }
    if rest.is_empty() { Some(values) } else { None }
}

/// Whether the text could be the inside of one JSON string: it has no line break, and only escaped quotes.
fn is_single_value(text: &str) -> bool {
    let without_escaped_quotes = text.replace("\\\"", "");
    !without_escaped_quotes.contains(['"', '\n'])
}
