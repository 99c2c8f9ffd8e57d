//! The last steps for a *trial*, a changed copy of the customer's setup, in which an entry was added or
//! edited.
//!
//! `self.customer` is what they sent, `self.setup` is the changed copy, and `self.original_catalog` is the
//! catalog before the changes. `self.missing` lists what the reply asks them for.

use super::trial_setup::TrialSetup;
use crate::catalog::document::next_revision;
use crate::tools::explain::fix::{FixQuality, MissingInfo};
use crate::upstream::eigent::Entry;

impl TrialSetup<'_> {
    /// Records what we would have to know to be sure that the changed entry is the right one.
    pub(super) fn note_doubts_about_entry(&mut self) {
        if !self.customer.is_sure_of_platform_and_model() {
            self.limit_quality_to(FixQuality::Guess);
            self.missing.extend([MissingInfo::Platform, MissingInfo::Model]);
        }
        if !self.customer.knows_entry() {
            self.missing.push(MissingInfo::Catalog);
        }
    }

    /// Gives the model's catalog entry its next revision, such as `a.2` after `a.1`, if the trial edits it.
    pub(super) fn raise_revision_of_edited_entry(&mut self) {
        if !self.setup.has_override()
            && let Some(before) = self.original_catalog.get(&self.setup.scope())
            && let Some(after) = self.setup.entry()
            && **before != after
        {
            let revision = next_revision(&before.revision);
            self.put_entry(Entry { revision, ..after });
        }
    }

    /// A customer's catalog replaces Eigent's built-in one. If it has none of the built-in entries, and the
    /// reply attaches a changed copy anyway, that copy gets them back.
    pub(super) fn restore_built_ins_if_all_are_lacking(&mut self) {
        let entries = self.original_catalog.entries();
        let has_built_in_entry = entries.iter().any(|entry| self.setup.rules.ships_entry_for(&entry.scope));
        let changes_catalog_entry = !self.touched_scopes.is_empty();
        let has_catalog_text = self.original_document.is_some();
        let attaches_changed_catalog = changes_catalog_entry && has_catalog_text;
        if !has_built_in_entry && attaches_changed_catalog {
            self.restore_built_in_entries();
        }
    }
}
