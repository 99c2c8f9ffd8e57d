//! Tells what part each token plays in the source text of a JSON file, and above all which are secrets.
//!
//! For example, in `{"api_key": ["a"], "model": "b"}`, the tokens `api_key` and `model` are keys, `a` is a
//! secret and `b` is a value. `a` is a secret because it stands under a *secret's key*: a name such as
//! `api_key` or `password`.
//!
//! The text may be broken or not JSON at all, so nothing here relies on its punctuation being complete.

use std::iter::Peekable;
use std::ops::Range;

use super::secret_names::is_secret_key;
use crate::base::json::{Token, TokenKind, Tokens, tokens};

/// Words that can't be a secret: the literals of JSON and Python, and signs that may stand in for a colon.
const SKIPPED_WORDS: [&str; 8] = ["true", "false", "null", "True", "False", "None", "=", "=>"];

/// A longer token isn't taken for the name of a secret.
const MAX_KEY_BYTES: usize = 64;

/// What part a token plays in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Key,
    Value,
    /// A value under a secret's key, at any depth.
    Secret,
    Comment,
    /// A line that git wrote around a conflict.
    ConflictMarker,
}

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
    SourceReader {
        text,
        tokens: tokens(text).peekable(),
        key: "",
        place: Place::Elsewhere,
        open_secret_brackets: 0,
    }
}

/// Goes through the lexer's tokens, and keeps track of which key they stand under. This is its state after
/// each token of `"api_key": ["a"], "model"`:
///
/// | Token       | Its role | `key`     | `place`          | `open_secret_brackets` |
/// | ----------- | -------- | --------- | ---------------- | ---------------------- |
/// | `"api_key"` | key      | `api_key` | `AfterSecretKey` | 0                      |
/// | `[`         |          | `api_key` | `Elsewhere`      | 1                      |
/// | `"a"`       | secret   | `api_key` | `Elsewhere`      | 1                      |
/// | `]`         |          | empty     | `Elsewhere`      | 0                      |
struct SourceReader<'a> {
    text: &'a str,
    tokens: Peekable<Tokens<'a>>,
    /// The key whose value comes next, or an empty string.
    key: &'a str,
    place: Place,
    /// How many brackets are open, counting from one that follows a secret's key. In `{"api_key": [["a"]]}`,
    /// it is 2 at `"a"`. It is 0 outside such a list or object.
    open_secret_brackets: usize,
}

/// Whether the reader is directly after a secret's key.
#[derive(Clone, Copy)]
enum Place {
    /// Between a secret's key and the next comma, bracket or key. That may be several tokens, as in
    /// `password: two words`. `previous_end` is where the key or the latest of them ends.
    AfterSecretKey { previous_end: usize },
    /// Anywhere else, which may still be inside a secret's brackets.
    Elsewhere,
}

impl<'a> Iterator for SourceReader<'a> {
    type Item = SourceToken<'a>;

    fn next(&mut self) -> Option<SourceToken<'a>> {
        loop {
            let token = self.tokens.next()?;
            let span = span_without_quotes(self.text, &token);
            let content = &self.text[span.clone()];
            let role = match token.kind {
                TokenKind::Mark(mark) => {
                    self.move_past_mark(mark);
                    continue;
                }
                TokenKind::OddSpace => continue,
                TokenKind::Word if SKIPPED_WORDS.contains(&content) => continue,
                TokenKind::Word | TokenKind::Quoted => self.role_of(&token, content),
                TokenKind::Comment => Role::Comment,
                TokenKind::ConflictMarker(_) => Role::ConflictMarker,
            };

            let is_quoted = token.kind == TokenKind::Quoted;
            let source_token = SourceToken { span, text: content, is_quoted, role, key: self.key };
            self.move_past_content(&source_token, token.span.end);
            return Some(source_token);
        }
    }
}

impl<'a> SourceReader<'a> {
    /// The role of a word or a quoted token that has just been read.
    fn role_of(&mut self, token: &Token, content: &str) -> Role {
        let colon_follows = self.tokens.peek().is_some_and(|next| next.kind == TokenKind::Mark(':'));

        match self.place {
            Place::AfterSecretKey { previous_end } => {
                // A secret without quotes may hold a colon of its own, so only a new line starts a new key.
                let is_new_key = colon_follows && self.text[previous_end..token.span.start].contains('\n');
                if is_new_key { Role::Key } else { Role::Secret }
            }
            Place::Elsewhere if colon_follows => Role::Key,
            Place::Elsewhere if self.open_secret_brackets > 0 => Role::Secret,
            // A secret's name counts as a key even without a colon, as in `API_KEY = abc`. But if another key
            // is waiting for its value, as in `"type": "password"`, it is that value.
            Place::Elsewhere if self.key.is_empty() && names_a_secret(content) => Role::Key,
            Place::Elsewhere => Role::Value,
        }
    }

    /// Updates the state for a punctuation mark.
    fn move_past_mark(&mut self, mark: char) {
        match mark {
            '{' | '[' => {
                if self.is_after_secret_key() || self.open_secret_brackets > 0 {
                    self.open_secret_brackets += 1;
                }
                self.place = Place::Elsewhere;
            }
            '}' | ']' => {
                self.open_secret_brackets = self.open_secret_brackets.saturating_sub(1);
                self.end_member();
            }
            ',' => self.end_member(),
            _ => {}
        }
    }

    fn end_member(&mut self) {
        self.key = "";
        self.place = Place::Elsewhere;
    }

    /// Updates the state for a token that has content. `token_end` includes its closing quote.
    fn move_past_content(&mut self, token: &SourceToken<'a>, token_end: usize) {
        match token.role {
            Role::Key if names_a_secret(token.text) => {
                self.key = token.text;
                self.place = Place::AfterSecretKey { previous_end: token_end };
            }
            Role::Key => {
                self.key = token.text;
                self.place = Place::Elsewhere;
            }
            // The secret may go on in the next token.
            Role::Secret if self.is_after_secret_key() => {
                self.place = Place::AfterSecretKey { previous_end: token_end };
            }
            // The key has got its value.
            Role::Value => self.key = "",
            Role::Secret | Role::Comment | Role::ConflictMarker => {}
        }
    }

    fn is_after_secret_key(&self) -> bool {
        matches!(self.place, Place::AfterSecretKey { .. })
    }
}

/// Whether a token is a secret's key. It may have a sign at its end, as the word `API_KEY=` has.
fn names_a_secret(key: &str) -> bool {
    key.len() <= MAX_KEY_BYTES && is_secret_key(key.trim_end_matches([':', '=', ' ']))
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
