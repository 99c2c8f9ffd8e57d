//! Tells an everyday sentence from an API's error.
//!
//! "The temperature outside is too high" has a *field* of a request ("temperature") and a *complaint* ("too
//! high"), so it looks like an error. But it has an *unknown* word ("outside", a `Tag::Plain`), which plays
//! no part in errors, and nothing in it points to an API.
//!
//! A clause's *surroundings* are its place in the text, and the *envelope* is what a program prints around an
//! error, such as "Error code: 400".

use super::clause::ComplaintClause;
use super::envelope;
use super::tags::{Tag, Token, has_tag};

/// A word that starts with one of these shows that a sentence is about an API.
const API_TERMS: [&str; 14] = [
    "param",
    "field",
    "argument",
    "value",
    "level",
    "model",
    "deployment",
    "support",
    "request",
    "api",
    "token",
    "tool",
    "stream",
    "schema",
];

/// Whether a clause has words that errors don't use, and no sign at all of coming from an API.
pub fn is_everyday_sentence(clause: &ComplaintClause) -> bool {
    has_unknown_word(clause) && !has_sign_of_api(clause)
}

fn has_sign_of_api(clause: &ComplaintClause) -> bool {
    clause.tokens.iter().any(|token| is_technical(clause, token))
        || API_TERMS.iter().any(|term| clause.surroundings.message_has_word_starting(term))
        || envelope::is_from_api(&clause.surroundings)
        || clause.accepted_efforts().is_some()
}

/// Whether a token is an identifier, the effort "xhigh", or a quoted word other than a JSON key.
fn is_technical(clause: &ComplaintClause, token: &Token) -> bool {
    let text = clause.surroundings.text;
    // The text is stored without its quotes, so a key's colon comes right after the token.
    let is_quoted_value = text.is_quoted(&token.span) && text.byte(token.span.end) != b':';
    is_quoted_value || clause.text_of(token).contains('_') || token.tag == Tag::Effort("xhigh")
}

/// Whether the clause has an unknown word, not counting those in a log's prefix such as "ERROR agent:".
fn has_unknown_word(clause: &ComplaintClause) -> bool {
    let start = match end_of_log_prefix(clause) {
        Some(end) if !may_be_about_thermometer(clause) => end,
        _ => clause.span.start,
    };
    clause
        .tokens
        .iter()
        .any(|token| token.tag == Tag::Plain && token.span.start >= start)
}

/// In "sensor: temperature out of range", the prefix is the only sign that a thermometer is meant. So where a
/// temperature comes without a number, the prefix is read as part of the sentence.
fn may_be_about_thermometer(clause: &ComplaintClause) -> bool {
    clause.surroundings.message_has_word_starting("temperature") && !has_tag(&clause.tokens, Tag::Number)
}

/// The position of the last colon before the clause's first field or complaint.
fn end_of_log_prefix(clause: &ComplaintClause) -> Option<usize> {
    let mut tokens = clause.tokens.iter();
    let first = tokens.find(|token| matches!(token.tag, Tag::Field(_)) || token.tag.is_complaint())?;
    let colon = clause.surroundings.text.slice(clause.span.start..first.span.start).rfind(':')?;
    Some(clause.span.start + colon)
}
