//! Carries out each [`Action`] that a view asks for. The longer flows are in the files beside this one.

use super::state::App;
use crate::catalog::check::{Problem, Remedy};
use crate::catalog::proposal::Proposal;
use crate::tools::apply::Approval;
use crate::tools::history::Restoration;
use crate::upstream::eigent::Release;
use crate::window::state::action::Action;
use crate::window::state::dialog::{Dialog, NextDocument};
use crate::window::state::explainer::Explainer;
use crate::window::state::inspector::question_about;
use crate::window::state::loading::Queue;
use crate::window::state::open::editing::Operation;
use crate::window::state::open::navigation::Navigation;
use crate::window::state::open::session::Session;
use crate::window::state::prompt::PromptKind;
use crate::window::state::scene::Page;
use crate::window::state::undo::{Direction, NextStep, UndoSubject};

impl App {
    pub fn act(&mut self, action: Action) {
        // A flow can be given a further step for when it ends, such as quitting after a save. The `None` that
        // is passed to `open_prompt`, `open_file` and `save` means that nothing follows.
        match action {
            // Editing the open document.
            Action::Edit(operation) => self.edit(operation),
            Action::UndoOrRedo(direction) => self.step(direction),
            Action::Navigate(navigation) => self.navigate(navigation),
            Action::Fix(problem) => self.fix(problem),
            Action::AddAndName(proposal) => self.add_and_name(proposal),
            Action::ApplyProposal(proposal) => self.apply_proposal(proposal),
            Action::AddToCatalog(entry) => self.add_override_to_catalog(entry),
            Action::AddDeployment => self.dialogs.push(Dialog::Register(Box::default())),
            Action::ChooseModel => self.choose_model_for_new_entry(),
            Action::ReplacePlaceholders => self.replace_placeholders(),

            // Opening and saving.
            Action::Prompt(purpose) => self.open_prompt(purpose, None),
            Action::OpenFile(path) => self.open_file(path, None),
            Action::OpenExample(example) => self.open_example(example),
            Action::OpenCopy(name, document) => {
                self.open_without_file(Session::new(name, None, *document, &self.machine.rules()))
            }
            Action::OpenCatalogInUse => self.open_eigent_catalog(),
            Action::OpenAndUpdate(path) => self.open_and_update(path),
            Action::UseDroppedFiles(paths) => self.use_dropped_files(paths),
            // This stops reading every file, except those that a prompt is waiting for.
            Action::CancelLoading => self.loads.retain(|queue| matches!(queue, Queue::Prompt(_))),
            Action::Save => self.save(None),
            Action::Quit => self.leave(NextDocument::Quit),
            Action::ReviewConflict => self.review_conflict(),

            // The files that are read beside the open one: Eigent's databases of tasks (journals), and the
            // catalog that an open override is compared with.
            Action::ReadJournal(path) => self.use_paths(PromptKind::Journal, vec![path]),
            Action::ForgetJournals => self.references.journals.clear(),
            Action::StopComparingOverride => self.references.set_behind_override(None),

            // The Review sheet, which shows what the edits do to tasks.
            Action::Review(tab) => self.open_review(tab),
            Action::CloseReview => self.close_review(),
            Action::RecordAccepted => self.record_accepted(),
            Action::WriteProject => self.write_project(),
            // Resetting this state makes it read the file's git history again.
            Action::ReadHistory => self.document.history = Default::default(),
            Action::CancelHistory => self.document.history.cancel(),
            Action::RestoreEntries => self.offer_to_restore(),

            // The Inspect and Explain pages.
            Action::Show(page) => self.show(page),
            Action::ShowInspector(tab) => {
                self.show(Page::Inspect);
                self.pages.inspector.show_tab(tab);
            }
            Action::Inspect(question) => self.inspect(&question),
            Action::InspectCustomerSetup(setup) => self.inspect_customer_setup(setup.map(|setup| *setup)),
            Action::TryOverride(question) => self.try_override(&question),
            Action::TryOverrideForQuestion => self.try_override_for_question(),
            Action::SaveOverride => self.save_override(),
            // The trial is the text of the override that Inspect is trying.
            Action::DropOverride => self.pages.inspector.set_trial(String::new()),
            Action::NewCase => self.start_new_case(),

            // The Import page, which compares the catalog with the team's lists of deployments.
            Action::ChooseModelForGroup(row, base) => self.choose_model_for_group(&row, base),
            Action::NeedsNoEntry(pattern) => self.add_to_no_entry(&pattern),
            Action::RenameAsListed(renaming) => self.take_renaming(&renaming),
            Action::SyncWithLists => self.sync(),

            // Verify, which asks deployments which efforts they take.
            Action::Verify(entries) => self.verify_entries(entries),
            Action::VerifyName(scope) => self.verify_name(scope),
            Action::VerifyRows(rows) => self.verify_rows(&rows),
            Action::VerifyAllListed => self.verify_all_listed(),
            Action::StartVerifying => self.start_verifying(),
            Action::RecordModelRows(rows) => self.record_model_facts(rows),

            // This machine's Eigent.
            Action::ApplyToMachine(request) => self.offer_to_apply(request, Approval::default()),
            Action::UpdateMachine => self.update_machine(),
            Action::ExamineMachine => self.examine(),
            Action::SetRelease(release) => self.set_release(release),

            // The window itself.
            Action::OpenPalette => self.dialogs.push(Dialog::Palette { query: String::new(), row: 0 }),
            Action::Help(code) => self.dialogs.push(Dialog::Help(code)),
            Action::Glossary => self.dialogs.push(Dialog::Glossary),
            Action::About => self.dialogs.push(Dialog::About),
            Action::SetTheme(theme) => self.machine.change_settings(|settings| settings.theme = theme),
            Action::Tell(notice) => self.tell(notice),
        }
    }

