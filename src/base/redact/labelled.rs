//! Finds the value after a secret's name, whatever the value itself looks like.
//!
//! For example, it finds `abc` in `api_key=abc`, `"password": "abc"` and `--token abc`. The text may be in
//! any syntax, or be prose. Each case has a *name*, a *link* such as `=`, and a *value*.
//!
//! This file finds the names and links. `value_extent` finds where a value ends. A span is a range of bytes.
//! `run_end(bytes, start, test)` skips the bytes from `start` that pass the test, and gives the offset after
//! them.

use super::scan::{is_word_byte, run_end, runs};
use super::secret_names::is_secret_key;
use super::spans::{MASK, Span};
use super::value_extent::ValueReader;

/// A value of up to this length after a word for "tokens" is a count, such as 4096.
pub(super) const MAX_TOKEN_COUNT_LENGTH: usize = 7;

/// Adds the span of each value that follows a secret's name.
pub(super) fn find_named_values(text: &str, spans: &mut Vec<Span>) {
    let bytes = text.as_bytes();
    let mut values = ValueReader::new(bytes);
    let mut previous_value_end = 0;

    // Each word of the text is tried as a name, unless it is inside the previous value.
    for name in runs(bytes, is_word_byte) {
        if name.start < previous_value_end {
            continue;
        }
        let Some(value_start) = secret_value_start(text, &name) else { continue };
        let value = values.span_at(value_start);
        previous_value_end = value.end;
        if !is_harmless_value(text, &name, &value) {
            spans.push(value);
        }
    }
}

/// The quoted secrets that hold an escaped quote, such as `ab\",cd` in `"password": "ab\",cd"`. This needs
/// the original text, because once its escapes are decoded, that quote looks like the closing one.
pub(super) fn values_with_escaped_quotes(text: &str) -> Vec<Span> {
    let has_escaped_quote = |text: &str| text.contains("\\\"") || text.contains("\\'");
    let mut spans = Vec::new();
    if has_escaped_quote(text) {
        find_named_values(text, &mut spans);
    }
    spans.retain(|span| {
        // In JSON that is itself inside a string, every quote is escaped, even those around the value.
        let before_quote = text[..span.start].strip_suffix(['"', '\'']);
        let follows_plain_quote = before_quote.is_some_and(|before| !before.ends_with('\\'));
        follows_plain_quote && has_escaped_quote(&text[span.clone()])
    });
    spans
}

/// A word of the text that is being tried as a secret's name.
struct Name<'a> {
    word: &'a str,
    /// All of the text before the word.
    before: &'a [u8],
    /// The offset just after the word.
    end: usize,
    /// Whether a quote comes right after the word.
    is_quoted: bool,
}

/// What ties a name to its value.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// `api_key: abc`
    Colon,
    /// `api_key=abc`
    Equals,
    /// `('api-key', 'abc')`, which is how Python prints a header.
    PairComma,
    /// `--api-key abc`
    OptionSpace,
}

/// Where the value starts, if the word at `name_span` is a secret's name and is given a value.
fn secret_value_start(text: &str, name_span: &Span) -> Option<usize> {
    let bytes = text.as_bytes();
    let name = Name {
        word: &text[name_span.clone()],
        before: &bytes[..name_span.start],
        end: name_span.end,
        is_quoted: matches!(bytes.get(name_span.end), Some(b'"' | b'\'')),
    };
    let (link, after_link) = link_after(bytes, &name)?;
    if !names_a_secret(&name, link) {
        return None;
    }
    // Besides spaces, skip the `>` of `=>` and the backslash of an escaped quote.
    Some(run_end(bytes, after_link, |byte| matches!(byte, b' ' | b'\t' | b'>' | b'\\')))
}

/// The link that follows a name, and the offset from which to look for the value.
fn link_after(bytes: &[u8], name: &Name) -> Option<(Link, usize)> {
    // Quotes and a bracket may come first, as in `environ["API_KEY"] = …`.
    let offset = run_end(bytes, name.end, |byte| matches!(byte, b'"' | b'\'' | b' ' | b'\\' | b']'));
    match *bytes.get(offset)? {
        b':' => Some((Link::Colon, offset + 1)),
        b'=' => Some((Link::Equals, offset + 1)),
        b',' if name.is_quoted && opens_python_pair(name.before) => Some((Link::PairComma, offset + 1)),
        _ if name.word.starts_with("--") && offset > name.end => Some((Link::OptionSpace, name.end)),
        _ => None,
    }
}

fn opens_python_pair(before_name: &[u8]) -> bool {
    ends_with_ignoring_case(before_name, b"('") || ends_with_ignoring_case(before_name, b"(b'")
}

/// Whether `name` is a secret's name where it stands. Two words depend on what is around them.
fn names_a_secret(name: &Name, link: Link) -> bool {
    if name.word.eq_ignore_ascii_case("key") {
        // `"key": …`, `key=…` and "API key: …" count, but "key: …" by itself may be prose.
        name.is_quoted || link == Link::Equals || ends_with_ignoring_case(name.before, b"api ")
    } else if name.word == "provided" {
        // OpenAI's error says "Incorrect API key provided: …".
        ends_with_ignoring_case(name.before, b"key ")
    } else {
        is_secret_key(name.word)
    }
}

fn ends_with_ignoring_case(bytes: &[u8], ending: &[u8]) -> bool {
    let start = bytes.len().saturating_sub(ending.len());
    bytes[start..].eq_ignore_ascii_case(ending)
}

/// Whether the value after a secret's name is evidently no secret.
fn is_harmless_value(text: &str, name_span: &Span, value_span: &Span) -> bool {
    const MAX_TAG_LENGTH: usize = 6;

    let name = text[name_span.clone()].to_ascii_lowercase();
    let separator = &text[name_span.end..value_span.start];
    let value = &text[value_span.clone()];

    // As in `tokens: 4096`.
    let is_token_count = name.ends_with("tokens") && value.len() <= MAX_TOKEN_COUNT_LENGTH;
    // `my-secret:latest` is a model with a tag, but `api_key:abc123` and `password:abc123` are not.
    let could_name_a_model = !["key", "password", "passwd", "pwd"].iter().any(|end| name.ends_with(end));
    let is_model_tag = could_name_a_model && separator == ":" && value.len() <= MAX_TAG_LENGTH;
    let reveals_nothing = matches!(value, "null" | "None" | "true" | "false" | "{}" | MASK);

    is_token_count || is_model_tag || reveals_nothing || starts_with_shell_variable(&text[value_span.start..])
}

/// Whether the text starts with `$NAME` or `${NAME}`, which a shell fills in.
fn starts_with_shell_variable(text: &str) -> bool {
    let Some(from_name) = text.strip_prefix("${").or(text.strip_prefix('$')) else { return false };
    if !from_name.starts_with(|c: char| c.is_ascii_uppercase()) {
        return false;
    }
    let after_name =
        from_name.trim_start_matches(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    let next = after_name.chars().next();
    next.is_none_or(|c| c.is_whitespace() || matches!(c, '}' | '"' | '\'' | '\\' | ','))
}
