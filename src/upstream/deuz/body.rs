//! Writes the body of a request as the Deuz SDK, a TypeScript library, does, and collects the SDK's warnings.
//!
//! Each *protocol*, or provider's API, has its own fields. For example, the effort `high` becomes
//! `"reasoning_effort": "high"` on Chat Completions, and `"reasoning": {"effort": "high"}` on Responses. Some
//! models get a *budget*, a number of thinking tokens, in place of the word. The *cap* is the limit on output
//! tokens.
//!
//! The SDK warns `Unsupported` of a setting that the model doesn't take, and `Clamped` of one that it had to
//! change or drop for this call. The order of the writes matters, because the fields are shown in that order.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::registry::is_gemini_3;
use super::tool_choice::tool_choice_json;
use super::{
    CallOutcome, CallWarning, EXAMPLE_TOOL, Handling, Mode, Options, PromptCaching, Protocol, SdkModel,
    Setting, ThinkingPlan, ToolChoice, WarningKind,
};

/// The tokens that Anthropic's cap must leave for the answer, above the thinking budget.
const TOKENS_FOR_ANSWER: u64 = 1024;

/// The tool through which the SDK gets an answer as a JSON object, if it uses no JSON schema.
const OBJECT_TOOL: &str = "json_output";

/// A request's body while it is being written, with the warnings so far.
pub(super) struct Body<'a> {
    model: &'a SdkModel,
    /// What the caller of the SDK asks for.
    options: &'a Options,
    /// What the request is to say about its effort.
    plan: ThinkingPlan,
    /// How the call gets its answer as a JSON object: by a schema (`Json`) or by a forced tool (`Tool`).
    /// `None` if it asks for text.
    object_mode: Option<Mode>,
    fields: Map<String, Value>,
    warnings: BTreeSet<CallWarning>,
}

impl<'a> Body<'a> {
    pub fn new(
        model: &'a SdkModel,
        options: &'a Options,
        plan: ThinkingPlan,
        object_mode: Option<Mode>,
    ) -> Self {
        Self { model, options, plan, object_mode, fields: Map::new(), warnings: BTreeSet::new() }
    }

    pub fn warn(&mut self, kind: WarningKind, setting: Setting) {
        self.warnings.insert(CallWarning { kind, setting: Some(setting) });
    }

    pub fn warn_of_unknown_model(&mut self) {
        self.warnings
            .insert(CallWarning { kind: WarningKind::UnknownModel, setting: None });
    }

    /// Writes all the fields.
    pub fn build(mut self) -> CallOutcome {
        match self.model.protocol {
            Protocol::Anthropic => self.write_anthropic(),
            Protocol::Chat => self.write_chat(),
            Protocol::Responses => self.write_responses(),
            Protocol::Native => self.write_gemini(),
        }
        self.write_tool_choice();

        // The SDK copies provider options to the top of any body, whether or not its protocol knows them.
        self.set("store", self.options.store);
        self.set("structuredOutputStrategy", self.object_mode.map(Mode::as_str));
        CallOutcome::Built { fields: self.fields, warnings: self.warnings }
    }

    /// Sets a field. Dots in `path` mean nested objects. A `None` or a JSON null writes nothing.
    fn set(&mut self, path: &str, value: impl Into<Value>) {
        let value = value.into();
        if value.is_null() {
            return;
        }

        let mut keys = path.split('.');
        let top_key = keys.next().unwrap_or(path);
        let mut field = self.fields.entry(top_key).or_insert(Value::Null);
        for key in keys {
            // Indexing turns a null into an object, and adds the key if it is missing.
            field = &mut field[key];
        }
        *field = value;
    }
}

