//! What a caller can ask of one call.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Effort, Mode, PromptCaching};

/// The one function tool that a call with tools offers.
pub const TOOL: &str = "lookup";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object of call options")]
pub struct Options {
    pub effort: Option<Effort>,
    pub temperature: Option<f64>,
    pub top_p: Option<f64>,
    pub max_output_tokens: Option<u64>,
    #[serde(skip_serializing_if = "Not::not")]
    pub tools: bool,
    pub tool_choice: Option<ToolChoice>,
    /// Any mode makes the call a structured one.
    pub mode: Option<Mode>,
    pub prompt_caching: Option<PromptCaching>,
    pub store: Option<bool>,
    /// The call runs under a token or USD budget. Its rule rests on Deuz's documentation alone.
    #[serde(skip_serializing_if = "Not::not")]
    pub budgeted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum ToolChoice {
    Auto,
    None,
    Required,
    /// The offered tool, by its name.
    Named,
}

impl ToolChoice {
    pub const ALL: [Self; 4] = [Self::Auto, Self::None, Self::Required, Self::Named];
}

impl From<ToolChoice> for Value {
    fn from(choice: ToolChoice) -> Self {
        if choice == ToolChoice::Named {
            json!({"type": "tool", "toolName": TOOL})
        } else {
            choice.to_string().into()
        }
    }
}

impl fmt::Display for ToolChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::None => "none",
            Self::Required => "required",
            Self::Named => "named",
        })
    }
}

impl TryFrom<Value> for ToolChoice {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|choice| Value::from(*choice) == value);
        found
            .ok_or_else(|| format!("toolChoice must be auto, none, required or {}", Value::from(Self::Named)))
    }
}
