//! Splits the text of an error into clauses, and each clause into tokens.
//!
//! A *token* is a known phrase, an unknown word or one punctuation mark, with the [`Word`] that says which
//! part it plays. "top_p is not supported" becomes `Field`, `Filler` and `Unsupported`. A `Filler` says
//! nothing, a `Name` is an identifier or a quoted word that isn't a known field, and any other unknown word
//! is `Plain`.
//!
//! The text is *compact*: lowercase ASCII without spaces or quotes. Each byte remembers whether it was a
//! capital, and whether a space, a line break or a quote was removed in front of it.

use std::ops::Range;

use super::compact::{CompactText, is_word_byte};
use super::phrases::phrase_at;
use super::words::{Word, WordToken};

/// A longer run of tokens is data and not a sentence. Cutting it keeps the time for matching clauses linear
/// in the length of the text.
const MAX_CLAUSE_TOKENS: usize = 80;

/// The most bytes that the two numbers of an interval, such as `1,8192`, may take.
const MAX_INTERVAL_BYTES: usize = 24;

/// The clauses of a text, in order. None of them is empty.
pub fn clauses(text: &CompactText) -> impl Iterator<Item = Vec<WordToken>> {
    let mut position = 0;
    std::iter::from_fn(move || next_clause(text, &mut position))
}

/// Reads the clause at `position`, and moves `position` past it.
fn next_clause(text: &CompactText, position: &mut usize) -> Option<Vec<WordToken>> {
    let mut clause = Vec::new();
    while *position < text.len() && clause.len() < MAX_CLAUSE_TOKENS {
        if !clause.is_empty() && starts_new_line(text, *position) && !is_heading(&clause) {
            break;
        }
        let token = token_at(text, *position);
        *position = token.span.end;

        // A full stop is dropped, but a question mark stays in its clause.
        let ends_clause = token.word == Word::Stop || text.byte(token.span.start) == b'?';
        if token.word != Word::Stop {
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

/// Whether the clause so far only names a field, such as `thinking.budget`. Pydantic, a Python validator,
/// puts the field on its own line, above the complaint.
fn is_heading(clause: &[WordToken]) -> bool {
    clause
        .iter()
        .all(|token| matches!(token.word, Word::Field(_) | Word::Filler | Word::WhileThinking))
}

fn token_at(text: &CompactText, start: usize) -> WordToken {
    let token = match phrase_at(text, start) {
        Some(phrase) => phrase,
        None if is_word_byte(text.byte(start)) => unknown_word_at(text, start),
        None => WordToken { word: punctuation_at(text, start), span: start..start + 1 },
    };
    WordToken { word: word_in_context(text, &token), span: token.span }
}

/// Corrects the part that a token plays where it is only a part of a name, an address or a dotted path such
/// as `reasoning.effort`.
fn word_in_context(text: &CompactText, token: &WordToken) -> Word {
    let span = &token.span;
    let path_goes_on = text.is_path_dot(span.end);
    match token.word {
        // A path that starts with `thinking.` is at least about thinking.
        Word::Field(field) if path_goes_on && field.key == "thinking" => Word::WhileThinking,
        // `reasoning.summary` isn't the field `reasoning`.
        Word::Field(_) | Word::Name | Word::Plain if path_goes_on => Word::Filler,
        // `qwen3-max-thinking` names neither an effort nor a field.
        Word::Field(_) | Word::Effort(_) | Word::Strict | Word::Name | Word::Plain | Word::Number
            if is_in_hyphenated_name(text, span) =>
        {
            Word::Filler
        }
        // `api-version=…` is part of an address, and a complaint after it is about something else.
        Word::ApiVersion if text.byte(span.end) == b'=' => Word::Filler,
        // At the end of a path, as in `tools.0.type`, even a common word such as "type" or "input" is a name.
        Word::Filler | Word::Got if follows_path_dot(text, span.start) && !path_goes_on => Word::Name,
        word => word,
    }
}

fn follows_path_dot(text: &CompactText, index: usize) -> bool {
    index > 0 && text.is_path_dot(index - 1)
}

/// Whether `span` is a word that a hyphen joins to its neighbour.
fn is_in_hyphenated_name(text: &CompactText, span: &Range<usize>) -> bool {
    let is_joined_before = span.start > 0 && is_joining_hyphen(text, span.start - 1);
    is_word_byte(text.byte(span.start)) && (is_joined_before || is_joining_hyphen(text, span.end))
}

fn is_joining_hyphen(text: &CompactText, index: usize) -> bool {
    text.byte(index) == b'-'
        && text.removed_before(index).is_empty()
        && text.removed_before(index + 1).is_empty()
}

fn unknown_word_at(text: &CompactText, start: usize) -> WordToken {
    let span = start..text.word_end(start);
    let letters = text.slice(span.clone());
    let word = if letters.bytes().all(|byte| byte.is_ascii_digit()) {
        Word::Number
    } else if follows_path_dot(text, start) || letters.contains('_') || text.is_quoted(&span) {
        Word::Name
    } else {
        Word::Plain
    };
    WordToken { word, span }
}

fn punctuation_at(text: &CompactText, index: usize) -> Word {
    let follows_word_and_space =
        text.removed_before(index).has_space && is_word_byte(text.byte_before(index));
    match text.byte(index) {
        b'.' if text.is_full_stop(index) => Word::Stop,
        // The compact text has a `~` in place of Chinese words that it can't translate.
        b'~' => Word::Plain,
        // Both signs say that a number is too large: `<` by giving the rule, and `>` by giving what broke it.
        // The tests around them rule out `<tag>` and `->`. This one is for "budget_tokens must be <
        // max_tokens".
        b'<' if follows_word_and_space && text.removed_before(index + 1).has_space => Word::TooLarge,
        // "64001 > 64000"
        b'>' if follows_word_and_space && text.byte(index + 1).is_ascii_digit() => Word::TooLarge,
        b'[' | b'(' if is_interval(text, index + 1) => Word::Range,
        _ => Word::Filler,
    }
}

/// Whether two numbers and a closing bracket come at `start`, as in `[1, 8192]`.
fn is_interval(text: &CompactText, start: usize) -> bool {
    let bytes = text.tail(start).bytes().take(MAX_INTERVAL_BYTES);
    let end = start + bytes.take_while(|byte| byte.is_ascii_digit() || b".,".contains(byte)).count();
    if !b"])".contains(&text.byte(end)) {
        return false;
    }
    let Some((low, high)) = text.slice(start..end).split_once(',') else { return false };

    // One number may have a comma too, like `(8,192)`, but then three digits follow the comma at once.
    let is_one_number = high.len() == 3 && text.removed_before(end - high.len()).is_empty();
    !low.is_empty() && !high.contains(',') && !is_one_number
}
