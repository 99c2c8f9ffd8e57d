//! Mends one failure after another in a [`TrialSetup`], a copy of a customer's setup, until its task would
//! get through. `self.setup` has the changes so far, and `self.customer` is what the customer sent.
//!
//! Each round simulates a request, and sees where it fails: in Eigent, in its client library or at the
//! provider. A `mend_` function then changes the trial, or returns `false` if it can't. For example, if the
//! provider rejects `temperature`, that key is removed from *Model Parameters*, the JSON that Eigent puts
//! into each request.

use super::goal::Goal;
use super::parameters::{EFFORT_KEYS, edit_for_client_error};
use super::trial_setup::TrialSetup;
use crate::catalog::check::provider_fix;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::fix::{CustomerStep, FixCost, Fulfilment, ParameterEdit};
use crate::tools::explain::simulation_failure::is_key_from_entry;
use crate::tools::explain::task_setup::is_effort_rejected;
use crate::upstream::camel::ClientFailure;
use crate::upstream::eigent::request::BuildFailure;
use crate::upstream::eigent::{Effort, Entry, is_legacy};
use crate::upstream::platforms::{self, Client};
use crate::upstream::wire::{
    self, EffortOutcome, EigentResult, ProviderFailure, RejectedSetting, Simulation,
};

/// Each round mends one failure. The limit ends the loop if two changes keep undoing each other.
const MAX_ROUNDS: usize = 16;

