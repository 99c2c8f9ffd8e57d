//! Bringing the open catalog up to date with Import's lists.

use super::App;
use crate::tools::import::Renaming;
use crate::window::state::{Dialog, SyncReview};

impl App {
    fn sync_review(&mut self) -> SyncReview {
        let (scene, inputs) = self.split();
        let importer = &inputs.pages.importer;
        let sync = importer.ticked(&scene).sync.clone();
        SyncReview {
            preview: scene.preview_knowing(&sync.proposal, &importer.held(&scene).import.models),
            sync,
            is_renewed: false,
        }
    }

    pub(super) fn review_sync(&mut self) {
        let review = self.sync_review();
        self.dialogs.push(Dialog::Sync(Box::new(review)));
    }

    /// A yes is to what was shown, and a list or the catalog may have changed on disk since.
    pub(super) fn carry_out_sync(&mut self, shown: &SyncReview) {
        let now = self.sync_review();
        if now.sync == shown.sync {
            self.apply(now.sync.proposal);
        } else {
            self.dialogs.push(Dialog::Sync(Box::new(SyncReview { is_renewed: true, ..now })));
        }
    }

    /// The old name's row stays too, for Undo.
    pub(super) fn take_renaming(&mut self, renaming: &Renaming) {
        let row = renaming.model_row(&self.document.session.found.setup.project().models);
        self.apply(renaming.proposal());
        self.record_rows(Vec::from_iter(row));
    }
}
