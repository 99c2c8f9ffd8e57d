//! The Import page's actions that bring the open catalog up to date with the lists of deployments.

use super::App;
use crate::base::redact::Shown;
use crate::tools::import::{Renaming, RowStatus};

/// How many removed entries the notes in Review name.
const MAX_REMOVALS: usize = 8;

impl App {
    /// Adds, updates and removes entries as one undo step, and opens Review.
    pub(super) fn sync(&mut self) {
        let (scene, inputs) = self.split();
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
        if let Some(note) = sync.kept_note() {
            notes.push(note);
        }
        self.apply_and_review(sync.proposal, notes);
    }

    pub(super) fn verify_all_listed(&mut self) {
        let (scene, inputs) = self.split();
        let grouped = inputs.pages.importer.grouped(&scene);
        let rows: Vec<_> = grouped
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

    /// Renames an entry. If `modelcap.toml` has a row for the old name, it is copied to the new one. The old row
    /// stays, because Undo doesn't change that file.
    pub(super) fn take_renaming(&mut self, renaming: &Renaming) {
        let row = renaming.model_row(&self.document.session.deployed.setup.project().models);
        self.apply_proposal(renaming.proposal());
        if let Some(row) = row {
            self.record_rows(vec![row]);
        }
    }
}
