//! Each command's place, availability and effect, once, for the menus, the toolbar and the palette.

use std::sync::LazyLock;

use crate::catalog::plan::Gate;
use crate::catalog::proposal::Proposal;
use crate::system::settings::Theme;
use crate::tools::apply::ApplyRequest;
use crate::tools::verify;
use crate::upstream::eigent::{Entry, Release};
use crate::window::state::open::editing;
use crate::window::state::{
    Action, AfterLocating, Direction, EditorTab, Example, InspectorTab, Navigation, Operation, Page,
    PromptKind, ReviewTab, Scene, Share, Tool, VersionKind, question_about,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Open,
    OpenExample(Example),
    OpenEigentCatalog,
    Save,
    SaveAs,
    Discard,
    Quit,
    Undo,
    Redo,
    Find,
    Replace,
    GoToLine,
    SelectAll,
    SelectAlike,
    Add,
    Duplicate,
    Rename,
    Remove,
    InspectEntry,
    TryOverride,
    AddToCatalog,
    Verify,
    NextProblem,
    FixAll,
    Register,
    Sync,
    VerifyAllListed,
    Compare,
    ApplyHere,
    UndoApply,
    Restore,
    RevertCosmetic,
    Record,
    WriteProject,
    ReadJournal,
    ExportTasks,
    ForgetJournals,

    Doctor,
    LocateEigent,
    /// `None` follows the installation.
    Release(Option<Release>),
    Page(Page),
    Review(ReviewTab),
    Inspector(InspectorTab),
    CopyAnswer(Share),
    CopyOverride,
    SaveOverride,
    DropOverride,
    NewCase,
    CopyReply,
    ToggleSource,
    ToggleProblems,
    GroupByBase,
    Theme(Theme),
    Zoom(Zoom),
    /// The system's file dialog, for the prompt that is showing.
    Browse,
    Palette,
    Glossary,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    In,
    Out,
    Reset,
}

use Command as C;

pub static RELEASES: LazyLock<Vec<Command>> =
    LazyLock::new(|| [None].into_iter().chain(Release::all().map(Some)).map(C::Release).collect());

/// The menus, in groups.
pub const MENUS: [(&str, &[&[Command]]); 4] = [
    (
        "File",
        &[
            &[C::Open, C::OpenEigentCatalog],
            &[C::Review(ReviewTab::Changes), C::Save, C::SaveAs, C::Discard],
            &[C::ApplyHere, C::UndoApply, C::Doctor],
            &[C::Quit],
        ],
    ),
    ("Edit", &[&[C::Undo, C::Redo], &[C::Find, C::Replace], &[C::Duplicate, C::Rename, C::Remove]]),
    (
        "View",
        &[
            &[C::Page(Page::Catalog), C::Page(Page::Inspect), C::Page(Page::Explain)],
            &[C::Theme(Theme::System), C::Theme(Theme::Light), C::Theme(Theme::Dark)],
            &[C::Zoom(Zoom::In), C::Zoom(Zoom::Out), C::Zoom(Zoom::Reset)],
        ],
    ),
    ("Help", &[&[C::Page(Page::Start), C::Palette, C::Glossary], &[C::About]]),
];

/// The ways to add entries.
pub const ADD_MENU: &[Command] = &[C::Register, C::Page(Page::Import), C::Add];

/// What the Review sheet offers a team.
pub const TEAM_MENU: &[&[Command]] =
    &[&[C::ReadJournal, C::ExportTasks, C::ForgetJournals], &[C::Record, C::WriteProject]];

/// These belong to a tab or a button of one page, or only to the palette.
const IN_NO_MENU: &[Command] = &[
    C::InspectEntry,
    C::TryOverride,
    C::AddToCatalog,
    C::Verify,
    C::VerifyAllListed,
    C::Sync,
    C::SelectAll,
    C::SelectAlike,
    C::GoToLine,
    C::NextProblem,
    C::FixAll,
    C::ToggleSource,
    C::ToggleProblems,
    C::GroupByBase,
    C::Review(ReviewTab::Json),
    C::Review(ReviewTab::History),
    C::Compare,
    C::RevertCosmetic,
    C::Restore,
    C::CopyOverride,
    C::SaveOverride,
    C::DropOverride,
    C::NewCase,
    C::CopyReply,
    C::LocateEigent,
];

