//! Collects the distinct errors in the files and pastes that a customer sent, with the most relevant first.
//!
//! Eigent's two logs, its database of tasks and a paste often tell of the same failure. That gives one
//! [`CaseError`], which lists the lines in each of them.
//!
//! A *notice* is kept apart from the errors. It is a general message, such as "This task couldn't continue",
//! that Eigent's window shows in place of the error.

use std::cmp::Reverse;

use jiff::civil::DateTime;

use super::diagnosis::{Cause, Detail, Diagnosis, EigentNotice, OtherTopic, Rank, RejectedBy, Speaker};
use super::facts::NamesInItem;
use super::material::{CaseItem, Log, MentionedNames};
use super::symptom::Symptom;
use crate::base::redact::Shown;

/// The most places that are kept for one error. A log keeps all its own mentions, for going to the next and
/// the previous one.
const MAX_PLACES: usize = 1000;

/// Identifies one error of one case. It stays the same while other items are added and removed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ErrorId {
    /// An error that a text mentions.
    InText {
        /// The `CaseItem::id` of the first item (a file or a paste) that mentions it.
        item_id: u64,
        /// Its index among that item's distinct errors.
        error_index: usize,
    },
    /// A failure that no text mentions. It has no place to be known by, so these fields identify it.
    /// `first_item_id` is the `CaseItem::id` of the case's first item.
    WithoutText { first_item_id: Option<u64>, model: Option<String>, cause: Cause },
}

/// A line in one of the case's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LogPosition {
    /// An index into the case's items.
    pub item_index: usize,
    /// The line's number, counted from 1.
    pub line: usize,
}

/// One distinct error or notice, with what all the items together say about it.
#[derive(Clone, Default)]
pub struct CaseError<'a> {
    /// `None` if no text mentions the error.
    pub id: Option<ErrorId>,
    pub diagnosis: Diagnosis,
    /// How often it happened.
    pub times: usize,
    /// When it last happened, if a log says so.
    pub time: Option<DateTime>,
    /// The lines that mention it, in order.
    pub places: Vec<LogPosition>,
    /// The platform and the model that were logged for it, or else those that the text around it names.
    pub names_nearby: Option<NamesInItem<'a>>,
    /// The model that a log names for this very failure, which is surer than one that is only named nearby.
    pub logged_model: Option<&'a str>,
    /// Whether it appears only in the quoted history of a mail.
    pub is_quoted: bool,
}

impl CaseError<'_> {
    /// A blank error, which stands for a failure that no text mentions.
    pub fn without_text() -> Self {
        Self { times: 1, ..Self::default() }
    }

    /// The symptom that it shows if it is a notice. `None` if it is a real error.
    pub fn notice_symptom(&self) -> Option<Symptom> {
        let diagnosis = &self.diagnosis;
        if diagnosis.detail == Detail::Notice(EigentNotice::Resume) {
            return Some(Symptom::CannotResume);
        }
        match diagnosis.rank {
            Rank::GeneralNotice => Some(Symptom::Fails),
            // Admission is Eigent's check of a new task, before the task starts.
            Rank::Hint if diagnosis.rejected_by == Some(RejectedBy::Admission) => Some(Symptom::Rejected),
            _ => None,
        }
    }

    /// Whether it has nothing to do with efforts or related settings, as with a wrong key or a rate limit.
    pub fn is_about_something_else(&self) -> bool {
        self.diagnosis.rank == Rank::OtherError
    }
}

/// The errors of a case, and the notice that the customer saw.
pub struct CaseErrors<'a> {
    /// The errors that are worth explaining, with the most relevant first.
    pub errors: Vec<CaseError<'a>>,
    /// The most relevant notice that is neither quoted history nor older than one of the errors.
    pub notice: Option<CaseError<'a>>,
}

