//! Opening and closing the Review sheet.

use super::state::App;
use crate::base::redact::Shown;
use crate::catalog::proposal::Proposal;
use crate::window::state::dialog::Dialog;
use crate::window::state::review::{Review, ReviewTab};

impl App {
    pub(super) fn open_review(&mut self, tab: ReviewTab) {
        self.close_review();
        self.dialogs
            .push(Dialog::Review { review: Box::new(Review { tab, ..Review::default() }), then: None });
    }

    pub(super) fn show_review_if_no_dialog(&mut self) {
        if self.dialogs.is_empty() {
            self.open_review(ReviewTab::Changes);
        }
    }

    /// Makes an edit that is too large to take in at a glance, and shows what it does.
    pub(super) fn apply_and_review(&mut self, proposal: Proposal, notes: Vec<Shown>) {
        let before = self.document.session.own_stamp;
        self.apply(proposal);
        if self.document.session.own_stamp != before {
            self.close_review();
            self.dialogs
                .push(Dialog::Review { review: Box::new(Review { notes, ..Review::default() }), then: None });
        }
    }
}
