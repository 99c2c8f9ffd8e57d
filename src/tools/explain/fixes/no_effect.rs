//! Fixes for "my effort makes no difference", a customer's problem that comes with no error.
//!
//! Each kind of [`EffortLoss`] has its own fix. For example, if the entry *clamps* `max`, sending `high` in
//! its place, the fix makes it send `max`.
//!
//! Each fix is made on a *trial*, a copy of the customer's setup. `repair_and_offer` mends whatever else
//! fails in the trial and offers it, while `advise` offers only a text. A [`FixQuality`] says how good a fix
//! is, and the best one goes into the reply. *Model Parameters* is the JSON that Eigent puts into each
//! request.

use super::effort_edits::edits_to_send_as_asked;
use super::effort_loss::find_loss;
use super::goal::Goal;
use super::parameters::EFFORT_KEYS;
use super::planner::Planner;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::customer::Customer;
use crate::tools::explain::fix::{FixCost, FixQuality, MissingInfo};
use crate::tools::explain::observation::{EffortLoss, SetupObservation};
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{CapabilitySource, Effort};
use crate::upstream::models::has_user_chosen_names;
use crate::upstream::wire::{self, EffortOutcome};

/// Finds where the effort is lost, records that as an observation, and offers the fixes for it.
pub fn offer_fixes(planner: &mut Planner) {
    let Some(loss) = find_loss(planner.customer, &planner.starting_trial.setup) else {
        return;
    };
    if matches!(loss, EffortLoss::NotLost { .. }) && ran_without_their_entry(planner.customer) {
        // Their catalog would send every effort, so it probably isn't the one that Eigent reads.
        planner.observations.push(SetupObservation::RanWithoutEntry);
        planner.ask_for(MissingInfo::EnvLine);
        return;
    }

    planner.observations.push(SetupObservation::EffortLost(loss.clone()));
    match &loss {
        EffortLoss::ModelTakesNone => {
            planner.advise(NamedAdvice::ChooseThinkingModel, FixQuality::Complete, FixCost::None)
        }
        EffortLoss::ByPlatform => fix_platform_that_sends_no_effort(planner),
        // In all three, the model has no entry. In the last, one effort from Model Parameters is sent for
        // every task.
        EffortLoss::NoEntry | EffortLoss::NoCatalogs | EffortLoss::AlwaysFromParameters(_) => {
            fix_model_without_entry(planner)
        }
        EffortLoss::ByClient(_) => offer_usable_transports(planner),
        EffortLoss::Clamped(clamps) => fix_clamps(planner, clamps),
        EffortLoss::MenuWins => planner.advise(NamedAdvice::UseTheMenu, FixQuality::Complete, FixCost::None),
        EffortLoss::NotLost { sent, .. } => advise_when_nothing_is_lost(planner, sent),
    }
}

/// Whether Eigent is taken to read the customer's catalog, and yet their last task on the model had no entry.
fn ran_without_their_entry(customer: &Customer) -> bool {
    let ran_without_entry = customer
        .last_task()
        .is_some_and(|task| task.source == Some(CapabilitySource::Unknown));
    customer.catalog_use == CatalogUse::Theirs && ran_without_entry
}

/// The platform's client never sends Eigent's effort. It may send one from Model Parameters, and otherwise
/// the customer needs another platform.
fn fix_platform_that_sends_no_effort(planner: &mut Planner) {
    let mut trial = planner.new_trial();
    let model_efforts = trial.setup.known_efforts().unwrap_or_default();
    let effort = planner.customer.effort().unwrap_or(Effort::High);
    trial.set_effort_in_parameters(effort.nearest(&model_efforts).unwrap_or(effort));

    if trial.setup.simulation_at_default().effort_sent_to_provider().is_some() {
        let is_offered = planner.repair_and_offer(trial, FixQuality::Complete, Goal::EffortIsSent);
        if is_offered {
            return;
        }
    }
    planner.advise(NamedAdvice::UseCompatiblePlatform, FixQuality::Complete, FixCost::BlocksResume);
}

