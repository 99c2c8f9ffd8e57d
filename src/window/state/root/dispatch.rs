//! Where each action goes.

use super::state::App;
use crate::catalog::check::{Problem, Remedy};
use crate::tools::apply::Approval;
use crate::tools::explain::CustomerSetup;
use crate::tools::history::Restoration;
use crate::tools::inspect::{Question, overrides};
use crate::upstream::eigent::Entry;
use crate::window::state::action::Action;
use crate::window::state::dialog::{Dialog, Leave};
use crate::window::state::explainer::Explainer;
use crate::window::state::inspector::{InspectorTab, question_about};
use crate::window::state::loading::Queue;
use crate::window::state::open::document::Navigation;
use crate::window::state::open::editing::Operation;
use crate::window::state::open::session::Session;
use crate::window::state::prompt::PromptKind;
use crate::window::state::scene::Page;
use crate::window::state::undo::{Direction, NextStep, Subject};
use crate::window::state::verification::Destination;

impl App {
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Operate(operation) => self.operate(operation),
            Action::Step(direction) => self.step(direction),
            Action::Navigate(navigation) => self.navigate(navigation),
            Action::Fix(problem) => self.fix(problem),
            Action::AddAndName(proposal) => {
                self.document.deselect_others();
                self.operate(Operation::Propose(proposal));
                self.navigate(Navigation::FocusEditor);
            }
            Action::Apply(proposal) => self.apply(proposal),
            Action::InspectTheirs(setup) => self.inspect_theirs(setup.map(|setup| *setup)),

            Action::Record => self.record(),
            Action::WriteProject => self.write_project(),
            Action::AddToCatalog(entry) => self.offer_override(entry),
            Action::Show(page) => self.show(page),
            Action::Review(tab) => self.open_review(tab),
            Action::CloseReview => self.close_review(),
            Action::ShowInspector(tab) => {
                self.show(Page::Inspect);
                self.pages.inspector.show_tab(tab);
            }
            Action::Inspect(question) => self.inspect(&question),
            Action::TryOverride(question) => self.try_override(&question),
            Action::OverrideQuestion => {
                let (scene, inputs) = self.split();
                let reading = inputs.pages.inspector.reading(&scene);
                reading.question.iter().for_each(|question| self.try_override(question));
            }
            Action::SaveOverride => self.save_override(),
            Action::DropOverride => self.pages.inspector.set_trial(String::new()),
            Action::NewCase => {
                self.references.set_theirs(None);
                self.loads.cancel(Queue::CaseFiles);
                self.pages.explainer = Explainer::default();
                self.turn_to(Page::Explain);
            }
            Action::Ask(purpose) => self.ask(purpose, None),
            Action::ReadJournal(path) => self.use_paths(PromptKind::Journal, vec![path]),
            Action::Dropped(paths) => self.use_dropped_files(paths),
            Action::CancelLoading => self.loads.retain(|queue| matches!(queue, Queue::Prompt(_))),
            Action::OpenFile(path) => self.open_file(path, None),
            Action::OpenExample(example) => self.open_example(example),
            Action::OpenCopy(name, document) => {
                self.open_without_file(Session::new(name, None, *document, &self.machine.rules()))
            }
            Action::OpenEigentCatalog => self.open_eigent_catalog(),
            Action::Save => self.save(None),
            Action::Quit => self.leave(Leave::Quit),
            Action::ReviewConflict => self.review_conflict(),

            Action::ForgetReference => self.references.set_behind_override(None),
            Action::ForgetJournals => self.references.journals.clear(),
            Action::Register => self.dialogs.push(Dialog::Register(Box::default())),
            Action::ChooseModelForGroup(row, base) => self.choose_model_for_group(&row, base),
            Action::ReplacePlaceholders => self.replace_placeholders(),
            Action::ChooseModel => self.choose_model(),

