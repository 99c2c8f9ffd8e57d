//! Tells what part each token plays in the source text of a JSON file, and above all which are secrets.
//!
//! For example, in `{"api_key": ["a"], "model": "b"}`, the tokens `api_key` and `model` are keys, `a` is a
//! secret and `b` is a value. `a` is a secret because it stands under a *secret's key*: a name such as
//! `api_key` or `password`.
//!
//! The text may be broken or not JSON at all, so nothing here relies on its punctuation being complete.

use std::iter::Peekable;
use std::ops::Range;

use super::role_tracker::{Role, RoleTracker, WordInContext};
use crate::base::json::{Token, TokenKind, Tokens, tokens};

/// Words that can't be a secret: the literals of JSON and Python, and signs that may stand in for a colon.
const SKIPPED_WORDS: [&str; 8] = ["true", "false", "null", "True", "False", "None", "=", "=>"];

/// A token that has content, unlike punctuation and literals. Its span and text leave out its quotes.
#[derive(Clone, Debug)]
pub struct SourceToken<'a> {
    pub span: Range<usize>,
    pub text: &'a str,
    pub is_quoted: bool,
    pub role: Role,
    /// The key that comes right before this token, or before the bracket that it follows. Empty if there is
    /// none.
    pub key: &'a str,
}

/// The tokens of `text` that have content, each with its role.
pub fn source_tokens(text: &str) -> impl Iterator<Item = SourceToken<'_>> {
    SourceReader { text, tokens: tokens(text).peekable(), tracker: RoleTracker::default(), last_word_end: 0 }
}

/// Goes through the lexer's tokens, and asks a [`RoleTracker`] about each word.
struct SourceReader<'a> {
    text: &'a str,
    tokens: Peekable<Tokens<'a>>,
    tracker: RoleTracker<'a>,
    last_word_end: usize,
}

impl<'a> Iterator for SourceReader<'a> {
    type Item = SourceToken<'a>;

    fn next(&mut self) -> Option<SourceToken<'a>> {
        loop {
            let token = self.tokens.next()?;
            let span = span_without_quotes(self.text, &token);
            let content = &self.text[span.clone()];
            let key = self.tracker.key;
            let role = match token.kind {
                TokenKind::Mark(mark) => {
                    self.tracker.read_mark(mark);
                    continue;
                }
                TokenKind::OddSpace => continue,
                TokenKind::Word if SKIPPED_WORDS.contains(&content) => continue,
                TokenKind::Word | TokenKind::Quoted => self.read_word(&token, content),
                TokenKind::Comment => Role::Comment,
                TokenKind::ConflictMarker(_) => Role::ConflictMarker,
            };
            let is_quoted = token.kind == TokenKind::Quoted;
            return Some(SourceToken { span, text: content, is_quoted, role, key });
        }
    }
}

impl<'a> SourceReader<'a> {
    fn read_word(&mut self, token: &Token, content: &'a str) -> Role {
        let word = WordInContext {
            text: content,
            is_before_colon: self.tokens.peek().is_some_and(|next| next.kind == TokenKind::Mark(':')),
            is_on_new_line: self.text[self.last_word_end..token.span.start].contains('\n'),
        };
        self.last_word_end = token.span.end;
        self.tracker.read_word(&word)
    }
}

fn span_without_quotes(text: &str, token: &Token) -> Range<usize> {
    if token.kind != TokenKind::Quoted {
        return token.span.clone();
    }
    // A curly quote takes more than one byte.
    let start = text.ceil_char_boundary(token.span.start + 1);
    let content = text[start..token.span.end].trim_end_matches(['"', '\'', '”', '’']);
    start..start + content.len()
}
