//! [`CaseError`], one distinct error in what a customer sent. That is the *case*, and each file or paste in
//! it is an *item*. For example, a rejection that is in both a log and a paste is one `CaseError`, with a
//! place in each.
//!
//! A `CaseError` may also be a *notice*: a general message, such as "This task couldn't continue", that
//! Eigent's window shows in place of the error.

use jiff::civil::DateTime;

use super::cause::Cause;
use super::detail::{Detail, EigentNotice};
use super::diagnosis::{Diagnosis, Rank, RejectedBy};
use super::facts::NamesInItem;
use super::symptom::Symptom;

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
    /// `None` if no text mentions the error. Its explanation then gets an `ErrorId::WithoutText`, once the
    /// model and the cause are known.
    pub id: Option<ErrorId>,
    pub diagnosis: Diagnosis,
    /// How often it happened.
    pub times: usize,
    /// When it last happened, if a log says so.
    pub time: Option<DateTime>,
    /// The lines that mention it, in order.
    pub places: Vec<LogPosition>,
    /// The platform and the model that were logged for it, or else those that the text around it names.
    pub best_names: Option<NamesInItem<'a>>,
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
        // The rank is how much the text says. A hint names a cause without its particulars, as does "The
        // selected thinking effort isn't supported".
        match diagnosis.rank {
            Rank::GeneralNotice => Some(Symptom::Fails),
            // Admission is Eigent's check of a new task, before the task starts.
            Rank::Hint if diagnosis.rejected_by == Some(RejectedBy::Admission) => Some(Symptom::Rejected),
            _ => None,
        }
    }

    /// Whether it has nothing to do with efforts or related settings, as with a wrong key or a rate limit.
    pub fn is_unrelated_to_settings(&self) -> bool {
        self.diagnosis.rank == Rank::OtherError
    }
}
