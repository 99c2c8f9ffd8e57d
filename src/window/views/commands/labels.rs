//! What each command is called in the menus and in the palette.

use std::sync::LazyLock;

use super::command::{Command, Zoom};
use crate::system::settings::Theme;
use crate::upstream::eigent::Release;
use crate::window::state::{Example, InspectorTab, Page, ReviewTab, Scene, Share};

/// The label of the command that chooses each release of Eigent. The labels go oldest first, like the
/// variants of `Release`, so `release as usize` is the index.
static RELEASE_LABELS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let oldest_first = Release::all().rev();
    oldest_first
        .map(|release| format!("Use the rules of Eigent {}", release.label))
        .collect()
});

impl Command {
    /// The label, followed for Undo and Redo by the name of the step that they would undo or redo.
    pub fn title(self, scene: &Scene) -> String {
        let next_step = match self {
            Self::Undo => scene.undo,
            Self::Redo => scene.redo,
            _ => None,
        };
        match next_step {
            Some(step) => format!("{}: {}", self.label(), step.label),
            None => self.label().to_owned(),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Open => "Open…",
            Self::OpenExample(Example::BuiltIn) => "Open the built-in catalog",
            Self::OpenExample(Example::Team) => "Open the team example",
            Self::OpenExample(Example::Override) => "Open the override example",
            Self::OpenEigentCatalog => "Open the catalog that Eigent uses",
            Self::Save => "Save",
            Self::SaveAs => "Save as…",
            Self::Discard => "Discard unsaved edits",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Find => "Find",
            Self::Replace => "Find and replace in the JSON",
            Self::GoToLine => "Go to a line",
            Self::SelectAll => "Select all entries in the list",
            Self::SelectAlike => "Select entries that behave like this one",
            Self::Add => "Add a blank entry",
            Self::Duplicate => "Duplicate the entry",
            Self::Rename => "Rename the entry",
            Self::Remove => "Remove the selection",
            Self::InspectEntry => "Open in Inspect",
            Self::TryOverride => "Try an override",
            Self::AddToCatalog => "Add to a catalog…",
            Self::Verify => "Verify against the deployment…",
            Self::NextProblem => "Go to the next problem",
            Self::FixAll => "Apply all safe fixes",
            Self::Register => "Add a deployment…",
            Self::Sync => "Sync the catalog with the lists",
            Self::VerifyAllListed => "Verify all listed deployments…",
            Self::Compare => "Compare with another version…",
            Self::ApplyHere => "Apply to this machine…",
            Self::UndoApply => "Undo last apply…",
            Self::Restore => "Restore from history…",
            Self::RevertCosmetic => "Revert edits that change only a digest",
            Self::Record => "Record the breaking changes as accepted",
            Self::WriteProject => "Save this setup as modelcap.toml",
            Self::ReadJournal => "Read interrupted tasks from a journal…",
            Self::ExportTasks => "Export the tasks as CSV…",
            Self::ForgetJournals => "Forget the journals",
            Self::Doctor => "Check this machine's Eigent…",
            Self::LocateEigent => "Locate Eigent…",
            Self::Release(None) => "Use the installed Eigent, or else the newest",
            Self::Release(Some(release)) => &RELEASE_LABELS[release as usize],
            Self::Page(Page::Start) => "Go to the start screen",
            Self::Page(Page::Catalog) => "Go to Catalog",
            Self::Page(Page::Inspect) => "Go to Inspect",
            Self::Page(Page::Explain) => "Go to Explain",
            Self::Page(Page::Import) => "Add from a list…",
            Self::Review(ReviewTab::History) => "Show the history",
            Self::Review(ReviewTab::Json) => "Show the changes to the JSON",
            Self::Review(ReviewTab::Changes | ReviewTab::Tasks | ReviewTab::Laptops) => "Review changes…",
            Self::Inspector(InspectorTab::Eigent) => "Show Eigent's answer",
            Self::Inspector(InspectorTab::Deuz) => "Show Deuz's answer",
            Self::Inspector(InspectorTab::Override) => "Show the Override tab",
            Self::Inspector(InspectorTab::Compare) => "Compare models side by side",
            Self::Inspector(InspectorTab::AllModels) => "Show All models",
            Self::CopyAnswer(Share::Short) => "Copy the answer",
            Self::CopyAnswer(Share::Markdown) => "Copy the whole answer as Markdown",
            Self::CopyAnswer(Share::Json) => "Copy the whole answer as JSON",
            Self::CopyAnswer(Share::TypeScript) => "Copy Deuz's call as TypeScript",
            Self::CopyOverride => "Copy the tried override for extra_params",
            Self::SaveOverride => "Save the tried override as a file…",
            Self::DropOverride => "Discard the tried override",
            Self::NewCase => "Start a new case",
            Self::CopyReply => "Copy the reply",
            Self::ToggleSource => "Switch between form and JSON",
            Self::ToggleProblems => "Show or hide the problems",
            Self::GroupByBase => "Group the entries by model",
            Self::Theme(Theme::System) => "Follow the system's theme",
            Self::Theme(Theme::Light) => "Light theme",
            Self::Theme(Theme::Dark) => "Dark theme",
            Self::Zoom(Zoom::In) => "Zoom in",
            Self::Zoom(Zoom::Out) => "Zoom out",
            Self::Zoom(Zoom::Reset) => "Actual size",
            Self::Palette => "Find a command or a model…",
            Self::Browse => "Browse…",
            Self::Glossary => "Glossary",
            Self::About => "About Modelcap",
        }
    }

    /// Other words that find the command in the palette, separated by spaces.
    pub fn search_words(self) -> &'static str {
        match self {
            Self::Compare => "baseline deployed promote update git",
            Self::Review(ReviewTab::Changes) => "show the plan resume impact",
            Self::Release(_) => "release version",
            Self::Review(ReviewTab::Json) => "diff",
            Self::Register => "register",
            Self::Doctor => "doctor",
            Self::ToggleSource => "source",
            Self::Page(Page::Import) => "import inventory",
            Self::ApplyHere => "use in eigent deploy",
            Self::UndoApply => "undo use",
            Self::WriteProject => "write project",
            Self::ReadJournal => "run journals laptops reports",
            _ => "",
        }
    }
}
