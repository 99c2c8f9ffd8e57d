//! Finds what the customer complains of, and tells which errors could be behind it. For example, a task that
//! won't resume can be explained by an invalid catalog, but not by a rate limit.
//!
//! The symptom can come from the engineer's choice, from the customer's own message (the *ticket*), or from a
//! *notice*. That is a general message, such as "This task couldn't continue", which Eigent's window shows in
//! place of the error.

use super::diagnosis::{Cause, Rank, RejectedBy};
use super::errors::CaseError;
use super::evidence::Evidence;
use super::facts::{CaseFact, FactOrigin};
use super::symptom::Symptom;
use super::ticket::Message;

/// What the customer sees go wrong.
pub struct Complaint<'a> {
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

        let symptom = if let Some(chosen) = chosen_symptom {
            narrow_down(CaseFact::chosen(chosen), from_notice)
        } else if let Some(from_notice) = from_notice {
            // With a notice on the screen, the symptom can't be a silent one, where Eigent shows no error.
            let from_ticket = from_ticket.filter(|symptom| !symptom.value.is_silent());
            narrow_down(from_notice, from_ticket)
        } else {
            from_ticket?
        };
        Some(Self { symptom, notice })
    }

    /// Whether the customer would see this error as the symptom that they complain of.
    pub fn is_explained_by(&self, error: &CaseError) -> bool {
        if self.has_notice_newer_than(error) {
            return false;
        }

        // An old error is only in the quoted history of a mail. An off-topic one, such as a rate limit, has
        // nothing to do with efforts or related settings.
        let is_old = error.is_quoted;
        let is_off_topic = error.is_about_something_else();
        if is_old && is_off_topic {
            false
        } else if is_old || is_off_topic || self.must_every_error_fit() {
            self.fits_symptom(error)
        } else {
            true
        }
    }

    /// Whether even a current error on the topic has to fit the symptom. A symptom that is only read from
    /// sentences is too uncertain for that. The exception is a task that can't resume, which has few causes.
    fn must_every_error_fit(&self) -> bool {
        let is_symptom_certain = self.notice.is_some() || self.symptom.origin == FactOrigin::Chosen;
        is_symptom_certain || self.symptom.value == Symptom::CannotResume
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
            Symptom::Rejected => !cause.is_about_resume() && !error.is_about_something_else(),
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

    /// Whether the notice says that the effort isn't supported. No other notice has the rank of a hint.
    fn has_notice_about_effort(&self) -> bool {
        self.notice.as_ref().is_some_and(|notice| notice.diagnosis.rank == Rank::Hint)
    }
}

fn symptom_in_ticket(evidence: &Evidence) -> Option<CaseFact<Symptom>> {
    let (symptom, item_name) = evidence.find_in_current_messages(Message::symptom)?;
    Some(CaseFact::from_item(symptom, item_name))
}

/// Returns `preferred`, unless it only says that tasks fail and `other` says more.
fn narrow_down(preferred: CaseFact<Symptom>, other: Option<CaseFact<Symptom>>) -> CaseFact<Symptom> {
    match other {
        Some(other) if preferred.value == Symptom::Fails && other.value != Symptom::Fails => other,
        _ => preferred,
    }
}
