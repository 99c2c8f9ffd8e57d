//! Fixes for "my effort makes no difference", a customer's problem that comes with no error.
//!
//! This file follows a *trip*, a simulated request, for each effort to find where the effort is lost. Each
//! kind of `EffortLoss` then has its own fix. `trip(None)` is the trip at Default in Eigent's effort menu,
//! and a *clamp* is an effort that is sent as another.
//!
//! The *case* is all that the customer sent, and their *setup* is their model, catalog and settings. Among
//! the settings is *Model Parameters*, the box whose JSON goes into each request. A fix is tried on a
//! *draft*, a copy of `planner.start`, which is the setup once Eigent loads the catalog that the customer
//! means. A fix's *merit* is how much of their wish it grants, and its *harm* is what it costs them.

use super::effort_edits::edits_to_send_as_asked;
use super::goal::Goal;
use super::parameters::EFFORT_KEYS;
use super::planner::Planner;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::fix::{Harm, Merit, MissingInfo};
use crate::tools::explain::observation::{EffortLoss, SetupObservation};
use crate::tools::explain::situation::Situation;
use crate::tools::explain::task_setup::TaskSetup;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Effort, Source};
use crate::upstream::models::has_user_chosen_names;
use crate::upstream::wire::{self, Outcome, Trip};

/// Finds where the effort is lost, records that as an insight, and offers the fixes for it.
pub fn offer_fixes(planner: &mut Planner) {
    let Some(loss) = find_loss(planner.situation, &planner.start.setup) else {
        return;
    };
    if matches!(loss, EffortLoss::NotLost { .. }) && ran_without_their_entry(planner.situation) {
        // Their catalog would send every effort, so it probably isn't the one that Eigent reads.
        planner.insights.push(SetupObservation::RanWithoutEntry);
        planner.ask_for(MissingInfo::EnvLine);
        return;
    }

    planner.insights.push(SetupObservation::EffortLost(loss.clone()));
    match &loss {
        EffortLoss::ModelTakesNone => {
            planner.advise(NamedAdvice::ChooseThinkingModel, Merit::Wanted, Harm::None)
        }
        EffortLoss::ByPlatform => fix_platform_that_sends_no_effort(planner),
        EffortLoss::NoEntry | EffortLoss::NoCatalogs | EffortLoss::Fixed(_) => {
            fix_model_without_entry(planner)
        }
        EffortLoss::ByClient(_) => offer_usable_transports(planner),
        EffortLoss::Clamped(clamps) => fix_clamps(planner, clamps),
        EffortLoss::MenuWins => planner.advise(NamedAdvice::UseTheMenu, Merit::Wanted, Harm::None),
        EffortLoss::NotLost { sent, .. } => advise_when_nothing_is_lost(planner, sent),
    }
}

/// Where the effort is lost. Returns `None` if the case shows too little to tell.
fn find_loss(situation: &Situation, setup: &TaskSetup) -> Option<EffortLoss> {
    let takes_no_effort = setup.model().is_some_and(|model| model.takes_no_effort());
    if takes_no_effort && !setup.trip(None).fails() {
        return Some(EffortLoss::ModelTakesNone);
    }

    let is_platform_known = situation.facts.is_platform_known() || setup.entry().is_some();
    if !is_platform_known {
        return None;
    }
    if wire::why_no_entry_helps(&setup.choice.platform).is_some() {
        return Some(EffortLoss::ByPlatform);
    }

    // A trip needs the names of the platform and the model, and the entry that their Eigent really has.
    if !situation.has_names() || !situation.knows_entry() {
        return None;
    }
    Some(loss_in_trips(setup))
}

/// Where the effort is lost on a platform that can send one, judged by the trips at Default and each effort.
fn loss_in_trips(setup: &TaskSetup) -> EffortLoss {
    let default_trip = setup.trip(None);
    let outcome = default_trip.outcome();
    if outcome == Outcome::FromParameters {
        return EffortLoss::Fixed(default_trip.sent().unwrap_or_default().to_owned());
    }
    if let Some(admission) = &default_trip.admission
        && admission.capability.source == Source::Unknown
    {
        let reads_catalogs = setup.rules.release().reads_catalogs;
        return if reads_catalogs { EffortLoss::NoEntry } else { EffortLoss::NoCatalogs };
    }
    if matches!(outcome, Outcome::Dropped | Outcome::NotEstablished) {
        return EffortLoss::ByClient(default_trip.client_reason().unwrap_or_default());
    }

    // A clamp loses nothing if the model is known not to take the effort that was asked for.
    let trips = Effort::ALL.map(|effort| setup.trip(Some(effort)));
    let model_efforts = setup.known_efforts();
    let (avoidable_clamps, needed_clamps): (Vec<_>, Vec<_>) = trips
        .iter()
        .filter_map(clamp_in)
        .partition(|(asked, _)| model_efforts.as_ref().is_none_or(|efforts| efforts.contains(asked)));
    if !avoidable_clamps.is_empty() {
        return EffortLoss::Clamped(avoidable_clamps);
    }
    if has_effort_in_parameters(setup) {
        return EffortLoss::MenuWins;
    }
    let sent = trips.iter().filter_map(effort_sent_as_asked).collect();
    EffortLoss::NotLost { sent, lacking: needed_clamps }
}

/// The effort that the trip asks for and the one that Eigent chooses when it starts the task, if they differ.
fn clamp_in(trip: &Trip) -> Option<(Effort, Effort)> {
    let asked = trip.asked?;
    let sent = trip.admission.as_ref()?.sent?;
    if asked == sent { None } else { Some((asked, sent)) }
}

