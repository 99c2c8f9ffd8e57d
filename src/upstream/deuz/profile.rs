//! A model's *profile*: all that the Deuz SDK, a TypeScript library, knows about it, as the SDK's
//! `resolveModelProfile` returns it. This file has the types, and `profiling` fills them in.
//!
//! Their JSON is the same as the SDK's, without the fields that hold prose. For example, a profile may have
//! `"limits": {"contextWindow": 1000000, "maxOutput": 128000, "defaultOutputCap": 128000}`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{
    Accepted, CacheMode, Clamp, EffortNone, Feature, Field, Handling, Level, Match, Protocol, Refusal,
    Replay, Status, Support, ThinkingMode,
};

/// What the SDK knows about one model on one provider and protocol.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub provider: String,
    pub requested_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolved_id: Option<&'static str>,
    /// The provider's API that is called.
    pub protocol: Protocol,
    /// Which row of the SDK's table the model got: its own, its family's, or the one for unknown models.
    #[serde(rename = "match")]
    pub matched: Match,
    pub status: Status,
    pub capabilities: BTreeMap<Feature, Support>,
    pub effort: EffortRules,
    pub thinking: Thinking,
    pub limits: Limits,
    pub sampling: Sampling,
    /// Whether a call may force the model to use a tool.
    pub forced_tool_choice: Support,
    /// The only protocols on which the model takes tools. `None` means any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_protocols: Option<Vec<Protocol>>,
    /// Whether a call may supply the start of the model's answer.
    pub prefill: Support,
    pub usage: Usage,
    pub cache: Cache,
    /// How the model reports that it declines to answer.
    pub refusal: Refusal,
    /// The option values that the SDK changes or drops.
    pub clamps: Vec<Clamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_url: Option<&'static str>,
    /// The date on which the page at `source_url` was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked_at: Option<&'static str>,
    /// Always false, because Deuz has checked none of these facts against a live API.
    pub live_verified: bool,
}

/// Which efforts the model can be sent, and how.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EffortRules {
    /// The request field for an effort. `None` if the model takes no level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<Field>,
    /// The efforts from `low` to `max` that can be sent. The SDK calls them levels.
    pub levels: Vec<Level>,
    /// The level that the provider uses by itself. The SDK never sends it unasked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Level>,
    /// What the SDK does with the effort `none`.
    pub none: EffortNone,
}

/// When the model thinks, and what becomes of its reasoning.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Thinking {
    pub mode: ThinkingMode,
    /// The kinds of thinking that the provider documents, such as `adaptive`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub types: Option<&'static [String]>,
    /// How the reasoning is carried into the next turn.
    pub replay: Replay,
}

/// The model's limits, in tokens. The first two are `None` if they aren't known.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context_window: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_output: Option<u64>,
    /// The output limit that the SDK sends for a call that sets none. `None` if it sends no limit.
    #[serde(serialize_with = "number_or_omitted")]
    pub default_output_cap: Option<u64>,
}

/// What the SDK does with `temperature` and `topP`, and which values the provider takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sampling {
    pub handling: Handling,
    pub accepted: Accepted,
}

/// How the provider counts tokens.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    /// Whether the count of output tokens includes the reasoning.
    #[serde(serialize_with = "bool_or_unknown")]
    pub reasoning_inclusive: Option<bool>,
}

/// How prompts are cached.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cache {
    pub mode: CacheMode,
    /// Whether a call's `promptCaching` option has an effect.
    pub prompt_caching: Support,
}

/// Writes `None` as the word `"omitted"`, as the SDK does.
fn number_or_omitted<S: Serializer>(number: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => number.serialize(serializer),
        None => "omitted".serialize(serializer),
    }
}

/// Writes `None` as the word `"unknown"`, as the SDK does.
fn bool_or_unknown<S: Serializer>(flag: &Option<bool>, serializer: S) -> Result<S::Ok, S::Error> {
    match flag {
        Some(flag) => flag.serialize(serializer),
        None => "unknown".serialize(serializer),
    }
}
