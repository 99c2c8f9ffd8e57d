//! The options that a caller of the Deuz SDK can set on one call, and their JSON form. Deuz is a TypeScript
//! library for calling models.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Effort, Mode, PromptCaching};

/// The name of the example tool that a call with tools offers.
pub const EXAMPLE_TOOL: &str = "lookup";

/// The options of one call. `None` means that the caller leaves the option out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object of call options")]
pub struct Options {
    pub effort: Option<Effort>,
    pub temperature: Option<f64>,
    pub top_p: Option<f64>,
    pub max_output_tokens: Option<u64>,
    /// Whether the call offers the example tool.
    #[serde(skip_serializing_if = "is_false")]
    pub tools: bool,
    pub tool_choice: Option<ToolChoice>,
    /// Setting any mode makes the call a structured one, which asks for an object rather than text.
    pub mode: Option<Mode>,
    pub prompt_caching: Option<PromptCaching>,
    /// Whether the provider is asked to keep the response.
    pub store: Option<bool>,
    /// Whether the call runs under a spending limit in tokens or USD. Such a call always sends a limit on
    /// output tokens, which is known only from Deuz's documentation.
    #[serde(skip_serializing_if = "is_false")]
    pub budgeted: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Whether the model may or must use a tool. In JSON, `Named` is an object and the others are strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum ToolChoice {
    Auto,
    None,
    Required,
    /// The model must use the example tool, which the call names.
    Named,
}

impl ToolChoice {
    pub const ALL: [Self; 4] = [Self::Auto, Self::None, Self::Required, Self::Named];

    fn as_str(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::None => "none",
            Self::Required => "required",
            Self::Named => "named",
        }
    }
}

impl fmt::Display for ToolChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl From<ToolChoice> for Value {
    fn from(choice: ToolChoice) -> Self {
        match choice {
            ToolChoice::Named => json!({"type": "tool", "toolName": EXAMPLE_TOOL}),
            _ => json!(choice.as_str()),
        }
    }
}

impl TryFrom<Value> for ToolChoice {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        for choice in Self::ALL {
            if Value::from(choice) == value {
                return Ok(choice);
            }
        }
        Err(format!("toolChoice must be auto, none, required or {}", Value::from(Self::Named)))
    }
}
