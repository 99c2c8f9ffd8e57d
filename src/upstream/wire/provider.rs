//! The trip's last stage: what the provider does with a request that the client has sent.

use std::sync::Arc;

use super::settings::{self, RejectedSetting};
use crate::upstream::camel::{Endpoint, SentRequest};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, ModelChoice};
use crate::upstream::models::{Model, NeedsResponses, OtherEfforts, Route, Serving, ToolsWithoutEffort};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProviderResult {
    Works,
    /// Never empty.
    Fails(Vec<ProviderFailure>),
    NotKnown(Doubt),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProviderFailure {
    TakesNoEffort(Arc<Model>),
    EffortNotAccepted(Arc<Model>, Effort),
    /// Without a model, it is Azure's list that says so.
    NeedsResponses(Option<Arc<Model>>),
    ToolsNeedResponses(Arc<Model>),
    /// Azure's list says that the deployment has none.
    NoResponses,
    /// The server keeps no responses. With a model, that needs Responses all the same.
    TaskLost(Option<Arc<Model>>),
    Settings(String, Vec<RejectedSetting>),
}

/// Why the sources do not settle it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// With the base, if only its name is known.
    UnknownModel(Option<String>),
    /// It is none of Eigent's five.
    UnknownEffort(Arc<Model>),
    Disputed(Arc<Model>, Effort),
    /// The model lacks the effort, and this server may reject, ignore or replace it.
    Unlisted(Arc<Model>, Effort),
    Ignored(Arc<Model>, Effort),
    /// Its maker would need Responses for this request.
    Transport(Arc<Model>),
    SecondTurn,
    ConverseField,
    ClaudeOnAzure,
    /// The platform is another maker's.
    Foreign(Arc<Model>),
    Settings(String, Vec<RejectedSetting>),
}

/// What one rule makes of a request.
enum Finding {
    Fine,
    Fails(ProviderFailure),
    Doubtful(Doubt),
}

/// A request as the provider gets it.
pub(super) struct Received<'a> {
    pub agent: &'a ModelChoice,
    pub config: &'a Config,
    pub request: &'a SentRequest,
    pub serving: &'a Serving,
}

