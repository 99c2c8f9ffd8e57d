//! The questions that the window can have open.

use std::path::PathBuf;

use super::example::Example;
use super::jobs::Job;
use super::notice::Notice;
use super::open::outside::Resolution;
use super::open::session::Session;
use super::promoting::Promoting;
use super::prompt::{Prompt, PromptKind};
use super::register::{BasePicker, Register};
use super::review::Review;
use super::verification::Verification;
use crate::base::redact::Shown;
use crate::catalog::check::Code;
use crate::catalog::document::EntryId;
use crate::catalog::proposal::PromotionKind;
use crate::system::drafts::{Claim, Draft};
use crate::system::project::OtherVersion;
use crate::tools::apply::{ApplyRequest, Approval, Rollout, Stop};
use crate::tools::doctor::Examination;
use crate::tools::history::Restoration;
use crate::tools::import::GroupKey;
use crate::upstream::eigent::{Entry, Scope};

/// A way of leaving the open document.
pub enum Leave {
    Quit,
    Switch {
        session: Box<Session>,
        /// An override to offer to the new catalog.
        addition: Option<Box<Entry>>,
        /// The draft that the session was recovered from.
        claim: Option<Claim>,
    },
}

impl Leave {
    pub fn switch_to(session: Session) -> Self {
        Self::Switch { session: Box::new(session), addition: None, claim: None }
    }
}

/// Saying which model something runs.
pub struct ChooseModel {
    pub subject: ModelFor,
    pub title: Shown,
    /// The entry's, or that of the group's first deployment. Verify asks it.
    pub scope: Scope,
    pub picker: BasePicker,
}

pub enum ModelFor {
    Imported(GroupKey),
    NewEntry(EntryId),
    /// The override that is about to be tried.
    Trial,
}

#[derive(Default)]
pub struct Doctor {
    pub examining: Option<Job<Examination>>,
    pub examination: Option<Examination>,
}

/// A request for this machine, as the dialog shows it.
pub struct Applying {
    pub request: ApplyRequest,
    pub approval: Approval,
    /// What would have stopped it. The rollout is what "Apply anyway" does.
    pub overruled: Option<Stop>,
    pub rollout: Rollout,
}

impl Applying {
    pub fn needs_explicit_yes(&self) -> bool {
        self.approval.is_reviewed || self.approval.allows_breaking
    }
}

/// `then` is where to go once the file is saved.
pub enum Dialog {
    Prompt { prompt: Prompt, then: Option<Leave> },
    Unsaved(Leave),
    Review { review: Box<Review>, then: Option<Leave> },
    Conflict(Resolution),
    Recover(Claim, Draft),
    Register(Box<Register>),
    ChooseModel(Box<ChooseModel>),
    Promote(Box<Promoting>),
    Verify(Box<Verification>),
    Doctor(Box<Doctor>),
    Apply(Box<Applying>),
    Restore(Box<Restoration>),
    Palette { query: String, row: usize },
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
    /// With `None`, Modelcap chooses the baseline.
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
    /// Asks again, this time without waiting for interrupted tasks.
    StopWaiting,
}

impl Dialog {
    /// Whether it is the Review sheet, with a save that waits for a yes.
    pub fn is_asking_to_save(&self) -> bool {
        matches!(self, Self::Review { review, .. } if review.save.is_some())
    }

    /// Whether it is the Review sheet, which follows the document.
    pub fn is_live_review(&self) -> bool {
        matches!(self, Self::Review { review, .. } if review.save.is_none())
    }
}
