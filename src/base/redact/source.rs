//! Hides what may be a credential in the source text of a JSON file.
//!
//! For example, `{"api_key": "abc", "note": "use sk-proj-abcd"}` is shown as
//! `{"api_key": "•••", "note": "use ••••••••••••"}`. Each hidden character becomes one dot, so no line or
//! column moves. The text may be broken, or not JSON at all.
//!
//! The text is read as *tokens*: strings, words and comments. A token is hidden whole if it stands under a
//! *secret's key*, such as `api_key`. In any other token, only what looks like a credential is hidden.

use std::ops::Range;

use super::credentials::credential_spans;
pub use super::role_tracker::Role;
pub use super::roles::{SourceToken, source_tokens};

/// What is shown in the place of each hidden character.
pub const DOT: char = '•';

/// Where `text` holds secrets. The spans are sorted and disjoint.
pub fn secret_spans(text: &str) -> Vec<Range<usize>> {
    source_tokens(text).flat_map(|token| token.secret_spans()).collect()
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
        // A secret may reach out of the range on either side.
        let start = secret.start.max(read_until);
        let end = secret.end.min(range.end);
        shown += &text[read_until..start];
        shown.extend(text[start..end].chars().map(|c| if c == '\n' { c } else { DOT }));
        read_until = end;
    }
    shown + &text[read_until..range.end]
}
