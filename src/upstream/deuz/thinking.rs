//! Decides what the Deuz SDK, a TypeScript library for calling models, sends for the effort that a call asks
//! for. An effort is either a *level*, from `low` to `max`, or `none`, which each model treats in its own
//! way. The SDK warns `Clamped` if it sends another effort than was asked for, and `Unsupported` if it drops
//! it.

use super::{Effort, EffortNone, Level, Protocol, SdkModel, WarningKind};

/// What a request says about its effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThinkingPlan {
    /// It says nothing.
    Nothing,
    /// It has this level, as a word or as a budget of tokens.
    Level(Level),
    /// It has the word `none`.
    LiteralNone,
    /// It turns Anthropic's thinking off, with this `thinking.type`.
    Off(&'static str),
}

impl SdkModel {
    /// What is sent for an effort, and the SDK's warning if that isn't what was asked for.
    pub fn thinking_plan(&self, effort: Option<Effort>) -> (ThinkingPlan, Option<WarningKind>) {
        let Some(effort) = effort else {
            return (ThinkingPlan::Nothing, None);
        };
        match effort.level() {
            Some(level) => self.plan_for_level(level),
            None => self.plan_for_effort_none(),
        }
    }

    fn plan_for_level(&self, asked: Level) -> (ThinkingPlan, Option<WarningKind>) {
        let Some(sent) = self.nearest_level(asked) else {
            return (ThinkingPlan::Nothing, Some(WarningKind::Unsupported));
        };
        // Where levels are sent as budgets of tokens, `xhigh` and `max` share one. The SDK calls that a clamp
        // too.
        let is_clamped = sent != asked || self.shared_budget(sent).is_some();
        let warning = if is_clamped { Some(WarningKind::Clamped) } else { None };
        (ThinkingPlan::Level(sent), warning)
    }

    fn plan_for_effort_none(&self) -> (ThinkingPlan, Option<WarningKind>) {
        let is_openai_api = matches!(self.protocol, Protocol::Chat | Protocol::Responses);
        let is_anthropic_api = self.protocol == Protocol::Anthropic;
        // Anthropic turns thinking off only at `high` or below, so the SDK may have to send `low` along.
        let warning_when_off = if self.lowers_effort_when_off() { Some(WarningKind::Clamped) } else { None };

        // `effort_none` is this model's way of treating `none`.
        match self.effort_none {
            EffortNone::ModelDefault => (ThinkingPlan::Nothing, None),
            EffortNone::Omit => (ThinkingPlan::Nothing, Some(WarningKind::Unsupported)),
            EffortNone::Lowest => match self.levels.first() {
                Some(lowest) => (ThinkingPlan::Level(*lowest), Some(WarningKind::Clamped)),
                None => (ThinkingPlan::Nothing, Some(WarningKind::Unsupported)),
            },
            EffortNone::Send if is_openai_api => (ThinkingPlan::LiteralNone, None),
            EffortNone::Disabled if is_anthropic_api => (ThinkingPlan::Off("disabled"), warning_when_off),
            EffortNone::BetweenTools if is_anthropic_api => {
                (ThinkingPlan::Off("between_tools"), warning_when_off)
            }
            // The other protocols can't express these, so the SDK sends nothing and doesn't warn.
            EffortNone::Send | EffortNone::Disabled | EffortNone::BetweenTools => {
                (ThinkingPlan::Nothing, None)
            }
        }
    }
}
