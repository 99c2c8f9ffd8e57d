//! Hiding what may be a credential in source text, without moving a line or a column.

use std::ops::Range;

use super::words;
use crate::base::json::{Token, TokenKind, line_start, tokens};
use crate::base::redact;
use crate::catalog::document::Document;
use crate::upstream::eigent::Field;

pub const DOT: char = '•';

/// How far before a part of a broken text its reading starts, to meet the key that the part stands under.
const CONTEXT_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    /// For the editor: what stands under a secret's key, or has a secret's shape.
    Likely,
    /// For excerpts that end up in logs: everything that is not known to be harmless.
    Possible,
}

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
pub struct Piece<'a> {
    pub span: Range<usize>,
    pub text: &'a str,
    pub is_quoted: bool,
    pub role: Role,
    /// The key that a value or its list stands right behind, or nothing.
    pub key: &'a str,
}

/// Reads text that need not be JSON, so it trusts no punctuation to be there.
pub fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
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
            let piece = Piece { span, text: written, is_quoted: token.kind == TokenKind::Quoted, role, key };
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
    key.len() <= 64 && !words::is_own_key(key) && redact::is_secret_key(key.trim_end_matches([':', '=', ' ']))
}

fn inside_quotes(text: &str, token: &Token) -> Range<usize> {
    let Range { start, end } = token.span;
    if token.kind != TokenKind::Quoted {
        return start..end;
    }
    let start = text.ceil_char_boundary(start + 1);
    start..start + text[start..end].trim_end_matches(['"', '\'', '”', '’']).len()
}

impl Piece<'_> {
    /// The parts to hide, counted like `span`.
    pub fn hidden(&self, caution: Caution) -> Vec<Range<usize>> {
        let is_whole = match self.role {
            Role::Secret => true,
            _ if caution == Caution::Likely => false,
            Role::Key => !words::is_identifier(self.text),
            Role::Value => !self.is_harmless(),
            Role::Comment | Role::ConflictMarker => false,
        };
        if is_whole {
            return vec![self.span.clone()];
        }
        let may_name_a_commit = self.role == Role::ConflictMarker || self.key == Field::Revision.key();
        let found = if may_name_a_commit {
            redact::revision_spans(self.text)
        } else {
            redact::credential_spans(self.text)
        };
        found.into_iter().map(|inner| self.span.start + inner.start..self.span.start + inner.end).collect()
    }

    fn is_harmless(&self) -> bool {
        let is_name =
            matches!(Field::from_key(self.key), Some(Field::Platform | Field::Model | Field::Revision));
        (is_name && !self.text.contains("://"))
            || (!self.is_quoted && self.text.len() <= 4)
            || words::is_vocabulary(self.text)
    }
}

/// Sorted and disjoint.
pub fn secret_spans(text: &str, caution: Caution) -> Vec<Range<usize>> {
    pieces(text).flat_map(|piece| piece.hidden(caution)).collect()
}

/// What [`secret_spans`] finds in some ascending `parts`, without reading the rest of a large catalog.
pub fn secret_spans_in(document: &Document, parts: &[Range<usize>], caution: Caution) -> Vec<Range<usize>> {
    let (text, slots) = (document.text(), document.slots());
    let reading_start = |offset: usize, earliest: usize| {
        if document.is_broken() {
            let context = offset - CONTEXT_BYTES;
            return line_start(text, context, context - earliest);
        }
        let before = slots.partition_point(|slot| slot.span.start <= offset);
        slots[..before].last().filter(|_| document.is_catalog()).map_or(0, |slot| slot.span.start)
    };
    let mut spans = Vec::new();
    let (mut start, mut reached, mut reader) = (0, 0, pieces(text).peekable());
    for part in parts {
        if part.start > reached + CONTEXT_BYTES
            && let later = reading_start(part.start, reached)
            && later > reached
        {
            (start, reader) = (later, pieces(&text[later..]).peekable());
        }
        while let Some(piece) = reader.next_if(|piece| start + piece.span.start < part.end) {
            reached = start + piece.span.end;
            if reached > part.start {
                spans.extend(
                    piece.hidden(caution).into_iter().map(|span| start + span.start..start + span.end),
                );
            }
        }
    }
    spans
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
