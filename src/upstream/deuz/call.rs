//! Simulates the steps of a call through the Deuz SDK, a TypeScript library for calling models, that are the
//! same on every provider's API: rejecting the call, and the general warnings.
//!
//! A *structured* call asks for an object rather than text, and is the only kind with a `mode`. Its
//! *strategy* is how it gets the object: through a JSON schema, or through a tool that the model is forced to
//! call.

use serde::Deserialize;

use super::body::Body;
use super::{
    CallOutcome, CapabilityOverrides, Descriptor, Effort, Match, Mode, Options, Protocol, Reason, SdkModel,
    Setting, WarningKind,
};

/// A model and the options of a call in one JSON object, as a script gives them to `modelcap query`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with provider, model, protocol and options")]
pub struct Call {
    provider: String,
    model: String,
    protocol: Protocol,
    capabilities: Option<CapabilityOverrides>,
    options: Option<Options>,
}

impl Call {
    pub fn outcome(self) -> CallOutcome {
        let Self { provider, model, protocol, capabilities, options } = self;
        let model = SdkModel::new(Descriptor { provider, model, protocol, capabilities });
        model.call(&options.unwrap_or_default())
    }
}

impl SdkModel {
    /// The request that the SDK builds for these options, or why it rejects them.
    pub fn call(&self, options: &Options) -> CallOutcome {
        let strategy = options.mode.map(|mode| self.strategy(mode, options.effort));
        if let Some(reason) = self.reason_to_reject(options, strategy) {
            return CallOutcome::Rejected { reason };
        }

        // The plan is what the request will say about its effort.
        let (plan, effort_warning) = self.thinking_plan(options.effort);
        let mut body = Body::new(self, options, plan, strategy);
        // The model has no row of its own in the SDK's table.
        if self.matched != Match::Exact {
            body.warn_of_unknown_model();
        }
        // One of the SDK's fixed rules undid a capability that the caller stated.
        if self.has_overruled_claim {
            body.warn(WarningKind::Unsupported, Setting::Capabilities);
        }
        // The SDK calls a setting "clamped" when it uses another value than was asked for.
        if options.mode == Some(Mode::Tool) && strategy == Some(Mode::Json) {
            body.warn(WarningKind::Clamped, Setting::Mode);
        }
        if let Some(kind) = effort_warning {
            body.warn(kind, Setting::Effort);
        }
        body.build()
    }

    /// The strategy of a structured call that asks for `mode`. It is `Json` or `Tool`, never `Auto`.
    fn strategy(&self, mode: Mode, effort: Option<Effort>) -> Mode {
        let prefers_tool = match mode {
            Mode::Tool => true,
            Mode::Json => false,
            Mode::Auto => !self.capabilities.structured_output,
        };
        // `Effort::None` is the effort `none`, which asks for no thinking. Every other effort is a level.
        let asks_for_level = effort.is_some_and(|effort| effort != Effort::None);
        let is_thinking_on_anthropic = asks_for_level && self.thinks_on_anthropic();
        let can_force_tool = !is_thinking_on_anthropic && !self.needs_json_strategy();

        if prefers_tool && can_force_tool { Mode::Tool } else { Mode::Json }
    }

    fn reason_to_reject(&self, options: &Options, strategy: Option<Mode>) -> Option<Reason> {
        let is_structured = strategy.is_some();
        if is_structured && (options.tools || options.tool_choice.is_some()) {
            return Some(Reason::ToolsInStructuredCall);
        }

        let needs_tools = options.tools || strategy == Some(Mode::Tool);
        if needs_tools && !self.carries_tools() {
            return Some(Reason::WrongProtocol);
        }
        None
    }
}
