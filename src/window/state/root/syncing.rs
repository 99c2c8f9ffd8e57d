//! Bringing the open catalog up to date with the lists of deployments.

use super::App;
use crate::base::redact::Shown;
use crate::tools::import::{Renaming, RowStatus};

impl App {
    pub(super) fn sync(&mut self) {
        const MAX_REMOVALS: usize = 8;
        let (scene, inputs) = self.split();
        let sync = inputs.pages.importer.ticked(&scene).sync.clone();
        if sync.proposal.steps.is_empty() {
            return self.tell("There's nothing to sync.");
        }
        let tally = sync.tally(["added", "updated", "removed"]);
        let mut notes =
            vec![Shown::new(format!("Sync {tally}. Nothing is saved yet, and Undo takes it back."))];
        notes.extend(
            sync.removal_lines()
                .take(MAX_REMOVALS)
                .map(|line| Shown::from("Removed ") + &line + "."),
        );
        notes.extend(sync.kept_note());
        self.apply_and_review(sync.proposal, notes);
    }

    pub(super) fn verify_all_listed(&mut self) {
        let (scene, inputs) = self.split();
        let held = inputs.pages.importer.held(&scene);
        let rows: Vec<_> = held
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

    /// The old name's row stays too, for Undo.
    pub(super) fn take_renaming(&mut self, renaming: &Renaming) {
        let row = renaming.model_row(&self.document.session.found.setup.project().models);
        self.apply(renaming.proposal());
        self.record_rows(Vec::from_iter(row));
    }
}
