//! Deuz's side of the inspector's answer to a question: its profile of the model, and what it does with one
//! call. Deuz is a TypeScript library that calls the same models as Eigent, and has a table of what they
//! take.
//!
//! A *claim* is a capability that the user states for the model, in place of what Deuz's table says. Model
//! Parameters is the JSON in Eigent's settings that goes into each request, and is the question's `config`.

use serde_json::Value;

use super::question::Question;
use super::route::DeuzRoute;
use crate::upstream::deuz::{
    CallOutcome, CapabilityOverrides, Descriptor, Effort, Match, Options, Profile, SdkModel, ThinkingPlan,
    ToolChoice,
};
use crate::upstream::eigent;

/// The keys of Model Parameters that limit the output. If there are several, the first one here is used.
const OUTPUT_LIMIT_KEYS: [&str; 4] =
    ["max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens"];

/// What Deuz knows about the question's model, and what it does with the question's call.
#[derive(Clone, Debug, PartialEq)]
pub struct DeuzAnswer {
    /// The provider and the protocol through which Deuz calls the model.
    pub route: DeuzRoute,
    /// The model's profile, with the question's claims applied.
    pub profile: Profile,
    /// The profile from Deuz's table alone. It's `None` if the question has no claims.
    pub profile_without_claims: Option<Profile>,
    /// The options of the call, including those that come from Model Parameters.
    pub options: Options,
    pub outcome: CallOutcome,
    /// What Deuz writes into the request for the effort, if anything.
    pub sent_effort: Option<DeuzEffort>,
    /// Whether the call would be different without the claims.
    pub claims_change_call: bool,
    /// Sentences about what else to know for this model and call.
    pub caveats: Vec<&'static str>,
}

/// The form in which Deuz sends an effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeuzEffort {
    /// An effort's name, such as "high" or "none".
    Word(&'static str),
    /// A thinking budget in tokens.
    Budget(u64),
    /// The `thinking.type` that turns thinking off, such as "disabled".
    ThinkingType(&'static str),
}

impl DeuzEffort {
    /// What Deuz sends to `model` when a call asks for `effort`. `None` if it sends nothing.
    pub(super) fn sent_to(model: &SdkModel, effort: Option<Effort>) -> Option<Self> {
        let (plan, _warning) = model.thinking_plan(effort);
        match plan {
            ThinkingPlan::Nothing => None,
            ThinkingPlan::LiteralNone => Some(Self::Word("none")),
            ThinkingPlan::Off(thinking_type) => Some(Self::ThinkingType(thinking_type)),
            ThinkingPlan::Level(level) => match model.budget(level) {
                Some(tokens) => Some(Self::Budget(tokens)),
                None => Some(Self::Word(level.as_str())),
            },
        }
    }
}

impl DeuzAnswer {
    pub(super) fn new(question: &Question, route: DeuzRoute) -> Self {
        let model = deuz_model(question, &route, Some(question.claims.clone()));
        let options = call_options(question);
        let outcome = model.call(&options);

        let mut profile_without_claims = None;
        let mut claims_change_call = false;
        if question.claims != CapabilityOverrides::default() {
            let model_without_claims = deuz_model(question, &route, None);
            profile_without_claims = Some(model_without_claims.profile());
            claims_change_call = model_without_claims.call(&options) != outcome;
        }

        Self {
            route,
            profile: model.profile(),
            profile_without_claims,
            sent_effort: DeuzEffort::sent_to(&model, options.effort),
            claims_change_call,
            caveats: model.caveats(&options),
            options,
            outcome,
        }
    }

    /// Whether Deuz's table has a row for exactly this model.
    pub fn is_known(&self) -> bool {
        self.profile.matched == Match::Exact
    }

    pub fn has_warnings(&self) -> bool {
        matches!(&self.outcome, CallOutcome::Built { warnings, .. } if !warnings.is_empty())
    }

    /// Whether Deuz builds a request. If it doesn't, it rejects the call.
    pub fn is_built(&self) -> bool {
        matches!(self.outcome, CallOutcome::Built { .. })
    }
}

impl Question {
    /// The question's effort as one of Deuz's. Eigent's aliases, such as "ultra" for max, are read first, so
    /// that Eigent and Deuz are asked for the same effort.
    pub fn deuz_effort(&self) -> Option<Effort> {
        let typed = self.effort.as_deref()?;
        match eigent::Effort::parse_lenient(typed) {
            Some(effort) => deuz_effort_named(effort.as_str()),
            None => deuz_effort_named(&eigent::names::normalise(typed)),
        }
    }
}

/// Deuz's effort with exactly this name. Deuz has all of Eigent's efforts, and also "none".
pub(super) fn deuz_effort_named(name: &str) -> Option<Effort> {
    Effort::ALL.into_iter().find(|effort| effort.as_str() == name)
}

fn deuz_model(question: &Question, route: &DeuzRoute, claims: Option<CapabilityOverrides>) -> SdkModel {
    SdkModel::new(Descriptor {
        provider: route.provider.clone(),
        model: question.model.clone(),
        protocol: route.protocol,
        capabilities: claims,
    })
}

/// The options of Deuz's call. An option that the question doesn't set comes from Model Parameters, so that
/// Eigent and Deuz are asked the same. A parameter counts in Eigent's spelling and in Deuz's.
fn call_options(question: &Question) -> Options {
    let given = &question.options;
    let config = &question.config;
    let configured_top_p = config["top_p"].as_f64().or(config["topP"].as_f64());
    let configured_limit = OUTPUT_LIMIT_KEYS.iter().find_map(|key| config[key].as_u64());

    Options {
        effort: question.deuz_effort(),
        tools: question.tools,
        temperature: given.temperature.or(config["temperature"].as_f64()),
        top_p: given.top_p.or(configured_top_p),
        max_output_tokens: given.max_output_tokens.or(configured_limit),
        tool_choice: given.tool_choice.or(configured_tool_choice(config)),
        store: given.store.or(config["store"].as_bool()),
        ..given.clone()
    }
}

/// The tool choice in Model Parameters, which is either a word or an object with a `type`.
fn configured_tool_choice(config: &Value) -> Option<ToolChoice> {
    let choice = config.get("tool_choice").unwrap_or(&config["toolChoice"]);
    let kind = choice.as_str().or(choice["type"].as_str())?;
    Some(match kind {
        "auto" => ToolChoice::Auto,
        "none" => ToolChoice::None,
        "required" | "any" => ToolChoice::Required,
        _ => ToolChoice::Named,
    })
}
