//! Gives a punctuation mark in an error's text the [`Tag`] for the part that it plays. Most marks say
//! nothing, and are `Filler`.
//!
//! The text is *compact*: lowercase, without spaces or quotes. `removed_before(index)` tells what was taken
//! out there.

use super::compact::{CompactText, is_word_byte};
use super::tags::Tag;

/// The most bytes that the two numbers of an interval, such as `1,8192`, may take.
const MAX_INTERVAL_BYTES: usize = 24;

pub(super) fn punctuation_at(text: &CompactText, index: usize) -> Tag {
    let follows_word_and_space =
        text.removed_before(index).has_space && is_word_byte(text.byte_before(index));
    match text.byte(index) {
        b'.' if text.is_full_stop(index) => Tag::Stop,
        // The compact text has a `~` in place of Chinese words that it can't translate.
        b'~' => Tag::Plain,
        // Both signs say that a number is too large: `<` by giving the rule, and `>` by giving what broke it.
        // The tests around them rule out `<tag>` and `->`. This one is for "budget_tokens must be <
        // max_tokens".
        b'<' if follows_word_and_space && text.removed_before(index + 1).has_space => Tag::TooLarge,
        // "64001 > 64000"
        b'>' if follows_word_and_space && text.byte(index + 1).is_ascii_digit() => Tag::TooLarge,
        b'[' | b'(' if is_interval(text, index + 1) => Tag::Range,
        _ => Tag::Filler,
    }
}

/// Whether two numbers and a closing bracket come at `start`, as in `[1, 8192]`.
fn is_interval(text: &CompactText, start: usize) -> bool {
    let bytes = text.tail(start).bytes().take(MAX_INTERVAL_BYTES);
    let end = start + bytes.take_while(|byte| byte.is_ascii_digit() || b".,".contains(byte)).count();
    if !b"])".contains(&text.byte(end)) {
        return false;
    }
    let Some((low, high)) = text.slice(start..end).split_once(',') else { return false };

    // One number may have a comma too, like `(8,192)`, but then three digits follow the comma at once.
    let is_one_number = high.len() == 3 && text.removed_before(end - high.len()).is_empty();
    !low.is_empty() && !high.contains(',') && !is_one_number
}
