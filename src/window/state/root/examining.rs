//! Runs *doctor*, the check of this machine's Eigent, and keeps the open document on the right *rules*. The
//! rules are how one release of Eigent behaves, and include that release's built-in catalog.

use super::state::App;
use crate::tools::doctor::Examination;
use crate::window::state::dialog::{Dialog, DoctorDialog};
use crate::window::state::example::Example;

impl App {
    /// Looks for Eigent again, and shows the doctor's findings.
    pub(super) fn examine(&mut self) {
        self.machine.find_eigent_again();
        self.recheck_if_release_changed();

        let home = self.machine.host.eigent.clone();
        let folder = self.machine.settings.eigent_folder.clone();
        let release = self.machine.chosen_release();
        let examining = self
            .jobs
            .start("Examining Eigent", move |_| Examination::of(&home, folder.as_deref(), release));
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Doctor(_)));
        self.dialogs
            .push(Dialog::Doctor(Box::new(DoctorDialog { examining: Some(examining), examination: None })));
    }

    /// Gives the open document the rules that apply now. Call it after the release or the installation has
    /// changed.
    pub(super) fn recheck_if_release_changed(&mut self) {
        let session = &self.document.session;
        let rules = self.machine.local_eigent().rules_for(session.deployed.setup.project());
        let shows_built_in = session.is_built_in() && !session.is_edited();
        if shows_built_in && rules.built_in_text() != *session.saved {
            // This release has another built-in catalog, so that one is shown.
            self.document.change(|session| *session = Example::BuiltIn.session(&rules));
        } else if rules != session.rules {
            self.document.change(|session| session.set_rules(&rules));
        }
    }
}
