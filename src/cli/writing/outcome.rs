//! What came of an attempt to change a catalog: whether it was written, its plan, and its warnings.
//!
//! A *plan* says what the change does to Eigent's new and interrupted tasks. With `--only-safe`, the parts of
//! the change that aren't safe are *held back*, and only the rest is written.

use std::path::PathBuf;

use crate::base::redact::Shown;
use crate::catalog::document::Document;
use crate::catalog::plan::Plan;
use crate::catalog::proposal::EntryWarning;
use crate::cli::plan_output::PlanOutput;
use crate::upstream::eigent::Catalog;

/// What a command does to entries. The variant's name goes into messages, as in "nothing was added".
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum WriteKind {
    /// This is the only kind that may create a missing file.
    Added,
    Changed,
    Removed,
    Renamed,
    Promoted,
    Restored,
}

/// Whether the file was written, and if not, why not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Eigent rejects the file, and would still reject it after the change.
    Rejected,
    /// The change could break somebody's work, and nobody has allowed that.
    NeedsApproval,
    /// There is nothing to write: the file is like that already, or the whole change is held back.
    Unchanged,
    /// The file would have been written without `--dry-run`.
    DryRun,
    Written,
}

/// The warnings about a change, such as that a new entry fails in Eigent's client.
#[derive(Default)]
pub struct Warnings {
    /// The warnings entry by entry, for JSON.
    pub by_entry: Vec<EntryWarning>,
    /// Each distinct warning once, for people.
    pub lines: Vec<Shown>,
}

/// The result of trying a change on a catalog.
pub struct WriteOutcome {
    pub path: PathBuf,
    pub kind: WriteKind,
    pub ending: Ending,
    /// The catalog with the change, written or not. After [`Ending::Rejected`] it is the unchanged file.
    pub document: Document,
    /// The plan, with all that is printed along with it.
    pub plan_output: PlanOutput,
    pub warnings: Warnings,
}

impl WriteOutcome {
    /// What the change does to new and interrupted tasks. It leaves out what is held back.
    pub fn plan(&self) -> &Plan {
        &self.plan_output.plan
    }

    /// The catalog as it was written, or would have been.
    pub fn resulting_catalog(&self) -> Catalog {
        self.document.valid_catalog()
    }

    pub fn is_written(&self) -> bool {
        self.ending == Ending::Written
    }

    /// Whether `--only-safe` held back some or all of the change.
    pub fn has_held_back(&self) -> bool {
        // The plan of the whole request is kept only if part of the request is held back.
        self.plan_output.requested_plan.is_some()
    }

    /// Whether any part of the change was stopped or held back. The command then exits with 1.
    pub fn falls_short(&self) -> bool {
        matches!(self.ending, Ending::Rejected | Ending::NeedsApproval) || self.has_held_back()
    }
}
