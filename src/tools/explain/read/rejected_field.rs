//! Decides which field of a request is the one that a clause of an error message rejects. In "top_p is not
//! supported, please use temperature", it is `top_p`.
//!
//! That is the field nearest to a *complaint*, such as "not supported". The clause's *offer* ("please use …")
//! says what is accepted, so the fields in it don't count.
//!
//! Every index here is into the clause's *tokens*: its words and phrases, each with the part that it plays (a
//! [`Word`]). Fillers such as "is" and "the" have been left out of them. A `Name` is an identifier or a
//! quoted word that is no known field, and a `Plain` word is ordinary English that plays no part in errors.

use super::clause::ComplaintClause;
use super::fields::RequestField;
use super::words::{Word, WordToken, has_word};

/// How many plain words may stand between a field and the complaint about it.
const MAX_DISTANCE: usize = 5;

/// The field that a clause rejects. An identifier such as `top_p` wins over an ordinary word such as
/// "thinking". After that the nearest wins, and then the first.
pub fn rejected_field(clause: &ComplaintClause) -> Option<&'static RequestField> {
    let candidates = clause.before_offer().iter().enumerate().filter_map(|(index, token)| {
        let Word::Field(field) = token.word else { return None };
        if is_in_history(&clause.tokens, field, index) || is_circumstance(&clause.tokens, index) {
            return None;
        }
        Some((field, distance_to_nearest_complaint(clause, field, index)?))
    });
    let (best, _) = candidates.min_by_key(|&(field, distance)| (field.is_ordinary_word(), distance))?;
    Some(best)
}

/// Whether the word is part of an earlier message of the conversation, and so no field of the request, as in
/// "'messages.4': property 'reasoning' is unsupported".
fn is_in_history(tokens: &[WordToken], field: &RequestField, field_index: usize) -> bool {
    field.is_ordinary_word() && has_word(&tokens[..field_index], Word::History)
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

/// The number of plain words between a field and the nearest complaint that may be about it.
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

/// The number of plain words between a field and a complaint. It is `None` if the complaint is about
/// something else.
fn distance(
    clause: &ComplaintClause,
    field: &RequestField,
    field_index: usize,
    complaint_index: usize,
) -> Option<usize> {
    if field_index < complaint_index {
        let gap = Gap::of(&clause.tokens[field_index + 1..complaint_index]);
        // In "reasoning_effort does not support images", the complaint is about the images.
        let is_about_field = !has_own_object(clause, complaint_index) && gap.is_short_enough_for(field);
        is_about_field.then_some(gap.plain_words)
    } else {
        let gap = Gap::of(&clause.tokens[complaint_index + 1..field_index]);
        // A complaint reaches every field of a list that follows it, however long that is.
        let is_about_field = gap.is_start_of_list() || gap.is_short_enough_for(field);
        is_about_field.then_some(gap.plain_words)
    }
}

/// What stands between a field and a complaint.
struct Gap {
    names: usize,
    plain_words: usize,
    commas: usize,
    /// Whether there is a word such as "value" or "option".
    mentions_value: bool,
}

impl Gap {
    fn of(tokens: &[WordToken]) -> Self {
        let count = |word| tokens.iter().filter(|token| token.word == word).count();
        Self {
            names: count(Word::Name),
            plain_words: count(Word::Plain),
            commas: count(Word::Comma),
            mentions_value: has_word(tokens, Word::Value),
        }
    }

    /// Whether the gap is only the earlier items of a list, each of which brings a comma. That is so in
    /// "Unknown parameters: foo_a, foo_b, top_p", but not in "Unknown foo_a in top_p".
    fn is_start_of_list(&self) -> bool {
        let earlier_items = self.names + self.plain_words;
        self.commas >= earlier_items
    }

    /// Whether a complaint reaches across the gap to `field`.
    fn is_short_enough_for(&self, field: &RequestField) -> bool {
        // A name takes the complaint for itself, unless it's the field's value: "top_p value 'hot'".
        let max_names = if self.mentions_value { 1 } else { 0 };
        // A field that is also an ordinary word, such as "thinking", counts only right beside the complaint.
        let max_distance = if field.is_ordinary_word() { 0 } else { MAX_DISTANCE };
        self.names <= max_names && self.plain_words <= max_distance
    }
}

/// Whether a complaint goes straight on to name something else, like "does not support images". If a value, a
/// model or a circumstance follows, as in "does not support 'max'", the complaint is still about the field
/// before it.
fn has_own_object(clause: &ComplaintClause, complaint_index: usize) -> bool {
    let complaint = &clause.tokens[complaint_index];
    let Some(next) = clause.tokens.get(complaint_index + 1) else { return false };

    let takes_object = clause.text_of(complaint).ends_with("support");
    // Spans don't count spaces, so two tokens touch unless a filler was left out between them, like the "it"
    // in "does not support it yet".
    let has_filler_between = next.span.start != complaint.span.end;
    // `Forced` is a value of `tool_choice` that forces a call, as in "does not support 'required'".
    let is_value = matches!(
        next.word,
        Word::Effort(_) | Word::Value | Word::Number | Word::Off | Word::On | Word::Forced
    );
    let is_model_or_circumstance = matches!(next.word, Word::Model | Word::With);
    takes_object && !has_filler_between && !is_value && !is_model_or_circumstance
}
