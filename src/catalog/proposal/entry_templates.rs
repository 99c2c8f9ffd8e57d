//! Fills in a new entry for a model, from the table of known models or from the user's description.
//!
//! For a model that takes `low`, `medium` and `high`, the entry sends those as asked, and sends `xhigh` and
//! `max` as `high`. It starts on the API (the *transport*) that Eigent uses for the model without an entry.
//! Then whatever the model takes only on the Responses API is moved there.
//!
//! A [`Serving`] is what is known of a deployment: the `model` that it runs, and its `route`, which says
//! which APIs its server has.

use super::base::CustomModel;
use super::new_transports::{send_tools_on_responses, use_responses_where_needed};
use crate::catalog::document::first_revision;
use crate::upstream::eigent::{Effort, Entry, Mapping, Scope, Transport, transport_without_entry};
use crate::upstream::models::{ModelFacts, Models, Serving};
use crate::upstream::platforms::Client;

/// What is known about a deployment that has no entry yet, and so no revision that could record its model.
pub(super) fn serving_without_entry(scope: &Scope, models: &Models) -> Serving {
    let entry_revision = None;
    models.serving(scope, entry_revision)
}

/// An entry for a model in the table of models. Where possible, its revision records which model that is, as
/// `runs_gpt-6-luna_1` does.
pub(super) fn entry_for_known_model(
    model: &ModelFacts,
    platform: &str,
    name: &str,
    models: &Models,
) -> Entry {
    // The team may have corrected the facts about `model` for this very deployment, in `modelcap.toml`. So
    // they are looked up again, on the assumption that the deployment runs `model`.
    let scope = Scope::new(platform, name);
    let serving = serving_without_entry(&scope, &models.with_chosen_base(scope.clone(), &model.name));
    let facts = serving.model.as_deref().unwrap_or(model);

    let mut entry = entry_for_efforts(platform, name, facts.certain_efforts(), facts.default);
    use_responses_where_needed(&mut entry, facts.needs_responses, serving.route);
    if let Some(revision) = models.revision_for_model(model) {
        entry.revision = revision;
    }
    entry
}

/// An entry for a model that the user describes. The transport that they chose for tools, if any, counts for
/// more than what is known about the deployment's model.
pub(super) fn entry_for_custom_model(
    custom: &CustomModel,
    platform: &str,
    name: &str,
    models: &Models,
) -> Entry {
    let serving = serving_without_entry(&Scope::new(platform, name), models);
    let model_default = None;
    let mut entry = entry_for_efforts(platform, name, &custom.efforts, model_default);

    match custom.tools {
        Some(Transport::Responses) => send_tools_on_responses(&mut entry, serving.route),
        // Without a transport of their own, tools use the default one, which is Chat Completions.
        Some(Transport::Chat) => entry.tools_transport = None,
        None => {
            let needs_responses = serving.model.and_then(|model| model.needs_responses);
            use_responses_where_needed(&mut entry, needs_responses, serving.route);
        }
    }
    entry
}

/// An entry that supports all five efforts. It sends an effort that isn't in `efforts` as the next lower one
/// that is, or else as the lowest.
///
/// It stays on the transports that the model uses without an entry. That keeps its tasks working. It also
/// matters to interrupted tasks, which can't resume on another transport.
fn entry_for_efforts(platform: &str, name: &str, efforts: &[Effort], model_default: Option<Effort>) -> Entry {
    let scope = Scope::new(platform, name);
    let mapping = Mapping::clamping_to(efforts);
    let default_effort = match model_default {
        Some(effort) if efforts.contains(&effort) => effort,
        _ => Effort::Medium.nearest(efforts).unwrap_or(Effort::Medium),
    };
    let transports = match Client::of_platform(&scope.platform) {
        Client::OpenAi | Client::Azure => Transport::ALL.to_vec(),
        _ => vec![Transport::Chat],
    };
    let tools_transport = match transport_without_entry(&scope) {
        Transport::Responses => Some(Transport::Responses),
        Transport::Chat => None,
    };
    Entry {
        revision: first_revision(name),
        platform: platform.into(),
        model: name.into(),
        scope,
        efforts: mapping.iter().map(|(effort, _sent)| effort).collect(),
        default_effort,
        mapping,
        transports,
        default_transport: Transport::Chat,
        tools_transport,
    }
}
