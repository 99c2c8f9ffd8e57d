//! Applies a catalog or an override to this machine's Eigent, and undoes that.
//!
//! Applying writes *the copy*, which is the catalog file that Eigent reads. It is made from the team's file
//! and the user's *personal* entries, which are overrides kept on this machine only.
//!
//! A [`Rollout`] is what a request would write, and its `stop` is a reason to write nothing. For example, an
//! undo that would do harm has a stop that the user can overrule, so the Apply dialog offers "Apply anyway".
//! When that is pressed, the rollout is worked out again, and is written if it still looks the same.

use super::App;
use crate::base::error::ErrorMessage;
use crate::system::applied::WriteLock;
use crate::system::setup::LocalEigent;
use crate::tools::apply::{ApplyRequest, Approval, Rollout};
use crate::window::state::dialog::{ApplyDialog, Dialog};
use crate::window::state::notice::Notice;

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
        assume_needed_approvals(ApplyDialog { request, approval, overruled_stop: None, rollout }, &local)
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
        // That includes a rollout which has had to assume a wider approval than the one that they gave.
        let has_new_stop = current.rollout.stop.is_some() || current.overruled_stop.is_some();
        if has_new_stop || !look_the_same(&current.rollout, &shown.rollout) {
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
}

/// Works the rollout out again with each approval that its stop asks for. The user gives that approval by
/// pressing "Apply anyway".
fn assume_needed_approvals(
    mut dialog: ApplyDialog,
    local: &LocalEigent,
) -> Result<ApplyDialog, ErrorMessage> {
    for _ in 0..MAX_APPROVALS {
        let Some(stop) = &dialog.rollout.stop else { break };
        // Some stops can't be overruled, such as a catalog that Eigent would reject. Each approval is wider
        // than the one before, so it replaces that one.
        let Some(needed) = stop.approval_needed() else { break };

        dialog.overruled_stop = Some(stop.clone());
        dialog.rollout = Rollout::for_machine(local, &dialog.request, &needed)?;
        dialog.approval = needed;
    }
    Ok(dialog)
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
