//! Splits the text of an error into clauses, each of which is a list of tokens.
//!
//! A *token* is a word, a phrase or a punctuation mark, with a [`Tag`] for the part that it plays. "top_p is
//! not supported. Use temperature." gives two clauses, of which the first has the tags `Field`, `Filler` and
//! `Unsupported`.
//!
//! The text is *compact*, like `top_pisnotsupported.usetemperature.`. Each byte remembers whether it was a
//! capital, and whether a space, a line break or a quote was removed in front of it.

use super::compact::CompactText;
use super::tagging::token_at;
use super::tags::{Tag, Token};

/// A longer run of tokens is data and not a sentence. Cutting it keeps the time for matching clauses linear
/// in the length of the text.
const MAX_CLAUSE_TOKENS: usize = 80;

/// The clauses of a text, in order. None of them is empty.
pub fn clauses(text: &CompactText) -> impl Iterator<Item = Vec<Token>> {
    let mut position = 0;
    std::iter::from_fn(move || next_clause(text, &mut position))
}

/// Reads the clause at `position`, and moves `position` past it.
fn next_clause(text: &CompactText, position: &mut usize) -> Option<Vec<Token>> {
    let mut clause = Vec::new();
    while *position < text.len() && clause.len() < MAX_CLAUSE_TOKENS {
        if !clause.is_empty() && starts_new_line(text, *position) && !is_heading(&clause) {
            break;
        }
        let token = token_at(text, *position);
        *position = token.span.end;

        // A full stop is dropped, but a question mark stays in its clause.
        let ends_clause = token.tag == Tag::Stop || text.byte(token.span.start) == b'?';
        if token.tag != Tag::Stop {
            clause.push(token);
        }
        if ends_clause && !clause.is_empty() {
            break;
        }
    }
    if clause.is_empty() { None } else { Some(clause) }
}

/// Whether a line starts here with a capital, a `[` or a year. A wrapped sentence goes on in lower case or
/// with a quoted word instead.
fn starts_new_line(text: &CompactText, index: usize) -> bool {
    let removed = text.removed_before(index);
    if !removed.has_break || removed.has_quote {
        return false;
    }
    text.is_capital(index) || text.byte(index) == b'[' || text.tail(index).starts_with("20")
}

/// Whether the clause so far only names a field, such as `thinking.budget`, whose first word is tagged
/// `WhileThinking`. Pydantic, a Python validator, puts the field on its own line, above the complaint.
fn is_heading(clause: &[Token]) -> bool {
    clause
        .iter()
        .all(|token| matches!(token.tag, Tag::Field(_) | Tag::Filler | Tag::WhileThinking))
}
