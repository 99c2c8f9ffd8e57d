//! A model's profile: all that the Deuz SDK, a TypeScript library, knows about it, as the SDK's
//! `resolveModelProfile` returns it. Its JSON is the same as the SDK's, without the fields that hold prose.
//!
//! The facts come from the model's *row* of the SDK's table: its own (`Match::Exact`), its family's, or the
//! fallback for unknown models. A *claim* is a value that the caller gave, such as `{"vision": true}`, which
//! replaces the row's.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{
    Accepted, CacheMode, Clamp, EffortNone, Feature, Field, Handling, Level, Match, Protocol, Refusal,
    Replay, SdkModel, Status, Support, ThinkingMode,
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

fn number_or_omitted<S: Serializer>(number: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => number.serialize(serializer),
        None => "omitted".serialize(serializer),
    }
}

fn bool_or_unknown<S: Serializer>(flag: &Option<bool>, serializer: S) -> Result<S::Ok, S::Error> {
    match flag {
        Some(flag) => flag.serialize(serializer),
        None => "unknown".serialize(serializer),
    }
}

impl SdkModel {
    /// Gathers the profile from `self.capabilities`, which has the row's values with the claims applied, and
    /// `self.documentation`, which has what the provider publishes.
    pub fn profile(&self) -> Profile {
        let documentation = self.documentation;
        let refusal = match self.protocol {
            Protocol::Anthropic => Refusal::StopReason,
            _ => Refusal::Unknown,
        };
        Profile {
            provider: self.provider.clone(),
            requested_id: self.id.clone(),
            resolved_id: documentation.resolved_id.as_deref(),
            protocol: self.protocol,
            matched: self.matched,
            status: documentation.status.unwrap_or(Status::Unknown),
            capabilities: self.feature_support(),
            effort: self.effort_rules(),
            thinking: Thinking {
                mode: self.thinking_mode(),
                types: documentation.thinking_types.as_deref(),
                replay: self.replay(),
            },
            limits: self.limits(),
            sampling: Sampling { handling: self.sampling_handling(), accepted: self.accepted_sampling() },
            forced_tool_choice: Support::from(self.capabilities.forced_tool_choice),
            tool_protocols: self.capabilities.tool_surfaces.clone(),
            prefill: documentation.prefill.unwrap_or(Support::Unknown),
            usage: self.usage(),
            cache: self.cache(),
            refusal,
            clamps: self.clamps(),
            source_url: documentation.source_url.as_deref(),
            checked_at: documentation.checked_at.as_deref(),
            live_verified: false,
        }
    }

    /// A feature's value, if it counts as known. A claim always does. The row's value does only if the row
    /// is the model's own, and the provider's documentation doesn't leave the feature open.
    fn known_value<T>(&self, feature: Feature, claim: Option<T>, row_value: T) -> Option<T> {
        if claim.is_some() {
            return claim;
        }
        let is_documented = self.matched == Match::Exact && !self.documentation.unknown.contains(&feature);
        if is_documented { Some(row_value) } else { None }
    }

    fn feature_support(&self) -> BTreeMap<Feature, Support> {
        let claims = &self.claims;
        // This has the claims applied, but `known_value` uses it only where there is no claim.
        let row = &self.capabilities;
        let mut support = BTreeMap::new();
        for (feature, claim, row_value) in [
            (Feature::Tools, claims.tools, row.tools),
            (Feature::Vision, claims.vision, row.vision),
            (Feature::Reasoning, claims.reasoning, row.reasoning),
            (Feature::StructuredOutput, claims.structured_output, row.structured_output),
            (Feature::Caching, claims.caching, row.caching),
            (Feature::NativePdf, claims.native_pdf, row.native_pdf),
            (Feature::Audio, claims.audio, row.audio),
        ] {
            let is_supported = self.known_value(feature, claim, row_value);
            support.insert(feature, Support::from(is_supported));
        }
        support
    }

