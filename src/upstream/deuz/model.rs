//! A model as the Deuz SDK, a TypeScript library, sees it: its row in the SDK's table, changed by the
//! caller's *claims*, such as `{"reasoning": true}`. This file also has the small rules that the other
//! modules share.
//!
//! A [`Level`] is an effort from `low` to `max`. A [`Protocol`] is the API that carries a call, and `Native`
//! is Gemini's own.

use serde::Deserialize;

use super::effort_rules::{effort_field, treatment_of_none, usable_levels};
use super::registry::{self, Capabilities, Documentation};
use super::{CapabilityOverrides, EffortNone, EffortWire, Field, Handling, Level, Match, Protocol};

/// How a caller of the SDK names a model.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with provider, model and protocol")]
pub struct Descriptor {
    pub provider: String,
    pub model: String,
    pub protocol: Protocol,
    /// The caller's claims, which replace values of the model's row.
    pub capabilities: Option<CapabilityOverrides>,
}

/// One model on one provider and protocol.
#[derive(Clone, Debug)]
pub struct SdkModel {
    pub(super) provider: String,
    pub(super) id: String,
    pub(super) protocol: Protocol,
    pub(super) matched: Match,
    pub(super) claims: CapabilityOverrides,
    /// The row's values, with the claims applied.
    pub(super) capabilities: Capabilities,
    pub(super) documentation: &'static Documentation,
    /// Whether the SDK's fixed rules for Claude 5 and later undid one of the claims.
    pub(super) has_overruled_claim: bool,
    /// The request field for an effort, such as `reasoning_effort`. It follows from the protocol and, where
    /// that has two such fields, from the model. It is set even if the model has no level to put there.
    pub(super) effort_field: Field,
    /// The levels that can be sent, in ascending order.
    pub(super) levels: Vec<Level>,
    /// What the SDK does when a call asks for the effort `none`.
    pub(super) effort_none: EffortNone,
}

impl SdkModel {
    pub fn new(descriptor: Descriptor) -> Self {
        let Descriptor { provider, model: id, protocol, capabilities: claims } = descriptor;
        let claims = claims.unwrap_or_default();
        let (row, matched) = registry::find(&id, protocol);
        let mut capabilities = claims.applied_to(&row.capabilities);

        // For Claude 5 and later, whatever is claimed, the SDK sends the effort as a word in `output_config`,
        // and leaves out `temperature` and `topP`.
        let mut has_overruled_claim = false;
        if protocol == Protocol::Anthropic && registry::is_claude_5_or_later(&id) {
            capabilities.effort_wire = EffortWire::OutputConfig;
            capabilities.sampling_restrictions = true;
            has_overruled_claim = claims.effort_wire == Some(EffortWire::BudgetTokens)
                || claims.sampling_restrictions == Some(false);
        }

        let effort_field = effort_field(&id, protocol, capabilities.effort_wire);
        let levels = usable_levels(&id, effort_field, &capabilities);
        let effort_none = treatment_of_none(effort_field, &capabilities);
        Self {
            provider,
            id,
            protocol,
            matched,
            claims,
            capabilities,
            documentation: &row.documentation,
            has_overruled_claim,
            effort_field,
            levels,
            effort_none,
        }
    }

    /// Whether the model has a row of its own in the SDK's table, or got a shared one.
    pub fn matched(&self) -> Match {
        self.matched
    }

    /// The number of thinking tokens that is sent in place of a level. `None` if the model's effort field
    /// takes a word.
    pub fn budget(&self, level: Level) -> Option<u64> {
        self.effort_field.budget(level)
    }

    /// Whether a call may offer tools on this protocol. The SDK never checks that on Anthropic's.
    pub fn carries_tools(&self) -> bool {
        if self.protocol == Protocol::Anthropic {
            return true;
        }
        // These are the protocols on which the model takes tools, if it doesn't on all.
        match &self.capabilities.tool_surfaces {
            Some(allowed) => allowed.contains(&self.protocol),
            None => true,
        }
    }

    /// The level that is sent for `asked`: the highest usable one that isn't above it, or else the lowest.
    pub(super) fn nearest_level(&self, asked: Level) -> Option<Level> {
        let highest_not_above = self.levels.iter().rfind(|level| **level <= asked);
        highest_not_above.or(self.levels.first()).copied()
    }

    /// The budget of `xhigh` or `max`, which is the same for both. Other levels have one of their own, and
    /// give `None`.
    pub(super) fn shared_budget(&self, level: Level) -> Option<u64> {
        match level {
            Level::Xhigh | Level::Max => self.budget(level),
            Level::Low | Level::Medium | Level::High => None,
        }
    }

    /// Whether turning thinking off also sends the effort `low`. Anthropic turns thinking off only at `high`
    /// or below, so a default that is higher or unknown has to be lowered.
    pub(super) fn lowers_effort_when_off(&self) -> bool {
        // With `BetweenTools`, the model still thinks between tool calls.
        let can_turn_off = matches!(self.effort_none, EffortNone::Disabled | EffortNone::BetweenTools);
        let default_may_be_too_high =
            self.capabilities.effort_default.is_none_or(|level| level > Level::High);
        self.effort_field == Field::AnthropicEffort && can_turn_off && default_may_be_too_high
    }

    /// Whether the model reasons, and gets its effort as Anthropic's `thinking.budget_tokens`.
    pub(super) fn thinks_by_anthropic_budget(&self) -> bool {
        self.capabilities.reasoning && self.effort_field == Field::AnthropicBudget
    }

    /// Whether the model reasons, and is called on Anthropic's protocol.
    pub(super) fn thinks_on_anthropic(&self) -> bool {
        self.capabilities.reasoning && self.protocol == Protocol::Anthropic
    }

    /// Whether a call that asks for an object must use a JSON schema, and can never use a forced tool.
    pub(super) fn needs_json_strategy(&self) -> bool {
        let rejects_forced_tool = self.capabilities.forced_tool_choice == Some(false);
        // Such a Claude may think by itself, and Anthropic allows no forced tool while it does.
        let may_always_think = self.effort_field == Field::AnthropicEffort;
        rejects_forced_tool || may_always_think
    }

    /// Whether the SDK sends `temperature` and `topP`, or strips them from the call.
    pub(super) fn sampling_handling(&self) -> Handling {
        if self.capabilities.sampling_restrictions && self.protocol != Protocol::Native {
            Handling::Stripped
        } else if self.thinks_by_anthropic_budget() {
            Handling::StrippedWhileThinking
        } else {
            Handling::Sent
        }
    }

    /// The limit on output tokens for a call that sets none. A limit that is only the SDK's guess (a
    /// placeholder) is left out, except for Anthropic, which requires a limit.
    pub(super) fn default_output_cap(&self) -> Option<u64> {
        if self.capabilities.max_output_is_placeholder && self.protocol != Protocol::Anthropic {
            return None;
        }
        Some(self.capabilities.max_output)
    }
}