pub fn all() -> impl Iterator<Item = Command> {
    let menus = MENUS.into_iter().flat_map(|(_, groups)| groups).chain(TEAM_MENU).copied();
    let listed = [ADD_MENU]
        .into_iter()
        .chain(menus)
        .chain([IN_NO_MENU, &RELEASES[..]])
        .flatten()
        .copied();
    listed
        .chain(InspectorTab::ALL.map(C::Inspector))
        .chain(Share::ALL.map(C::CopyAnswer))
        .chain(Example::ALL.map(C::OpenExample))
}

impl Command {
    /// Whether the Review sheet stays open behind it, to show what comes of it.
    pub fn keeps_review_open(self) -> bool {
        let is_teams = TEAM_MENU.iter().any(|group| group.contains(&self));
        is_teams
            || matches!(
                self,
                C::Undo
                    | C::Redo
                    | C::Compare
                    | C::RevertCosmetic
                    | C::Restore
                    | C::Release(_)
                    | C::Theme(_)
                    | C::Zoom(_)
                    | C::Browse
                    | C::Palette
            )
    }

    /// `None` for a command that is no state.
    pub fn is_on(self, scene: &Scene) -> Option<bool> {
        match self {
            C::GroupByBase => Some(scene.place.list.is_grouped),
            C::Theme(theme) => Some(scene.machine.settings.theme == theme),
            C::Page(page) if Page::TABS.contains(&page) => Some(scene.page.tab() == Some(page)),
            C::Release(release) => Some(scene.machine.chosen_release() == release),
            _ => None,
        }
    }

    pub fn is_enabled(self, scene: &Scene) -> bool {
        let session = scene.session;
        let (document, problems) = (&session.document, &session.checked.report.problems);
        let has_entry = || scene.page == Page::Catalog && !document.is_broken() && scene.entry().is_some();
        let edits_list = || scene.page == Page::Catalog && document.takes_entries();
        let has_tasks = || session.plan.runs.is_some();
        match self {
            C::Save => session.can_save(),
            C::Discard => session.is_edited(),
            C::Undo => scene.undo.is_some(),
            C::Redo => scene.redo.is_some(),
            C::Add | C::Register => document.takes_entries(),
            C::SelectAll => edits_list(),
            C::Duplicate | C::SelectAlike => edits_list() && has_entry(),
            C::Remove => edits_list() && !scene.targets().is_empty(),
            C::InspectEntry => has_entry(),
            C::Rename => {
                scene.page == Page::Catalog
                    && !document.is_broken()
                    && scene.slot().is_some()
                    && !scene.place.selection.is_many()
            }
            C::Verify => (has_entry() || edits_list() && !scene.targets().is_empty()) && verify::AVAILABLE,
            C::TryOverride => scene.page == Page::Inspect || has_entry() && document.is_catalog(),
            C::AddToCatalog => has_entry() && !document.is_catalog(),
            C::NextProblem | C::ToggleProblems => !problems.is_empty(),
            C::FixAll => problems.iter().any(|problem| problem.has_certain_fix()),
            C::RevertCosmetic => {
                let comparison = session.comparison();
                let has_any = comparison.moved_revision().is_some()
                    || comparison.existing().iter().any(|c| c.is_cosmetic());
                has_any && !document.is_broken()
            }
            C::Record => {
                session.path.is_some()
                    && !session.plan.is_rejected
                    && session.plan.gate() == Gate::Stop
                    && !session.plan.needing_yes().is_empty()
            }
            C::WriteProject => session.path.is_some() && document.is_catalog(),
            C::ExportTasks => has_tasks(),
            C::ForgetJournals => !scene.references.journals.is_empty(),
            C::ApplyHere | C::ReadJournal => document.is_catalog(),
            C::UndoApply => scene.machine.can_undo_apply,
            C::Restore => scene.history.history().is_some_and(|history| history.blocked() > 0),
            C::CopyAnswer(_) | C::CopyOverride | C::SaveOverride | C::DropOverride => {
                scene.page == Page::Inspect
            }
            C::Sync => scene.page == Page::Import && document.takes_entries(),
            C::VerifyAllListed => scene.page == Page::Import && verify::AVAILABLE,
            C::CopyReply => scene.page == Page::Explain,
            _ => true,
        }
    }

