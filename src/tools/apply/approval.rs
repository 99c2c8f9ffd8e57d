//! The risks that the user agrees to take when they apply a catalog to this machine. There are two degrees:
//!
//! - An *approved* change (`--reviewed`) is taken even if it is known to fail, but still waits for the
//!   interrupted tasks that it would keep from resuming.
//! - An *accepted* change (`--accept`, `--allow-breaking`) is approved too, and doesn't even wait for tasks.
//!
//! For example, with `--reviewed --accept base:gpt-6-luna` every change is approved, but only the changes to
//! entries that run `gpt-6-luna` are accepted. A [`Scope`] is the platform and model that identify an entry.

use crate::base::error::ErrorMessage;
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::upstream::eigent::{Catalog, Scope};
use crate::upstream::models::Models;

/// What the user has agreed to. The default agrees to no risk.
#[derive(Clone, Debug, Default)]
pub struct Approval {
    /// Whether every change is approved, because the team has reviewed the file (`--reviewed`).
    pub is_reviewed: bool,
    /// The entries whose changes are accepted (`--accept`).
    pub accepted: Vec<Pattern>,
    /// Whether every change is accepted (`--allow-breaking`).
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
    pub fn is_accepted(&self, scope: &Scope) -> bool {
        self.approval.allows_breaking
            || self.approval.accepted.iter().any(|pattern| pattern.matches(scope, &self.bases))
    }

    /// Whether this entry may change even if new tasks are then known to fail.
    pub fn is_approved(&self, scope: &Scope) -> bool {
        self.approval.is_reviewed || self.is_accepted(scope)
    }
}
