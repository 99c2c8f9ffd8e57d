//! Reads the names and values out of an error that has matched a known pattern.
//!
//! The pattern has *holes*, as in `effort '{effort}' is not supported by {name}`. Some capture a text. Others
//! are empty *markers*, and the value is read from where the marker is. For example:
//!
//! | In the pattern | `Hole`        | It                               |
//! | -------------- | ------------- | -------------------------------- |
//! | `{effort}`     | `Effort`      | captures the rejected value      |
//! | `{field}`      | `Field`       | captures a known field's name    |
//! | `{model}`      | `Model`       | captures a model's name          |
//! | `{name}`       | `ModelStart`  | marks a model's name             |
//! | `{key}`        | `FieldStart`  | marks any field's name           |
//! | `{list}`       | `ListStart`   | marks the accepted values        |
//! | `{quoted}`     | `QuotedStart` | marks a rejected value in quotes |
//!
//! Spans are in the *compact* text, in which `Invalid value: 'Max'` has become `invalidvalue:max`.

use super::compact::CompactText;
use super::holes::Hole;
use super::surroundings::Surroundings;
use super::value_list::list_at;
use super::values;
use super::wording_match::WordingMatch;
use crate::tools::explain::diagnosis::{Diagnosis, RejectedBy};

/// A diagnosis with the names and values in the match, but with no cause or rank yet.
pub(super) fn read_holes(matched: &WordingMatch, surroundings: &Surroundings) -> Diagnosis {
    let text = surroundings.text;
    // Reads the name that starts where a hole marks it, if the wording has that hole.
    let name_after = |hole| text.name_after(matched.hole(hole)?.end);

    // `{field}` captures only the known fields, while `{key}` marks the name of any field.
    let field = match matched.field(text) {
        Some(field) => Some(field.key.to_owned()),
        None => name_after(Hole::FieldStart),
    };
    let accepted = match matched.hole(Hole::ListStart) {
        Some(list) => Some(list_at(text, list.end)),
        // The list may follow the match: "… Supported values are: 'low' and 'high'."
        None => values::accepted_values(surroundings),
    };
    Diagnosis {
        rejected_by: Some(matched.wording.rejected_by.unwrap_or(RejectedBy::Provider)),
        detail: matched.wording.detail.clone(),
        field,
        model: captured_model(matched, text).or_else(|| name_after(Hole::ModelStart)),
        platform: name_after(Hole::PlatformStart),
        effort: rejected_value(matched, surroundings),
        supported: accepted.filter(|values| !values.is_empty()),
        digest: matched.hole(Hole::Digest).map(|span| text.slice(span).to_owned()),
        ..Diagnosis::default()
    }
}

/// What filled the `{model}` hole, unless that is prose such as "this model".
fn captured_model(matched: &WordingMatch, text: &CompactText) -> Option<String> {
    let span = matched.hole(Hole::Model)?;
    // A space at a line break may come from a wrap, so it doesn't count.
    let mut removed_inside = (span.start + 1..span.end).map(|index| text.removed_before(index));
    let is_several_words = removed_inside.any(|removed| removed.has_space && !removed.has_break);
    if is_several_words || text.slice(span.clone()).ends_with("model") {
        return None;
    }
    Some(text.slice_with_capitals(span))
}

/// The value that was rejected: what a hole captured, the quoted text at a hole, or what a validator got.
fn rejected_value(matched: &WordingMatch, surroundings: &Surroundings) -> Option<String> {
    if let Some(span) = matched.hole(Hole::Effort) {
        return Some(surroundings.text.slice(span).to_owned());
    }
    if let Some(mark) = matched.hole(Hole::QuotedStart)
        && let Some(quoted) = surroundings.text.quoted_after(mark.end)
    {
        return Some(quoted);
    }
    // A validator lists the accepted values first, and then says what it received.
    if matched.hole(Hole::ListStart).is_some() { values::received_value(surroundings) } else { None }
}
