//! What a view can ask for, and where each request goes.

use std::path::PathBuf;

use serde_json::Value;

use super::{App, BaselineChoice, Dialog, Leave, Origin, Purpose, Selected};
use crate::check::{Problem, Remedy};
use crate::document::{Edit, EntryId};
use crate::eigent::{Entry, Field, Scope};
use crate::inspect::Question;
use crate::json::Splice;
use crate::store::settings::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Edit,
    Inspect,
    Explain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorTab {
    Form,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportTab {
    Problems,
    Impact,
    Runs,
    Changes,
}

/// A change to the open document. Each is one undo step, but for a run of keystrokes.
#[derive(Clone, Debug)]
pub enum Change {
    Entry(EntryId, Edit),
    CatalogRevision(Value),
    Source(Splice),
    Add,
    Duplicate,
    Remove,
    Undo,
    Redo,
    /// Makes an entry as the baseline has it.
    Revert(Scope),
    RevertFields(EntryId, &'static [Field]),
    RevertRevision,
    /// Takes back what moves a digest but no behaviour.
    RevertCosmetic,
    FixAll,
    /// Discards every unsaved edit.
    Restore,
}

#[derive(Clone, Debug)]
pub enum Action {
    Change(Change),
    Fix(Problem),
    ApplyCure(usize),
    /// Shows what adding an override to a catalog would do, and asks.
    AddToCatalog(Entry),

    Show(Page),
    ShowEditor(EditorTab),
    ShowReport(Option<ReportTab>),
    Select(Selected),
    /// Selects what stands at an offset of the text, without moving the caret.
    SelectAt(usize),
    /// Brings an offset of the text into view in the Source tab.
    ShowSource(usize),
    ShowProblem(Problem),
    NextProblem,
    /// Moves the keyboard from the list to the selected entry.
    FocusEditor,
    Inspect(Box<Question>),
    TryOverride(Box<Question>),

    Ask(Purpose),
    Chosen(Purpose, PathBuf),
    Open(Origin),
    OpenEigentCatalog,
    Save,
    Quit,
    ReviewConflict,
    SetBaseline(BaselineChoice),
    AskGitRevision,
    UseBuiltInReference,
    Register,
    UseInEigent,
    Palette,
    About,
    SetTheme(Theme),

    /// The top dialog's main button.
    Confirm,
    /// Its other way on: to discard edits, or a draft.
    Discard,
    Dismiss,
}

impl From<Change> for Action {
    fn from(change: Change) -> Self {
        Self::Change(change)
    }
}

impl App {
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Change(change) => self.change(change),
            Action::Fix(problem) => self.fix(&problem),
            Action::ApplyCure(index) => self.apply_cure(index),
            Action::AddToCatalog(entry) => self.add_to_catalog(entry),
            Action::Show(page) => self.show(page),
            Action::ShowEditor(tab) => self.show_editor(tab),
            Action::ShowReport(tab) => (self.page, self.report_tab) = (Page::Edit, tab),
            Action::Select(selected) => self.select(selected),
            Action::SelectAt(offset) => self.session.select_at(offset),
            Action::ShowSource(offset) => self.show_source(offset..offset),
            Action::ShowProblem(problem) => self.show_problem(&problem),
            Action::FocusEditor => self.session.focus = Some(Field::Model),
            Action::NextProblem => self.show_next_problem(),
            Action::Inspect(question) => self.inspect(&question),
            Action::TryOverride(question) => self.try_override(&question),
            Action::Ask(purpose) => self.ask(purpose),
            Action::Chosen(purpose, path) => self.chosen(purpose, path),
            Action::Open(origin) => self.open(origin, None),
            Action::OpenEigentCatalog => self.open_eigent_catalog(),
            Action::Save => self.save(None),
            Action::Quit => self.leave(Leave::Quit),
            Action::ReviewConflict => self.review_conflict(),
            Action::SetBaseline(choice) => self.set_baseline(choice),
            Action::AskGitRevision => self.dialogs.push(Dialog::Git { typed: "HEAD".into(), error: None }),
            Action::UseBuiltInReference => self.reference = super::Reference::built_in(),
            Action::Register => self.start_registering(),
            Action::UseInEigent => self.dialogs.push(Dialog::UseInEigent),
            Action::Palette => self.dialogs.push(Dialog::Palette { query: String::new(), row: 0 }),
            Action::About => self.dialogs.push(Dialog::About),
            Action::SetTheme(theme) => self.change_settings(|settings| settings.theme = theme),

            Action::Confirm => self.confirm(),
            Action::Discard => self.discard(),
            Action::Dismiss => drop(self.dialogs.pop()),
        }
    }

    fn change(&mut self, change: Change) {
        if matches!(change, Change::Add | Change::Duplicate) {
            self.list.filter.clear();
            self.page = Page::Edit;
        }
        if let Some(notice) = self.session.change(change) {
            self.tell(notice);
        }
    }

    fn fix(&mut self, problem: &Problem) {
        match problem.finding.fix.as_ref().map(|fix| &fix.remedy) {
            Some(Remedy::SaveAsUtf8) => self.save(None),
            Some(Remedy::TakeFromEigent) => self.ask(Purpose::Update),
            _ => self.session.fix(problem),
        }
    }

    fn show(&mut self, page: Page) {
        // The first visit starts from what is selected, so that it already shows an answer.
        if let Some(question) = self.session.question().filter(|_| self.inspector.inputs.is_blank())
            && page == Page::Inspect
        {
            self.inspector.ask(&question);
        }
        self.page = page;
    }

    fn select(&mut self, selected: Selected) {
        self.page = Page::Edit;
        self.session.select(selected);
    }

    fn show_editor(&mut self, tab: EditorTab) {
        (self.page, self.editor_tab) = (Page::Edit, tab);
        self.session.reveal_selected();
    }

    fn show_source(&mut self, span: std::ops::Range<usize>) {
        (self.page, self.editor_tab) = (Page::Edit, EditorTab::Source);
        self.session.select_at(span.start);
        self.session.reveal(span, true);
    }

    fn show_next_problem(&mut self) {
        let report = &self.session.checked.report;
        // Warnings wait until Eigent accepts the file.
        let mut problems = report.problems.iter().filter(|problem| problem.is_error() == report.is_refused());
        let is_later = |problem: &&Problem| Some(problem.span().start) > self.last_problem_at;
        if let Some(next) = problems.clone().find(is_later).or_else(|| problems.next()) {
            self.show_problem(&next.clone());
        }
    }

    fn show_problem(&mut self, problem: &Problem) {
        self.last_problem_at = Some(problem.span().start);
        match (problem.entry, problem.finding.field) {
            (Some(id), Some(field)) if self.editor_tab == EditorTab::Form => {
                self.select(Selected::Entry(id));
                self.session.focus = Some(field);
            }
            _ => self.show_source(problem.span()),
        }
    }
}
