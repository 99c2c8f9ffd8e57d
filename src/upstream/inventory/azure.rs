//! The items that `az` and ARM list for an account.

use serde_json::Value;

use super::names::text;
use super::{Deployment, Serves, Skip};
use crate::upstream::models::Route;

const STOPPED: [&str; 6] = ["Failed", "Disabled", "Paused", "Deleting", "Deleted", "Canceled"];

pub(super) fn is_deployment(item: &Value) -> bool {
    item["name"].is_string() && item["properties"]["model"].is_object()
}

pub(super) fn deployment(item: &Value) -> Option<Deployment> {
    const OTHER_USES: [&str; 6] =
        ["embeddings", "completion", "imageGenerations", "audioTranscriptions", "audioSpeech", "realtime"];
    let properties = &item["properties"];
    let has = |capability: &str| match &properties["capabilities"][capability] {
        Value::String(word) => word.to_ascii_lowercase().parse().ok(),
        other => other.as_bool(),
    };
    let serves = Serves::model(text(&properties["model"]["name"]), Some("azure"));
    let mut deployment = Deployment::new(text(&item["name"])?, serves);
    let (chat, responses) = (has("chatCompletion"), has("responses"));
    if chat == Some(true) || responses == Some(true) {
        deployment.skip = None;
        deployment.route = match (chat, responses) {
            (Some(true), Some(false)) => Route::OnlyChat,
            (Some(true), _) => Route::Unstated,
            _ => Route::OnlyResponses,
        };
    } else if chat == Some(false) || OTHER_USES.iter().any(|other| has(other) == Some(true)) {
        deployment.skip = Some(Skip::NoChatModel);
    }
    let is_batch = text(&item["sku"]["name"]).is_some_and(|sku| sku.to_lowercase().contains("batch"));
    let states =
        ["provisioningState", "deploymentState"].map(|key| text(&properties[key]).unwrap_or_default());
    let stopped = STOPPED
        .into_iter()
        .find(|stopped| states.iter().any(|state| state.eq_ignore_ascii_case(stopped)));
    deployment.skip = deployment
        .skip
        .or(stopped.map(Skip::NotRunning))
        .or(is_batch.then_some(Skip::Batch));
    Some(deployment)
}

/// What `--query` leaves of one.
pub(super) fn is_brief(item: &Value) -> bool {
    item["name"].is_string()
        && (item["model"].is_string() || item["model"]["name"].is_string())
        && item.get("digest").is_none()
}

pub(super) fn brief(item: &Value) -> Option<Deployment> {
    let model = text(&item["model"]).or(text(&item["model"]["name"]));
    Some(Deployment::new(text(&item["name"])?, Serves::model(model, Some("azure"))))
}
