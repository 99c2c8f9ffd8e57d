//! A `[[model]]` row as it is written, in the built-in table or in a team's `modelcap.toml`.

use serde::Deserialize;

use super::model::{Model, NeedsResponses, OtherEfforts, ToolsWithoutEffort};
use crate::upstream::eigent::{Effort, Scope, Transport};
use crate::upstream::platforms;

/// A key that is left out keeps the value of the model that the row corrects.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelRow {
    /// A model, or one deployment as `PLATFORM/NAME`.
    pub name: String,
    /// For a deployment: the base that the row describes. It no longer counts once the deployment runs another.
    pub while_it_runs: Option<String>,
    #[serde(default)]
    pub spellings: Vec<String>,
    pub maker: Option<String>,
    pub efforts: Option<Vec<Effort>>,
    pub disputed: Option<Vec<Effort>>,
    pub default: Option<Effort>,
    pub other_efforts: Option<OtherEfforts>,
    pub responses_only: Option<bool>,
    /// For a deployment: whether its server lacks Responses.
    pub chat_only: Option<bool>,
    pub tools: Option<Transport>,
    pub tools_without_effort: Option<ToolsWithoutEffort>,
    pub keeps_responses: Option<bool>,
    #[serde(default)]
    pub sources: Vec<String>,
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
    /// The deployment that it describes, if its name starts with a platform.
    pub fn deployment(&self) -> Option<Scope> {
        let (platform, name) = self.name.trim().split_once('/')?;
        let platform = platforms::all().find(|known| known.name.eq_ignore_ascii_case(platform))?;
        Some(Scope::new(platforms::alias(platform.name), name))
    }

    /// Those that are set, of the keys that an endpoint can show.
    pub fn keys(&self) -> Vec<(&'static str, toml_edit::Value)> {
        let list =
            |efforts: &Vec<Effort>| toml_edit::Value::from_iter(efforts.iter().map(|effort| effort.as_str()));
        let works_without = self.tools_without_effort == Some(ToolsWithoutEffort::Work)
            && self.tools == Some(Transport::Responses);
        let keys = [
            ("name", Some(self.name.as_str().into())),
            ("while_it_runs", self.while_it_runs.as_deref().map(Into::into)),
            ("efforts", self.efforts.as_ref().map(list)),
            ("disputed", self.disputed.as_ref().filter(|disputed| !disputed.is_empty()).map(list)),
            ("responses_only", self.responses_only.map(Into::into)),
            ("chat_only", self.chat_only.map(Into::into)),
            ("tools", self.tools.map(|transport| transport.as_str().into())),
            ("tools_without_effort", works_without.then(|| "work".into())),
            ("keeps_responses", self.keeps_responses.map(Into::into)),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    pub fn says_all_of(&self, other: &Self) -> bool {
        let own = self.keys();
        other.keys().iter().all(|(key, value)| {
            own.iter()
                .any(|(own_key, own_value)| own_key == key && own_value.to_string() == value.to_string())
        })
    }

    /// As `modelcap.toml` has it.
    pub fn to_toml(&self) -> String {
        let lines: String = self.keys().iter().map(|(key, value)| format!("\n{key} = {value}")).collect();
        format!("[[model]]{lines}")
    }

    /// What still holds when the deployment moves to another model.
    pub(super) fn about_the_server(&self) -> Option<Self> {
        let keeps_responses = Some(self.keeps_responses?);
        Some(Self { name: self.name.clone(), keeps_responses, ..Self::default() })
    }

    pub(super) fn check(&self) -> Result<(), RowFault> {
        if self.name.trim().is_empty() || self.deployment().is_some_and(|scope| scope.model.is_empty()) {
            return Err(RowFault::Unnamed);
        }
        if (self.while_it_runs.is_some() || self.chat_only.is_some()) && self.deployment().is_none() {
            return Err(RowFault::NoDeployment);
        }
        if self.responses_only == Some(true) && self.tools == Some(Transport::Chat) {
            return Err(RowFault::ToolsWithoutChat);
        }
        let Some(efforts) = &self.efforts else { return Ok(()) };
        if self.default.is_some_and(|default| !efforts.contains(&default)) {
            return Err(RowFault::DefaultNotTaken);
        }
        if self.disputed.iter().flatten().any(|disputed| efforts.contains(disputed)) {
            return Err(RowFault::TakenAndDisputed);
        }
        Ok(())
    }

    fn needs_responses(&self) -> Option<NeedsResponses> {
        match (self.responses_only, self.tools) {
            (Some(true), _) => Some(NeedsResponses::Always),
            (_, Some(Transport::Responses)) => {
                Some(NeedsResponses::ForTools(self.tools_without_effort.unwrap_or_default()))
            }
            _ => None,
        }
    }

    /// For a row of the built-in table.
    pub(super) fn into_model(self) -> Model {
        Model {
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
            ..Model::default()
        }
    }

    /// For a team's row: what it says, on top of what was known.
    pub(super) fn correcting(&self, known: Option<&Model>) -> Model {
        let unknown = || Model { name: self.name.trim().to_owned(), ..Model::default() };
        let mut model = known.cloned().unwrap_or_else(unknown);
        if let Some(efforts) = &self.efforts {
            model.efforts = Some(Effort::ALL.into_iter().filter(|effort| efforts.contains(effort)).collect());
            model.disputed.clear();
            model.other_efforts = Some(OtherEfforts::Rejected);
            model.efforts_hold_anywhere = true;
        }
        if self.responses_only.is_some() || self.tools.is_some() {
            model.needs_responses = self.needs_responses();
            model.transports_hold_anywhere = true;
        }
        model.spellings.extend(self.spellings.iter().cloned());
        model.maker = self.maker.clone().or(model.maker);
        model.disputed = self.disputed.clone().unwrap_or(model.disputed);
        model.default = self.default.or(model.default);
        model.other_efforts = self.other_efforts.or(model.other_efforts);
        model.keeps_responses = self.keeps_responses.or(model.keeps_responses);
        model.sources =
            if self.sources.is_empty() { vec!["modelcap.toml".to_owned()] } else { self.sources.clone() };
        model.checked.clone_from(&self.checked);
        model
    }
}
