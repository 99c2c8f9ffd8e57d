//! The items that `az` and ARM list for an account.

use serde_json::Value;

use super::names::text;
use super::{Deployment, Serves, Skip};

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
        deployment.has_only_responses = chat != Some(true);
    } else if chat == Some(false) || OTHER_USES.iter().any(|other| has(other) == Some(true)) {
        deployment.skip = Some(Skip::NoChatModel);
    }
    Some(deployment)
}
