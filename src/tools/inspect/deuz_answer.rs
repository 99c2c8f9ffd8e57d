//! Deuz's side of an answer: the profile and one call.

use super::question::Question;
use super::route::Route;
use crate::upstream::deuz::{Claims, Descriptor, Effort, Match, Model, Options, Outcome, Plan, Profile};
use crate::upstream::eigent;

#[derive(Clone, Debug, PartialEq)]
pub struct DeuzAnswer {
    pub route: Route,
    pub profile: Profile,
    /// The profile from Deuz's table alone, if the question has claims.
    pub unclaimed: Option<Profile>,
    pub options: Options,
    pub outcome: Outcome,
    pub written: Option<Written>,
    /// Without the claims, the call would be another.
    pub call_is_claimed: bool,
    pub caveats: Vec<&'static str>,
}

/// What stands for the effort on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Word(&'static str),
    Budget(u64),
    ThinkingType(&'static str),
}

impl Written {
    pub(super) fn of(model: &Model, effort: Option<Effort>) -> Option<Self> {
        match model.plan(effort).0 {
            Plan::Nothing => None,
            Plan::LiteralNone => Some(Self::Word("none")),
            Plan::Off(kind) => Some(Self::ThinkingType(kind)),
            Plan::Level(level) => Some(model.budget(level).map_or(Self::Word(level.as_str()), Self::Budget)),
        }
    }
}

impl DeuzAnswer {
    pub(super) fn new(question: &Question, route: Route) -> Self {
        let with = |capabilities| {
            let (provider, model) = (route.provider.clone(), question.model.clone());
            Model::new(Descriptor { provider, model, protocol: route.protocol, capabilities })
        };
        let model = with(Some(question.claims.clone()));
        let unclaimed = (question.claims != Claims::default()).then(|| with(None));
        let effort = question.effort.as_deref().and_then(effort);
        let options = Options { effort, tools: question.tools, ..question.options.clone() };
        let outcome = model.call(&options);
        Self {
            profile: model.profile(),
            written: Written::of(&model, effort),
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

    pub fn is_built(&self) -> bool {
        matches!(self.outcome, Outcome::Built { .. })
    }
}

/// Eigent's aliases are read first, so that both engines are asked for the same level.
pub(super) fn effort(typed: &str) -> Option<Effort> {
    let word = eigent::Effort::requested(typed).map_or_else(|| eigent::names::norm(typed), |e| e.to_string());
    Effort::ALL.into_iter().find(|effort| effort.as_str() == word)
}
