//! Finds the Model Parameters that a model rejects, such as a `temperature` on a reasoning model.
//!
//! The facts come from the registry of Deuz, a TypeScript library that calls the same models.
//!
//! Model Parameters are the JSON in Eigent's settings that goes into each request, and a [`Config`] holds
//! them. The *client* is the library code that sends the request, and it may drop some of their keys.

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

/// Deuz's profile of exactly this model, wherever it is hosted.
pub fn deuz_profile(model: &str) -> Option<Profile> {
    let row = deuz::rows().iter().find(|row| row.id.eq_ignore_ascii_case(model))?;
    Some(row.model().profile())
}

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
    if let Some(thinking) = thinking
        && let Some(thinking_type) = thinking["type"].as_str()
        && let Some(accepted_types) = profile.thinking.types
        && accepted_types.iter().all(|accepted| *accepted != thinking_type)
    {
        rejected.push(RejectedSetting::ThinkingType);
    }
    rejected
}

fn rejected_sampling(model: &str, profile: &Profile, sent: &SentSettings) -> Vec<RejectedSetting> {
    let has_both_keys = SAMPLING_KEYS.iter().all(|key| sent.get(key).is_some());
    if has_both_keys && model == MODEL_REJECTING_BOTH_SAMPLING_KEYS {
        return vec![RejectedSetting::BothSampling];
    }

    let mut rejected = Vec::new();
    for key in SAMPLING_KEYS {
        let Some(value) = sent.get(key) else {
            continue;
        };
        // `Accepted` says which values of the sampling keys the model takes.
        let is_rejected = match profile.sampling.accepted {
            // For a Claude model, Deuz's "none" is taken at its word, so even the default is rejected.
            Accepted::None if model.starts_with("claude") => true,
            // OpenAI's reasoning models let the default pass, even where Deuz says that they take no value.
            Accepted::None | Accepted::DefaultsOnly => value.as_f64() != Some(DEFAULT_SAMPLING_VALUE),
            Accepted::Any | Accepted::Unknown => false,
        };
        if is_rejected {
            rejected.push(RejectedSetting::Sampling(key));
        }
    }
    rejected
}

/// A `tool_choice` is either a word such as `"auto"`, or an object that has such a word as its `type`.
fn forces_a_tool(tool_choice: &Value) -> bool {
    let word = tool_choice.as_str().or(tool_choice["type"].as_str());
    !matches!(word, Some("auto" | "none"))
}

/// The part of a configuration that the client really sends.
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
