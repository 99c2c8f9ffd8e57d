//! Putting a catalog into effect on this machine, and taking that back.

use std::path::PathBuf;

use super::App;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::system::applied::Turn;
use crate::tools::apply::{ApplyRequest, Approval, Rollout};
use crate::window::state::dialog::{Applying, Dialog, Leave};
use crate::window::state::loading::Queue;
use crate::window::state::notice::Notice;
use crate::window::state::saving::is_own_file;
use crate::window::state::{Example, InspectorTab};

/// All that the dialog shows of it.
fn appearance(rollout: &Rollout) -> impl PartialEq + use<> {
    let changes: Vec<_> = rollout.plan.entries.iter().map(|entry| entry.scope().clone()).collect();
    let waiting: Vec<_> = rollout.waits.entries.keys().cloned().collect();
    (rollout.stop.clone(), rollout.plan.judgement().sentences, changes, waiting, rollout.adopted.clone())
}

impl App {
    fn judge_for_machine(
        &mut self,
        request: ApplyRequest,
        approval: Approval,
    ) -> Result<Applying, ErrorMessage> {
        self.machine.find_eigent_again();
        let local = self.machine.local();
        let rollout = Rollout::on(&local, &request, &approval)?;
        let mut applying = Applying { request, approval, overruled: None, rollout };
        // Once the file is approved, a task may still stand in the way.
        for _ in 0..2 {
            let Some(approval) = applying.rollout.stop.as_ref().and_then(|stop| stop.overruled_by()) else {
                break;
            };
            applying.overruled = applying.rollout.stop.take();
            applying.rollout = Rollout::on(&local, &applying.request, &approval)?;
            applying.approval = approval;
        }
        Ok(applying)
    }

    fn offer(&mut self, judged: Result<Applying, ErrorMessage>) {
        match judged {
            Ok(applying) => self.dialogs.push(Dialog::Apply(Box::new(applying))),
            Err(why) => self.fail(Notice::new("Nothing was changed", why)),
        }
    }

    pub(super) fn offer_to_apply(&mut self, request: ApplyRequest, approval: Approval) {
        let judged = self.judge_for_machine(request, approval);
        self.offer(judged);
    }

    pub(super) fn update_machine(&mut self) {
        let request = ApplyRequest::update(&self.machine.local());
        match request.and_then(|request| self.judge_for_machine(request, Approval::default())) {
            Ok(applying) if applying.rollout.changes_machine() && !applying.needs_explicit_yes() => {
                self.put_into_effect(applying)
            }
            judged => self.offer(judged),
        }
    }

    pub(super) fn put_into_effect(&mut self, shown: Applying) {
        let turn = match Turn::take(&self.machine.host.eigent) {
            Ok(turn) => turn,
            Err(why) => return self.fail(Notice::new("Nothing was changed", why)),
        };
        // A yes is to what was shown, and a task may have been interrupted since.
        let applying = match self.judge_for_machine(shown.request, shown.approval) {
            Ok(now)
                if now.rollout.stop.is_none() && appearance(&now.rollout) == appearance(&shown.rollout) =>
            {
                now
            }
            judged => {
                return self.offer(
                    judged.map(|now| Applying { overruled: now.overruled.or(shown.overruled), ..now }),
                );
            }
        };
        match applying.rollout.carry_out(&turn) {
            Ok(kept) => self.after_applying(&applying, kept),
            Err(why) => self.fail(Notice::new("That didn't take effect", why)),
        }
    }

    fn after_applying(&mut self, applying: &Applying, kept: Option<PathBuf>) {
        let rollout = &applying.rollout;
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Doctor(_)));
        self.machine.find_eigent_again();
        self.document.deployment = Default::default();
        self.follow_catalog_in_use(applying);
        if !rollout.changes_machine() {
            return self.tell("This machine takes the change with its next update.");
        }

        let done = match applying.request {
            ApplyRequest::Undo => "Undone",
            ApplyRequest::DropPersonal(_) => "Removed from this machine",
            _ => "Applied to this machine",
        };
        let mut sentences = rollout.waits.sentences();
        sentences.extend(rollout.abandoned_note());
        sentences.extend(kept.map(|kept| rollout.kept_note(&kept)));
        let is_override = matches!(applying.request, ApplyRequest::AddPersonal(_));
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

    /// Whoever was looking at this machine's catalog goes on seeing it. A file of their own stays open.
    fn follow_catalog_in_use(&mut self, applying: &Applying) {
        let session = self.document.session.clone();
        let is_at_copy = is_own_file(&session, &self.machine.host.eigent.copy_path());
        let was_looking = match applying.request {
            ApplyRequest::AddPersonal(_) => is_at_copy || session.is_built_in(),
            ApplyRequest::DropPersonal(_) | ApplyRequest::Undo => is_at_copy,
            ApplyRequest::Catalog { .. } | ApplyRequest::Refresh => false,
        };
        if !was_looking || session.is_unsaved() {
            return;
        }
        if matches!(applying.request, ApplyRequest::AddPersonal(_)) {
            // The catalog that opens has the entry, so there is nothing left to compare it with.
            self.pages.inspector.set_trial(String::new());
            self.pages.inspector.show_tab(InspectorTab::Eigent);
        }
        // Either way the page stays as it is.
        match applying.rollout.path.clone() {
            Some(path) => self.start_loads(Queue::LastRun, vec![self.document_load(path, None)]),
            None => self.leave(Leave::switch_to(Example::BuiltIn.session(&self.machine.rules()))),
        }
    }
}
