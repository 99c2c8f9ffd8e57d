//! Lists the option values that the Deuz SDK, a TypeScript library for calling models, changes or drops for a
//! model. Each such rule is a "clamp". The list's order and its strings are the SDK's own, down to the quote
//! marks.
//!
//! A `Level` is an effort from `low` to `max`. The effort `none` has a rule of its own.

use std::fmt::Display;

use serde::Serialize;

use super::{
    CallOutcome, CallWarning, EffortNone, Handling, Level, Options, Protocol, SdkModel, Setting, ToolChoice,
    WarningKind,
};

// How the SDK spells these values in a clamp.
const ANY_VALUE: &str = "*";
const DROPPED: &str = "dropped";
const REQUIRED_TOOL_CHOICE: &str = "'required'";
const NAMED_TOOL_CHOICE: &str = "{ type: 'tool' }";

/// One rule: when a call gives `setting` the value `from`, the SDK sends `to` instead and warns.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Clamp {
    pub setting: Setting,
    pub from: String,
    pub to: String,
    pub warning: WarningKind,
    /// The condition, in words, if the rule doesn't hold for every call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<&'static str>,
}

impl Clamp {
    fn new(setting: Setting, from: impl Display, to: impl Display) -> Self {
        Self {
            setting,
            from: from.to_string(),
            to: to.to_string(),
            warning: WarningKind::Clamped,
            when: None,
        }
    }

    /// A rule that drops a value which the model doesn't support.
    fn unsupported(setting: Setting, from: impl Display) -> Self {
        Self { warning: WarningKind::Unsupported, ..Self::new(setting, from, DROPPED) }
    }

    fn only_while_thinking(self) -> Self {
        Self { when: Some("effort is set (extended thinking is on)"), ..self }
    }

    /// Whether this rule applied to the call that had these options and ended in `outcome`.
    pub fn is_triggered(&self, options: &Options, outcome: &CallOutcome) -> bool {
        let CallOutcome::Built { warnings, .. } = outcome else { return false };
        let warning = CallWarning { kind: self.warning, setting: Some(self.setting) };
        if !warnings.contains(&warning) {
            return false;
        }

        // Effort and tool choice each have several rules with the same warning, so the value must match too.
        match self.setting {
            Setting::Effort => options.effort.is_some_and(|effort| effort.as_str() == self.from),
            Setting::ToolChoice => match options.tool_choice {
                Some(ToolChoice::Required) => self.from == REQUIRED_TOOL_CHOICE,
                _ => self.from == NAMED_TOOL_CHOICE,
            },
            _ => true,
        }
    }
}

impl SdkModel {
    /// All the rules for this model, in the SDK's order.
    pub(super) fn clamps(&self) -> Vec<Clamp> {
        let mut clamps = self.level_clamps();
        if let Some(clamp) = self.effort_none_clamp() {
            clamps.push(clamp);
        }
        clamps.extend(self.sampling_clamps());
        clamps.extend(self.tool_choice_clamps());

        // A call that asks for an object gets it through a forced tool or a JSON schema. Where no tool can be
        // forced, the SDK uses the schema.
        let mode_clamp = Clamp::new(Setting::Mode, "'tool'", "json");
        if self.needs_json_strategy() {
            clamps.push(mode_clamp);
        } else if self.thinks_on_anthropic() {
            clamps.push(mode_clamp.only_while_thinking());
        }

        if self.thinks_by_anthropic_budget() {
            let minimum = "thinking.budget_tokens + 1024";
            let cap_clamp = Clamp::new(Setting::MaxOutputTokens, format!("below {minimum}"), minimum);
            clamps.push(cap_clamp.only_while_thinking());
        }

        if self.protocol == Protocol::Anthropic && !self.capabilities.caching {
            clamps.push(Clamp::unsupported(Setting::PromptCaching, ANY_VALUE));
        }
        clamps
    }

    /// The rules for the efforts from `low` to `max`.
    fn level_clamps(&self) -> Vec<Clamp> {
        let mut clamps = Vec::new();
        for asked in Level::ALL {
            let Some(sent) = self.nearest_level(asked) else {
                clamps.push(Clamp::unsupported(Setting::Effort, asked));
                continue;
            };
            if sent != asked {
                clamps.push(Clamp::new(Setting::Effort, asked, sent));
            } else if let Some(budget) = self.shared_budget(asked) {
                // `xhigh` and `max` share one budget of thinking tokens, which the SDK reports as a clamp.
                clamps.push(Clamp::new(Setting::Effort, asked, format!("{} {budget}", self.effort_field)));
            }
        }
        clamps
    }

    /// The rule for the effort `none`, if there is one.
    fn effort_none_clamp(&self) -> Option<Clamp> {
        // Anthropic turns thinking off only at `high` or below, so the SDK may have to send `low` as well.
        if self.lowers_effort_when_off() {
            return Some(Clamp::new(Setting::Effort, "none", Level::Low));
        }
        match self.effort_none {
            EffortNone::Lowest => match self.levels.first() {
                Some(lowest) => Some(Clamp::new(Setting::Effort, "none", lowest)),
                None => Some(Clamp::unsupported(Setting::Effort, "none")),
            },
            EffortNone::Omit => Some(Clamp::unsupported(Setting::Effort, "none")),
            _ => None,
        }
    }

    fn sampling_clamps(&self) -> Vec<Clamp> {
        let mut clamps = Vec::new();
        for setting in [Setting::Temperature, Setting::TopP] {
            match self.sampling_handling() {
                Handling::Stripped => clamps.push(Clamp::unsupported(setting, ANY_VALUE)),
                Handling::StrippedWhileThinking => {
                    clamps.push(Clamp::new(setting, ANY_VALUE, DROPPED).only_while_thinking());
                }
                Handling::Sent => {}
            }
        }
        clamps
    }

    /// The rules for the two tool choices that force the model to use a tool.
    fn tool_choice_clamps(&self) -> Vec<Clamp> {
        let mut clamps = Vec::new();
        for forced_choice in [REQUIRED_TOOL_CHOICE, NAMED_TOOL_CHOICE] {
            let clamp = Clamp::new(Setting::ToolChoice, forced_choice, "auto");
            // `None` means that the SDK doesn't know whether the model allows a forced tool.
            match self.capabilities.forced_tool_choice {
                Some(false) => clamps.push(clamp),
                None if self.thinks_on_anthropic() => clamps.push(clamp.only_while_thinking()),
                _ => {}
            }
        }
        clamps
    }
}
