//! Cures for an effort or a transport that a provider or a gateway refuses.

use serde_json::json;

use super::entries;
use super::plan::CurePlanner;
use crate::catalog::document::Edit;
use crate::tools::explain::cure::{Advice, CureAction, EntryPurpose, Harm, Parameters, Reach};
use crate::tools::explain::explanation::CaseRemark;
use crate::tools::explain::finding::{Cause, Detail, Refuser};
use crate::tools::explain::trial::{Setup, Symptom, Trial, config, sent};
use crate::upstream::camel::AZURE_RESPONSES_VERSION;
use crate::upstream::eigent::{Effort, Field, Transport, is_legacy};
use crate::upstream::models::{Models, NeedsResponses, ToolsWithoutEffort};
use crate::upstream::platforms::Client;
use crate::upstream::wire::ProviderFailure;

pub fn effort(plan: &mut CurePlanner) {
    let of = plan.of;
    match of.finding.detail {
        Detail::ThinkingOff | Detail::AlwaysThinks => plan.remove_parameters(&["thinking"], Harm::None),
        Detail::BesideTools => plan.otherwise(Advice::RemoveNamedTools),
        _ => {}
    }
    if of.finding.refuser == Some(Refuser::Gateway) {
        plan.otherwise(Advice::GatewayEntry);
    }
    if of.finding.probable && of.finding.field.is_none() {
        plan.otherwise(Advice::Verbosity);
    }
    let listed = of.finding.listed();
    let is_foreign = of.finding.effort.is_some() && of.effort().is_none();
    if of.client() == Some(Client::Anthropic) {
        return claude_effort(plan, listed);
    } else if is_foreign {
        // Eigent has no such effort, so it was written by hand.
        return plan.remove_parameters(&["reasoning_effort"], Harm::None);
    } else if listed.as_ref().is_some_and(Vec::is_empty) {
        return send_no_effort(plan);
    }
    // With no list, all that is known is that one value fails, and what is above it will too.
    let below = |refused: Effort| {
        Effort::ALL
            .into_iter()
            .filter(|effort| *effort != refused && (*effort < refused || refused < Effort::Xhigh))
            .collect()
    };
    let accepted = listed.clone().or_else(|| of.effort().map(below));
    match (of.setup(), accepted) {
        (Some(setup), Some(accepted)) => fit_entry(plan, &setup, &accepted, listed.is_some()),
        (setup, _) => {
            plan.add(
                listed
                    .or(of.effort().map(below))
                    .map_or(CureAction::Advice(Advice::AnotherEffort), CureAction::Choose),
                Harm::None,
                Trial::Untried,
            );
            if setup.is_none() {
                plan.advise(Advice::FitEntry, Harm::BlocksResume);
                plan.ask_for_names();
            }
        }
    }
    if of.client() == Some(Client::Azure) {
        plan.otherwise(Advice::AzureOlderVersion);
    }
}

/// The client for `anthropic` drops Eigent's effort, so a refused one is from Model Parameters.
fn claude_effort(plan: &mut CurePlanner, listed: Option<Vec<Effort>>) {
    let listed = listed.unwrap_or_default();
    match plan.of.effort().unwrap_or(Effort::High).nearest(&listed) {
        Some(level) => {
            let set = config(json!({"output_config": {"effort": level}}));
            let levels = listed.iter().map(|effort| effort.as_str()).collect();
            plan.parameters([Parameters { set, levels, remove: Vec::new() }], Harm::None);
        }
        None => plan.remove_parameters(&["output_config"], Harm::GivesUp),
    }
}

fn fit_entry(plan: &mut CurePlanner, setup: &Setup, accepted: &[Effort], is_listed: bool) {
    let symptom = &Symptom::EffortOutside(accepted.to_vec());
    let refused = plan.of.effort();
    let is_refused = |sent: &str| {
        refused.map_or_else(
            || accepted.iter().all(|effort| effort.as_str() != sent),
            |effort| effort.as_str() == sent,
        )
    };
    let Some(culprit) = setup.trips().filter(|trip| sent(trip).is_some_and(is_refused)).last() else {
        // Eigent does not send this value as far as the case shows.
        plan.ranked(Reach::Perhaps, |plan| plan.remove_parameters(&["reasoning_effort"], Harm::None));
        plan.add(
            CureAction::Choose(accepted.to_vec()),
            Harm::None,
            if is_listed { Trial::Untried } else { Trial::Fails },
        );
        if setup.entry().is_none()
            && is_listed
            && let Some((entry, levels)) = plan.of.new_entry(setup, Some(accepted))
        {
            plan.ranked(Reach::Perhaps, |plan| {
                plan.put(setup, EntryPurpose::Register(levels), entry, symptom, None)
            });
        }
        return plan.ask_for_catalog();
    };
    plan.choose(setup, symptom);
    let Some(entry) = setup.entry() else {
        if let Some((entry, levels)) = plan.of.new_entry(setup, Some(accepted)) {
            plan.ranked(Reach::Nearest, |plan| {
                plan.put(setup, EntryPurpose::Register(levels), entry, symptom, culprit.asked)
            });
        }
        return;
    };
    let moves = entries::onto(&entry, accepted);
    plan.edit(
        setup,
        EntryPurpose::Remap(moves.clone()),
        &entry,
        entries::sending(&moves),
        symptom,
        culprit.asked,
    );

    let is_openai =
        matches!(plan.of.client(), Some(Client::OpenAi | Client::Azure)) && accepted.contains(&Effort::Xhigh);
    if is_openai && refused == Some(Effort::Max) && entry.transport(true, None) == Transport::Chat {
        let (edits, symptom) = (entries::on_responses(true), &Symptom::OnChatCompletions);
        plan.edit(setup, EntryPurpose::MaxOnResponses, &entry, edits, symptom, culprit.asked);
    }
}

