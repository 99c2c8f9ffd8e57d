//! Reads which part of the request an error object says that it is about.
//!
//! OpenAI writes `"param": "reasoning.effort"` beside the message, and validators write a list such as
//! `"loc": ["body", "reasoning_effort"]`.
//!
//! The search is in a [`CompactText`], which has no spaces, quotes or capitals, so the first example reads
//! `param:reasoning.effort`. [`Surroundings`] is an error's message with the text on each side of it.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::compact::{CompactText, is_word_byte};
use super::fields::{self, RequestField};
use super::surroundings::Surroundings;
use crate::base::text::byte_regex;

/// The label in front of the value, in its compact form: `param:`, `param=`, `,field:`, `loc:[` or `path:(`.
static PARAM_LABEL: LazyLock<Regex> = LazyLock::new(|| byte_regex(r"param[:=]|,field:|(loc|path):[\[(]"));

/// What stands in place of a value that is missing, or that a gateway has blanked.
const BLANK_VALUES: [&str; 6] = ["null", "none", "undefined", "nil", "redacted", "masked"];

/// A value of at least this many hexadecimal digits, and nothing else, is taken for an id.
const MIN_ID_DIGITS: usize = 8;

/// The part of the request that an error is about.
#[derive(Clone, Copy)]
pub enum Param<'a> {
    /// One of the fields that Explain knows.
    Known(&'static RequestField),
    /// Anything else, such as `messages[2].content`.
    Other(&'a str),
}

/// The `param` of the message's error object. It is `None` if there is none, or its value says nothing.
pub fn find_param<'a>(surroundings: &Surroundings<'a>) -> Option<Param<'a>> {
    // The remainder is what follows the message, up to the end of the error.
    let after_message = labelled_value(surroundings.text, surroundings.remainder_span());
    let value = after_message.or_else(|| value_before_message(surroundings))?;
    if !names_part_of_request(value) {
        return None;
    }
    match fields::at_end_of_path(value) {
        Some(field) => Some(Param::Known(field)),
        None => Some(Param::Other(value)),
    }
}

/// The field in `param` wins over the one in the message, unless both mean the same kind of setting.
pub fn choose_field(
    in_message: Option<&'static RequestField>,
    param: Option<Param>,
) -> Option<&'static RequestField> {
    let Some(Param::Known(in_param)) = param else { return in_message };
    match in_message {
        Some(field) if field.kind == in_param.kind => Some(field),
        _ => Some(in_param),
    }
}

/// The labelled value between the error object's opening brace and the message.
fn value_before_message<'a>(surroundings: &Surroundings<'a>) -> Option<&'a str> {
    let end = surroundings.message.start;
    let text_since_brace = surroundings.text_since_brace()?;
    let start = end - text_since_brace.len();
    labelled_value(surroundings.text, start..end)
}

/// The value after the first label in `span`. A list keeps its commas: `body,reasoning_effort`.
fn labelled_value(text: &CompactText, span: Range<usize>) -> Option<&str> {
    let label = text.matches_at_word_start(&PARAM_LABEL, span.clone()).next()?;
    let opens_list = text.slice(label.clone()).ends_with(['[', '(']);

    // Punctuation may come first, as in `[redacted]`, `<nil>`, or the `.effort` that is left of `***.effort`.
    let from_value = text.slice(label.end..span.end).trim_start_matches(['.', '[', '<']);
    let start = span.end - from_value.len();

    let end =
        if opens_list { end_of_list(text, start..span.end) } else { end_of_path(text, start..span.end) };
    Some(text.slice(start..end).trim_end_matches(['.', ',']))
}

/// Where the list that `span` starts with ends.
fn end_of_list(text: &CompactText, span: Range<usize>) -> usize {
    for index in span.clone() {
        let byte = text.byte(index);
        if !is_word_byte(byte) && !b".[,".contains(&byte) {
            return index;
        }
    }
    span.end
}

/// Where the path that `span` starts with ends. A path looks like `input[3].reasoning`.
fn end_of_path(text: &CompactText, span: Range<usize>) -> usize {
    for index in span.clone() {
        let byte = text.byte(index);
        let is_path_byte = is_word_byte(byte) || b".[]".contains(&byte);
        // A byte is set apart if the original text had a space or a quote in front of it, for example.
        let starts_next_word = index > span.start && text.is_set_apart(index);
        if !is_path_byte || starts_next_word {
            return index;
        }
    }
    span.end
}

fn names_part_of_request(value: &str) -> bool {
    let starts_with_letter = value.starts_with(|first: char| first.is_ascii_alphabetic());
    let is_blank = BLANK_VALUES.iter().any(|blank| value.starts_with(blank));
    // Some gateways put the kind of error there, such as `validation_error`, or the request's id.
    let is_kind_of_error = value.contains("error");
    let is_id = value.len() >= MIN_ID_DIGITS && value.bytes().all(|byte| byte.is_ascii_hexdigit());
    starts_with_letter && !is_blank && !is_kind_of_error && !is_id
}
