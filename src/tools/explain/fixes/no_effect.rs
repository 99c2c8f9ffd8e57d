//! "My effort makes no difference": the trouble that has no error.

use super::draft::Goal;
use super::planner::Planner;
use super::repair::EFFORT_KEYS;
use crate::catalog::document::Edit;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::fix::{Harm, Merit, Missing};
use crate::tools::explain::insight::{EffortLoss, Insight};
use crate::tools::explain::task_setup::TaskSetup;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Effort, Source};
use crate::upstream::models::has_chosen_names;
use crate::upstream::wire::{self, Outcome};

const GOAL: Goal = Goal::SendsEffort;

pub fn fix(planner: &mut Planner) {
    let (situation, setup) = (planner.situation, planner.start.setup.clone());
    let is_by_platform = wire::no_entry_helps(&setup.choice.platform).is_some();
    let takes_none = setup.model().is_some_and(|model| model.takes_no_effort());
    let is_platform_known = situation.facts.is_platform_known() || setup.entry().is_some();
    let loss = match () {
        _ if takes_none && !setup.trip(None).fails() => EffortLoss::ModelTakesNone,
        _ if !is_platform_known => return,
        _ if is_by_platform => EffortLoss::ByPlatform,
        _ if !situation.has_names() || !situation.knows_entry() => return,
        _ => loss_in(&setup),
    };
    if !matches!(loss, EffortLoss::Nowhere { .. }) {
        planner.insights.push(Insight::EffortLost(loss.clone()));
    }
    match &loss {
        EffortLoss::ModelTakesNone => {
            planner.advise(NamedAdvice::ChooseThinkingModel, Merit::Wanted, Harm::None)
        }
        EffortLoss::ByPlatform => by_platform(planner),
        EffortLoss::NoEntry | EffortLoss::NoCatalogs | EffortLoss::Fixed(_) => register(planner),
        EffortLoss::ByClient(_) => {
            let mut draft = planner.start.clone();
            if let Some(entry) = setup.entry() {
                draft.put(wire::fitted(&entry, &setup.models).entry);
            }
            planner.offer(draft, Merit::Wanted, GOAL);
        }
        EffortLoss::Clamped(_) if setup.choice.codex => {
            planner.advise(NamedAdvice::Codex, Merit::Wanted, Harm::None)
        }
        EffortLoss::Clamped(_) if setup.entry().is_none() => register(planner),
        EffortLoss::Clamped(moves) => send_as_asked(planner, moves),
        EffortLoss::MenuWins => planner.advise(NamedAdvice::UseTheMenu, Merit::Wanted, Harm::None),
        EffortLoss::Nowhere { sent, .. } => look_elsewhere(planner, sent, &loss),
    }
}

fn loss_in(setup: &TaskSetup) -> EffortLoss {
    let trips: Vec<_> = setup.trips().collect();
    let first = &trips[0];
    let has_no_entry = first
        .admission
        .as_ref()
        .is_some_and(|it| it.capability.source == Source::Unknown);
    let taken = setup.taken_efforts();
    let moved = |trip: &wire::Trip| {
        let (asked, sent) = (trip.asked?, trip.admission.as_ref()?.sent?);
        (asked != sent).then_some((asked, sent))
    };
    let may_be_taken =
        |(asked, _): &(Effort, Effort)| taken.as_ref().is_none_or(|taken| taken.contains(asked));
    let (moves, lacking): (Vec<_>, Vec<_>) = trips.iter().filter_map(moved).partition(may_be_taken);
    match first.outcome() {
        Outcome::FromParameters => EffortLoss::Fixed(first.sent().unwrap_or_default().to_owned()),
        _ if has_no_entry && !setup.rules.release().reads_catalogs => EffortLoss::NoCatalogs,
        _ if has_no_entry => EffortLoss::NoEntry,
        Outcome::Dropped | Outcome::NotEstablished => {
            EffortLoss::ByClient(first.client_reason().unwrap_or_default())
        }
        _ if !moves.is_empty() => EffortLoss::Clamped(moves),
        _ if has_effort_parameter(setup) => EffortLoss::MenuWins,
        _ => {
            let sent = trips
                .iter()
                .filter_map(|trip| trip.asked.filter(|asked| trip.sent() == Some(asked.as_str())));
            EffortLoss::Nowhere { sent: sent.collect(), lacking }
        }
    }
}

