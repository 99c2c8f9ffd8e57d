//! Hiding what may be a credential in source text, without moving a line or a column.

use std::ops::Range;

use crate::base::json::{Token, TokenKind, tokens};
use crate::base::redact;

pub const DOT: char = '•';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Key,
    Value,
    /// A value under a secret's key, at any depth.
    Secret,
    Comment,
    ConflictMarker,
}

/// A token that says something, without its quotes.
#[derive(Clone, Debug)]
pub struct SourceToken<'a> {
    pub span: Range<usize>,
    pub text: &'a str,
    pub is_quoted: bool,
    pub role: Role,
    /// The key that a value or its list stands right behind, or nothing.
    pub key: &'a str,
}

/// Reads text that need not be JSON, so it trusts no punctuation to be there.
pub fn pieces(text: &str) -> impl Iterator<Item = SourceToken<'_>> {
    let (mut key, mut depth) = ("", 0_usize);
    // Where the secret's key ends whose value is being read, and the depth of a bracket that such a key opened.
    let (mut secret_key_end, mut secret_depth) = (None, None);
    let mut tokens = tokens(text).peekable();
    std::iter::from_fn(move || {
        loop {
            let token = tokens.next()?;
            let span = inside_quotes(text, &token);
            let written = &text[span.clone()];
            let has_colon = tokens.peek().is_some_and(|next| next.kind == TokenKind::Mark(':'));
            let role = match token.kind {
                TokenKind::Mark('{' | '[') => {
                    depth += 1;
                    secret_depth = secret_depth.or(secret_key_end.take().map(|_| depth));
                    continue;
                }
                TokenKind::Mark('}' | ']') => {
                    secret_depth = secret_depth.filter(|&at| at < depth);
                    (key, secret_key_end, depth) = ("", None, depth.saturating_sub(1));
                    continue;
                }
                TokenKind::Mark(',') => {
                    (key, secret_key_end) = ("", None);
                    continue;
                }
                TokenKind::Mark(_) | TokenKind::OddSpace => continue,
                TokenKind::Word if LITERALS.contains(&written) || matches!(written, "=" | "=>") => continue,
                TokenKind::Comment => Role::Comment,
                TokenKind::ConflictMarker(_) => Role::ConflictMarker,
                // A value without quotes may hold a colon of its own, so only a new line starts a new key.
                _ if secret_key_end
                    .is_some_and(|end| !has_colon || !starts_line(text, end, token.span.start)) =>
                {
                    Role::Secret
                }
                _ if has_colon || (key.is_empty() && secret_depth.is_none() && names_a_secret(written)) => {
                    Role::Key
                }
                _ if secret_depth.is_some() => Role::Secret,
                _ => Role::Value,
            };
            let piece =
                SourceToken { span, text: written, is_quoted: token.kind == TokenKind::Quoted, role, key };
            match role {
                Role::Key => {
                    (key, secret_key_end) = (written, names_a_secret(written).then_some(token.span.end))
                }
                Role::Secret => secret_key_end = secret_key_end.and(Some(token.span.end)),
                Role::Value => key = "",
                Role::Comment | Role::ConflictMarker => {}
            }
            return Some(piece);
        }
    })
}

const LITERALS: [&str; 6] = ["true", "false", "null", "True", "False", "None"];

fn starts_line(text: &str, after: usize, offset: usize) -> bool {
    text[after..offset].bytes().rev().any(|byte| byte == b'\n')
}

fn names_a_secret(key: &str) -> bool {
    key.len() <= 64 && redact::is_secret_key(key.trim_end_matches([':', '=', ' ']))
}

fn inside_quotes(text: &str, token: &Token) -> Range<usize> {
    let Range { start, end } = token.span;
    if token.kind != TokenKind::Quoted {
        return start..end;
    }
    let start = text.ceil_char_boundary(start + 1);
    start..start + text[start..end].trim_end_matches(['"', '\'', '”', '’']).len()
}

impl SourceToken<'_> {
    /// What stands under a secret's key or has a credential's format, counted like `span`.
    pub fn secrets(&self) -> Vec<Range<usize>> {
        if self.role == Role::Secret {
            return vec![self.span.clone()];
        }
        let found = redact::credential_spans(self.text);
        found
            .into_iter()
            .map(|inner| self.span.start + inner.start..self.span.start + inner.end)
            .collect()
    }
}

/// Sorted and disjoint.
pub fn secret_spans(text: &str) -> Vec<Range<usize>> {
    pieces(text).flat_map(|piece| piece.secrets()).collect()
}

/// The part of `text` in `range`, with a dot for each character inside `spans`.
pub fn masked(text: &str, range: Range<usize>, spans: &[Range<usize>]) -> String {
    let mut shown = String::with_capacity(range.len());
    let mut at = range.start;
    let first = spans.partition_point(|span| span.end <= range.start);
    for span in spans[first..].iter().take_while(|span| span.start < range.end) {
        let (start, end) = (span.start.max(at), span.end.min(range.end));
        shown += &text[at..start];
        shown.extend(text[start..end].chars().map(|c| if c == '\n' { c } else { DOT }));
        at = end;
    }
    shown + &text[at..range.end]
}
