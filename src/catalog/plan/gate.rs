//! Whether a [`Plan`], which says what a change to a catalog does to tasks, may go on: what in it needs
//! approval, and what still lacks it.
//!
//! Approval is given for each *scope*, which is one model on one platform, and separately for the plan's
//! *gaps*, which are the things that it couldn't read. For example, a change that blocks an interrupted task
//! on `azure/east` from resuming gets [`Gate::Stop`]. It gets [`Gate::Go`] once that scope is approved, say
//! by `--accept azure/east` or by a line in the *accepted file*, where a team records its approvals.

use foldhash::HashSet;

use super::accepted::AcceptLine;
use super::consent::Consent;
use super::entry::PlanEntry;
use super::interrupted::TaskImpact;
use super::verdict::Plan;
use crate::upstream::eigent::Scope;

/// Whether a change may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Gate {
    /// A command exits with 0, and the window doesn't ask.
    Go,
    /// A command exits with 1, and the window asks first.
    Stop,
}

impl Plan {
    /// Whether the change may go on. No approval lets a file through that Eigent rejects.
    pub fn gate(&self) -> Gate {
        let has_unapproved_gap = self.has_gaps() && !self.consents.allows_gaps;
        if self.is_rejected || has_unapproved_gap || !self.unapproved_scopes().is_empty() {
            Gate::Stop
        } else {
            Gate::Go
        }
    }

    /// The models whose change needs approval and doesn't have it.
    fn unapproved_scopes(&self) -> Vec<Scope> {
        let mut scopes = self.scopes_needing_approval();
        scopes.retain(|scope| self.consent_to(scope).is_none());
        scopes
    }

    /// The models whose change needs approval, each once, whether or not it has been given.
    pub fn scopes_needing_approval(&self) -> Vec<Scope> {
        let risky_entries = self.entries.iter().filter(|entry| entry.needs_approval);
        let mut scopes: Vec<_> = risky_entries.map(|entry| entry.scope().clone()).collect();
        // Removing an invalid entry needs approval too, because tasks may have started on it before it broke.
        scopes.extend(self.removed_invalid().cloned());
        // A task may be blocked although its entry is unchanged, as when its laptop has an older catalog.
        scopes.extend(self.newly_blocked_tasks().iter().filter_map(|impact| impact.task.scope()));
        without_repeats(scopes)
    }

    /// Whether the change needs approval, and the accepted file or `--accept` gives all of it. Those approve
    /// only models, so a plan with gaps is never accepted.
    pub fn is_accepted(&self) -> bool {
        if self.is_rejected || self.has_gaps() {
            return false;
        }
        let scopes = self.scopes_needing_approval();
        !scopes.is_empty() && scopes.iter().all(|scope| self.consent_to(scope) == Some(Consent::Accepted))
    }

    /// The changed entries that need approval and don't have it.
    pub fn unapproved_entries(&self) -> impl Iterator<Item = &PlanEntry> {
        self.entries
            .iter()
            .filter(|entry| entry.needs_approval && self.consent_to(entry.scope()).is_none())
    }

    /// How the change to a model was approved. `None` if it wasn't.
    pub fn consent_to(&self, scope: &Scope) -> Option<Consent> {
        self.consents.by_scope.get(scope).copied()
    }

    /// The lines that the accepted file needs in order to approve the rest of this change.
    /// `catalog_name` is what that file calls this catalog.
    pub fn missing_accept_lines(&self, catalog_name: &str) -> Vec<AcceptLine> {
        if self.is_rejected {
            return Vec::new();
        }
        let scopes = self.unapproved_scopes();
        scopes
            .iter()
            .flat_map(|scope| self.accept_lines_for(scope, catalog_name))
            .collect()
    }

    /// The tasks on one model that this change blocks.
    pub(super) fn newly_blocked_on(&self, scope: &Scope) -> impl Iterator<Item = &TaskImpact> {
        self.tasks_on(scope).filter(|impact| impact.is_newly_blocked())
    }
}

/// Keeps the first occurrence of each model.
fn without_repeats(mut scopes: Vec<Scope>) -> Vec<Scope> {
    let mut seen = HashSet::default();
    scopes.retain(|scope| seen.insert(scope.clone()));
    scopes
}
