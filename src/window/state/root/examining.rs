//! Looking at the Eigent on this machine, and following its rules.

use super::state::App;
use crate::tools::doctor::Examination;
use crate::window::state::dialog::{Dialog, Doctor};
use crate::window::state::example::Example;

impl App {
    /// Looks for Eigent again, and shows the doctor's findings.
    pub(super) fn examine(&mut self) {
        self.machine.find_eigent_again();
        self.follow_rules();
        let machine = &self.machine;
        let (home, folder, chosen) =
            (machine.host.eigent.clone(), machine.settings.eigent_folder.clone(), machine.chosen_release());
        let examining = self
            .jobs
            .start("Examining Eigent", move |_| Examination::of(&home, folder.as_deref(), chosen));
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Doctor(_)));
        self.dialogs
            .push(Dialog::Doctor(Box::new(Doctor { examining: Some(examining), examination: None })));
    }

    /// After the release or the installation has changed.
    pub(super) fn follow_rules(&mut self) {
        let session = &self.document.session;
        let rules = self.machine.local().rules_for(session.found.setup.project());
        if session.is_built_in() && !session.is_edited() && rules.built_in_text() != *session.saved {
            self.document.change(|session| *session = Example::BuiltIn.session(&rules));
        } else if rules != session.rules || rules.basis() != session.rules.basis() {
            self.document.change(|session| session.set_rules(&rules));
        }
    }
}
