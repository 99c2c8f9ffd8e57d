//! The request fields and the efforts that an error may name.
//!
//! Errors spell a field in many ways, such as `top_p`, `topP` and "top p". Spellings here are compact, which
//! means in lower case and without spaces.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::tools::explain::cause::Cause;

/// The words that providers use as efforts, including some that Eigent lacks. None is the start of another.
pub const EFFORT_WORDS: [&str; 8] = ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra"];

pub fn is_effort_word(word: &str) -> bool {
    EFFORT_WORDS.contains(&word)
}

/// Whether a word is an effort, and can't be a verbosity or an image's detail as well.
pub fn is_effort_only_word(word: &str) -> bool {
    is_effort_word(word) && !matches!(word, "low" | "medium" | "high")
}

/// What a field sets. The rules in `wordings.toml` name these in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SettingKind {
    /// The kind for a clause that names no field.
    #[serde(rename = "none")]
    NoField,
    Effort,
    /// Thinking as a whole, which is also what a gateway turns an effort into.
    Thinking,
    /// Whether thinking is enabled, disabled or adaptive.
    ThinkingType,
    /// How many tokens the model may think for.
    Budget,
    /// Thinking in which the model decides how long to think.
    Adaptive,
    /// The temperature and its like.
    Sampling,
    /// The most tokens that the model may put out.
    Cap,
    ToolChoice,
    Verbosity,
}

impl SettingKind {
    /// The cause when a field of this kind is rejected, whatever its value.
    pub fn cause_if_rejected(self) -> Option<Cause> {
        match self {
            Self::Effort | Self::Thinking | Self::ThinkingType => Some(Cause::EffortParameterRejected),
            Self::Budget => Some(Cause::BudgetTokensRejected),
            Self::Adaptive => Some(Cause::AdaptiveThinkingRejected),
            Self::Sampling => Some(Cause::SamplingRejected),
            Self::Cap => Some(Cause::OutputCapParameter),
            Self::ToolChoice => Some(Cause::ForcedToolChoiceRejected),
            Self::Verbosity | Self::NoField => None,
        }
    }

    pub fn is_reasoning(self) -> bool {
        matches!(self, Self::Effort | Self::Thinking | Self::ThinkingType | Self::Budget | Self::Adaptive)
    }
}

/// A field of a request to a model.
#[derive(Debug, PartialEq, Eq)]
pub struct RequestField {
    /// The field's name as a request spells it.
    pub key: &'static str,
    pub kind: SettingKind,
    /// The other names that errors have for it.
    aliases: &'static [&'static str],
}

impl RequestField {
    /// Every compact spelling. For `top_p` these are `top_p`, `topp` and `top-p`.
    pub fn spellings(&self) -> Vec<String> {
        let mut spellings = vec![self.key.to_owned(), self.key.replace('_', ""), self.key.replace('_', "-")];
        for alias in self.aliases {
            spellings.push(alias.replace(' ', ""));
        }
        spellings
    }

    /// Whether the name is an everyday word too. Such a field counts only right beside a complaint.
    pub fn is_ordinary_word(&self) -> bool {
        matches!(self.key, "thinking" | "think" | "reasoning" | "effort" | "penalty" | "sampling")
    }
}

