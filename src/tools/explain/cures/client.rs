//! Cures for what CAMEL or an SDK raises before any request.

use serde_json::json;

use super::plan::CurePlanner;
use crate::tools::explain::cure::{Advice, CureAction, EntryPurpose, Harm, Parameters};
use crate::tools::explain::finding::Detail;
use crate::tools::explain::trial::{Setup, Symptom, Trial, config};
use crate::upstream::camel::{self, ClientFailure, Delivery, Handover};
use crate::upstream::platforms::Client;
use crate::upstream::{platforms, wire};

pub fn refused(plan: &mut CurePlanner) {
    let of = plan.of;
    if of.finding.detail == Detail::UnknownPlatform {
        let nearest = of.finding.platform.as_deref().and_then(platforms::nearest_platform);
        plan.add(CureAction::Platform(nearest), Harm::None, Trial::Untried);
        return;
    }
    match of.finding.detail {
        Detail::ResponseFormat => return plan.remove_parameters(&["response_format"], Harm::GivesUp),
        Detail::WantsStreaming => return plan.advise(Advice::StreamOrLowerCap, Harm::None),
        Detail::WantsStrict => return plan.advise(Advice::ToolNotStrict, Harm::GivesUp),
        _ => {}
    }
    let key = of.finding.field.as_deref().unwrap_or_default();
    let is_from_entry = matches!(of.finding.detail, Detail::ApiMode | Detail::Foreseen)
        || matches!(key, "reasoning" | "reasoning_effort" | "instructions");
    if !is_from_entry {
        return parameter(plan, key);
    }
    let setup = of.setup();
    if setup.as_ref().is_some_and(|setup| failing(plan, setup)) {
        return;
    }
    match key {
        "reasoning_effort" => {
            plan.remove_parameters(&[key], Harm::GivesUp);
            plan.advise(Advice::LeaveUnregistered, Harm::BlocksResume);
        }
        _ => {
            plan.advise(Advice::RemoveApiMode, Harm::None);
            plan.advise(Advice::EntryOnChat, Harm::BlocksResume);
        }
    }
    plan.ask_for_names();
    plan.ask_for_catalog();
}

/// Cures a setup whose tasks fail in the client. Returns whether they do.
pub fn failing(plan: &mut CurePlanner, setup: &Setup) -> bool {
    let Some(failure) = setup.real_trip(None).client_failure().cloned() else { return false };
    if let ClientFailure::UnknownPlatform(name) = &failure {
        return plan.add(CureAction::Platform(platforms::nearest_platform(name)), Harm::None, Trial::Untried);
    }
    let symptom = &Symptom::Failure;
    // An entry that cannot send an effort is only a trap.
    let can_help = wire::no_entry_helps(&setup.selection.platform).is_none();
    let fitted = setup.entry().filter(|_| can_help).map(|entry| wire::fitted(&entry, setup.models).entry);
    let is_cured = fitted.is_some_and(|entry| plan.put(setup, EntryPurpose::OnlyChat, entry, symptom, None))
        || plan.remove_entry(setup, symptom)
        || setup.entry().is_some_and(|entry| {
            plan.put(setup, EntryPurpose::OnlyChat, wire::fitted(&entry, setup.models).entry, symptom, None)
        });
    if !is_cured {
        plan.advise(
            if setup.has_override() { Advice::RemoveOverride } else { Advice::LeaveUnregistered },
            Harm::BlocksResume,
        );
    }
    true
}

fn parameter(plan: &mut CurePlanner, key: &str) {
    let of = plan.of;
    if key.is_empty() {
        return plan.advise(Advice::RemoveNamedParameter, Harm::None);
    }
    let is_on_responses = of.finding.detail == Detail::OnResponses;
    if is_on_responses && key == "max_completion_tokens" {
        plan.add(CureAction::Rename { from: key.to_owned(), to: "max_tokens" }, Harm::None, Trial::Untried);
        return;
    }
    // Responses itself would refuse a key of Chat Completions, wherever it is written.
    let on_chat =
        Handover { platform: "openai", model: "", api_mode: None, config: &config(json!({key: 1})) };
    let is_for_chat = matches!(camel::deliver(&on_chat), Delivery::Sent(_));
    if !is_for_chat && of.client() != Some(Client::Mistral) {
        let moved = Parameters { set: config(json!({"extra_body": {key: 1}})), ..Parameters::default() };
        let trial = of.client_setup().map_or(Trial::Untried, |setup| setup.judge_parameters(&moved));
        plan.add(CureAction::Advice(Advice::MoveIntoExtraBody(key.to_owned())), Harm::None, trial);
    }
    plan.remove_parameters(&[key], Harm::GivesUp);
}