fn has_effort_parameter(setup: &TaskSetup) -> bool {
    // `reasoning` may hold only other options, such as a summary.
    let in_reasoning = setup.parameters.get("reasoning").is_some_and(|it| it.get("effort").is_some());
    in_reasoning || EFFORT_KEYS.iter().any(|key| *key != "reasoning" && setup.has_parameter(key))
}

fn by_platform(planner: &mut Planner) {
    let mut draft = planner.start.clone();
    let taken = draft.setup.taken_efforts().unwrap_or_default();
    let effort = planner.situation.effort().unwrap_or(Effort::High);
    draft.fix_effort(effort.nearest(&taken).unwrap_or(effort));
    if draft.setup.trip(None).sent().is_none() || !planner.offer(draft, Merit::Wanted, GOAL) {
        planner.advise(NamedAdvice::UseCompatiblePlatform, Merit::Wanted, Harm::BlocksResume);
    }
}

/// An entry makes the menu work. A fixed effort is only for where no entry can be written.
fn register(planner: &mut Planner) {
    let mut draft = planner.start.clone();
    if draft.register() || draft.register_guess() {
        draft.remove_parameters(&EFFORT_KEYS);
        planner.offer(draft, Merit::Wanted, GOAL);
    }
    let mut fixed = planner.start.clone();
    if fixed.setup.trip(None).outcome() == Outcome::NotSent {
        let taken = fixed.setup.taken_efforts().unwrap_or_default();
        fixed.fix_effort(Effort::High.nearest(&taken).unwrap_or(Effort::High));
        let trip = fixed.setup.trip(None);
        if trip.sent().is_some() && !trip.fails() {
            // For an unknown model, this too is a guess.
            planner.offer(fixed, if taken.is_empty() { Merit::Guess } else { Merit::GivesUp }, GOAL);
        }
    }
}

fn send_as_asked(planner: &mut Planner, moves: &[(Effort, Effort)]) {
    let mut draft = planner.start.clone();
    let is_known = draft.setup.taken_efforts().is_some();
    draft.edit(moves.iter().flat_map(|&(asked, _)| Edit::sending((asked, asked))));
    planner.offer(draft, if is_known { Merit::Wanted } else { Merit::Guess }, GOAL);
    if !is_known && has_chosen_names(&planner.start.setup.scope()) {
        planner.ask(Missing::Base);
    }
}

/// Their setup sends every effort, so either it isn't the one that runs, or nothing is wrong.
fn look_elsewhere(planner: &mut Planner, sent: &[Effort], loss: &EffortLoss) {
    let situation = planner.situation;
    let is_theirs = situation.catalog_use == CatalogUse::Theirs;
    let ran_without = situation.last_task().is_some_and(|task| task.source == Some(Source::Unknown));
    if is_theirs && ran_without {
        planner.insights.push(Insight::RanWithoutEntry);
        return planner.ask(Missing::EnvLine);
    }
    planner.insights.push(Insight::EffortLost(loss.clone()));
    let is_at_limit =
        situation.effort().is_none_or(|effort| !sent.contains(&effort)) && sent.len() < Effort::ALL.len();
    if is_at_limit && planner.start.setup.taken_efforts().is_some_and(|taken| taken == sent) {
        planner.advise(NamedAdvice::NothingToChange, Merit::Wanted, Harm::None);
    }
    planner.advise(NamedAdvice::CustomAgent, Merit::Nearest, Harm::None);
    planner.ask(Missing::EnvLine);
}