const fn field(key: &'static str, kind: SettingKind, aliases: &'static [&'static str]) -> RequestField {
    RequestField { key, kind, aliases }
}

/// The fields that Explain knows. An alias with a comma is for a validator's list: `["reasoning", "effort"]`.
pub static FIELDS: &[RequestField] = &[
    field(
        "reasoning_effort",
        SettingKind::Effort,
        &[
            "reasoning level",
            "reasoning_level",
            "thinking effort",
            "thinking_effort",
            "reasoning setting",
            "model_reasoning_effort",
        ],
    ),
    field("reasoning.effort", SettingKind::Effort, &["reasoning,effort", "reasoning/effort"]),
    field("output_config.effort", SettingKind::Effort, &["output_config,effort", "outputconfig.effort"]),
    field("thinking_level", SettingKind::Effort, &[]),
    field("effort", SettingKind::Effort, &["effort level"]),
    field("reasoning", SettingKind::Effort, &[]),
    field("output_config", SettingKind::Effort, &[]),
    field("thinking", SettingKind::Thinking, &["extended thinking", "deep thinking"]),
    field("think", SettingKind::Thinking, &[]),
    field("enable_thinking", SettingKind::Thinking, &[]),
    field("reasoning.enabled", SettingKind::Thinking, &[]),
    field("include_thoughts", SettingKind::Thinking, &["include_reasoning"]),
    field("thinking_config", SettingKind::Thinking, &[]),
    field("reasoning_config", SettingKind::Thinking, &[]),
    field(
        "thinking.type",
        SettingKind::ThinkingType,
        &["thinking type", "thinking_type", "thinking options type", "thinking,type"],
    ),
    field("thinking.type.disabled", SettingKind::ThinkingType, &[]),
    field("thinking.type.enabled", SettingKind::Budget, &[]),
    field("thinking.budget_tokens", SettingKind::Budget, &["budget_tokens", "budget tokens"]),
    field(
        "thinking_budget",
        SettingKind::Budget,
        &["reasoning budget", "reasoning_budget", "thinking_token_budget", "thinking budgets"],
    ),
    field("reasoning.max_tokens", SettingKind::Budget, &[]),
    field("thinking.type.adaptive", SettingKind::Adaptive, &["adaptive thinking"]),
    field("temperature", SettingKind::Sampling, &[]),
    field("top_p", SettingKind::Sampling, &[]),
    field("top_k", SettingKind::Sampling, &[]),
    field("min_p", SettingKind::Sampling, &[]),
    field("presence_penalty", SettingKind::Sampling, &[]),
    field("frequency_penalty", SettingKind::Sampling, &[]),
    field("repetition_penalty", SettingKind::Sampling, &[]),
    field("sampling", SettingKind::Sampling, &[]),
    field("penalty", SettingKind::Sampling, &[]),
    field("logit_bias", SettingKind::Sampling, &[]),
    field("logprobs", SettingKind::Sampling, &["top_logprobs"]),
    field("max_tokens", SettingKind::Cap, &["maximum tokens", "max_new_tokens", "max_tokens_to_sample"]),
    field("max_completion_tokens", SettingKind::Cap, &[]),
    field("max_output_tokens", SettingKind::Cap, &["maximum output tokens", "requested output tokens"]),
    field(
        "tool_choice",
        SettingKind::ToolChoice,
        &[
            "forced tool use",
            "forced tool choice",
            "forced function calling",
            "forcing a tool",
            "forced tool call",
            "toolchoice.any",
            "toolchoice.tool",
        ],
    ),
    field("verbosity", SettingKind::Verbosity, &["text.verbosity"]),
];

static FIELDS_BY_SPELLING: LazyLock<HashMap<String, &RequestField>> = LazyLock::new(|| {
    let mut by_spelling = HashMap::default();
    for field in FIELDS {
        for spelling in field.spellings() {
            by_spelling.insert(spelling, field);
        }
    }
    by_spelling
});

/// The field that has this compact spelling.
pub fn by_spelling(spelling: &str) -> Option<&'static RequestField> {
    FIELDS_BY_SPELLING.get(spelling).copied()
}

/// The field that a path ends in. The longest wins, so `body.reasoning.effort` gives `reasoning.effort`.
///
/// A path into the conversation's history, such as `messages.1.reasoning`, names no field of the request.
pub fn at_end_of_path(path: &str) -> Option<&'static RequestField> {
    if ["messages", "input", "contents"]
        .iter()
        .any(|history| path.starts_with(history))
    {
        return None;
    }
    let mut rest = path;
    loop {
        if let Some(field) = by_spelling(rest) {
            return Some(field);
        }
        let (_, after_separator) = rest.split_once(['.', ',', '/'])?;
        rest = after_separator;
    }
}
