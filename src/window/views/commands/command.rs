//! The list of commands. The files beside this one say what each is called, when it is enabled and what it
//! does.
//!
//! An *override* is one entry that takes the place of the catalog for one model. A *journal* is Eigent's
//! database of tasks.

use crate::system::settings::Theme;
use crate::upstream::eigent::Release;
use crate::window::state::{Example, InspectorTab, Page, ReviewTab, Share};

/// Something that the user can ask for by name.
///
/// Unlike an `Action`, a command doesn't say what it acts on. `Remove`, for example, becomes an action that
/// removes whichever entries are selected at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    // The open file.
    Open,
    OpenExample(Example),
    /// Opens the catalog that this machine's Eigent uses.
    OpenEigentCatalog,
    Save,
    SaveAs,
    /// Discards the unsaved edits.
    Discard,
    Quit,

    // Editing.
    Undo,
    Redo,
    Find,
    Replace,
    GoToLine,
    SelectAll,
    /// Selects the entries that behave like the selected one.
    SelectAlike,
    /// Adds a blank entry.
    Add,
    Duplicate,
    Rename,
    Remove,
    InspectEntry,
    TryOverride,
    /// Adds the open override to a catalog as an entry.
    AddToCatalog,
    /// Checks the selected entries against their real deployments.
    Verify,
    NextProblem,
    /// Applies every fix that is certain to be right.
    FixAll,

    // Adding deployments.
    /// Opens the dialog that adds one deployment.
    Register,
    /// Brings the catalog up to date with the lists of deployments.
    Sync,
    /// Verifies every deployment in the lists of deployments.
    VerifyAllListed,

    // Reviewing changes, and putting them into effect.
    /// Asks for another version of the file to compare with.
    Compare,
    /// Makes this machine's Eigent use the open catalog.
    ApplyHere,
    UndoApply,
    /// Offers the earlier versions of entries that would let interrupted tasks resume.
    Restore,
    /// Reverts the edits that change no request, but do change a digest, which is the hash of an entry that
    /// an interrupted task needs in order to resume.
    RevertCosmetic,
    /// Records the breaking changes as accepted.
    Record,
    /// Saves the present setup as `modelcap.toml`.
    WriteProject,
    ReadJournal,
    ExportTasks,
    ForgetJournals,

    // This machine's Eigent.
    /// Checks the installation, and which catalog it reads.
    Doctor,
    LocateEigent,
    /// Chooses the release whose rules Modelcap follows. `None` follows the installed one.
    Release(Option<Release>),

    // Going to a page, to a tab of the Review sheet, or to a tab of Inspect.
    Page(Page),
    Review(ReviewTab),
    Inspector(InspectorTab),

    // The Inspect page, and the override that is being tried there.
    CopyAnswer(Share),
    CopyOverride,
    SaveOverride,
    DropOverride,

    // The Explain page.
    NewCase,
    CopyReply,

    // The window.
    /// Switches between the form and the JSON.
    ToggleSource,
    ToggleProblems,
    /// Switches between the file's order of entries and groups that run the same model.
    GroupByBase,
    Theme(Theme),
    Zoom(Zoom),
    /// Opens the system's file dialog for the prompt that is showing.
    Browse,
    /// Opens the search for a command or a model.
    Palette,
    Glossary,
    About,
}

/// A change to the size of everything in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    In,
    Out,
    Reset,
}
