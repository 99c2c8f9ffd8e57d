//! Finds where an effort is lost on its way from Eigent's effort menu to the model, by simulating tasks.
//! These are the main ways:
//!
//! | On its way, the effort passes             | It is lost there if                        | `EffortLoss`           |
//! | ----------------------------------------- | ------------------------------------------ | ---------------------- |
//! | the model's entry in the catalog          | there is none                              | `NoEntry`              |
//! |                                           | the entry *clamps* `max`, sending `high`   | `Clamped`              |
//! | Model Parameters, the user's own JSON     | that sets a fixed effort                   | `AlwaysFromParameters` |
//! | the *client*, Eigent's library for calls  | the client drops it                        | `ByClient`             |
//! | the model                                 | it takes no effort at all                  | `ModelTakesNone`       |
//!
//! *Default* is the menu's choice of no effort.

use super::parameters::EFFORT_KEYS;
use crate::tools::explain::customer::Customer;
use crate::tools::explain::observation::EffortLoss;
use crate::tools::explain::task_setup::TaskSetup;
use crate::upstream::eigent::{CapabilitySource, Effort};
use crate::upstream::wire::{self, EffortOutcome, Simulation};

/// Where the effort is lost. `None` if the customer has sent too little to tell.
///
/// `setup` is the one to simulate: the customer's own, with any mistake corrected that keeps their catalog
/// from loading.
pub fn find_loss(customer: &Customer, setup: &TaskSetup) -> Option<EffortLoss> {
    // If such a model is sent an effort anyway, its tasks fail, which is another problem than a lost effort.
    let takes_no_effort = setup.model().is_some_and(|model| model.takes_no_effort());
    if takes_no_effort && !setup.simulation_at_default().fails() {
        return Some(EffortLoss::ModelTakesNone);
    }

    // A guessed platform will do if the model has an entry there.
    let is_platform_known = customer.facts.is_platform_known() || setup.entry().is_some();
    if !is_platform_known {
        return None;
    }
    let does_platform_drop_every_effort = wire::why_no_entry_helps(&setup.choice.platform).is_some();
    if does_platform_drop_every_effort {
        return Some(EffortLoss::ByPlatform);
    }

    // A simulation needs the names of the platform and the model, and the entry that their Eigent really has.
    if !customer.has_platform_and_model() || !customer.knows_entry() {
        return None;
    }
    Some(loss_at_default(setup).unwrap_or_else(|| loss_at_chosen_efforts(setup)))
}

/// The loss that shows in a task at Default, if there is one.
fn loss_at_default(setup: &TaskSetup) -> Option<EffortLoss> {
    let default_simulation = setup.simulation_at_default();
    let outcome = default_simulation.outcome();
    if outcome == EffortOutcome::FromParameters {
        let fixed_effort = default_simulation.effort_sent_to_provider().unwrap_or_default();
        return Some(EffortLoss::AlwaysFromParameters(fixed_effort.to_owned()));
    }
    // The admission is Eigent's decision to start the task. `Unknown` means that it knew nothing of the
    // model's efforts.
    if let Some(admission) = &default_simulation.admission
        && admission.capability.source == CapabilitySource::Unknown
    {
        let reads_catalogs = setup.rules.release().reads_catalogs;
        return Some(if reads_catalogs { EffortLoss::NoEntry } else { EffortLoss::NoCatalogs });
    }
    // `NotEstablished` means that it isn't known what this platform's client does with an effort.
    if matches!(outcome, EffortOutcome::Dropped | EffortOutcome::NotEstablished) {
        return Some(EffortLoss::ByClient(default_simulation.client_reason().unwrap_or_default()));
    }
    None
}

/// Simulates a task at each effort of the menu, and compares what is asked for with what is sent.
fn loss_at_chosen_efforts(setup: &TaskSetup) -> EffortLoss {
    let simulations = Effort::ALL.map(|effort| setup.simulation(Some(effort)));
    let model_efforts = setup.known_efforts();
    // A clamp loses nothing if the model is known not to take the effort that was asked for.
    let (avoidable_clamps, needed_clamps): (Vec<_>, Vec<_>) = simulations
        .iter()
        .filter_map(clamp_in)
        .partition(|(asked, _)| model_efforts.as_ref().is_none_or(|efforts| efforts.contains(asked)));
    if !avoidable_clamps.is_empty() {
        return EffortLoss::Clamped(avoidable_clamps);
    }
    // `loss_at_default` has ruled out every way in which the menu's effort is dropped. So it is sent, and any
    // effort in Model Parameters is the one that is lost.
    if has_effort_in_parameters(setup) {
        return EffortLoss::MenuWins;
    }
    let sent = simulations.iter().filter_map(effort_sent_as_asked).collect();
    EffortLoss::NotLost { sent, needed_clamps }
}

/// The effort that the simulation asks for and the one that Eigent chooses when it starts the task, if they
/// differ.
fn clamp_in(simulation: &Simulation) -> Option<(Effort, Effort)> {
    let asked = simulation.asked?;
    let sent = simulation.admission.as_ref()?.provider_effort?;
    if asked == sent { None } else { Some((asked, sent)) }
}

/// The effort that the simulation asks for, if the request to the provider has that same effort.
fn effort_sent_as_asked(simulation: &Simulation) -> Option<Effort> {
    simulation
        .asked
        .filter(|asked| simulation.effort_sent_to_provider() == Some(asked.as_str()))
}

fn has_effort_in_parameters(setup: &TaskSetup) -> bool {
    EFFORT_KEYS.into_iter().any(|key| match key {
        // `reasoning` may hold only other options, such as a summary.
        "reasoning" => setup.parameters.get(key).is_some_and(|options| options.get("effort").is_some()),
        _ => setup.has_parameter(key),
    })
}
