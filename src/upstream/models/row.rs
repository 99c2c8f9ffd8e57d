//! A `[[model]]` row as it is written in the built-in table or in a team's `modelcap.toml`. A team's row adds
//! a model, corrects a known one, or describes a single deployment. `docs/models.md` explains the keys to
//! users.
//!
//! For example, a row with `name = "azure/prod-luna-eu"` and `efforts = ["low", "high"]` says that this one
//! deployment takes only those two efforts.

use serde::Deserialize;
use toml_edit::Value;

use super::model::{ModelFacts, NeedsResponses, OtherEfforts, ToolsWithoutEffort};
use crate::upstream::eigent::{Effort, Scope, Transport};
use crate::upstream::platforms;

/// One row. A key that is left out keeps the value of the model that the row corrects. The fields without a
/// comment mean the same as in [`ModelFacts`].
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
    pub maker: Option<String>,
    pub efforts: Option<Vec<Effort>>,
    /// The efforts that only some sources give the model.
    pub disputed: Option<Vec<Effort>>,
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
    /// The deployment that the row describes, if its name starts with a platform and a slash.
    pub fn deployment(&self) -> Option<Scope> {
        let (prefix, name) = self.name.trim().split_once('/')?;
        let platform = platforms::all().find(|platform| platform.name.eq_ignore_ascii_case(prefix))?;
        Some(Scope::new(platforms::resolve_alias(platform.name), name))
    }

    /// The keys and values to write to `modelcap.toml`, in order. They cover only what can be learned by
    /// asking a deployment, so `maker`, for example, is never among them.
    pub fn toml_values(&self) -> Vec<(&'static str, Value)> {
        let mut values = vec![("name", Value::from(&self.name))];
        if let Some(base) = &self.while_it_runs {
            values.push(("while_it_runs", Value::from(base)));
        }
        if let Some(efforts) = &self.efforts {
            values.push(("efforts", toml_list(efforts)));
        }
        if let Some(disputed) = &self.disputed
            && !disputed.is_empty()
        {
            values.push(("disputed", toml_list(disputed)));
        }
        if let Some(responses_only) = self.responses_only {
            values.push(("responses_only", Value::from(responses_only)));
        }
        if let Some(chat_only) = self.chat_only {
            values.push(("chat_only", Value::from(chat_only)));
        }
        if let Some(transport) = self.tools {
            values.push(("tools", Value::from(transport.as_str())));
        }
        if self.tools == Some(Transport::Responses)
            && self.tools_without_effort == Some(ToolsWithoutEffort::Work)
        {
            values.push(("tools_without_effort", Value::from("work")));
        }
        if let Some(keeps_responses) = self.keeps_responses {
            values.push(("keeps_responses", Value::from(keeps_responses)));
        }
        values
    }

    /// Whether this row already has every key and value that `other` would write.
    pub fn has_all_values_of(&self, other: &Self) -> bool {
        let own_lines = self.toml_lines();
        other.toml_lines().iter().all(|line| own_lines.contains(line))
    }

    /// The row as it is written in `modelcap.toml`.
    pub fn to_toml(&self) -> String {
        format!("[[model]]\n{}", self.toml_lines().join("\n"))
    }

    fn toml_lines(&self) -> Vec<String> {
        self.toml_values()
            .iter()
            .map(|(key, value)| format!("{key} = {value}"))
            .collect()
    }

    /// The row cut down to `keeps_responses`, which is about the server and so still holds when the
    /// deployment moves to another model. `None` if the row doesn't set it.
    ///
    /// `chat_only` still holds too, but it is no part of [`ModelFacts`], so the caller applies it itself.
    pub(super) fn only_about_server(&self) -> Option<Self> {
        let keeps_responses = self.keeps_responses?;
        Some(Self { name: self.name.clone(), keeps_responses: Some(keeps_responses), ..Self::default() })
    }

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

    fn needs_responses(&self) -> Option<NeedsResponses> {
        if self.responses_only == Some(true) {
            Some(NeedsResponses::Always)
        } else if self.tools == Some(Transport::Responses) {
            Some(NeedsResponses::ForTools(self.tools_without_effort.unwrap_or_default()))
        } else {
            None
        }
    }

    /// The model that a row of the built-in table describes.
    pub(super) fn into_built_in_model(self) -> ModelFacts {
        ModelFacts {
            needs_responses: self.needs_responses(),
            name: self.name,
            spellings: self.spellings,
            maker: self.maker,
            efforts: self.efforts,
            disputed: self.disputed.unwrap_or_default(),
            default: self.default,
            other_efforts: self.other_efforts,
            keeps_responses: self.keeps_responses,
            sources: self.sources,
            checked: self.checked,
            // Built-in facts hold only where the maker serves the model. A team's hold on every platform.
            efforts_hold_anywhere: false,
            transports_hold_anywhere: false,
        }
    }

    /// The model that a team's row describes: what the row says, on top of the known model if there is one.
    pub(super) fn applied_to(&self, known_model: Option<&ModelFacts>) -> ModelFacts {
        let mut model = match known_model {
            Some(known_model) => known_model.clone(),
            None => ModelFacts { name: self.name.trim().to_owned(), ..ModelFacts::default() },
        };

        // A team's list of efforts is taken as complete, unless the keys further down say otherwise.
        if let Some(efforts) = &self.efforts {
            let ascending = Effort::ALL.into_iter().filter(|effort| efforts.contains(effort)).collect();
            model.efforts = Some(ascending);
            model.disputed.clear();
            model.other_efforts = Some(OtherEfforts::Rejected);
            model.efforts_hold_anywhere = true;
        }
        if self.responses_only.is_some() || self.tools.is_some() {
            model.needs_responses = self.needs_responses();
            model.transports_hold_anywhere = true;
        }

        model.spellings.extend_from_slice(&self.spellings);
        model.maker = self.maker.clone().or(model.maker);
        model.disputed = self.disputed.clone().unwrap_or(model.disputed);
        model.default = self.default.or(model.default);
        model.other_efforts = self.other_efforts.or(model.other_efforts);
        model.keeps_responses = self.keeps_responses.or(model.keeps_responses);

        // The known model's sources and date are never kept.
        model.sources =
            if self.sources.is_empty() { vec!["modelcap.toml".to_owned()] } else { self.sources.clone() };
        model.checked.clone_from(&self.checked);
        model
    }
}

fn toml_list(efforts: &[Effort]) -> Value {
    efforts.iter().map(|effort| effort.as_str()).collect()
}
