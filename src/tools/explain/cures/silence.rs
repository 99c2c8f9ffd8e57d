//! "My effort does nothing": the failures that have no error text.

use serde_json::json;

use super::plan::CurePlanner;
use super::{client, entries, provider};
use crate::tools::explain::cure::{Advice, CureAction, EntryPurpose, Gain, Harm, Levels, Parameters, Reach};
use crate::tools::explain::explanation::Insight;
use crate::tools::explain::trial::{Setup, Symptom, Trial, config};

use crate::upstream::eigent::Effort;
use crate::upstream::platforms::Client;
use crate::upstream::wire::{self, Arrival, Outcome};

pub fn no_effect(plan: &mut CurePlanner) {
    let of = plan.of;
    match of.setup().or_else(|| {
        of.client_setup().filter(|setup| wire::no_entry_helps(&setup.selection.platform).is_some())
    }) {
        Some(setup) => {
            plan.insight = Insight::Trips(setup.trips().map(|trip| setup.real_trip(trip.asked)).collect());
            cure(plan, &setup);
        }
        None => {
            plan.advise(Advice::CheckNames, Harm::None);
            plan.ask_for_names();
        }
    }
    // Neither of these shows in a platform and a model.
    if !matches!(of.client(), Some(Client::Anthropic | Client::Mistral | Client::Unknown)) {
        plan.otherwise(Advice::CustomAgent);
    }
    if of.client() == Some(Client::OpenAi) {
        plan.otherwise(Advice::Codex);
    }
}

fn cure(plan: &mut CurePlanner, setup: &Setup) {
    let is_failing =
        plan.ranked(Reach::Needed, |plan| client::failing(plan, setup) || provider::failing(plan, setup));
    if setup.model().is_some_and(|model| model.takes_no_effort()) {
        return plan.advise(Advice::TakesOnly(Vec::new()), Harm::None);
    }
    match plan.of.client() {
        Some(Client::Anthropic) => return claude(plan, setup),
        Some(Client::Mistral) => return plan.advise(Advice::UseCompatiblePlatform, Harm::BlocksResume),
        _ if is_failing => return,
        _ => {}
    }
    let symptom = &Symptom::EffortLost;
    let Some(entry) = setup.entry() else { return unregistered(plan, setup) };
    let mapped: Vec<_> =
        entry.mapping.iter().filter(|(asked, sent)| asked != sent).map(|(asked, _)| asked).collect();
    if setup.trip(None).outcome() == Outcome::Dropped {
        plan.put(setup, EntryPurpose::OnlyChat, wire::fitted(&entry, setup.models).entry, symptom, None);
    } else if mapped.is_empty() {
        plan.advise(Advice::CheckNames, Harm::None);
        plan.ask_for_catalog();
    } else {
        let model = setup.model();
        let may_take = |effort: &Effort| {
            model.as_ref().is_none_or(|model| {
                model.certain_efforts().contains(effort) || model.disputed.contains(effort)
            })
        };
        let wanted: Vec<_> = mapped.into_iter().filter(may_take).collect();
        let edits = entries::sending(&entries::as_asked(&wanted));
        plan.edit(setup, EntryPurpose::SendAsAsked(wanted), &entry, edits, symptom, None);
        say_if_all_is_sent(plan, setup);
    }
}

/// Where the model already gets every effort that it has, nothing is wrong.
fn say_if_all_is_sent(plan: &mut CurePlanner, setup: &Setup) -> bool {
    let Some(model) = setup.model() else { return false };
    let is_sent = |effort: &Effort| {
        let trip = setup.trip(Some(*effort));
        !trip.fails() && trip.sent() == Some(effort.as_str())
    };
    let efforts = model.certain_efforts();
    !efforts.is_empty()
        && efforts.iter().all(is_sent)
        && plan.add(CureAction::Advice(Advice::TakesOnly(efforts.to_vec())), Harm::None, Trial::Untried)
}

fn claude(plan: &mut CurePlanner, setup: &Setup) {
    let efforts = setup.model().map(|model| model.certain_efforts().to_vec()).unwrap_or_default();
    let set = config(json!({"output_config": {"effort": efforts.last().unwrap_or(&Effort::High)}}));
    let change = Parameters {
        set,
        levels: efforts.iter().map(|effort| effort.as_str()).collect(),
        remove: Vec::new(),
    };
    let works = matches!(setup.with_parameters(&change).trip(None).arrival(), Arrival::Works(Some(_)));
    plan.add(CureAction::Parameters(change), Harm::None, if works { Trial::Works } else { Trial::Untried });
}

fn unregistered(plan: &mut CurePlanner, setup: &Setup) {
    if say_if_all_is_sent(plan, setup) {
        return;
    }
    let symptom = &Symptom::EffortLost;
    let is_unknown = setup.trip(None).admission.as_ref().is_some_and(|admission| admission.sent.is_none());
    if is_unknown {
        fixed_effort(plan, setup);
    }
    let Some((entry, levels)) = plan.of.new_entry(setup, None) else { return };
    if is_unknown || levels != Levels::AsToday {
        plan.put(setup, EntryPurpose::Register(levels), entry, symptom, None);
    } else {
        let edits = entries::sending(&[(Effort::Xhigh, Effort::Xhigh), (Effort::Max, Effort::Xhigh)]);
        plan.edit(setup, EntryPurpose::SendAsAsked(vec![Effort::Xhigh]), &entry, edits, symptom, None);
    }
}

/// One effort for every task, from Model Parameters.
fn fixed_effort(plan: &mut CurePlanner, setup: &Setup) {
    let effort =
        setup.model().and_then(|model| Effort::High.nearest(model.certain_efforts())).unwrap_or(Effort::High);
    // The newest settings dialog refuses an effort at the top level, and the backend reads it here too.
    let change = Parameters {
        set: config(json!({"extra_body": {"reasoning_effort": effort}})),
        ..Parameters::default()
    };
    let after = setup.with_parameters(&change);
    let trial = setup.judge(&after, &Symptom::EffortLost, None);
    if plan.add(CureAction::Parameters(change), Harm::None, trial) {
        return;
    }
    let trial = match after.upgraded().map(|newer| newer.trip(None).arrival()) {
        Some(Arrival::Works(Some(_))) => Trial::Works,
        Some(Arrival::NotKnown(Some(_))) => Trial::Untried,
        _ => Trial::Fails,
    };
    plan.add(CureAction::Update(Gain::SendsParameter), Harm::None, trial);
}
