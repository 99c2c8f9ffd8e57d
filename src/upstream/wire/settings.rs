//! Finds the Model Parameters that a model rejects. For example, `{"temperature": 0.2}` on one of OpenAI's
//! reasoning models gives `[Sampling("temperature")]`, and `{"temperature": 1}` gives nothing.
//!
//! Model Parameters are the JSON in Eigent's settings that goes into each request, and a [`Config`] holds
//! them. What a model accepts is in its [`Profile`], which comes from the registry of Deuz, a TypeScript
//! library that calls the same models.

use serde_json::Value;

use crate::upstream::camel::SentRequest;
use crate::upstream::deuz::{self, Accepted, Profile, Support};
use crate::upstream::eigent::request::Config;

/// A setting in Model Parameters that the model rejects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectedSetting {
    /// The value of this key, which is `temperature` or `top_p`.
    Sampling(&'static str),
    /// `temperature` together with `top_p`.
    BothSampling,
    /// A `tool_choice` that forces the model to call a tool.
    ForcedTool,
    /// The `type` in `thinking`.
    ThinkingType,
}

const SAMPLING_KEYS: [&str; 2] = ["temperature", "top_p"];

/// The default of both sampling keys.
const DEFAULT_SAMPLING_VALUE: f64 = 1.0;

/// The model that rejects a request with both sampling keys.
const MODEL_REJECTING_BOTH_SAMPLING_KEYS: &str = "claude-haiku-5-5";

/// The settings in `config` that reach the model in this request, and that it rejects.
pub(super) fn rejected_settings(model: &str, config: &Config, request: &SentRequest) -> Vec<RejectedSetting> {
    let sent = SentSettings { config, request };
    let tool_choice = sent.get("tool_choice");
    let thinking = sent.get("thinking");

    // Most requests have none of these settings, and need not load Deuz's registry.
    let has_sampling = SAMPLING_KEYS.iter().any(|key| sent.get(key).is_some());
    if !has_sampling && tool_choice.is_none() && thinking.is_none() {
        return Vec::new();
    }
    let Some(profile) = deuz_profile(model) else {
        return Vec::new();
    };

    let mut rejected = rejected_sampling(model, &profile, &sent);
    if profile.forced_tool_choice == Support::Unsupported && tool_choice.is_some_and(forces_a_tool) {
        rejected.push(RejectedSetting::ForcedTool);
    }
    if thinking.is_some_and(|thinking| rejects_thinking_type(&profile, thinking)) {
        rejected.push(RejectedSetting::ThinkingType);
    }
    rejected
}

/// Deuz's profile of exactly this model, wherever it is hosted.
pub fn deuz_profile(model: &str) -> Option<Profile> {
    let row = deuz::rows().iter().find(|row| row.id.eq_ignore_ascii_case(model))?;
    Some(row.model().profile())
}

/// What the model rejects of `temperature` and `top_p`: the pair as such, or else each by its value.
fn rejected_sampling(model: &str, profile: &Profile, sent: &SentSettings) -> Vec<RejectedSetting> {
    let has_both_keys = SAMPLING_KEYS.iter().all(|key| sent.get(key).is_some());
    if has_both_keys && model == MODEL_REJECTING_BOTH_SAMPLING_KEYS {
        return vec![RejectedSetting::BothSampling];
    }

    SAMPLING_KEYS
        .into_iter()
        .filter(|key| sent.get(key).is_some_and(|value| rejects_sampling_value(model, profile, value)))
        .map(RejectedSetting::Sampling)
        .collect()
}

fn rejects_sampling_value(model: &str, profile: &Profile, value: &Value) -> bool {
    match profile.sampling.accepted {
        // Where Deuz says that a Claude takes no value, even the default is rejected.
        Accepted::None if model.starts_with("claude") => true,
        // OpenAI's reasoning models let the default pass, even where Deuz says that they take no value.
        Accepted::None | Accepted::DefaultsOnly => value.as_f64() != Some(DEFAULT_SAMPLING_VALUE),
        Accepted::Any | Accepted::Unknown => false,
    }
}

/// Whether a `tool_choice` is anything but `"auto"` or `"none"`, as a word or as the `type` of an object.
fn forces_a_tool(tool_choice: &Value) -> bool {
    let word = tool_choice.as_str().or(tool_choice["type"].as_str());
    !matches!(word, Some("auto" | "none"))
}

/// Whether a `thinking` such as `{"type": "enabled"}` has a type that is missing from the profile's list.
/// Without a type or without a list, nothing is rejected.
fn rejects_thinking_type(profile: &Profile, thinking: &Value) -> bool {
    let Some(sent_type) = thinking["type"].as_str() else { return false };
    let Some(accepted_types) = &profile.thinking.types else { return false };
    accepted_types.iter().all(|accepted| *accepted != sent_type)
}

/// The Model Parameters that are really sent. Eigent's client library may drop some keys of `config`, and
/// `request` lists those.
struct SentSettings<'a> {
    config: &'a Config,
    request: &'a SentRequest,
}

impl SentSettings<'_> {
    /// The value that is sent for a key, from the top level or else from `extra_body`. Null counts as unset.
    fn get(&self, key: &str) -> Option<&Value> {
        let is_dropped_by_client = self.request.dropped.iter().any(|dropped| dropped == key);
        let value = match self.config.get(key) {
            Some(value) if !is_dropped_by_client => value,
            _ => self.config.get("extra_body")?.get(key)?,
        };
        if value.is_null() { None } else { Some(value) }
    }
}
