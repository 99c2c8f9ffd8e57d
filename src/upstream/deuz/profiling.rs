//! Fills in a model's [`Profile`], which is all that the Deuz SDK, a TypeScript library, knows about it.
//!
//! The facts have three sources:
//! - The model's *row* of the SDK's table: its own, its family's, or the fallback for unknown models.
//! - The caller's *claims*, which replace the row's values. `self.capabilities` is the row with them applied.
//! - `self.documentation`, which has what the provider publishes.
//!
//! For example, a model without a row of its own has `vision: unknown`, whatever the shared row says. With
//! the claim `{"vision": true}` it has `vision: supported`.
//!
//! A *protocol* is the provider's API, and `Native` is Gemini's.

use std::collections::BTreeMap;

use super::profile::{Cache, EffortRules, Limits, Profile, Sampling, Thinking, Usage};
use super::{
    Accepted, CacheMode, EffortNone, Feature, Field, Match, Protocol, Refusal, Replay, SdkModel, Status,
    Support, ThinkingMode,
};

impl SdkModel {
    /// All that the SDK knows about this model.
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
        let is_documented = self.has_row_of_its_own() && !self.documentation.unknown.contains(&feature);
        if is_documented { Some(row_value) } else { None }
    }

    fn has_row_of_its_own(&self) -> bool {
        self.matched == Match::Exact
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

    /// When the model thinks. The documentation decides, and otherwise it is inferred.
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
        // Such a model thinks only if the request gives it a budget of tokens.
        if self.effort_field == Field::AnthropicBudget {
            return ThinkingMode::OptIn;
        }

        // `effort_none` is what the SDK does with the effort `none`.
        match self.effort_none {
            // It turns thinking off.
            EffortNone::Send | EffortNone::Disabled | EffortNone::BetweenTools => ThinkingMode::Default,
            // It can't, and so sends the lowest level or nothing.
            EffortNone::Lowest | EffortNone::Omit => ThinkingMode::Always,
            EffortNone::ModelDefault => ThinkingMode::Unknown,
        }
    }

    /// How the model's reasoning is carried into the next turn.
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
        Limits {
            context_window,
            max_output: self.known_max_output(),
            default_output_cap: self.default_output_cap(),
        }
    }

    /// The most output tokens: by a claim, or else by the documentation, or else by the model's own row.
    fn known_max_output(&self) -> Option<u64> {
        // A placeholder is only the SDK's guess at the limit.
        let row_has_real_limit = self.has_row_of_its_own() && !self.capabilities.max_output_is_placeholder;
        let row_limit = row_has_real_limit.then_some(self.capabilities.max_output);
        self.claims.max_output.or(self.documentation.provider_max_output).or(row_limit)
    }

    /// Which values of `temperature` and `topP` the provider takes.
    fn accepted_sampling(&self) -> Accepted {
        if let Some(documented) = self.documentation.sampling_accepted {
            documented
        } else if !self.has_row_of_its_own() {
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
