//! What the window does once a catalog has been applied to this machine: it shows the new state, and tells
//! the user.
//!
//! Applying writes *the copy*, which is the catalog file that Eigent reads. A *personal* entry is an override
//! that is kept on this machine only. The [`Rollout`] is what was written.

use std::path::PathBuf;

use super::App;
use crate::base::redact::Shown;
use crate::tools::apply::{ApplyRequest, Rollout};
use crate::window::state::dialog::{ApplyDialog, Dialog, NextDocument};
use crate::window::state::loading::Queue;
use crate::window::state::notice::Notice;
use crate::window::state::saving::is_open_file;
use crate::window::state::{Example, InspectorTab};

impl App {
    /// Brings the window up to date, and tells the user what was done. If the copy had been edited by hand,
    /// `kept_edits` is the file that has those edits now.
    pub(super) fn after_applying(&mut self, dialog: &ApplyDialog, kept_edits: Option<PathBuf>) {
        // The Doctor dialog describes the machine as it was.
        self.dialogs.retain(|other| !matches!(other, Dialog::Doctor(_)));
        self.machine.find_eigent_again();
        self.reread_deployed_state();
        if self.shows_replaced_catalog(&dialog.request) {
            self.open_applied_catalog(dialog);
        }
        self.announce_rollout(dialog, kept_edits);
    }

    /// Whether the open document is the machine's catalog from before the request, with nothing unsaved.
    fn shows_replaced_catalog(&self, request: &ApplyRequest) -> bool {
        let session = &self.document.session;
        let is_at_copy = is_open_file(session, &self.machine.host.eigent.copy_path());
        let is_replaced = match request {
            ApplyRequest::AddPersonal(_) => is_at_copy || session.is_built_in(),
            ApplyRequest::DropPersonal(_) | ApplyRequest::Undo => is_at_copy,
            // The open file is then the team's, or unrelated, and stays open.
            ApplyRequest::Catalog { .. } | ApplyRequest::Refresh => false,
        };
        is_replaced && !session.is_unsaved()
    }

    /// Opens the catalog that Eigent reads now, without going to another page.
    fn open_applied_catalog(&mut self, dialog: &ApplyDialog) {
        if matches!(dialog.request, ApplyRequest::AddPersonal(_)) {
            // The override that was being tried on the Inspect page is in the catalog that opens, so there is
            // nothing left to compare it with. Its box is cleared.
            self.pages.inspector.set_trial(String::new());
            self.pages.inspector.show_tab(InspectorTab::Eigent);
        }
        match dialog.rollout.path.clone() {
            Some(path) => {
                let override_to_add = None;
                self.start_loads(Queue::Automatic, vec![self.document_load(path, override_to_add)]);
            }
            // Eigent reads no file now, and uses its built-in catalog.
            None => {
                let built_in = Example::BuiltIn.session(&self.machine.rules());
                self.leave(NextDocument::switch_to(built_in));
            }
        }
    }

    /// Says what was done: in a passing notice, or in a dialog if there is more to read or to do.
    fn announce_rollout(&mut self, dialog: &ApplyDialog, kept_edits: Option<PathBuf>) {
        let rollout = &dialog.rollout;
        // Only Modelcap's record has changed, as when the whole change has to wait for a task.
        if !rollout.changes_machine() {
            return self.tell("This machine takes the change with its next update.");
        }
        let done = match dialog.request {
            ApplyRequest::Undo => "Undone",
            ApplyRequest::DropPersonal(_) => "Removed from this machine",
            _ => "Applied to this machine",
        };
        let mut sentences = caveats(rollout, kept_edits);
        let is_override = matches!(dialog.request, ApplyRequest::AddPersonal(_));
        if sentences.is_empty() && !rollout.needs_restart() && !is_override {
            return self.tell(format!("{done}. {}", rollout.restart_note()));
        }

        sentences.push(rollout.restart_note());
        if is_override {
            sentences.push("To take it back, choose Undo last apply in the File menu.".into());
        }
        self.dialogs
            .push(Dialog::Message(Notice { title: done.into(), text: Shown::join(sentences, " ") }));
    }
}

/// Sentences about the changes that are put off (`waits`), the tasks that were too old to wait for, and the
/// file in which edits by hand were kept.
fn caveats(rollout: &Rollout, kept_edits: Option<PathBuf>) -> Vec<Shown> {
    let mut sentences = rollout.waits.sentences();
    if let Some(note) = rollout.abandoned_note() {
        sentences.push(note);
    }
    if let Some(kept_edits) = kept_edits {
        sentences.push(rollout.kept_note(&kept_edits));
    }
    sentences
}
