//! Keeps what the plan depends on up to date: the baseline, `modelcap.toml`, the journals and git's history.
//!
//! Workers read all of it. These functions run before every frame, and take in what has arrived.
//!
//! The *plan* judges whether the open file's changes are safe. It compares the file with the *baseline*, the
//! version that is deployed today, and looks for interrupted tasks in the *journals*, Eigent's databases of
//! tasks.

use std::path::PathBuf;

use super::other_files::list_load;
use super::state::App;
use crate::window::state::dialog::Dialog;
use crate::window::state::loading::Queue;
use crate::window::state::open::deployed::SetupChoices;
use crate::window::state::review::ReviewTab;

impl App {
    /// The open file, with the baseline, journals and release that the user chose for it.
    pub(super) fn setup_choices(&self) -> SetupChoices {
        let session = &self.document.session;
        SetupChoices {
            path: session.path.clone(),
            is_catalog: !session.opened.checked.is_override,
            baseline: self.document.baseline.clone(),
            journals: self.references.journals.clone(),
            release: self.machine.chosen_release(),
            eigent_folder: self.machine.settings.eigent_folder.clone(),
        }
    }

    /// Starts reading the baseline, `modelcap.toml` and the journals again if a file or one of the user's
    /// choices has changed, and gives the result to the open document once it arrives.
    pub(super) fn refresh_deployed_state(&mut self) {
        // A watched file has changed, perhaps because Eigent was upgraded.
        if self.document.deployed_watcher.is_outdated() {
            self.machine.find_eigent_again();
            self.recheck_if_release_changed();
        }
        let choices = self.setup_choices();
        let Some(deployed) =
            self.document
                .deployed_watcher
                .poll(choices, &self.machine.host.eigent, &self.jobs)
        else {
            return;
        };

        self.load_new_inventories(&deployed.inventory_files);
        self.document.change(|session| session.set_deployed(deployed));
        // The `modelcap.toml` that was just read may name another release.
        self.recheck_if_release_changed();
    }

    /// Starts reading each inventory (a list of a team's models) that `modelcap.toml` didn't name before.
    fn load_new_inventories(&mut self, files: &[PathBuf]) {
        let known_files = &self.document.session.deployed.inventory_files;
        let new_files = files.iter().filter(|file| !known_files.contains(file));
        let loads = new_files.cloned().map(list_load).collect();
        // The user didn't ask for these, so an error in this queue gets only a passing notice.
        self.start_loads(Queue::Automatic, loads);
    }

    /// Reads the open file's history in git. Reading every commit is slow, so it happens only while the
    /// History tab is showing.
    pub(super) fn refresh_git_history(&mut self) {
        if let Some(Dialog::Review { review, .. }) = self.dialogs.last()
            && review.tab == ReviewTab::History
        {
            self.document.history.poll(&self.document.session, &self.jobs);
        }
    }
}
