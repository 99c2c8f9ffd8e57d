//! Reads what a program printed around an error message: the HTTP status and the signs of a platform. For
//! example, `anthropic.BadRequestError: Error code: 400` gives the status 400 and the platform `anthropic`.
//!
//! The patterns are matched against compact text, which has no spaces, quotes or capitals. Their examples are
//! shown as a program prints them.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::surroundings::Surroundings;
use crate::base::text::byte_regex;

/// What stands around an API's error: the status 400, 404 or 422, `"message":`, `invalid_request_error` or
/// `BadRequestError`.
static API_ERROR_SIGN: LazyLock<Regex> = LazyLock::new(|| {
    byte_regex(r"(^|\D)4(00|04|22)(\D|$)|message:|msg:|invalid_|badrequest|exception|apierror")
});

/// A failing status with its label: "Error code: 400" or "HTTP 503".
static LABELLED_STATUS: LazyLock<Regex> =
    LazyLock::new(|| byte_regex(r"(code|status|http|error)[:=]?[45]\d\d"));

const STATUS_DIGITS: usize = 3;

/// Each sign, with Eigent's name for the platform that it shows. Of the signs that a text has, the first in
/// this list wins. "openai" alone is no sign, because the `openai` package also calls other hosts.
const PLATFORM_SIGNS: [(&str, &str); 12] = [
    ("azure", "azure"),
    ("/openai/deployments/", "azure"),
    // "An error occurred when calling the Converse operation"
    ("whencallingtheconverse", "aws-bedrock-converse"),
    ("bedrock", "aws-bedrock"),
    ("openrouter", "openrouter"),
    // `anthropic.BadRequestError`
    ("anthropic.", "anthropic"),
    // A file of CAMEL, the library through which Eigent calls models, in a traceback.
    ("anthropic_model.py", "anthropic"),
    ("api.openai.com", "openai"),
    ("api.deepseek.com", "deepseek"),
    ("generativelanguage.", "gemini"),
    ("dashscope", "tongyi-qianwen"),
    // Ollama's default port.
    (":11434", "ollama"),
];

/// Whether the message is wrapped like an API's error, and so isn't just somebody's sentence.
pub fn is_from_api(surroundings: &Surroundings) -> bool {
    // The remainder is what follows the message and still belongs to its error.
    let span = surroundings.before_span().start..surroundings.remainder_span().end;
    API_ERROR_SIGN.is_match(surroundings.text.slice(span).as_bytes())
}

/// The last HTTP status before or in the message.
pub fn status(surroundings: &Surroundings) -> Option<u16> {
    let text = surroundings.text;
    let span = surroundings.before_span().start..surroundings.message.end;
    // A longer number, as in "code: 40012", is no status.
    let statuses = text
        .matches(&LABELLED_STATUS, span)
        .filter(|status| text.is_word_edge(status.end));
    let end = statuses.last()?.end;
    text.slice(end - STATUS_DIGITS..end).parse().ok()
}

/// The platform that a host, a package or a traceback before or in the message points to.
pub fn platform(surroundings: &Surroundings) -> Option<&'static str> {
    let searched = surroundings.up_to_message_end();
    // Behind the LiteLLM gateway, the signs are of the gateway's provider and not of the platform in Eigent's
    // settings.
    if searched.contains("litellm") {
        return None;
    }
    let (_, platform) = PLATFORM_SIGNS.into_iter().find(|(sign, _)| searched.contains(sign))?;
    Some(platform)
}