impl Received<'_> {
    pub fn result(&self) -> ProviderResult {
        let (mut failures, mut doubts) = (Vec::new(), Vec::new());
        for finding in [self.transport(), self.effort(), self.second_turn(), self.settings()] {
            match finding {
                Finding::Fine => {}
                Finding::Fails(failure) => failures.push(failure),
                Finding::Doubtful(doubt) => doubts.push(doubt),
            }
        }
        if failures.is_empty() {
            // An unknown model is the doubt that says least.
            let doubt = doubts.into_iter().min_by_key(|doubt| matches!(doubt, Doubt::UnknownModel(_)));
            doubt.map_or(ProviderResult::Works, ProviderResult::NotKnown)
        } else {
            ProviderResult::Fails(failures)
        }
    }

    /// Eigent Cloud and a Codex subscription put another server in front, whatever the platform.
    fn goes_to_maker(&self, model: &Model) -> bool {
        !self.agent.cloud && !self.agent.codex && model.own_platforms().contains(&&*self.agent.platform)
    }

    fn transport(&self) -> Finding {
        let (route, model) = (self.serving.route, self.serving.model.as_ref());
        match (self.request.endpoint, route) {
            (Endpoint::Responses, Route::OnlyChat) => return Finding::Fails(ProviderFailure::NoResponses),
            (Endpoint::Responses, _) => return Finding::Fine,
            (_, Route::OnlyResponses) => {
                return Finding::Fails(ProviderFailure::NeedsResponses(model.cloned()));
            }
            _ => {}
        }
        let Some(model) = model else { return Finding::Fine };
        let doubtful = Finding::Doubtful(Doubt::Transport(model.clone()));
        let sent = self.request.effort.as_ref().map(|effort| Effort::parse(&effort.value));
        let failure = match (model.needs_responses, sent) {
            (None, _) => return Finding::Fine,
            (Some(NeedsResponses::Always), _) => ProviderFailure::NeedsResponses(Some(model.clone())),
            _ if !self.agent.tools || route == Route::MovesTools => return Finding::Fine,
            (Some(NeedsResponses::ForTools(ToolsWithoutEffort::Work)), None) => return Finding::Fine,
            (Some(NeedsResponses::ForTools(ToolsWithoutEffort::DisputedOnAzure)), None)
                if self.agent.platform == "azure" =>
            {
                return doubtful;
            }
            // A value such as `none` may turn reasoning off, and with it the rule.
            (_, Some(None)) => return doubtful,
            _ => ProviderFailure::ToolsNeedResponses(model.clone()),
        };
        if model.transports_hold_anywhere || self.goes_to_maker(model) {
            Finding::Fails(failure)
        } else {
            doubtful
        }
    }

    fn effort(&self) -> Finding {
        let Some(model) = self.serving.model.as_ref().filter(|model| model.efforts.is_some()) else {
            return Finding::Doubtful(Doubt::UnknownModel(
                self.serving.base.as_ref().map(|base| base.name.clone()),
            ));
        };
        if model.is_out_of_reach_on(&self.agent.platform) && !model.efforts_hold_anywhere {
            return Finding::Doubtful(Doubt::ClaudeOnAzure);
        }
        if model.is_foreign_to(&self.agent.platform) && !model.efforts_hold_anywhere {
            return Finding::Doubtful(Doubt::Foreign(model.clone()));
        }
        let Some(sent) = &self.request.effort else { return Finding::Fine };
        let rejects_others = model.other_efforts == Some(OtherEfforts::Rejected)
            && (model.efforts_hold_anywhere || self.goes_to_maker(model));
        if rejects_others && model.takes_no_effort() {
            return Finding::Fails(ProviderFailure::TakesNoEffort(model.clone()));
        }
        let (Some(efforts), Some(sent)) = (&model.efforts, Effort::parse(&sent.value)) else {
            return Finding::Doubtful(Doubt::UnknownEffort(model.clone()));
        };
        if efforts.contains(&sent) {
            // The sources describe other APIs than Converse, where the field is passed on as it is.
            let is_described = self.request.endpoint != Endpoint::Converse || model.efforts_hold_anywhere;
            if is_described { Finding::Fine } else { Finding::Doubtful(Doubt::ConverseField) }
        } else if model.disputed.contains(&sent) {
            Finding::Doubtful(Doubt::Disputed(model.clone(), sent))
        } else if rejects_others {
            Finding::Fails(ProviderFailure::EffortNotAccepted(model.clone(), sent))
        } else if model.other_efforts == Some(OtherEfforts::Ignored) {
            Finding::Doubtful(Doubt::Ignored(model.clone(), sent))
        } else {
            Finding::Doubtful(Doubt::Unlisted(model.clone(), sent))
        }
    }

    /// After a tool call, the client sends only the tool's result, and leaves the rest to the server.
    fn second_turn(&self) -> Finding {
        // Eigent turns storing off for Codex itself.
        let is_stored = !self.agent.codex && self.config.get("store").is_none_or(|store| *store != false);
        if self.request.endpoint != Endpoint::Responses || !is_stored {
            return Finding::Fine;
        }
        match self.serving.keeps_responses(&self.agent.platform) {
            Some(true) => Finding::Fine,
            Some(false) if self.agent.tools => {
                let needing = self.serving.model.clone().filter(|model| model.needs_responses.is_some());
                Finding::Fails(ProviderFailure::TaskLost(needing))
            }
            _ => Finding::Doubtful(Doubt::SecondTurn),
        }
    }

    fn settings(&self) -> Finding {
        let Some(model) = &self.serving.model else { return Finding::Fine };
        let rejected = settings::rejected(&model.name, self.config, self.request);
        if rejected.is_empty() {
            Finding::Fine
        } else if self.goes_to_maker(model) || self.agent.platform.starts_with("aws-bedrock") {
            Finding::Fails(ProviderFailure::Settings(model.name.clone(), rejected))
        } else {
            // A gateway may leave them out.
            Finding::Doubtful(Doubt::Settings(model.name.clone(), rejected))
        }
    }
}
