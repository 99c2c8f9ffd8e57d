//! Whether a [`Plan`], which says what a change to a catalog does to tasks, may go on: what in it needs
//! approval, and what still lacks it.
//!
//! Approval is given model by model, and separately for the plan's *gaps*, which are the things that it
//! couldn't read. A team records its approvals in its *accepted file*, in lines such as `models.json:
//! azure/east OLD_DIGEST -> NEW_DIGEST`. A *digest* is the hash of an entry that a task needs unchanged to
//! resume.

use foldhash::HashSet;

use super::accepted::{ABSENT, AcceptLine, INVALID, PLACEHOLDER, REMOVED, UNKNOWN};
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

    /// The models whose change needs approval, each once, whether or not it has been given.
    pub fn scopes_needing_approval(&self) -> Vec<Scope> {
        let risky_entries = self.entries.iter().filter(|entry| entry.needs_approval);
        let mut scopes: Vec<_> = risky_entries.map(|entry| entry.scope().clone()).collect();
        // Removing an invalid entry needs approval too, because tasks may have started on it before it broke.
        scopes.extend(self.removed_invalid().cloned());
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

    /// The models whose change needs approval and doesn't have it.
    fn unapproved_scopes(&self) -> Vec<Scope> {
        let mut scopes = self.scopes_needing_approval();
        scopes.retain(|scope| self.consent_to(scope).is_none());
        scopes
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

    /// The lines of the accepted file that approve the change to one model. There are none if it needs no
    /// approval.
    pub(super) fn accept_lines_for(&self, scope: &Scope, catalog_name: &str) -> Vec<AcceptLine> {
        if let Some(entry) = self.find(scope) {
            self.accept_lines_for_changed(entry, scope, catalog_name)
        } else if self.removed_invalid().any(|removed| removed == scope) {
            vec![AcceptLine::new(catalog_name, scope, INVALID, REMOVED)]
        } else {
            self.accept_lines_for_unchanged(scope, catalog_name)
        }
    }

    /// The one line for a changed entry, or none if the change needs no approval.
    fn accept_lines_for_changed(
        &self,
        entry: &PlanEntry,
        scope: &Scope,
        catalog_name: &str,
    ) -> Vec<AcceptLine> {
        if !entry.needs_approval {
            return Vec::new();
        }
        let digests = self.comparison_of(entry).digests(&entry.change);
        let old_digest = digests.before.as_deref().unwrap_or(ABSENT);
        let new_digest = digests.after.as_deref().unwrap_or(REMOVED);
        vec![AcceptLine::new(catalog_name, scope, old_digest, new_digest)]
    }

    /// The lines for an entry that is the same as in the baseline, which is the version that the plan
    /// compares with. Only its blocked tasks show that a digest is lost.
    fn accept_lines_for_unchanged(&self, scope: &Scope, catalog_name: &str) -> Vec<AcceptLine> {
        let mut lines = Vec::new();
        for impact in self.newly_blocked_on(scope) {
            let line = self.accept_line_for_task(impact, scope, catalog_name);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines
    }

    /// The line that approves blocking a task whose entry doesn't differ from the baseline.
    fn accept_line_for_task(&self, impact: &TaskImpact, scope: &Scope, catalog_name: &str) -> AcceptLine {
        if impact.is_laptop_behind
            && let Some(attempt) = impact.task.attempt()
        {
            // The task's laptop still has another catalog than the baseline. It goes from the digest that the
            // task stored to the baseline's.
            let deployed_entry = self.baseline.first_catalog().get(scope);
            let deployed_digest = self.comparison().old_digest(deployed_entry);
            let new_digest = deployed_digest.as_deref().unwrap_or(REMOVED);
            return AcceptLine::new(catalog_name, scope, &attempt.digest, new_digest);
        }
        // The entry is unchanged and blocks the task all the same. For example, the task started on Eigent's
        // real revision, and the file has Modelcap's placeholder for it.
        AcceptLine::new(catalog_name, scope, UNKNOWN, PLACEHOLDER)
    }
}

/// Keeps the first occurrence of each model.
fn without_repeats(mut scopes: Vec<Scope>) -> Vec<Scope> {
    let mut seen = HashSet::default();
    scopes.retain(|scope| seen.insert(scope.clone()));
    scopes
}
