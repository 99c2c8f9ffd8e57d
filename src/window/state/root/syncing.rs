//! The Import page's actions that bring the open catalog up to date with the lists of deployments.
//!
//! A *deployment* is a model under a name of the team's own, and the lists come from Azure, LiteLLM and
//! others. *Review* is the dialog that shows what the unsaved edits would do.

use super::App;
use crate::base::redact::Shown;
use crate::tools::import::{Renaming, RowStatus};

/// How many removed entries the notes in Review name.
const MAX_REMOVALS: usize = 8;

impl App {
    /// Adds, updates and removes entries as one undo step, and opens Review.
    pub(super) fn sync(&mut self) {
        let (scene, inputs) = self.scene_and_inputs();
        // `ticked` gives what follows from the rows that the user has ticked on the page.
        let sync = inputs.pages.importer.ticked(&scene).sync.clone();
        if sync.proposal.steps.is_empty() {
            return self.tell("There's nothing to sync.");
        }
        let tally = sync.describe_counts(["added", "updated", "removed"]);
        let mut notes =
            vec![Shown::new(format!("Sync {tally}. Nothing is saved yet, and Undo takes it back."))];
        for removal in sync.removal_lines().take(MAX_REMOVALS) {
            notes.push(Shown::from("Removed ") + &removal + ".");
        }
        // This note says why no entry is removed, if the lists are incomplete.
        if let Some(note) = sync.kept_note() {
            notes.push(note);
        }
        self.apply_and_review(sync.proposal, notes);
    }

    /// Opens the Verify dialog, which asks endpoints which efforts they accept, for every listed deployment
    /// that isn't skipped.
    pub(super) fn verify_all_listed(&mut self) {
        let (scene, inputs) = self.scene_and_inputs();
        let deployments = inputs.pages.importer.grouped(&scene);
        let rows: Vec<_> = deployments
            .import
            .rows
            .iter()
            .filter(|row| row.status() != RowStatus::Skipped)
            .cloned()
            .collect();
        if rows.is_empty() {
            return self.tell("There's no deployment to verify. Open a list first.");
        }
        self.verify_rows(&rows);
    }

    /// Renames the entry of a deployment that seems to have a new name. If `modelcap.toml` has a `[[model]]`
    /// row for the old name, a copy of it is added for the new name. The old row stays, because Undo restores
    /// the entry but doesn't change `modelcap.toml`.
    pub(super) fn take_renaming(&mut self, renaming: &Renaming) {
        let row = renaming.model_row(&self.document.session.deployed.setup.project().models);
        self.apply_proposal(renaming.proposal());
        if let Some(row) = row {
            self.record_model_facts(vec![row]);
        }
    }
}
