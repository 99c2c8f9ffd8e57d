//! The risks that the user agrees to take when they apply a catalog to this machine.
//!
//! A change to an entry can do two kinds of harm, and normally it is held back for either:
//!
//! - New tasks may be known to fail under the new entry. `--reviewed` allows that.
//! - An interrupted task resumes only while its entry is unchanged. `--accept` allows breaking that for the
//!   entries that it names, and `--allow-breaking` for all. Both allow the first kind of harm too.
//!
//! A [`Scope`] is the platform and model that identify an entry.

use crate::base::error::ErrorMessage;
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::upstream::eigent::{Catalog, Scope};
use crate::upstream::models::Models;

/// What the user has agreed to. The default agrees to no risk.
#[derive(Clone, Debug, Default)]
pub struct Approval {
    /// Whether the team has reviewed the file (`--reviewed`).
    pub is_reviewed: bool,
    /// The entries that may change whatever the harm (`--accept`).
    pub accepted: Vec<Pattern>,
    /// Whether every entry may (`--allow-breaking`).
    pub allows_breaking: bool,
}

/// Tells what an [`Approval`] allows for each entry.
pub struct EntryApproval<'a> {
    approval: &'a Approval,
    /// Knows which model an entry runs, for patterns such as `base:gpt-6-luna`.
    bases: BaseLookup<'a>,
}

impl<'a> EntryApproval<'a> {
    /// Prepares to match the patterns of `--accept` against the entries of `catalogs`.
    ///
    /// Fails if a `base:` pattern could miss entries, because one of the team's lists of deployments and the
    /// models that they run is incomplete.
    pub fn new(
        approval: &'a Approval,
        models: &'a Models,
        catalogs: Vec<&'a Catalog>,
    ) -> Result<Self, ErrorMessage> {
        let bases = BaseLookup::for_patterns(&approval.accepted, models, catalogs)?;
        Ok(Self { approval, bases })
    }

    /// Whether this entry may change even if interrupted tasks then won't resume.
    pub fn may_block_tasks(&self, scope: &Scope) -> bool {
        self.approval.allows_breaking
            || self.approval.accepted.iter().any(|pattern| pattern.matches(scope, &self.bases))
    }

    /// Whether this entry may change even if new tasks are then known to fail.
    pub fn may_fail_new_tasks(&self, scope: &Scope) -> bool {
        self.approval.is_reviewed || self.may_block_tasks(scope)
    }
}
