//! Tokens of text that is JSON or was meant to be. It decides nothing about validity.

use std::ops::Range;

use super::MAX_DEPTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// One of `{}[]:,`.
    Mark(char),
    /// In quotes of any kind. It ends with its line if no quote closes it.
    Quoted,
    /// A number, a literal or anything else without quotes.
    Word,
    Comment,
    /// A blank character that JSON does not count as space.
    OddSpace,
    /// A line of git's that starts with seven or more of `<`, `|`, `=` or `>`.
    ConflictMarker(char),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let (mut at, mut open_until) = (0, 0);
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start_matches([' ', '\t', '\r', '\n']);
        let first = rest.chars().next()?;
        let start = text.len() - rest.len();
        let line = || rest.find(['\r', '\n']).unwrap_or(rest.len());
        let (kind, length) = match first {
            _ if is_mark(first) => (TokenKind::Mark(first), 1),
            _ if is_quote(first) => {
                let (length, read) = quoted_length(rest, first, start < open_until);
                open_until = open_until.max(start + read);
                (TokenKind::Quoted, length)
            }
            '<' | '|' | '=' | '>' if is_marker(&text[..start], rest, first) => {
                (TokenKind::ConflictMarker(first), line())
            }
            _ if is_blank(first) => (TokenKind::OddSpace, first.len_utf8()),
            _ if first == '#' || rest.starts_with("//") => (TokenKind::Comment, line()),
            _ if rest.starts_with("/*") => {
                (TokenKind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
            }
            _ => (TokenKind::Word, word_length(rest)),
        };
        at = start + length;
        Some(Token { kind, span: start..at })
    })
}

fn is_marker(before: &str, rest: &str, sign: char) -> bool {
    let after = rest.trim_start_matches(sign);
    let starts_line = before.is_empty() || before.ends_with('\n');
    starts_line && rest.len() - after.len() >= 7 && after.chars().next().is_none_or(char::is_whitespace)
}

fn is_mark(c: char) -> bool {
    matches!(c, '{' | '}' | '[' | ']' | ':' | ',')
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '„' | '‘' | '’')
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

fn word_length(rest: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| {
        is_mark(c)
            || is_quote(c)
            || is_blank(c)
            || rest[at..].starts_with("//")
            || rest[at..].starts_with("/*")
    };
    rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(at, _)| at)
}

/// The token's length, and how far it had to read to know. `is_known_open` says that an earlier token has read
/// on from here and met no straight quote that closes, which keeps the work linear.
fn quoted_length(rest: &str, open: char, is_known_open: bool) -> (usize, usize) {
    let ends_value = |end: usize| {
        let next = rest[end..].trim_start_matches([' ', '\t']).chars().next();
        next.is_none_or(|c| is_mark(c) || matches!(c, '\r' | '\n'))
    };
    // A word processor may have curled only the closing quote.
    let mut curled = None;
    let mut chars = rest.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        let end = at + c.len_utf8();
        match (open, c) {
            (_, '\r' | '\n') => return (curled.unwrap_or(at), at),
            (_, '\\') => drop(chars.next()),
            ('"', '"') => return (curled.filter(|_| !ends_value(end)).unwrap_or(end), at),
            ('"', '”' | '“') if is_known_open && ends_value(end) => return (end, end),
            ('"', '”' | '“') if curled.is_none() && ends_value(end) => curled = Some(end),
            ('“' | '”' | '„', '“' | '”' | '"') | ('\'' | '‘' | '’', '\'' | '‘' | '’') => {
                return (end, end);
            }
            _ => {}
        }
    }
    (curled.unwrap_or(rest.len()), rest.len())
}

/// Whether brackets nest past [`MAX_DEPTH`].
pub fn is_too_deep(text: &str) -> bool {
    let bytes = text.as_bytes();
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'{' | b'[' if depth == MAX_DEPTH => return true,
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'"' => {
                at += 1;
                while let Some(&inner) = bytes.get(at).filter(|&&b| b != b'"' && b != b'\n') {
                    at += if inner == b'\\' { 2 } else { 1 };
                }
            }
            _ => {}
        }
        at += 1;
    }
    false
}

/// Whether a text has so many values for its size that reading them would take hundreds of times that size in memory.
/// A catalog has a comma for every 19 bytes at most.
pub fn is_crowded(text: &str) -> bool {
    let is_too_many = |commas: usize| commas > 100_000 && commas > text.len() / 12;
    is_too_many(memchr::memchr_iter(b',', text.as_bytes()).count())
        && is_too_many(tokens(text).filter(|token| token.kind == TokenKind::Mark(',')).count())
}
