//! Finds credentials by what stands in front of them, whatever they look like themselves.
//!
//! That is the value after a secret's name (`api_key=…`, `"password": "…"`, `--token …`), the user and
//! password in a URL, and the value after a Chinese word for a password or key. The text may be in any
//! syntax, or be prose.

use super::scan::{is_word_byte, run_end, runs};
use super::secret_names::is_secret_key;
use super::spans::{MASK, Span};

/// The most bytes of an object or list under a secret's name that are masked as one value.
const MAX_BRACKETED_BYTES: usize = 2048;

/// A value of up to this length after a word for "tokens" is a count, such as 4096.
const MAX_TOKEN_COUNT_LENGTH: usize = 7;

/// Adds the span of each value that follows a secret's name, such as the bytes of `abc` in `api_key=abc`.
pub(super) fn find_named_values(text: &str, spans: &mut Vec<Span>) {
    let bytes = text.as_bytes();
    let mut previous_value_end = 0;
    // After a bracket that doesn't close, the same bytes aren't searched again. That keeps the work linear.
    let mut unclosed_until = 0;

    // Each word of the text is tried as a name.
    for name in runs(bytes, is_word_byte) {
        if name.start < previous_value_end {
            continue;
        }
        let Some(start) = secret_value_start(text, &name) else { continue };

        let mut value = scalar_span(bytes, start);
        let opens_bracket = matches!(bytes.get(start), Some(b'{' | b'['));
        if opens_bracket && start >= unclosed_until {
            match bracketed_length(&bytes[start..]) {
                Some(length) => value = start..start + length,
                None => unclosed_until = start + MAX_BRACKETED_BYTES,
            }
        }

        previous_value_end = value.end;
        if !is_harmless_value(text, &name, &value) {
            spans.push(value);
        }
    }
}

/// Where the value starts, if the word at `name_span` is a secret's name and is given a value.
fn secret_value_start(text: &str, name_span: &Span) -> Option<usize> {
    let bytes = text.as_bytes();
    let name = &text[name_span.clone()];
    let before_name = &bytes[..name_span.start];
    let is_quoted = matches!(bytes.get(name_span.end), Some(b'"' | b'\''));

    // Quotes and a bracket may stand between the name and its sign, as in `environ["API_KEY"] = …`.
    let sign_offset =
        run_end(bytes, name_span.end, |byte| matches!(byte, b'"' | b'\'' | b' ' | b'\\' | b']'));
    let sign = *bytes.get(sign_offset)?;
    // Python prints a header as a pair: `('api-key', '…')`.
    let is_pair = sign == b',' && is_quoted && opens_python_pair(before_name);
    // An option on a command line needs no sign: `--api-key …`.
    let is_command_option = name.starts_with("--") && sign_offset > name_span.end;
    let after_sign = if matches!(sign, b':' | b'=') || is_pair {
        sign_offset + 1
    } else if is_command_option {
        name_span.end
    } else {
        return None;
    };

    let looks_like_code = is_quoted || sign == b'=';
    if !names_a_secret(name, before_name, looks_like_code) {
        return None;
    }
    // Besides spaces, skip the `>` of `=>` and the backslash of an escaped quote.
    Some(run_end(bytes, after_sign, |byte| matches!(byte, b' ' | b'\t' | b'>' | b'\\')))
}

/// Whether `name` is a secret's name where it stands. `looks_like_code` is true for `"key": …` and `key=…`.
fn names_a_secret(name: &str, before_name: &[u8], looks_like_code: bool) -> bool {
    if name.eq_ignore_ascii_case("key") {
        // In prose, it takes "API key:", because "key:" by itself isn't enough.
        looks_like_code || ends_with_ignoring_case(before_name, b"api ")
    } else if name == "provided" {
        // OpenAI's error says "Incorrect API key provided: …".
        ends_with_ignoring_case(before_name, b"key ")
    } else {
        is_secret_key(name)
    }
}

