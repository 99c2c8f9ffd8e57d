//! What the user asks the inspector: a model, an effort, and the settings of a request to Eigent and of a
//! call to Deuz. The fields hold what was typed, valid or not, so that a form can edit them. There is no
//! field for a key or a URL.
//!
//! *Deuz* is a TypeScript library that calls the same models as Eigent. An *override* is one entry that takes
//! the place of the catalog for one model.

use serde_json::Value;

use crate::base::redact::Shown;
use crate::upstream::deuz::{CapabilityOverrides, Options, Protocol};
use crate::upstream::eigent::agent::{AgentKind, CustomSettings, ProviderSettings};
use crate::upstream::eigent::{ModelChoice, managed};
use crate::upstream::models::Models;
use crate::upstream::platforms;

/// One question, which is put to both Eigent and Deuz.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The platform as a request spells it, before Eigent turns an alias such as `z.ai` into `zhipuai`.
    pub platform: String,
    pub model: String,
    /// The known model that the user says this deployment runs.
    pub base: Option<String>,
    /// The effort as typed. `None` asks for no effort, whereas an empty text is rejected.
    pub effort: Option<String>,
    /// Whether the request has function tools.
    pub tools: bool,
    /// Whether the user is signed in with a Codex subscription.
    pub codex: bool,
    /// Whether the request goes through Eigent Cloud.
    pub cloud: bool,
    /// `extra_params.api_mode`, or null if it isn't set. Eigent rejects anything but the name of a transport,
    /// which is Chat Completions or Responses.
    pub api_mode: Value,
    /// The override's entry, or null if there is no override.
    pub capability_override: Value,
    /// Model Parameters, which a request carries as `model_config_dict`. It should be an object or null.
    pub config: Value,
    /// The request's `extra_params`, which should be an object or null. The fields `api_mode` and
    /// `capability_override` replace its keys where they are set.
    pub extra_params: Value,
    /// Which agent the question is about: one that uses the task's model, a *custom* agent with model
    /// settings of its own, or a *managed* agent, which is a preview feature of Eigent that accepts far fewer
    /// settings.
    pub agent: AgentKind,
    /// The custom agent's own settings. They are only read if `agent` is [`AgentKind::Custom`].
    pub custom: CustomSettings,
    /// Deuz's id for the provider. If it's `None`, it follows from the platform.
    pub deuz_provider: Option<String>,
    /// The API that Deuz calls. If it's `None`, the inspector chooses one.
    pub deuz_protocol: Option<Protocol>,
    /// The options of Deuz's call. Their `effort` and `tools` are ignored in favour of the question's.
    pub options: Options,
    /// The capabilities that the user states for the model, in place of those in Deuz's table.
    pub claims: CapabilityOverrides,
}

impl Default for Question {
    fn default() -> Self {
        Self::new("", "")
    }
}

impl Question {
    /// A question with no effort and no settings. It has tools, since Eigent checks every task as if it had
    /// them.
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
            agent: AgentKind::Task,
            custom: CustomSettings::default(),
            deuz_provider: None,
            deuz_protocol: None,
            options: Options::default(),
            claims: CapabilityOverrides::default(),
        }
    }

    /// The same question about another model. What only fits this model, such as its override, is left out.
    pub fn about_model(&self, platform: &str, model: &str) -> Self {
        Self {
            platform: platform.to_owned(),
            model: model.to_owned(),
            base: None,
            deuz_provider: None,
            deuz_protocol: None,
            claims: CapabilityOverrides::default(),
            ..self.without_override()
        }
    }

    /// The same question without an override, whether that was in its own field or in `extra_params`.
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

    /// The task's model, and the settings with which Eigent looks it up.
    pub fn task_choice(&self) -> ModelChoice {
        let task = self.task_settings();
        if self.agent == AgentKind::Managed {
            return managed::model_choice(&task);
        }
        // For a custom agent, `self.tools` describes only that agent, and its task is still checked with
        // tools. Eigent also counts any tools that are listed in the task's configuration.
        let has_tools = self.tools || self.custom_agent().is_some() || task.configures_tools();
        task.model_choice(has_tools)
    }

    /// The table of known models, told which model this deployment runs if the user has named one in `base`.
    pub(super) fn models_with_base(&self, models: &Models) -> Models {
        match &self.base {
            Some(base) => models.with_chosen_base(self.task_choice().scope(), base),
            None => models.clone(),
        }
    }

    /// The task's model settings, as Eigent reads them from a request.
    pub(super) fn task_settings(&self) -> ProviderSettings {
        let mut extra_params = self.extra_params.as_object().cloned().unwrap_or_default();
        if !self.api_mode.is_null() {
            extra_params.insert("api_mode".to_owned(), self.api_mode.clone());
        }
        if !self.capability_override.is_null() {
            extra_params.insert("model_capability".to_owned(), self.capability_override.clone());
        }

        ProviderSettings {
            platform: platforms::resolve_alias(&self.platform).to_owned(),
            model: self.model.clone(),
            codex: self.codex,
            cloud: self.cloud,
            config: self.config.as_object().cloned().unwrap_or_default(),
            extra_params,
        }
    }

    /// The custom agent's settings, if the question is about a custom agent that has any of its own.
    pub(super) fn custom_agent(&self) -> Option<&CustomSettings> {
        if self.agent == AgentKind::Custom && self.custom.is_custom() { Some(&self.custom) } else { None }
    }

    /// Whether the question is about the task's own agent. A custom agent with no settings counts as that.
    pub(super) fn is_about_tasks_own_agent(&self) -> bool {
        self.agent != AgentKind::Managed && self.custom_agent().is_none()
    }

    /// The name of the first field that should be an object or null, but holds something else.
    pub(super) fn malformed_field(&self) -> Option<&'static str> {
        let mut fields = vec![("model_config_dict", &self.config), ("extra_params", &self.extra_params)];
        if let Some(custom) = self.custom_agent() {
            fields.push(("the custom agent's model_config_dict", &custom.config));
            fields.push(("the custom agent's extra_params", &custom.extra_params));
        }

        for (name, value) in fields {
            if !value.is_null() && !value.is_object() {
                return Some(name);
            }
        }
        None
    }
}
