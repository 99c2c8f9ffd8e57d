//! Opening the Review sheet, which shows what the edits would do.

use super::state::App;
use crate::base::redact::Shown;
use crate::catalog::proposal::Proposal;
use crate::window::state::dialog::Dialog;
use crate::window::state::review::{Review, ReviewTab};

impl App {
    pub(super) fn open_review(&mut self, tab: ReviewTab) {
        self.show_review(Review { tab, ..Review::default() });
    }

    pub(super) fn show_review_if_no_dialog(&mut self) {
        if self.dialogs.is_empty() {
            self.open_review(ReviewTab::Changes);
        }
    }

    /// Makes an edit that is too large to take in at a glance, and opens Review with `notes` about it.
    pub(super) fn apply_and_review(&mut self, proposal: Proposal, notes: Vec<Shown>) {
        let stamp_before = self.document.session.document_stamp;
        self.apply_proposal(proposal);
        let has_changed = self.document.session.document_stamp != stamp_before;
        if has_changed {
            self.show_review(Review { notes, ..Review::default() });
        }
    }

    fn show_review(&mut self, review: Review) {
        self.close_review();
        self.dialogs.push(Dialog::Review { review: Box::new(review), then: None });
    }
}
