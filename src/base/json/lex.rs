//! A tolerant lexer for text that is JSON or was meant to be.
//!
//! It accepts any text, including comments, curly quotes and git's conflict markers, and never decides
//! whether the text is valid. It serves to name syntax faults, to highlight and to mask.
//!
//! For example, `{'a': tru} // hi` gives the mark `{`, the quoted text `'a'`, the mark `:`, the word `tru`,
//! the mark `}` and the comment `// hi`.

use std::ops::Range;

use super::quoted::{QuoteScanner, is_mark};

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
    Tokens { text, offset: 0, quotes: QuoteScanner::default() }
}

/// The iterator that [`tokens`] returns.
pub struct Tokens<'a> {
    text: &'a str,
    /// Where the previous token ended.
    offset: usize,
    /// Finds where each quoted token ends.
    quotes: QuoteScanner,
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
            (TokenKind::Quoted, self.quotes.token_end(self.text, start, first) - start)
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

/// The length of `rest` up to its first line break.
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

/// The length of the word at the start of `rest`. It runs up to a mark, a quote, a blank, `//` or `/*`.
fn word_length(rest: &str) -> usize {
    for (offset, c) in rest.char_indices().skip(1) {
        let starts_comment = rest[offset..].starts_with("//") || rest[offset..].starts_with("/*");
        if is_mark(c) || is_quote(c) || is_blank(c) || starts_comment {
            return offset;
        }
    }
    rest.len()
}

/// Whether `c` opens a quoted token. Single and curly quotes do too.
pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '„' | '‘' | '’')
}

/// Whether `c` is white space, a zero-width space or a byte-order mark.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}
