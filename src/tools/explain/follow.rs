//! Finds a cause by simulating the customer's *setup* (their release, catalog and model settings), when no
//! error names one. For example, they write only that tasks fail, and a simulated request shows that Eigent
//! rejects their effort. `setup.simulation(None)` is the request at the Default effort.
//!
//! A *notice* is a general message, such as "This task couldn't continue", that Eigent's window shows in
//! place of the error. If the customer sent one, only a failure that would give that notice can be the cause.

use super::blocked::why_resume_fails;
use super::diagnosis::{Cause, Detail, Diagnosis, EigentNotice, Rank, RejectedBy};
use super::reconstructed_setup::ReconstructedSetup;
use super::simulation_failure::{at_admission, at_provider, certain_failure, probable_failure};
use super::symptom::Symptom;
use super::task_setup::{TaskSetup, is_effort_rejected};
use super::ticket::Message;
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::request::BuildFailure;
use crate::upstream::platforms;
use crate::upstream::wire::{ProviderFailure, Simulation};

/// The cause of the symptom in the customer's setup. If the setup doesn't lead to the symptom, the diagnosis
/// says that. `notice` is what Eigent's window showed, if the case has it.
pub fn cause_of_symptom(
    symptom: Symptom,
    notice: Option<&Diagnosis>,
    customer: &ReconstructedSetup,
) -> Diagnosis {
    // With a silent symptom the task runs to its end, which it couldn't if Eigent rejected a file.
    let did_files_load = symptom.is_silent() || notice.is_some_and(shows_that_catalog_loaded);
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

/// What the customer's files show to be wrong, though nobody has complained of anything.
pub fn cause_in_files(customer: &ReconstructedSetup) -> Option<Diagnosis> {
    if let Some(diagnosis) = unloadable_file(customer) {
        return Some(diagnosis);
    }
    if let Some(diagnosis) = changed_digest(customer) {
        return Some(diagnosis);
    }

    if customer.evidence.catalog.is_some() { cause_in_their_catalog(customer) } else { None }
}

/// What is wrong with a catalog that the customer sent, although it loads.
fn cause_in_their_catalog(customer: &ReconstructedSetup) -> Option<Diagnosis> {
    let setup = &customer.setup;

    // The model has an entry, and even a request at the Default effort fails before it is sent.
    let has_failing_entry = setup.entry().is_some() && setup.simulation(None).fails_before_sending();
    if has_failing_entry && let Some(diagnosis) = simulated_failure(Sought::AnyFailure, None, customer) {
        return Some(diagnosis);
    }
    // Their release of Eigent ignores the catalog.
    if !setup.rules.release().reads_catalogs {
        return Some(Diagnosis { cause: Cause::NoEffect, probable: true, ..Diagnosis::default() });
    }
    None
}

/// Whether Eigent shows this notice only after it has loaded the catalog. That holds for the notice about an
/// unsupported effort, which has the rank of a hint, and for the one about a provider's rejection.
fn shows_that_catalog_loaded(notice: &Diagnosis) -> bool {
    notice.rank == Rank::Hint || notice.detail == Detail::Notice(EigentNotice::Request)
}

/// A diagnosis if Eigent rejects the customer's catalog, or their override: the one entry that takes the
/// catalog's place for a model.
fn unloadable_file(customer: &ReconstructedSetup) -> Option<Diagnosis> {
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
    if customer.has_firm_names() && !setup.has_override() {
        return Some(at_admission(Cause::OverrideScopeMismatch));
    }
    None
}

/// A diagnosis if a task won't resume because its model's digest has changed. The digest is a fingerprint of
/// the model's entry and the catalog's revision, which a task stores when it starts.
fn changed_digest(customer: &ReconstructedSetup) -> Option<Diagnosis> {
    why_resume_fails(customer).filter(|diagnosis| diagnosis.cause == Cause::ResumeCapabilityChanged)
}

fn why_tasks_fail(notice: Option<&Diagnosis>, customer: &ReconstructedSetup) -> Option<Diagnosis> {
    // A setup that fails every task can't be why only some fail.
    let do_other_tasks_work = customer.evidence.item_that_says(Message::says_other_tasks_work).is_some();
    if do_other_tasks_work && customer.setup.simulations().all(|simulation| simulation.fails()) {
        return None;
    }
    if let Some(diagnosis) = simulated_failure(Sought::AnyFailure, notice, customer) {
        return Some(diagnosis);
    }

    // Eigent shows its most general notice for a rejected Resume too.
    let has_general_notice = notice.is_some_and(|notice| notice.detail == Detail::Notice(EigentNotice::Task));
    if has_general_notice { changed_digest(customer) } else { None }
}

/// A diagnosis if the model is on the Responses API of a server that keeps no conversation, or may keep none.
fn why_model_forgets(customer: &ReconstructedSetup) -> Option<Diagnosis> {
    if !can_simulate(customer) {
        return None;
    }
    let setup = &customer.setup;
    let platform = &setup.choice.platform;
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
fn unexplained(symptom: Symptom, notice: Option<&Diagnosis>, customer: &ReconstructedSetup) -> Diagnosis {
    match symptom {
        Symptom::Rejected => Diagnosis {
            cause: Cause::UnsupportedEffort,
            rejected_by: notice.and_then(|notice| notice.rejected_by),
            effort: customer.effort().map(|effort| effort.to_string()),
            detail: Detail::Unexplained,
            ..Diagnosis::default()
        },
        Symptom::CannotResume => Diagnosis {
            cause: Cause::DetailsHidden,
            detail: Detail::Notice(EigentNotice::Resume),
            ..Diagnosis::default()
        },
        _ => match notice {
            Some(notice) => notice.clone(),
            None => Diagnosis { detail: Detail::Unexplained, ..Diagnosis::default() },
        },
    }
}

/// Whether enough is known to simulate a task. An assumed platform will do for a model with an entry, because
/// a built-in model is the same on each of its platforms. For any other model, the platform decides.
fn can_simulate(customer: &ReconstructedSetup) -> bool {
    let has_entry = customer.setup.entry().is_some();
    customer.has_names() && (customer.facts.is_platform_known() || has_entry)
}

/// The kind of failure that a simulation looks for first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sought {
    RejectedEffort,
    AnyFailure,
}

/// How a task fails on the customer's setup. `None` if it doesn't, or if the case can't show it.
fn simulated_failure(
    sought: Sought,
    notice: Option<&Diagnosis>,
    customer: &ReconstructedSetup,
) -> Option<Diagnosis> {
    if !can_simulate(customer) {
        return None;
    }
    let simulations = simulations_to_try(sought, customer);
    let (simulation, mut diagnosis) = first_failing_simulation(&simulations, notice, &customer.setup)?;

    if !customer.knows_entry() && depends_on_entry(&diagnosis) {
        // The case lacks the customer's catalog, so the simulation used the built-in one. Their catalog may
        // well have copied a built-in entry, but nothing is known of any other entry.
        let has_built_in_entry = customer.setup.entry().is_some();
        if !has_built_in_entry {
            return None;
        }
        diagnosis.probable = true;
    }

    if customer.effort().is_none() {
        // The failure is at a particular effort (`asked`), and nothing says that the customer chose that one.
        if sought == Sought::AnyFailure && simulation.asked.is_some() {
            diagnosis.probable = true;
        }
        // The simulation picked this effort, so the reply mustn't name it as the customer's.
        if is_effort_rejected(simulation) {
            diagnosis.effort = None;
        }
    }
    Some(diagnosis)
}

/// The simulation at the customer's effort if that is known. Otherwise one for each effort, the likeliest
/// first.
fn simulations_to_try(sought: Sought, customer: &ReconstructedSetup) -> Vec<Simulation> {
    let setup = &customer.setup;
    if let Some(effort) = customer.effort() {
        return vec![setup.simulation(Some(effort))];
    }

    let mut simulations: Vec<Simulation> = setup.simulations().collect();
    if sought == Sought::RejectedEffort {
        // Those that Eigent rejects for their effort come first, and higher efforts come before lower ones.
        simulations.reverse();
        simulations.sort_by_key(|simulation| !is_effort_rejected(simulation));
    }
    simulations
}

/// The first simulation with a failure that fits the notice. A certain failure comes before any probable one.
fn first_failing_simulation<'a>(
    simulations: &'a [Simulation],
    notice: Option<&Diagnosis>,
    setup: &TaskSetup,
) -> Option<(&'a Simulation, Diagnosis)> {
    for simulation in simulations {
        if let Some(failure) = certain_failure(simulation)
            && fits_notice(&failure, notice)
        {
            return Some((simulation, failure));
        }
    }
    for simulation in simulations {
        if let Some(failure) = probable_failure(simulation)
            && fits_notice(&failure, notice)
        {
            return Some((simulation, failure));
        }
    }

    // No simulation explains it. The last guess is that the provider rejects a setting such as `temperature`.
    let sampling_key = setup.doubtful_sampling_key()?;
    let failure = Diagnosis {
        field: Some(sampling_key.to_owned()),
        probable: true,
        ..at_provider(Cause::SamplingRejected)
    };
    if fits_notice(&failure, notice) { Some((simulations.first()?, failure)) } else { None }
}