pub fn effort_field(plan: &mut CurePlanner) {
    let of = plan.of;
    if of.finding.detail == Detail::Moved {
        return plan.advise(Advice::GatewayConverts, Harm::None);
    }
    if of.finding.refuser == Some(Refuser::Gateway) {
        plan.advise(Advice::GatewayKeepsEffort, Harm::None);
    }
    if of.client() == Some(Client::Azure) {
        plan.add(CureAction::ApiVersion(AZURE_RESPONSES_VERSION.to_owned()), Harm::None, Trial::Untried);
    }
    send_no_effort(plan);
}

fn send_no_effort(plan: &mut CurePlanner) {
    let of = plan.of;
    let key = match of.finding.field.as_deref().and_then(|field| field.split('.').next()) {
        _ if of.client() == Some(Client::Anthropic) && of.finding.field.as_deref() != Some("thinking") => {
            "output_config"
        }
        Some(key @ ("output_config" | "thinking" | "enable_thinking")) => key,
        _ => "reasoning_effort",
    };
    // A `thinking` that nobody wrote is a gateway's translation of the effort.
    let keys = if key == "reasoning_effort" || of.client() == Some(Client::Anthropic) {
        vec![key]
    } else {
        vec![key, "reasoning_effort"]
    };
    // Where Eigent sends the effort itself, Model Parameters are not the cause.
    if of.setup().is_none_or(|setup| sent(&setup.trip(None)).is_none()) {
        plan.remove_parameters(&keys, Harm::GivesUp);
    }
    let Some(setup) = of.setup() else {
        if of.client() != Some(Client::Anthropic) {
            plan.advise(Advice::LeaveUnregistered, Harm::BlocksResume);
        }
        return plan.ask_for_names();
    };
    if sent(&setup.trip(None)).is_none() {
        if of.evidence.catalog.is_none()
            && of.rules.release().reads_catalogs
            && of.client() != Some(Client::Anthropic)
        {
            plan.otherwise(Advice::LeaveUnregistered);
        }
        return;
    }
    if is_legacy(&setup.selection.scope()) {
        let is_azure = of.client() == Some(Client::Azure);
        plan.advise(
            if is_azure { Advice::RenameDeployment } else { Advice::UseCompatiblePlatform },
            Harm::BlocksResume,
        );
    } else if setup.has_override() {
        plan.advise(Advice::RemoveOverride, Harm::BlocksResume);
    } else {
        plan.remove_entry(&setup, &Symptom::EffortOutside(Vec::new()));
    }
}

pub fn responses(plan: &mut CurePlanner) {
    let of = plan.of;
    let is_for_tools = of.finding.cause == Cause::ToolsNeedResponses;
    let named = of.finding.model.as_deref().and_then(|name| Models::built_in().find(name));
    let works_without_effort = named.is_some_and(|model| {
        model.needs_responses == Some(NeedsResponses::ForTools(ToolsWithoutEffort::Work))
    });
    if is_for_tools && !works_without_effort {
        plan.remarks.push(CaseRemark::OmittingEffortIsNoCure);
    }
    let Some(setup) = of.setup() else {
        let field = if is_for_tools { Field::ToolsTransport } else { Field::DefaultTransport };
        plan.advise(Advice::EntryOnResponses { field }, Harm::BlocksResume);
        return plan.ask_for_names();
    };
    let purpose = if is_for_tools { EntryPurpose::ToolsOnResponses } else { EntryPurpose::AllOnResponses };
    let symptom = &Symptom::OnChatCompletions;
    let entry = setup.entry();
    if entry.as_ref().is_some_and(|entry| entry.transport(is_for_tools, None) == Transport::Responses) {
        plan.advise(Advice::CheckNames, Harm::None);
        plan.otherwise(Advice::GatewayConverts);
        return plan.ask_for_catalog();
    }
    let changed = entry.map(|entry| (entry, purpose)).or_else(|| {
        of.new_entry(&setup, None).map(|(entry, levels)| (entry, EntryPurpose::Register(levels)))
    });
    let is_cured = changed.is_some_and(|(entry, purpose)| {
        let edits = entries::on_responses(is_for_tools);
        plan.edit(&setup, purpose.clone(), &entry, edits.clone(), symptom, None)
            || without_storing(plan, &setup, |plan, setup| {
                plan.edit(setup, purpose, &entry, edits, symptom, None)
            })
    });
    if !is_cured && of.rules.release().reads_catalogs {
        plan.advise(Advice::UseCompatiblePlatform, Harm::BlocksResume);
    }
    if is_cured && of.client() == Some(Client::Azure) {
        plan.otherwise(Advice::AzureResponsesVersion);
    }
}

