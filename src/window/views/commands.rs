//! Each command's label, shortcut, availability and effect, once, for the menus, the toolbar and the palette.

use std::sync::LazyLock;

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use crate::catalog::plan::Gate;
use crate::catalog::proposal::Proposal;
use crate::system::settings::Theme;
use crate::tools::apply::ApplyRequest;
use crate::tools::verify;
use crate::upstream::eigent::{Entry, Release};
use crate::window::state::open::editing;
use crate::window::state::{
    Action, Direction, EditorTab, Example, InspectorTab, Navigation, OpenTarget, Operation, Page, PromptKind,
    ReportTab, Scene, Share, Tool, VersionKind, question_about,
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
    Import,
    Compare,
    ApplyHere,
    UndoApply,
    Restore,
    RevertCosmetic,
    Record,
    WriteProject,
    ReadJournal,
    ExportRuns,
    ForgetJournals,

    Doctor,
    LocateEigent,
    /// `None` follows the installation.
    Release(Option<Release>),
    Page(Page),
    Report(ReportTab),
    Inspector(InspectorTab),
    CopyAnswer(Share),
    CopyOverride,
    SaveOverride,
    DropOverride,
    NewCase,
    CopyReply,
    ToggleSource,
    ToggleReport,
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
static RELEASE_LABELS: LazyLock<Vec<String>> = LazyLock::new(|| {
    Release::all().rev().map(|release| format!("Use the rules of Eigent {}", release.label)).collect()
});

/// The menus, in groups.
pub const MENUS: [(&str, &[&[Command]]); 6] = [
    ("File", &[&[C::Open, C::OpenEigentCatalog], &[C::Save, C::SaveAs, C::Discard], &[C::Quit]]),
    (
        "Edit",
        &[
            &[C::Undo, C::Redo],
            &[C::Find, C::Replace, C::GoToLine],
            &[C::SelectAll, C::SelectAlike],
            &[C::NextProblem, C::FixAll],
        ],
    ),
    (
        "Entry",
        &[
            &[C::Register, C::Add, C::Duplicate, C::Rename, C::Remove],
            &[C::InspectEntry, C::TryOverride, C::AddToCatalog, C::Verify],
        ],
    ),
    (
        "Catalog",
        &[
            &[C::Import],
            &[C::Compare, C::ReadJournal, C::WriteProject],
            &[C::ApplyHere, C::UndoApply, C::Doctor],
        ],
    ),
    (
        "View",
        &[
            &[C::ToggleSource, C::ToggleReport, C::GroupByBase],
            &[C::Theme(Theme::System), C::Theme(Theme::Light), C::Theme(Theme::Dark)],
            &[C::Zoom(Zoom::In), C::Zoom(Zoom::Out), C::Zoom(Zoom::Reset)],
        ],
    ),
    (
        "Help",
        &[
            &[C::Palette, C::Glossary],
            &[
                C::OpenExample(Example::BuiltIn),
                C::OpenExample(Example::Team),
                C::OpenExample(Example::Override),
            ],
            &[C::About],
        ],
    ),
];

/// Every command. Those that no menu has belong to a tab or a button of one page.
pub fn all() -> impl Iterator<Item = Command> {
    let in_menus =
        MENUS.into_iter().flat_map(|(_, groups)| groups).copied().chain([&RELEASES[..]]).flatten().copied();
    let reports =
        [ReportTab::Problems, ReportTab::Plan, ReportTab::History, ReportTab::Changes].map(C::Report);
    let tabs = reports.into_iter().chain(InspectorTab::ALL.map(C::Inspector));
    in_menus.chain(Page::ALL.map(C::Page)).chain(tabs).chain(Share::ALL.map(C::CopyAnswer)).chain([
        C::CopyOverride,
        C::SaveOverride,
        C::DropOverride,
        C::NewCase,
        C::CopyReply,
        C::LocateEigent,
        C::Restore,
        C::RevertCosmetic,
        C::Record,
        C::ExportRuns,
        C::ForgetJournals,
    ])
}

const fn primary(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn shifted(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn alone(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

impl Command {
    pub const OF_JOURNALS: &[Self] = &[C::ReadJournal, C::ExportRuns, C::ForgetJournals];
    pub const OF_PLAN: &[Self] = &[C::Compare, C::RevertCosmetic, C::Record, C::WriteProject];

    pub fn label(self) -> &'static str {
        match self {
            C::Open => "Open…",
            C::OpenExample(Example::BuiltIn) => "Open the built-in catalog",
            C::OpenExample(Example::Team) => "Open the team example",
            C::OpenExample(Example::Override) => "Open the override example",
            C::OpenEigentCatalog => "Open the catalog that Eigent uses",
            C::Save => "Save",
            C::SaveAs => "Save as…",
            C::Discard => "Discard unsaved edits",
            C::Quit => "Quit",
            C::Undo => "Undo",
            C::Redo => "Redo",
            C::Find => "Find",
            C::Replace => "Find and replace in the source",
            C::GoToLine => "Go to a line",
            C::SelectAll => "Select all entries in the list",
            C::SelectAlike => "Select entries that behave like this one",
            C::Add => "Add an entry",
            C::Duplicate => "Duplicate the entry",
            C::Rename => "Rename the entry",
            C::Remove => "Remove the selection",
            C::InspectEntry => "Open in Inspect",
            C::TryOverride => "Try as an override",
            C::AddToCatalog => "Add to a catalog…",
            C::Verify => "Verify against the deployment…",
            C::NextProblem => "Go to the next problem",
            C::FixAll => "Apply all safe fixes",
            C::Register => "Register a deployment…",
            C::Import => "Import a list of deployments…",
            C::Compare => "Compare with another version…",
            C::ApplyHere => "Apply to this machine…",
            C::UndoApply => "Undo last apply…",
            C::Restore => "Restore from history…",
            C::Report(ReportTab::History) => "Show the history",
            C::RevertCosmetic => "Undo changes that only move a digest",
            C::Record => "Record the breaking changes as accepted",
            C::WriteProject => "Write modelcap.toml from this setup",
            C::ReadJournal => "Read journals or laptops' reports…",
            C::ExportRuns => "Export the Runs as CSV…",
            C::ForgetJournals => "Forget the journals",

            C::Doctor => "Examine this machine's Eigent (doctor)",
            C::LocateEigent => "Point Modelcap at Eigent's folder…",
            C::Release(None) => "Use the installed Eigent, or else the newest",
            C::Release(Some(release)) => &RELEASE_LABELS[release as usize],
            C::Page(Page::Edit) => "Go to Edit",
            C::Page(Page::Inspect) => "Go to Inspect",
            C::Page(Page::Explain) => "Go to Explain",
            C::Page(Page::Import) => "Go to Import",
            C::Report(ReportTab::Problems) => "Show Problems",
            C::Report(ReportTab::Plan) => "Show the plan",
            C::Report(ReportTab::Changes) => "Show Changes",
            C::Inspector(InspectorTab::Eigent) => "Show Eigent's answer",
            C::Inspector(InspectorTab::Deuz) => "Show Deuz's answer",
            C::Inspector(InspectorTab::Override) => "Show the Override tab",
            C::Inspector(InspectorTab::Compare) => "Compare models side by side",
            C::Inspector(InspectorTab::AllModels) => "Show All models",
            C::CopyAnswer(Share::Short) => "Copy the answer",
            C::CopyAnswer(Share::Markdown) => "Copy the whole answer as Markdown",
            C::CopyAnswer(Share::Json) => "Copy the whole answer as JSON",
            C::CopyOverride => "Copy the tried override for extra_params",
            C::SaveOverride => "Save the tried override as a file…",
            C::DropOverride => "Drop the tried override",
            C::NewCase => "Start a new case",
            C::CopyReply => "Copy the reply",
            C::ToggleSource => "Switch between form and source",
            C::ToggleReport => "Show or hide the report",
            C::GroupByBase => "Group the entries by base",
            C::Theme(Theme::System) => "Follow the system's theme",
            C::Theme(Theme::Light) => "Light theme",
            C::Theme(Theme::Dark) => "Dark theme",
            C::Zoom(Zoom::In) => "Zoom in",
            C::Zoom(Zoom::Out) => "Zoom out",
            C::Zoom(Zoom::Reset) => "Actual size",
            C::Palette => "Find a command or a model…",
            C::Browse => "Browse…",
            C::Glossary => "Glossary",
            C::About => "About Modelcap",
        }
    }

    /// What people also call it, for the palette to find.
    pub fn other_names(self) -> &'static str {
        match self {
            C::Compare => "baseline deployed promote update git",
            C::Report(ReportTab::Plan) => "resume impact runs",
            C::Release(_) => "release version",
            C::Report(ReportTab::Changes) => "diff",
            C::Import => "inventory",
            C::ApplyHere => "use in eigent deploy",
            C::UndoApply => "undo use",
            C::ReadJournal => "a run journal",
            _ => "",
        }
    }

    /// The one to show comes first.
    pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
        let key = match self {
            C::SaveAs => return vec![shifted(Key::S)],
            C::Redo => return vec![shifted(Key::Z), primary(Key::Y)],
            // macOS hides the application on Cmd+H.
            C::Replace if cfg!(target_os = "macos") => return vec![shifted(Key::F)],
            C::SelectAlike => return vec![shifted(Key::A)],
            C::Rename => return vec![alone(Key::F2)],
            C::NextProblem => return vec![alone(Key::F8)],
            C::Zoom(Zoom::In) => return vec![primary(Key::Plus), primary(Key::Equals)],
            C::Palette => return vec![primary(Key::K), primary(Key::P)],
            C::Open => Key::O,
            C::Save => Key::S,
            C::Quit => Key::Q,
            C::Undo => Key::Z,
            C::Find => Key::F,
            C::Replace => Key::H,
            C::GoToLine => Key::G,
            C::SelectAll => Key::A,
            C::Add => Key::N,
            C::Duplicate => Key::D,
            C::InspectEntry => Key::I,
            C::Register => Key::R,
            C::Page(page) => [Key::Num1, Key::Num2, Key::Num3, Key::Num4][page as usize],
            C::ToggleSource => Key::E,
            C::ToggleReport => Key::J,
            C::Zoom(Zoom::Out) => Key::Minus,
            C::Zoom(Zoom::Reset) => Key::Num0,
            _ => return Vec::new(),
        };
        vec![primary(key)]
    }

    /// The label, with what an undo or a redo would do.
    pub fn title(self, scene: &Scene) -> String {
        let step = match self {
            C::Undo => scene.undo,
            C::Redo => scene.redo,
            _ => None,
        };
        step.map_or_else(|| self.label().to_owned(), |step| format!("{}: {}", self.label(), step.label))
    }

    pub fn shortcut_text(self, ctx: &Context) -> String {
        self.shortcuts().first().map(|shortcut| ctx.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// `None` for a command that is no state.
    pub fn is_on(self, scene: &Scene) -> Option<bool> {
        match self {
            C::GroupByBase => Some(scene.place.list.is_grouped),
            C::Theme(theme) => Some(scene.machine.settings.theme == theme),
            C::Release(release) => Some(scene.machine.chosen_release() == release),
            _ => None,
        }
    }

    pub fn is_enabled(self, scene: &Scene) -> bool {
        let session = scene.session;
        let (document, problems) = (&session.document, &session.checked.report.problems);
        let has_entry = || scene.page == Page::Edit && !document.is_broken() && scene.entry().is_some();
        let edits_list = || scene.page == Page::Edit && document.takes_entries();
        let has_runs = || session.plan.runs.is_some();
        match self {
            C::Save => session.can_save(),
            C::Discard => session.is_edited(),
            C::Undo => scene.undo.is_some(),
            C::Redo => scene.redo.is_some(),
            C::Add | C::Register => document.takes_entries(),
            C::SelectAll => edits_list(),
            C::Duplicate | C::SelectAlike => edits_list() && has_entry(),
            C::Remove => edits_list() && !scene.targets().is_empty(),
            C::InspectEntry | C::Rename => has_entry(),
            C::Verify => (has_entry() || edits_list() && !scene.targets().is_empty()) && verify::AVAILABLE,
            C::TryOverride => scene.page == Page::Inspect || has_entry() && document.is_catalog(),
            C::AddToCatalog => has_entry() && !document.is_catalog(),
            C::NextProblem => !problems.is_empty(),
            C::FixAll => problems.iter().any(|problem| problem.has_certain_fix()),
            C::RevertCosmetic => {
                let comparison = session.comparison();
                let has_any = comparison.moved_revision().is_some()
                    || comparison.existing().iter().any(|c| c.is_cosmetic());
                has_any && !document.is_broken()
            }
            C::Record => {
                session.path.is_some()
                    && !session.plan.is_refused
                    && session.plan.gate() == Gate::Stop
                    && !session.plan.needing_yes().is_empty()
            }
            C::WriteProject => session.path.is_some() && document.is_catalog(),
            C::ExportRuns => has_runs(),
            C::ForgetJournals => !scene.references.journals.is_empty(),
            C::ApplyHere | C::ReadJournal => document.is_catalog(),
            C::UndoApply => scene.machine.can_undo_apply,
            C::Restore => scene.history.history().is_some_and(|history| history.blocked() > 0),
            C::CopyAnswer(_) | C::CopyOverride | C::SaveOverride | C::DropOverride => {
                scene.page == Page::Inspect
            }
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
            C::OpenExample(example) => Action::Open(OpenTarget::Example(example)),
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
                let slots =
                    scene.targets().into_iter().filter_map(|id| session.document.slot(id)?.reading.entry());
                let entries: Vec<_> = scene
                    .entry()
                    .map_or_else(|| slots.map(|it| Entry::clone(it)).collect(), |one| vec![one.clone()]);
                Action::Verify(Some(entries).filter(|entries| !entries.is_empty())?)
            }
            C::NextProblem => Navigation::NextProblem.into(),
            C::FixAll => Operation::FixAll.into(),
            C::Register => Action::Register,
            C::Import => Action::Ask(PromptKind::Inventory),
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
            C::ExportRuns => Action::Ask(PromptKind::Export {
                name: "runs.csv".to_owned(),
                text: session.plan.runs.as_ref()?.csv(),
            }),
            C::ForgetJournals => Action::ForgetJournals,

            C::Doctor => Action::Doctor,
            C::LocateEigent => Action::Ask(PromptKind::EigentFolder),
            C::Release(release) => Action::SetRelease(release),
            C::Page(page) => Action::Show(page),
            C::Report(tab) => Navigation::Report(Some(tab)).into(),
            C::Inspector(tab) => Action::ShowInspector(tab),
            C::SaveOverride => Action::SaveOverride,
            C::DropOverride => Action::DropOverride,
            C::NewCase => Action::NewCase,
            C::ToggleSource if place.editor_tab == EditorTab::Form => {
                Navigation::Editor(EditorTab::Source).into()
            }
            C::ToggleSource => Navigation::Editor(EditorTab::Form).into(),
            C::ToggleReport if scene.open_report().is_some() => Navigation::Report(None).into(),
            C::ToggleReport if session.checked.report.problems.is_empty() => {
                Navigation::Report(Some(ReportTab::Plan)).into()
            }
            C::ToggleReport => Navigation::Report(Some(ReportTab::Problems)).into(),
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
fn no_menu_is_long() {
    assert!(MENUS.iter().all(|(_, groups)| groups.concat().len() <= 10));
}
