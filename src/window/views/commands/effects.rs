//! What each command of the menus and shortcuts does. Most turn into an `Action`, which the application's
//! state then carries out. An `Operation`, a `Proposal` and a `Navigation` each become an action with `into`.
//!
//! A command on entries acts on `scene.targets()`, which are the selected entries that the filter doesn't
//! hide.

use super::command::Command;
use super::placement::TEAM_MENU;
use crate::catalog::proposal::Proposal;
use crate::tools::apply::ApplyRequest;
use crate::upstream::eigent::Entry;
use crate::window::state::open::proposing;
use crate::window::state::{
    Action, AfterLocating, Direction, EditorTab, Navigation, Operation, Page, PromptKind, Scene, SourceTool,
    VersionKind, question_about,
};

impl Command {
    /// Whether the Review sheet stays open when the command is given, so that it can show the result.
    pub fn keeps_review_open(self) -> bool {
        match self {
            Self::Undo | Self::Redo | Self::RevertCosmetic | Self::Restore => true,
            Self::Compare | Self::Release(_) => true,
            Self::Theme(_) | Self::Zoom(_) | Self::Browse | Self::Palette => true,
            _ => TEAM_MENU.iter().any(|group| group.contains(&self)),
        }
    }

    /// The action that the command stands for at present.
    ///
    /// It is `None` if the command has nothing to act on, such as `Duplicate` without a selected entry. It is
    /// also `None` for what `frame::Window` does by itself: zooming, browsing and copying.
    pub fn action(self, scene: &Scene) -> Option<Action> {
        let session = scene.session;
        let document = &session.document;
        let action = match self {
            Self::Open => Action::Prompt(open_prompt(scene.page)),
            Self::OpenExample(example) => Action::OpenExample(example),
            Self::OpenEigentCatalog => Action::OpenCatalogInUse,
            Self::Save => Action::Save,
            Self::SaveAs => Action::Prompt(PromptKind::SaveAs),
            Self::Discard => Operation::Discard.into(),
            Self::Quit => Action::Quit,

            Self::Undo => Action::UndoOrRedo(Direction::Undo),
            Self::Redo => Action::UndoOrRedo(Direction::Redo),
            Self::Find => go_to_search(scene).into(),
            Self::Replace => Navigation::SourceTool(SourceTool::Replace).into(),
            Self::GoToLine => Navigation::SourceTool(SourceTool::GoToLine).into(),
            Self::SelectAll => Navigation::SelectAll.into(),
            Self::SelectAlike => Navigation::SelectAlike.into(),
            Self::Add => Action::AddAndName(proposing::blank_entry(session, scene.selected_entry())),
            Self::Duplicate => {
                Action::AddAndName(Proposal::duplicate(document, scene.selected_written_entry()?.id)?)
            }
            Self::Rename => Navigation::FocusEditor.into(),
            Self::Remove => Proposal::remove(scene.targets()).into(),
            Self::InspectEntry => Action::Inspect(Box::new(question_about(scene.selected_entry()?))),
            Self::TryOverride if scene.page == Page::Inspect => Action::TryOverrideForQuestion,
            Self::TryOverride => Action::TryOverride(Box::new(question_about(scene.selected_entry()?))),
            Self::AddToCatalog => Action::AddToCatalog(Box::new(scene.selected_entry()?.clone())),
            Self::Verify => Action::Verify(entries_to_verify(scene)?),
            Self::NextProblem => Navigation::NextProblem.into(),
            Self::FixAll => Operation::FixAll.into(),

            Self::Register => Action::AddDeployment,
            Self::Sync => Action::SyncWithLists,
            Self::VerifyAllListed => Action::VerifyAllListed,

            Self::Compare => Action::Prompt(PromptKind::Compare(VersionKind::of(scene.chosen_baseline))),
            Self::ApplyHere => {
                Action::ApplyToMachine(ApplyRequest::catalog(session.path.as_deref(), document))
            }
            Self::UndoApply => Action::ApplyToMachine(ApplyRequest::Undo),
            Self::Restore => Action::RestoreEntries,
            // A cosmetic edit changes no request, but can still stop interrupted tasks from resuming.
            Self::RevertCosmetic => Proposal::undo_cosmetic(session.comparison()).into(),
            Self::Record => Action::RecordAccepted,
            Self::WriteProject => Action::WriteProject,
            Self::ReadJournal => Action::Prompt(PromptKind::Journal),
            Self::ExportTasks => Action::Prompt(export_tasks_prompt(scene)?),
            Self::ForgetJournals => Action::ForgetJournals,

            Self::Doctor => Action::ExamineMachine,
            Self::LocateEigent => Action::Prompt(PromptKind::EigentFolder(AfterLocating::Examine)),
            Self::Release(release) => Action::SetRelease(release),

            Self::Page(page) => Action::Show(page),
            Self::Review(tab) => Action::Review(tab),
            Self::Inspector(tab) => Action::ShowInspector(tab),
            Self::SaveOverride => Action::SaveOverride,
            Self::DropOverride => Action::DropOverride,
            Self::NewCase => Action::NewCase,

            Self::ToggleSource => Navigation::Editor(other_editor_tab(scene)).into(),
            Self::ToggleProblems => Navigation::ShowProblems(!scene.place.shows_problems).into(),
            Self::GroupByBase => Navigation::ToggleGroups.into(),
            Self::Theme(theme) => Action::SetTheme(theme),
            Self::Palette => Action::OpenPalette,
            Self::Glossary => Action::Glossary,
            Self::About => Action::About,

            Self::Zoom(_) | Self::Browse => return None,
            Self::CopyAnswer(_) | Self::CopyOverride | Self::CopyReply => return None,
        };
        Some(action)
    }
}

/// Open asks for the kind of file that the page works on: a customer's files for Explain, a list of
/// deployments for Import, or else a catalog or an override.
fn open_prompt(page: Page) -> PromptKind {
    match page {
        Page::Explain => PromptKind::Case,
        Page::Import => PromptKind::Inventory,
        Page::Start | Page::Catalog | Page::Inspect => PromptKind::Open,
    }
}

/// Find searches the JSON source if that is showing, or if the document has no list of entries. Otherwise it
/// filters the list.
fn go_to_search(scene: &Scene) -> Navigation {
    if scene.place.editor_tab == EditorTab::Source || !scene.session.document.is_catalog() {
        Navigation::SourceTool(SourceTool::Find)
    } else {
        Navigation::FocusFilter
    }
}

fn other_editor_tab(scene: &Scene) -> EditorTab {
    if scene.place.editor_tab == EditorTab::Form { EditorTab::Source } else { EditorTab::Form }
}

/// The valid entries among those that are selected, or `None` if there are none.
fn entries_to_verify(scene: &Scene) -> Option<Vec<Entry>> {
    if let Some(entry) = scene.selected_entry() {
        return Some(vec![entry.clone()]);
    }

    let mut entries = Vec::new();
    for id in scene.targets() {
        if let Some(written_entry) = scene.session.document.written_entry(id)
            && let Some(entry) = written_entry.parsed.entry()
        {
            entries.push(Entry::clone(entry));
        }
    }
    if entries.is_empty() { None } else { Some(entries) }
}

/// The prompt that asks where to save the plan's interrupted tasks, or `None` if the plan has no list of
/// them.
fn export_tasks_prompt(scene: &Scene) -> Option<PromptKind> {
    let tasks = scene.session.plan.interrupted_tasks.as_ref()?;
    Some(PromptKind::Export { name: "runs.csv".to_owned(), text: tasks.csv() })
}
