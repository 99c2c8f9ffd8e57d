//! The settings that each kind of agent is built from.
//!
//! A task has one provider's settings, and its agents normally use those. A custom agent replaces some of
//! them with its own, and inherits the rest.
//!
//! `extra_params` is a JSON object of further settings. In it, `api_mode` chooses between Chat Completions
//! and Responses, and `model_capability` is the *override*: one entry that takes the place of the catalog.
//! The *configuration* is the JSON that a request to the provider is built from.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::request::{self, BuildFailure, BuiltRequest, Config};
use super::{Catalog, ModelChoice, Rules, names};
use crate::upstream::platforms;

/// Keys of `extra_params` that set up the client and have no bearing on the request that is built.
pub const CLIENT_KEYS: [&str; 17] = [
    "model_platform",
    "model_type",
    "api_key",
    "url",
    "api_version",
    "azure_ad_token",
    "azure_ad_token_provider",
    "azure_deployment_name",
    "max_retries",
    "timeout",
    "client",
    "async_client",
    "region_name",
    "aws_access_key_id",
    "aws_secret_access_key",
    "aws_session_token",
    "default_headers",
];

/// Keys of `extra_params` that Eigent reads by name, and so doesn't copy into the configuration.
const SPECIAL_KEYS: [&str; 3] = ["model_capability", "api_mode", "model_config_dict"];

/// The kinds of agent, which differ in how their requests are built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AgentKind {
    /// An agent that uses the task's model and effort.
    #[default]
    Task,
    /// An agent with a `custom_model_config`.
    Custom,
    /// An agent of Eigent's preview feature, which accepts far fewer settings.
    Managed,
}

impl AgentKind {
    pub const ALL: [Self; 3] = [Self::Task, Self::Custom, Self::Managed];

    pub fn label(self) -> &'static str {
        match self {
            Self::Task => "The task's own",
            Self::Custom => "Custom",
            Self::Managed => "Managed",
        }
    }
}

/// How a custom agent's `api_url` relates to the task's. Nothing else about the URL matters to
/// Eigent's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AgentUrl {
    /// The agent has no URL of its own.
    #[default]
    Inherited,
    /// The agent has a URL of its own, which equals the task's.
    Same,
    /// The agent has another URL, which isn't Eigent Cloud.
    Other,
    /// The agent has another URL, which is Eigent Cloud.
    #[serde(rename = "cloud")]
    OtherCloud,
}

impl AgentUrl {
    pub const ALL: [Self; 4] = [Self::Inherited, Self::Same, Self::Other, Self::OtherCloud];

    pub fn classify(agent_url: Option<&str>, task_url: Option<&str>) -> Self {
        let Some(agent_url) = agent_url else {
            return Self::Inherited;
        };
        if task_url == Some(agent_url) {
            Self::Same
        } else if names::is_cloud(agent_url) {
            Self::OtherCloud
        } else {
            Self::Other
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Inherited => "Inherited",
            Self::Same => "Own, same as the task's",
            Self::Other => "Another provider URL",
            Self::OtherCloud => "Another URL, on Cloud",
        }
    }
}

/// An agent's `custom_model_config`, without the text of its API key and URL.
///
/// A field that is `None` or null is inherited from the task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct CustomSettings {
    pub platform: Option<String>,
    pub model: Option<String>,
    /// Whether the agent has an API key of its own.
    pub own_key: bool,
    #[serde(rename = "location")]
    pub url: AgentUrl,
    /// The agent's `model_config_dict`.
    pub config: Value,
    pub extra_params: Value,
}

impl CustomSettings {
    /// Whether any field is set. Otherwise Eigent treats the agent as one of the task's own.
    pub fn is_custom(&self) -> bool {
        *self != Self::default()
    }
}

/// The part of a request to Eigent that says which model to use, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProviderSettings {
    /// The platform after Eigent has replaced an alias such as `z.ai`.
    pub platform: String,
    pub model: String,
    /// Whether the request signs in with a Codex subscription.
    pub codex: bool,
    /// Whether the request goes to Eigent Cloud.
    pub cloud: bool,
    /// The request's `model_config_dict`, which the user knows as Model Parameters.
    pub config: Config,
    pub extra_params: Config,
}

