//! The Model Parameters that a model rejects, according to Deuz's registry.

use serde_json::Value;

use crate::upstream::camel::SentRequest;
use crate::upstream::deuz::{self, Accepted, Profile, Support};
use crate::upstream::eigent::request::Config;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectedSetting {
    Sampling(&'static str),
    BothSampling,
    ForcedTool,
    ThinkingType,
}

const SAMPLING: [&str; 2] = ["temperature", "top_p"];

/// Deuz's profile of exactly this model, wherever it is hosted.
pub fn profile_of(model: &str) -> Option<Profile> {
    deuz::rows()
        .iter()
        .find(|row| row.id.eq_ignore_ascii_case(model))
        .map(|row| row.model().profile())
}

pub(super) fn rejected(model: &str, config: &Config, request: &SentRequest) -> Vec<RejectedSetting> {
    let sent = |key: &str| {
        let is_dropped = request.dropped.iter().any(|dropped| dropped == key);
        let value = if is_dropped { None } else { config.get(key) };
        value
            .or_else(|| config.get("extra_body")?.get(key))
            .filter(|value| !value.is_null())
    };
    let mut rejected = Vec::new();
    // Most requests have none of these, and need not load the registry.
    if SAMPLING
        .into_iter()
        .chain(["tool_choice", "thinking"])
        .all(|key| sent(key).is_none())
    {
        return rejected;
    }
    let Some(profile) = profile_of(model) else { return rejected };

    // OpenAI's reasoning models let the default of 1 pass.
    let is_rejected = |value: &Value| match profile.sampling.accepted {
        Accepted::None if model.starts_with("claude") => true,
        Accepted::None | Accepted::DefaultsOnly => value.as_f64() != Some(1.0),
        Accepted::Any | Accepted::Unknown => false,
    };
    if model == "claude-haiku-5-5" && SAMPLING.iter().all(|key| sent(key).is_some()) {
        rejected.push(RejectedSetting::BothSampling);
    } else {
        let keys = SAMPLING.into_iter().filter(|key| sent(key).is_some_and(is_rejected));
        rejected.extend(keys.map(RejectedSetting::Sampling));
    }

    let is_forced =
        |choice: &Value| !matches!(choice.as_str().or(choice["type"].as_str()), Some("auto" | "none"));
    if profile.forced_tool_choice == Support::Unsupported && sent("tool_choice").is_some_and(is_forced) {
        rejected.push(RejectedSetting::ForcedTool);
    }
    if let Some(asked) = sent("thinking").and_then(|thinking| thinking["type"].as_str())
        && profile
            .thinking
            .types
            .is_some_and(|types| types.iter().all(|known| *known != asked))
    {
        rejected.push(RejectedSetting::ThinkingType);
    }
    rejected
}
