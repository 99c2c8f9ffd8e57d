//! The record that `resolveModelProfile` returns. It serialises as the SDK's does, less the prose.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{
    Accepted, CacheMode, Clamp, EffortNone, Feature, Field, Handling, Level, Match, Model, Protocol, Refusal,
    Replay, Status, Support, ThinkingMode,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub provider: String,
    pub requested_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolved_id: Option<&'static str>,
    pub protocol: Protocol,
    #[serde(rename = "match")]
    pub matched: Match,
    pub status: Status,
    pub capabilities: BTreeMap<Feature, Support>,
    pub effort: EffortRules,
    pub thinking: Thinking,
    pub limits: Limits,
    pub sampling: Sampling,
    pub forced_tool_choice: Support,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_protocols: Option<Vec<Protocol>>,
    pub prefill: Support,
    pub usage: Usage,
    pub cache: Cache,
    pub refusal: Refusal,
    pub clamps: Vec<Clamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_url: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked_at: Option<&'static str>,
    pub live_verified: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EffortRules {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<Field>,
    pub levels: Vec<Level>,
    /// The provider's own, which the SDK never sends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Level>,
    pub none: EffortNone,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Thinking {
    pub mode: ThinkingMode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub types: Option<&'static [String]>,
    pub replay: Replay,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context_window: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_output: Option<u64>,
    #[serde(serialize_with = "or_omitted")]
    pub default_output_cap: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sampling {
    pub handling: Handling,
    pub accepted: Accepted,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    /// Whether the count of output tokens includes the reasoning.
    #[serde(serialize_with = "or_unknown")]
    pub reasoning_inclusive: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cache {
    pub mode: CacheMode,
    pub prompt_caching: Support,
}

fn or_omitted<S: Serializer>(cap: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    match cap {
        Some(cap) => cap.serialize(serializer),
        None => "omitted".serialize(serializer),
    }
}

fn or_unknown<S: Serializer>(known: &Option<bool>, serializer: S) -> Result<S::Ok, S::Error> {
    match known {
        Some(known) => known.serialize(serializer),
        None => "unknown".serialize(serializer),
    }
}

impl Model {
    pub fn profile(&self) -> Profile {
        let (caps, meta) = (&self.caps, self.meta);
        let anthropic = self.protocol == Protocol::Anthropic;
        let reasoning_inclusive = match self.protocol {
            Protocol::Chat if self.provider != "openai" => None,
            protocol => Some(protocol != Protocol::Native),
        };
        Profile {
            provider: self.provider.clone(),
            requested_id: self.id.clone(),
            resolved_id: meta.resolved_id.as_deref(),
            protocol: self.protocol,
            matched: self.matched,
            status: meta.status.unwrap_or(Status::Unknown),
            capabilities: self.capabilities(),
            effort: EffortRules {
                field: (!self.levels.is_empty()).then_some(self.field),
                levels: self.levels.clone(),
                default: caps.effort_default,
                none: self.none,
            },
            thinking: Thinking {
                mode: meta.thinking_mode.unwrap_or_else(|| self.thinking_mode()),
                types: meta.thinking_types.as_deref(),
                replay: self.replay(),
            },
            limits: self.limits(),
            sampling: Sampling { handling: self.handling(), accepted: self.accepted() },
            forced_tool_choice: caps.forced_tool_choice.into(),
            tool_protocols: caps.tool_surfaces.clone(),
            prefill: meta.prefill.unwrap_or(Support::Unknown),
            usage: Usage { reasoning_inclusive },
            cache: Cache { mode: self.cache_mode(), prompt_caching: Some(anthropic && caps.caching).into() },
            refusal: if anthropic { Refusal::StopReason } else { Refusal::Unknown },
            clamps: self.clamps(),
            source_url: meta.source_url.as_deref(),
            checked_at: meta.checked_at.as_deref(),
            live_verified: false,
        }
    }

    /// A row's value is a fact only if the row is the model's own and its source states it.
    fn known<T>(&self, feature: Feature, claim: Option<T>, value: T) -> Option<T> {
        let stated = self.matched == Match::Exact && !self.meta.unknown.contains(&feature);
        claim.or(stated.then_some(value))
    }

    fn capabilities(&self) -> BTreeMap<Feature, Support> {
        let (claims, caps) = (&self.claims, &self.caps);
        let all = [
            (Feature::Tools, claims.tools, caps.tools),
            (Feature::Vision, claims.vision, caps.vision),
            (Feature::Reasoning, claims.reasoning, caps.reasoning),
            (Feature::StructuredOutput, claims.structured_output, caps.structured_output),
            (Feature::Caching, claims.caching, caps.caching),
            (Feature::NativePdf, claims.native_pdf, caps.native_pdf),
            (Feature::Audio, claims.audio, caps.audio),
        ];
        all.map(|(feature, claim, value)| (feature, self.known(feature, claim, value).into()))
            .into()
    }

    fn thinking_mode(&self) -> ThinkingMode {
        match (self.known(Feature::Reasoning, self.claims.reasoning, self.caps.reasoning), self.none) {
            (None, _) => ThinkingMode::Unknown,
            (Some(false), _) => ThinkingMode::Never,
            _ if self.field == Field::BudgetTokens => ThinkingMode::OptIn,
            (_, EffortNone::Send | EffortNone::Disabled | EffortNone::BetweenTools) => ThinkingMode::Default,
            (_, EffortNone::Lowest | EffortNone::Omit) => ThinkingMode::Always,
            (_, EffortNone::ModelDefault) => ThinkingMode::Unknown,
        }
    }

    fn replay(&self) -> Replay {
        match (self.protocol, self.provider.as_str()) {
            _ if self.matched == Match::Fallback && self.claims.reasoning.is_none() => Replay::Unknown,
            _ if !self.caps.reasoning => Replay::None,
            (Protocol::Anthropic, _) => Replay::ThinkingBlocks,
            (Protocol::Responses, _) => Replay::EncryptedReasoning,
            (Protocol::Native, _) => Replay::ThoughtSignatures,
            (Protocol::Chat, "deepseek" | "moonshot") => Replay::ReasoningContent,
            (Protocol::Chat, "openai") => Replay::None,
            (Protocol::Chat, _) => Replay::Unknown,
        }
    }

    fn limits(&self) -> Limits {
        let (claims, caps) = (&self.claims, &self.caps);
        let stated =
            (self.matched == Match::Exact && !caps.max_output_is_placeholder).then_some(caps.max_output);
        Limits {
            context_window: self.known(Feature::ContextWindow, claims.context_window, caps.context_window),
            max_output: claims.max_output.or(self.meta.provider_max_output).or(stated),
            default_output_cap: self.default_cap(),
        }
    }

    fn accepted(&self) -> Accepted {
        self.meta.sampling_accepted.unwrap_or(match self.matched {
            Match::Exact if self.caps.sampling_restrictions => Accepted::None,
            Match::Exact => Accepted::Any,
            Match::Family | Match::Fallback => Accepted::Unknown,
        })
    }

    fn cache_mode(&self) -> CacheMode {
        match self.protocol {
            Protocol::Anthropic => CacheMode::Breakpoints,
            Protocol::Native => CacheMode::CachedContent,
            _ if self.provider == "openai" => CacheMode::Implicit,
            _ => CacheMode::Unknown,
        }
    }
}