/// Whether Eigent would show `notice` for this failure. Any failure fits if there is no notice.
fn fits_notice(failure: &Diagnosis, notice: Option<&Diagnosis>) -> bool {
    let Some(notice) = notice else { return true };

    // Admission is where Eigent decides whether a task starts.
    let is_at_admission = failure.rejected_by == Some(RejectedBy::Admission);
    let is_about_effort = matches!(failure.cause, Cause::UnsupportedEffort | Cause::EffortForUnknownModel);
    let gets_effort_notice = is_at_admission && is_about_effort;
    match notice.detail {
        // The log shows only that Eigent rejected the task, with status 422.
        Detail::AdmissionRejected => is_at_admission,
        // This notice stands for any status 400 from a provider.
        Detail::Notice(EigentNotice::Request) => failure.is_from_endpoint(),
        Detail::Notice(_) => !gets_effort_notice,
        // The only other notice is the one that says that the effort isn't supported.
        _ => gets_effort_notice,
    }
}

/// Whether the failure might not happen with another entry for the model.
fn depends_on_entry(failure: &Diagnosis) -> bool {
    let is_about_model_settings = matches!(
        failure.detail,
        Detail::HomePath | Detail::UnknownPlatform | Detail::Config(BuildFailure::CapabilityMisplaced)
    );
    let is_about_a_parameter = matches!(
        failure.cause,
        Cause::SamplingRejected | Cause::ForcedToolChoiceRejected | Cause::BudgetTokensRejected
    );
    !is_about_model_settings && !is_about_a_parameter
}
