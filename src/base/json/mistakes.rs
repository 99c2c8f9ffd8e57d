//! Finds the mistakes that people commonly make in JSON, such as a trailing comma, a comment or curly quotes.
//! Each of them has an evident repair.

use std::ops::Range;

use super::fault::{Fault, FaultKind};
use super::lex::{Token, TokenKind, is_quote, tokens};
use super::position::line_start;
use super::splice::Splice;

/// Every common mistake in `text`, each with its repair. They aren't sorted.
pub(super) fn common_mistakes(text: &str) -> Vec<Fault> {
    let mut mistakes = Vec::new();
    let mut punctuation = PunctuationChecker { text, previous: None, kind_before_previous: None, depth: 0 };
    for token in tokens(text) {
        // A stray token is repaired away, so the tokens around it count as neighbours.
        if let Some(mistake) = stray_token(text, &token) {
            mistakes.push(mistake);
            continue;
        }
        if let Some(mistake) = misspelled_value(text, &token) {
            mistakes.push(mistake);
        }
        if let Some(mistake) = punctuation.mistake_before(&token) {
            mistakes.push(mistake);
        }
        punctuation.move_past(token);
    }
    mistakes
}

/// A mistake whose repair puts `replacement` in the place of the whole token.
fn replaced(kind: FaultKind, token: &Token, replacement: impl Into<String>) -> Fault {
    let repair = Splice::new(token.span.clone(), replacement);
    Fault { kind, span: token.span.clone(), repair: Some(repair) }
}

/// The mistake, if the token doesn't belong in JSON at all: a comment, a code fence or an odd space.
fn stray_token(text: &str, token: &Token) -> Option<Fault> {
    let kind = match token.kind {
        TokenKind::OddSpace => return Some(replaced(FaultKind::OddSpace, token, " ")),
        TokenKind::Comment => FaultKind::Comment,
        TokenKind::Word if text[token.span.clone()].starts_with("```") => FaultKind::Fence,
        _ => return None,
    };
    let removal = Splice::new(with_surrounding_space(text, &token.span), "");
    Some(Fault { kind, span: token.span.clone(), repair: Some(removal) })
}

/// A token's span with the space before it. If the token has a line to itself, the line break is included
/// too.
fn with_surrounding_space(text: &str, span: &Range<usize>) -> Range<usize> {
    let start = text[..span.start].trim_end_matches([' ', '\t']).len();
    // Looking one byte back is enough to see a line break.
    let max_bytes_back = 1;
    let starts_line = line_start(text, start, max_bytes_back) == start;
    if starts_line {
        for line_break in ["\r\n", "\n"] {
            if text[span.end..].starts_with(line_break) {
                return start..span.end + line_break.len();
            }
        }
    }
    start..span.end
}

/// The mistake, if the token is a string in the wrong quotes or one of Python's literals.
fn misspelled_value(text: &str, token: &Token) -> Option<Fault> {
    let written = &text[token.span.clone()];
    match (token.kind, written) {
        (TokenKind::Quoted, _) => wrong_quotes(token, written),
        (TokenKind::Word, "True") => Some(replaced(FaultKind::PythonLiteral, token, "true")),
        (TokenKind::Word, "False") => Some(replaced(FaultKind::PythonLiteral, token, "false")),
        (TokenKind::Word, "None") => Some(replaced(FaultKind::PythonLiteral, token, "null")),
        _ => None,
    }
}

/// The mistake, if a quoted token has single or curly quotes. An unclosed string has no evident repair.
fn wrong_quotes(token: &Token, written: &str) -> Option<Fault> {
    let mut chars = written.chars();
    let opening = chars.next()?;
    let closing = chars.next_back()?;
    let content = chars.as_str();
    if !is_quote(closing) {
        return None;
    }
    let kind = match (opening, closing) {
        // The string is either correct, or unclosed with an apostrophe at its end.
        ('"', '"' | '\'') => return None,
        ('\'', '\'') => FaultKind::SingleQuotes,
        _ => FaultKind::CurlyQuotes,
    };
    Some(replaced(kind, token, in_double_quotes(content)?))
}

/// The content of a string in other quotes, as a JSON string. `None` if it ends in the middle of an escape.
fn in_double_quotes(content: &str) -> Option<String> {
    let mut quoted = String::from('"');
    let mut chars = content.chars();
    while let Some(c) = chars.next() {
        match c {
            '"' => quoted += "\\\"",
            '\\' => {
                let escaped = chars.next()?;
                // JSON has no escape for a single quote.
                if escaped != '\'' {
                    quoted.push('\\');
                }
                quoted.push(escaped);
            }
            _ => quoted.push(c),
        }
    }
    quoted.push('"');
    Some(quoted)
}

/// Finds the mistakes that show only in a pair of neighbouring tokens.
struct PunctuationChecker<'a> {
    text: &'a str,
    previous: Option<Token>,
    kind_before_previous: Option<TokenKind>,
    /// How many brackets are open after the previous token.
    depth: usize,
}

impl PunctuationChecker<'_> {
    /// The mistake at the previous token, given that `token` follows it.
    fn mistake_before(&self, token: &Token) -> Option<Fault> {
        use TokenKind::{Mark, Word};

        let previous = self.previous.as_ref()?;
        match (previous.kind, token.kind) {
            (Mark(','), Mark('}' | ']')) => Some(replaced(FaultKind::TrailingComma, previous, "")),
            (Word, Mark(':')) if matches!(self.kind_before_previous, Some(Mark('{' | ','))) => {
                let key = &self.text[previous.span.clone()];
                Some(replaced(FaultKind::UnquotedKey, previous, format!("\"{key}\"")))
            }
            _ => self.missing_comma(previous, token),
        }
    }

    /// The mistake, if one value ends and another starts inside brackets, with only space between them.
    fn missing_comma(&self, previous: &Token, token: &Token) -> Option<Fault> {
        let starts_value = matches!(token.kind, TokenKind::Quoted | TokenKind::Mark('{'));
        let is_apart = previous.span.end < token.span.start;
        if self.depth == 0 || !starts_value || !is_apart || !self.ends_value(previous) {
            return None;
        }
        let insertion = Splice::new(previous.span.end..previous.span.end, ",");
        Some(Fault { kind: FaultKind::MissingComma, span: previous.span.clone(), repair: Some(insertion) })
    }

    /// Whether a value can end with this token. It can't end with an unclosed string.
    fn ends_value(&self, token: &Token) -> bool {
        match token.kind {
            TokenKind::Quoted => self.text[token.span.clone()].ends_with(is_quote),
            TokenKind::Word | TokenKind::Mark('}' | ']') => true,
            _ => false,
        }
    }

    fn move_past(&mut self, token: Token) {
        match token.kind {
            TokenKind::Mark('{' | '[') => self.depth += 1,
            TokenKind::Mark('}' | ']') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.kind_before_previous = self.previous.as_ref().map(|previous| previous.kind);
        self.previous = Some(token);
    }
}
