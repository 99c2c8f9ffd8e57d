//! Reads the items of Azure's list of an account's deployments, as the `az` command or Azure's REST API (ARM)
//! gives it. Each reader gives `None` for an item without a usable name.
//!
//! An item looks like this, with other keys left out:
//!
//! ```json
//! { "name": "team-east", "sku": { "name": "Standard" },
//!   "properties": { "model": { "name": "gpt-5.5" }, "provisioningState": "Succeeded",
//!                   "capabilities": { "chatCompletion": "true", "responses": "true" } } }
//! ```

use serde_json::Value;

use super::names::stated_text;
use super::{Deployment, Serves, SkipReason};
use crate::upstream::models::Route;

/// The platform that hosts every model in such a list.
const HOST: Option<&str> = Some("azure");

/// The states in which a deployment answers no request.
const STOPPED_STATES: [&str; 6] = ["Failed", "Disabled", "Paused", "Deleting", "Deleted", "Canceled"];

/// The capabilities of models that aren't for chat.
const NON_CHAT_CAPABILITIES: [&str; 6] =
    ["embeddings", "completion", "imageGenerations", "audioTranscriptions", "audioSpeech", "realtime"];

/// Whether this is an account. People sometimes list those in place of an account's deployments.
pub(super) fn is_account(item: &Value) -> bool {
    item["type"] == "Microsoft.CognitiveServices/accounts"
}

pub(super) fn is_deployment(item: &Value) -> bool {
    item["name"].is_string() && item["properties"]["model"].is_object()
}

pub(super) fn read_deployment(item: &Value) -> Option<Deployment> {
    let name = stated_text(&item["name"])?;
    let properties = &item["properties"];
    let model = stated_text(&properties["model"]["name"]);
    let mut deployment = Deployment::new(name, Serves::model(model, HOST));
    apply_capabilities(&mut deployment, &properties["capabilities"]);

    if deployment.skip.is_none() {
        if let Some(state) = stopped_state(properties) {
            deployment.skip = Some(SkipReason::NotRunning(state));
        } else if is_batch(item) {
            deployment.skip = Some(SkipReason::Batch);
        }
    }
    Some(deployment)
}

/// Sets the deployment's `route`, which says if it has only one of Chat Completions and Responses, and its
/// `skip`, which says why it gets no catalog entry. What Azure states wins over the `skip` that
/// [`Deployment::new`] guesses from the model's name.
fn apply_capabilities(deployment: &mut Deployment, capabilities: &Value) {
    let has_chat = as_flag(&capabilities["chatCompletion"]);
    let has_responses = as_flag(&capabilities["responses"]);

    if has_chat == Some(true) {
        deployment.skip = None;
        if has_responses == Some(false) {
            deployment.route = Route::OnlyChat;
        }
    } else if has_responses == Some(true) {
        deployment.skip = None;
        deployment.route = Route::OnlyResponses;
    } else if has_chat == Some(false) || has_non_chat_capability(capabilities) {
        deployment.skip = Some(SkipReason::NoChatModel);
    }
}

fn has_non_chat_capability(capabilities: &Value) -> bool {
    NON_CHAT_CAPABILITIES
        .iter()
        .any(|name| as_flag(&capabilities[name]) == Some(true))
}

/// Azure writes a capability as a string, such as `"true"` or `"False"`, and may leave it out.
fn as_flag(value: &Value) -> Option<bool> {
    match value {
        Value::String(word) => word.to_ascii_lowercase().parse().ok(),
        other => other.as_bool(),
    }
}

fn stopped_state(properties: &Value) -> Option<&'static str> {
    let provisioning_state = stated_text(&properties["provisioningState"]).unwrap_or_default();
    let deployment_state = stated_text(&properties["deploymentState"]).unwrap_or_default();
    STOPPED_STATES.into_iter().find(|stopped| {
        provisioning_state.eq_ignore_ascii_case(stopped) || deployment_state.eq_ignore_ascii_case(stopped)
    })
}

fn is_batch(item: &Value) -> bool {
    stated_text(&item["sku"]["name"]).is_some_and(|sku| sku.to_lowercase().contains("batch"))
}

/// Whether this is a deployment that `az --query` has cut down to its `name` and `model`.
pub(super) fn is_shortened_deployment(item: &Value) -> bool {
    let has_model = item["model"].is_string() || item["model"]["name"].is_string();
    // Ollama's items have the same two keys, but also a digest.
    let is_from_ollama = item.get("digest").is_some();
    item["name"].is_string() && has_model && !is_from_ollama
}

pub(super) fn read_shortened_deployment(item: &Value) -> Option<Deployment> {
    let name = stated_text(&item["name"])?;
    let model = stated_text(&item["model"]).or(stated_text(&item["model"]["name"]));
    Some(Deployment::new(name, Serves::model(model, HOST)))
}
