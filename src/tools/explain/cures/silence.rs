//! "My effort does nothing": the failures that have no error text.

use serde_json::json;

use super::plan::Plan;
use super::{client, entries};
use crate::tools::explain::cure::{Action, Advice, Gain, Harm, Levels, Parameters, Purpose};
use crate::tools::explain::explanation::Insight;
use crate::tools::explain::trial::{Setup, Symptom, Trial, config};
use crate::upstream::camel::Client;
use crate::upstream::deuz;
use crate::upstream::eigent::{Effort, Release, Rules};
use crate::upstream::wire::{self, Outcome};

pub fn no_effect(plan: &mut Plan) {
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

fn cure(plan: &mut Plan, setup: &Setup) {
    let is_failing = client::failing(plan, setup);
    match plan.of.client() {
        Some(Client::Anthropic) => return claude(plan, setup, is_failing),
        Some(Client::Mistral) => return plan.advise(Advice::UseCompatiblePlatform, Harm::BlocksResume),
        _ if is_failing => return,
        _ => {}
    }
    let symptom = &Symptom::EffortLost;
    let Some(entry) = setup.entry() else { return unregistered(plan, setup) };
    let mapped: Vec<_> =
        entry.mapping.iter().filter(|(asked, sent)| asked != sent).map(|(asked, _)| asked).collect();
    if setup.trip(None).outcome() == Outcome::Dropped {
        plan.put(setup, Purpose::OnlyChat, wire::fitted(&entry).entry, symptom, None);
    } else if mapped.is_empty() {
        plan.advise(Advice::CheckNames, Harm::None);
        plan.ask_for_catalog();
    } else {
        let as_asked = mapped.iter().fold(entry, |entry, &effort| entries::sending(&entry, effort, effort));
        plan.put(setup, Purpose::SendAsAsked(mapped), as_asked, symptom, None);
    }
}

fn claude(plan: &mut Plan, setup: &Setup, is_failing: bool) {
    let levels = deuz::claude_levels(&setup.selection.model);
    let set = config(json!({"output_config": {"effort": levels.last().unwrap_or(&"high")}}));
    let change = Parameters { set, levels, remove: Vec::new() };
    let is_sent = setup.with_parameters(&change).trip(None).sent().is_some();
    let trial = if is_sent { Trial::Works } else { Trial::Untried };
    // It takes effect only once the entry that fails every task is gone.
    plan.add(Action::Parameters(change), if is_failing { Harm::BlocksResume } else { Harm::None }, trial);
}

fn unregistered(plan: &mut Plan, setup: &Setup) {
    let symptom = &Symptom::EffortLost;
    // The newest settings dialog refuses an effort at the top level, and the backend reads it here too.
    let change = Parameters {
        set: config(json!({"extra_body": {"reasoning_effort": "high"}})),
        ..Parameters::default()
    };
    let is_unknown = setup.trip(None).admission().is_some_and(|admission| admission.sent.is_none());
    if is_unknown {
        let after = setup.with_parameters(&change);
        let trial = setup.judge(&after, symptom, None);
        if !plan.add(Action::Parameters(change), Harm::None, trial) {
            let mut newer = after.copy();
            newer.rules = Rules::of(Release::Newest);
            let trial = if newer.trip(None).sent().is_some() { Trial::Works } else { Trial::Fails };
            plan.add(Action::Update(Gain::SendsParameter), Harm::None, trial);
        }
    }
    let Some((entry, levels)) = plan.of.new_entry(setup, None) else { return };
    if is_unknown || levels != Levels::AsToday && entry.mapping.get(Effort::Max) != Some(Effort::High) {
        plan.put(setup, Purpose::Register(levels), entry, symptom, None);
    } else {
        let wide = entries::sending(
            &entries::sending(&entry, Effort::Xhigh, Effort::Xhigh),
            Effort::Max,
            Effort::Xhigh,
        );
        plan.put(setup, Purpose::SendAsAsked(vec![Effort::Xhigh]), wide, symptom, None);
    }
}
