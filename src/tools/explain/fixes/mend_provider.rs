//! Changes a *trial*, a copy of the customer's setup, so that the provider no longer rejects its request.
//!
//! For example, if the provider rejects `temperature`, that key is removed from *Model Parameters*, the JSON
//! that Eigent puts into each request. Other failures are mended in the model's catalog entry, or end in
//! advice, such as to use another platform. Responses and Chat Completions are the two APIs for a request.
//!
//! `self.customer` is what they sent, `self.diagnosis` is what their error says, and `self.setup` is the
//! copy. Each `mend_…` method returns `true` if it has added a change or advice, and `false` if it has
//! nothing to offer.

use super::parameters::EFFORT_KEYS;
use super::trial_setup::TrialSetup;
use crate::catalog::check::provider_fix;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::fix::{FixCost, FixQuality};
use crate::tools::explain::parameter_edit::ParameterEdit;
use crate::upstream::eigent::is_legacy;
use crate::upstream::platforms::{self, Client};
use crate::upstream::wire::{EffortOutcome, ProviderFailure, RejectedSetting, Simulation};

impl TrialSetup<'_> {
    /// Makes one change against the failure.
    pub fn mend_provider_failure(&mut self, failure: &ProviderFailure, simulation: &Simulation) -> bool {
        match failure {
            ProviderFailure::Settings(_, rejected_settings) => {
                for &setting in rejected_settings {
                    self.remove_parameters(&[key_to_remove(setting)]);
                }
                true
            }
            ProviderFailure::TakesNoEffort(_) => self.mend_by_sending_no_effort(simulation),
            // Model Parameters set an effort that the model lacks, so the nearest one that it has is set.
            ProviderFailure::EffortNotAccepted(model, sent)
                if simulation.outcome() == EffortOutcome::FromParameters =>
            {
                let Some(nearest) = sent.nearest(model.certain_efforts()) else {
                    return false;
                };
                self.set_effort_in_parameters(nearest);
                true
            }
            ProviderFailure::TaskLost(model_needing_responses) => {
                let must_stay_on_responses =
                    model_needing_responses.is_some() || self.is_leaving_responses_risky();
                self.mend_forgotten_turns(failure, must_stay_on_responses)
            }
            _ => self.mend_by_changing_entry(failure),
        }
    }

    /// On Responses, the client expects the server to remember earlier turns, and this one doesn't.
    fn mend_forgotten_turns(&mut self, failure: &ProviderFailure, must_stay_on_responses: bool) -> bool {
        if must_stay_on_responses {
            // With this, the client sends the whole conversation each time.
            self.edit_parameters(ParameterEdit::Set("store".to_owned(), false.into()));
            return true;
        }
        // This moves the entry to Chat Completions.
        self.mend_by_changing_entry(failure)
    }

    /// Stops the effort from being sent to a model that takes none.
    fn mend_by_sending_no_effort(&mut self, simulation: &Simulation) -> bool {
        // The customer loses something, unless the table of models says that this model takes no effort.
        if self.customer.may_take_effort {
            self.limit_quality_to(FixQuality::LastResort);
        }
        if simulation.outcome() == EffortOutcome::FromParameters {
            let had_effort = self.remove_parameters(&EFFORT_KEYS);
            let had_output_config = self.remove_parameters(&["output_config"]);
            return had_effort || had_output_config;
        }

        // Even without an entry, Eigent sends an effort to a *legacy* name: one on `openai` or `azure` that
        // starts like `gpt-5` or `o3`. So the name or the platform has to change.
        if is_legacy(&self.setup.scope()) {
            let advice = match self.customer.client() {
                Some(Client::Azure) => NamedAdvice::RenameDeployment,
                _ => NamedAdvice::UseCompatiblePlatform,
            };
            self.end_with_advice(advice, FixCost::BlocksResume);
            return true;
        }

        if !self.may_change_catalog() {
            return false;
        }
        self.remove_entry();
        true
    }

    /// Whether a model that we don't know may need Responses. A model counts as known if the table of models
    /// gives its maker.
    fn is_leaving_responses_risky(&self) -> bool {
        let is_known = self.setup.model().is_some_and(|model| model.maker.is_some());
        if is_known {
            return false;
        }
        let scope = self.setup.scope();
        let suggested_model = self.setup.models.guess_from_name(&scope.model);
        let name_suggests_responses = suggested_model.is_some_and(|model| model.needs_responses.is_some());
        // On a platform that never remembers turns, Responses is just a mistake. On any other, somebody may
        // have chosen it because the model needs it.
        let may_be_chosen_on_purpose = !platforms::forgets_responses(&scope.platform);
        name_suggests_responses || may_be_chosen_on_purpose
    }

    /// Edits the model's entry so that the provider accepts the request, or gives the model an entry.
    fn mend_by_changing_entry(&mut self, failure: &ProviderFailure) -> bool {
        if !self.may_change_catalog() {
            return false;
        }

        let needs_responses =
            matches!(failure, ProviderFailure::NeedsResponses(_) | ProviderFailure::ToolsNeedResponses(_));
        let client_lacks_responses = self.customer.client().is_some_and(|client| !client.has_responses());
        if needs_responses && client_lacks_responses {
            self.end_with_advice(NamedAdvice::UseCompatiblePlatform, FixCost::BlocksResume);
            return true;
        }

        let Some(entry) = self.setup.entry() else {
            return self.add_known_or_guessed_entry();
        };
        match provider_fix(&entry, failure) {
            Some(fix) => self.edit_entry(fix.edits),
            None => false,
        }
    }

    /// Whether we know enough to change the catalog. That takes the names of the platform and the model. If
    /// the problem has nothing to do with the catalog, we must also be sure of those names and of the entry.
    fn may_change_catalog(&self) -> bool {
        let customer = self.customer;
        if !customer.has_platform_and_model() {
            return false;
        }
        self.diagnosis.depends_on_catalog()
            || (customer.is_sure_of_platform_and_model() && customer.knows_entry())
    }
}

/// The key to remove from Model Parameters when the provider rejects this setting.
fn key_to_remove(setting: RejectedSetting) -> &'static str {
    match setting {
        RejectedSetting::Sampling(key) => key,
        RejectedSetting::BothSampling => "top_p",
        RejectedSetting::ForcedTool => "tool_choice",
        RejectedSetting::ThinkingType => "thinking",
    }
}
