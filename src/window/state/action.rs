//! What a view can ask for.

use std::path::PathBuf;

use super::example::Example;
use super::inspector::InspectorTab;
use super::open::document::Navigation;
use super::open::editing::Operation;
use super::prompt::PromptKind;
use super::review::ReviewTab;
use super::scene::Page;
use super::undo::Direction;
use crate::base::redact::Shown;
use crate::catalog::check::{Code, Problem};
use crate::catalog::document::Document;
use crate::catalog::proposal::{Base, Proposal};
use crate::system::settings::Theme;
use crate::tools::apply::ApplyRequest;
use crate::tools::explain::CustomerSetup;
use crate::tools::import::{Renaming, Row};
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Entry, Release, Scope};
use crate::upstream::models::ModelRow;

#[derive(Clone, Debug)]
pub enum Action {
    Operate(Operation),
    Step(Direction),
    Navigate(Navigation),
    /// A fix may need a file or a choice, and so more than an operation.
    Fix(Problem),
    /// Adds an entry, and puts the keyboard in its name.
    AddAndName(Proposal),
    /// Applies a proposal from another page or a dialog, and says so.
    Apply(Proposal),
    /// Asks Inspect about a customer's setup, or with `None` about the open file again.
    InspectTheirs(Option<Box<CustomerSetup>>),

    /// Writes the lines that accept the plan's breaking changes.
    Record,
    WriteProject,
    /// Adds an override to a catalog as an entry, and shows what that does.
    AddToCatalog(Box<Entry>),

    Show(Page),
    Review(ReviewTab),
    CloseReview,
    ShowInspector(InspectorTab),
    Inspect(Box<Question>),
    TryOverride(Box<Question>),
    /// The same, for the question that Inspect has.
    OverrideQuestion,
    SaveOverride,
    DropOverride,
    NewCase,

    Ask(PromptKind),
    ReadJournal(PathBuf),
    Dropped(Vec<PathBuf>),
    CancelLoading,
    OpenFile(PathBuf),
    OpenExample(Example),
    /// A document that has no file of its own, such as a copy of a customer's.
    OpenCopy(Shown, Box<Document>),
    OpenEigentCatalog,
    Save,
    Quit,
    ReviewConflict,

    ForgetReference,
    ForgetJournals,

    Register,
    /// Asks which model an imported row's group runs, starting from a base if one is given.
    ChooseModelForGroup(Box<Row>, Option<Base>),
    /// Asks which model the selected entry runs, which is a new one.
    ChooseModel,
    /// Offers the installed Eigent's entries in place of the placeholders, once it is known where that is.
    ReplacePlaceholders,
    /// Opens a catalog, and offers it the installed Eigent's entries.
    OpenAndUpdate(PathBuf),
    /// The entries' names are all that Verify needs. Their values are the claims to hold the answers against.
    Verify(Vec<Entry>),
    /// For a deployment whose levels are being chosen.
    VerifyName(Scope),
    VerifyRows(Vec<Row>),
    VerifyAllListed,
    /// Adds this to `no_entry` in the project file.
    NeedsNoEntry(String),
    /// Puts what Verify has seen into the project file.
    RecordRows(Vec<ModelRow>),
    /// From Import's offer.
    TakeRenaming(Renaming),
    StartVerifying,
    /// Shows what it would do to this machine, and asks.
    PutIntoEffect(ApplyRequest),
    /// Brings the catalog up to date with the lists of deployments, and shows what that does.
    Sync,
    /// From the machine's source, without a dialog unless something stands in the way.
    UpdateMachine,
    /// Offers the earlier versions that free blocked Runs.
    Restore,
    CancelHistory,
    ReadHistory,
    Doctor,
    Palette,
    Help(Code),
    Glossary,
    About,
    Tell(&'static str),
    SetTheme(Theme),
    SetRelease(Option<Release>),
}

impl From<Operation> for Action {
    fn from(operation: Operation) -> Self {
        Self::Operate(operation)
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
