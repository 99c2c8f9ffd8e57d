//! Simulates tasks on the customer's *setup* (their release, catalog and model settings) to find one that
//! fails as theirs did.
//!
//! For example, they write that an effort is rejected, but not which. Each effort is simulated, and Eigent
//! rejects `max`. The diagnosis is `UnsupportedEffort`, and names no effort, as `max` may not be theirs.
//!
//! The *case* is all that the customer sent. It may have a *notice*, which says that something failed but not
//! why: a message in Eigent's window such as "This task couldn't continue", or the status 422 in its log. A
//! notice is read into a [`Diagnosis`] like any error. Only a failure that would give it can be the cause.

use super::customer::Customer;
use super::diagnosis::{Cause, Detail, Diagnosis, EigentNotice, RejectedBy};
use super::simulation_failure::{at_provider, certain_failure, probable_failure};
use super::task_setup::{TaskSetup, is_effort_rejected};
use crate::upstream::eigent::request::BuildFailure;
use crate::upstream::wire::Simulation;

/// The kind of failure that a simulation looks for first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    /// The customer complains that an effort is rejected.
    RejectedEffort,
    /// Nothing points to one kind of failure.
    AnyFailure,
}

/// How a task fails on the customer's setup. `None` if it doesn't, or if the case can't show it.
pub fn simulated_failure(
    sought: Sought,
    notice: Option<&Diagnosis>,
    customer: &Customer,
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

/// Whether enough is known to simulate a task. An assumed platform will do for a model with an entry, because
/// a built-in model is the same on each of its platforms. For any other model, the platform decides.
pub fn can_simulate(customer: &Customer) -> bool {
    let has_entry = customer.setup.entry().is_some();
    customer.has_platform_and_model() && (customer.facts.is_platform_known() || has_entry)
}

/// The simulation at the customer's effort if that is known. Otherwise one for each effort, the likeliest
/// first.
fn simulations_to_try(sought: Sought, customer: &Customer) -> Vec<Simulation> {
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
    let first_with = |failure_of: fn(&Simulation) -> Option<Diagnosis>| {
        simulations.iter().find_map(|simulation| {
            let failure = failure_of(simulation).filter(|failure| fits_notice(failure, notice))?;
            Some((simulation, failure))
        })
    };
    if let Some(found) = first_with(certain_failure).or_else(|| first_with(probable_failure)) {
        return Some(found);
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
    let is_effort_notice = !matches!(notice.detail, Detail::AdmissionRejected | Detail::Notice(_));
    if is_effort_notice {
        // "The selected thinking effort isn't supported"
        return gets_effort_notice;
    }
    match notice.detail {
        // The log shows only that Eigent rejected the task, with status 422.
        Detail::AdmissionRejected => is_at_admission,
        // This notice stands for any status 400 from a provider.
        Detail::Notice(EigentNotice::Request) => failure.is_from_provider_or_gateway(),
        // The general notices stand for all failures that have no notice of their own.
        _ => !gets_effort_notice,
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