/// Anthropic's protocol.
impl Body<'_> {
    fn write_anthropic(&mut self) {
        self.write_anthropic_cap();
        self.write_anthropic_thinking();
        self.write_sampling("temperature", "top_p");
        self.write_anthropic_caching();
        self.write_schema_format("output_config.format.type");
    }

    /// Anthropic always gets a cap. It is raised if the thinking budget leaves too little for the answer.
    fn write_anthropic_cap(&mut self) {
        let minimum = match self.thinking_budget() {
            Some(budget) => budget + TOKENS_FOR_ANSWER,
            None => 0,
        };
        let asked = self.options.max_output_tokens;
        let cap = asked.unwrap_or(self.model.capabilities.max_output);
        self.set("max_tokens", cap.max(minimum));

        if asked.is_some() && cap < minimum {
            self.warn(WarningKind::Clamped, Setting::MaxOutputTokens);
        }
    }

    fn write_anthropic_thinking(&mut self) {
        if let Some(budget) = self.thinking_budget() {
            self.set("thinking", json!({"type": "enabled", "budget_tokens": budget}));
        } else if let ThinkingPlan::Off(thinking_type) = self.plan {
            self.set("thinking.type", thinking_type);
            // Anthropic turns thinking off only at `high` or below, and the model's default may be higher.
            if self.model.lowers_effort_when_off() {
                self.set("output_config.effort", "low");
            }
        } else {
            self.set("output_config.effort", self.effort_word());
        }
    }

    fn write_anthropic_caching(&mut self) {
        let Some(caching) = self.options.prompt_caching else { return };
        if !self.model.capabilities.caching {
            self.warn(WarningKind::Unsupported, Setting::PromptCaching);
            return;
        }

        self.set("cache_control.type", "ephemeral");
        if caching == PromptCaching::OneHour {
            self.set("cache_control.ttl", "1h");
        }
    }
}

/// OpenAI's two protocols, Chat Completions and Responses.
impl Body<'_> {
    fn write_chat(&mut self) {
        // The SDK's flag for models that take no `temperature` also decides the name of the cap.
        let is_restricted = self.model.capabilities.sampling_restrictions;
        let cap_path = if is_restricted { "max_completion_tokens" } else { "max_tokens" };
        self.set(cap_path, self.optional_cap());
        self.write_sampling("temperature", "top_p");
        self.set("reasoning_effort", self.effort_word());
        self.write_schema_format("response_format.type");
    }

    fn write_responses(&mut self) {
        self.set("max_output_tokens", self.optional_cap());
        self.write_sampling("temperature", "top_p");
        self.set("reasoning.effort", self.effort_word());
        // This is only the default. `build` overwrites it if the caller sets `store`.
        self.set("store", false);
        if self.model.capabilities.reasoning {
            self.set("include", json!(["reasoning.encrypted_content"]));
        }
        self.write_schema_format("text.format.type");
    }
}

/// Gemini's protocol, which the SDK calls `Native`.
impl Body<'_> {
    fn write_gemini(&mut self) {
        // This object is sent even if it stays empty.
        self.set("generationConfig", Map::new());
        self.set("generationConfig.maxOutputTokens", self.optional_cap());
        self.write_sampling("generationConfig.temperature", "generationConfig.topP");
        self.write_gemini_thinking();
        self.write_gemini_schema();
    }

    fn write_gemini_thinking(&mut self) {
        let ThinkingPlan::Level(level) = self.plan else { return };
        self.set("generationConfig.thinkingConfig.includeThoughts", true);
        let effort_path = format!("generationConfig.{}", self.model.effort_field);
        match self.thinking_budget() {
            Some(budget) => self.set(&effort_path, budget),
            None => self.set(&effort_path, level.as_str()),
        }
    }

    /// Gemini gets a schema with either object mode. `true` stands for the schema itself.
    fn write_gemini_schema(&mut self) {
        if self.object_mode.is_none() {
            return;
        }
        self.set("generationConfig.responseMimeType", "application/json");
        if is_gemini_3(&self.model.id) {
            self.set("generationConfig.responseJsonSchema", true);
        } else {
            self.set("generationConfig.responseSchema", true);
        }
    }
}

