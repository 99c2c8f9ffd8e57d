//! Finds the errors whose wording `wordings.toml` doesn't list. The *rules* in that file guess a cause from
//! the kinds of words in a clause, and are tried on each clause of the text.
//!
//! One message often has several clauses, and a known wording may have matched it already. So a clause
//! becomes a new [`Occurrence`] of an error only if it isn't part of a message that was found before.

use std::ops::Range;

use super::clause::ComplaintClause;
use super::clauses::clauses;
use super::compact::CompactText;
use super::occurrence::{Occurrence, sort_by_position};
use super::surroundings::{MAX_NEIGHBOURS, Surroundings};
use super::{fields, rules};
use crate::tools::explain::diagnosis::{Detail, Diagnosis, Rank};

/// Adds to `occurrences`, which holds the known errors in the order of the text.
///
/// `field_only_starts` lists, in order, where those known errors start that say only that a field is
/// rejected. The rules may find a better cause for such an error.
pub fn add_errors(text: &CompactText, occurrences: &mut Vec<Occurrence>, field_only_starts: &[usize]) {
    let mut new_errors: Vec<Occurrence> = Vec::new();
    for tokens in clauses(text) {
        let Some(clause) = ComplaintClause::read(text, tokens) else { continue };
        let Some(diagnosis) = rules::diagnose(&clause) else { continue };
        let span = clause.span;

        if let Some(known) = last_error_starting_before(occurrences, span.end)
            && is_part_of_message(text, &span, &known.span)
        {
            // The clause belongs to a known error, whose diagnosis it may improve.
            let is_field_only = field_only_starts.binary_search(&known.span.start).is_ok();
            let overlaps = span.start < known.span.end;
            if is_field_only && overlaps {
                replace_if_more_specific(&mut known.diagnosis, diagnosis);
            }
        } else if let Some(previous) = new_errors.last_mut()
            && is_part_of_message(text, &span, &previous.span)
        {
            // The clause belongs to the error that the rules found last, and may fill in its details.
            if previous.diagnosis.cause == diagnosis.cause {
                previous.diagnosis.complete_from(&diagnosis);
            }
        } else {
            new_errors.push(Occurrence { diagnosis, span });
        }
    }
    occurrences.extend(new_errors);
    sort_by_position(occurrences);
}

/// Looks only at the last few occurrences before `position`, and skips those of a lower rank, such as hints.
fn last_error_starting_before(occurrences: &mut [Occurrence], position: usize) -> Option<&mut Occurrence> {
    let count = occurrences.partition_point(|occurrence| occurrence.span.start < position);
    let mut nearest = occurrences[..count].iter_mut().rev().take(MAX_NEIGHBOURS);
    nearest.find(|occurrence| occurrence.diagnosis.rank == Rank::Error)
}

/// Whether a clause belongs to a message. The sentences after a message are its advice, which often names
/// other fields, so they belong to it too.
fn is_part_of_message(text: &CompactText, clause: &Range<usize>, message: &Range<usize>) -> bool {
    if clause.start < message.end {
        return true;
    }
    let advice_end = Surroundings::new(text, message.clone()).remainder_span().end;
    // A new record of a log ends the advice. The `+ 1` includes one that starts with the clause itself.
    clause.start < advice_end && !text.has_new_record(message.end..clause.start + 1)
}

/// Takes the rules' diagnosis if it has another cause, and says more than that its field is rejected.
///
/// In "thinking_budget is not supported together with thinking_level", a known wording sees only a rejected
/// field, but the point is that two settings conflict.
fn replace_if_more_specific(known: &mut Diagnosis, from_rules: Diagnosis) {
    let field = from_rules.field.as_deref().and_then(fields::at_end_of_path);
    // This is the cause that the field alone implies, such as `SamplingRejected` for `temperature`.
    let cause_of_field = field.and_then(|field| field.kind.cause_if_rejected());
    let only_rejects_field = cause_of_field == Some(from_rules.cause) && from_rules.detail == Detail::Plain;
    if only_rejects_field || known.cause == from_rules.cause {
        return;
    }
    *known = Diagnosis { model: known.model.take(), rejected_by: known.rejected_by, ..from_rules };
}
