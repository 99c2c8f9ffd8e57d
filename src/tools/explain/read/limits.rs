//! Reads the limit that an error states: the highest cap on output tokens, or the earliest API version, that
//! would pass. For example, "max_tokens must be at most 8192" gives `8192`.
//!
//! The patterns are matched against compact text, which has no spaces, quotes or capitals. The examples
//! beside them show the text before it is compacted.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::surroundings::Surroundings;
use crate::base::text::byte_regex;

/// An upper bound, followed by its number of three to seven digits.
static UPPER_BOUND: LazyLock<Regex> = LazyLock::new(|| {
    byte_regex(concat!(
        // "64001 > 64000", "at most 8192", "less than or equal to 8192", "<= 8192"
        r"(\d>|atmost|equalto|<=|",
        // "the limit is 8192", "maximum 8192", "up to 8192"
        r"(limit|maximum|value)(of|is)|maximum|upto|",
        // "[1, 8192]", "between 1 and 8192"
        r"[\[(]\d,|between\dand|\dand|",
        // "lower than 8192"
        r"lowerthan|lessthan)",
        // The number may follow a colon or a bracket.
        r":?\(?\d{3,7}",
    ))
});

/// An API version that is given as the earliest: "2025-03-01-preview and later".
static EARLIEST_VERSION: LazyLock<Regex> =
    LazyLock::new(|| byte_regex(r"20\d\d-\d\d-\d\d(-preview)?(and|or)(later|newer)"));

/// The highest output cap that the error allows. Of several bounds, the last counts.
pub fn highest_output_cap(surroundings: &Surroundings) -> Option<String> {
    let span = surroundings
        .text
        .matches(&UPPER_BOUND, surroundings.full_message_span())
        .last()?;
    let bound = surroundings.text.slice(span);
    let before_number = bound.trim_end_matches(|character: char| character.is_ascii_digit());
    Some(bound[before_number.len()..].to_owned())
}

/// The API version that the error asks for, such as `2025-03-01-preview`.
pub fn earliest_api_version(surroundings: &Surroundings) -> Option<String> {
    let span = surroundings
        .text
        .matches(&EARLIEST_VERSION, surroundings.full_message_span())
        .next()?;
    let phrase = surroundings.text.slice(span);
    let length = if phrase.contains("preview") { "2025-03-01-preview".len() } else { "2025-03-01".len() };
    Some(phrase[..length].to_owned())
}
