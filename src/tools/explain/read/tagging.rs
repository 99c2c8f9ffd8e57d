//! Reads one *token* of an error's text, and gives it the [`Tag`] for the part that it plays.
//!
//! | Token                                   | Its tag                               |
//! | --------------------------------------- | ------------------------------------- |
//! | a phrase in `phrases.rs` or `fields.rs` | as listed, such as `Unsupported`      |
//! | an identifier or a quoted word          | `Name`                                |
//! | any other word                          | `Plain`                               |
//! | what says nothing, like "is" or a colon | `Filler`                              |
//!
//! The text is *compact*: lowercase, without spaces or quotes. `removed_before(index)` tells what was taken
//! out there.

use super::compact::{CompactText, is_word_byte};
use super::phrases::phrase_at;
use super::tags::{Tag, Token};
use std::ops::Range;

/// The most bytes that the two numbers of an interval, such as `1,8192`, may take.
const MAX_INTERVAL_BYTES: usize = 24;

pub(super) fn token_at(text: &CompactText, start: usize) -> Token {
    let token = match phrase_at(text, start) {
        Some(phrase) => phrase,
        None if is_word_byte(text.byte(start)) => unknown_word_at(text, start),
        None => Token { tag: punctuation_at(text, start), span: start..start + 1 },
    };
    Token { tag: tag_in_context(text, &token), span: token.span }
}

/// Corrects the tag of a token that is only a part of a longer name.
fn tag_in_context(text: &CompactText, token: &Token) -> Tag {
    let span = &token.span;
    let is_word_or_value = matches!(
        token.tag,
        Tag::Field(_) | Tag::Effort(_) | Tag::Strict | Tag::Name | Tag::Plain | Tag::Number
    );

    if let Some(tag) = tag_in_dotted_path(text, token) {
        return tag;
    }
    // `qwen3-max-thinking` names neither an effort nor a field.
    if is_word_or_value && is_in_hyphenated_name(text, span) {
        return Tag::Filler;
    }
    // `api-version=…` is part of an address, and a complaint after it is about something else.
    if token.tag == Tag::ApiVersion && text.byte(span.end) == b'=' {
        return Tag::Filler;
    }
    token.tag
}

/// The tag of a token in a path such as `reasoning.summary`, where only the last word names the field.
fn tag_in_dotted_path(text: &CompactText, token: &Token) -> Option<Tag> {
    let does_path_go_on = text.is_path_dot(token.span.end);
    if does_path_go_on {
        return match token.tag {
            // `thinking.foo` isn't the field `thinking`, but the rules should still know that thinking is
            // involved.
            Tag::Field(field) if field.key == "thinking" => Some(Tag::WhileThinking),
            Tag::Field(_) | Tag::Name | Tag::Plain => Some(Tag::Filler),
            _ => None,
        };
    }
    // In `tools.0.type`, even a common word such as "type" is a name. So is "input", which is otherwise
    // tagged `Got`.
    let is_common_word = matches!(token.tag, Tag::Filler | Tag::Got);
    if is_common_word && follows_path_dot(text, token.span.start) { Some(Tag::Name) } else { None }
}

fn follows_path_dot(text: &CompactText, index: usize) -> bool {
    index > 0 && text.is_path_dot(index - 1)
}

/// Whether `span` is a word that a hyphen joins to its neighbour.
fn is_in_hyphenated_name(text: &CompactText, span: &Range<usize>) -> bool {
    let is_joined_before = span.start > 0 && is_joining_hyphen(text, span.start - 1);
    is_word_byte(text.byte(span.start)) && (is_joined_before || is_joining_hyphen(text, span.end))
}

fn is_joining_hyphen(text: &CompactText, index: usize) -> bool {
    text.byte(index) == b'-'
        && text.removed_before(index).is_empty()
        && text.removed_before(index + 1).is_empty()
}

fn unknown_word_at(text: &CompactText, start: usize) -> Token {
    let span = start..text.word_end(start);
    let letters = text.slice(span.clone());
    let tag = if letters.bytes().all(|byte| byte.is_ascii_digit()) {
        Tag::Number
    } else if follows_path_dot(text, start) || letters.contains('_') || text.is_quoted(&span) {
        Tag::Name
    } else {
        Tag::Plain
    };
    Token { tag, span }
}

fn punctuation_at(text: &CompactText, index: usize) -> Tag {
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
