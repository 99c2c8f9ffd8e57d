//! Decides whether a *complaint* in an error message, such as "not supported", can be about a field that the
//! same clause names.
//!
//! That depends on what stands between the two. In "top_p is currently not supported" it is one *plain* word,
//! which is ordinary English. In "Unknown foo_a in top_p" it is a *name*, an identifier that is no known
//! field, which takes the complaint for itself.
//!
//! Every index is into the clause's tokens. Fillers such as "is" and "the" have been left out of them.

use super::clause::ComplaintClause;
use super::fields::RequestField;
use super::tags::{Tag, Token, has_tag};

/// How many plain words may stand between a field and the complaint about it.
const MAX_DISTANCE: usize = 5;

/// The number of plain words between a field and a complaint. It is `None` if the complaint is about
/// something else.
pub(super) fn distance(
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
    fn of(tokens: &[Token]) -> Self {
        let count = |word| tokens.iter().filter(|token| token.tag == word).count();
        Self {
            names: count(Tag::Name),
            plain_words: count(Tag::Plain),
            commas: count(Tag::Comma),
            mentions_value: has_tag(tokens, Tag::Value),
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
    // The spans are in a text without spaces. So a hole between two tokens is a filler, like the "it" in
    // "does not support it yet".
    let has_filler_between = next.span.start != complaint.span.end;
    // `Forced` is a value of `tool_choice` that forces a call, as in "does not support 'required'".
    let is_value =
        matches!(next.tag, Tag::Effort(_) | Tag::Value | Tag::Number | Tag::Off | Tag::On | Tag::Forced);
    let is_model_or_circumstance = matches!(next.tag, Tag::Model | Tag::With);
    takes_object && !has_filler_between && !is_value && !is_model_or_circumstance
}
