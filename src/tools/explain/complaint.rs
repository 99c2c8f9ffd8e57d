//! Finds what the customer complains of, and tells which errors could be behind it. For example, a task that
//! won't resume can be explained by an invalid catalog, but not by a rate limit.
//!
//! The symptom can come from the engineer's choice, from the customer's own message (the *ticket*), or from a
//! *notice*. That is a general message, such as "This task couldn't continue", which Eigent's window shows in
//! place of the error.

use super::case_error::CaseError;
use super::cause::Cause;
use super::diagnosis::{Rank, RejectedBy};
use super::evidence::Evidence;
use super::facts::{CaseFact, FactOrigin};
use super::symptom::Symptom;
use super::ticket::Message;

/// What the customer sees go wrong.
pub struct Complaint<'a> {
    /// The symptom, with where it comes from.
    pub symptom: CaseFact<Symptom>,
    /// The notice that Eigent showed them, if they sent it.
    pub notice: Option<CaseError<'a>>,
}

impl<'a> Complaint<'a> {
    /// The complaint in what a customer sent. `None` if nothing gives a symptom.
    pub fn find(
        evidence: &Evidence,
        chosen_symptom: Option<Symptom>,
        notice: Option<CaseError<'a>>,
    ) -> Option<Self> {
        let from_notice = notice.as_ref().and_then(CaseError::notice_symptom).map(CaseFact::from_error);
        let from_ticket = symptom_in_ticket(evidence);

        // The engineer's choice comes before the notice, and the notice before the ticket.
        let symptom = match (chosen_symptom, from_notice) {
            (Some(chosen), from_notice) => narrow_down(CaseFact::chosen(chosen), from_notice),
            (None, Some(from_notice)) => {
                // With a notice on the screen, the symptom can't be a silent one, which shows no error.
                narrow_down(from_notice, from_ticket.filter(|symptom| !symptom.value.lets_task_finish()))
            }
            (None, None) => from_ticket?,
        };
        Some(Self { symptom, notice })
    }

    /// Whether the customer would see this error as the symptom that they complain of.
    pub fn is_explained_by(&self, error: &CaseError) -> bool {
        if self.has_notice_newer_than(error) {
            // The notice is about a later failure than this one.
            return false;
        }

        // The error is only in the quoted history of a mail.
        let is_old = error.is_quoted;
        // Like a rate limit, the error isn't about efforts or related settings.
        let is_unrelated = error.is_unrelated_to_settings();
        if is_old && is_unrelated {
            return false;
        }
        // A fresh error about efforts counts for more than our reading of the customer's sentences.
        if !is_old && !is_unrelated && self.is_symptom_unsure() {
            return true;
        }
        self.fits_symptom(error)
    }

    /// Whether the symptom is only read from the ticket's sentences. A task that can't resume is always taken
    /// as sure, since it has few causes.
    fn is_symptom_unsure(&self) -> bool {
        let is_only_from_ticket = self.notice.is_none() && self.symptom.origin != FactOrigin::Chosen;
        is_only_from_ticket && self.symptom.value != Symptom::CannotResume
    }

    /// Whether this kind of error can bring about the symptom.
    fn fits_symptom(&self, error: &CaseError) -> bool {
        let cause = error.diagnosis.cause;
        match self.symptom.value {
            Symptom::CannotResume => cause.is_about_resume() || cause == Cause::InvalidCatalog,
            Symptom::Rejected if self.has_notice_about_effort() => {
                // Admission is Eigent's own check, before the task starts.
                error.diagnosis.rejected_by == Some(RejectedBy::Admission)
                    || cause == Cause::UnsupportedEffort
            }
            Symptom::Rejected => !cause.is_about_resume() && !error.is_unrelated_to_settings(),
            // A task whose effort has no effect still finishes, so no error explains that.
            Symptom::NoEffect => false,
            Symptom::Forgets => cause == Cause::ResponsesNotStored,
            Symptom::Fails => true,
        }
    }

    /// Whether the notice and the error both have a time, and the notice came later.
    fn has_notice_newer_than(&self, error: &CaseError) -> bool {
        if let Some(notice) = &self.notice
            && let Some(notice_time) = notice.time
            && let Some(error_time) = error.time
        {
            return notice_time > error_time;
        }
        false
    }

    /// Whether the notice says that the effort isn't supported. No other notice has the rank `Hint`, which
    /// stands for a cause without its particulars.
    fn has_notice_about_effort(&self) -> bool {
        self.notice.as_ref().is_some_and(|notice| notice.diagnosis.rank == Rank::Hint)
    }
}

fn symptom_in_ticket(evidence: &Evidence) -> Option<CaseFact<Symptom>> {
    let (symptom, item_name) = evidence.find_in_current_messages(Message::symptom)?;
    Some(CaseFact::from_item(symptom, item_name))
}

/// Returns `preferred`, unless it only says that tasks fail and `other` says more. For example, `Fails`
/// gives way to `CannotResume`, but `Rejected` doesn't.
fn narrow_down(preferred: CaseFact<Symptom>, other: Option<CaseFact<Symptom>>) -> CaseFact<Symptom> {
    match other {
        Some(other) if preferred.value == Symptom::Fails && other.value != Symptom::Fails => other,
        _ => preferred,
    }
}
