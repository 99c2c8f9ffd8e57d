//! Works out which lines of the team's *accepted file* would approve a plan's change to one model.
//!
//! A line names the catalog, the *scope* (platform and model), and the entry's old and new *digest*, which is
//! the hash that a task needs unchanged to resume. For example, removing `azure/east` needs the line
//! `models.json: azure/east modelcap_7f06 -> removed`. As there, a word stands in where there is no digest.

use super::accepted::{ABSENT, AcceptLine, INVALID, PLACEHOLDER, REMOVED, UNKNOWN};
use super::entry::PlanEntry;
use super::interrupted::TaskImpact;
use super::verdict::Plan;
use crate::upstream::eigent::Scope;

impl Plan {
    /// The lines that approve the change to one model. There are none if it needs no approval.
    /// `catalog_name` is what the accepted file calls this catalog.
    pub(super) fn accept_lines_for(&self, scope: &Scope, catalog_name: &str) -> Vec<AcceptLine> {
        if let Some(changed_entry) = self.find(scope) {
            return self.accept_lines_for_changed(changed_entry, scope, catalog_name);
        }
        let removes_invalid_entry = self.removed_invalid().any(|removed| removed == scope);
        if removes_invalid_entry {
            return vec![AcceptLine::new(catalog_name, scope, INVALID, REMOVED)];
        }
        self.accept_lines_for_unchanged(scope, catalog_name)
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
            let baseline_entry = self.baseline.first_catalog().get(scope);
            // The baseline is the old side of the plan's comparison.
            let baseline_digest = self.comparison().old_digest(baseline_entry);
            let new_digest = baseline_digest.as_deref().unwrap_or(REMOVED);
            return AcceptLine::new(catalog_name, scope, &attempt.digest, new_digest);
        }
        // The entry is unchanged and blocks the task all the same. For example, the task started on Eigent's
        // real revision, and the file has Modelcap's placeholder for it.
        AcceptLine::new(catalog_name, scope, UNKNOWN, PLACEHOLDER)
    }
}
