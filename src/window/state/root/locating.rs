//! Asking the user where Eigent is installed, and going on with whatever needed that.
//!
//! The revision of Eigent's `gpt-6-sol` entries isn't public, so Modelcap's copy of the built-in catalog has
//! a placeholder. Only an installed Eigent has the real entries.

use std::path::PathBuf;

use super::state::App;
use crate::catalog::proposal::PromotionKind;
use crate::system::project::OtherVersion;
use crate::tools::apply::Approval;
use crate::window::state::dialog::Dialog;
use crate::window::state::notice::Notice;
use crate::window::state::prompt::{AfterLocating, PromptKind};

impl App {
    /// Offers the real entries in place of the placeholders. If they aren't at hand, it first asks where
    /// Eigent is.
    pub(super) fn replace_placeholders(&mut self) {
        if self.machine.has_eigents_catalog() {
            self.offer_eigents_entries();
        } else {
            // Only a "Save as" prompt has a step that follows a save.
            let after_saving = None;
            self.open_prompt(PromptKind::EigentFolder(AfterLocating::TakeItsEntries), after_saving);
        }
    }

    fn offer_eigents_entries(&mut self) {
        self.take_entries_from(OtherVersion::BuiltIn, PromotionKind::Update);
    }

    /// Remembers the folder that the user chose as Eigent's, and goes on with `then`.
    pub(super) fn locate_eigent(&mut self, folder: PathBuf, then: AfterLocating) {
        if self.machine.host.eigent.find_installation(Some(&folder)).backend.is_none() {
            let text =
                "it has no backend folder. Choose the application, its resources folder or a source checkout";
            return self.fail(Notice::new("Eigent isn't there", text));
        }
        self.machine
            .change_settings(|settings| settings.eigent_folder = Some(folder.clone()));
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Prompt { .. }));
        self.machine.find_eigent_again();
        // This gives the open document the release and the built-in catalog of the Eigent that was found.
        self.recheck_if_release_changed();

        if !self.machine.has_eigents_catalog() {
            // `examine` opens the Doctor dialog, which says why this folder has no catalog to use.
            return self.examine();
        }
        match then {
            AfterLocating::Examine => self.examine(),
            AfterLocating::TakeItsEntries => {
                let session = &self.document.session;
                if session.is_built_in() && !session.is_edited() {
                    // `recheck_if_release_changed` has swapped the open catalog for the real one already.
                    self.tell("This is now your Eigent's own catalog.");
                } else {
                    self.offer_eigents_entries();
                }
            }
            AfterLocating::Apply => {
                // What the Apply dialog shows is out of date now, so it is opened anew.
                let top = self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Apply(_)));
                if let Some(Dialog::Apply(shown)) = top {
                    self.offer_to_apply(shown.request, Approval::default());
                }
            }
        }
    }
}
