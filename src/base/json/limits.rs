//! Quick checks for JSON text that is too deeply nested or too dense to be read. Both work on broken text
//! too.

use super::lex::{TokenKind, tokens};
use super::node::MAX_DEPTH;

/// A text with up to this many commas never has too many values, however short it is.
const COMMAS_ALWAYS_ALLOWED: usize = 100_000;

/// Beyond that, a text must have this many bytes for each comma. A real catalog has at least 19.
const MIN_BYTES_PER_COMMA: usize = 12;

/// Whether brackets nest past [`MAX_DEPTH`].
pub fn is_too_deep(text: &str) -> bool {
    let bytes = text.as_bytes();
    let mut depth = 0_usize;
    let mut offset = 0;
    while let Some(byte) = bytes.get(offset) {
        match byte {
            b'{' | b'[' if depth == MAX_DEPTH => return true,
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'"' => offset = string_end(bytes, offset),
            _ => {}
        }
        offset += 1;
    }
    false
}

/// The offset of the quote or line break that ends a string. If there is none, an offset past the last byte.
fn string_end(bytes: &[u8], opening_quote: usize) -> usize {
    let mut offset = opening_quote + 1;
    loop {
        match bytes.get(offset) {
            None | Some(b'"' | b'\n') => return offset,
            // Skip the escaped byte too.
            Some(b'\\') => offset += 2,
            Some(_) => offset += 1,
        }
    }
}

/// Whether a text has so many tiny values that reading them would take hundreds of times its size in memory.
pub fn has_too_many_values(text: &str) -> bool {
    let max_commas = COMMAS_ALWAYS_ALLOWED.max(text.len() / MIN_BYTES_PER_COMMA);

    // Counting bytes is much quicker than lexing, but it also counts the commas inside strings.
    let comma_bytes = memchr::memchr_iter(b',', text.as_bytes()).count();
    if comma_bytes <= max_commas {
        return false;
    }
    let comma_tokens = tokens(text).filter(|token| token.kind == TokenKind::Mark(',')).count();
    comma_tokens > max_commas
}
