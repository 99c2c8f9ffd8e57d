//! Recognises the prefix that a logger repeats at the start of each line.
//!
//! For example, after the line `09:14:07 ERROR no key`, the line `09:14:08 ERROR no model` has the repeated
//! prefix `09:14:08 ERROR `. Two ideas make that work:
//!
//! - Lines are compared by their *shape*, in which every digit is `0`, so that two timestamps are equal.
//! - A prefix must end with a *tag*, which is a word such as a timestamp, `ERROR` or `[worker]`. That keeps
//!   `no` out of it, though both lines have that too. Any other word is a *plain* word.

/// The most bytes of a line that a prefix may take.
const MAX_PREFIX_BYTES: usize = 200;

/// The most words that a prefix may have.
const MAX_PREFIX_WORDS: usize = 32;

/// More plain words in a row than this are the start of the message.
const MAX_PLAIN_WORDS: usize = 2;

/// The characters that end a word of a prefix.
const WORD_ENDS: [char; 3] = [' ', '\t', ':'];

/// The shapes of the earlier lines whose prefix a line may repeat.
#[derive(Default)]
pub(super) struct EarlierLines {
    /// The last line that wasn't blank.
    previous: String,
    /// The last line that repeated a prefix, or else the first line. `previous` isn't enough, because an
    /// escaped line break inside a message starts a line with no prefix.
    last_prefixed: String,
    /// The first line that starts with tags. It is needed because a log may not start on the first line.
    first_tagged: String,
}

impl EarlierLines {
    /// Returns the length of the line's repeated prefix, or 0, and remembers the line for those that follow.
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

/// Whether the line has a prefix at all, which is so if it shares one with itself.
fn starts_with_tags(shape: &str) -> bool {
    shared_prefix_length(shape, shape) > 0
}

/// The length of the longest prefix of `shape` that `earlier_shape` has too. It may have plain words inside
/// it, but ends with a tag: in `ERROR myhost app[00]: no key`, it ends before `no key`.
fn shared_prefix_length(shape: &str, earlier_shape: &str) -> usize {
    let mut prefix_length = 0;
    let mut plain_words_in_a_row = 0;
    for word in leading_words(shape).take_while(|word| earlier_shape.contains(word.up_to_end)) {
        if is_tag(word.text, word.before, plain_words_in_a_row) {
            plain_words_in_a_row = 0;
            if is_repeated_prefix(word.up_to_end, earlier_shape) {
                prefix_length = word.up_to_end.len();
            }
        } else if !word.text.is_empty() {
            plain_words_in_a_row += 1;
            if plain_words_in_a_row > MAX_PLAIN_WORDS {
                break;
            }
        }
    }
    prefix_length
}

/// One word of a shape. The examples are for the second word of `INFO [app] ready`.
struct Word<'a> {
    /// `"[app]"`. A word keeps its colon but not its space, so a second space in a row is an empty word.
    text: &'a str,
    /// `"INFO "`
    before: &'a str,
    /// `"INFO [app] "`, which is the prefix if that ends with this word.
    up_to_end: &'a str,
}

/// The words of a shape that could be in a prefix. They stop before quoted text or JSON, and before a last
/// word that no space or colon ends.
fn leading_words(shape: &str) -> impl Iterator<Item = Word<'_>> {
    let mut offset = 0;
    shape
        .split_inclusive(WORD_ENDS)
        .take(MAX_PREFIX_WORDS)
        .take_while(|piece| piece.ends_with(WORD_ENDS) && !piece.contains(['"', '\'', '{']))
        .map(move |piece| {
            let before = &shape[..offset];
            offset += piece.len();
            Word { text: piece.trim_end(), before, up_to_end: &shape[..offset] }
        })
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
    earlier_shape[..offset].trim_end_matches(is_left_margin).ends_with(['"', '\''])
}

/// Whether `c` may stand to the left of a line's text as indentation, quoting or the side of a box.
pub(super) fn is_left_margin(c: char) -> bool {
    matches!(c, ' ' | '\t' | '>' | '|' | '│' | '#')
}
