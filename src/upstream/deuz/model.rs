//! A descriptor resolved: its row with the claims laid over it, and its effort channel.

use serde::{Deserialize, Serialize};

use super::registry::{self, Caps, Meta};
use super::{EffortNone, EffortWire, Field, Handling, Level, Match, Protocol};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with provider, model and protocol")]
pub struct Descriptor {
    pub provider: String,
    pub model: String,
    pub protocol: Protocol,
    pub capabilities: Option<Claims>,
}

/// A `capabilities` override. Each value that is set replaces the row's, and counts as known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object of capabilities")]
pub struct Claims {
    pub tools: Option<bool>,
    pub vision: Option<bool>,
    pub reasoning: Option<bool>,
    pub structured_output: Option<bool>,
    pub caching: Option<bool>,
    pub native_pdf: Option<bool>,
    pub audio: Option<bool>,
    pub context_window: Option<u64>,
    pub max_output: Option<u64>,
    pub sampling_restrictions: Option<bool>,
    pub effort_wire: Option<EffortWire>,
    pub effort_levels: Option<Vec<Level>>,
    pub effort_default: Option<Level>,
    pub effort_none: Option<EffortNone>,
    pub forced_tool_choice: Option<bool>,
    pub tool_surfaces: Option<Vec<Protocol>>,
    /// These two steer only how a response is read.
    pub usage_per_chunk: Option<bool>,
    pub tool_index_all_zero: Option<bool>,
}

