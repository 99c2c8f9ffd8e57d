//! Being shown where Eigent is installed, and going on with what needed that.

use std::path::PathBuf;

use super::state::App;
use crate::catalog::proposal::PromotionKind;
use crate::system::project::OtherVersion;
use crate::tools::apply::Approval;
use crate::window::state::dialog::Dialog;
use crate::window::state::notice::Notice;
use crate::window::state::prompt::{AfterLocating, PromptKind};

impl App {
    pub(super) fn replace_placeholders(&mut self) {
        if self.machine.has_eigents_catalog() {
            self.offer_eigents_entries();
        } else {
            self.ask(PromptKind::EigentFolder(AfterLocating::TakeItsEntries), None);
        }
    }

    fn offer_eigents_entries(&mut self) {
        self.take_entries_from(OtherVersion::BuiltIn, PromotionKind::Update);
    }

    pub(super) fn locate_eigent(&mut self, folder: PathBuf, then: AfterLocating) {
        if self.machine.host.eigent.find(Some(&folder)).backend.is_none() {
            let text =
                "it has no backend folder. Choose the application, its resources folder or a source checkout";
            return self.fail(Notice::new("Eigent isn't there", text));
        }
        self.machine
            .change_settings(|settings| settings.eigent_folder = Some(folder.clone()));
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Prompt { .. }));
        self.machine.find_eigent_again();
        self.follow_rules();
        match then {
            // Doctor says why a folder has no catalog to use.
            _ if !self.machine.has_eigents_catalog() => self.examine(),
            AfterLocating::Examine => self.examine(),
            // The built-in catalog that is open has just become the real one.
            AfterLocating::TakeItsEntries
                if self.document.session.is_built_in() && !self.document.session.is_edited() =>
            {
                self.tell("This is now your Eigent's own catalog.");
            }
            AfterLocating::TakeItsEntries => self.offer_eigents_entries(),
            AfterLocating::Apply => {
                if let Some(Dialog::Apply(shown)) =
                    self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Apply(_)))
                {
                    self.offer_to_apply(shown.request, Approval::default());
                }
            }
        }
    }
}