/// Offers an entry, which makes Eigent's effort menu work. If no effort is sent at all today, it also offers
/// a lesser fix: one effort for every task, in Model Parameters.
fn fix_model_without_entry(planner: &mut Planner) {
    let mut trial = planner.new_trial();
    // This adds an entry for the model, with guessed efforts if the case doesn't show them.
    if trial.add_known_or_guessed_entry() {
        trial.remove_parameters(&EFFORT_KEYS);
        planner.repair_and_offer(trial, FixQuality::Complete, Goal::EffortIsSent);
    }
    if planner.starting_trial.setup.simulation_at_default().outcome() == EffortOutcome::NotSent {
        offer_effort_in_parameters(planner);
    }
}

/// Offers to set the effort nearest to `high` in Model Parameters, if it would reach the model from there.
fn offer_effort_in_parameters(planner: &mut Planner) {
    let mut trial = planner.new_trial();
    let model_efforts = trial.setup.known_efforts().unwrap_or_default();
    trial.set_effort_in_parameters(Effort::High.nearest(&model_efforts).unwrap_or(Effort::High));

    let simulation = trial.setup.simulation_at_default();
    if simulation.effort_sent_to_provider().is_some() && !simulation.fails() {
        // An entry would make the menu work, so one fixed effort is only a last resort here. For an unknown
        // model, it is as much of a guess as an entry is.
        let quality = if model_efforts.is_empty() { FixQuality::Guess } else { FixQuality::LastResort };
        planner.repair_and_offer(trial, quality, Goal::EffortIsSent);
    }
}

/// The client drops the effort, so the entry is cut down to the transports (Chat Completions or Responses)
/// that the client can use.
fn offer_usable_transports(planner: &mut Planner) {
    let mut trial = planner.new_trial();
    if let Some(entry) = trial.setup.entry() {
        trial.put_entry(wire::fit_transports(&entry, &trial.setup.models).entry);
    }
    planner.repair_and_offer(trial, FixQuality::Complete, Goal::EffortIsSent);
}

/// Eigent sends some efforts as others. Each clamp is the effort asked for and the effort sent.
fn fix_clamps(planner: &mut Planner, clamps: &[(Effort, Effort)]) {
    // With a Codex subscription, Eigent doesn't use the catalog, so no entry can help.
    if planner.starting_trial.setup.choice.codex {
        planner.advise(NamedAdvice::Codex, FixQuality::Complete, FixCost::None);
        return;
    }
    if planner.starting_trial.setup.entry().is_none() {
        fix_model_without_entry(planner);
        return;
    }

    let mut trial = planner.new_trial();
    let are_efforts_known = trial.setup.known_efforts().is_some();
    let clamped_efforts: Vec<Effort> = clamps.iter().map(|&(asked, _)| asked).collect();
    trial.edit_entry(edits_to_send_as_asked(&clamped_efforts));

    let quality = if are_efforts_known { FixQuality::Complete } else { FixQuality::Guess };
    planner.repair_and_offer(trial, quality, Goal::EffortIsSent);
    if !are_efforts_known && has_user_chosen_names(&planner.starting_trial.setup.scope()) {
        // The name is the customer's own, so ask which model runs under it.
        planner.ask_for(MissingInfo::Base);
    }
}

/// The setup sends every effort that it can, so either nothing is wrong or it isn't the setup that runs.
fn advise_when_nothing_is_lost(planner: &mut Planner, sent_efforts: &[Effort]) {
    let sends_all_the_model_takes =
        planner.starting_trial.setup.known_efforts().as_deref() == Some(sent_efforts);
    // For example, the customer chose Max, and the model has only low, medium and high. That explains their
    // complaint, and they are told that nothing needs to change.
    if sends_all_the_model_takes && may_have_chosen_effort_outside(sent_efforts, planner.customer) {
        planner.advise(NamedAdvice::NothingToChange, FixQuality::Complete, FixCost::None);
    }
    // Either way, another setup may be running: an agent's own model settings, or a catalog that `.env`
    // names.
    planner.advise(NamedAdvice::CustomAgent, FixQuality::Partial, FixCost::None);
    planner.ask_for(MissingInfo::EnvLine);
}

fn may_have_chosen_effort_outside(efforts: &[Effort], customer: &Customer) -> bool {
    match customer.effort() {
        Some(chosen) => !efforts.contains(&chosen),
        None => efforts.len() < Effort::ALL.len(),
    }
}
