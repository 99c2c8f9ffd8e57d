//! A `[[model]]` row as it is written in the built-in table or in a team's `modelcap.toml`. A team's row adds
//! a model, corrects a known one, or describes a single deployment. `docs/models.md` explains the keys to
//! users.
//!
//! For example, a row with `name = "azure/prod-luna-eu"` and `efforts = ["low", "high"]` says that this one
//! deployment takes only those two efforts. A *deployment* is a model under a team's own name on one
//! platform.
//!
//! This file defines and checks a row. `row_facts` applies it to a model, and `row_toml` writes it.

use serde::Deserialize;

use super::model::{OtherEfforts, ToolsWithoutEffort};
use crate::upstream::eigent::{Effort, Scope, Transport};
use crate::upstream::platforms;

/// One row. A key that is left out keeps the value of the model that the row corrects.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelRow {
    /// The name of a model, or of one deployment as `PLATFORM/NAME`.
    pub name: String,
    /// For a deployment: the model that the row describes. Once the deployment runs another model, only
    /// `keeps_responses` and `chat_only` still count.
    pub while_it_runs: Option<String>,
    /// Other names for the same model.
    #[serde(default)]
    pub spellings: Vec<String>,
    /// The company that trained the model.
    pub maker: Option<String>,
    /// The efforts that the model takes. An empty list says that it takes none.
    pub efforts: Option<Vec<Effort>>,
    /// The efforts that only some sources give the model.
    pub disputed: Option<Vec<Effort>>,
    /// The effort that the provider uses when it is sent none.
    pub default: Option<Effort>,
    /// What the provider does with an effort that isn't in `efforts`.
    pub other_efforts: Option<OtherEfforts>,
    /// Whether the model lacks Chat Completions.
    pub responses_only: Option<bool>,
    /// For a deployment: whether its server lacks Responses.
    pub chat_only: Option<bool>,
    /// The API that a request with tools needs: Chat Completions or Responses.
    pub tools: Option<Transport>,
    /// If `tools` is Responses: whether tools still work on Chat Completions when no effort is sent.
    pub tools_without_effort: Option<ToolsWithoutEffort>,
    /// Whether the server remembers a task's earlier turns on Responses.
    pub keeps_responses: Option<bool>,
    /// Where these facts are from.
    #[serde(default)]
    pub sources: Vec<String>,
    /// The date on which the sources were read.
    pub checked: Option<String>,
}

/// Why a team's row can't be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowFault {
    #[error("this model needs a name")]
    Unnamed,
    #[error("this model isn't built in, so it needs `efforts`. Write [] if it takes none")]
    NoEfforts,
    #[error("`default` must be one of the model's efforts")]
    DefaultNotTaken,
    #[error("an effort can't be in both `efforts` and `disputed`")]
    TakenAndDisputed,
    #[error("a model with `responses_only` can't take tools on chat_completions")]
    ToolsWithoutChat,
    #[error("`while_it_runs` and `chat_only` are for one deployment, named as PLATFORM/NAME")]
    NoDeployment,
    #[error("an earlier row describes the same model. Merge the two")]
    Repeated,
}

impl ModelRow {
    /// Finds the faults that can be seen from this row alone.
    pub(super) fn check(&self) -> Result<(), RowFault> {
        let deployment = self.deployment();
        let names_only_a_platform = deployment.as_ref().is_some_and(|scope| scope.model.is_empty());
        if self.name.trim().is_empty() || names_only_a_platform {
            return Err(RowFault::Unnamed);
        }

        let has_deployment_keys = self.while_it_runs.is_some() || self.chat_only.is_some();
        if has_deployment_keys && deployment.is_none() {
            return Err(RowFault::NoDeployment);
        }
        if self.responses_only == Some(true) && self.tools == Some(Transport::Chat) {
            return Err(RowFault::ToolsWithoutChat);
        }
        self.check_efforts()
    }

    /// Checks `default` and `disputed` against the row's own `efforts`, if it has any.
    fn check_efforts(&self) -> Result<(), RowFault> {
        let Some(efforts) = &self.efforts else { return Ok(()) };
        if let Some(default) = self.default
            && !efforts.contains(&default)
        {
            return Err(RowFault::DefaultNotTaken);
        }
        if let Some(disputed) = &self.disputed
            && disputed.iter().any(|effort| efforts.contains(effort))
        {
            return Err(RowFault::TakenAndDisputed);
        }
        Ok(())
    }

    /// The deployment that the row describes, if its name starts with a platform and a slash.
    pub fn deployment(&self) -> Option<Scope> {
        let (prefix, name) = self.name.trim().split_once('/')?;
        let platform = platforms::all().find(|platform| platform.name.eq_ignore_ascii_case(prefix))?;
        Some(Scope::new(platforms::resolve_alias(platform.name), name))
    }

    /// The row cut down to `keeps_responses`, which is about the server and so still holds when the
    /// deployment moves to another model. `None` if the row doesn't set it.
    ///
    /// `chat_only` still holds too, but it is no part of a model's facts, so the caller applies it itself.
    pub(super) fn only_about_server(&self) -> Option<Self> {
        let keeps_responses = self.keeps_responses?;
        Some(Self { name: self.name.clone(), keeps_responses: Some(keeps_responses), ..Self::default() })
    }
}
