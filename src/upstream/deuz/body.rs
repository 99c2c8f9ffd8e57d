//! Writing a call's fields on each of the four protocols.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::options::TOOL;
use super::registry::is_gemini_3;
use super::{
    CallOutcome, CallWarning, Handling, Mode, Model, Options, PromptCaching, Protocol, Setting, ThinkingPlan,
    ToolChoice, WarningKind,
};

/// The tokens that Anthropic's cap must leave for the answer, above the thinking budget.
const ANSWER_ROOM: u64 = 1024;

pub(super) struct Body<'a> {
    model: &'a Model,
    options: &'a Options,
    plan: ThinkingPlan,
    strategy: Option<Mode>,
    fields: Map<String, Value>,
    pub warnings: BTreeSet<CallWarning>,
}

impl<'a> Body<'a> {
    pub fn new(model: &'a Model, options: &'a Options, plan: ThinkingPlan, strategy: Option<Mode>) -> Self {
        Self { model, options, plan, strategy, fields: Map::new(), warnings: BTreeSet::new() }
    }

    pub fn warn(&mut self, kind: WarningKind, setting: Setting) {
        self.warnings.insert(CallWarning { kind, setting: Some(setting) });
    }

    pub fn write(mut self) -> CallOutcome {
        match self.model.protocol {
            Protocol::Anthropic => self.anthropic(),
            Protocol::Chat => self.chat(),
            Protocol::Responses => self.responses(),
            Protocol::Native => self.native(),
        }
        self.tool_choice();
        // Provider options are copied to the top of any body, whether or not its protocol knows them.
        self.set("store", self.options.store);
        self.set("structuredOutputStrategy", self.strategy.map(|strategy| strategy.to_string()));
        CallOutcome::Built { fields: self.fields, warnings: self.warnings }
    }

    /// Dots in `path` mean nesting. A null, and so a `None`, writes nothing.
    fn set(&mut self, path: &str, value: impl Into<Value>) {
        let value = value.into();
        if !value.is_null() {
            let mut keys = path.split('.');
            let top = self.fields.entry(keys.next().unwrap_or(path)).or_insert(Value::Null);
            *keys.fold(top, |object, key| &mut object[key]) = value;
        }
    }

    fn anthropic(&mut self) {
        let given = self.options.max_output_tokens;
        let floor = self.budget().map_or(0, |budget| budget + ANSWER_ROOM);
        self.set("max_tokens", given.unwrap_or(self.model.caps.max_output).max(floor));
        if given.is_some_and(|given| given < floor) {
            self.warn(WarningKind::Clamped, Setting::MaxOutputTokens);
        }
        match (self.plan, self.budget()) {
            (_, Some(budget)) => self.set("thinking", json!({"type": "enabled", "budget_tokens": budget})),
            (ThinkingPlan::Off(kind), _) => {
                self.set("thinking.type", kind);
                self.set("output_config.effort", self.model.lowers_effort_when_off().then_some("low"));
            }
            _ => self.set("output_config.effort", self.effort()),
        }
        self.sampling("temperature", "top_p");
        match self.options.prompt_caching {
            Some(caching) if self.model.caps.caching => {
                self.set("cache_control.type", "ephemeral");
                self.set("cache_control.ttl", (caching == PromptCaching::OneHour).then_some("1h"));
            }
            Some(_) => self.warn(WarningKind::Unsupported, Setting::PromptCaching),
            None => {}
        }
        self.set("output_config.format.type", self.format());
    }

    fn chat(&mut self) {
        let restricted = self.model.caps.sampling_restrictions;
        self.set(if restricted { "max_completion_tokens" } else { "max_tokens" }, self.cap());
        self.sampling("temperature", "top_p");
        self.set("reasoning_effort", self.effort());
        self.set("response_format.type", self.format());
    }

    fn responses(&mut self) {
        self.set("max_output_tokens", self.cap());
        self.sampling("temperature", "top_p");
        self.set("reasoning.effort", self.effort());
        self.set("store", false);
        self.set("include", self.model.caps.reasoning.then(|| json!(["reasoning.encrypted_content"])));
        self.set("text.format.type", self.format());
    }

