//! Putting a catalog into effect on this machine, and taking that back.

use std::path::{Path, PathBuf};

use super::App;
use crate::base::redact::Shown;
use crate::system::applied::Turn;
use crate::system::paths;
use crate::tools::apply::{ApplyRequest, Approval, Rollout};
use crate::window::state::dialog::{Applying, Dialog};
use crate::window::state::notice::Notice;
use crate::window::state::{Example, OpenTarget};

/// All that the dialog shows of it.
fn appearance(rollout: &Rollout) -> impl PartialEq + use<> {
    let changes: Vec<_> = rollout.plan.entries.iter().map(|entry| entry.scope().clone()).collect();
    let waiting: Vec<_> = rollout.waits.entries.keys().cloned().collect();
    (rollout.stop.clone(), rollout.plan.judgement().sentences, changes, waiting, rollout.adopted.clone())
}

impl App {
    fn judge_for_machine(&mut self, request: ApplyRequest, approval: Approval) -> Result<Applying, String> {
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

    fn offer(&mut self, judged: Result<Applying, String>) {
        match judged {
            Ok(applying) => self.dialogs.push(Dialog::Apply(Box::new(applying))),
            Err(why) => self.fail(Notice::new("Nothing was changed", why)),
        }
    }

    pub(super) fn offer_to_apply(&mut self, request: ApplyRequest) {
        let judged = self.judge_for_machine(request, Approval::default());
        self.offer(judged);
    }

    pub(super) fn offer_without_waiting(&mut self) {
        if let Some(Dialog::Apply(shown)) = self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Apply(_))) {
            let judged = self
                .judge_for_machine(shown.request, Approval { allows_breaking: true, ..Approval::default() });
            self.offer(judged);
        }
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

        let done = if rollout.is_undo() { "Undone" } else { "Applied to this machine" };
        let mut sentences = rollout.waits.sentences();
        sentences.extend(rollout.abandoned_note());
        sentences.extend(kept.map(|kept| rollout.kept_note(&kept)));
        if sentences.is_empty() && !rollout.needs_restart() {
            return self.tell(format!("{done}. {}", rollout.restart_note()));
        }
        sentences.push(rollout.restart_note());
        self.dialogs.push(Dialog::Message(Notice { title: done.into(), text: Shown::join(sentences, " ") }));
    }

    /// Whoever was looking at this machine's catalog goes on seeing it.
    fn follow_catalog_in_use(&mut self, applying: &Applying) {
        let session = self.document.session.clone();
        let is_at =
            |path: &Path| session.path.as_deref().is_some_and(|own| paths::real(own) == paths::real(path));
        let was_looking = match applying.request {
            ApplyRequest::AddPersonal(_) => session.is_built_in() || session.use_here.is_this(),
            ApplyRequest::Undo => is_at(&self.machine.host.eigent.copy_path()),
            _ => false,
        };
        if was_looking && matches!(applying.request, ApplyRequest::AddPersonal(_)) {
            self.pages.inspector.set_trial(String::new());
        }
        let path = &applying.rollout.path;
        if was_looking && !session.is_unsaved() && !path.as_deref().is_some_and(is_at) {
            self.reopen(path.clone().map_or(OpenTarget::Example(Example::BuiltIn), OpenTarget::File));
        }
    }
}
