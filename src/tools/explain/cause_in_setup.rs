//! Finds a cause in the customer's *setup* (their release, catalog and model settings), when no error names
//! one. For example, they write only that tasks fail, and a simulated request shows that Eigent rejects their
//! effort. The diagnosis is then `UnsupportedEffort`.
//!
//! A *notice* is a general message that Eigent's window shows in place of the error. It is read into a
//! [`Diagnosis`] like any error, only one that says little:
//!
//! | Eigent shows                             | When                          | Its diagnosis has       |
//! | ---------------------------------------- | ----------------------------- | ----------------------- |
//! | That the effort isn't supported          | It rejects the effort         | `Rank::Hint`            |
//! | "This model couldn't accept the request" | The provider answers with 400 | `EigentNotice::Request` |
//! | That the task couldn't be resumed        | Resuming fails                | `EigentNotice::Resume`  |
//! | "This task couldn't continue"            | Anything else                 | `EigentNotice::Task`    |

use super::blocked::why_resume_fails;
use super::cause::Cause;
use super::cause_in_files::{changed_digest, unloadable_file};
use super::customer::Customer;
use super::detail::{Detail, EigentNotice};
use super::diagnosis::{Diagnosis, Rank};
use super::failure_search::{Sought, simulated_failure};
use super::forgetting::why_model_forgets;
use super::symptom::Symptom;
use super::ticket::Message;

/// The cause of the symptom in the customer's setup. If the setup doesn't lead to the symptom, the diagnosis
/// says that. `notice` is what Eigent's window showed, if the case has it.
pub fn cause_of_symptom(symptom: Symptom, notice: Option<&Diagnosis>, customer: &Customer) -> Diagnosis {
    // A task that runs to its end, if only with the wrong effort, shows that Eigent accepts their files.
    let did_files_load = symptom.lets_task_finish() || notice.is_some_and(shows_that_catalog_loaded);
    if !did_files_load && let Some(diagnosis) = unloadable_file(customer) {
        return diagnosis;
    }

    let diagnosis = match symptom {
        Symptom::NoEffect => Some(Diagnosis { cause: Cause::NoEffect, ..Diagnosis::default() }),
        Symptom::CannotResume => why_resume_fails(customer),
        Symptom::Forgets => why_model_forgets(customer),
        Symptom::Rejected => simulated_failure(Sought::RejectedEffort, notice, customer),
        Symptom::Fails => why_tasks_fail(notice, customer),
    };
    diagnosis.unwrap_or_else(|| unexplained(symptom, notice, customer))
}

/// Whether Eigent shows this notice only after it has loaded the catalog.
fn shows_that_catalog_loaded(notice: &Diagnosis) -> bool {
    let is_about_effort = notice.rank == Rank::Hint;
    let is_from_provider = notice.detail == Detail::Notice(EigentNotice::Request);
    is_about_effort || is_from_provider
}

/// Why tasks fail, if a simulated task fails too or an interrupted one can't resume.
fn why_tasks_fail(notice: Option<&Diagnosis>, customer: &Customer) -> Option<Diagnosis> {
    // If they write that other tasks work, a simulation in which none does can't be their real setup.
    let do_other_tasks_work = customer.evidence.item_that_says(Message::says_other_tasks_work).is_some();
    let contradicts_customer =
        do_other_tasks_work && customer.setup.simulations().all(|simulation| simulation.fails());
    if contradicts_customer {
        return None;
    }
    if let Some(diagnosis) = simulated_failure(Sought::AnyFailure, notice, customer) {
        return Some(diagnosis);
    }

    // Eigent may also show "This task couldn't continue" for a task that can't resume. That happens when its
    // entry, and so the entry's hash or *digest*, has changed.
    let has_general_notice = notice.is_some_and(|notice| notice.detail == Detail::Notice(EigentNotice::Task));
    if has_general_notice { changed_digest(customer) } else { None }
}

/// The diagnosis for a symptom that the setup doesn't lead to.
fn unexplained(symptom: Symptom, notice: Option<&Diagnosis>, customer: &Customer) -> Diagnosis {
    match symptom {
        // We take their word for it that an effort is rejected, but can't say why.
        Symptom::Rejected => Diagnosis {
            cause: Cause::UnsupportedEffort,
            rejected_by: notice.and_then(|notice| notice.rejected_by),
            effort: customer.effort().map(|effort| effort.to_string()),
            detail: Detail::Unexplained,
            ..Diagnosis::default()
        },
        // This is all that Eigent's own notice would have told us, and gets the same reply.
        Symptom::CannotResume => Diagnosis {
            cause: Cause::DetailsHidden,
            detail: Detail::Notice(EigentNotice::Resume),
            ..Diagnosis::default()
        },
        // There is no cause to name. The reply goes by the notice, or else asks for more.
        Symptom::Fails | Symptom::Forgets | Symptom::NoEffect => match notice {
            Some(notice) => notice.clone(),
            None => Diagnosis { detail: Detail::Unexplained, ..Diagnosis::default() },
        },
    }
}
