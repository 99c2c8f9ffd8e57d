//! What a call decides before its body is written: the strategy, the effort plan and the warnings.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::body::Body;
use super::{
    Claims, Descriptor, Effort, EffortNone, Level, Match, Mode, Model, Options, Protocol, Reason, Setting,
    WarningKind,
};

/// A descriptor and options in one object, as a script writes them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with provider, model, protocol and options")]
pub struct Call {
    provider: String,
    model: String,
    protocol: Protocol,
    capabilities: Option<Claims>,
    options: Option<Options>,
}

impl Call {
    pub fn outcome(self) -> CallOutcome {
        let Self { provider, model, protocol, capabilities, options } = self;
        Model::new(Descriptor { provider, model, protocol, capabilities }).call(&options.unwrap_or_default())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
pub enum CallOutcome {
    /// `fields` is the body less its model, messages, tools and streaming. A schema stands as its type or as
    /// `true`, and a structured call adds `structuredOutputStrategy`, which is not on the wire.
    Built {
        fields: Map<String, Value>,
        warnings: BTreeSet<CallWarning>,
    },
    Rejected {
        reason: Reason,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct CallWarning {
    #[serde(rename = "type")]
    pub kind: WarningKind,
    pub setting: Option<Setting>,
}

/// What a call writes for its effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThinkingPlan {
    Nothing,
    Level(Level),
    LiteralNone,
    /// Thinking is turned off, with this `thinking.type`.
    Off(&'static str),
}

impl Model {
    /// The plan for an effort, and the warning that comes with it.
    pub fn plan(&self, effort: Option<Effort>) -> (ThinkingPlan, Option<WarningKind>) {
        let Some(effort) = effort else { return (ThinkingPlan::Nothing, None) };
        let Some(asked) = effort.level() else { return self.plan_for_none() };
        let Some(level) = self.fit(asked) else {
            return (ThinkingPlan::Nothing, Some(WarningKind::Unsupported));
        };
        let clamped = level != asked || self.shared_budget(level).is_some();
        (ThinkingPlan::Level(level), clamped.then_some(WarningKind::Clamped))
    }

    fn plan_for_none(&self) -> (ThinkingPlan, Option<WarningKind>) {
        let lowered = self.lowers_effort_when_off().then_some(WarningKind::Clamped);
        match (self.none, self.protocol, self.levels.first()) {
            (EffortNone::Send, Protocol::Chat | Protocol::Responses, _) => (ThinkingPlan::LiteralNone, None),
            (EffortNone::Disabled, Protocol::Anthropic, _) => (ThinkingPlan::Off("disabled"), lowered),
            (EffortNone::BetweenTools, Protocol::Anthropic, _) => {
                (ThinkingPlan::Off("between_tools"), lowered)
            }
            (EffortNone::Lowest, _, Some(lowest)) => {
                (ThinkingPlan::Level(*lowest), Some(WarningKind::Clamped))
            }
            (EffortNone::Lowest | EffortNone::Omit, ..) => {
                (ThinkingPlan::Nothing, Some(WarningKind::Unsupported))
            }
            // A protocol that cannot express the treatment writes nothing, and does not warn.
            _ => (ThinkingPlan::Nothing, None),
        }
    }

    /// The tokens that are sent in place of a level, if the model's field takes a number.
    pub fn budget(&self, level: Level) -> Option<u64> {
        self.field.budget(level)
    }

    /// False if tools may be offered only on other protocols. The Anthropic adapter never checks.
    pub fn carries_tools(&self) -> bool {
        self.protocol == Protocol::Anthropic
            || self
                .caps
                .tool_surfaces
                .as_ref()
                .is_none_or(|allowed| allowed.contains(&self.protocol))
    }

    pub fn call(&self, options: &Options) -> CallOutcome {
        let strategy = options.mode.map(|mode| self.strategy(mode, options.effort));
        if strategy.is_some() && (options.tools || options.tool_choice.is_some()) {
            return CallOutcome::Rejected { reason: Reason::ToolsInStructuredCall };
        }
        if (options.tools || strategy == Some(Mode::Tool)) && !self.carries_tools() {
            return CallOutcome::Rejected { reason: Reason::WrongProtocol };
        }
        let (plan, effort_warning) = self.plan(options.effort);
        let mut body = Body::new(self, options, plan, strategy);
        if self.matched != Match::Exact {
            body.warnings
                .insert(CallWarning { kind: WarningKind::UnknownModel, setting: None });
        }
        if self.overruled {
            body.warn(WarningKind::Unsupported, Setting::Capabilities);
        }
        if options.mode == Some(Mode::Tool) && strategy == Some(Mode::Json) {
            body.warn(WarningKind::Clamped, Setting::Mode);
        }
        if let Some(kind) = effort_warning {
            body.warn(kind, Setting::Effort);
        }
        body.write()
    }

    /// `Json` or `Tool`, never `Auto`.
    fn strategy(&self, mode: Mode, effort: Option<Effort>) -> Mode {
        let wants_tool = mode == Mode::Tool || (mode == Mode::Auto && !self.caps.structured_output);
        let thinks = self.thinks_on_anthropic() && effort.and_then(Effort::level).is_some();
        if wants_tool && !thinks && !self.needs_json_strategy() { Mode::Tool } else { Mode::Json }
    }
}
