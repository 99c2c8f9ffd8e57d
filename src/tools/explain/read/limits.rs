//! Reads the limit that an error states: the highest cap on output tokens, or the earliest API version, that
//! would pass. For example, "max_tokens must be at most 8192" gives `8192`.
//!
//! The patterns are matched against compact text, which has no spaces, quotes or capitals. The examples
//! beside them show the text before it is compacted.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::compact::CompactText;
use super::surroundings::Surroundings;
use crate::base::text::byte_regex;

/// A shorter number is something else, such as a count of retries.
const MIN_CAP_DIGITS: usize = 3;

/// The words or signs in front of an upper bound.
const UPPER_BOUND_LEADS: [&str; 6] = [
    r"\d>",                                  // "64001 > 64000"
    r"atmost|equalto|<=|upto",               // "at most 8192", "less than or equal to 8192"
    r"lowerthan|lessthan",                   // "lower than 8192", which Bedrock says of a limit of 8192
    r"(limit|maximum|value)(of|is)|maximum", // "the limit is 8192", "maximum 8192"
    r"[\[(]\d,",                             // "[1, 8192]"
    r"\dand",                                // "between 1 and 8192"
];

/// An upper bound. Its number may follow a colon or a bracket, and is written like `128,000` or like
/// `128000`.
static UPPER_BOUND: LazyLock<Regex> = LazyLock::new(|| {
    let leads = UPPER_BOUND_LEADS.join("|");
    byte_regex(&format!(r"({leads}):?\(?(?<number>\d{{1,3}}(,\d{{3}})+|\d{{3,7}})"))
});

/// An API version that is given as the earliest: "2025-03-01-preview and later".
static EARLIEST_VERSION: LazyLock<Regex> =
    LazyLock::new(|| byte_regex(r"20\d\d-\d\d-\d\d(-preview)?(and|or)(later|newer)"));

/// The highest output cap that the error allows. Of several bounds, the last counts.
pub fn highest_output_cap(surroundings: &Surroundings) -> Option<String> {
    let text = surroundings.text;
    let message = surroundings.full_message_span();

    let mut cap = None;
    for bound in UPPER_BOUND.captures_iter(text.slice(message.clone()).as_bytes()) {
        let in_message = bound.name("number")?.range();
        let in_text = message.start + in_message.start..message.start + in_message.end;
        // In "32000 > 32768 - 9000", the bound is the context's length less the input, and no fixed cap.
        let starts_subtraction =
            text.byte(in_text.end) == b'-' && text.byte(in_text.end + 1).is_ascii_digit();
        let digits = first_number(text, in_text);
        if digits.len() >= MIN_CAP_DIGITS && !starts_subtraction {
            cap = Some(digits);
        }
    }
    cap
}

/// The digits of the first number in `span`. Compacting may have run two together, as in "at most 8192, 400
/// Bad Request", but the text remembers what it has removed between them.
fn first_number(text: &CompactText, span: Range<usize>) -> String {
    const DIGITS_IN_GROUP: usize = 3;

    let mut digits = String::new();
    let mut digits_since_space = 0;
    for index in span {
        let byte = text.byte(index);
        let gap = text.removed_before(index);
        // A space may group thousands, as in "128 000", and one at a line break may be a wrap.
        if gap.has_space && !gap.has_break {
            if digits_since_space > DIGITS_IN_GROUP {
                break;
            }
            digits_since_space = 0;
        }

        if byte != b',' {
            digits.push(char::from(byte));
            digits_since_space += 1;
        } else if !text.removed_before(index + 1).is_empty() {
            // A comma that groups thousands has a digit right after it.
            break;
        }
    }
    digits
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
