//! The request fields and effort words that an error may name.

use crate::tools::explain::finding::Cause;

/// Words that providers use as efforts. None is the start of another.
pub const LEVELS: [&str; 8] = ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra"];

pub fn is_level(word: &str) -> bool {
    LEVELS.contains(&word)
}

/// A level that no verbosity or image detail has.
pub fn is_effort_only_word(word: &str) -> bool {
    is_level(word) && !matches!(word, "low" | "medium" | "high")
}

/// What a field sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SettingKind {
    /// For a clause that names no field.
    #[serde(rename = "none")]
    NoField,
    Effort,
    /// Thinking as a whole, which is also what a gateway turns an effort into.
    Thinking,
    ThinkingType,
    Budget,
    Adaptive,
    Sampling,
    Cap,
    ToolChoice,
    Verbosity,
}

use SettingKind::*;

impl SettingKind {
    /// The cause if the field itself is refused.
    pub fn refused(self) -> Option<Cause> {
        Some(match self {
            Effort | Thinking | ThinkingType => Cause::EffortParameterRejected,
            Budget => Cause::BudgetTokensRejected,
            Adaptive => Cause::AdaptiveThinkingRejected,
            Sampling => Cause::SamplingRejected,
            Cap => Cause::OutputCapParameter,
            ToolChoice => Cause::ForcedToolChoiceRejected,
            Verbosity | NoField => return None,
        })
    }

    pub fn is_reasoning(self) -> bool {
        matches!(self, Effort | Thinking | ThinkingType | Budget | Adaptive)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct RequestField {
    /// As a request spells it.
    pub key: &'static str,
    pub setting: SettingKind,
    /// The other ways in which errors write it, with `|` between them.
    also: &'static str,
}

impl RequestField {
    /// In compact form. `top_p` stands for `topP` and "top p" too.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        let others = self.also.split('|').filter(|other| !other.is_empty());
        [self.key.to_owned(), self.key.replace('_', ""), self.key.replace('_', "-")]
            .into_iter()
            .chain(others.map(|other| other.replace(' ', "")))
    }

    /// An ordinary word too, so that it counts only right beside a complaint.
    pub fn is_ordinary_word(&self) -> bool {
        matches!(self.key, "thinking" | "think" | "reasoning" | "effort" | "penalty" | "sampling")
    }
}

const fn field(key: &'static str, setting: SettingKind, also: &'static str) -> RequestField {
    RequestField { key, setting, also }
}

pub static FIELDS: &[RequestField] = &[
    field(
        "reasoning_effort",
        Effort,
        "reasoning level|reasoning_level|thinking effort|thinking_effort|reasoning setting|model_reasoning_effort",
    ),
    field("reasoning.effort", Effort, "reasoning,effort|reasoning/effort"),
    field("output_config.effort", Effort, "output_config,effort|outputconfig.effort"),
    field("thinking_level", Effort, ""),
    field("effort", Effort, "effort level"),
    field("reasoning", Effort, ""),
    field("output_config", Effort, ""),
    field("thinking", Thinking, "extended thinking|deep thinking"),
    field("think", Thinking, ""),
    field("enable_thinking", Thinking, ""),
    field("reasoning.enabled", Thinking, ""),
    field("include_thoughts", Thinking, "include_reasoning"),
    field("thinking_config", Thinking, ""),
    field("reasoning_config", Thinking, ""),
    field("thinking.type", ThinkingType, "thinking type|thinking_type|thinking options type|thinking,type"),
    field("thinking.type.disabled", ThinkingType, ""),
    field("thinking.type.enabled", Budget, ""),
    field("thinking.budget_tokens", Budget, "budget_tokens|budget tokens"),
    field(
        "thinking_budget",
        Budget,
        "reasoning budget|reasoning_budget|thinking_token_budget|thinking budgets",
    ),
    field("reasoning.max_tokens", Budget, ""),
    field("thinking.type.adaptive", Adaptive, "adaptive thinking"),
    field("temperature", Sampling, ""),
    field("top_p", Sampling, ""),
    field("top_k", Sampling, ""),
    field("min_p", Sampling, ""),
    field("presence_penalty", Sampling, ""),
    field("frequency_penalty", Sampling, ""),
    field("repetition_penalty", Sampling, ""),
    field("sampling", Sampling, ""),
    field("penalty", Sampling, ""),
    field("logit_bias", Sampling, ""),
    field("logprobs", Sampling, "top_logprobs"),
    field("max_tokens", Cap, "maximum tokens|max_new_tokens|max_tokens_to_sample"),
    field("max_completion_tokens", Cap, ""),
    field("max_output_tokens", Cap, "maximum output tokens|requested output tokens"),
    field(
        "tool_choice",
        ToolChoice,
        "forced tool use|forced tool choice|forced function calling|forcing a tool|forced tool call|toolchoice.any|toolchoice.tool",
    ),
    field("verbosity", Verbosity, "text.verbosity"),
];

pub fn spelt(spelling: &str) -> Option<&'static RequestField> {
    static SPELLINGS: std::sync::LazyLock<foldhash::HashMap<String, &RequestField>> =
        std::sync::LazyLock::new(|| {
            FIELDS
                .iter()
                .flat_map(|field| field.spellings().map(move |spelling| (spelling, field)))
                .collect()
        });
    SPELLINGS.get(spelling).copied()
}

/// The field at the end of a path such as `body.reasoning.effort`. What is in the history is no field.
pub fn at_end_of(path: &str) -> Option<&'static RequestField> {
    let in_history = ["messages", "input", "contents"].iter().any(|start| path.starts_with(start));
    let tails = path.match_indices(['.', ',', '/']).map(|(at, _)| &path[at + 1..]);
    std::iter::once(path).chain(tails).find_map(spelt).filter(|_| !in_history)
}
