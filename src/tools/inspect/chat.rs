//! Makes a [`Question`] from the pasted body of a request to Eigent's `/chat` endpoint. Such a body holds
//! keys, tokens, headers and URLs, and none of them is kept.
//!
//! A question describes one model's settings for the Inspect tool. `Hide::Credentials` masks only
//! credentials, and `Hide::Identity` also masks hosts, folders and whatever looks random.

use serde_json::Value;

use super::question::Question;
use crate::base::redact::{Hide, MASK, Shown, mask_json};
use crate::upstream::eigent::agent::{AgentUrl, CLIENT_KEYS, CustomSettings};
use crate::upstream::eigent::names;

impl Question {
    /// Reads a `/chat` body. The body's first custom agent (one with model settings of its own) is read too,
    /// but the question is still about the task's own agent.
    pub fn from_chat(body: &Value) -> Result<Self, &'static str> {
        let platform = masked_name(&body["model_platform"]);
        let model = masked_name(&body["model_type"]);
        let (Some(platform), Some(model)) = (platform, model) else {
            return Err("This is no /chat body: it needs model_platform and model_type as strings.");
        };

        let codex = body["auth_source"] == "codex_subscription";
        if !codex && !body["auth_source"].is_null() {
            return Err("Eigent rejects this body: auth_source must be null or codex_subscription.");
        }

        let effort = match mask_json(&body["thinking_effort"], Hide::Identity) {
            Value::Null => None,
            Value::String(text) => Some(text),
            other => Some(other.to_string()),
        };

        // A question has fields of its own for `api_mode` and `model_capability`.
        let mut extra_params = masked_extra_params(&body["extra_params"]);
        let api_mode = take_key(&mut extra_params, "api_mode");
        let capability_override = take_key(&mut extra_params, "model_capability");

        let task_url = body["api_url"].as_str();
        Ok(Self {
            effort,
            codex,
            cloud: task_url.is_some_and(names::is_cloud),
            api_mode,
            capability_override,
            config: mask_json(&body["model_config_dict"], Hide::Identity),
            extra_params,
            custom: first_custom_agent(&body["new_agents"], task_url).unwrap_or_default(),
            ..Self::new(&platform, &model)
        })
    }
}

/// The first agent in the list that has any model settings of its own.
fn first_custom_agent(agents: &Value, task_url: Option<&str>) -> Option<CustomSettings> {
    agents
        .as_array()?
        .iter()
        .map(|agent| custom_agent(&agent["custom_model_config"], task_url))
        .find(CustomSettings::is_custom)
}

/// Reads an agent's `custom_model_config`.
fn custom_agent(config: &Value, task_url: Option<&str>) -> CustomSettings {
    CustomSettings {
        platform: masked_name(&config["model_platform"]),
        model: masked_name(&config["model_type"]),
        own_key: !config["api_key"].is_null() || !config["model_credential"].is_null(),
        url: AgentUrl::classify(config["api_url"].as_str(), task_url),
        config: mask_json(&config["model_config_dict"], Hide::Identity),
        extra_params: masked_extra_params(&config["extra_params"]),
    }
}

/// A platform's or a model's name, masked in case it's a URL or holds a key. `None` if it isn't a string.
fn masked_name(value: &Value) -> Option<String> {
    let name = value.as_str()?;
    let is_url = name.contains("://");
    // `Shown::new` masks the credentials in a text.
    if is_url { Some(MASK.to_owned()) } else { Some(Shown::new(name).to_string()) }
}

/// `extra_params` with everything private masked, and without the keys that only set up the client.
fn masked_extra_params(extra_params: &Value) -> Value {
    let mut masked = mask_json(extra_params, Hide::Identity);
    // `model_capability` is a catalog entry. It holds names, which must stay as they are unless they are
    // credentials.
    if let Some(entry) = masked.get_mut("model_capability") {
        *entry = mask_json(&extra_params["model_capability"], Hide::Credentials);
    }
    if let Some(members) = masked.as_object_mut() {
        members.retain(|key, _| !CLIENT_KEYS.contains(&key.as_str()));
    }
    masked
}

/// Removes a key from an object and returns its value. Returns null if there is no such key.
fn take_key(object: &mut Value, key: &str) -> Value {
    match object.as_object_mut() {
        Some(members) => members.shift_remove(key).unwrap_or_default(),
        None => Value::Null,
    }
}