impl TrialSetup<'_> {
    /// Changes the trial until no failure is left that can be mended. The task may still fail afterwards.
    pub fn repair(&mut self, goal: Goal) {
        let has_platform = self.customer.client().is_some() || self.diagnosis.platform.is_some();
        if !has_platform {
            return;
        }
        for _ in 0..MAX_ROUNDS {
            // What comes of advice, such as renaming a deployment, can't be simulated.
            if self.has_ended_with_advice() {
                return;
            }
            let Some(simulation) = self.next_failing_simulation(goal) else {
                return;
            };
            if !self.mend_simulation(&simulation) {
                return;
            }
        }
    }

    /// The goal's own simulation comes first. The other efforts are mended only if the trial changes an entry
    /// anyway, so that an entry is left alone where it can be.
    fn next_failing_simulation(&self, goal: Goal) -> Option<Simulation> {
        let simulation = self.setup.simulation(goal.effort());
        if needs_mending(&simulation) {
            return Some(simulation);
        }
        if !self.changes_entries() {
            return None;
        }
        self.setup.simulations().find(needs_mending)
    }

    fn mend_simulation(&mut self, simulation: &Simulation) -> bool {
        // Eigent starts no task whose model is named by a path in a home folder.
        if matches!(simulation.eigent_result, EigentResult::NameHasHomePath) {
            self.end_with_advice(NamedAdvice::PlainName, FixCost::None);
            return true;
        }
        if let EigentResult::NotBuilt(failure) = &simulation.eigent_result {
            return self.mend_build_failure(failure, simulation.asked);
        }
        if let Some(failure) = simulation.client_failure() {
            return self.mend_client_failure(failure);
        }
        if let Some(failure) = simulation.provider_failures().first() {
            return self.mend_provider_failure(failure, simulation);
        }
        false
    }

    /// Eigent can't build the request, because of something in Model Parameters.
    fn mend_build_failure(&mut self, failure: &BuildFailure, effort: Option<Effort>) -> bool {
        match failure {
            BuildFailure::CapabilityMisplaced => {
                // The customer has put an entry into Model Parameters, where it doesn't belong.
                let misplaced_entry =
                    self.setup.parameters.get("model_capability").and_then(Entry::from_value);
                self.remove_parameters(&["model_capability"]);
                if let Some(entry) = misplaced_entry
                    && entry.scope == self.setup.scope()
                {
                    self.put_entry(entry);
                }
                true
            }
            BuildFailure::EffortNotAdmitted | BuildFailure::UnknownModel => {
                // Model Parameters set an effort that Eigent won't pass on. With an entry, the customer can
                // choose that effort in Eigent's menu instead. If no entry can be made, the effort is lost.
                let has_got_entry = self.register();
                if !has_got_entry {
                    self.limit_fulfilment_to(Fulfilment::GivesUp);
                }
                self.remove_parameters(&EFFORT_KEYS)
            }
            _ => match self.key_that_causes(failure, effort) {
                Some(key) => self.remove_parameters(&[&key]),
                // Removing one key isn't enough, as when a bad effort is set in two places.
                None => self.remove_parameters(&EFFORT_KEYS),
            },
        }
    }

    /// The first key of Model Parameters whose removal ends this failure. Those in `extra_body` are tried
    /// first.
    fn key_that_causes(&self, failure: &BuildFailure, effort: Option<Effort>) -> Option<String> {
        let parameters = &self.setup.parameters;
        let mut keys = Vec::new();
        if let Some(extra_body) = parameters.get("extra_body").and_then(|body| body.as_object()) {
            keys.extend(extra_body.keys());
        }
        keys.extend(parameters.keys());

        for key in keys {
            let mut without_key = self.setup.clone();
            ParameterEdit::Remove(key.clone()).apply(&mut without_key.parameters);
            let result = without_key.simulation(effort).eigent_result;
            let still_fails = matches!(result, EigentResult::NotBuilt(next) if next == *failure);
            if !still_fails {
                return Some(key.clone());
            }
        }
        None
    }

    /// The client raises an error before it sends anything. The platform's name, Model Parameters or the
    /// entry is to blame.
    fn mend_client_failure(&mut self, failure: &ClientFailure) -> bool {
        if let ClientFailure::UnknownPlatform(name) = failure {
            let meant_platform = platforms::nearest_platform(name);
            // If no real platform has a similar name, the OpenAI-compatible one is used.
            self.first_steps.push(CustomerStep::Platform(meant_platform));
            self.setup.choice.platform = meant_platform.unwrap_or(platforms::COMPATIBLE).to_owned();
            return true;
        }
        // Model Parameters are mended first, and the entry only if none of their keys is to blame.
        if self.mend_keys_that_client_rejects(failure) {
            return true;
        }

        let Some(entry) = self.setup.entry() else {
            // With no entry to change, all that is left to try is taking the effort out of Model Parameters.
            return self.remove_parameters(&EFFORT_KEYS);
        };
        let with_usable_transports = wire::fit_transports(&entry, &self.setup.models).entry;
        let can_entry_be_mended = with_usable_transports != entry
            && wire::why_no_entry_helps(&self.setup.choice.platform).is_none();
        if can_entry_be_mended {
            self.put_entry(with_usable_transports);
        } else {
            // No choice of transports (Chat Completions or Responses) would get this entry's effort past the
            // client.
            self.remove_entry();
        }
        true
    }

    /// Edits those of the failure's keys that the customer wrote into Model Parameters.
    fn mend_keys_that_client_rejects(&mut self, failure: &ClientFailure) -> bool {
        let mut keys = failure.failing_keys();
        keys.retain(|key| self.is_written_by_customer(key));

        for &key in &keys {
            let edit = match edit_for_client_error(key, self.customer.client()) {
                // Renaming would overwrite the value that they have under the new name.
                ParameterEdit::Rename { to, .. } if self.setup.has_parameter(&to) => {
                    ParameterEdit::Remove(key.to_owned())
                }
                edit => edit,
            };
            self.edit_parameters(edit);
        }
        !keys.is_empty()
    }

    /// Whether this key of a request comes from Model Parameters, and not from the model's entry.
    fn is_written_by_customer(&self, key: &str) -> bool {
        if !self.setup.parameters.contains_key(key) {
            return false;
        }
        // If the model has an entry, Eigent itself sets some keys, such as `reasoning_effort`.
        !is_key_from_entry(key) || self.setup.entry().is_none()
    }

    /// The request is sent, and fails at the provider.
    fn mend_provider_failure(&mut self, failure: &ProviderFailure, simulation: &Simulation) -> bool {
        match failure {
            ProviderFailure::Settings(_, rejected_settings) => {
                for &setting in rejected_settings {
                    self.remove_parameters(&[key_to_remove(setting)]);
                }
                true
            }
            ProviderFailure::TakesNoEffort(_) => self.mend_by_sending_no_effort(simulation),
            ProviderFailure::EffortNotAccepted(model, sent)
                if simulation.outcome() == EffortOutcome::FromParameters =>
            {
                let Some(nearest) = sent.nearest(model.certain_efforts()) else {
                    return false;
                };
                self.set_effort_in_parameters(nearest);
                true
            }
            // The server keeps no responses, so it loses the task after a tool call. A model that needs
            // Responses can't move to Chat Completions, so `store: false` makes the client resend everything.
            ProviderFailure::TaskLost(model_needing_responses)
                if model_needing_responses.is_some() || self.is_unknown_and_may_need_responses() =>
            {
                self.edit_parameters(ParameterEdit::Set("store".to_owned(), false.into()));
                true
            }
            _ => self.mend_by_changing_entry(failure),
        }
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
            return self.register_or_guess();
        };
        match provider_fix(&entry, failure) {
            Some(fix) => self.edit_entry(fix.edits),
            None => false,
        }
    }

    /// Stops the effort from being sent to a model that takes none.
    fn mend_by_sending_no_effort(&mut self, simulation: &Simulation) -> bool {
        // The customer loses something, unless the table of models says that this model takes no effort.
        if self.customer.may_take_effort {
            self.limit_fulfilment_to(Fulfilment::GivesUp);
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

    /// Removes the model's entry, or advises removing the override if there is one.
    fn remove_entry(&mut self) {
        if self.setup.has_override() {
            self.end_with_advice(NamedAdvice::RemoveOverride, FixCost::BlocksResume);
            return;
        }
        let no_entry = None;
        self.set_catalog_entry(&self.setup.scope(), no_entry);

        // If this Eigent rejects an effort for a model without an entry, the customer has to choose Default.
        let sample_effort = Some(Effort::Medium);
        if is_effort_rejected(&self.setup.simulation(sample_effort)) {
            let default_effort = None;
            self.last_steps.push(CustomerStep::ChooseEffort(default_effort));
        }
    }

    /// Changing the catalog needs the names of the platform and the model. If the customer's problem has
    /// nothing to do with the catalog, we must also be sure of those names and of the entry that they have.
    fn may_change_catalog(&self) -> bool {
        let customer = self.customer;
        if !customer.has_names() {
            return false;
        }
        self.diagnosis.depends_on_catalog() || (customer.has_firm_names() && customer.knows_entry())
    }

    /// Whether the model is unknown, and either its name suggests a model that needs Responses, or its
    /// platform may keep responses. A model counts as known if the table of models gives its maker.
    fn is_unknown_and_may_need_responses(&self) -> bool {
        let is_known = self.setup.model().is_some_and(|model| model.maker.is_some());
        if is_known {
            return false;
        }
        let scope = self.setup.scope();
        let suggested_model = self.setup.models.guess_from_name(&scope.model);
        let name_suggests_responses = suggested_model.is_some_and(|model| model.needs_responses.is_some());
        let platform_may_keep_responses = !platforms::forgets_responses(&scope.platform);
        name_suggests_responses || platform_may_keep_responses
    }
}

/// Whether the simulation fails for some other reason than that Eigent doesn't allow its effort.
fn needs_mending(simulation: &Simulation) -> bool {
    simulation.fails() && !is_effort_rejected(simulation)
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
