//! The settings that each kind of agent is built from.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::request::{self, BuildFailure, Built, Config};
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Agent {
    #[default]
    Task,
    Custom,
    Managed,
}

impl Agent {
    pub const ALL: [Self; 3] = [Self::Task, Self::Custom, Self::Managed];

    pub fn label(self) -> &'static str {
        match self {
            Self::Task => "The task's own",
            Self::Custom => "Custom",
            Self::Managed => "Managed",
        }
    }
}

/// All that matters about a custom agent's `api_url`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Url {
    #[default]
    Inherited,
    /// Its own, but equal to the task's.
    Same,
    Other,
    /// Not the task's, and Eigent Cloud.
    #[serde(rename = "cloud")]
    OtherCloud,
}

impl Url {
    pub const ALL: [Self; 4] = [Self::Inherited, Self::Same, Self::Other, Self::OtherCloud];

    pub fn of(own: Option<&str>, task: Option<&str>) -> Self {
        match own {
            None => Self::Inherited,
            Some(_) if own == task => Self::Same,
            Some(own) if names::is_cloud(own) => Self::OtherCloud,
            Some(_) => Self::Other,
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

/// An agent's `custom_model_config`, without its key and URL. `None` and null are inherited from the task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Custom {
    pub platform: Option<String>,
    pub model: Option<String>,
    pub own_key: bool,
    #[serde(rename = "location")]
    pub url: Url,
    pub config: Value,
    pub extra_params: Value,
}

impl Custom {
    /// With no field set, the agent is the task's own.
    pub fn is_custom(&self) -> bool {
        *self != Self::default()
    }
}

/// The model fields of a request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Provider {
    /// After aliasing.
    pub platform: String,
    pub model: String,
    pub codex: bool,
    pub cloud: bool,
    /// `model_config_dict`.
    pub config: Config,
    pub extra_params: Config,
}

impl Provider {
    pub fn selection(&self, tools: bool) -> ModelChoice {
        let extra = |key| self.extra_params.get(key).cloned().unwrap_or_default();
        ModelChoice {
            platform: self.platform.clone(),
            model: self.model.clone(),
            codex: self.codex,
            api_mode: extra("api_mode"),
            tools,
            cloud: self.cloud,
            capability_override: extra("model_capability"),
        }
    }

    /// Loose keys of `extra_params`, under its own `model_config_dict`, under the request's.
    pub fn merged(&self) -> Config {
        let is_loose = |(key, value): &(&String, &Value)| {
            let is_read_elsewhere =
                matches!(key.as_str(), "model_capability" | "api_mode" | "model_config_dict");
            !is_blank(value) && !is_read_elsewhere && !CLIENT_KEYS.contains(&key.as_str())
        };
        let nested = self.extra_params.get("model_config_dict").and_then(Value::as_object);
        let layers = self.extra_params.iter().filter(is_loose).chain(nested.into_iter().flatten());
        layers
            .chain(&self.config)
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect()
    }

    /// Tools in the configuration count as the agent's.
    pub fn configures_tools(&self) -> bool {
        let config = self.merged();
        let inner = config.get("extra_body").and_then(|body| body.get("tools"));
        config.get("tools").into_iter().chain(inner).any(is_truthy)
    }

    /// The settings of a custom agent in this task. The two objects are inherited or replaced whole.
    pub fn customised(&self, custom: &Custom) -> Self {
        let platform = custom.platform.as_deref().map_or(&*self.platform, platforms::alias);
        let model = custom.model.as_ref().unwrap_or(&self.model);
        let elsewhere = matches!(custom.url, Url::Other | Url::OtherCloud);
        let mut extra_params = custom.extra_params.as_object().unwrap_or(&self.extra_params).clone();
        if !custom.extra_params.is_object()
            && (platform != self.platform || *model != self.model || elsewhere)
        {
            extra_params.shift_remove("model_capability");
        }
        // Only admission refuses a blank one, and it never looks at a custom agent.
        extra_params.retain(|key, value| key != "api_mode" || !is_blank(value));
        Self {
            platform: platform.to_owned(),
            model: model.clone(),
            codex: self.codex && !custom.own_key,
            cloud: if elsewhere { custom.url == Url::OtherCloud } else { self.cloud },
            config: custom.config.as_object().unwrap_or(&self.config).clone(),
            extra_params,
        }
    }

    /// A custom agent's request, which gets no pin and no effort from its task.
    pub fn build_custom(
        &self,
        catalog: Option<&Catalog>,
        tools: bool,
        rules: &Rules,
    ) -> Result<Built, BuildFailure> {
        let selection = self.selection(tools || self.configures_tools());
        request::build(catalog, &selection, &self.merged(), None, None, rules)
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| names::strip(text).is_empty())
}

/// Python's sense of "not empty".
fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(yes) => *yes,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
    }
}