fn opens_python_pair(before_name: &[u8]) -> bool {
    ends_with_ignoring_case(before_name, b"('") || ends_with_ignoring_case(before_name, b"(b'")
}

fn ends_with_ignoring_case(bytes: &[u8], ending: &[u8]) -> bool {
    let start = bytes.len().saturating_sub(ending.len());
    bytes[start..].eq_ignore_ascii_case(ending)
}

/// The span of the value at `start`: the inside of a quoted string, or one word without quotes.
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

/// The offset of the closing quote, or else of the line's end. A quote that is directly followed by a letter
/// or a digit is taken as part of the secret.
fn quoted_content_end(bytes: &[u8], content_start: usize, quote: u8) -> usize {
    for (offset, &byte) in bytes.iter().enumerate().skip(content_start) {
        let is_closing_quote = byte == quote && !bytes.get(offset + 1).is_some_and(u8::is_ascii_alphanumeric);
        if is_closing_quote || byte == b'\n' {
            return offset;
        }
    }
    bytes.len()
}

/// The length of the object or list at the start of `bytes`, if it closes within [`MAX_BRACKETED_BYTES`].
fn bracketed_length(bytes: &[u8]) -> Option<usize> {
    let mut depth = 0;
    for (offset, byte) in bytes.iter().take(MAX_BRACKETED_BYTES).enumerate() {
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some(offset + 1);
        }
    }
    None
}

/// Whether the value after a secret's name is evidently no secret.
fn is_harmless_value(text: &str, name_span: &Span, value_span: &Span) -> bool {
    const MAX_TAG_LENGTH: usize = 6;

    let name = &text[name_span.clone()];
    let separator = &text[name_span.end..value_span.start];
    let value = &text[value_span.clone()];

    // The first letter is left out to match both "tokens" and "Tokens".
    let is_token_count = name.ends_with("okens") && value.len() <= MAX_TOKEN_COUNT_LENGTH;
    // `my-secret:latest` is a model with a tag. After a name that ends in "key", even a short value is
    // masked.
    let is_model_tag = separator == ":" && value.len() <= MAX_TAG_LENGTH && !name.ends_with("key");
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

/// Adds the span of `user:password` in each URL like `https://user:password@host/`.
pub(super) fn find_url_logins(text: &str, spans: &mut Vec<Span>) {
    for (offset, separator) in text.match_indices("://") {
        let start = offset + separator.len();
        let host_end =
            run_end(text.as_bytes(), start, |byte| !byte.is_ascii_whitespace() && !b"/\"'".contains(&byte));
        if let Some(login_length) = text[start..host_end].rfind('@') {
            spans.push(start..start + login_length);
        }
    }
}

/// Adds the span of each value that follows a Chinese word for a password, a key or a token.
pub(super) fn find_values_after_chinese_labels(text: &str, spans: &mut Vec<Span>) {
    /// The word for "token". As in English, a count may follow it too.
    const TOKEN_LABEL: &str = "令牌";
    const LABELS: [&str; 8] = ["密码", "密碼", "密钥", "密鑰", "秘钥", "金鑰", "口令", TOKEN_LABEL];
    /// What may stand between a label and its value: signs, words for "is", and opening quotes.
    const SEPARATORS: [char; 9] = [' ', ':', '=', '是', '为', '為', '"', '\'', '「'];
    const MIN_SECRET_LENGTH: usize = 4;

    if text.is_ascii() {
        return;
    }
    for label in LABELS {
        for (offset, _) in text.match_indices(label) {
            let from_value = text[offset + label.len()..].trim_start_matches(SEPARATORS);
            let start = text.len() - from_value.len();
            let end =
                run_end(text.as_bytes(), start, |byte| byte.is_ascii_graphic() && !b"\"',;".contains(&byte));

            let length = end - start;
            let is_token_count = label == TOKEN_LABEL && length <= MAX_TOKEN_COUNT_LENGTH;
            if length >= MIN_SECRET_LENGTH && !is_token_count {
                spans.push(start..end);
            }
        }
    }
}
