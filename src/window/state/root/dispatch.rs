//! Where each action goes.

use std::path::PathBuf;

use super::state::App;
use crate::catalog::check::{Problem, Remedy};
use crate::catalog::proposal::PromotionKind as Taking;
use crate::system::installation::CATALOG_VARIABLE;
use crate::system::paths;
use crate::system::project::OtherVersion;
use crate::tools::explain::CustomerSetup;
use crate::tools::history::Restoration;
use crate::tools::inspect::{Question, overrides};
use crate::upstream::eigent::Entry;
use crate::window::state::action::{Action, OpenTarget};
use crate::window::state::dialog::{Dialog, Leave};
use crate::window::state::explainer::Explainer;
use crate::window::state::inspector::{InspectorTab, question_about};
use crate::window::state::loading::{LoadRequest, Use};
use crate::window::state::notice::Notice;
use crate::window::state::open::document::Navigation;
use crate::window::state::open::editing::Operation;
use crate::window::state::open::session::Session;
use crate::window::state::prompt::{Prompt, PromptKind, VersionKind};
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
                self.pages.explainer = Explainer::default();
                self.turn_to(Page::Explain);
            }
            Action::Ask(purpose) => self.ask(purpose, None),
            Action::Chosen(purpose, paths) => self.chosen(purpose, paths),
            Action::Replace => self.replace_with_export(),
            Action::Dropped(paths) => self.dropped(paths),
            Action::CancelLoading => self.cancel_loading(),
            Action::Open(origin) => self.open(origin),
            Action::OpenCopy(name, document) => {
                self.switch_to(Session::new(name, None, *document, &self.machine.rules()))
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

            Action::OpenAndUpdate(path) => {
                let (source, purpose) = (OtherVersion::BuiltIn, Use::Take(Taking::Update));
                self.load(vec![
                    LoadRequest::Open(path.clone(), None),
                    LoadRequest::Version { source, of: Some(path), purpose },
                ]);
            }
            Action::Verify(entries) => {
                self.verify(entries.into_iter().map(|it| (it.scope.clone(), Some(it))), Destination::Document)
            }
            Action::VerifyName(scope) => self.verify([(scope, None)], Destination::Picker),
            Action::VerifyRows(rows) => self.verify_rows(&rows),
            Action::VerifyAllListed => self.verify_all_listed(),
            Action::StartVerifying => self.start_verifying(),
            Action::NeedsNoEntry(pattern) => self.needs_no_entry(&pattern),
            Action::PutIntoEffect(request) => self.offer_to_apply(request),
            Action::RecordRows(rows) => self.record_rows(rows),
            Action::TakeRenaming(renaming) => self.take_renaming(&renaming),
            Action::Sync => self.sync(),
            Action::UpdateMachine => self.update_machine(),
            Action::ApplyWithoutWaiting => self.offer_without_waiting(),
            Action::Restore => {
                let restoration = |history| Restoration::new(history, &self.document.session.checked);
                self.dialogs.extend(
                    self.document.history.history().map(restoration).map(Box::new).map(Dialog::Restore),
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
                self.machine.change_settings(|settings| settings.eigent_version.clone_from(&version));
                self.follow_rules();
            }
            Action::Tell(notice) => self.tell(notice),
            Action::Confirm => self.confirm(),
            Action::Decline => self.decline(),
            Action::Dismiss => _ = self.dialogs.pop(),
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

    fn open(&mut self, origin: OpenTarget) {
        match origin {
            OpenTarget::File(path) => self.chosen(PromptKind::Open, vec![path]),
            OpenTarget::Example(example) => self.switch_to(example.session(&self.machine.rules())),
        }
    }

    fn switch_to(&mut self, session: Session) {
        self.cancel_opening();
        self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Prompt { .. }));
        self.page = Page::Catalog;
        self.leave(Leave::Switch { session: Box::new(session), addition: None, claim: None });
    }

    fn open_eigent_catalog(&mut self) {
        self.machine.find_eigent_again();
        let is_set = self.machine.configuration.candidates().iter().any(Option::is_some);
        match self.machine.catalog_in_use.clone().filter(|path| path.is_file()) {
            Some(path) => self.open(OpenTarget::File(path)),
            // The doctor says what is wrong with the setting.
            None if is_set => self.examine(),
            None => {
                let text =
                    format!("{CATALOG_VARIABLE} is set neither in the environment nor in ~/.eigent/.env");
                self.fail(Notice::new("Eigent uses its built-in catalog here", text));
            }
        }
    }

    /// Files answer a prompt that is showing, or else go to the page.
    fn dropped(&mut self, paths: Vec<PathBuf>) {
        let purpose = match (self.dialogs.last(), self.page) {
            (Some(Dialog::Prompt { prompt, .. }), _) => prompt.purpose.clone(),
            (Some(_), _) => return self.tell("Close the dialog first, and drop the file again."),
            (None, Page::Explain) => PromptKind::Case,
            (None, Page::Import) => PromptKind::Inventory,
            (None, _) => PromptKind::Open,
        };
        self.chosen(purpose, paths);
    }

    fn confirm(&mut self) {
        if let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.last() {
            return match prompt.purpose.clone() {
                PromptKind::Compare(kind) => self.plan_against(kind.source(&prompt.typed)),
                purpose => self.chosen(purpose, vec![paths::typed(&prompt.typed)]),
            };
        }
        match self.dialogs.pop() {
            Some(Dialog::Unsaved(leave)) => self.save(Some(leave)),
            Some(Dialog::Review { review, then }) => match review.save {
                Some(save) => self.write(save, then),
                None => self.save_as_reviewed(),
            },
            Some(Dialog::Conflict(resolution)) => self.resolve(&resolution),
            Some(Dialog::Recover(claim, draft)) => self.load(vec![LoadRequest::Recover(claim, draft)]),
            Some(Dialog::Register(register)) => {
                if let Some(proposal) = register.proposal(&self.scene()) {
                    self.apply(proposal);
                    self.navigate(Navigation::FocusList);
                }
            }
            Some(Dialog::ChooseModel(choice)) => self.take_model(&choice),
            Some(Dialog::Promote(promoting)) => self.apply(promoting.promotion().proposal()),
            Some(Dialog::Apply(shown)) => self.put_into_effect(*shown),
            Some(Dialog::Restore(restoration)) => self.apply(restoration.proposal()),
            Some(Dialog::Verify(verification)) => self.take_verified(&verification),
            _ => {}
        }
    }

    fn decline(&mut self) {
        if let Some(Dialog::Prompt {
            prompt: Prompt { purpose: PromptKind::Compare(kind), typed, .. }, ..
        }) = self.dialogs.last()
        {
            let taking = if *kind == VersionKind::Eigents { Taking::Update } else { Taking::Promote };
            return kind
                .source(typed)
                .into_iter()
                .for_each(|source| self.load_version(source, Use::Take(taking)));
        }
        match self.dialogs.pop() {
            Some(Dialog::Unsaved(leave)) => self.leave_without_asking(leave),
            Some(Dialog::Recover(claim, _)) => claim.discard(),
            _ => {}
        }
    }
}
