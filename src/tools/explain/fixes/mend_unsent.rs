//! Changes a *trial*, a copy of the customer's setup, whose request fails before it is sent: either Eigent
//! can't build it, or the *client*, the library that Eigent sends it with, raises an error.
//!
//! For example, if the client doesn't know the platform's name, the nearest real name is used. Most other
//! failures are mended in *Model Parameters*, the JSON that Eigent puts into each request.
//!
//! Each `mend_` function, like `remove_parameters`, returns `false` if it found nothing to change.

use super::parameters::{EFFORT_KEYS, edit_for_client_error};
use super::trial_setup::TrialSetup;
use crate::tools::explain::fix::{CustomerStep, FixQuality};
use crate::tools::explain::parameter_edit::ParameterEdit;
use crate::tools::explain::simulation_failure::is_key_from_entry;
use crate::upstream::camel::ClientFailure;
use crate::upstream::eigent::request::BuildFailure;
use crate::upstream::eigent::{Effort, Entry};
use crate::upstream::platforms;
use crate::upstream::wire::{self, EigentResult};

impl TrialSetup<'_> {
    /// Takes out of Model Parameters what keeps Eigent from building the request for a task at `effort`.
    pub fn mend_build_failure(&mut self, failure: &BuildFailure, effort: Option<Effort>) -> bool {
        match failure {
            BuildFailure::CapabilityMisplaced => {
                self.move_entry_out_of_parameters();
                true
            }
            BuildFailure::EffortNotAdmitted | BuildFailure::UnknownModel => {
                // Model Parameters set an effort that Eigent won't pass on. With an entry, the customer can
                // choose that effort in Eigent's menu instead. If no entry can be made, the effort is lost.
                let has_got_entry = self.add_known_entry();
                if !has_got_entry {
                    self.limit_quality_to(FixQuality::LastResort);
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

    /// Removes the entry that the customer has put into Model Parameters, where it doesn't belong. If it is
    /// for their platform and model, it becomes the model's entry.
    fn move_entry_out_of_parameters(&mut self) {
        let misplaced_entry = self.setup.parameters.get("model_capability").and_then(Entry::from_value);
        self.remove_parameters(&["model_capability"]);
        if let Some(entry) = misplaced_entry
            && entry.scope == self.setup.scope()
        {
            self.put_entry(entry);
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

    /// Mends what makes the client raise an error: the platform's name, Model Parameters or the entry.
    pub fn mend_client_failure(&mut self, failure: &ClientFailure) -> bool {
        if let ClientFailure::UnknownPlatform(name) = failure {
            let meant_platform = platforms::nearest_platform(name);
            // If no real platform has a similar name, the OpenAI-compatible one is used.
            self.first_steps.push(CustomerStep::Platform(meant_platform));
            self.setup.choice.platform = meant_platform.unwrap_or(platforms::COMPATIBLE).to_owned();
            return true;
        }
        // Model Parameters are mended first, and the entry only if none of their keys is to blame.
        self.mend_keys_that_client_rejects(failure) || self.mend_entry_for_client()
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

    /// Cuts the entry down to the transports that the client can use, or else removes it.
    fn mend_entry_for_client(&mut self) -> bool {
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
}
