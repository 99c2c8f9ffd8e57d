//! Predicts what the provider does with a request that the client has sent.
//!
//! For example, `max` is sent to a GPT that rejects every effort above `high`. On `openai`, where the model's
//! maker serves it, that is [`ProviderFailure::EffortNotAccepted`]. On a gateway, which may change the
//! request on its way, it is only [`Doubt::Unlisted`]. But if the user's team has stated the model's efforts
//! itself, they hold on every server (`efforts_hold_anywhere`), so the request fails there too.
//!
//! A *transport* is the API that carries a request, such as Chat Completions or Responses. A *deployment* is
//! a model under a name of the user's own, such as `prod-luna-eu`.

use std::sync::Arc;

use super::provider_result::{Doubt, ProviderFailure, ProviderResult};
use super::settings::rejected_settings;
use crate::upstream::camel::{Endpoint, SentRequest};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, ModelChoice};
use crate::upstream::models::{ModelFacts, NeedsResponses, OtherEfforts, Route, Serving, ToolsWithoutEffort};

/// The result of one check on a request.
enum CheckResult {
    Fine,
    Fails(ProviderFailure),
    Doubtful(Doubt),
}

/// A request as the provider gets it.
pub(super) struct ReceivedRequest<'a> {
    /// The model and the settings of the agent that sent it.
    pub choice: &'a ModelChoice,
    /// The configuration that Eigent gave to the client, with the user's Model Parameters in it.
    pub config: &'a Config,
    pub request: &'a SentRequest,
    /// What is known of the model that really runs, and of how it is reached.
    pub serving: &'a Serving,
}

