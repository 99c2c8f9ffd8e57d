//! The dialogs that the window can have open, and the outcomes that they return.
//!
//! Dialogs form a stack, of which only the top one shows. Larger ones have their state in a file of their
//! own.

use std::path::PathBuf;

use super::base_picker::BasePicker;
use super::example::Example;
use super::jobs::Job;
use super::notice::Notice;
use super::open::resolution::Resolution;
use super::open::session::Session;
use super::promoting::PromoteDialog;
use super::prompt::{Prompt, PromptKind};
use super::register::RegisterDialog;
use super::review::Review;
use super::verification::Verification;
use crate::base::redact::Shown;
use crate::catalog::check::Code;
use crate::catalog::document::EntryId;
use crate::catalog::proposal::PromotionKind;
use crate::system::drafts::{Draft, DraftLock};
use crate::system::project::OtherVersion;
use crate::tools::apply::{ApplyRequest, Approval, Rollout, StopReason};
use crate::tools::doctor::Examination;
use crate::tools::history::Restoration;
use crate::tools::import::GroupKey;
use crate::upstream::eigent::{Entry, Scope};

/// What replaces the open document. If that has unsaved edits, this waits until the user has decided about
/// them.
pub enum NextDocument {
    Quit,
    Switch {
        /// The new document, with its state.
        session: Box<Session>,
        /// An override to add to the new catalog once it is open.
        override_to_add: Option<Box<Entry>>,
        /// The lock on the draft that the session was recovered from.
        draft_lock: Option<DraftLock>,
    },
}

impl NextDocument {
    pub fn switch_to(session: Session) -> Self {
        Self::Switch { session: Box::new(session), override_to_add: None, draft_lock: None }
    }
}

/// The dialog that asks which model a deployment runs.
pub struct ChooseModel {
    pub subject: ModelFor,
    pub title: Shown,
    /// The deployment's platform and name. For a group, they are those of its first deployment.
    pub scope: Scope,
    pub picker: BasePicker,
}

/// What the chosen model is used for.
pub enum ModelFor {
    /// A group of rows on the Import page.
    Imported(GroupKey),
    NewEntry(EntryId),
    /// The override that Inspect is about to try.
    Trial,
}

/// The dialog that shows what `modelcap doctor` finds about this machine's Eigent.
#[derive(Default)]
pub struct DoctorDialog {
    pub examining: Option<Job<Examination>>,
    /// `None` until the job has finished.
    pub examination: Option<Examination>,
}

/// The Apply dialog, which shows what a request would change in the catalog that this machine's Eigent uses.
///
/// A risky request stops unless the user approves it. A change that would keep an interrupted task from
/// resuming doesn't stop the rest, but *waits* until that task has finished.
pub struct ApplyDialog {
    pub request: ApplyRequest,
    /// What the user approves by pressing the dialog's main button.
    pub approval: Approval,
    /// Why the request would stop without that approval. If this is set, the button says "Apply anyway".
    pub overruled_stop: Option<StopReason>,
    /// What the main button would write.
    pub rollout: Rollout,
}

impl ApplyDialog {
    /// Whether the main button vouches for the file or allows breaking changes, and so must not be pressed by
    /// Enter alone.
    pub fn needs_explicit_yes(&self) -> bool {
        self.approval.is_reviewed || self.approval.allows_breaking
    }
}

pub enum Dialog {
    /// If the prompt is "Save as" on the way to another file or to quitting, `then` is what follows the save.
    Prompt {
        prompt: Prompt,
        then: Option<NextDocument>,
    },
    /// Asks whether to save the edits before leaving.
    Unsaved(NextDocument),
    /// The Review sheet, which shows what the edits do to tasks. If Save opened it to ask for approval,
    /// `then` is what follows the save.
    Review {
        review: Box<Review>,
        then: Option<NextDocument>,
    },
    /// Asks which side wins where the file on disk conflicts with the edits.
    Conflict(Resolution),
    /// Offers a draft, which is a copy of unsaved edits, that a crash left behind.
    Recover(DraftLock, Draft),
    /// Adds a deployment.
    Register(Box<RegisterDialog>),
    ChooseModel(Box<ChooseModel>),
    /// Takes entries from another version.
    Promote(Box<PromoteDialog>),
    /// Sends real requests, to find out which efforts an endpoint accepts.
    Verify(Box<Verification>),
    Doctor(Box<DoctorDialog>),
    Apply(Box<ApplyDialog>),
    /// Restores entries from the file's history.
    Restore(Box<Restoration>),
    /// The search for commands and models. `row` is the highlighted match.
    Palette {
        query: String,
        row: usize,
    },
    /// Explains the problems that have this code.
    Help(Code),
    Glossary,
    About,
    Message(Notice),
}

/// What the user decided in a dialog.
#[derive(Clone, Debug)]
pub enum DialogOutcome {
    /// Cancel, Close or Escape, in any dialog.
    Close,

    // From a prompt.
    UsePaths(PromptKind, Vec<PathBuf>),
    OpenExample(Example),
    /// Sets the version that the edits are compared with. With `None`, Modelcap chooses it.
    CompareWith(Option<OtherVersion>),
    TakeEntriesFrom(OtherVersion, PromotionKind),
    /// Writes an export over the file that is in its way.
    ReplaceFile {
        path: PathBuf,
        text: String,
    },

    // From the dialogs that guard edits.
    Save,
    DiscardEdits,
    Merge,
    RecoverDraft,
    DiscardDraft,

    // From the dialogs that change the open catalog.
    AddDeployments,
    UseModel,
    TakeEntries,
    RestoreEntries,
    /// Makes the entries match what Verify found.
    UpdateEntries,

    // From the Apply dialog.
    ApplyToMachine,
    /// Opens the Apply dialog again, this time to apply the waiting changes too.
    StopWaiting,
}

impl Dialog {
    /// Whether it is the Review sheet, opened by Save to ask for approval.
    pub fn is_asking_to_save(&self) -> bool {
        matches!(self, Self::Review { review, .. } if review.save.is_some())
    }

    /// Whether it is the Review sheet with no save waiting. It then follows further edits.
    pub fn is_live_review(&self) -> bool {
        matches!(self, Self::Review { review, .. } if review.save.is_none())
    }
}
