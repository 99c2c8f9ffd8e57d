//! Hides what may be a credential in the source text of a JSON file.
//!
//! Each hidden character becomes one dot, so no line or column moves. The text may be broken or not JSON at
//! all, so nothing here relies on its punctuation being complete.
//!
//! A token is hidden whole if it stands under a *secret's key*, such as `api_key` or `password`. In any other
//! token, only the parts that look like a credential are hidden.

use std::iter::Peekable;
use std::ops::Range;

use super::credentials::credential_spans;
use super::secret_names::is_secret_key;
use crate::base::json::{Token, TokenKind, Tokens, tokens};

/// What is shown in the place of each hidden character.
pub const DOT: char = '•';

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

impl SourceToken<'_> {
    /// The secrets in this token, as spans of the whole text. Under a secret's key, that is all of the token.
    pub fn secret_spans(&self) -> Vec<Range<usize>> {
        if self.role == Role::Secret {
            return vec![self.span.clone()];
        }
        let token_start = self.span.start;
        credential_spans(self.text)
            .into_iter()
            .map(|span| token_start + span.start..token_start + span.end)
            .collect()
    }
}

/// Where `text` holds secrets. The spans are sorted and disjoint.
pub fn secret_spans(text: &str) -> Vec<Range<usize>> {
    source_tokens(text).flat_map(|token| token.secret_spans()).collect()
}

/// The part of `text` in `range`, with a dot for each character of a secret except line breaks.
/// `secrets` must be sorted and disjoint.
pub fn masked_range(text: &str, range: Range<usize>, secrets: &[Range<usize>]) -> String {
    let mut shown = String::with_capacity(range.len());
    let mut read_until = range.start;
    let first_in_range = secrets.partition_point(|secret| secret.end <= range.start);
    for secret in &secrets[first_in_range..] {
        if secret.start >= range.end {
            break;
        }
        let start = secret.start.max(read_until);
        let end = secret.end.min(range.end);
        shown += &text[read_until..start];
        shown.extend(text[start..end].chars().map(|c| if c == '\n' { c } else { DOT }));
        read_until = end;
    }
    shown + &text[read_until..range.end]
}

/// The tokens of `text` that have content, each with its role.
pub fn source_tokens(text: &str) -> impl Iterator<Item = SourceToken<'_>> {
    SourceReader {
        text,
        tokens: tokens(text).peekable(),
        key: "",
        depth: 0,
        plain_secret_end: None,
        bracketed_secret_depth: None,
    }
}

/// Goes through the lexer's tokens, and keeps track of which key they stand under.
struct SourceReader<'a> {
    text: &'a str,
    tokens: Peekable<Tokens<'a>>,
    /// The key whose value comes next, or an empty string.
    key: &'a str,
    /// How many brackets are open.
    depth: usize,
    /// `Some` while reading a secret that isn't in brackets: from its key to the next comma, bracket or key.
    /// That may be several tokens, as in `password: two words`. The offset is where the latest of them ends,
    /// and serves to tell whether the next token is on a new line.
    plain_secret_end: Option<usize>,
    /// While inside a list or object under a secret's key, the depth just inside its bracket. In `{"api_key":
    /// ["a"]}`, it is 2 at `"a"`.
    bracketed_secret_depth: Option<usize>,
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

        if let Some(previous_end) = self.plain_secret_end {
            // A secret without quotes may hold a colon of its own, so only a new line starts a new key.
            let starts_new_key = colon_follows && self.text[previous_end..token.span.start].contains('\n');
            return if starts_new_key { Role::Key } else { Role::Secret };
        }
        if colon_follows {
            return Role::Key;
        }
        if self.bracketed_secret_depth.is_some() {
            return Role::Secret;
        }
        // A secret's name counts as a key even without a colon, as in `API_KEY = abc`.
        if self.key.is_empty() && names_a_secret(content) { Role::Key } else { Role::Value }
    }

    /// Updates the state for a punctuation mark.
    fn move_past_mark(&mut self, mark: char) {
        match mark {
            '{' | '[' => {
                self.depth += 1;
                // A bracket after a secret's key makes every value up to its closing bracket a secret.
                if self.plain_secret_end.is_some() && self.bracketed_secret_depth.is_none() {
                    self.bracketed_secret_depth = Some(self.depth);
                }
                self.plain_secret_end = None;
            }
            '}' | ']' => {
                let leaves_secret = self.bracketed_secret_depth.is_some_and(|depth| self.depth <= depth);
                if leaves_secret {
                    self.bracketed_secret_depth = None;
                }
                self.depth = self.depth.saturating_sub(1);
                self.end_member();
            }
            ',' => self.end_member(),
            _ => {}
        }
    }

    fn end_member(&mut self) {
        self.key = "";
        self.plain_secret_end = None;
    }

    /// `token_end` is the end of the token with its closing quote.
    fn move_past_content(&mut self, token: &SourceToken<'a>, token_end: usize) {
        match token.role {
            Role::Key => {
                self.key = token.text;
                self.plain_secret_end = if names_a_secret(token.text) { Some(token_end) } else { None };
            }
            Role::Secret => {
                if let Some(secret_end) = &mut self.plain_secret_end {
                    *secret_end = token_end;
                }
            }
            Role::Value => self.key = "",
            Role::Comment | Role::ConflictMarker => {}
        }
    }
}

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
