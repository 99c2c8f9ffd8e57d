//! Makes a catalog entry for a customer's model, in a *trial*: a copy of their setup, `self.setup`, on which
//! a fix is tried.
//!
//! Its efforts are those that the model is known to take, or else those of a *near miss*. For example,
//! nothing is known of `prod-luna`, but their catalog has an entry for `prod_luna`. That is a near miss, and
//! `prod-luna` gets its efforts. A *scope* is the platform and the model's name, under which Eigent looks up
//! an entry.

use super::effort_edits::{edits_to_clamp, lacking_efforts};
use super::trial_setup::TrialSetup;
use crate::catalog::document::first_revision;
use crate::catalog::proposal::{StartingPoint, starting_entry};
use crate::tools::explain::fix::EntrySource;
use crate::tools::explain::task_setup::TaskSetup;
use crate::upstream::eigent::Entry;
use crate::upstream::platforms;

impl TrialSetup<'_> {
    /// Adds an entry with the efforts of the known model, or else of a near miss. Returns whether it added
    /// one.
    pub(super) fn add_entry_from_model_or_near_miss(&mut self) -> bool {
        let near_miss = find_near_miss(&self.setup);
        let known_model = self.setup.model().filter(|model| model.efforts.is_some());
        // An entry under an alias is of no use, so it goes even if the model gets no new one.
        if let Some(entry) = &near_miss {
            self.remove_if_under_alias(entry);
        }

        let starting_point = match (known_model, &near_miss) {
            // No effort is sure to work on this model, so an entry would have nothing to send.
            (Some(model), _) if model.certain_efforts().is_empty() => return false,
            (Some(model), _) => StartingPoint::Model(model),
            (None, Some(entry)) => StartingPoint::Entry(entry.clone().into()),
            (None, None) => return false,
        };
        // The reply points out a near miss wherever the efforts came from, since it explains the problem.
        let source = match near_miss {
            Some(entry) => EntrySource::NearMiss(entry.scope),
            None => EntrySource::Known,
        };
        self.add_entry(&starting_point, source);
        true
    }

    /// Removes the entry if it is filed under an alias of its platform. It is never used there, because
    /// Eigent turns an alias into the real name before it looks for an entry.
    fn remove_if_under_alias(&mut self, entry: &Entry) {
        if platforms::find_alias(&entry.platform).is_some() {
            self.set_catalog_entry(&entry.scope, None);
        }
    }

    /// Adds an entry for the customer's model, with the efforts of `starting_point`.
    pub(super) fn add_entry(&mut self, starting_point: &StartingPoint, source: EntrySource) {
        let choice = &self.setup.choice;
        let mut entry =
            starting_entry(starting_point, &choice.platform, &choice.model, &self.setup.models).entry;
        if matches!(source, EntrySource::Like(_)) {
            // The entry got a revision like `runs_gpt-6-luna_1`, which would record our guess as a fact.
            entry.revision = first_revision(&choice.model);
        }

        // Eigent accepts every effort for a model without an entry, so the new entry must not reject any.
        // Each effort that the model lacks is clamped, which means sent as an effort that it has.
        let clamping_edits = edits_to_clamp(&entry, &lacking_efforts(&entry));
        self.put_entry(entry);
        self.edit_entry(clamping_edits);
        self.entry_source = source;
    }
}

/// An entry of the customer's own that was evidently meant for their model. It may be under another platform,
/// or have other separators in its name, such as `prod_luna` for `prod-luna`.
fn find_near_miss(setup: &TaskSetup) -> Option<Entry> {
    let model_name = without_separators(&setup.scope().model);
    for entry in setup.catalog.entries() {
        let is_built_in = setup.rules.ships_entry_for(&entry.scope);
        if !is_built_in && without_separators(&entry.scope.model) == model_name {
            return Some(Entry::clone(entry));
        }
    }
    None
}

fn without_separators(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "")
}
