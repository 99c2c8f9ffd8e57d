//! Guesses a catalog entry for a customer's model that nothing is known of, in a *trial*: a copy of their
//! setup on which a fix is tried.
//!
//! For example, the name `prod-luna` suggests the model `gpt-6-luna`, so the entry gets that one's efforts.
//! `self.customer` is what they sent, `self.diagnosis` is what their error says, and `self.setup` is the
//! copy. `self.missing` lists what the reply asks them for.

use super::trial_setup::TrialSetup;
use crate::catalog::proposal::StartingPoint;
use crate::tools::explain::fix::{EntrySource, FixQuality, MissingInfo};
use crate::upstream::models::has_user_chosen_names;

impl TrialSetup<'_> {
    /// Guesses the efforts of a model that isn't known: those of the model that its name suggests, or else
    /// low, medium and high. Returns whether it added an entry.
    pub(super) fn add_guessed_entry(&mut self) -> bool {
        let is_guess_useful = self.can_an_entry_help() && self.setup.known_efforts().is_none();
        if !is_guess_useful {
            return false;
        }
        let scope = self.setup.scope();

        if has_user_chosen_names(&scope) && self.needs_model_behind_name() {
            // The entry is still made, for the engineer to see. But the reply leaves a guess out, and asks
            // for the base instead, which is the model behind the name.
            self.limit_quality_to(FixQuality::Guess);
            self.missing.push(MissingInfo::Base);
        }

        match self.setup.models.guess_from_name(&scope.model) {
            Some(model) if !model.certain_efforts().is_empty() => {
                self.add_entry(&StartingPoint::Model(model.clone()), EntrySource::Like(model.name.clone()));
            }
            _ => self.add_entry(&StartingPoint::usual_efforts(), EntrySource::Guessed),
        }
        true
    }

    /// Whether to ask which model runs under a name that the customer chose, such as an Azure deployment's.
    fn needs_model_behind_name(&self) -> bool {
        let is_already_known = self.customer.facts.base.is_some();
        // After an error from the provider, the entry is there to change the API, so its efforts hardly
        // matter.
        let is_entry_for_efforts = !self.diagnosis.is_from_provider_or_gateway();
        is_entry_for_efforts && !is_already_known
    }
}
