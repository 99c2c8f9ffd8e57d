//! Finds where a value ends, given where it starts, in text of any syntax. The value follows a secret's name,
//! so all of it has to be masked.
//!
//! | Text from the value's start | The value                                         |
//! | --------------------------- | ------------------------------------------------- |
//! | `abc next`                  | `abc`                                             |
//! | `"two words", …`            | `two words`                                       |
//! | `{"east": "abc"}, …`        | the whole object                                  |
//! | `{"east": "ab`, cut off     | all up to the next line that isn't indented       |
//!
//! A span is a range of bytes. `run_end(bytes, start, test)` gives the offset after the bytes that pass the
//! test.

use super::scan::run_end;
use super::spans::Span;

/// How far the end of an object or list under a secret's name is looked for, whatever its lines look like.
const MAX_BRACKETED_BYTES: usize = 2048;

/// Finds how far each value of one text reaches.
pub(super) struct ValueReader<'a> {
    bytes: &'a [u8],
    /// How far a failed search for a closing bracket may have read. No new search starts before this offset,
    /// which keeps the work linear.
    unclosed_until: usize,
}

impl<'a> ValueReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, unclosed_until: 0 }
    }

    /// The span of the value at `start`: a scalar, or a whole object or list.
    pub fn span_at(&mut self, start: usize) -> Span {
        let rest = &self.bytes[start..];
        if !matches!(rest.first(), Some(b'{' | b'[')) {
            return scalar_span(self.bytes, start);
        }

        let has_search_failed_here = start < self.unclosed_until;
        if !has_search_failed_here {
            if let Some(length) = length_to_closing_bracket(rest) {
                return start..start + length;
            }
            self.unclosed_until = start + MAX_BRACKETED_BYTES;
        }
        start..start + length_by_indentation(rest)
    }
}

/// The length of the object or list at the start of `bytes`, if it closes within [`MAX_BRACKETED_BYTES`].
fn length_to_closing_bracket(bytes: &[u8]) -> Option<usize> {
    let mut nesting = Nesting::default();
    for (offset, &byte) in bytes.iter().take(MAX_BRACKETED_BYTES).enumerate() {
        if nesting.closes_with(byte) {
            return Some(offset + 1);
        }
    }
    None
}

/// The length of the object or list at the start of `bytes`, which is very long or was cut off. It ends where
/// it closes, or else before the first line that isn't indented.
fn length_by_indentation(bytes: &[u8]) -> usize {
    let mut nesting = Nesting::default();
    for (offset, &byte) in bytes.iter().enumerate() {
        if nesting.closes_with(byte) {
            return offset + 1;
        }
        if byte == b'\n' && !matches!(bytes.get(offset + 1), Some(b' ' | b'\t')) {
            return offset;
        }
    }
    bytes.len()
}

/// Counts the open brackets of an object or list.
///
/// A bracket inside a string shouldn't count, but a stray quote makes it unsure where the strings are. So the
/// brackets are counted both ways, and the later end wins.
#[derive(Default)]
struct Nesting {
    depth_of_all_brackets: isize,
    depth_outside_strings: isize,
    /// The quote that has opened the current string.
    open_quote: Option<u8>,
}

impl Nesting {
    /// Takes the next byte, and returns whether it closes the outermost bracket.
    fn closes_with(&mut self, byte: u8) -> bool {
        let change = match byte {
            b'{' | b'[' => 1,
            b'}' | b']' => -1,
            _ => 0,
        };
        self.depth_of_all_brackets += change;
        match self.open_quote {
            Some(quote) if byte == quote || byte == b'\n' => self.open_quote = None,
            Some(_) => {}
            None if matches!(byte, b'"' | b'\'') => self.open_quote = Some(byte),
            None => self.depth_outside_strings += change,
        }
        self.depth_of_all_brackets <= 0 && self.depth_outside_strings <= 0
    }
}

/// The span of the scalar at `start`: the inside of a quoted string, or one word without quotes.
fn scalar_span(bytes: &[u8], start: usize) -> Span {
    const AUTH_SCHEMES: [&[u8]; 3] = [b"bearer", b"basic", b"token"];

    let is_python_bytes = matches!(bytes[start..], [b'b', b'"' | b'\'', ..]);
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
    const ENDS_A_WORD: &[u8] = br#""',;&{}[]()"#;
    !byte.is_ascii_whitespace() && !ENDS_A_WORD.contains(&byte)
}

/// The offset of the closing quote, or else of the line's end.
/// A secret may hold a quote. So a quote doesn't close it after a backslash, as in `"ab\",cd"`, or before a
/// letter or digit, as in `'it's'`.
fn quoted_content_end(bytes: &[u8], content_start: usize, quote: u8) -> usize {
    let mut is_escaped = false;
    for (offset, &byte) in bytes.iter().enumerate().skip(content_start) {
        let is_inside_word = bytes.get(offset + 1).is_some_and(u8::is_ascii_alphanumeric);
        let is_closing_quote = byte == quote && !is_escaped && !is_inside_word;
        if is_closing_quote || byte == b'\n' {
            return offset;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    bytes.len()
}
