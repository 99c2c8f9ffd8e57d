//! The questions about Eigent, as a script writes them.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use crate::base::error::ErrorMessage;
use crate::upstream::eigent::request::{Config, Pin};
use crate::upstream::eigent::{Effort, ModelChoice, Rules};

/// A misspelt key must not pass for an absent one, since it would change the answer in silence.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    pub catalog: Option<PathBuf>,
    platform: String,
    model: String,
    auth_source: Option<String>,
    #[serde(default)]
    api_mode: Value,
    tools: Option<bool>,
    cloud: Option<bool>,
    #[serde(default, rename = "override")]
    capability_override: Value,
    effort: Option<String>,
    model_config: Option<Config>,
    pub pinned: Option<Pin>,
    /// Lets the two halves of a Resume question lie on either side of an upgrade.
    #[serde(default)]
    pub eigent: Value,
}

pub struct TaskQuestion {
    pub selection: ModelChoice,
    pub effort: Option<Effort>,
    pub config: Config,
}

impl Asked {
    /// `None` if Eigent would call the request malformed.
    pub fn task(&self) -> Option<TaskQuestion> {
        let codex = match self.auth_source.as_deref() {
            Some(source) => (source == "codex_subscription").then_some(true)?,
            None => false,
        };
        let effort = match &self.effort {
            Some(text) => Some(Effort::requested(text)?),
            None => None,
        };
        let selection = ModelChoice {
            codex,
            api_mode: self.api_mode.clone(),
            tools: self.tools.unwrap_or(true),
            cloud: self.cloud.unwrap_or(false),
            capability_override: self.capability_override.clone(),
            ..ModelChoice::new(&self.platform, &self.model)
        };
        Some(TaskQuestion { selection, effort, config: self.model_config.clone().unwrap_or_default() })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resume {
    pub before: Option<PathBuf>,
    pub after: Option<PathBuf>,
    pub attempt: Asked,
    pub current: Asked,
}

/// The rules that a question's `eigent` key chooses.
pub fn chosen(version: &Value, otherwise: &Rules) -> Result<Rules, ErrorMessage> {
    if version.is_null() {
        return Ok(otherwise.clone());
    }
    Rules::of_version(version.as_str().unwrap_or_default())
        .map_err(|known| ErrorMessage::from(known).context("eigent"))
}