    fn add_and_name(&mut self, proposal: Proposal) {
        // With only one entry selected, the edit moves the selection to the new entry.
        self.document.deselect_others();
        self.edit(Operation::Propose(proposal));
        self.navigate(Navigation::FocusEditor);
    }

    /// Undoes or redoes one step of whatever the current page edits.
    fn step(&mut self, direction: Direction) {
        let scene = self.scene();
        let (next, verb, operation) = match direction {
            Direction::Undo => (scene.undo, "Undid", Operation::Undo),
            Direction::Redo => (scene.redo, "Redid", Operation::Redo),
        };
        let Some(NextStep { subject, label }) = next else { return };
        match subject {
            UndoSubject::TriedOverride => self.pages.inspector.step(direction),
            UndoSubject::Case => self.pages.explainer.step(direction),
            UndoSubject::Document => {
                // On any other page, the user wouldn't see that the file has changed.
                if scene.page != Page::Catalog {
                    let notice = format!("{verb} “{label}” in {}", scene.session.name);
                    self.tell(notice);
                }
                self.edit(operation);
            }
        }
    }

    /// Three remedies need a flow of their own. Any other fix is an edit to the text.
    fn fix(&mut self, problem: Problem) {
        match problem.finding.fix.as_ref().map(|fix| &fix.remedy) {
            Some(Remedy::SaveAsUtf8) => self.save(None),
            Some(Remedy::TakeFromEigent) => self.replace_placeholders(),
            Some(Remedy::ResolveConflicts) => self.review_conflict(),
            _ => self.edit(Operation::Fix(problem)),
        }
    }

    fn show(&mut self, page: Page) {
        // The first visit to Inspect asks about the selected entry, so that the page isn't empty. A visit
        // from the Start page doesn't do that.
        let is_first_visit =
            page == Page::Inspect && self.page != Page::Start && self.pages.inspector.is_blank();
        if is_first_visit
            && let Some(entry) = self.document.place.selection.entry_or_removed(&self.document.session)
        {
            self.pages.inspector.ask(&question_about(entry));
        }
        self.turn_to(page);
    }

    /// Empties the Explain page, for another customer's problem.
    fn start_new_case(&mut self) {
        self.references.set_customer_setup(None);
        self.loads.cancel(Queue::CaseFiles);
        self.pages.explainer = Explainer::default();
        self.turn_to(Page::Explain);
    }

    fn offer_to_restore(&mut self) {
        if let Some(history) = self.document.history.history() {
            let restoration = Restoration::new(history, &self.document.session.checked);
            self.dialogs.push(Dialog::Restore(Box::new(restoration)));
        }
    }

    /// With `None`, the project or the installed Eigent decides the release.
    fn set_release(&mut self, release: Option<Release>) {
        let version = release.map(|release| release.version.to_owned());
        self.machine
            .change_settings(|settings| settings.eigent_version.clone_from(&version));
        self.recheck_if_release_changed();
    }
}
