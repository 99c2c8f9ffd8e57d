//! Reads the values that an error gives. In "must be one of 'low', 'high', got 'max'", the accepted values
//! are `low` and `high`, and the received one is `max`.
//!
//! The patterns are matched against *compact text*, which has no spaces, quotes or capitals, so "One of
//! 'low'" is `oneoflow`. It remembers what was removed in front of each byte. The examples in the comments
//! are shown as a program prints them.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::compact::CompactText;
use super::fields::{EFFORT_WORDS, is_effort_word};
use super::surroundings::Surroundings;
use crate::base::text::byte_regex;

/// The words that introduce a list of accepted values.
static LIST_LEAD: LazyLock<Regex> = LazyLock::new(|| {
    byte_regex(concat!(
        // "Supported values", "valid reasoning levels for this model"
        "(supported|valid|allowed|accepted|available|possible|permitted)",
        "(reasoning_?)?(values?|levels?|efforts?|options?|types|settings|choices)(for(this|the)model)?|",
        // "allowed:"
        "(supported|allowed|accepted|valid|available):|",
        // "one of the following", "must be either", "expected", "choose from", "not in"
        "oneof(thefollowing)?(values)?|(must|should|only)be(either|setto|in)?|expected|",
        "(choose|select)(from)?|notin|",
        // "only supports", "accepts only", "use", "options:"
        "only(supports?|accepts|allows)?|(supports|accepts)(only)?|use|(options|values|choices|enum):",
    ))
});

/// The words in front of the value that was sent: `input_value='max'`, "received 'max'" or "you passed max".
static RECEIVED_LEAD: LazyLock<Regex> =
    LazyLock::new(|| byte_regex("input(_value)?[:=]|received(value)?[:=]?|got(value)?(:|is)?|youpassed:?"));

/// Words that negate what follows them, without their apostrophes.
const NEGATIONS: [&str; 11] =
    ["not", "dont", "doesnt", "didnt", "isnt", "arent", "cant", "wont", "couldnt", "shouldnt", "mustnt"];

/// What follows a list of rejected values: "xhigh and max are not supported".
const DENIALS: [&str; 3] = ["arenot", "areunsupported", "areinvalid"];

/// What may stand between two values. The first that fits is taken, so ",and" comes before ",".
const SEPARATORS: [&str; 7] = [",and", ",or", ",", "and", "or", "|", "/"];

const MAX_LISTED_VALUES: usize = 16;
/// The longest that a listed value may be if it isn't a known one.
const MAX_UNKNOWN_VALUE_BYTES: usize = 16;
/// The longest that `<Effort.low:` may be.
const MAX_ENUM_MEMBER_BYTES: usize = 48;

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

/// The values of the list that starts at `start`, in their order.
///
/// An unknown word counts only if a known value comes after it. So "low, turbo, high" has three values, and
/// "low, high, please, retry" has two.
pub fn list_at(text: &CompactText, start: usize) -> Vec<String> {
    let mut cursor = Cursor { text, position: start };
    // A list may start after a verb. If that was Chinese, as in "…为: low", the compact text has `~` for it.
    cursor.skip_one_of(&["are", "is", "include", "~"]);
    cursor.skip_one_of(&[":", "="]);
    let is_bracketed = cursor.skip_one_of(&["[", "(", "{"]);

    let mut values = Vec::new();
    let mut count_to_last_known = 0;
    while values.len() < MAX_LISTED_VALUES {
        cursor.skip_enum_member();
        if let Some(value) = cursor.take_known_value() {
            values.push(value.to_owned());
            count_to_last_known = values.len();
        } else if let Some(value) = cursor.take_unknown_value() {
            values.push(value.to_owned());
        } else {
            break;
        }

        // The `>` closes a Python enum member, such as `<Effort.low: 'low'>`.
        cursor.skip_one_of(&["(default)", ">"]);
        let has_separator = cursor.skip_one_of(&SEPARATORS);
        if !has_separator && !is_bracketed && !cursor.may_go_on_without_separator() {
            break;
        }
    }
    values.truncate(count_to_last_known);
    values
}

/// The known value that starts at `start`: an effort, or the word "default" or "auto".
fn known_value_at(text: &CompactText, start: usize) -> Option<&'static str> {
    let rest = text.as_str().get(start..)?;
    let mut known_values = EFFORT_WORDS.into_iter().chain(["default", "auto"]);
    known_values.find(|value| rest.starts_with(value) && text.is_word_edge(start + value.len()))
}

/// A position in a list that is being read.
struct Cursor<'a> {
    text: &'a CompactText,
    position: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        self.text.tail(self.position)
    }

    /// Moves past the first of `options` that comes next, and returns whether there was one.
    fn skip_one_of(&mut self, options: &[&str]) -> bool {
        for option in options {
            if self.rest().starts_with(option) {
                self.position += option.len();
                return true;
            }
        }
        false
    }

    /// Python writes a member of an enum as `<Effort.low: 'low'>`. This moves past the colon, to the value.
    fn skip_enum_member(&mut self) {
        if self.rest().starts_with('<')
            && let Some(colon) = self.rest().bytes().take(MAX_ENUM_MEMBER_BYTES).position(|byte| byte == b':')
        {
            self.position += colon + 1;
        }
    }

    fn take_known_value(&mut self) -> Option<&'static str> {
        let value = known_value_at(self.text, self.position)?;
        self.position += value.len();
        Some(value)
    }

    /// Takes any word that has a comma after it.
    fn take_unknown_value(&mut self) -> Option<&'a str> {
        let bytes = self.rest().bytes().take(MAX_UNKNOWN_VALUE_BYTES);
        let length = bytes.take_while(|byte| byte.is_ascii_lowercase() || *byte == b'_').count();
        let (word, after_word) = self.rest().split_at(length);
        if word.is_empty() || !after_word.starts_with(',') {
            return None;
        }
        self.position += length;
        Some(word)
    }

    /// Whether another value may follow, as in `'low' 'high'` or `low high`. Without quotes, a new line or a
    /// capital starts something else.
    fn may_go_on_without_separator(&self) -> bool {
        let removed = self.text.removed_before(self.position);
        if removed.has_quote {
            return true;
        }
        let starts_something_else = removed.has_break || self.text.is_capital(self.position);
        !starts_something_else && known_value_at(self.text, self.position).is_some()
    }
}