            Action::OpenAndUpdate(path) => self.open_and_update(path),
            Action::Verify(entries) => {
                self.verify(entries.into_iter().map(|it| (it.scope.clone(), Some(it))), Destination::Document)
            }
            Action::VerifyName(scope) => self.verify([(scope, None)], Destination::Picker),
            Action::VerifyRows(rows) => self.verify_rows(&rows),
            Action::VerifyAllListed => self.verify_all_listed(),
            Action::StartVerifying => self.start_verifying(),
            Action::NeedsNoEntry(pattern) => self.needs_no_entry(&pattern),
            Action::PutIntoEffect(request) => self.offer_to_apply(request, Approval::default()),
            Action::RecordRows(rows) => self.record_rows(rows),
            Action::TakeRenaming(renaming) => self.take_renaming(&renaming),
            Action::Sync => self.sync(),
            Action::UpdateMachine => self.update_machine(),
            Action::Restore => {
                let restoration = |history| Restoration::new(history, &self.document.session.checked);
                self.dialogs.extend(
                    self.document
                        .history
                        .history()
                        .map(restoration)
                        .map(Box::new)
                        .map(Dialog::Restore),
                );
            }
            Action::CancelHistory => self.document.history.cancel(),
            Action::ReadHistory => self.document.history = Default::default(),
            Action::Doctor => self.examine(),
            Action::Palette => self.dialogs.push(Dialog::Palette { query: String::new(), row: 0 }),
            Action::Help(code) => self.dialogs.push(Dialog::Help(code)),
            Action::Glossary => self.dialogs.push(Dialog::Glossary),
            Action::About => self.dialogs.push(Dialog::About),
            Action::SetTheme(theme) => self.machine.change_settings(|settings| settings.theme = theme),
            Action::SetRelease(release) => {
                let version = release.map(|release| release.version.to_owned());
                self.machine
                    .change_settings(|settings| settings.eigent_version.clone_from(&version));
                self.follow_rules();
            }
            Action::Tell(notice) => self.tell(notice),
        }
    }

    fn step(&mut self, direction: Direction) {
        let scene = self.scene();
        let (step, verb, operation) = match direction {
            Direction::Undo => (scene.undo, "Undid", Operation::Undo),
            Direction::Redo => (scene.redo, "Redid", Operation::Redo),
        };
        let Some(NextStep { subject, label }) = step else { return };
        match subject {
            Subject::TriedOverride => self.pages.inspector.step(direction),
            Subject::Case => self.pages.explainer.step(direction),
            Subject::Document => {
                // Only the Catalog page shows what it does to the file.
                if scene.page != Page::Catalog {
                    let notice = format!("{verb} “{label}” in {}", scene.session.name);
                    self.tell(notice);
                }
                self.operate(operation);
            }
        }
    }

    fn fix(&mut self, problem: Problem) {
        match problem.finding.fix.as_ref().map(|fix| &fix.remedy) {
            Some(Remedy::SaveAsUtf8) => self.save(None),
            Some(Remedy::TakeFromEigent) => self.replace_placeholders(),
            Some(Remedy::ResolveConflicts) => self.review_conflict(),
            _ => self.operate(Operation::Fix(problem)),
        }
    }

    fn show(&mut self, page: Page) {
        // The first visit starts from what is selected, so that it already shows an answer.
        let selected = self.document.place.selection.entry_or_removed(&self.document.session);
        let is_first_visit =
            page == Page::Inspect && self.page != Page::Start && self.pages.inspector.is_blank();
        if let Some(entry) = selected.filter(|_| is_first_visit) {
            self.pages.inspector.ask(&question_about(entry));
        }
        self.turn_to(page);
    }

    fn inspect_theirs(&mut self, setup: Option<CustomerSetup>) {
        if let Some(question) = setup.as_ref().and_then(|setup| setup.question.as_ref()) {
            self.inspect(question);
        }
        self.references.set_theirs(setup);
    }

    fn inspect(&mut self, question: &Question) {
        self.close_review();
        if self.page != Page::Inspect {
            self.references.set_theirs(None);
        }
        let inspector = &mut self.pages.inspector;
        inspector.ask(question);
        inspector.tab =
            if question.deuz_protocol.is_some() { InspectorTab::Deuz } else { InspectorTab::Eigent };
        self.page = Page::Inspect;
    }

    fn try_override(&mut self, question: &Question) {
        if self.page != Page::Inspect {
            self.inspect(question);
        }
        if question.platform.trim().is_empty() || question.model.trim().is_empty() {
            return self.tell("Type the platform and the model first.");
        }
        let (scene, inputs) = self.split();
        if !inputs.pages.inspector.try_override(question, &scene) {
            self.choose_model_for_trial(question);
        }
    }

    fn save_override(&mut self) {
        let (scene, inputs) = self.split();
        let asked = inputs.pages.inspector.reading(&scene).question.clone();
        match asked.and_then(|asked| Entry::from_value(&asked.capability_override)) {
            Some(entry) => self.ask(
                PromptKind::Export { name: "override.json".to_owned(), text: overrides::bare(&entry) + "\n" },
                None,
            ),
            None => self.tell("There is no valid override to save."),
        }
    }
}
