//! Carries out what the user decided in a dialog. Dialogs form a stack, and a *prompt* is one that asks for a
//! file or a git revision. A *proposal* is a list of changes to entries. A *draft* is a copy of unsaved edits
//! that a crash left behind.

use super::state::App;
use crate::tools::apply::Approval;
use crate::window::state::dialog::{Dialog, DialogOutcome};
use crate::window::state::open::navigation::Navigation;

impl App {
    /// `outcome` is what the top dialog returned.
    pub fn end_dialog(&mut self, outcome: DialogOutcome) {
        match outcome {
            // A prompt stays open until its file has been read, so that a typo can be corrected in place.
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
            (Outcome::Save, Dialog::Unsaved(leave)) => self.save(Some(leave)),
            (Outcome::DiscardEdits, Dialog::Unsaved(leave)) => self.leave_without_asking(leave),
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
            (Outcome::AddDeployments, Dialog::Register(register)) => {
                if let Some(proposal) = register.proposal(&self.scene()) {
                    self.apply_proposal(proposal);
                    self.navigate(Navigation::FocusList);
                }
            }
            (Outcome::UseModel, Dialog::ChooseModel(choice)) => self.use_chosen_model(&choice),
            (Outcome::TakeEntries, Dialog::Promote(promoting)) => {
                self.apply_proposal(promoting.promotion().proposal())
            }
            (Outcome::RestoreEntries, Dialog::Restore(restoration)) => {
                self.apply_proposal(restoration.proposal())
            }
            (Outcome::UpdateEntries, Dialog::Verify(verification)) => self.take_verified(&verification),
            (Outcome::ApplyToMachine, Dialog::Apply(offer)) => self.apply_to_machine(*offer),
            // Some changes were put off for interrupted tasks. The dialog opens again, and offers to make
            // them now even though that breaks those tasks.
            (Outcome::StopWaiting, Dialog::Apply(offer)) => {
                self.offer_to_apply(offer.request, Approval { allows_breaking: true, ..Approval::default() });
            }
            // The dialog was only closed.
            _ => {}
        }
    }
}
