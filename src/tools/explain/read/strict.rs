//! Works out whether Eigent's Anthropic backend would retry a failed call without `strict` on its tools. That
//! flag asks the provider to hold a tool's arguments to its schema.
//!
//! Eigent retries only after a 400 whose body has one exact phrase, so this mirrors its check to the letter.
//! The error was found in a *compact* copy of the customer's text, without spaces, quotes or capitals, so the
//! phrase has to be put together again first. A *wrap* is a line break that a mail or a terminal added.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::envelope;
use super::surroundings::{ENVELOPE_REACH, Surroundings};
use crate::base::text::regex;
use crate::tools::explain::diagnosis::StrictRetry;

/// The only status after which Eigent retries.
const BAD_REQUEST: u16 = 400;

/// The phrase that Eigent looks for: "tools.1.custom.strict: Extra inputs are not permitted". The group is
/// the number of the tool.
static RETRY_PHRASE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\btools\.([0-9]+)\.(?:custom\.)?strict: Extra inputs are not permitted\b"));

/// Whether Eigent would retry after the error in `surroundings`. `original` is the whole text as it was
/// given.
pub fn would_retry(surroundings: &Surroundings, original: &str) -> StrictRetry {
    let message = surroundings.text.original_span(&surroundings.message);
    let start = original.floor_char_boundary(message.start.saturating_sub(ENVELOPE_REACH));
    let end = original.floor_char_boundary(message.end + ENVELOPE_REACH);

    let body = likely_body(&original[start..end], &phrase_with_spaces(surroundings));
    // A paste that shows no status is taken to be a 400.
    let status = envelope::status(surroundings).unwrap_or(BAD_REQUEST);
    // A paste doesn't show the tools, so the one that it names is taken to be strict.
    eigents_rule(status, &Value::String(body), |_| true)
}

/// The message with the spaces that the compact text lacks, and without any line break that a wrap added.
fn phrase_with_spaces(surroundings: &Surroundings) -> String {
    const ENDING: &str = ": Extra inputs are not permitted";
    let without_spaces = surroundings.text.with_capitals(surroundings.message.clone());
    without_spaces.replace(&ENDING.replace(' ', ""), ENDING)
}

/// The text that Eigent probably searched for the phrase. Where the error is a JSON object, Eigent searches
/// it as Python writes it out.
fn likely_body(paste: &str, phrase: &str) -> String {
    // An intact phrase shows what stood next to it. One that a wrap has broken is judged alone.
    let body = if paste.contains(phrase) { paste } else { phrase };
    let is_in_json = body.find(phrase).is_some_and(|start| body[..start].contains('{'));
    if is_in_json { escape_like_python(body) } else { body.to_owned() }
}

/// Eigent's own check. `was_strict` says whether the tool of a number had both `input_schema` and `strict`.
fn eigents_rule(status: u16, body: &Value, was_strict: impl Fn(usize) -> bool) -> StrictRetry {
    if status != BAD_REQUEST {
        return StrictRetry::OtherStatus;
    }
    let text = match body {
        Value::String(text) => text.clone(),
        json => escape_like_python(&json.to_string()),
    };
    let Some(groups) = RETRY_PHRASE.captures(&text) else {
        return StrictRetry::OtherWords;
    };
    match groups[1].parse() {
        Ok(tool_number) if was_strict(tool_number) => StrictRetry::Yes,
        _ => StrictRetry::ToolNotStrict,
    }
}

/// Python's JSON escapes whatever isn't ASCII. An escape ends in a letter or digit, so one right before the
/// phrase takes away the word boundary that [`RETRY_PHRASE`] needs. Only that effect matters, so every
/// character gets the same escape here.
fn escape_like_python(json: &str) -> String {
    json.replace(|character| character > '~', r"\u0000")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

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
            assert_eq!(eigents_rule(400, &body, only_tool_1_is_strict), expected, "{body}");
        }
    }

    #[test]
    fn eigent_does_not_retry_after_another_status() {
        assert_eq!(eigents_rule(422, &json!(PHRASE), |_| true), StrictRetry::OtherStatus);
    }
}
