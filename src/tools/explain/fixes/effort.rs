//! Fixes for an effort that Eigent, a gateway or the provider rejects.

use super::draft::Goal;
use super::planner::Planner;
use super::repair::{EFFORT_KEYS, as_nearest};
use crate::catalog::document::Edit;
use crate::tools::explain::finding::{Cause, Detail};
use crate::tools::explain::fix::{Gain, Harm, Merit, Missing, ParameterEdit, Step};
use crate::tools::explain::insight::Insight;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Effort, UNCONFIRMED_REVISION};
use crate::upstream::models::has_chosen_names;
use crate::upstream::platforms::Client;

pub fn fix(planner: &mut Planner, goal: Goal) {
    let finding = planner.finding;
    if finding.detail != Detail::Plain {
        return;
    }
    let entry = planner.start.setup.entry();
    // Our copy of Sol's entry has another digest than Eigent's own.
    let is_placeholder = entry.as_ref().is_some_and(|entry| entry.revision == UNCONFIRMED_REVISION);
    let is_other_entry =
        finding.digest.is_some() && planner.situation.facts.identified.is_none() && !is_placeholder;
    match goal {
        _ if is_other_entry || !planner.is_reproduced(goal) => untraced(planner),
        _ if finding.is_from_outside() => rejected_outside(planner, goal),
        Goal::Runs(Some(effort)) if entry.is_some() => lacked_by_entry(planner, effort),
        Goal::Runs(Some(effort)) => without_entry(planner, effort),
        // An effort in Model Parameters, for a model without an entry.
        _ => _ = planner.offer(planner.start.clone(), Merit::Wanted, goal),
    }
}

/// The case doesn't show the entry that is to blame, so there is only the error to go by.
fn untraced(planner: &mut Planner) {
    let finding = planner.finding;
    if finding.cause != Cause::UnsupportedEffort {
        return;
    }
    let left = planner.situation.efforts_left(finding).unwrap_or_default();
    let nearest = finding.rejected_effort().unwrap_or(Effort::Max).nearest(&left);
    let is_anthropic = planner.situation.client() == Some(Client::Anthropic);
    let is_foreign = finding.effort.is_some() && finding.rejected_effort().is_none();
    let mut draft = planner.start.clone();
    match nearest {
        // The client for `anthropic` drops Eigent's effort, so a rejected one is from Model Parameters.
        Some(effort) if is_anthropic && finding.is_from_outside() => draft.fix_effort(effort),
        // Eigent has no such effort, so it was written by hand.
        _ if is_foreign => draft.edit_parameters(ParameterEdit::Remove(EFFORT_KEYS[0].to_owned())),
        Some(effort) => {
            planner.push_step(Step::Choose(Some(effort)), Merit::Nearest, Harm::None);
            // With these, a lasting fix can follow.
            [Missing::Platform, Missing::Model, Missing::Catalog]
                .into_iter()
                .for_each(|it| planner.ask(it));
            return;
        }
        None => return,
    }
    planner.offer(draft, Merit::Wanted, Goal::Runs(None));
}

/// Offers the nearest effort that works without a change to the catalog, and returns it.
fn choose(planner: &mut Planner, rejected: Option<Effort>) -> Option<Effort> {
    let with = |effort: Option<Effort>| {
        let mut draft = planner.start.clone();
        draft.repair(Goal::Runs(effort));
        draft.last_steps.push(Step::Choose(effort));
        Some(draft).filter(|draft| !draft.changes_entries() && !draft.setup.trip(effort).fails())
    };
    let working: Vec<_> = Effort::ALL
        .into_iter()
        .filter(|it| Some(*it) != rejected && with(Some(*it)).is_some())
        .collect();
    let nearest = rejected.unwrap_or(Effort::Max).nearest(&working);
    let draft = with(nearest)?;
    planner.offer(
        draft,
        if nearest.is_some() { Merit::Nearest } else { Merit::GivesUp },
        Goal::Runs(nearest),
    );
    nearest
}

fn rejected_outside(planner: &mut Planner, goal: Goal) {
    // An entry that sends what the model lacks is wrong for everyone who has it.
    let is_entry_to_blame = planner.situation.catalog_use == CatalogUse::Theirs;
    let is_lasting = is_entry_to_blame || planner.start.setup.trip(None).fails();
    choose(planner, goal.effort());
    planner.offer(planner.start.clone(), if is_lasting { Merit::Wanted } else { Merit::Nearest }, goal);
}

fn lacked_by_entry(planner: &mut Planner, effort: Effort) {
    let setup = planner.start.setup.clone();
    let Some(entry) = setup.entry() else { return };
    let goal = Goal::Runs(Some(effort));
    choose(planner, Some(effort));
    let taken = setup.taken_efforts();
    let lacking = Effort::ALL.into_iter().filter(|it| !entry.efforts.contains(it));
    // They would meet the other efforts that it lacks next.
    let (certain, others): (Vec<_>, Vec<_>) =
        lacking.partition(|it| taken.as_ref().is_some_and(|all| all.contains(it)));
    let is_taken = certain.contains(&effort) || (planner.finding.effort.is_none() && !certain.is_empty());
    let as_asked =
        |efforts: &[Effort]| Vec::from_iter(efforts.iter().flat_map(|&it| Edit::sending((it, it))));

    let mut draft = planner.start.clone();
    draft.edit(as_asked(&certain));
    if let Some(widened) = draft.setup.entry() {
        draft.edit(as_nearest(&widened, &others));
    }
    planner.offer(draft, if is_taken { Merit::Wanted } else { Merit::Nearest }, goal);

    let may_take = setup
        .model()
        .is_none_or(|model| model.efforts.is_none() || model.disputed.contains(&effort));
    if !is_taken && may_take {
        let mut draft = planner.start.clone();
        draft.edit(as_asked(&[effort]));
        planner.offer(draft, Merit::Guess, goal);
        if taken.is_none() && has_chosen_names(&entry.scope) {
            planner.ask(Missing::Base);
        }
    }
}

/// Only Eigent 1.0.5 rejects an effort for a model that has no entry.
fn without_entry(planner: &mut Planner, effort: Effort) {
    let goal = Goal::Runs(Some(effort));
    planner.insights.push(Insight::NoEntry);

    let mut registered = planner.start.clone();
    let is_registered = registered.register() || registered.register_guess();
    let sent = registered.setup.entry().and_then(|entry| entry.mapping.get(effort));
    let needs = registered.needs.clone();
    let nearest = choose(planner, Some(effort));
    if is_registered && sent.is_some() {
        planner.offer(registered, if sent == nearest { Merit::Nearest } else { Merit::Wanted }, goal);
    }
    needs.into_iter().for_each(|missing| planner.ask(missing));

    let mut updated = planner.start.clone();
    if updated.update(Gain::Admits(None)) {
        let trip = updated.setup.trip(Some(effort));
        if trip.fails() {
            return;
        }
        let sent = trip.arrival().sent();
        updated.first_steps[0] = Step::Update(Gain::Admits(sent));
        let merit = match sent {
            Some(sent) if sent == effort => Merit::Wanted,
            Some(_) => Merit::Nearest,
            None => Merit::GivesUp,
        };
        planner.offer(updated, merit, goal);
    }
}
