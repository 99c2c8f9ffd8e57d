//! A question from a pasted `/chat` body, without its keys, tokens, headers and URLs.

use serde_json::Value;

use super::question::Question;
use crate::base::redact;
use crate::tools::inspect::chat::redact::{Hide, Shown, scrubbed};
use crate::upstream::eigent::agent::{CLIENT_KEYS, Custom, Url};
use crate::upstream::eigent::names;

impl Question {
    /// Takes the body's first custom agent too, but leaves the task's own agent selected.
    pub fn from_chat(body: &Value) -> Result<Self, &'static str> {
        let (Some(platform), Some(model)) = (name(&body["model_platform"]), name(&body["model_type"])) else {
            return Err("This is no /chat body: it needs model_platform and model_type as strings.");
        };
        let codex = body["auth_source"] == "codex_subscription";
        if !codex && !body["auth_source"].is_null() {
            return Err("Eigent rejects this body: auth_source must be null or codex_subscription.");
        }
        let url = body["api_url"].as_str();
        let mut extra_params = extra_params(&body["extra_params"]);
        let mut take = |key| {
            extra_params
                .as_object_mut()
                .and_then(|all| all.shift_remove(key))
                .unwrap_or_default()
        };
        let (api_mode, capability_override) = (take("api_mode"), take("model_capability"));
        let agents = body["new_agents"].as_array().into_iter().flatten();
        let custom = agents
            .map(|agent| custom(&agent["custom_model_config"], url))
            .find(Custom::is_custom);
        let effort = match scrubbed(&body["thinking_effort"], Hide::Identity) {
            Value::Null => None,
            Value::String(text) => Some(text),
            other => Some(other.to_string()),
        };
        Ok(Self {
            effort,
            codex,
            cloud: url.is_some_and(names::is_cloud),
            api_mode,
            capability_override,
            config: scrubbed(&body["model_config_dict"], Hide::Identity),
            extra_params,
            custom: custom.unwrap_or_default(),
            ..Self::new(&platform, &model)
        })
    }
}

fn custom(config: &Value, task_url: Option<&str>) -> Custom {
    Custom {
        platform: name(&config["model_platform"]),
        model: name(&config["model_type"]),
        own_key: !config["api_key"].is_null() || !config["model_credential"].is_null(),
        url: Url::of(config["api_url"].as_str(), task_url),
        config: scrubbed(&config["model_config_dict"], Hide::Identity),
        extra_params: extra_params(&config["extra_params"]),
    }
}

fn name(value: &Value) -> Option<String> {
    value
        .as_str()
        .map(|name| if name.contains("://") { redact::MASK.to_owned() } else { Shown::new(name).to_string() })
}

fn extra_params(value: &Value) -> Value {
    let mut params = scrubbed(value, Hide::Identity);
    // An override holds names, which must stay as they are unless they are credentials.
    if let Some(entry) = params.get_mut("model_capability") {
        *entry = scrubbed(&value["model_capability"], Hide::Credentials);
    }
    if let Some(params) = params.as_object_mut() {
        params.retain(|key, _| !CLIENT_KEYS.contains(&key.as_str()));
    }
    params
}