    fn effort_rules(&self) -> EffortRules {
        EffortRules {
            field: if self.levels.is_empty() { None } else { Some(self.effort_field) },
            levels: self.levels.clone(),
            default: self.capabilities.effort_default,
            none: self.effort_none,
        }
    }

    fn thinking_mode(&self) -> ThinkingMode {
        if let Some(documented) = self.documentation.thinking_mode {
            return documented;
        }
        match self.known_value(Feature::Reasoning, self.claims.reasoning, self.capabilities.reasoning) {
            None => ThinkingMode::Unknown,
            Some(false) => ThinkingMode::Never,
            Some(true) => self.mode_of_reasoning_model(),
        }
    }

    /// Whether a model that can think does so only when asked (`OptIn`), unless it is told not to
    /// (`Default`), or always.
    fn mode_of_reasoning_model(&self) -> ThinkingMode {
        if self.effort_field == Field::AnthropicBudget {
            return ThinkingMode::OptIn;
        }

        // What is left depends on whether the effort `none` can turn thinking off.
        match self.effort_none {
            EffortNone::Send | EffortNone::Disabled | EffortNone::BetweenTools => ThinkingMode::Default,
            EffortNone::Lowest | EffortNone::Omit => ThinkingMode::Always,
            EffortNone::ModelDefault => ThinkingMode::Unknown,
        }
    }

    fn replay(&self) -> Replay {
        // The fallback row says nothing about this model, so only a claim can tell whether it reasons.
        if self.matched == Match::Fallback && self.claims.reasoning.is_none() {
            return Replay::Unknown;
        }
        if !self.capabilities.reasoning {
            return Replay::None;
        }

        match self.protocol {
            Protocol::Anthropic => Replay::ThinkingBlocks,
            Protocol::Responses => Replay::EncryptedReasoning,
            Protocol::Native => Replay::ThoughtSignatures,
            Protocol::Chat => match self.provider.as_str() {
                "deepseek" | "moonshot" => Replay::ReasoningContent,
                "openai" => Replay::None,
                _ => Replay::Unknown,
            },
        }
    }

    fn limits(&self) -> Limits {
        let context_window = self.known_value(
            Feature::ContextWindow,
            self.claims.context_window,
            self.capabilities.context_window,
        );

        let mut max_output = self.claims.max_output.or(self.documentation.provider_max_output);
        // A placeholder is only the SDK's guess at the limit.
        let row_has_real_limit = self.matched == Match::Exact && !self.capabilities.max_output_is_placeholder;
        if max_output.is_none() && row_has_real_limit {
            max_output = Some(self.capabilities.max_output);
        }
        Limits { context_window, max_output, default_output_cap: self.default_output_cap() }
    }

    fn accepted_sampling(&self) -> Accepted {
        if let Some(documented) = self.documentation.sampling_accepted {
            documented
        } else if self.matched != Match::Exact {
            Accepted::Unknown
        } else if self.capabilities.sampling_restrictions {
            Accepted::None
        } else {
            Accepted::Any
        }
    }

    fn usage(&self) -> Usage {
        let reasoning_inclusive = match self.protocol {
            Protocol::Native => Some(false),
            Protocol::Chat if self.provider != "openai" => None,
            Protocol::Chat | Protocol::Responses | Protocol::Anthropic => Some(true),
        };
        Usage { reasoning_inclusive }
    }

    fn cache(&self) -> Cache {
        let mode = match self.protocol {
            Protocol::Anthropic => CacheMode::Breakpoints,
            Protocol::Native => CacheMode::CachedContent,
            Protocol::Chat | Protocol::Responses if self.provider == "openai" => CacheMode::Implicit,
            Protocol::Chat | Protocol::Responses => CacheMode::Unknown,
        };
        let takes_option = self.protocol == Protocol::Anthropic && self.capabilities.caching;
        let prompt_caching = if takes_option { Support::Supported } else { Support::Unsupported };
        Cache { mode, prompt_caching }
    }
}
