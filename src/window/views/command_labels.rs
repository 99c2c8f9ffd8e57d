//! Each command's label and shortcut.

use std::sync::LazyLock;

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::commands::{Command, Command as C, Zoom};
use crate::system::settings::Theme;
use crate::upstream::eigent::Release;
use crate::window::state::{Example, InspectorTab, Page, ReviewTab, Scene, Share};

static RELEASE_LABELS: LazyLock<Vec<String>> = LazyLock::new(|| {
    Release::all()
        .rev()
        .map(|release| format!("Use the rules of Eigent {}", release.label))
        .collect()
});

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
            C::Replace => "Find and replace in the JSON",
            C::GoToLine => "Go to a line",
            C::SelectAll => "Select all entries in the list",
            C::SelectAlike => "Select entries that behave like this one",
            C::Add => "Add a blank entry",
            C::Duplicate => "Duplicate the entry",
            C::Rename => "Rename the entry",
            C::Remove => "Remove the selection",
            C::InspectEntry => "Open in Inspect",
            C::TryOverride => "Try an override",
            C::AddToCatalog => "Add to a catalog…",
            C::Verify => "Verify against the deployment…",
            C::NextProblem => "Go to the next problem",
            C::FixAll => "Apply all safe fixes",
            C::Register => "Add a deployment…",
            C::Sync => "Sync the catalog with the lists",
            C::VerifyAllListed => "Verify all listed deployments…",
            C::Compare => "Compare with another version…",
            C::ApplyHere => "Apply to this machine…",
            C::UndoApply => "Undo last apply…",
            C::Restore => "Restore from history…",

            C::RevertCosmetic => "Revert edits that change only a digest",
            C::Record => "Record the breaking changes as accepted",
            C::WriteProject => "Save this setup as modelcap.toml",
            C::ReadJournal => "Read interrupted tasks from a journal…",
            C::ExportTasks => "Export the tasks as CSV…",
            C::ForgetJournals => "Forget the journals",

            C::Doctor => "Check this machine's Eigent…",
            C::LocateEigent => "Locate Eigent…",
            C::Release(None) => "Use the installed Eigent, or else the newest",
            C::Release(Some(release)) => &RELEASE_LABELS[release as usize],
            C::Page(Page::Start) => "Go to the start screen",
            C::Page(Page::Catalog) => "Go to Catalog",
            C::Page(Page::Inspect) => "Go to Inspect",
            C::Page(Page::Explain) => "Go to Explain",
            C::Page(Page::Import) => "Add from a list…",
            C::Review(ReviewTab::History) => "Show the history",
            C::Review(ReviewTab::Json) => "Show the changes to the JSON",
            C::Review(ReviewTab::Changes | ReviewTab::Tasks | ReviewTab::Laptops) => "Review changes…",
            C::Inspector(InspectorTab::Eigent) => "Show Eigent's answer",
            C::Inspector(InspectorTab::Deuz) => "Show Deuz's answer",
            C::Inspector(InspectorTab::Override) => "Show the Override tab",
            C::Inspector(InspectorTab::Compare) => "Compare models side by side",
            C::Inspector(InspectorTab::AllModels) => "Show All models",
            C::CopyAnswer(Share::Short) => "Copy the answer",
            C::CopyAnswer(Share::Markdown) => "Copy the whole answer as Markdown",
            C::CopyAnswer(Share::Json) => "Copy the whole answer as JSON",
            C::CopyAnswer(Share::TypeScript) => "Copy Deuz's call as TypeScript",
            C::CopyOverride => "Copy the tried override for extra_params",
            C::SaveOverride => "Save the tried override as a file…",
            C::DropOverride => "Discard the tried override",
            C::NewCase => "Start a new case",
            C::CopyReply => "Copy the reply",
            C::ToggleSource => "Switch between form and JSON",
            C::ToggleProblems => "Show or hide the problems",
            C::GroupByBase => "Group the entries by model",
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
            C::Review(ReviewTab::Changes) => "show the plan resume impact",
            C::Release(_) => "release version",
            C::Review(ReviewTab::Json) => "diff",
            C::Register => "register",
            C::Doctor => "doctor",
            C::ToggleSource => "source",
            C::Page(Page::Import) => "import inventory",
            C::ApplyHere => "use in eigent deploy",
            C::UndoApply => "undo use",
            C::WriteProject => "write project",
            C::ReadJournal => "run journals laptops reports",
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
            C::Review(ReviewTab::Changes) => return vec![shifted(Key::R)],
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
            C::Page(Page::Catalog) => Key::Num1,
            C::Page(Page::Inspect) => Key::Num2,
            C::Page(Page::Explain) => Key::Num3,
            C::Page(Page::Import) => Key::L,
            C::ToggleSource => Key::E,
            C::ToggleProblems => Key::J,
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
        self.shortcuts()
            .first()
            .map(|shortcut| ctx.format_shortcut(shortcut))
            .unwrap_or_default()
    }
}
