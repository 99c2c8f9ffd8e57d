//! Decides which field of a request is the one that a clause of an error message rejects. In "top_p is not
//! supported, please use temperature", it is `top_p`.
//!
//! That is the field nearest to a *complaint*, such as "not supported". The distance is the number of unknown
//! words (`Word::Plain`) between the two. The clause's *offer* ("please use …") says what is accepted, so the
//! fields in it don't count. Every index here is into the clause's tokens.

use super::clause::ComplaintClause;
use super::fields::RequestField;
use super::words::{Word, WordToken, has_word};

/// How many unknown words may stand between a field and the complaint about it.
const MAX_DISTANCE: usize = 5;

/// A field that a complaint may be about.
struct Candidate {
    field: &'static RequestField,
    distance: usize,
}

/// The field that a clause rejects. An identifier such as `top_p` wins over an ordinary word such as
/// "thinking". After that the nearest wins, and then the first.
pub fn rejected_field(clause: &ComplaintClause) -> Option<&'static RequestField> {
    let mut candidates = Vec::new();
    for (index, token) in clause.before_offer().iter().enumerate() {
        let Word::Field(field) = token.word else { continue };
        // In "'messages.4': property 'reasoning' is unsupported", 'reasoning' is part of an earlier message
        // of the conversation, and not a field of the request.
        let is_in_history = field.is_ordinary_word() && has_word(&clause.tokens[..index], Word::History);
        if is_in_history || is_circumstance(&clause.tokens, index) {
            continue;
        }
        if let Some(distance) = distance_to_nearest_complaint(clause, field, index) {
            candidates.push(Candidate { field, distance });
        }
    }

    let best = candidates
        .iter()
        .min_by_key(|candidate| (candidate.field.is_ordinary_word(), candidate.distance))?;
    Some(best.field)
}

/// Whether a field only says when the error happens, as in "not supported with reasoning_effort". A field
/// with an effort after it, as in "with reasoning_effort 'max'", may still be the rejected one.
fn is_circumstance(tokens: &[WordToken], field_index: usize) -> bool {
    let follows_with = field_index > 0 && tokens[field_index - 1].word == Word::With;
    let has_effort = tokens
        .get(field_index + 1)
        .is_some_and(|next| matches!(next.word, Word::Effort(_)));
    follows_with && !has_effort
}

fn distance_to_nearest_complaint(
    clause: &ComplaintClause,
    field: &RequestField,
    field_index: usize,
) -> Option<usize> {
    let tokens = clause.before_offer();
    let complaint_indices = (0..tokens.len()).filter(|&index| tokens[index].word.is_complaint());
    complaint_indices
        .filter_map(|complaint_index| distance(clause, field, field_index, complaint_index))
        .min()
}

/// The distance between a field and a complaint, or `None` if the complaint is about something else.
fn distance(
    clause: &ComplaintClause,
    field: &RequestField,
    field_index: usize,
    complaint_index: usize,
) -> Option<usize> {
    let between = &clause.tokens[field_index.min(complaint_index) + 1..field_index.max(complaint_index)];
    let count = |word| between.iter().filter(|token| token.word == word).count();
    // A name is an identifier or a quoted word that isn't a known field.
    let names = count(Word::Name);
    let unknown_words = count(Word::Plain);

    // In "reasoning_effort does not support images", the complaint is about the images.
    let is_field_first = field_index < complaint_index;
    if is_field_first && has_own_object(clause, complaint_index) {
        return None;
    }

    // The field may be far down a list, and then the limits below don't apply. Each earlier item of a list
    // brings a comma: "Unknown parameters: foo_a, foo_b, top_p" has two names and two commas before `top_p`.
    // "Unknown foo_a in top_p" has a name but no comma, so it is no list.
    let is_in_list = complaint_index < field_index && names + unknown_words <= count(Word::Comma);
    if is_in_list {
        return Some(unknown_words);
    }

    // A name in between takes the complaint for itself, unless it's the field's value: "top_p value 'hot'".
    let max_names = if has_word(between, Word::Value) { 1 } else { 0 };
    // A field that is also an everyday word, such as "thinking", counts only right beside the complaint.
    let max_distance = if field.is_ordinary_word() { 0 } else { MAX_DISTANCE };
    if names <= max_names && unknown_words <= max_distance { Some(unknown_words) } else { None }
}

/// Whether a complaint goes straight on to name something else, like "does not support images". If a value, a
/// model or a circumstance follows, as in "does not support 'max'", the complaint is still about the field
/// before it.
fn has_own_object(clause: &ComplaintClause, complaint_index: usize) -> bool {
    let complaint = &clause.tokens[complaint_index];
    let Some(next) = clause.tokens.get(complaint_index + 1) else { return false };

    let takes_object = clause.text_of(complaint).ends_with("support");
    // Neighbouring words touch, because the spans are in a text without spaces. But the tokens leave out
    // fillers, so there is a gap where one stood, like the "it" in "does not support it yet".
    let has_filler_between = next.span.start != complaint.span.end;
    // `Forced` is a value of `tool_choice` that forces a call, as in "does not support 'required'".
    let is_value = matches!(
        next.word,
        Word::Effort(_) | Word::Value | Word::Number | Word::Off | Word::On | Word::Forced
    );
    let is_model_or_circumstance = matches!(next.word, Word::Model | Word::With);
    takes_object && !has_filler_between && !is_value && !is_model_or_circumstance
}