pub fn gather_errors(items: &[CaseItem]) -> CaseErrors<'_> {
    let mut distinct = distinct_errors(items);
    distinct.sort_by_key(|error| Reverse(Relevance::of(error)));
    let (notices, mut errors): (Vec<_>, Vec<_>) =
        distinct.into_iter().partition(|error| error.notice_symptom().is_some());

    // A rank is how much an error says, from a fragment up to a whole error that names its cause.
    let best_rank = errors.iter().map(|error| error.diagnosis.rank).max().unwrap_or_default();
    if best_rank == Rank::Fragment && !notices.is_empty() {
        // Fragments say less than a notice does.
        errors.clear();
    }
    errors.retain(|error| error.diagnosis.rank == best_rank || is_separate_trouble(error));

    let newest_error_time = errors.iter().filter_map(|error| error.time).max();
    let notice = notices.into_iter().find(|notice| is_current(notice, newest_error_time));
    CaseErrors { errors, notice }
}

/// The key by which errors are sorted. The fields are compared in order, and the greater is more relevant.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Relevance {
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

/// Whether an error is a trouble of its own, and so worth explaining although another has a higher rank.
fn is_separate_trouble(error: &CaseError) -> bool {
    match error.diagnosis.detail {
        // Without a time, one of these vague errors is most likely just the wrapper of a better one.
        Detail::About(OtherTopic::Request | OtherTopic::Server | OtherTopic::Address) => error.time.is_some(),
        _ => error.is_about_something_else(),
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

/// Every error and notice in the items. One that several items mention is listed once.
fn distinct_errors(items: &[CaseItem]) -> Vec<CaseError<'_>> {
    let mut errors = Vec::new();
    for (item_index, item) in items.iter().enumerate() {
        let Some(log) = item.log() else { continue };

        // For each of this log's own errors, its index in `errors`.
        let mut merged_indices = Vec::new();
        for (error_index, error) in errors_in_log(log, &item.name).enumerate() {
            let id = ErrorId::InText { item_id: item.id, error_index };
            merged_indices.push(add_or_merge(&mut errors, CaseError { id: Some(id), ..error }));
        }

        for mention in log.mentions() {
            let places = &mut errors[merged_indices[mention.error_index]].places;
            let place = LogPosition { item_index, line: mention.line };
            if places.len() < MAX_PLACES && places.last() != Some(&place) {
                places.push(place);
            }
        }
    }
    errors
}

/// The distinct errors of one log, without their ids and places.
fn errors_in_log<'a>(log: &'a Log, item_name: &'a Shown) -> impl Iterator<Item = CaseError<'a>> {
    log.tallies.iter().map(move |tally| {
        // A tally is one distinct error of the log. Names from nearby text fill in what wasn't logged for it.
        let names = tally.logged_names.clone().or(&tally.nearby_names);
        let has_names = names != MentionedNames::default();
        CaseError {
            id: None,
            diagnosis: tally.diagnosis.clone(),
            times: tally.times,
            time: tally.time,
            places: Vec::new(),
            names_nearby: if has_names { Some(NamesInItem { names, item_name }) } else { None },
            logged_model: tally.logged_names.model.as_deref(),
            is_quoted: tally.is_quoted,
        }
    })
}

/// Merges `new` into the same error in `errors`, or else adds it. Returns the index at which it ends up.
fn add_or_merge<'a>(errors: &mut Vec<CaseError<'a>>, new: CaseError<'a>) -> usize {
    let Some(index) = errors.iter().position(|known| is_same_failure(known, &new)) else {
        errors.push(new);
        return errors.len() - 1;
    };

    let known = &mut errors[index];
    known.diagnosis.complete_from(&new.diagnosis);
    // The items tell of the same failures, so their counts aren't added up.
    known.times = known.times.max(new.times);
    known.time = known.time.max(new.time);
    known.is_quoted = known.is_quoted && new.is_quoted;

    // A later item's names win, unless only the earlier item logged the model of this very failure.
    let are_known_names_surer = known.logged_model.is_some() && new.logged_model.is_none();
    if new.names_nearby.is_some() && !are_known_names_surer {
        known.names_nearby = new.names_nearby;
    }
    known.logged_model = known.logged_model.or(new.logged_model);
    index
}

/// Whether both are the same error, and no log puts them on different models.
fn is_same_failure(known: &CaseError, new: &CaseError) -> bool {
    let do_models_agree = match (known.logged_model, new.logged_model) {
        (Some(known_model), Some(new_model)) => known_model == new_model,
        _ => true,
    };
    do_models_agree && known.diagnosis.is_same_error(&new.diagnosis)
}
