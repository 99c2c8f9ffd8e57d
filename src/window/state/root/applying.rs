//! Applies a catalog or an override to this machine's Eigent, and undoes that.
//!
//! Applying writes *the copy*, which is the catalog file that Eigent reads. It is made from the team's file
//! and the user's *personal* entries, which are overrides kept on this machine only.
//!
//! A [`Rollout`] is what a request would write, and its `stop` is a reason to write nothing. For example, an
//! undo that would do harm has a stop that the user can overrule, so the Apply dialog offers "Apply anyway".
//! When that is pressed, the rollout is worked out again, and is written if it still looks the same.

use std::path::PathBuf;

use super::App;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::system::applied::WriteLock;
use crate::tools::apply::{ApplyRequest, Approval, Rollout};
use crate::window::state::dialog::{ApplyDialog, Dialog, NextDocument};
use crate::window::state::loading::Queue;
use crate::window::state::notice::Notice;
use crate::window::state::saving::is_open_file;
use crate::window::state::{Example, InspectorTab};

/// A request can need two approvals in turn: one for the file, and one for a task that it would block.
const MAX_APPROVALS: usize = 2;

impl App {
    /// Opens the Apply dialog.
    pub(super) fn offer_to_apply(&mut self, request: ApplyRequest, approval: Approval) {
        let prepared = self.prepare_apply_dialog(request, approval);
        self.show_apply_dialog(prepared);
    }

    /// Applies the team's file again. The dialog opens only if that needs approval or would change nothing.
    pub(super) fn update_machine(&mut self) {
        let request = ApplyRequest::from_source(&self.machine.local_eigent());
        match request.and_then(|request| self.prepare_apply_dialog(request, Approval::default())) {
            Ok(dialog) if dialog.rollout.changes_machine() && !dialog.needs_explicit_yes() => {
                self.apply_to_machine(dialog);
            }
            prepared => self.show_apply_dialog(prepared),
        }
    }

    /// Works out what the request would do. Where an approval would let it go on, the result assumes that
    /// approval, so that the dialog shows what "Apply anyway" does.
    fn prepare_apply_dialog(
        &mut self,
        request: ApplyRequest,
        approval: Approval,
    ) -> Result<ApplyDialog, ErrorMessage> {
        self.machine.find_eigent_again();
        let local = self.machine.local_eigent();
        let rollout = Rollout::for_machine(&local, &request, &approval)?;
        let mut dialog = ApplyDialog { request, approval, overruled_stop: None, rollout };
        for _ in 0..MAX_APPROVALS {
            let Some(stop) = &dialog.rollout.stop else { break };
            // No approval overrules some stops, such as a catalog that Eigent would reject.
            let Some(needed) = stop.approval_needed() else { break };
            // Remembering the stop makes the dialog show it, and label its button "Apply anyway".
            dialog.overruled_stop = Some(stop.clone());
            dialog.rollout = Rollout::for_machine(&local, &dialog.request, &needed)?;
            dialog.approval = needed;
        }
        Ok(dialog)
    }

    fn show_apply_dialog(&mut self, prepared: Result<ApplyDialog, ErrorMessage>) {
        match prepared {
            Ok(dialog) => self.dialogs.push(Dialog::Apply(Box::new(dialog))),
            Err(why) => self.fail(Notice::new("Nothing was changed", why)),
        }
    }

    /// Carries out the rollout that the dialog has `shown`, or shows the dialog again if that is out of date.
    pub(super) fn apply_to_machine(&mut self, shown: ApplyDialog) {
        // This lock keeps any other Modelcap from writing meanwhile.
        let lock = match WriteLock::acquire(&self.machine.host.eigent) {
            Ok(lock) => lock,
            Err(why) => return self.fail(Notice::new("Nothing was changed", why)),
        };

        // A task may have been interrupted since the dialog opened. If the rollout is no longer the one that
        // was shown, the user is asked again.
        let mut current = match self.prepare_apply_dialog(shown.request, shown.approval) {
            Ok(current) => current,
            Err(why) => return self.fail(Notice::new("Nothing was changed", why)),
        };
        if current.rollout.stop.is_some() || !look_the_same(&current.rollout, &shown.rollout) {
            // With the approval given, the first stop doesn't come up again, but the dialog must still say
            // "Apply anyway".
            current.overruled_stop = current.overruled_stop.or(shown.overruled_stop);
            return self.show_apply_dialog(Ok(current));
        }

        match current.rollout.carry_out(&lock) {
            Ok(kept_edits) => self.after_applying(&current, kept_edits),
            Err(why) => self.fail(Notice::new("That didn't take effect", why)),
        }
    }

    /// Brings the window up to date, and tells the user what was done. If the copy had been edited by hand,
    /// `kept_edits` is the file that has those edits now.
    fn after_applying(&mut self, dialog: &ApplyDialog, kept_edits: Option<PathBuf>) {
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

/// Whether the Apply dialog would show the same for both rollouts. A scope is an entry's platform and model,
/// and `made_personal` are the entries of the earlier catalog that become personal.
fn look_the_same(first: &Rollout, second: &Rollout) -> bool {
    let first_changes = first.plan.entries.iter().map(|entry| entry.scope());
    let second_changes = second.plan.entries.iter().map(|entry| entry.scope());
    first.stop == second.stop
        && first.plan.judgement().sentences == second.plan.judgement().sentences
        && first_changes.eq(second_changes)
        && first.waits.entries.keys().eq(second.waits.entries.keys())
        && first.made_personal == second.made_personal
}