    fn native(&mut self) {
        self.set("generationConfig", Map::new());
        self.set("generationConfig.maxOutputTokens", self.cap());
        self.sampling("generationConfig.temperature", "generationConfig.topP");
        if let ThinkingPlan::Level(level) = self.plan {
            let value = self.budget().map_or_else(|| json!(level), Value::from);
            self.set("generationConfig.thinkingConfig.includeThoughts", true);
            self.set(&format!("generationConfig.{}", self.model.field), value);
        }
        if self.strategy.is_some() {
            let schema = if is_gemini_3(&self.model.id) { "responseJsonSchema" } else { "responseSchema" };
            self.set("generationConfig.responseMimeType", "application/json");
            self.set(&format!("generationConfig.{schema}"), true);
        }
    }

    fn sampling(&mut self, temperature: &str, top_p: &str) {
        let values = [
            (Setting::Temperature, temperature, self.options.temperature),
            (Setting::TopP, top_p, self.options.top_p),
        ];
        for (setting, path, value) in values {
            let Some(value) = value else { continue };
            match self.model.handling() {
                Handling::Stripped => self.warn(WarningKind::Unsupported, setting),
                Handling::StrippedWhileThinking if self.budget().is_some() => {
                    self.warn(WarningKind::Clamped, setting);
                }
                _ => self.set(path, number(value)),
            }
        }
    }

    fn tool_choice(&mut self) {
        let protocol = self.model.protocol;
        let path =
            if protocol == Protocol::Native { "toolConfig.functionCallingConfig" } else { "tool_choice" };
        if self.options.tools {
            let mut choice = self.options.tool_choice.unwrap_or(ToolChoice::Auto);
            let thinking = protocol == Protocol::Anthropic && matches!(self.plan, ThinkingPlan::Level(_));
            let may_force = self.model.caps.forced_tool_choice.unwrap_or(!thinking);
            if matches!(choice, ToolChoice::Required | ToolChoice::Named) && !may_force {
                choice = ToolChoice::Auto;
                self.warn(WarningKind::Clamped, Setting::ToolChoice);
            }
            self.set(path, written_choice(protocol, choice, TOOL));
        } else if self.strategy == Some(Mode::Tool) && protocol != Protocol::Native {
            self.set(path, written_choice(protocol, ToolChoice::Named, "json_output"));
        }
    }

    fn cap(&self) -> Option<u64> {
        // A budget reserves against the cap, so then even a placeholder is sent.
        let reserved = self.options.budgeted.then_some(self.model.caps.max_output);
        self.options.max_output_tokens.or(self.model.default_cap()).or(reserved)
    }

    fn effort(&self) -> Option<String> {
        match self.plan {
            ThinkingPlan::Level(level) => Some(level.to_string()),
            ThinkingPlan::LiteralNone => Some("none".to_owned()),
            ThinkingPlan::Nothing | ThinkingPlan::Off(_) => None,
        }
    }

    fn budget(&self) -> Option<u64> {
        if let ThinkingPlan::Level(level) = self.plan { self.model.budget(level) } else { None }
    }

    fn format(&self) -> Option<&'static str> {
        (self.strategy == Some(Mode::Json)).then_some("json_schema")
    }
}

fn written_choice(protocol: Protocol, choice: ToolChoice, name: &str) -> Value {
    match (protocol, choice) {
        (Protocol::Anthropic, ToolChoice::Auto) => json!({"type": "auto"}),
        (Protocol::Anthropic, ToolChoice::None) => json!({"type": "none"}),
        (Protocol::Anthropic, ToolChoice::Required) => json!({"type": "any"}),
        (Protocol::Anthropic, ToolChoice::Named) => json!({"type": "tool", "name": name}),
        (Protocol::Native, ToolChoice::Auto) => json!({"mode": "AUTO"}),
        (Protocol::Native, ToolChoice::None) => json!({"mode": "NONE"}),
        (Protocol::Native, ToolChoice::Required) => json!({"mode": "ANY"}),
        (Protocol::Native, ToolChoice::Named) => json!({"mode": "ANY", "allowedFunctionNames": [name]}),
        (_, ToolChoice::Auto) => Value::Null,
        (_, ToolChoice::None) => json!("none"),
        (_, ToolChoice::Required) => json!("required"),
        (Protocol::Chat, ToolChoice::Named) => json!({"type": "function", "function": {"name": name}}),
        (Protocol::Responses, ToolChoice::Named) => json!({"type": "function", "name": name}),
    }
}

/// JavaScript writes a whole number without a fraction.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}
