//! Hiding what may be a credential in source text, without moving a line or a column.

use std::ops::Range;

use super::words;
use crate::eigent::Field;
use crate::json::{Token, TokenKind, tokens};
use crate::redact;

pub const DOT: char = '•';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    /// For the editor: what stands under a secret's key, or has a secret's shape.
    Likely,
    /// For excerpts that end up in logs: everything that is not known to be harmless.
    Possible,
}

/// Sorted and disjoint.
pub fn secret_spans(text: &str, caution: Caution) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let (mut key, mut depth) = ("", 0_usize);
    // The depth of an object or list that stands under a secret's key.
    let mut secret_depth = None;
    let mut tokens = tokens(text).peekable();
    while let Some(token) = tokens.next() {
        let span = inside_quotes(text, &token);
        let written = &text[span.clone()];
        let is_hidden = match token.kind {
            TokenKind::Mark('{' | '[') => {
                depth += 1;
                secret_depth = secret_depth.or(redact::is_secret_key(key).then_some(depth));
                continue;
            }
            TokenKind::Mark('}' | ']') => {
                secret_depth = secret_depth.filter(|&at| at < depth);
                (key, depth) = ("", depth.saturating_sub(1));
                continue;
            }
            TokenKind::Mark(_) | TokenKind::OddSpace => continue,
            TokenKind::Comment => false,
            _ if tokens.peek().is_some_and(|next| next.kind == TokenKind::Mark(':')) => {
                key = written;
                caution == Caution::Possible && !words::is_identifier(written)
            }
            TokenKind::Word if ["true", "false", "null", "True", "False", "None"].contains(&written) => false,
            _ if secret_depth.is_some() || redact::is_secret_key(key) => true,
            kind => caution == Caution::Possible && !is_harmless(key, written, kind),
        };
        if is_hidden {
            spans.push(span);
        } else {
            let found = redact::credential_spans(written).into_iter();
            spans.extend(found.map(|inner| span.start + inner.start..span.start + inner.end));
        }
    }
    spans
}

fn is_harmless(key: &str, written: &str, kind: TokenKind) -> bool {
    let is_name = matches!(Field::from_key(key), Some(Field::Platform | Field::Model | Field::Revision));
    (is_name && !written.contains("://"))
        || (kind == TokenKind::Word && written.len() <= 4)
        || words::is_vocabulary(written)
}

fn inside_quotes(text: &str, token: &Token) -> Range<usize> {
    let Range { start, end } = token.span;
    if token.kind != TokenKind::Quoted {
        return start..end;
    }
    let start = text.ceil_char_boundary(start + 1);
    start..start + text[start..end].trim_end_matches(['"', '\'', '”', '’']).len()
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
