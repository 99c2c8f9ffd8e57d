//! Decides which field of a request is the one that a clause of an error message rejects.
//!
//! That is the field nearest to a *complaint*. The clause's last part may be an *offer*, which says what is
//! accepted, so the fields in it don't count. A clause is a list of tokens, without fillers such as "is":
//!
//! ```text
//! text     top_p is not supported, please use temperature
//! tokens   Field    Unsupported    [offer: …   Field]
//! ```
//!
//! Every index here is into those tokens. `complaint_reach` decides whether a complaint can be about a field.

use super::clause::ComplaintClause;
use super::complaint_reach::distance;
use super::fields::RequestField;
use super::tags::{Tag, Token, has_tag};

/// The field that a clause rejects. An identifier such as `top_p` wins over an ordinary word such as
/// "thinking". After that the nearest wins, and then the first.
pub fn rejected_field(clause: &ComplaintClause) -> Option<&'static RequestField> {
    let candidates = clause.before_offer().iter().enumerate().filter_map(|(index, token)| {
        let Tag::Field(field) = token.tag else { return None };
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
fn is_in_history(tokens: &[Token], field: &RequestField, field_index: usize) -> bool {
    field.is_ordinary_word() && has_tag(&tokens[..field_index], Tag::History)
}

/// Whether a field only says when the error happens, as in "not supported with reasoning_effort". A field
/// with an effort after it, as in "with reasoning_effort 'max'", may still be the rejected one.
fn is_circumstance(tokens: &[Token], field_index: usize) -> bool {
    let follows_with = field_index > 0 && tokens[field_index - 1].tag == Tag::With;
    let has_effort = tokens
        .get(field_index + 1)
        .is_some_and(|next| matches!(next.tag, Tag::Effort(_)));
    follows_with && !has_effort
}

/// The number of plain words between a field and the nearest complaint that may be about it.
fn distance_to_nearest_complaint(
    clause: &ComplaintClause,
    field: &RequestField,
    field_index: usize,
) -> Option<usize> {
    let tokens = clause.before_offer();
    let complaint_indices = (0..tokens.len()).filter(|&index| tokens[index].tag.is_complaint());
    complaint_indices
        .filter_map(|complaint_index| distance(clause, field, field_index, complaint_index))
        .min()
}