impl ReceivedRequest<'_> {
    /// Makes every check. Failures outweigh doubts, and of several doubts only one is kept.
    pub fn result(&self) -> ProviderResult {
        let checks =
            [self.check_transport(), self.check_effort(), self.check_second_turn(), self.check_settings()];

        let mut failures = Vec::new();
        let mut doubts = Vec::new();
        for check in checks {
            match check {
                CheckResult::Fine => {}
                CheckResult::Fails(failure) => failures.push(failure),
                CheckResult::Doubtful(doubt) => doubts.push(doubt),
            }
        }

        if !failures.is_empty() {
            return ProviderResult::Fails(failures);
        }
        if doubts.is_empty() {
            return ProviderResult::Works;
        }
        // The first specific doubt is kept, or else the first of all.
        let most_telling = doubts.iter().position(Doubt::is_specific).unwrap_or(0);
        ProviderResult::NotKnown(doubts.swap_remove(most_telling))
    }

    /// Checks that the deployment and its model take this request on the API that carries it.
    fn check_transport(&self) -> CheckResult {
        // The route is what the user's lists of deployments say about the transports that reach this one.
        let is_on_responses = self.request.endpoint == Endpoint::Responses;
        match self.serving.route {
            Route::OnlyChat if is_on_responses => CheckResult::Fails(ProviderFailure::NoResponses),
            _ if is_on_responses => CheckResult::Fine,
            Route::OnlyResponses => {
                CheckResult::Fails(ProviderFailure::NeedsResponses(self.serving.model.clone()))
            }
            _ => self.check_model_off_responses(),
        }
    }

    /// Checks that the model itself takes a request that isn't on Responses.
    fn check_model_off_responses(&self) -> CheckResult {
        let Some(model) = &self.serving.model else {
            return CheckResult::Fine;
        };
        match model.needs_responses {
            None => CheckResult::Fine,
            Some(NeedsResponses::Always) => {
                self.fail_or_doubt_transport(model, ProviderFailure::NeedsResponses(Some(model.clone())))
            }
            Some(NeedsResponses::ForTools(without_effort)) => {
                self.check_tools_off_responses(model, without_effort)
            }
        }
    }

    /// Checks a request that isn't on Responses, for a model that needs Responses for tools.
    /// `without_effort` says whether the model takes tools all the same if no effort comes with them.
    fn check_tools_off_responses(
        &self,
        model: &Arc<ModelFacts>,
        without_effort: ToolsWithoutEffort,
    ) -> CheckResult {
        let gateway_switches_to_responses = self.serving.route == Route::MovesTools;
        if !self.choice.tools || gateway_switches_to_responses {
            return CheckResult::Fine;
        }

        let doubt = || CheckResult::Doubtful(Doubt::Transport(model.clone()));
        match (&self.request.effort, without_effort) {
            // A value that is none of Eigent's efforts, such as `none`, may turn reasoning off, and with it
            // the need for Responses.
            (Some(effort), _) if Effort::parse(&effort.value).is_none() => doubt(),
            (None, ToolsWithoutEffort::Work) => CheckResult::Fine,
            (None, ToolsWithoutEffort::DisputedOnAzure) if self.choice.platform == "azure" => doubt(),
            _ => self.fail_or_doubt_transport(model, ProviderFailure::ToolsNeedResponses(model.clone())),
        }
    }

    /// Gives `failure` where the model's rule about transports is known to hold, and a doubt elsewhere.
    fn fail_or_doubt_transport(&self, model: &Arc<ModelFacts>, failure: ProviderFailure) -> CheckResult {
        if model.transports_hold_anywhere || self.goes_to_maker(model) {
            CheckResult::Fails(failure)
        } else {
            CheckResult::Doubtful(Doubt::Transport(model.clone()))
        }
    }

    /// Checks that the model's efforts are known on this platform, and then the effort that is sent.
    fn check_effort(&self) -> CheckResult {
        let model = match &self.serving.model {
            Some(model) if model.efforts.is_some() => model,
            _ => {
                // No efforts are on record, but the name of the model behind the deployment may be known.
                let base_name = self.serving.base.as_ref().map(|base| base.name.clone());
                return CheckResult::Doubtful(Doubt::UnknownModel(base_name));
            }
        };

        // What the team has stated holds wherever the model runs. Built-in facts may not apply on this
        // platform.
        let is_stated_by_team = model.efforts_hold_anywhere;
        if !is_stated_by_team {
            // Azure serves Claude over Anthropic's protocol, which Eigent's `azure` platform doesn't speak.
            if model.is_out_of_reach_on(&self.choice.platform) {
                return CheckResult::Doubtful(Doubt::ClaudeOnAzure);
            }
            // An example is a Claude on `openai`, which serves only OpenAI's own models.
            if model.is_foreign_to(&self.choice.platform) {
                return CheckResult::Doubtful(Doubt::OtherMakersPlatform(model.clone()));
            }
        }

        match &self.request.effort {
            Some(effort) => self.check_sent_effort(model, &effort.value),
            None => CheckResult::Fine,
        }
    }

    /// Checks the effort that is sent to a model whose efforts are known.
    fn check_sent_effort(&self, model: &Arc<ModelFacts>, sent_text: &str) -> CheckResult {
        let rules_hold_here = model.efforts_hold_anywhere || self.goes_to_maker(model);
        let rejects_other_efforts = rules_hold_here && model.other_efforts == Some(OtherEfforts::Rejected);
        if rejects_other_efforts && model.takes_no_effort() {
            return CheckResult::Fails(ProviderFailure::TakesNoEffort(model.clone()));
        }
        let Some(sent) = Effort::parse(sent_text) else {
            return CheckResult::Doubtful(Doubt::UnknownEffort(model.clone()));
        };

        if model.certain_efforts().contains(&sent) {
            return self.check_effort_field_is_read(model);
        }

        // The model isn't known to take this effort.
        if model.disputed.contains(&sent) {
            CheckResult::Doubtful(Doubt::Disputed(model.clone(), sent))
        } else if rejects_other_efforts {
            CheckResult::Fails(ProviderFailure::EffortNotAccepted(model.clone(), sent))
        } else if model.other_efforts == Some(OtherEfforts::Ignored) {
            CheckResult::Doubtful(Doubt::Ignored(model.clone(), sent))
        } else {
            CheckResult::Doubtful(Doubt::Unlisted(model.clone(), sent))
        }
    }

    /// Checks that an effort which the model takes also arrives in a field that it reads.
    fn check_effort_field_is_read(&self, model: &ModelFacts) -> CheckResult {
        // The built-in facts say nothing about Bedrock's Converse API, which passes the field on as it is.
        let is_stated_by_team = model.efforts_hold_anywhere;
        if self.request.endpoint == Endpoint::Converse && !is_stated_by_team {
            CheckResult::Doubtful(Doubt::ConverseField)
        } else {
            CheckResult::Fine
        }
    }

    /// Checks that a task on Responses survives its first tool call.
    ///
    /// After a tool call, the client sends only the tool's result, and relies on the server to have stored
    /// the rest. It doesn't rely on that if `store` is false.
    fn check_second_turn(&self) -> CheckResult {
        // For a Codex subscription, Eigent turns storing off by itself.
        let is_storing_off =
            self.choice.codex || self.config.get("store").is_some_and(|store| *store == false);
        if self.request.endpoint != Endpoint::Responses || is_storing_off {
            return CheckResult::Fine;
        }

        match self.serving.keeps_responses(&self.choice.platform) {
            Some(true) => CheckResult::Fine,
            Some(false) if self.choice.tools => {
                let model_needing_responses =
                    self.serving.model.clone().filter(|model| model.needs_responses.is_some());
                CheckResult::Fails(ProviderFailure::TaskLost(model_needing_responses))
            }
            // Either the request has no tools to call, or it isn't known whether the server keeps responses.
            Some(false) | None => CheckResult::Doubtful(Doubt::SecondTurn),
        }
    }

    /// Checks the other Model Parameters, such as `temperature`.
    fn check_settings(&self) -> CheckResult {
        let Some(model) = &self.serving.model else {
            return CheckResult::Fine;
        };
        let rejected = rejected_settings(&model.name, self.config, self.request);
        // Bedrock hosts the model itself, so no gateway stands in between.
        let reaches_model_unchanged =
            self.goes_to_maker(model) || self.choice.platform.starts_with("aws-bedrock");
        if rejected.is_empty() {
            CheckResult::Fine
        } else if reaches_model_unchanged {
            CheckResult::Fails(ProviderFailure::Settings(model.name.clone(), rejected))
        } else {
            // A gateway may leave these settings out.
            CheckResult::Doubtful(Doubt::Settings(model.name.clone(), rejected))
        }
    }

    /// Whether the model's maker gets the request directly.
    ///
    /// Eigent Cloud and a Codex subscription put another server in front, whatever the platform.
    fn goes_to_maker(&self, model: &ModelFacts) -> bool {
        let has_server_in_front = self.choice.cloud || self.choice.codex;
        !has_server_in_front && model.maker_platforms().contains(&self.choice.platform.as_str())
    }
}
