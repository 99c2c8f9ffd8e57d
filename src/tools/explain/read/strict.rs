//! Works out whether Eigent's Anthropic backend would retry a failed call without `strict` on its tools. That
//! flag asks the provider to hold a tool's arguments to its schema.
//!
//! Eigent retries only after a status 400 whose body has one exact phrase, with a word boundary at each end:
//!
//! | The customer's paste has                                   | Eigent                           |
//! | ---------------------------------------------------------- | -------------------------------- |
//! | `400 … tools.1.strict: Extra inputs are not permitted`     | retries                          |
//! | `422 … tools.1.strict: Extra inputs are not permitted`     | doesn't, because of the status   |
//! | `400 {… "错误：tools.1.strict: Extra inputs are not permitted"}` | doesn't, because of the `：`   |
//!
//! In the last row, Python writes the `：` as `\uff1a`. Its final `a` joins `tools`, so the boundary is gone.

use std::sync::LazyLock;

use regex::Regex;

use super::envelope;
use super::surroundings::{ENVELOPE_REACH, Surroundings};
use crate::base::text::regex;
use crate::tools::explain::detail::StrictRetry;

/// The only status after which Eigent retries.
const BAD_REQUEST: u16 = 400;

/// The phrase that Eigent looks for: "tools.1.custom.strict: Extra inputs are not permitted". The group is
/// the number of the tool.
static RETRY_PHRASE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\btools\.([0-9]+)\.(?:custom\.)?strict: Extra inputs are not permitted\b"));

/// Whether Eigent would retry after this error. `original` is the customer's text. `surroundings` has a copy
/// of it without spaces, `text`, and the span of the error's `message` in that copy.
pub fn would_retry(surroundings: &Surroundings, original: &str) -> StrictRetry {
    // A paste that shows no status is taken to be a 400.
    let status = envelope::status(surroundings).unwrap_or(BAD_REQUEST);
    // A paste doesn't show the tools, so the one that it names is taken to be strict.
    let was_strict = |_tool_number| true;
    eigents_rule(status, &likely_body(surroundings, original), was_strict)
}

/// The text that Eigent probably searched for the phrase.
fn likely_body(surroundings: &Surroundings, original: &str) -> String {
    let phrase = phrase_as_printed(surroundings);
    let paste = text_around_error(surroundings, original);

    // If a mail has broken the phrase over two lines, we can't tell what stood next to it.
    let Some(phrase_start) = paste.find(&phrase) else { return phrase };
    let is_in_json = paste[..phrase_start].contains('{');
    if is_in_json { escape_like_python(paste) } else { paste.to_owned() }
}

/// The error's message on one line, with its spaces put back. So `tools.1.strict:Extrainputsarenotpermitted`
/// becomes `tools.1.strict: Extra inputs are not permitted`.
fn phrase_as_printed(surroundings: &Surroundings) -> String {
    const ENDING: &str = ": Extra inputs are not permitted";
    let without_spaces = surroundings.text.slice_with_capitals(surroundings.message.clone());
    without_spaces.replace(&ENDING.replace(' ', ""), ENDING)
}

/// The error as the customer gave it, with a few hundred bytes on each side.
fn text_around_error<'a>(surroundings: &Surroundings, original: &'a str) -> &'a str {
    let message = surroundings.text.original_span(&surroundings.message);
    let start = original.floor_char_boundary(message.start.saturating_sub(ENVELOPE_REACH));
    let end = original.floor_char_boundary(message.end + ENVELOPE_REACH);
    &original[start..end]
}

/// Eigent's own check. `was_strict` says whether the tool of a number had both `input_schema` and `strict`.
fn eigents_rule(status: u16, body: &str, was_strict: impl Fn(usize) -> bool) -> StrictRetry {
    if status != BAD_REQUEST {
        return StrictRetry::OtherStatus;
    }
    let Some(groups) = RETRY_PHRASE.captures(body) else {
        return StrictRetry::OtherWords;
    };
    match groups[1].parse() {
        Ok(tool_number) if was_strict(tool_number) => StrictRetry::Yes,
        _ => StrictRetry::ToolNotStrict,
    }
}

/// Python's JSON escapes whatever isn't ASCII. Only the lost word boundary matters, so every character gets
/// the same escape here.
fn escape_like_python(json: &str) -> String {
    json.replace(|character| character > '~', r"\u0000")
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const PHRASE: &str = "tools.1.custom.strict: Extra inputs are not permitted";

    fn error_object(message: &str) -> Value {
        json!({"error": {"message": message}})
    }

    #[test]
    fn eigent_retries_only_for_the_exact_phrase_about_a_strict_tool() {
        let only_tool_1_is_strict = |tool_number| tool_number == 1;
        for (body, expected) in [
            (error_object(PHRASE), StrictRetry::Yes),
            (json!(PHRASE), StrictRetry::Yes),
            (json!(PHRASE.replace("custom.", "")), StrictRetry::Yes),
            (error_object(&format!("upstream: {}", error_object(PHRASE))), StrictRetry::Yes),
            (json!(format!("errors:\n{PHRASE}")), StrictRetry::Yes),
            (error_object(&format!("errors:\n{PHRASE}")), StrictRetry::OtherWords),
            (error_object(&format!("错误：{PHRASE}")), StrictRetry::OtherWords),
            (json!(format!("{}; {PHRASE}", PHRASE.replace('1', "0"))), StrictRetry::ToolNotStrict),
            (json!(PHRASE.replace('1', &"9".repeat(30))), StrictRetry::ToolNotStrict),
            (json!(PHRASE.to_lowercase()), StrictRetry::OtherWords),
            (Value::Null, StrictRetry::OtherWords),
        ] {
            let text = match body {
                Value::String(text) => text,
                json => escape_like_python(&json.to_string()),
            };
            assert_eq!(eigents_rule(400, &text, only_tool_1_is_strict), expected, "{text}");
        }
    }

    #[test]
    fn eigent_does_not_retry_after_another_status() {
        assert_eq!(eigents_rule(422, PHRASE, |_| true), StrictRetry::OtherStatus);
    }
}
