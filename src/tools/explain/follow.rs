//! Finds a cause in the customer's *setup* (their release, catalog and model settings), when no error names
//! one. For example, they write only that tasks fail, and a simulated request shows that Eigent rejects their
//! effort. The diagnosis is then `UnsupportedEffort`.
//!
//! `cause_of_symptom` starts from a complaint, and `cause_in_files` needs none. A *notice* is a general
//! message, such as "This task couldn't continue", that Eigent's window shows in place of the error.

use super::blocked::why_resume_fails;
use super::customer::Customer;
use super::diagnosis::{Cause, Detail, Diagnosis, EigentNotice, Rank};
use super::failure_search::{Sought, can_simulate, simulated_failure};
use super::simulation_failure::{at_admission, at_provider};
use super::symptom::Symptom;
use super::ticket::Message;
use crate::upstream::camel::Endpoint;
use crate::upstream::platforms;
use crate::upstream::wire::ProviderFailure;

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
    // The only notice that hints at a cause is the one that says that the effort isn't supported.
    let is_about_effort = notice.rank == Rank::Hint;
    // "This model couldn't accept the request"
    let is_from_provider = notice.detail == Detail::Notice(EigentNotice::Request);
    is_about_effort || is_from_provider
}

/// A diagnosis if Eigent rejects the customer's catalog, or their override: the one entry that takes the
/// catalog's place for a model. Either fails at *admission*, where Eigent decides whether a task starts.
fn unloadable_file(customer: &Customer) -> Option<Diagnosis> {
    let setup = &customer.setup;
    if setup.is_catalog_rejected {
        return Some(at_admission(Cause::InvalidCatalog));
    }
    if !setup.rules.release().reads_catalogs {
        return None;
    }

    let override_file = customer.evidence.override_file.as_ref()?;
    if override_file.is_rejected() {
        return Some(at_admission(Cause::InvalidOverride));
    }
    // The setup takes an override only if the override names the setup's platform and model. So if those two
    // names are certain, an override that was left out is for another model.
    if customer.is_sure_of_platform_and_model() && !setup.has_override() {
        return Some(at_admission(Cause::OverrideScopeMismatch));
    }
    None
}

/// Why tasks fail, if a simulated task fails too or an interrupted one can't resume.
fn why_tasks_fail(notice: Option<&Diagnosis>, customer: &Customer) -> Option<Diagnosis> {
    // A setup that fails every task can't be why only some fail.
    let only_some_fail = customer.evidence.item_that_says(Message::says_other_tasks_work).is_some();
    if only_some_fail && customer.setup.simulations().all(|simulation| simulation.fails()) {
        return None;
    }
    if let Some(diagnosis) = simulated_failure(Sought::AnyFailure, notice, customer) {
        return Some(diagnosis);
    }

    // Eigent shows "This task couldn't continue" for a rejected Resume too.
    let has_general_notice = notice.is_some_and(|notice| notice.detail == Detail::Notice(EigentNotice::Task));
    if has_general_notice { changed_digest(customer) } else { None }
}

/// A diagnosis if the model is on the Responses API of a server that keeps no conversation, or may keep none.
fn why_model_forgets(customer: &Customer) -> Option<Diagnosis> {
    if !can_simulate(customer) {
        return None;
    }
    let setup = &customer.setup;
    let platform = &setup.choice.platform;
    // `Silent` means that no error is printed.
    let certain = Diagnosis { detail: Detail::Silent, ..at_provider(Cause::ResponsesNotStored) };
    let probable = Diagnosis { probable: true, ..certain.clone() };

    if !customer.knows_entry() {
        // Without the customer's entry, it isn't known whether the model is on the Responses API. But nothing
        // else is known to make a model forget on such a server.
        return if platforms::forgets_responses(platform) { Some(probable) } else { None };
    }

    let simulation = setup.simulation(customer.effort());
    let failures = simulation.provider_failures();
    if failures.iter().any(|failure| matches!(failure, ProviderFailure::TaskLost(_))) {
        return Some(certain);
    }

    let is_on_responses = simulation
        .request()
        .is_some_and(|request| request.endpoint == Endpoint::Responses);
    // `serving` is what is known of the deployment that the request goes to.
    let serving = setup.models.serving_for_request(Some(&setup.catalog), &setup.choice);
    let is_storage_unknown = serving.keeps_responses(platform).is_none() && !setup.has_parameter("store");
    if is_on_responses && is_storage_unknown { Some(probable) } else { None }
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
        _ => match notice {
            Some(notice) => notice.clone(),
            None => Diagnosis { detail: Detail::Unexplained, ..Diagnosis::default() },
        },
    }
}

/// What the customer's files show to be wrong, though nobody has complained of anything.
pub fn cause_in_files(customer: &Customer) -> Option<Diagnosis> {
    if let Some(diagnosis) = unloadable_file(customer) {
        return Some(diagnosis);
    }
    if let Some(diagnosis) = changed_digest(customer) {
        return Some(diagnosis);
    }

    if customer.evidence.catalog.is_some() { cause_in_their_catalog(customer) } else { None }
}

/// What is wrong with a catalog that the customer sent, although it loads.
fn cause_in_their_catalog(customer: &Customer) -> Option<Diagnosis> {
    let setup = &customer.setup;

    // The model has an entry, and even a request at the Default effort fails before it is sent.
    let default_effort = None;
    let has_failing_entry =
        setup.entry().is_some() && setup.simulation(default_effort).fails_before_sending();
    if has_failing_entry && let Some(diagnosis) = simulated_failure(Sought::AnyFailure, None, customer) {
        return Some(diagnosis);
    }
    // Their release of Eigent ignores the catalog.
    if !setup.rules.release().reads_catalogs {
        return Some(Diagnosis { cause: Cause::NoEffect, probable: true, ..Diagnosis::default() });
    }
    None
}

/// A diagnosis if a task won't resume because its model's digest has changed. The digest is a fingerprint of
/// the model's entry and the catalog's revision, which a task stores when it starts.
fn changed_digest(customer: &Customer) -> Option<Diagnosis> {
    why_resume_fails(customer).filter(|diagnosis| diagnosis.cause == Cause::ResumeCapabilityChanged)
}
