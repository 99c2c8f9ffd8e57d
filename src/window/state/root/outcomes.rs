//! Carries out what the user decided in the top dialog. For example, "Discard edits" in the dialog about
//! unsaved edits closes that dialog, and then opens the file that was waiting.

use super::state::App;
use crate::tools::apply::Approval;
use crate::window::state::dialog::{Dialog, DialogOutcome};
use crate::window::state::open::navigation::Navigation;

impl App {
    /// `outcome` is what the top dialog returned.
    pub fn end_dialog(&mut self, outcome: DialogOutcome) {
        match outcome {
            // These come from a prompt, the dialog that asks for a path or a git revision. It stays open
            // until its file has been read, so that a typo can be corrected in place.
            DialogOutcome::UsePaths(purpose, paths) => self.use_paths(purpose, paths),
            DialogOutcome::OpenExample(example) => self.open_example(example),
            DialogOutcome::CompareWith(source) => self.compare_with(source),
            DialogOutcome::TakeEntriesFrom(source, kind) => self.take_entries_from(source, kind),
            outcome => {
                if let Some(dialog) = self.dialogs.pop() {
                    self.after_closing(dialog, outcome);
                }
            }
        }
    }

    /// The closed dialog has what its outcome is about, such as the file that was waiting to open.
    fn after_closing(&mut self, dialog: Dialog, outcome: DialogOutcome) {
        use DialogOutcome as Outcome;
        match (outcome, dialog) {
            (Outcome::ReplaceFile { path, text }, _) => self.write_export(&path, &text),
            (Outcome::Save, Dialog::Unsaved(next_document)) => self.save(Some(next_document)),
            (Outcome::DiscardEdits, Dialog::Unsaved(next_document)) => {
                self.leave_without_asking(next_document)
            }
            // The Review sheet holds a prepared save if the Save command opened it to ask for approval.
            // `then` is what follows that save, such as quitting.
            (Outcome::Save, Dialog::Review { review, then }) => match review.save {
                Some(save) => self.write_save(save, then),
                None => self.save_as_reviewed(),
            },
            (Outcome::Merge, Dialog::Conflict(resolution)) => self.resolve(&resolution),
            (Outcome::RecoverDraft, Dialog::Recover(draft_lock, draft)) => {
                self.recover_draft(draft_lock, draft)
            }
            (Outcome::DiscardDraft, Dialog::Recover(draft_lock, _)) => draft_lock.discard(),
            (Outcome::AddDeployments, Dialog::Register(register_dialog)) => {
                if let Some(proposal) = register_dialog.proposal(&self.scene()) {
                    self.apply_proposal(proposal);
                    self.navigate(Navigation::FocusList);
                }
            }
            (Outcome::UseModel, Dialog::ChooseModel(choose_dialog)) => self.use_chosen_model(&choose_dialog),
            (Outcome::TakeEntries, Dialog::Promote(promote_dialog)) => {
                self.apply_proposal(promote_dialog.promotion().proposal())
            }
            (Outcome::RestoreEntries, Dialog::Restore(restoration)) => {
                self.apply_proposal(restoration.proposal())
            }
            (Outcome::UpdateEntries, Dialog::Verify(verification)) => self.take_verified(&verification),
            (Outcome::ApplyToMachine, Dialog::Apply(apply_dialog)) => self.apply_to_machine(*apply_dialog),
            // Some changes were put off for interrupted tasks. The dialog opens again, and offers to make
            // them now even though that breaks those tasks.
            (Outcome::StopWaiting, Dialog::Apply(apply_dialog)) => {
                self.offer_to_apply(
                    apply_dialog.request,
                    Approval { allows_breaking: true, ..Approval::default() },
                );
            }
            // The dialog was only closed.
            _ => {}
        }
    }
}
