//! Deuz's side of an answer: the profile and one call.

use super::question::Question;
use super::route::DeuzRoute;
use crate::upstream::deuz::{
    CallOutcome, Claims, Descriptor, Effort, Match, Model, Options, Profile, ThinkingPlan, ToolChoice,
};
use crate::upstream::eigent;

#[derive(Clone, Debug, PartialEq)]
pub struct DeuzAnswer {
    pub route: DeuzRoute,
    pub profile: Profile,
    /// The profile from Deuz's table alone, if the question has claims.
    pub unclaimed: Option<Profile>,
    pub options: Options,
    pub outcome: CallOutcome,
    pub written: Option<WireEffort>,
    /// Without the claims, the call would be another.
    pub call_is_claimed: bool,
    pub caveats: Vec<&'static str>,
}

/// What stands for the effort on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WireEffort {
    Word(&'static str),
    Budget(u64),
    ThinkingType(&'static str),
}

impl WireEffort {
    pub(super) fn of(model: &Model, effort: Option<Effort>) -> Option<Self> {
        match model.plan(effort).0 {
            ThinkingPlan::Nothing => None,
            ThinkingPlan::LiteralNone => Some(Self::Word("none")),
            ThinkingPlan::Off(kind) => Some(Self::ThinkingType(kind)),
            ThinkingPlan::Level(level) => {
                Some(model.budget(level).map_or(Self::Word(level.as_str()), Self::Budget))
            }
        }
    }
}

impl DeuzAnswer {
    pub(super) fn new(question: &Question, route: DeuzRoute) -> Self {
        let with = |capabilities| {
            let (provider, model) = (route.provider.clone(), question.model.clone());
            Model::new(Descriptor { provider, model, protocol: route.protocol, capabilities })
        };
        let model = with(Some(question.claims.clone()));
        let unclaimed = (question.claims != Claims::default()).then(|| with(None));
        let effort = question.deuz_effort();
        let options =
            Options { effort, tools: question.tools, ..with_parameters(&question.options, &question.config) };
        let outcome = model.call(&options);
        Self {
            profile: model.profile(),
            written: WireEffort::of(&model, effort),
            call_is_claimed: unclaimed.as_ref().is_some_and(|unclaimed| unclaimed.call(&options) != outcome),
            unclaimed: unclaimed.as_ref().map(Model::profile),
            caveats: model.caveats(&options),
            route,
            options,
            outcome,
        }
    }

    pub fn is_known(&self) -> bool {
        self.profile.matched == Match::Exact
    }

    pub fn has_warnings(&self) -> bool {
        matches!(&self.outcome, CallOutcome::Built { warnings, .. } if !warnings.is_empty())
    }

    pub fn is_built(&self) -> bool {
        matches!(self.outcome, CallOutcome::Built { .. })
    }
}

impl Question {
    /// Eigent's aliases are read first, so that both engines are asked for the same effort.
    pub fn deuz_effort(&self) -> Option<Effort> {
        let typed = self.effort.as_deref()?;
        let word =
            eigent::Effort::requested(typed).map_or_else(|| eigent::names::norm(typed), |e| e.to_string());
        Effort::ALL.into_iter().find(|effort| effort.as_str() == word)
    }
}

/// Model Parameters stand for the options that are not given, so that both engines are asked the same.
/// Deuz's own spelling counts too.
fn with_parameters(own: &Options, config: &serde_json::Value) -> Options {
    let cap = ["max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens"]
        .iter()
        .find_map(|key| config[key].as_u64());
    let choice = config.get("tool_choice").unwrap_or(&config["toolChoice"]);
    let tool_choice = match choice.as_str().or(choice["type"].as_str()) {
        None => None,
        Some("auto") => Some(ToolChoice::Auto),
        Some("none") => Some(ToolChoice::None),
        Some("required" | "any") => Some(ToolChoice::Required),
        Some(_) => Some(ToolChoice::Named),
    };
    Options {
        temperature: own.temperature.or(config["temperature"].as_f64()),
        top_p: own.top_p.or(config["top_p"].as_f64()).or(config["topP"].as_f64()),
        max_output_tokens: own.max_output_tokens.or(cap),
        tool_choice: own.tool_choice.or(tool_choice),
        store: own.store.or(config["store"].as_bool()),
        ..own.clone()
    }
}
