//! Removes the margins of lines: indentation, quoting such as `> `, the sides of a box, and log prefixes.
//! That lets a key be found even if it was wrapped over two lines:
//!
//! ```text
//! 09:14:07 ERROR the key is sk-proj-ab
//! 09:14:08 ERROR cdef
//! ```
//!
//! The second line's prefix `09:14:08 ERROR` is removed. The first line's stays, because only a line that
//! repeats an earlier prefix can be a continuation. Lines are compared by their *shape*, in which every digit
//! is `0`, so that two timestamps are equal. A *tag* is a word that a prefix can end with, such as a
//! timestamp, `ERROR` or `[worker]`.

use super::mapped_text::MappedText;

/// The most bytes of a line that a log prefix may take.
const MAX_PREFIX_BYTES: usize = 200;

/// The most words that a log prefix may have.
const MAX_PREFIX_WORDS: usize = 32;

/// A plain word is one that is no tag. More of them in a row than this are the start of the message.
const MAX_PLAIN_WORDS: usize = 2;

/// The characters that end a word of a log prefix.
const WORD_ENDS: [char; 3] = [' ', '\t', ':'];

/// A copy of `source` without the margins and line breaks, and with `separator` after each line. The copy
/// remembers which bytes of `source` each of its parts came from.
pub(super) fn without_margins(source: &str, separator: &str) -> MappedText {
    let mut copy = MappedText::default();
    let mut earlier_shapes = EarlierShapes::default();
    let mut line_end = 0;
    for line in source.split_inclusive('\n') {
        line_end += line.len();
        let unindented = line.trim_start_matches(is_margin);
        let prefix_length = earlier_shapes.read_line(unindented);

        let after_prefix = unindented[prefix_length..].trim_start_matches(is_margin);
        let content_start = line_end - after_prefix.len();
        let content = without_right_margin(after_prefix);
        copy.push(content, content_start..content_start + content.len());
        copy.push(separator, line_end..line_end);
    }
    copy
}

fn is_margin(c: char) -> bool {
    matches!(c, ' ' | '\t' | '>' | '|' | '│' | '#')
}

/// A line without its line break, and without the right side of a box that is drawn around it.
fn without_right_margin(line: &str) -> &str {
    match line.trim_end().strip_suffix('│') {
        Some(inside_box) => inside_box.trim_end(),
        None => line.trim_end_matches(['\n', '\r']),
    }
}

/// The shapes of the earlier lines whose prefix a line may repeat.
#[derive(Default)]
struct EarlierShapes {
    /// The last line that wasn't blank.
    previous: String,
    /// The last line whose prefix was removed, or else the first line. `previous` isn't enough, because an
    /// escaped line break inside a message starts a line with no prefix.
    last_prefixed: String,
    /// The first line that starts with tags. It is needed because a log may not start on the first line.
    first_tagged: String,
}

impl EarlierShapes {
    /// Returns the length of the line's repeated prefix, and remembers the line for those that follow.
    fn read_line(&mut self, line: &str) -> usize {
        let shape = shape_of(line);
        let prefix_length = shared_prefix_length(&shape, &self.previous)
            .max(shared_prefix_length(&shape, &self.last_prefixed))
            .max(shared_prefix_length(&shape, &self.first_tagged));

        if prefix_length > 0 || self.last_prefixed.is_empty() {
            self.last_prefixed.clone_from(&shape);
        }
        // A line shares a prefix with itself if it starts with tags at all.
        if self.first_tagged.is_empty() && shared_prefix_length(&shape, &shape) > 0 {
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

/// The length of the tags at the start of `shape` that `earlier_shape` has too. The prefix may have plain
/// words inside it, but ends with a tag: in `ERROR myhost app[00]: no key`, it ends before `no key`.
fn shared_prefix_length(shape: &str, earlier_shape: &str) -> usize {
    let mut prefix_length = 0;
    let mut plain_words_in_a_row = 0;
    let mut offset = 0;
    for word_with_end in shape.split_inclusive(WORD_ENDS).take(MAX_PREFIX_WORDS) {
        let before_word = &shape[..offset];
        offset += word_with_end.len();
        let candidate = &shape[..offset];
        // A word keeps its colon, but not its space.
        let word = word_with_end.trim_end();

        let is_complete_word = word_with_end.ends_with(WORD_ENDS);
        let starts_data = word.contains(['"', '\'', '{']);
        // A match anywhere in the earlier line is enough to read on. Whether it is that line's prefix is
        // decided below, at each tag.
        let may_be_in_prefix = is_complete_word && !starts_data && earlier_shape.contains(candidate);
        if !may_be_in_prefix {
            break;
        }

        if is_tag(word, before_word, plain_words_in_a_row) {
            plain_words_in_a_row = 0;
            if is_repeated_prefix(candidate, earlier_shape) {
                prefix_length = candidate.len();
            }
        } else if !word.is_empty() {
            plain_words_in_a_row += 1;
            if plain_words_in_a_row > MAX_PLAIN_WORDS {
                break;
            }
        }
    }
    prefix_length
}

/// Whether a word of a shape is a tag, which means that a log prefix can end with it.
fn is_tag(word: &str, before_word: &str, plain_words_before: usize) -> bool {
    let is_timestamp = word.starts_with('0') && word.contains(['-', '/', '.', ',', 'Z']);
    let is_seconds = word == "00" && before_word.ends_with(':');
    // Container logs mark each full line with an "F".
    let is_divider = matches!(word, "-" | "|" | ">" | "F");
    let closes_field = word.ends_with([']', ')', '|']);
    // After a plain word, a colon belongs to a sentence, as in "Invalid value:". In "myhost app[00]:" it
    // doesn't.
    let is_label = word.ends_with(':') && (plain_words_before == 0 || word.contains(['[', '0']));
    is_timestamp || is_seconds || is_divider || closes_field || is_label || is_log_level(word)
}

pub(super) fn is_log_level(word: &str) -> bool {
    matches!(word, "TRACE" | "DEBUG" | "INFO" | "WARN" | "WARNING" | "ERROR" | "CRITICAL" | "FATAL")
}

/// Whether tags that occur somewhere in `earlier_shape` are that line's prefix, and not a match by chance.
fn is_repeated_prefix(tags: &str, earlier_shape: &str) -> bool {
    const MIN_LENGTH: usize = 4;
    /// Tags of this length are no chance match, wherever the earlier line has them.
    const CONVINCING_LENGTH: usize = 12;

    if tags.len() < MIN_LENGTH {
        return false;
    }
    if tags.len() >= CONVINCING_LENGTH || earlier_shape.starts_with(tags) {
        return true;
    }
    // The first line of a log may start with the opening of what wraps it, such as `{"log": "`.
    let Some(offset) = earlier_shape.find(tags) else { return false };
    earlier_shape[..offset].trim_end_matches(is_margin).ends_with(['"', '\''])
}
