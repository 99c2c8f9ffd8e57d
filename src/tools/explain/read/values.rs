//! Reads the values that an error gives. In "must be one of 'low', 'high', got 'max'", the accepted values
//! are `low` and `high`, and the received one is `max`.
//!
//! The patterns are matched against *compact text*, which has no spaces, quotes or capitals, so "One of
//! 'low'" is `oneoflow`. It remembers what was removed in front of each byte. The examples in the comments
//! are shown as a program prints them.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::fields::is_effort_word;
use super::surroundings::Surroundings;
use super::value_list::{known_value_at, list_at};
use crate::base::text::byte_regex;

/// The words that introduce a list of accepted values.
const LIST_LEADS: [&str; 11] = [
    // "Supported values", "valid reasoning levels for this model"
    concat!(
        "(supported|valid|allowed|accepted|available|possible|permitted)",
        "(reasoning_?)?(values?|levels?|efforts?|options?|types|settings|choices)(for(this|the)model)?",
    ),
    "(supported|allowed|accepted|valid|available):", // "allowed:"
    "oneof(thefollowing)?(values)?",                 // "one of the following"
    "(must|should|only)be(either|setto|in)?",        // "must be either"
    "expected",
    "(choose|select)(from)?", // "choose from"
    "notin",
    "only(supports?|accepts|allows)?", // "only supports"
    "(supports|accepts)(only)?",       // "accepts only"
    "use",
    "(options|values|choices|enum):", // "options:"
];

static LIST_LEAD: LazyLock<Regex> = LazyLock::new(|| byte_regex(&LIST_LEADS.join("|")));

/// The words in front of the value that was sent: `input_value='max'`, "received 'max'" or "you passed max".
static RECEIVED_LEAD: LazyLock<Regex> =
    LazyLock::new(|| byte_regex("input(_value)?[:=]|received(value)?[:=]?|got(value)?(:|is)?|youpassed:?"));

/// Words that negate what follows them, without their apostrophes.
const NEGATIONS: &[&str] = &[
    "not", "dont", "doesnt", "didnt", "isnt", "arent", "wasnt", "werent", "hasnt", "havent", "cant", "wont",
    "couldnt", "shouldnt", "wouldnt", "mustnt", "neednt",
];

/// What follows a list of rejected values: "xhigh and max are not supported".
const DENIALS: [&str; 3] = ["arenot", "areunsupported", "areinvalid"];

/// The values that the error introduces as accepted, in its order: "Supported values are: 'low' and 'high'".
pub fn accepted_values(surroundings: &Surroundings) -> Option<Vec<String>> {
    let text = surroundings.text;
    let message = surroundings.full_message_span();
    for lead_span in text.matches_at_word_start(&LIST_LEAD, message.clone()) {
        let lead = text.slice(lead_span.clone());

        // "Do not use" and "don't use" introduce what is rejected, but "is not one of" what is accepted.
        let before_lead = text.slice(message.start..lead_span.start);
        let is_negated = NEGATIONS.iter().any(|negation| before_lead.ends_with(negation));
        if is_negated && !lead.starts_with("oneof") {
            continue;
        }

        // "Use high instead" is advice and not a list, so "use" needs two values.
        let fewest_values = if lead == "use" { 2 } else { 1 };
        let values = list_at(text, lead_span.end);
        if values.len() >= fewest_values {
            return Some(values);
        }
    }
    None
}

/// The first run of two or more efforts in the error, however it is introduced: "low, medium or high". They
/// are taken to be the accepted ones, unless the error goes on to say that they aren't. The result is then
/// `None`, and no later run is tried.
pub fn efforts_in_a_row(surroundings: &Surroundings) -> Option<Vec<String>> {
    let text = surroundings.text;
    let message = surroundings.full_message_span();
    for start in message.clone() {
        if !text.is_word_edge(start) || known_value_at(text, start).is_none() {
            continue;
        }
        let values = list_at(text, start);
        if values.len() < 2 || !values.iter().all(|value| is_effort_word(value)) {
            continue;
        }

        let last = values.last()?;
        let message_text = text.slice(message);
        let is_denied = DENIALS.iter().any(|denial| message_text.contains(&format!("{last}{denial}")));
        return if is_denied { None } else { Some(values) };
    }
    None
}

/// The value that a validator says that it was given: a known value, or any single word in quotes.
pub fn received_value(surroundings: &Surroundings) -> Option<String> {
    let text = surroundings.text;
    for lead in text.matches_at_word_start(&RECEIVED_LEAD, surroundings.full_message_span()) {
        if let Some(value) = known_value_at(text, lead.end) {
            return Some(value.to_owned());
        }
        if let Some(quoted) = text.quoted_after(lead.end)
            && !quoted.is_empty()
            && !quoted.contains([' ', ':', ','])
        {
            return Some(quoted);
        }
    }
    None
}
