//! The steps that lead from a text to the errors in it. Messages whose wording `wordings.toml` lists are
//! found first, then those that only its general rules recognise, and then errors about other topics, such as
//! a rate limit. Each [`Occurrence`] is then completed from the text around it.
//!
//! A *false alarm* matches a listed wording but turns out to be about something else, such as the verbosity.
//! An occurrence's *rank* tells a whole error from a mere hint of one, such as an error code.
//!
//! Most steps work on a [`CompactText`], which is the text in lower case without spaces and quotes. Positions
//! are turned back into those of the original text near the end.

use std::ops::Range;

use foldhash::HashSet;

use super::compact::CompactText;
use super::known::{KnownErrors, find_known_errors};
use super::occurrence::Occurrence;
use super::surroundings::{Surroundings, span_between_neighbours};
use super::{completion, notices, strict, topic, unknown, voice};
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::diagnosis::{Diagnosis, Rank};

/// How many hexadecimal digits a whole digest, Eigent's hash of an entry, has after its `modelcap_`.
const DIGEST_DIGITS: usize = 64;

/// Every occurrence of every error, of whatever rank, in the order of the text.
pub fn find_errors(original: &str) -> Vec<Occurrence> {
    let text = CompactText::new(original);
    let mut occurrences = find_occurrences(&text);
    complete_from_surroundings(&mut occurrences, &text, original);

    for occurrence in &mut occurrences {
        occurrence.span = text.original_span(&occurrence.span);
    }
    // Notices are what Eigent's window shows in place of an error. They come in scripts that the compact text
    // doesn't keep, so they are searched for in the original.
    notices::add_notices(original, &mut occurrences);
    occurrences
}

fn find_occurrences(text: &CompactText) -> Vec<Occurrence> {
    let KnownErrors { mut occurrences, field_only_starts, false_alarms } = find_known_errors(text);

    // The general rules find the errors whose wording is unknown. They also look again at each known error
    // that starts at one of the `field_only_starts`. In "top_p is not supported together with temperature",
    // the known wording sees only a rejected field, and the rules see the conflict.
    unknown::add_errors(text, &mut occurrences, &field_only_starts);
    drop_copies_of_false_alarms(&mut occurrences, &false_alarms);

    // A false alarm about the verbosity is still an error, only about another topic.
    topic::add_verbosity_errors(&mut occurrences, false_alarms);
    topic::add_other_errors(text, &mut occurrences);

    if occurrences.is_empty() {
        occurrences.extend(as_bare_digest(text));
    }
    occurrences
}

/// Completes each occurrence from the text between the whole errors before and after it.
fn complete_from_surroundings(occurrences: &mut [Occurrence], text: &CompactText, original: &str) {
    for index in 0..occurrences.len() {
        let bounds = span_between_neighbours(occurrences, index, span_if_error);
        let occurrence = &mut occurrences[index];
        let surroundings = Surroundings::within(text, occurrence.span.clone(), bounds);
        add_details(&mut occurrence.diagnosis, &surroundings, original);
    }
}

/// The span of a full error. A hint or a notice has none, so it doesn't end its neighbour's surroundings.
fn span_if_error(occurrence: &Occurrence) -> Option<&Range<usize>> {
    if occurrence.diagnosis.rank == Rank::Error { Some(&occurrence.span) } else { None }
}

/// Drops each guess at a rejected effort that has the same values as a false alarm.
///
/// A log often gives a message twice, and only the second time with `param`, the name of the rejected field.
/// If `param` shows the message to be about something else, such as the verbosity, then so is the first copy.
fn drop_copies_of_false_alarms(occurrences: &mut Vec<Occurrence>, false_alarms: &[Occurrence]) {
    let values_of = |diagnosis: &Diagnosis| (diagnosis.effort.clone(), diagnosis.supported.clone());
    let false_values: HashSet<_> = false_alarms.iter().map(|alarm| values_of(&alarm.diagnosis)).collect();

    occurrences.retain(|Occurrence { diagnosis, .. }| {
        // The error names no field, so only its values have suggested an effort.
        let is_guess =
            diagnosis.probable && diagnosis.cause == Cause::UnsupportedEffort && diagnosis.field.is_none();
        let is_copy = is_guess && false_values.contains(&values_of(diagnosis));
        !is_copy
    });
}

/// Reads a text that is nothing but the digits of a digest.
fn as_bare_digest(text: &CompactText) -> Option<Occurrence> {
    let digits = text.as_str();
    if digits.len() != DIGEST_DIGITS || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let diagnosis = Diagnosis { digest: Some(format!("modelcap_{digits}")), ..Diagnosis::default() };
    Some(Occurrence { diagnosis, span: 0..DIGEST_DIGITS })
}

/// Adds to a diagnosis all that the text around its message says.
fn add_details(diagnosis: &mut Diagnosis, surroundings: &Surroundings, original: &str) {
    completion::complete(diagnosis, surroundings);
    // This judges whether a program printed the words, or a person wrote them.
    diagnosis.speaker = voice::judge(diagnosis, surroundings, original);

    // After "tools.0.strict: Extra inputs are not permitted", Eigent may retry without `strict` on its tools.
    // `Detail::Plain` means that no other detail has been found.
    let may_be_retried = diagnosis.cause == Cause::StrictToolsRejected
        && diagnosis.detail == Detail::Plain
        && surroundings.message_has_word_starting("extrainputs");
    if may_be_retried {
        diagnosis.detail = Detail::StrictFlag(strict::would_retry(surroundings, original));
    }
}

/// Reads a text without the known wordings, so that tests can show that the rules work by themselves.
#[cfg(test)]
pub fn find_by_rules_alone(original: &str) -> Vec<Diagnosis> {
    let text = CompactText::new(original);
    let mut occurrences = Vec::new();
    unknown::add_errors(&text, &mut occurrences, &[]);

    let mut diagnoses = Vec::new();
    for Occurrence { mut diagnosis, span } in occurrences {
        completion::complete(&mut diagnosis, &Surroundings::new(&text, span));
        diagnoses.push(diagnosis);
    }
    diagnoses
}
