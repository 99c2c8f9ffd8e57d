//! Gives the customer's model a catalog entry, or removes its entry. Both are done in a *trial*, a copy of
//! their setup on which a fix is tried.
//!
//! An entry can come in three ways, which are tried in order:
//!
//! 1. Eigent has one built in, which an update or `restore_built_in_entries` brings.
//! 2. `add_entry_from_model_or_near_miss`: we know the model, or their catalog has it under a misspelt name.
//! 3. `add_guessed_entry`, if the caller allows a guess.
//!
//! An *override* is an entry in the model's own settings, which takes the catalog's place.

use super::trial_setup::TrialSetup;
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::fix::{CustomerStep, FixCost, UpdateBenefit};
use crate::tools::explain::task_setup::is_effort_rejected;
use crate::upstream::eigent::{Effort, Entry};
use crate::upstream::wire;

impl TrialSetup<'_> {
    /// Gives the model an entry without guessing, and returns whether it has one now.
    ///
    /// If their Eigent is too old to read a catalog, the trial may gain an update, even when this returns
    /// `false`.
    pub fn add_known_entry(&mut self) -> bool {
        if !self.can_an_entry_help() {
            return false;
        }

        if !self.setup.rules.release().reads_catalogs {
            self.update_eigent(UpdateBenefit::ReadsCatalogs);
            let has_update_brought_entry = self.setup.entry().is_some();
            if has_update_brought_entry {
                return true;
            }
        }

        let is_built_in = self.setup.rules.built_in().get(&self.setup.scope()).is_some();
        if is_built_in {
            self.restore_built_in_entries();
            return true;
        }
        self.add_entry_from_model_or_near_miss()
    }

    /// Like [`Self::add_known_entry`], but guesses the efforts if we don't know them.
    pub fn add_known_or_guessed_entry(&mut self) -> bool {
        self.add_known_entry() || self.add_guessed_entry()
    }

    /// Adds each entry of Eigent's built-in catalog that the trial's catalog lacks.
    pub fn restore_built_in_entries(&mut self) {
        let built_in_entries = self.setup.rules.built_in().entries().to_vec();
        for entry in built_in_entries {
            if self.setup.catalog.get(&entry.scope).is_none() {
                self.set_catalog_entry(&entry.scope, Some(Entry::clone(&entry)));
            }
        }
    }

    /// Removes the model's entry, or advises removing the override if there is one.
    pub fn remove_entry(&mut self) {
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

    /// Whether an entry could get an effort sent. A Codex subscription doesn't use the catalog, and some
    /// platforms' clients can't send an entry's effort.
    pub(super) fn can_an_entry_help(&self) -> bool {
        !self.setup.choice.codex && wire::why_no_entry_helps(&self.setup.scope().platform).is_none()
    }
}
