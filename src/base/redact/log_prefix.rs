//! Recognises the prefix that a logger repeats at the start of each line.
//!
//! A logger may break a long message, and so a key, over two lines. The key can be found only once the second
//! line's prefix is out of the way:
//!
//! ```text
//! 09:14:07 ERROR bad key sk-proj-ab
//! 09:14:08 ERROR cd12                  <- the prefix is `09:14:08 ERROR `
//! ```
//!
//! A line has a prefix if it starts with *tags*, such as a timestamp or `ERROR`, that an earlier line has
//! too. Lines are compared by their *shape*, in which every digit is `0`, so that two timestamps are equal.

use super::log_tags::tag_prefixes;

/// The most bytes of a line that a prefix may take.
const MAX_PREFIX_BYTES: usize = 200;
/// A shorter prefix, such as `- `, is too common to mean anything.
const MIN_PREFIX_BYTES: usize = 4;
/// A prefix of this length is no chance match, wherever the earlier line has it.
const CONVINCING_PREFIX_BYTES: usize = 12;

/// The shapes of the earlier lines whose prefix a line may repeat.
#[derive(Default)]
pub(super) struct EarlierLines {
    /// The last line that wasn't blank. Usually this is the one that matches.
    previous: String,
    /// The last line that had a prefix, or else the first line. It matches when the log goes on after lines
    /// without a prefix, such as a traceback.
    last_prefixed: String,
    /// The first line that starts with tags. It matches when a greeting comes before the log, and a traceback
    /// follows the log's first line.
    first_tagged: String,
}

impl EarlierLines {
    /// Returns the length of the line's prefix, or 0, and remembers the line for those that follow.
    pub fn read_line(&mut self, line: &str) -> usize {
        let shape = shape_of(line);
        let prefix_length = shared_prefix_length(&shape, &self.previous)
            .max(shared_prefix_length(&shape, &self.last_prefixed))
            .max(shared_prefix_length(&shape, &self.first_tagged));

        if prefix_length > 0 || self.last_prefixed.is_empty() {
            self.last_prefixed.clone_from(&shape);
        }
        if self.first_tagged.is_empty() && starts_with_tags(&shape) {
            self.first_tagged.clone_from(&shape);
        }
        if !line.trim().is_empty() {
            self.previous = shape;
        }
        prefix_length
    }
}

/// The start of a line with every digit replaced by `0`.
fn shape_of(line: &str) -> String {
    let start = &line[..line.floor_char_boundary(MAX_PREFIX_BYTES)];
    start.replace(|c: char| c.is_ascii_digit(), "0")
}

fn starts_with_tags(shape: &str) -> bool {
    tag_prefixes(shape).any(|prefix| prefix.len() >= MIN_PREFIX_BYTES)
}

/// The length of the longest prefix of `shape` that `earlier_shape` has too, or 0.
fn shared_prefix_length(shape: &str, earlier_shape: &str) -> usize {
    let mut length = 0;
    // The prefixes come from the shortest to the longest.
    for prefix in tag_prefixes(shape) {
        let Some(offset) = earlier_shape.find(prefix) else { break };
        if is_prefix_there_too(prefix, &earlier_shape[..offset]) {
            length = prefix.len();
        }
    }
    length
}

/// Whether a `prefix` that an earlier line has after `text_before` is that line's prefix, and no chance
/// match.
fn is_prefix_there_too(prefix: &str, text_before: &str) -> bool {
    if prefix.len() < MIN_PREFIX_BYTES {
        return false;
    }
    // The first line of a log that is quoted in JSON starts like `{"log": "09:14:07 ERROR`.
    let starts_quoted_log = text_before.trim_end_matches(is_left_margin).ends_with(['"', '\'']);
    text_before.is_empty() || starts_quoted_log || prefix.len() >= CONVINCING_PREFIX_BYTES
}

/// Whether `c` may stand to the left of a line's text as indentation, quoting or the side of a box.
pub(super) fn is_left_margin(c: char) -> bool {
    matches!(c, ' ' | '\t' | '>' | '|' | '│' | '#')
}
