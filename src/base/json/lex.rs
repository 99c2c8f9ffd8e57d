//! A tolerant lexer for text that is JSON or was meant to be.
//!
//! It accepts any text, including comments, curly quotes and git's conflict markers, and never decides
//! whether the text is valid. It serves to name syntax faults, to highlight and to mask.

use std::ops::Range;

/// The only characters that JSON counts as space.
pub(super) const JSON_SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// Git repeats the sign of a conflict marker at least this many times.
const MIN_MARKER_WIDTH: usize = 7;

/// What sort of text a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// One of the punctuation marks `{}[]:,`.
    Mark(char),
    /// Text in quotes of any kind, with its quotes. It ends with its line if no quote closes it.
    Quoted,
    /// A number, a literal or anything else without quotes.
    Word,
    /// A comment that starts with `#`, `//` or `/*`.
    Comment,
    /// A blank character that JSON doesn't count as space, such as a no-break space.
    OddSpace,
    /// A line that git wrote around a conflict. It starts with seven or more of `<`, `|`, `=` or `>`.
    ConflictMarker(char),
}

/// One token, with the bytes of the text that it covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
}

/// The tokens of `text`, in order. The space between them is skipped.
pub fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, offset: 0, quotes_scanned_until: 0 }
}

/// The iterator that [`tokens`] returns.
pub struct Tokens<'a> {
    text: &'a str,
    /// Where the previous token ended.
    offset: usize,
    /// How far earlier tokens have looked for a closing straight quote without meeting one. Remembering this
    /// keeps the work linear on a long line with many strings that end in a curly quote.
    quotes_scanned_until: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = self.text[self.offset..].trim_start_matches(JSON_SPACE);
        let first = rest.chars().next()?;
        let start = self.text.len() - rest.len();

        let (kind, length) = if is_mark(first) {
            (TokenKind::Mark(first), 1)
        } else if is_quote(first) {
            (TokenKind::Quoted, self.quoted_length(start, first))
        } else if is_conflict_marker(self.text, start, first) {
            (TokenKind::ConflictMarker(first), line_length(rest))
        } else if is_blank(first) {
            (TokenKind::OddSpace, first.len_utf8())
        } else if first == '#' || rest.starts_with("//") {
            (TokenKind::Comment, line_length(rest))
        } else if rest.starts_with("/*") {
            (TokenKind::Comment, block_comment_length(rest))
        } else {
            (TokenKind::Word, word_length(rest))
        };

        self.offset = start + length;
        Some(Token { kind, span: start..self.offset })
    }
}

impl Tokens<'_> {
    /// The length of the quoted token that begins at `start` with the quote `opening`.
    fn quoted_length(&mut self, start: usize, opening: char) -> usize {
        let rest = &self.text[start..];
        let scan = if opening == '"' {
            let lacks_straight_quote = start < self.quotes_scanned_until;
            scan_double_quoted(rest, lacks_straight_quote)
        } else {
            scan_non_json_quoted(rest, opening)
        };
        self.quotes_scanned_until = self.quotes_scanned_until.max(start + scan.bytes_read);
        scan.token_length
    }
}

/// The result of looking for the end of a quoted token.
struct QuotedScan {
    token_length: usize,
    /// How far the scan had to read to know the length. This can be past the token's end.
    bytes_read: usize,
}