impl Claims {
    /// The claims that change a call, each with a value to start from.
    pub const EXAMPLES: [(&str, &str); 10] = [
        ("reasoning", "true"),
        ("effortLevels", r#"["low", "medium", "high"]"#),
        ("effortNone", r#""omit""#),
        ("effortWire", r#""output_config""#),
        ("samplingRestrictions", "true"),
        ("maxOutput", "32000"),
        ("structuredOutput", "true"),
        ("forcedToolChoice", "false"),
        ("toolSurfaces", r#"["responses"]"#),
        ("caching", "true"),
    ];

    fn over(&self, row: &Caps) -> Caps {
        Caps {
            tools: self.tools.unwrap_or(row.tools),
            vision: self.vision.unwrap_or(row.vision),
            reasoning: self.reasoning.unwrap_or(row.reasoning),
            structured_output: self.structured_output.unwrap_or(row.structured_output),
            caching: self.caching.unwrap_or(row.caching),
            native_pdf: self.native_pdf.unwrap_or(row.native_pdf),
            audio: self.audio.unwrap_or(row.audio),
            context_window: self.context_window.unwrap_or(row.context_window),
            max_output: self.max_output.unwrap_or(row.max_output),
            max_output_is_placeholder: row.max_output_is_placeholder && self.max_output.is_none(),
            sampling_restrictions: self.sampling_restrictions.unwrap_or(row.sampling_restrictions),
            effort_wire: self.effort_wire.unwrap_or(row.effort_wire),
            effort_levels: self.effort_levels.as_ref().or(row.effort_levels.as_ref()).cloned(),
            effort_default: self.effort_default.or(row.effort_default),
            effort_none: self.effort_none.or(row.effort_none),
            forced_tool_choice: self.forced_tool_choice.or(row.forced_tool_choice),
            tool_surfaces: self.tool_surfaces.as_ref().or(row.tool_surfaces.as_ref()).cloned(),
        }
    }
}

/// What the profile and every call are derived from.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) provider: String,
    pub(super) id: String,
    pub(super) protocol: Protocol,
    pub(super) matched: Match,
    pub(super) claims: Claims,
    pub(super) caps: Caps,
    pub(super) meta: &'static Meta,
    /// The Claude 5 rules undid a claim.
    pub(super) overruled: bool,
    /// The protocol's effort field, even if the model has no level to put there.
    pub(super) field: Field,
    /// The levels that reach the wire, ascending.
    pub(super) levels: Vec<Level>,
    pub(super) none: EffortNone,
}

impl Model {
    pub fn new(descriptor: Descriptor) -> Self {
        let Descriptor { provider, model: id, protocol, capabilities } = descriptor;
        let claims = capabilities.unwrap_or_default();
        let (facts, matched) = registry::find(&id, protocol);
        let mut caps = claims.over(&facts.caps);
        let mut overruled = false;
        if protocol == Protocol::Anthropic && registry::is_claude_5(&id) {
            overruled = claims.effort_wire == Some(EffortWire::BudgetTokens)
                || claims.sampling_restrictions == Some(false);
            caps.effort_wire = EffortWire::OutputConfig;
            caps.sampling_restrictions = true;
        }
        let (field, channel_levels) = channel(&id, protocol, caps.effort_wire);
        let usable = caps.effort_levels.as_deref().unwrap_or(channel_levels);
        let levels = Level::ALL
            .into_iter()
            .filter(|level| caps.reasoning && usable.contains(level))
            .collect();
        let channel_none = matches!(field, Field::Flat | Field::Nested).then_some(EffortNone::Send);
        let none = caps
            .effort_none
            .or(channel_none)
            .filter(|_| caps.reasoning)
            .unwrap_or(EffortNone::ModelDefault);
        Self {
            provider,
            id,
            protocol,
            matched,
            claims,
            caps,
            meta: &facts.meta,
            overruled,
            field,
            levels,
            none,
        }
    }

    pub fn matched(&self) -> Match {
        self.matched
    }

    /// The highest usable level that is not above `asked`; failing that, the lowest.
    pub(super) fn fit(&self, asked: Level) -> Option<Level> {
        self.levels
            .iter()
            .rfind(|level| **level <= asked)
            .or(self.levels.first())
            .copied()
    }

    /// The budget of a level that shares it with another, which the SDK reports as a clamp.
    pub(super) fn shared_budget(&self, level: Level) -> Option<u64> {
        self.field.budget(level).filter(|_| level >= Level::Xhigh)
    }

    /// Anthropic turns thinking off only at `high` or below, so a higher or unknown default is lowered.
    pub(super) fn lowers_effort_when_off(&self) -> bool {
        self.field == Field::OutputConfig
            && matches!(self.none, EffortNone::Disabled | EffortNone::BetweenTools)
            && self.caps.effort_default.is_none_or(|default| default > Level::High)
    }

    pub(super) fn thinks_by_budget(&self) -> bool {
        self.caps.reasoning && self.field == Field::BudgetTokens
    }

    pub(super) fn thinks_on_anthropic(&self) -> bool {
        self.caps.reasoning && self.protocol == Protocol::Anthropic
    }

    /// Whether a structured call can never be answered through a forced tool.
    pub(super) fn needs_json_strategy(&self) -> bool {
        self.caps.forced_tool_choice == Some(false) || self.field == Field::OutputConfig
    }

    pub(super) fn handling(&self) -> Handling {
        if self.caps.sampling_restrictions && self.protocol != Protocol::Native {
            Handling::Stripped
        } else if self.thinks_by_budget() {
            Handling::StrippedWhileThinking
        } else {
            Handling::Sent
        }
    }

    /// The cap of a call that names none. Only Anthropic requires one, so a placeholder is sent only there.
    pub(super) fn default_cap(&self) -> Option<u64> {
        let omitted = self.caps.max_output_is_placeholder && self.protocol != Protocol::Anthropic;
        (!omitted).then_some(self.caps.max_output)
    }
}

pub(super) fn channel(id: &str, protocol: Protocol, wire: EffortWire) -> (Field, &'static [Level]) {
    match protocol {
        Protocol::Anthropic if wire == EffortWire::OutputConfig => (Field::OutputConfig, &Level::ALL),
        Protocol::Anthropic => (Field::BudgetTokens, &Level::ALL),
        Protocol::Chat => (Field::Flat, &Level::ALL[..4]),
        Protocol::Responses => (Field::Nested, &Level::ALL[..4]),
        Protocol::Native if registry::is_gemini_3_pro(id) => {
            (Field::ThinkingLevel, &[Level::Low, Level::High])
        }
        Protocol::Native if registry::is_gemini_3(id) => (Field::ThinkingLevel, &Level::ALL[..3]),
        Protocol::Native => (Field::ThinkingBudget, &Level::ALL),
    }
}
