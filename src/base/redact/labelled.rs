//! Finds the value after a secret's name, whatever the value itself looks like.
//!
//! For example, it finds `abc` in `api_key=abc`, `"password": "abc"` and `--token abc`. The text may be in
//! any syntax, or be prose. Each case has a *name*, a *link* such as `=`, and a *value*.
//!
//! A span is a range of bytes. `run_end(bytes, start, test)` skips the bytes from `start` that pass the test,
//! and gives the offset after them.

use super::scan::{is_word_byte, run_end, runs};
use super::secret_names::is_secret_key;
use super::spans::{MASK, Span};

/// How far the end of an object or list under a secret's name is looked for, whatever its lines look like.
const MAX_BRACKETED_BYTES: usize = 2048;

/// A value of up to this length after a word for "tokens" is a count, such as 4096.
pub(super) const MAX_TOKEN_COUNT_LENGTH: usize = 7;

/// Adds the span of each value that follows a secret's name.
pub(super) fn find_named_values(text: &str, spans: &mut Vec<Span>) {
    let bytes = text.as_bytes();
    let mut values = ValueReader { bytes, unclosed_until: 0 };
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

/// Finds how far each value of one text reaches.
struct ValueReader<'a> {
    bytes: &'a [u8],
    /// How far a failed search for a closing bracket may have read. No new search starts before this offset,
    /// which keeps the work linear.
    unclosed_until: usize,
}

impl ValueReader<'_> {
    /// The span of the value at `start`: a scalar, or a whole object or list.
    fn span_at(&mut self, start: usize) -> Span {
        let rest = &self.bytes[start..];
        if !matches!(rest.first(), Some(b'{' | b'[')) {
            return scalar_span(self.bytes, start);
        }
        if start >= self.unclosed_until {
            match bracketed_length(rest) {
                Some(length) => return start..start + length,
                None => self.unclosed_until = start + MAX_BRACKETED_BYTES,
            }
        }
        start..start + indented_length(rest)
    }
}

/// The length of the object or list at the start of `bytes`, which is very long or was cut off. It ends where
/// it closes, or else before the first line that isn't indented.
fn indented_length(bytes: &[u8]) -> usize {
    let mut depth = 0;
    for (offset, &byte) in bytes.iter().enumerate() {
        depth += depth_change(byte);
        if depth == 0 {
            return offset + 1;
        }
        if byte == b'\n' && !matches!(bytes.get(offset + 1), Some(b' ' | b'\t')) {
            return offset;
        }
    }
    bytes.len()
}

fn depth_change(byte: u8) -> isize {
    match byte {
        b'{' | b'[' => 1,
        b'}' | b']' => -1,
        _ => 0,
    }
}

/// The length of the object or list at the start of `bytes`, if it closes within [`MAX_BRACKETED_BYTES`].
fn bracketed_length(bytes: &[u8]) -> Option<usize> {
    let mut depth = 0;
    for (offset, &byte) in bytes.iter().take(MAX_BRACKETED_BYTES).enumerate() {
        depth += depth_change(byte);
        if depth == 0 {
            return Some(offset + 1);
        }
    }
    None
}

/// The span of the scalar at `start`: the inside of a quoted string, or one word without quotes.
fn scalar_span(bytes: &[u8], start: usize) -> Span {
    const AUTH_SCHEMES: [&[u8]; 3] = [b"bearer", b"basic", b"token"];

    let is_python_bytes = bytes[start..].starts_with(b"b'");
    let quote_offset = if is_python_bytes { start + 1 } else { start };
    if let Some(&quote @ (b'"' | b'\'')) = bytes.get(quote_offset) {
        let content_start = quote_offset + 1;
        return content_start..quoted_content_end(bytes, content_start, quote);
    }

    let end = run_end(bytes, start, is_unquoted_value_byte);
    let word = &bytes[start..end];
    // In `Authorization: Basic abc`, the secret is the word after the scheme.
    if AUTH_SCHEMES.iter().any(|scheme| word.eq_ignore_ascii_case(scheme)) {
        let secret_start = run_end(bytes, end, |byte| byte == b' ');
        return secret_start..run_end(bytes, secret_start, is_unquoted_value_byte);
    }
    start..end
}

fn is_unquoted_value_byte(byte: u8) -> bool {
    !byte.is_ascii_whitespace() && !b"\"',;&{}[]()".contains(&byte)
}

/// The offset of the closing quote, or else of the line's end. A quote is taken as part of the secret unless
/// what follows it can end a value, so that all of `"ab"!cd"` is found.
fn quoted_content_end(bytes: &[u8], content_start: usize, quote: u8) -> usize {
    let can_follow_value = |byte: &u8| !byte.is_ascii_graphic() || b",;:.)]}<>&/\\\"'`".contains(byte);
    for (offset, &byte) in bytes.iter().enumerate().skip(content_start) {
        let is_closing_quote = byte == quote && bytes.get(offset + 1).is_none_or(can_follow_value);
        if is_closing_quote || byte == b'\n' {
            return offset;
        }
    }
    bytes.len()
}

/// Whether the value after a secret's name is evidently no secret.
fn is_harmless_value(text: &str, name_span: &Span, value_span: &Span) -> bool {
    const MAX_TAG_LENGTH: usize = 6;

    let name = &text[name_span.clone()];
    let separator = &text[name_span.end..value_span.start];
    let value = &text[value_span.clone()];

    // As in `tokens: 4096`. The first letter is left out to match "Tokens" too.
    let is_token_count = name.ends_with("okens") && value.len() <= MAX_TOKEN_COUNT_LENGTH;
    // `my-secret:latest` is a model with a tag. After a name that ends in "key", even a short value is
    // masked.
    let is_key = ends_with_ignoring_case(name.as_bytes(), b"key");
    let is_model_tag = separator == ":" && value.len() <= MAX_TAG_LENGTH && !is_key;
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