/// The effort that the trip asks for, if the request to the provider has that same effort.
fn effort_sent_as_asked(trip: &Trip) -> Option<Effort> {
    trip.asked.filter(|asked| trip.sent() == Some(asked.as_str()))
}

fn has_effort_in_parameters(setup: &TaskSetup) -> bool {
    EFFORT_KEYS.into_iter().any(|key| match key {
        // `reasoning` may hold only other options, such as a summary.
        "reasoning" => setup.parameters.get(key).is_some_and(|options| options.get("effort").is_some()),
        _ => setup.has_parameter(key),
    })
}

/// Whether Eigent is taken to read the customer's catalog, and yet their last task on the model had no entry.
fn ran_without_their_entry(situation: &Situation) -> bool {
    let ran_without_entry = situation.last_task().is_some_and(|task| task.source == Some(Source::Unknown));
    situation.catalog_use == CatalogUse::Theirs && ran_without_entry
}

/// The platform's client never sends Eigent's effort. It may send one from Model Parameters, and otherwise
/// the customer needs another platform.
fn fix_platform_that_sends_no_effort(planner: &mut Planner) {
    let mut draft = planner.new_draft();
    let model_efforts = draft.setup.known_efforts().unwrap_or_default();
    let effort = planner.situation.effort().unwrap_or(Effort::High);
    draft.set_effort_in_parameters(effort.nearest(&model_efforts).unwrap_or(effort));

    if draft.setup.trip(None).sent().is_some() {
        let is_offered = planner.repair_and_offer(draft, Merit::Wanted, Goal::SendsEffort);
        if is_offered {
            return;
        }
    }
    planner.advise(NamedAdvice::UseCompatiblePlatform, Merit::Wanted, Harm::BlocksResume);
}

/// An entry makes Eigent's effort menu work. One effort for every task, in Model Parameters, is the fallback
/// for when no entry can be written.
fn fix_model_without_entry(planner: &mut Planner) {
    let mut draft = planner.new_draft();
    // This adds an entry for the model, with guessed efforts if the case doesn't show them.
    if draft.register_or_guess() {
        draft.remove_parameters(&EFFORT_KEYS);
        planner.repair_and_offer(draft, Merit::Wanted, Goal::SendsEffort);
    }
    if planner.start.setup.trip(None).outcome() == Outcome::NotSent {
        offer_effort_in_parameters(planner);
    }
}

/// Offers to set the effort nearest to `high` in Model Parameters, if it would reach the model from there.
fn offer_effort_in_parameters(planner: &mut Planner) {
    let mut draft = planner.new_draft();
    let model_efforts = draft.setup.known_efforts().unwrap_or_default();
    draft.set_effort_in_parameters(Effort::High.nearest(&model_efforts).unwrap_or(Effort::High));

    let trip = draft.setup.trip(None);
    if trip.sent().is_some() && !trip.fails() {
        // For an unknown model, this is as much of a guess as an entry is.
        let merit = if model_efforts.is_empty() { Merit::Guess } else { Merit::GivesUp };
        planner.repair_and_offer(draft, merit, Goal::SendsEffort);
    }
}

/// The client drops the effort, so the entry is cut down to the transports that the client can use.
fn offer_usable_transports(planner: &mut Planner) {
    let mut draft = planner.new_draft();
    if let Some(entry) = draft.setup.entry() {
        draft.put_entry(wire::fit_transports(&entry, &draft.setup.models).entry);
    }
    planner.repair_and_offer(draft, Merit::Wanted, Goal::SendsEffort);
}

/// Eigent sends some efforts as others. Each clamp is the effort asked for and the effort sent.
fn fix_clamps(planner: &mut Planner, clamps: &[(Effort, Effort)]) {
    // With a Codex subscription, Eigent doesn't use the catalog, so no entry can help.
    if planner.start.setup.choice.codex {
        planner.advise(NamedAdvice::Codex, Merit::Wanted, Harm::None);
        return;
    }
    if planner.start.setup.entry().is_none() {
        fix_model_without_entry(planner);
        return;
    }

    let mut draft = planner.new_draft();
    let are_efforts_known = draft.setup.known_efforts().is_some();
    let clamped_efforts: Vec<Effort> = clamps.iter().map(|&(asked, _)| asked).collect();
    draft.edit_entry(edits_to_send_as_asked(&clamped_efforts));

    let merit = if are_efforts_known { Merit::Wanted } else { Merit::Guess };
    planner.repair_and_offer(draft, merit, Goal::SendsEffort);
    if !are_efforts_known && has_user_chosen_names(&planner.start.setup.scope()) {
        // The name is the customer's own, so ask which model runs under it.
        planner.ask_for(MissingInfo::Base);
    }
}

/// The setup sends every effort that it can, so either nothing is wrong or it isn't the setup that runs.
fn advise_when_nothing_is_lost(planner: &mut Planner, sent_efforts: &[Effort]) {
    let is_chosen_effort_sent =
        planner.situation.effort().is_some_and(|effort| sent_efforts.contains(&effort));
    let may_want_other_effort = !is_chosen_effort_sent && sent_efforts.len() < Effort::ALL.len();
    let model_has_no_other = planner.start.setup.known_efforts().as_deref() == Some(sent_efforts);
    if may_want_other_effort && model_has_no_other {
        planner.advise(NamedAdvice::NothingToChange, Merit::Wanted, Harm::None);
    }
    // Another setup may be running: an agent's own model settings, or a catalog that `.env` names.
    planner.advise(NamedAdvice::CustomAgent, Merit::Nearest, Harm::None);
    planner.ask_for(MissingInfo::EnvLine);
}
