//! Diagnoses the errors that match a *wording*, which is a pattern from `wordings.toml`.
//!
//! For example, the wording `effort '{effort}' is not supported by
//! capability` has the cause `UnsupportedEffort`. Others, such as "Unsupported parameter: '…'", can be said
//! of any request field. Then the field decides: `top_p` gives `SamplingRejected`, while `verbosity` gives no
//! cause, and makes the match a *false alarm*.
//!
//! Each wording has a [`Meaning`]:
//!
//! - `Cause`: it is a whole error with that cause.
//! - `Field` or `Value`: it rejects a field or a value, and which one that is decides the cause.
//! - `Hint`: it is no whole error, but perhaps an error code on its own.
//! - `Nothing`: it is listed only to keep other wordings from matching the same words.

use std::ops::Range;

use super::captures::read_holes;
use super::compact::CompactText;
use super::field_cause::{Rejected, cause_by_field};
use super::occurrence::Occurrence;
use super::surroundings::{Surroundings, span_between_neighbours};
use super::wording_match::{WordingMatch, find_matches};
use super::wordings::Meaning;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::diagnosis::{Diagnosis, Rank};

/// What the known wordings found in a text. Each list is in the order of the text.
#[derive(Default)]
pub struct KnownErrors {
    /// Every match that is no false alarm, with its diagnosis.
    pub occurrences: Vec<Occurrence>,
    /// The start offsets of the matches that say only that a field is rejected. The rest of such a sentence
    /// may say more, so the caller reads it again.
    pub field_only_starts: Vec<usize>,
    /// The matches that turned out to have no cause, for example because they are about the verbosity.
    pub false_alarms: Vec<Occurrence>,
}

/// Diagnoses each match of a wording in the text.
pub fn find_known_errors(text: &CompactText) -> KnownErrors {
    let matches = find_matches(text);
    let mut known = KnownErrors::default();
    for (index, matched) in matches.iter().enumerate() {
        if matched.wording.meaning == Meaning::Nothing {
            continue;
        }
        // Only the text up to the neighbouring messages can belong to this one.
        let bounds = span_between_neighbours(&matches, index, span_if_message);
        known.add(matched, &Surroundings::within(text, matched.span.clone(), bounds));
    }
    known
}

impl KnownErrors {
    /// Diagnoses a match, and puts it in the lists that it belongs in.
    fn add(&mut self, matched: &WordingMatch, surroundings: &Surroundings) {
        let meaning = matched.wording.meaning;
        let span = matched.span.clone();

        // The holes are the wording's placeholders, such as `{effort}`.
        let mut diagnosis = read_holes(matched, surroundings);
        diagnosis.rank = rank_of(meaning);

        // A circumstance would be "while thinking is on", for example.
        let names_no_circumstance = diagnosis.detail == Detail::Plain;
        if meaning == Meaning::Field && names_no_circumstance {
            self.field_only_starts.push(span.start);
        }

        match find_cause(matched, surroundings, &mut diagnosis) {
            Some(cause) => {
                diagnosis.cause = cause;
                self.occurrences.push(Occurrence { diagnosis, span });
            }
            None => self.false_alarms.push(Occurrence { diagnosis, span }),
        }
    }
}

/// The span of a match that is a message of its own, and not just an error code or the like.
fn span_if_message(matched: &WordingMatch) -> Option<&Range<usize>> {
    match matched.wording.meaning {
        Meaning::Hint(_) | Meaning::Nothing => None,
        Meaning::Cause(_) | Meaning::Field | Meaning::Value => Some(&matched.span),
    }
}

/// The cause of a match, or `None` for a false alarm. Where the field decides, this also corrects the field
/// in `diagnosis`, and may mark it as only probable.
fn find_cause(
    matched: &WordingMatch,
    surroundings: &Surroundings,
    diagnosis: &mut Diagnosis,
) -> Option<Cause> {
    let rejected = match matched.wording.meaning {
        Meaning::Field => Rejected::Field,
        Meaning::Value => Rejected::Value,
        // Some of these wordings are used for the verbosity too.
        Meaning::Cause(Cause::UnsupportedEffort) => Rejected::Effort,
        Meaning::Cause(cause) | Meaning::Hint(cause) => return Some(cause),
        Meaning::Nothing => return None,
    };
    cause_by_field(rejected, matched, surroundings, diagnosis)
}

/// How much a match says. A whole error says the most, and a *hint* only points to a cause.
fn rank_of(meaning: Meaning) -> Rank {
    match meaning {
        // "This task couldn't continue"
        Meaning::Hint(Cause::DetailsHidden) => Rank::GeneralNotice,
        // A piece of an error, such as a digest on its own.
        Meaning::Hint(Cause::Unrecognized) => Rank::Fragment,
        Meaning::Hint(_) => Rank::Hint,
        Meaning::Cause(_) | Meaning::Field | Meaning::Value | Meaning::Nothing => Rank::Error,
    }
}
