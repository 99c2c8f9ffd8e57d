//! Leaving the open document, for another one or to quit, without losing an edit.
//!
//! With unsaved edits, the user is asked first. Once those are saved or given up, their *draft*, the copy
//! that is kept in case of a crash, is deleted.
//!
//! An *override* is a file with a single entry. The user may be leaving one in order to add it to a catalog.

use super::state::App;
use crate::catalog::proposal::Proposal;
use crate::system::drafts::DraftLock;
use crate::system::settings::BaselineChoice;
use crate::upstream::eigent::Entry;
use crate::window::state::dialog::{Dialog, NextDocument};
use crate::window::state::loading::Queue;
use crate::window::state::notice::Notice;
use crate::window::state::open::document::OpenDocument;
use crate::window::state::open::draft::DraftScheduler;
use crate::window::state::open::session::Session;
use crate::window::state::prompt::PromptKind;
use crate::window::state::references::NamedCatalog;

const OVERRIDE_DIGEST_NOTE: &str = "As a catalog entry it has another digest, so tasks that started with the \
    override resume only while they still carry it.";

impl App {
    /// Leaves at once, unless there are unsaved edits to ask about first.
    pub(super) fn leave(&mut self, next: NextDocument) {
        if !self.document.session.is_unsaved() {
            return self.leave_without_asking(next);
        }
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
        self.dialogs.push(Dialog::Unsaved(next));
    }

    pub(super) fn leave_without_asking(&mut self, next: NextDocument) {
        // The edits are saved or given up by now, so there is nothing left to recover.
        self.document.draft.clear();
        match next {
            NextDocument::Quit => self.may_quit = true,
            NextDocument::Switch { session, override_to_add, draft_lock } => {
                self.replace_document(*session, draft_lock);
                let Some(entry) = override_to_add else { return };
                // The user has just chosen this file for the override, so they aren't asked for another.
                if self.document.session.document.has_models_list() {
                    self.add_override_to_catalog(entry);
                } else {
                    self.fail(Notice::new("The override wasn't added", "this file has no list of models"));
                }
            }
        }
    }

    /// Makes `session` the open document. `draft_lock` is the lock on the draft that `session` was recovered
    /// from, if it was.
    fn replace_document(&mut self, mut session: Session, draft_lock: Option<DraftLock>) {
        // The rules are those of one release of Eigent, which may have changed while the file was being read.
        let rules = self.machine.rules();
        if session.rules != rules {
            session.set_rules(&rules);
        }
        if let Some(path) = &session.path {
            self.machine.change_settings(|settings| settings.remember_file(path));
            session.name = self.machine.name_of(path);
        }

        let draft = DraftScheduler::start(self.machine.host.folders.as_ref(), draft_lock, &self.jobs);
        let old = std::mem::replace(&mut self.document, OpenDocument::new(session, draft, &self.jobs));
        self.compare_override_with(&old.session);

        // Whatever was about the old document goes with it: the reading of its other versions, and its
        // dialogs. A message, or an offer to recover a draft, isn't about it.
        self.loads.cancel(Queue::OtherVersions);
        self.dialogs
            .retain(|dialog| matches!(dialog, Dialog::Recover(..) | Dialog::Message(_)));
        self.remember_left_off();
    }

    fn remember_left_off(&mut self) {
        let path = &self.document.session.path;
        self.machine.change_settings(|settings| {
            // The next start returns to `left_off`. Its baseline, the version that the file is compared with,
            // was chosen for the old file.
            if settings.left_off.file != *path {
                settings.left_off.file = path.clone();
                settings.left_off.baseline = BaselineChoice::Automatic;
            }
        });
    }

    /// If an override has just been opened, makes `old` the catalog that it is
    /// compared with. An override is most likely meant for the catalog that was open just before it.
    fn compare_override_with(&mut self, old: &Session) {
        let is_override = !self.document.session.document.is_catalog();
        let was_valid_catalog = old.document.is_catalog() && old.checked.accepted().is_some();
        let was_saved_and_not_built_in = !old.is_unsaved() && !old.is_built_in();
        if is_override && was_valid_catalog && was_saved_and_not_built_in {
            let catalog = NamedCatalog { name: old.name.clone(), checked: old.checked.clone() };
            self.references.set_behind_override(Some(catalog));
        }
    }

    /// Adds an override to the open catalog as an entry. If no catalog is open, it asks for one.
    pub(super) fn add_override_to_catalog(&mut self, entry: Box<Entry>) {
        if self.document.session.document.has_models_list() {
            self.apply_and_review(Proposal::put([*entry]), vec![OVERRIDE_DIGEST_NOTE.into()]);
        } else {
            let then_leave = None;
            self.open_prompt(PromptKind::CatalogFor(entry), then_leave);
        }
    }
}
