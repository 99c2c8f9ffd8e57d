//! What is asked, as plain fields that a form edits. It has no place for a key or a URL.

use serde_json::Value;

use crate::base::redact::Shown;
use crate::upstream::deuz::{Claims, Options, Protocol};
use crate::upstream::eigent::agent::{Agent, Custom, Provider};
use crate::upstream::eigent::{ModelChoice, managed};
use crate::upstream::models::Models;
use crate::upstream::platforms;

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// As a request spells it, before aliasing.
    pub platform: String,
    pub model: String,
    /// The model that the user says it runs.
    pub base: Option<String>,
    /// As typed. `None` asks for no effort, whereas an empty text is rejected.
    pub effort: Option<String>,
    pub tools: bool,
    pub codex: bool,
    pub cloud: bool,
    /// Null is unset. Anything but a transport's name is rejected.
    pub api_mode: Value,
    /// The bare entry, or null.
    pub capability_override: Value,
    /// `model_config_dict`: an object or null.
    pub config: Value,
    /// An object or null. `api_mode` and `capability_override` replace its keys where they are set.
    pub extra_params: Value,
    pub agent: Agent,
    /// Read only if `agent` is custom.
    pub custom: Custom,
    /// `None` follows the platform.
    pub deuz_provider: Option<String>,
    pub deuz_protocol: Option<Protocol>,
    /// Its `effort` and `tools` are ignored in favour of the question's.
    pub options: Options,
    pub claims: Claims,
}

impl Default for Question {
    fn default() -> Self {
        Self::new("", "")
    }
}

impl Question {
    /// With tools, as Eigent admits every task.
    pub fn new(platform: &str, model: &str) -> Self {
        Self {
            platform: platform.to_owned(),
            model: model.to_owned(),
            base: None,
            effort: None,
            tools: true,
            codex: false,
            cloud: false,
            api_mode: Value::Null,
            capability_override: Value::Null,
            config: Value::Null,
            extra_params: Value::Null,
            agent: Agent::Task,
            custom: Custom::default(),
            deuz_provider: None,
            deuz_protocol: None,
            options: Options::default(),
            claims: Claims::default(),
        }
    }

    /// The same question about another model, without what belongs to this one.
    pub fn about(&self, platform: &str, model: &str) -> Self {
        Self {
            platform: platform.to_owned(),
            model: model.to_owned(),
            base: None,
            deuz_provider: None,
            deuz_protocol: None,
            claims: Claims::default(),
            ..self.without_override()
        }
    }

    pub fn without_override(&self) -> Self {
        let mut question = Self { capability_override: Value::Null, ..self.clone() };
        if let Some(extra_params) = question.extra_params.as_object_mut() {
            extra_params.shift_remove("model_capability");
        }
        question
    }

    /// `platform/model`, as typed.
    pub fn names(&self) -> Shown {
        Shown::name(&self.platform) + "/" + &Shown::name(&self.model)
    }

    /// What the task is resolved with.
    pub fn selection(&self) -> ModelChoice {
        let task = self.provider();
        if self.agent == Agent::Managed {
            return managed::selection(&task);
        }
        // A custom agent's lack of tools says nothing about its task, which is admitted with them.
        task.selection(self.tools || self.custom_agent().is_some() || task.configures_tools())
    }

    /// With the base that the user has named, if any.
    pub(super) fn knowing(&self, models: &Models) -> Models {
        match &self.base {
            Some(base) => models.with_base(self.selection().scope(), base),
            None => models.clone(),
        }
    }

    /// The task's settings.
    pub(super) fn provider(&self) -> Provider {
        let mut extra_params = self.extra_params.as_object().cloned().unwrap_or_default();
        for (key, value) in [("api_mode", &self.api_mode), ("model_capability", &self.capability_override)] {
            if !value.is_null() {
                extra_params.insert(key.to_owned(), value.clone());
            }
        }
        Provider {
            platform: platforms::alias(&self.platform).to_owned(),
            model: self.model.clone(),
            codex: self.codex,
            cloud: self.cloud,
            config: self.config.as_object().cloned().unwrap_or_default(),
            extra_params,
        }
    }

    pub(super) fn custom_agent(&self) -> Option<&Custom> {
        (self.agent == Agent::Custom && self.custom.is_custom()).then_some(&self.custom)
    }

    /// The first field that should hold an object and holds something else.
    pub(super) fn malformed(&self) -> Option<&'static str> {
        let mut fields = vec![("model_config_dict", &self.config), ("extra_params", &self.extra_params)];
        if let Some(custom) = self.custom_agent() {
            fields.push(("the custom agent's model_config_dict", &custom.config));
            fields.push(("the custom agent's extra_params", &custom.extra_params));
        }
        fields
            .into_iter()
            .find(|(_, value)| !value.is_null() && !value.is_object())
            .map(|(name, _)| name)
    }
}
