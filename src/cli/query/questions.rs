//! The questions about Eigent that `modelcap query` takes, as a script writes them.
//!
//! Unknown keys are errors. A misspelt key would otherwise pass for an absent one, and change the answer
//! without a word.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use crate::base::error::ErrorMessage;
use crate::upstream::eigent::request::{Config, PinnedEffort};
use crate::upstream::eigent::{Effort, ModelChoice, Rules};

/// What a script asks about one task, such as `{"platform": "openai", "model": "gpt-5", "effort": "high"}`.
/// The name of this type appears in serde's error messages.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    /// The catalog's file. Without it, the built-in catalog applies.
    pub catalog: Option<PathBuf>,
    platform: String,
    model: String,
    /// "codex_subscription", if the user signed in with a Codex subscription.
    auth_source: Option<String>,
    /// The API that the request asks for, Chat Completions or Responses. Any JSON is taken here, and judged
    /// as Eigent would.
    #[serde(default)]
    api_mode: Value,
    /// Whether the task has function tools. The default is yes.
    tools: Option<bool>,
    /// Whether the task goes through Eigent Cloud. The default is no.
    cloud: Option<bool>,
    /// One entry that takes the place of the catalog for this model, or null.
    #[serde(default, rename = "override")]
    capability_override: Value,
    effort: Option<String>,
    /// The user's Model Parameters, the JSON in Eigent's settings that goes into each request.
    model_config: Option<Config>,
    /// The effort and the API that Eigent fixed for the task at its start. Only `query request` uses them.
    pub pinned: Option<PinnedEffort>,
    /// A version of Eigent. In a [`ResumeQuestion`], `attempt` and `current` may name different versions, to
    /// ask about a task that is resumed after an upgrade.
    #[serde(default)]
    pub eigent: Value,
}

/// A question's task, in the types that Modelcap's simulation of Eigent takes.
pub struct TaskRequest {
    pub choice: ModelChoice,
    pub effort: Option<Effort>,
    pub config: Config,
}

impl Asked {
    /// The task that is asked about. `None` if Eigent would call its request malformed, because the
    /// `auth_source` or the effort is unknown.
    pub fn task(&self) -> Option<TaskRequest> {
        let codex = match self.auth_source.as_deref() {
            None => false,
            Some("codex_subscription") => true,
            Some(_) => return None,
        };
        let effort = match &self.effort {
            Some(name) => Some(Effort::parse_lenient(name)?),
            None => None,
        };

        let choice = ModelChoice {
            codex,
            api_mode: self.api_mode.clone(),
            tools: self.tools.unwrap_or(true),
            cloud: self.cloud.unwrap_or(false),
            capability_override: self.capability_override.clone(),
            ..ModelChoice::new(&self.platform, &self.model)
        };
        Some(TaskRequest { choice, effort, config: self.model_config.clone().unwrap_or_default() })
    }
}

/// Asks whether a task that started in one situation may resume in another.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResumeQuestion {
    /// The catalog when the task started. `None` is the built-in one.
    pub before: Option<PathBuf>,
    /// The catalog when it is resumed. `None` is the built-in one.
    pub after: Option<PathBuf>,
    /// The request that started the task.
    pub attempt: Asked,
    /// The request that resumes it.
    pub current: Asked,
}

/// The rules that a question's `eigent` key chooses, or `default_rules` if that is null or absent.
pub fn rules_for_version(version: &Value, default_rules: &Rules) -> Result<Rules, ErrorMessage> {
    if version.is_null() {
        return Ok(default_rules.clone());
    }
    // A value that isn't a string gets the same error as an empty version.
    let version = version.as_str().unwrap_or_default();
    Rules::of_version(version).map_err(|reason| ErrorMessage::from(reason).context("eigent"))
}
