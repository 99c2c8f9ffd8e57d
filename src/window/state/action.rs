//! Everything that a view can ask the application to do.
//!
//! Views only read the state. They push actions while they draw, and `App::act` carries those out afterwards.

use std::path::PathBuf;

use super::example::Example;
use super::inspector::InspectorTab;
use super::open::editing::Operation;
use super::open::navigation::Navigation;
use super::prompt::PromptKind;
use super::review::ReviewTab;
use super::scene::Page;
use super::undo::Direction;
use crate::base::redact::Shown;
use crate::catalog::check::{Code, Problem};
use crate::catalog::document::Document;
use crate::catalog::proposal::{Proposal, StartingPoint};
use crate::system::settings::Theme;
use crate::tools::apply::ApplyRequest;
use crate::tools::explain::CustomerSetup;
use crate::tools::import::{Renaming, Row};
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Entry, Release, Scope};
use crate::upstream::models::ModelRow;

#[derive(Clone, Debug)]
pub enum Action {
    // Editing the open document.
    Edit(Operation),
    /// This acts on whatever the current page edits.
    UndoOrRedo(Direction),
    /// Moves the selection or the focus on the Catalog page.
    Navigate(Navigation),
    /// Applies a problem's fix. Some fixes save the file or open a dialog, so this is more than an edit.
    Fix(Problem),
    /// Adds an entry, and puts the keyboard focus in its name.
    AddAndName(Proposal),
    /// Makes an edit that another page or a dialog proposed, and tells the user.
    ApplyProposal(Proposal),
    /// Adds an override, which is a single entry for one model, to a catalog, and opens Review.
    AddToCatalog(Box<Entry>),
    /// Opens the dialog for adding a deployment.
    AddDeployment,
    /// Asks which model the selected, newly added entry runs.
    ChooseModel,
    /// Modelcap's copy of Eigent's built-in catalog has a made-up revision for some entries. This offers the
    /// installed Eigent's real entries in their place. If need be, it first asks where Eigent is.
    ReplacePlaceholders,

    // Files.
    /// Opens a prompt for a path or a git revision.
    Prompt(PromptKind),
    OpenFile(PathBuf),
    OpenExample(Example),
    /// Opens a document that has no file, such as a copy of a customer's catalog, under this name.
    OpenCopy(Shown, Box<Document>),
    /// Opens the catalog that this machine's Eigent reads.
    OpenCatalogInUse,
    /// Opens a catalog, and offers it the installed Eigent's entries.
    OpenAndUpdate(PathBuf),
    UseDroppedFiles(Vec<PathBuf>),
    CancelLoading,
    Save,
    Quit,
    /// Opens the dialog that merges the edits with a conflicting change on disk.
    ReviewConflict,
    /// Reads a journal, which is Eigent's database of tasks.
    ReadJournal(PathBuf),
    ForgetJournals,
    /// Stops comparing the open override with the catalog that the user chose.
    StopComparingOverride,

    // Review, and the team's files.
    /// Opens Review, the sheet that shows what the edits do to tasks.
    Review(ReviewTab),
    CloseReview,
    /// Adds Review's breaking changes to the accepted file, which lists what the team has approved.
    RecordAccepted,
    /// Writes the files that the user has chosen in the window, such as journals, into `modelcap.toml`.
    WriteProject,
    /// Reads the open file's git history again.
    ReadHistory,
    CancelHistory,
    /// Offers the earlier versions of entries that would let blocked tasks resume.
    RestoreEntries,

    // Pages.
    Show(Page),
    ShowInspector(InspectorTab),
    Inspect(Box<Question>),
    /// Makes Inspect answer for a customer's setup, or with `None` for the open file again.
    InspectCustomerSetup(Option<Box<CustomerSetup>>),
    /// Tries an override for this question's model on the Inspect page, without changing any file.
    TryOverride(Box<Question>),
    /// Tries an override for the model that Inspect is showing.
    TryOverrideForQuestion,
    /// Saves the override that is being tried as a file.
    SaveOverride,
    /// Discards the override that is being tried.
    DropOverride,
    /// Empties the Explain page.
    NewCase,

    // The Import page. It shows the team's lists of deployments, with a row for each deployment. Rows that
    // run the same unknown model form a group.
    /// Asks which model this row's group runs. The second value is the preselected answer.
    ChooseModelForGroup(Box<Row>, Option<StartingPoint>),
    /// Adds this pattern to `no_entry` in `modelcap.toml`, the list of deployments that need no entry.
    NeedsNoEntry(String),
    /// Renames an entry, as Import has offered for a deployment that changed its name.
    RenameAsListed(Renaming),
    /// Brings the catalog up to date with the lists, and opens Review.
    SyncWithLists,

    // Verify, which sends real requests to find out which efforts an endpoint accepts.
    //
    /// Opens the Verify dialog for these entries.
    Verify(Vec<Entry>),
    /// Opens the Verify dialog for a deployment that has no entry yet.
    VerifyName(Scope),
    /// Opens the Verify dialog for these rows of the Import page.
    VerifyRows(Vec<Row>),
    /// Opens the Verify dialog for every deployment on the Import page.
    VerifyAllListed,
    /// Sends the open dialog's requests.
    StartVerifying,
    /// Puts what Verify has found into `modelcap.toml`.
    RecordModelRows(Vec<ModelRow>),

    // This machine.
    /// Opens the Apply dialog, which shows what the request would do to this machine.
    ApplyToMachine(ApplyRequest),
    /// Applies the team's file again. A dialog opens only if something stands in the way.
    UpdateMachine,
    /// Examines this machine's Eigent, and shows the findings.
    ExamineMachine,
    /// Chooses the release of Eigent to answer for. With `None`, the project or the installed Eigent decides.
    SetRelease(Option<Release>),

    // The window itself.
    /// Opens the search for commands and models.
    OpenPalette,
    /// Explains a problem's code.
    Help(Code),
    Glossary,
    About,
    /// Shows a short notice.
    Tell(&'static str),
    SetTheme(Theme),
}

impl From<Operation> for Action {
    fn from(operation: Operation) -> Self {
        Self::Edit(operation)
    }
}

impl From<Proposal> for Action {
    fn from(proposal: Proposal) -> Self {
        Operation::Propose(proposal).into()
    }
}

impl From<Navigation> for Action {
    fn from(navigation: Navigation) -> Self {
        Self::Navigate(navigation)
    }
}