/// Looks for the end of the token at the start of `rest`, which opens with a straight double quote.
///
/// A word processor may have curled only the closing quote. In `"low”, "high"` the curly quote ends the
/// token. In `"say “hi”, Ann",` it doesn't, because the next straight quote stands where a value can end. If
/// the caller knows that the line `lacks_straight_quote`, the scan stops at the curly one.
fn scan_double_quoted(rest: &str, lacks_straight_quote: bool) -> QuotedScan {
    // The end of the first curly quote that could close the token.
    let mut curly_end = None;
    let mut chars = rest.char_indices().skip(1);
    while let Some((offset, c)) = chars.next() {
        let end = offset + c.len_utf8();
        if matches!(c, '\r' | '\n') {
            return QuotedScan { token_length: curly_end.unwrap_or(offset), bytes_read: offset };
        }

        if c == '\\' {
            // The escaped character can't end the token.
            chars.next();
        } else if c == '"' {
            let token_length = match curly_end {
                Some(curly_end) if !can_follow_value(&rest[end..]) => curly_end,
                _ => end,
            };
            return QuotedScan { token_length, bytes_read: offset };
        } else if matches!(c, '”' | '“') && curly_end.is_none() && can_follow_value(&rest[end..]) {
            if lacks_straight_quote {
                return QuotedScan { token_length: end, bytes_read: end };
            }
            curly_end = Some(end);
        }
    }
    QuotedScan { token_length: curly_end.unwrap_or(rest.len()), bytes_read: rest.len() }
}

/// Looks for the end of the token at the start of `rest`, which opens with a curly or a single quote.
fn scan_non_json_quoted(rest: &str, opening: char) -> QuotedScan {
    let ending_at = |end: usize| QuotedScan { token_length: end, bytes_read: end };
    let mut chars = rest.char_indices().skip(1);
    while let Some((offset, c)) = chars.next() {
        if matches!(c, '\r' | '\n') {
            return ending_at(offset);
        }
        if c == '\\' {
            // The escaped character can't end the token.
            chars.next();
        } else if closes_non_json_quote(opening, c) {
            return ending_at(offset + c.len_utf8());
        }
    }
    ending_at(rest.len())
}

/// Whether `c` closes text that was opened with a curly or a single quote.
fn closes_non_json_quote(opening: char, c: char) -> bool {
    match opening {
        '“' | '”' | '„' => matches!(c, '“' | '”' | '"'),
        '\'' | '‘' | '’' => matches!(c, '\'' | '‘' | '’'),
        _ => false,
    }
}

/// Whether `rest` starts as the text after a value does: with punctuation, a line break or the end of the
/// text.
fn can_follow_value(rest: &str) -> bool {
    let next = rest.trim_start_matches([' ', '\t']).chars().next();
    next.is_none_or(|c| is_mark(c) || matches!(c, '\r' | '\n'))
}

/// Whether a conflict marker begins at `start`, where the text has the character `sign`.
fn is_conflict_marker(text: &str, start: usize, sign: char) -> bool {
    if !matches!(sign, '<' | '|' | '=' | '>') {
        return false;
    }
    let (before, rest) = text.split_at(start);
    let after_signs = rest.trim_start_matches(sign);

    let starts_line = before.is_empty() || before.ends_with('\n');
    let width = rest.len() - after_signs.len();
    let ends_word = after_signs.chars().next().is_none_or(char::is_whitespace);
    starts_line && width >= MIN_MARKER_WIDTH && ends_word
}

fn line_length(rest: &str) -> usize {
    rest.find(['\r', '\n']).unwrap_or(rest.len())
}

/// The length of the `/* */` comment at the start of `rest`. An unclosed one runs to the end of the text.
fn block_comment_length(rest: &str) -> usize {
    let inside = &rest["/*".len()..];
    match inside.find("*/") {
        Some(inside_length) => "/*".len() + inside_length + "*/".len(),
        None => rest.len(),
    }
}

fn word_length(rest: &str) -> usize {
    for (offset, c) in rest.char_indices().skip(1) {
        let starts_comment = rest[offset..].starts_with("//") || rest[offset..].starts_with("/*");
        if is_mark(c) || is_quote(c) || is_blank(c) || starts_comment {
            return offset;
        }
    }
    rest.len()
}

fn is_mark(c: char) -> bool {
    matches!(c, '{' | '}' | '[' | ']' | ':' | ',')
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '„' | '‘' | '’')
}

/// Whether `c` is white space, a zero-width space or a byte-order mark.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}