impl ProviderSettings {
    /// The settings that Eigent looks the model up with.
    pub fn model_choice(&self, has_tools: bool) -> ModelChoice {
        let extra_param = |key| self.extra_params.get(key).cloned().unwrap_or(Value::Null);
        ModelChoice {
            platform: self.platform.clone(),
            model: self.model.clone(),
            codex: self.codex,
            api_mode: extra_param("api_mode"),
            tools: has_tools,
            cloud: self.cloud,
            capability_override: extra_param("model_capability"),
        }
    }

    /// The configuration that a request is built from.
    ///
    /// It is merged from three layers, one level deep. From the weakest, they are the ordinary keys of
    /// `extra_params`, `extra_params.model_config_dict`, and the request's `model_config_dict`.
    pub fn merged_config(&self) -> Config {
        let mut merged = Config::new();
        for (key, value) in &self.extra_params {
            let is_reserved = SPECIAL_KEYS.contains(&key.as_str()) || CLIENT_KEYS.contains(&key.as_str());
            if !is_reserved && !is_blank(value) {
                merged.insert(key.clone(), value.clone());
            }
        }
        if let Some(Value::Object(nested_config)) = self.extra_params.get("model_config_dict") {
            merged.extend(nested_config.clone());
        }
        merged.extend(self.config.clone());
        merged
    }

    /// Whether the configuration lists tools. Eigent then counts the agent as having tools.
    pub fn configures_tools(&self) -> bool {
        let config = self.merged_config();
        let at_top_level = config.get("tools");
        let in_extra_body = config.get("extra_body").and_then(|body| body.get("tools"));
        at_top_level.is_some_and(is_truthy) || in_extra_body.is_some_and(is_truthy)
    }

    /// The settings of a custom agent in a task that has these settings.
    ///
    /// `config` and `extra_params` are each inherited or replaced as a whole, and never merged.
    pub fn customised(&self, custom: &CustomSettings) -> Self {
        let platform = match &custom.platform {
            Some(platform) => platforms::resolve_alias(platform),
            None => &self.platform,
        };
        let model = custom.model.as_ref().unwrap_or(&self.model);
        let has_other_url = matches!(custom.url, AgentUrl::Other | AgentUrl::OtherCloud);

        // The task's override is inherited only for the very same model at the same URL.
        let mut extra_params = custom.extra_params.as_object().unwrap_or(&self.extra_params).clone();
        let inherits_extra_params = !custom.extra_params.is_object();
        let is_other_deployment = platform != self.platform || *model != self.model || has_other_url;
        if inherits_extra_params && is_other_deployment {
            extra_params.shift_remove("model_capability");
        }

        // A blank `api_mode` counts as none here. Only the check at a task's start rejects one, and that
        // check never looks at a custom agent.
        if extra_params.get("api_mode").is_some_and(is_blank) {
            extra_params.shift_remove("api_mode");
        }

        Self {
            platform: platform.to_owned(),
            model: model.clone(),
            codex: self.codex && !custom.own_key,
            cloud: if has_other_url { custom.url == AgentUrl::OtherCloud } else { self.cloud },
            config: custom.config.as_object().unwrap_or(&self.config).clone(),
            extra_params,
        }
    }

    /// Builds the request of a custom agent that has these settings.
    ///
    /// Such an agent gets no effort from its task. It sends one only if its configuration has one.
    pub fn build_custom(
        &self,
        catalog: Option<&Catalog>,
        has_tools: bool,
        rules: &Rules,
    ) -> Result<BuiltRequest, BuildFailure> {
        let choice = self.model_choice(has_tools || self.configures_tools());
        // A pin is what Eigent fixed about the model when the task started. A custom agent doesn't get it.
        let (task_effort, task_pin) = (None, None);
        request::build(catalog, &choice, &self.merged_config(), task_effort, task_pin, rules)
    }
}

/// Whether a value is null, or a string of nothing but whitespace.
fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| names::strip(text).is_empty())
}

/// Whether Python would treat the value as true.
fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
    }
}