    /// `None` for what the window does by itself, such as zooming and copying.
    pub fn action(self, scene: &Scene) -> Option<Action> {
        let (session, place) = (scene.session, scene.place);
        Some(match self {
            C::Open if scene.page == Page::Explain => Action::Ask(PromptKind::Case),
            C::Open if scene.page == Page::Import => Action::Ask(PromptKind::Inventory),
            C::Open => Action::Ask(PromptKind::Open),
            C::OpenExample(example) => Action::OpenExample(example),
            C::OpenEigentCatalog => Action::OpenEigentCatalog,
            C::Save => Action::Save,
            C::SaveAs => Action::Ask(PromptKind::SaveAs),
            C::Discard => Operation::Discard.into(),
            C::Quit => Action::Quit,
            C::Undo => Action::Step(Direction::Undo),
            C::Redo => Action::Step(Direction::Redo),
            C::Find if place.editor_tab == EditorTab::Source || !session.document.is_catalog() => {
                Navigation::SourceTool(Tool::Find).into()
            }
            C::Find => Navigation::FocusFilter.into(),
            C::Replace => Navigation::SourceTool(Tool::Replace).into(),
            C::GoToLine => Navigation::SourceTool(Tool::GoToLine).into(),
            C::SelectAll => Navigation::SelectAll.into(),
            C::SelectAlike => Navigation::SelectAlike.into(),
            C::Add => Action::AddAndName(editing::blank_entry(session, scene.entry())),
            C::Duplicate => Action::AddAndName(Proposal::duplicate(&session.document, scene.slot()?.id)?),
            C::Rename => Navigation::FocusEditor.into(),
            C::Remove => Proposal::remove(scene.targets()).into(),
            C::InspectEntry => Action::Inspect(Box::new(question_about(scene.entry()?))),
            C::TryOverride if scene.page == Page::Inspect => Action::OverrideQuestion,
            C::TryOverride => Action::TryOverride(Box::new(question_about(scene.entry()?))),
            C::AddToCatalog => Action::AddToCatalog(Box::new(scene.entry()?.clone())),
            C::Verify => {
                let slots = scene
                    .targets()
                    .into_iter()
                    .filter_map(|id| session.document.slot(id)?.reading.entry());
                let entries: Vec<_> = scene
                    .entry()
                    .map_or_else(|| slots.map(|it| Entry::clone(it)).collect(), |one| vec![one.clone()]);
                Action::Verify(Some(entries).filter(|entries| !entries.is_empty())?)
            }
            C::NextProblem => Navigation::NextProblem.into(),
            C::FixAll => Operation::FixAll.into(),
            C::Register => Action::Register,
            C::Sync => Action::Sync,
            C::VerifyAllListed => Action::VerifyAllListed,
            C::Compare => Action::Ask(PromptKind::Compare(VersionKind::of(scene.chosen_baseline))),
            C::ApplyHere => {
                Action::PutIntoEffect(ApplyRequest::catalog(session.path.as_deref(), &session.document))
            }
            C::UndoApply => Action::PutIntoEffect(ApplyRequest::Undo),
            C::Restore => Action::Restore,
            C::RevertCosmetic => Proposal::undo_cosmetic(session.comparison()).into(),
            C::Record => Action::Record,
            C::WriteProject => Action::WriteProject,
            C::ReadJournal => Action::Ask(PromptKind::Journal),
            C::ExportTasks => Action::Ask(PromptKind::Export {
                name: "runs.csv".to_owned(),
                text: session.plan.runs.as_ref()?.csv(),
            }),
            C::ForgetJournals => Action::ForgetJournals,

            C::Doctor => Action::Doctor,
            C::LocateEigent => Action::Ask(PromptKind::EigentFolder(AfterLocating::Examine)),
            C::Release(release) => Action::SetRelease(release),
            C::Page(page) => Action::Show(page),
            C::Review(tab) => Action::Review(tab),
            C::Inspector(tab) => Action::ShowInspector(tab),
            C::SaveOverride => Action::SaveOverride,
            C::DropOverride => Action::DropOverride,
            C::NewCase => Action::NewCase,
            C::ToggleSource if place.editor_tab == EditorTab::Form => {
                Navigation::Editor(EditorTab::Source).into()
            }
            C::ToggleSource => Navigation::Editor(EditorTab::Form).into(),
            C::ToggleProblems => Navigation::ShowProblems(!place.shows_problems).into(),
            C::GroupByBase => Navigation::ToggleGroups.into(),
            C::Theme(theme) => Action::SetTheme(theme),
            C::Palette => Action::Palette,
            C::Glossary => Action::Glossary,
            C::About => Action::About,
            C::Zoom(_) | C::Browse | C::CopyAnswer(_) | C::CopyOverride | C::CopyReply => return None,
        })
    }
}

#[cfg(test)]
#[test]
fn the_menus_stay_short() {
    let lengths = MENUS.map(|(_, groups)| groups.concat().len());
    assert!(lengths.iter().all(|length| *length <= 10) && lengths.iter().sum::<usize>() <= 30);
}
