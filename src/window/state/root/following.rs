//! Keeps what the plan depends on up to date: the baseline, `modelcap.toml`, the journals and git's history.
//!
//! Workers read all of it. These functions run before every frame, and take in what has arrived.
//!
//! The *plan* judges whether the open file's changes are safe. It compares the file with the *baseline*, the
//! version that is deployed today, and looks for interrupted tasks in the *journals*, Eigent's databases of
//! tasks.

use super::other_files::list_load;
use super::state::App;
use crate::window::state::dialog::Dialog;
use crate::window::state::loading::Queue;
use crate::window::state::open::deployment::SetupChoices;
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
    pub(super) fn follow_deployment(&mut self) {
        // A watched file has changed, perhaps because Eigent was upgraded. `follow_rules` has the document
        // checked by the release of Eigent that applies now.
        if self.document.deployment_follower.is_outdated() {
            self.machine.find_eigent_again();
            self.follow_rules();
        }
        let choices = self.setup_choices();
        let Some(deployed) =
            self.document
                .deployment_follower
                .poll(choices, &self.machine.host.eigent, &self.jobs)
        else {
            return;
        };

        // A pattern in `modelcap.toml` may match a list of deployments that it didn't match before.
        let known_lists = &self.document.session.deployed.inventory_files;
        let new_lists = deployed.inventory_files.iter().filter(|file| !known_lists.contains(file));
        let loads = new_lists.cloned().map(list_load).collect();
        self.start_loads(Queue::Automatic, loads);

        self.document.change(|session| session.set_deployed(deployed));
        // The `modelcap.toml` that was just read may name another release.
        self.follow_rules();
    }

    /// Reads the open file's history in git. Reading every commit is slow, so it happens only while the
    /// History tab is showing.
    pub(super) fn follow_history(&mut self) {
        if let Some(Dialog::Review { review, .. }) = self.dialogs.last()
            && review.tab == ReviewTab::History
        {
            self.document.history.poll(&self.document.session, &self.jobs);
        }
    }
}
