//! "My effort does nothing": the failures that have no error text.

use serde_json::json;

use super::plan::CurePlanner;
use super::{client, entries};
use crate::tools::explain::cure::{Advice, CureAction, EntryPurpose, Gain, Harm, Levels, Parameters, Reach};
use crate::tools::explain::explanation::Insight;
use crate::tools::explain::trial::{Setup, Symptom, Trial, config};
use crate::upstream::deuz;
use crate::upstream::eigent::Effort;
use crate::upstream::platforms::Client;
use crate::upstream::wire::{self, Outcome};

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
    let is_failing = plan.ranked(Reach::Needed, |plan| client::failing(plan, setup));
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
        plan.put(setup, EntryPurpose::OnlyChat, wire::fitted(&entry).entry, symptom, None);
    } else if mapped.is_empty() {
        plan.advise(Advice::CheckNames, Harm::None);
        plan.ask_for_catalog();
    } else {
        let edits = entries::sending(&entries::as_asked(&mapped));
        plan.edit(setup, EntryPurpose::SendAsAsked(mapped), &entry, edits, symptom, None);
    }
}

fn claude(plan: &mut CurePlanner, setup: &Setup) {
    let levels = deuz::claude_levels(&setup.selection.model);
    let set = config(json!({"output_config": {"effort": levels.last().unwrap_or(&"high")}}));
    let change = Parameters { set, levels, remove: Vec::new() };
    let is_sent = setup.with_parameters(&change).trip(None).sent().is_some();
    let trial = if is_sent { Trial::Works } else { Trial::Untried };
    plan.add(CureAction::Parameters(change), Harm::None, trial);
}

fn unregistered(plan: &mut CurePlanner, setup: &Setup) {
    let symptom = &Symptom::EffortLost;
    // The newest settings dialog refuses an effort at the top level, and the backend reads it here too.
    let change = Parameters {
        set: config(json!({"extra_body": {"reasoning_effort": "high"}})),
        ..Parameters::default()
    };
    let is_unknown = setup.trip(None).admission.as_ref().is_some_and(|admission| admission.sent.is_none());
    if is_unknown {
        let after = setup.with_parameters(&change);
        let trial = setup.judge(&after, symptom, None);
        if !plan.add(CureAction::Parameters(change), Harm::None, trial) {
            let is_sent = after.upgraded().is_some_and(|newer| newer.trip(None).sent().is_some());
            let trial = if is_sent { Trial::Works } else { Trial::Fails };
            plan.add(CureAction::Update(Gain::SendsParameter), Harm::None, trial);
        }
    }
    let Some((entry, levels)) = plan.of.new_entry(setup, None) else { return };
    if is_unknown || levels != Levels::AsToday && entry.mapping.get(Effort::Max) != Some(Effort::High) {
        plan.put(setup, EntryPurpose::Register(levels), entry, symptom, None);
    } else {
        let edits = entries::sending(&[(Effort::Xhigh, Effort::Xhigh), (Effort::Max, Effort::Xhigh)]);
        plan.edit(setup, EntryPurpose::SendAsAsked(vec![Effort::Xhigh]), &entry, edits, symptom, None);
    }
}
