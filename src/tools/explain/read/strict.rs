//! Whether Eigent's Anthropic backend retries a call without `strict`.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::base::text::regex;
use crate::tools::explain::finding::Retry;

/// Eigent's rule. `sent_strict` says whether tool number N had both `input_schema` and `strict`.
fn retry(status: u16, body: &Value, sent_strict: impl Fn(usize) -> bool) -> Retry {
    static PHRASE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\btools\.([0-9]+)\.(?:custom\.)?strict: Extra inputs are not permitted\b"));
    if status != 400 {
        return Retry::OtherStatus;
    }
    let text = body.as_str().map_or_else(|| escaped(&body.to_string()), str::to_owned);
    match PHRASE.captures(&text) {
        None => Retry::OtherWords,
        Some(found) if found[1].parse().is_ok_and(sent_strict) => Retry::Yes,
        Some(_) => Retry::ToolNotStrict,
    }
}

/// Python escapes what is not ASCII, and an escape ends in a letter or digit.
fn escaped(json: &str) -> String {
    json.replace(|c| c > '~', r"\u0000")
}

/// The rule on a paste, which does not show the tools. `message` is the match, without spaces.
pub fn judge(paste: &str, message: &str, status: Option<u16>) -> Retry {
    const ENDING: &str = ": Extra inputs are not permitted";
    let mended = message.replace(&ENDING.replace(' ', ""), ENDING);
    // An intact phrase shows what stood next to it. One that a wrap broke is judged alone.
    let body = if paste.contains(&mended) { paste } else { &mended };
    let is_in_object = body.find(&mended).is_some_and(|at| body[..at].contains('{'));
    let body = if is_in_object { escaped(body) } else { body.to_owned() };
    retry(status.unwrap_or(400), &body.into(), |_| true)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_retry_table_holds() {
        let phrase = "tools.1.custom.strict: Extra inputs are not permitted";
        let wrapped = |text: String| json!({"error": {"message": text}});
        for (body, expected) in [
            (wrapped(phrase.into()), Retry::Yes),
            (json!(phrase), Retry::Yes),
            (json!(phrase.replace("custom.", "")), Retry::Yes),
            (wrapped(format!("upstream: {}", wrapped(phrase.into()))), Retry::Yes),
            (json!(format!("errors:\n{phrase}")), Retry::Yes),
            (wrapped(format!("errors:\n{phrase}")), Retry::OtherWords),
            (wrapped(format!("错误：{phrase}")), Retry::OtherWords),
            (json!(format!("{}; {phrase}", phrase.replace('1', "0"))), Retry::ToolNotStrict),
            (json!(phrase.replace('1', &"9".repeat(30))), Retry::ToolNotStrict),
            (json!(phrase.to_lowercase()), Retry::OtherWords),
            (Value::Null, Retry::OtherWords),
        ] {
            assert_eq!(retry(400, &body, |tool| tool == 1), expected, "{body}");
        }
        assert_eq!(retry(422, &json!(phrase), |_| true), Retry::OtherStatus);
    }
}
