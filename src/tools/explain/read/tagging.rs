//! Reads one *token* of an error's text, and gives it the [`Tag`] for the part that it plays.
//!
//! The text is *compact*: lowercase, without spaces or quotes. But it remembers where those were, so it still
//! knows where a word ends. For example, `top_p is not supported by 'fern' now` has these tokens:
//!
//! | Token          | It is                                   | Its tag       |
//! | -------------- | --------------------------------------- | ------------- |
//! | `top_p`        | listed in `fields.rs`                   | `Field`       |
//! | `is`, `by`     | listed in `phrases.rs` as saying nothing | `Filler`     |
//! | `notsupported` | listed in `phrases.rs`                  | `Unsupported` |
//! | `fern`         | quoted, or else like an identifier      | `Name`        |
//! | `now`          | any other word                          | `Plain`       |

use std::ops::Range;

use super::compact::{CompactText, is_word_byte};
use super::phrases::phrase_at;
use super::punctuation::punctuation_at;
use super::tags::{Tag, Token};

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

    // In a path such as `reasoning.summary`, only the last word names the field.
    if text.is_path_dot(span.end) {
        if let Some(tag) = tag_of_inner_path_word(token.tag) {
            return tag;
        }
    } else if follows_path_dot(text, span.start) && matches!(token.tag, Tag::Filler | Tag::Got) {
        // There, even a common word such as "type" or "input" is a name.
        return Tag::Name;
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

/// The new tag of a word that a path goes on after. `None` if it keeps its own.
fn tag_of_inner_path_word(tag: Tag) -> Option<Tag> {
    match tag {
        // `thinking.foo` isn't the field `thinking`, but the rules should still know that thinking is
        // involved.
        Tag::Field(field) if field.key == "thinking" => Some(Tag::WhileThinking),
        Tag::Field(_) | Tag::Name | Tag::Plain => Some(Tag::Filler),
        _ => None,
    }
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