/// What the protocols share.
impl Body<'_> {
    fn write_sampling(&mut self, temperature_path: &str, top_p_path: &str) {
        if let Some(temperature) = self.options.temperature {
            self.write_sampling_value(Setting::Temperature, temperature_path, temperature);
        }
        if let Some(top_p) = self.options.top_p {
            self.write_sampling_value(Setting::TopP, top_p_path, top_p);
        }
    }

    /// Writes `temperature` or `topP`, or warns that it is left out.
    fn write_sampling_value(&mut self, setting: Setting, path: &str, value: f64) {
        // Here only a budget counts as thinking. An effort that is sent as a word doesn't.
        let has_budget = self.thinking_budget().is_some();
        match self.model.sampling_handling() {
            Handling::Stripped => self.warn(WarningKind::Unsupported, setting),
            Handling::StrippedWhileThinking if has_budget => self.warn(WarningKind::Clamped, setting),
            Handling::StrippedWhileThinking | Handling::Sent => self.set(path, javascript_number(value)),
        }
    }

    /// Says at `path` that the answer has to follow a JSON schema, if the call gets its object that way.
    fn write_schema_format(&mut self, path: &str) {
        if self.object_mode == Some(Mode::Json) {
            self.set(path, "json_schema");
        }
    }

    /// Says whether the model may, must or mustn't call a tool.
    fn write_tool_choice(&mut self) {
        let protocol = self.model.protocol;
        let path = match protocol {
            Protocol::Native => "toolConfig.functionCallingConfig",
            _ => "tool_choice",
        };

        // Gemini needs no tool for an object, since it always gets a schema.
        let gets_object_by_tool = self.object_mode == Some(Mode::Tool) && protocol != Protocol::Native;
        if self.options.tools {
            let choice = self.allowed_tool_choice();
            self.set(path, tool_choice_json(protocol, choice, EXAMPLE_TOOL));
        } else if gets_object_by_tool {
            self.set(path, tool_choice_json(protocol, ToolChoice::Named, OBJECT_TOOL));
        }
    }

    /// The caller's tool choice. One that forces a tool where it may not becomes `Auto`, with a warning.
    fn allowed_tool_choice(&mut self) -> ToolChoice {
        let asked = self.options.tool_choice.unwrap_or(ToolChoice::Auto);
        let is_forced = matches!(asked, ToolChoice::Required | ToolChoice::Named);
        if is_forced && !self.may_force_tool() {
            self.warn(WarningKind::Clamped, Setting::ToolChoice);
            return ToolChoice::Auto;
        }
        asked
    }

    /// Whether the call may make the model use a tool. If the model's capabilities don't say, it may, except
    /// while the model thinks on Anthropic's protocol.
    fn may_force_tool(&self) -> bool {
        if let Some(is_allowed) = self.model.capabilities.forced_tool_choice {
            return is_allowed;
        }
        let is_thinking = matches!(self.plan, ThinkingPlan::Level(_));
        !(is_thinking && self.model.protocol == Protocol::Anthropic)
    }

    /// The cap on the protocols that don't require one, which are all but Anthropic's.
    fn optional_cap(&self) -> Option<u64> {
        if let Some(asked) = self.options.max_output_tokens {
            return Some(asked);
        }
        // A spending limit reserves tokens against the cap, so the cap is then sent even if the model's
        // `max_output` is only the SDK's guess. `default_output_cap` leaves such a guess out.
        let has_spending_limit = self.options.budgeted;
        if has_spending_limit {
            return Some(self.model.capabilities.max_output);
        }
        self.model.default_output_cap()
    }

    /// The word for the effort's field. There is none if the request is silent on its effort (`Nothing`), or
    /// turns Anthropic's thinking off through `thinking.type` (`Off`).
    fn effort_word(&self) -> Option<&'static str> {
        match self.plan {
            ThinkingPlan::Level(level) => Some(level.as_str()),
            ThinkingPlan::LiteralNone => Some("none"),
            ThinkingPlan::Nothing | ThinkingPlan::Off(_) => None,
        }
    }

    /// The budget that stands for the effort. It is `None` if no level is sent, or the model takes a word.
    fn thinking_budget(&self) -> Option<u64> {
        match self.plan {
            ThinkingPlan::Level(level) => self.model.budget(level),
            _ => None,
        }
    }
}

/// JavaScript writes a whole number without a fraction: `1`, not `1.0`.
fn javascript_number(value: f64) -> Value {
    /// Any whole number below this converts to an `i64` exactly.
    const EXACT_INTEGER_LIMIT: f64 = 1e15;

    let is_whole = value.fract() == 0.0 && value.abs() < EXACT_INTEGER_LIMIT;
    if is_whole { json!(value as i64) } else { json!(value) }
}
