//! Finds the errors whose wording `wordings.toml` doesn't list. The *rules* in that file guess a cause from
//! the kinds of words in a clause, and are tried on each clause of the text.
//!
//! A message often has several clauses, and must still give only one [`Occurrence`]. So a clause that fits a
//! rule does one of three things:
//!
//! 1. It starts a *guessed* error, as does "top_p is not allowed."
//! 2. It belongs to the guessed error before it, as does a following "top_k is not allowed either."
//! 3. It belongs to a *known* error, which a listed wording has matched already. It may then improve that
//!    one's cause.

use std::ops::Range;

use super::clause::ComplaintClause;
use super::clauses::clauses;
use super::compact::CompactText;
use super::occurrence::{Occurrence, sort_by_position};
use super::surroundings::{MAX_NEIGHBOURS, Surroundings};
use super::{fields, rules};
use crate::tools::explain::detail::Detail;
use crate::tools::explain::diagnosis::{Diagnosis, Rank};

/// The error that a clause is part of.
enum Owner<'a> {
    Known(&'a mut Occurrence),
    Guessed(&'a mut Occurrence),
}

/// Adds the guessed errors to `occurrences`, which holds the known errors. It is in the order of the text,
/// both before and after.
///
/// `field_only_starts` lists, in order, where those known errors start that say only that a field is
/// rejected. The rules may find a better cause for such an error.
pub fn add_errors(text: &CompactText, occurrences: &mut Vec<Occurrence>, field_only_starts: &[usize]) {
    let mut guessed: Vec<Occurrence> = Vec::new();
    for tokens in clauses(text) {
        // A clause is skipped if it rejects nothing, or if no rule fits it.
        let Some(clause) = ComplaintClause::read(text, tokens) else { continue };
        let Some(diagnosis) = rules::diagnose(&clause) else { continue };

        match find_owner(text, &clause.span, occurrences, &mut guessed) {
            Some(Owner::Known(known)) => {
                if field_only_starts.binary_search(&known.span.start).is_ok() {
                    replace_if_more_specific(known, &clause.span, diagnosis);
                }
            }
            Some(Owner::Guessed(previous)) => {
                // The clause may add what the error lacks so far, such as the accepted efforts.
                if previous.diagnosis.cause == diagnosis.cause {
                    previous.diagnosis.complete_from(&diagnosis);
                }
            }
            None => guessed.push(Occurrence { diagnosis, span: clause.span }),
        }
    }
    occurrences.extend(guessed);
    sort_by_position(occurrences);
}

/// The error whose message has this clause in it: the nearest known error, or else the last guessed one. It
/// is `None` if the clause starts an error of its own.
fn find_owner<'a>(
    text: &CompactText,
    clause: &Range<usize>,
    known: &'a mut [Occurrence],
    guessed: &'a mut [Occurrence],
) -> Option<Owner<'a>> {
    if let Some(error) = last_error_starting_before(known, clause.end)
        && belongs_to_error(text, clause, &error.span)
    {
        return Some(Owner::Known(error));
    }
    let error = guessed.last_mut()?;
    belongs_to_error(text, clause, &error.span).then_some(Owner::Guessed(error))
}

/// The last whole error that starts before `position`. This skips occurrences of a lower rank, such as hints,
/// but looks only at the nearest few.
fn last_error_starting_before(occurrences: &mut [Occurrence], position: usize) -> Option<&mut Occurrence> {
    let count = occurrences.partition_point(|occurrence| occurrence.span.start < position);
    let mut nearest = occurrences[..count].iter_mut().rev().take(MAX_NEIGHBOURS);
    nearest.find(|occurrence| occurrence.diagnosis.rank == Rank::Error)
}

/// Whether a clause belongs to the error at `error`. The sentences after an error are its *remainder*. That
/// often has advice which names other fields, so it belongs to the error too.
fn belongs_to_error(text: &CompactText, clause: &Range<usize>, error: &Range<usize>) -> bool {
    if clause.start < error.end {
        return true;
    }

    // The remainder ends with the error's JSON object, or at the next error.
    let is_in_remainder = clause.start < Surroundings::new(text, error.clone()).remainder_span().end;

    // A record of a log starts on a new line, with a time or the like. The clause itself may start one.
    let up_to_and_including_clause_start = error.end..clause.start + 1;
    is_in_remainder && !text.has_new_record(up_to_and_including_clause_start)
}

/// Takes the rules' diagnosis if it has another cause, and says more than that its field is rejected.
///
/// In "thinking_budget is not supported together with thinking_level", a known wording sees only a rejected
/// field, but the point is that two settings conflict.
fn replace_if_more_specific(error: &mut Occurrence, clause: &Range<usize>, from_rules: Diagnosis) {
    let is_only_advice = clause.start >= error.span.end;
    if is_only_advice {
        return;
    }
    let known = &mut error.diagnosis;
    if known.cause != from_rules.cause && !adds_nothing_to_field(&from_rules) {
        *known = Diagnosis { model: known.model.take(), rejected_by: known.rejected_by, ..from_rules };
    }
}

/// Whether a diagnosis has no detail, and only the cause that its field implies, such as `SamplingRejected`
/// for `temperature`.
fn adds_nothing_to_field(diagnosis: &Diagnosis) -> bool {
    // The field may be given with its path, as in `extra_body.top_p`.
    let field = diagnosis.field.as_deref().and_then(fields::at_end_of_path);
    let implied_cause = field.and_then(|field| field.kind.cause_if_rejected());
    implied_cause == Some(diagnosis.cause) && diagnosis.detail == Detail::Plain
}