/// Offers a move to Responses on a server that keeps no responses, together with the setting that it then needs.
fn without_storing(
    plan: &mut CurePlanner,
    setup: &Setup,
    offer: impl FnOnce(&mut CurePlanner, &Setup) -> bool,
) -> bool {
    let change = no_storing();
    let known = plan.cures.len();
    if !offer(plan, &setup.with_parameters(&change)) {
        return false;
    }
    // Neither step works alone.
    plan.cures[known..].iter_mut().for_each(|cure| cure.tried = false);
    plan.ranked(Reach::Needed, |plan| plan.add(CureAction::Parameters(change), Harm::None, Trial::Untried))
}

/// Cures a setup whose tasks the provider is known to fail, whatever the case shows. Returns whether it does.
pub fn failing(plan: &mut CurePlanner, setup: &Setup) -> bool {
    let trip = setup.trip(None);
    let symptom = &Symptom::Failure;
    let purpose = match trip.provider_failures().first() {
        None | Some(ProviderFailure::Settings(..)) => return false,
        Some(ProviderFailure::TakesNoEffort(_)) => {
            plan.remove_entry(setup, symptom);
            return true;
        }
        Some(ProviderFailure::TaskLost(Some(_))) => {
            plan.parameters([no_storing()], Harm::None);
            return true;
        }
        Some(ProviderFailure::TaskLost(None) | ProviderFailure::NoResponses) => EntryPurpose::OffResponses,
        Some(ProviderFailure::NeedsResponses(_)) => EntryPurpose::AllOnResponses,
        Some(ProviderFailure::ToolsNeedResponses(_)) => EntryPurpose::ToolsOnResponses,
        Some(ProviderFailure::EffortNotAccepted(model, _)) => {
            let moves = setup.entry().map(|entry| entries::onto(&entry, model.certain_efforts()));
            EntryPurpose::Remap(moves.unwrap_or_default())
        }
    };
    if let Some(entry) = setup.entry() {
        plan.put(setup, purpose, entry, symptom, None);
    } else if let Some((entry, levels)) = plan.of.new_entry(setup, None) {
        plan.put(setup, EntryPurpose::Register(levels), entry, symptom, None);
    }
    true
}

fn no_storing() -> Parameters {
    Parameters { set: config(json!({"store": false})), ..Parameters::default() }
}

/// The server has no Responses, or keeps none.
pub fn off_responses(plan: &mut CurePlanner) {
    let of = plan.of;
    if of.finding.cause == Cause::ResponsesNotStored {
        plan.parameters([no_storing()], Harm::None);
    }
    let edits = [
        vec![Edit::Set(Field::ToolsTransport, json!(null))],
        Edit::using(Field::DefaultTransport, Transport::Chat).into(),
    ]
    .concat();
    let is_cured = of.setup().is_some_and(|setup| {
        setup.entry().is_some_and(|entry| {
            plan.edit(&setup, EntryPurpose::OffResponses, &entry, edits, &Symptom::OnResponses, None)
        })
    });
    if !is_cured {
        plan.ranked(Reach::Wanted, |plan| {
            if of.evidence.catalog.is_none() || of.setup().is_none() {
                plan.advise(Advice::EntryOnChat, Harm::BlocksResume)
            } else {
                plan.advise(Advice::RemoveApiMode, Harm::None)
            }
        });
        plan.ask_for_names();
        plan.ask_for_catalog();
    }
}

pub fn api_version(plan: &mut CurePlanner) {
    // The version that Responses needs serves for every model before it too.
    let asked = plan.of.finding.limit.as_deref().filter(|asked| **asked > *AZURE_RESPONSES_VERSION);
    plan.add(
        CureAction::ApiVersion(asked.unwrap_or(AZURE_RESPONSES_VERSION).to_owned()),
        Harm::None,
        Trial::Untried,
    );
}
