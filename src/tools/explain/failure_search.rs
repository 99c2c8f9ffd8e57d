//! Simulates tasks on the customer's *setup* (their release, catalog and model settings) to find one that
//! fails as theirs did.
//!
//! For example, they write that an effort is rejected, but not which. Each effort is simulated, and Eigent
//! rejects `max`. The diagnosis is `UnsupportedEffort`, and names no effort, as `max` may not be theirs.
//!
//! The *case* is all that the customer sent. It may have a *notice*, which says that something failed but not
//! why: a message in Eigent's window such as "This task couldn't continue", or the status 422 in its log. A
//! notice is read into a [`Diagnosis`] like any error. Only a failure that would give it can be the cause.

use super::cause::Cause;
use super::customer::Customer;
use super::detail::{Detail, EigentNotice};
use super::diagnosis::{Diagnosis, RejectedBy};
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

    // If the case lacks their catalog, the simulation has used the built-in one in its place. So
    // `setup.entry()` is then the built-in entry, and their own isn't known.
    let rests_on_unseen_entry = !customer.knows_entry() && depends_on_entry(&diagnosis);
    if rests_on_unseen_entry {
        // Most people copy the built-in entries into their own catalog. Of any other model's entry, nothing
        // is known.
        let is_built_in_model = customer.setup.entry().is_some();
        if !is_built_in_model {
            return None;
        }
        diagnosis.probable = true;
    }

    if customer.effort().is_none() {
        allow_for_unknown_effort(&mut diagnosis, simulation, sought);
    }
    Some(diagnosis)
}

/// Weakens a diagnosis whose effort the simulation has picked, since the customer may have chosen another.
fn allow_for_unknown_effort(diagnosis: &mut Diagnosis, simulation: &Simulation, sought: Sought) {
    // The Default effort is tried first. So if an effort was asked for, a task at Default doesn't fail so.
    let fails_at_particular_effort = simulation.asked.is_some();
    if sought == Sought::AnyFailure && fails_at_particular_effort {
        diagnosis.probable = true;
    }
    // The reply mustn't name this effort as the customer's.
    if is_effort_rejected(simulation) {
        diagnosis.effort = None;
    }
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

    // These come in the order Default, low, medium, high, xhigh, max.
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
    let is_effort_rejected_by_eigent =
        is_at_admission && matches!(failure.cause, Cause::UnsupportedEffort | Cause::EffortForUnknownModel);

    match notice.detail {
        // The log shows only that Eigent rejected the task, with status 422.
        Detail::AdmissionRejected => is_at_admission,
        // "This model couldn't accept the request"
        Detail::Notice(EigentNotice::Request) => failure.is_from_provider_or_gateway(),
        // "This task couldn't continue" and the like, which stand for all that has no notice of its own.
        Detail::Notice(EigentNotice::Task | EigentNotice::Resume) => !is_effort_rejected_by_eigent,
        // The one notice that is left: "The selected thinking effort isn't supported".
        _ => is_effort_rejected_by_eigent,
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
