//! Picks the errors that are worth explaining from the files and pastes that a customer sent, and puts the
//! most relevant first.
//!
//! An error's [`Rank`] is how much it says, from a fragment up to a whole error that names its cause. A
//! *notice* is a general message, such as "This task couldn't continue", that Eigent's window shows in place
//! of the error. For example, of a rejected effort, a rate limit, a lone digest and a notice, the first two
//! are the errors, the digest is dropped as a fragment, and the notice is kept apart.

use std::cmp::Reverse;

use jiff::civil::DateTime;

use super::case_error::{CaseError, LogPosition};
use super::detail::{Detail, OtherTopic};
use super::diagnosis::{Rank, Speaker};
use super::distinct_errors::distinct_errors;
use super::material::CaseItem;

/// The errors of a case, and the notice that the customer saw.
pub struct CaseErrors<'a> {
    /// The errors that are worth explaining, with the most relevant first.
    pub errors: Vec<CaseError<'a>>,
    /// The most relevant notice that is neither quoted history nor older than one of the errors.
    pub notice: Option<CaseError<'a>>,
}

/// Finds the errors and the notice in `items`, which are the files and pastes.
pub fn gather_errors(items: &[CaseItem]) -> CaseErrors<'_> {
    let mut distinct = distinct_errors(items);
    distinct.sort_by_key(|error| Reverse(Relevance::of(error)));
    let (notices, errors): (Vec<_>, Vec<_>) =
        distinct.into_iter().partition(|error| error.notice_symptom().is_some());

    let has_notice = !notices.is_empty();
    let errors = worth_explaining(errors, has_notice);
    let newest_error_time = errors.iter().filter_map(|error| error.time).max();
    let notice = notices.into_iter().find(|notice| is_current(notice, newest_error_time));
    CaseErrors { errors, notice }
}

/// The key by which errors are sorted. The fields are compared in order, and the greater is more relevant.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Relevance {
    /// Whether it appears outside the quoted history of a mail.
    is_not_quoted: bool,
    /// Whether the words are a program's own output, and not retold by a person.
    is_printed: bool,
    time: DateTime,
    rank: Rank,
    last_place: Option<LogPosition>,
}

impl Relevance {
    fn of(error: &CaseError) -> Self {
        Self {
            is_not_quoted: !error.is_quoted,
            is_printed: error.diagnosis.speaker == Speaker::Printed,
            // An error without a time was pasted, so it is what the customer writes about. It
            // counts as newest.
            time: error.time.unwrap_or(DateTime::MAX),
            rank: error.diagnosis.rank,
            last_place: error.places.last().copied(),
        }
    }
}

/// Keeps the errors of the best rank, and any other that is a separate trouble.
fn worth_explaining(mut errors: Vec<CaseError<'_>>, has_notice: bool) -> Vec<CaseError<'_>> {
    let best_rank = errors.iter().map(|error| error.diagnosis.rank).max().unwrap_or_default();
    if best_rank == Rank::Fragment && has_notice {
        // Fragments say less than a notice does.
        return Vec::new();
    }
    errors.retain(|error| error.diagnosis.rank == best_rank || is_separate_trouble(error));
    errors
}

/// Whether an error is a trouble of its own, and so worth explaining although another has a higher rank.
fn is_separate_trouble(error: &CaseError) -> bool {
    match error.diagnosis.detail {
        // Without a time, one of these vague errors is most likely just the wrapper of a better one.
        Detail::About(OtherTopic::Request | OtherTopic::Server | OtherTopic::Address) => error.time.is_some(),
        // Any other error off the topic of efforts, such as a wrong key, stands on its own.
        _ => error.is_unrelated_to_settings(),
    }
}

/// Whether a notice is neither quoted history nor known to be older than the newest error.
fn is_current(notice: &CaseError, newest_error_time: Option<DateTime>) -> bool {
    if notice.is_quoted {
        return false;
    }
    match (notice.time, newest_error_time) {
        (Some(notice_time), Some(error_time)) => notice_time >= error_time,
        _ => true,
    }
}
