//! Works out which lines of the team's *accepted file* would approve a plan's change to one model.
//!
//! A line names the catalog, the *scope* (platform and model), and the entry's old and new *digest*. That is
//! a hash of the entry, which an interrupted task needs unchanged to resume. A word stands where there is
//! none:
//!
//! | What happens                         | The line, after `models.json: azure/east` |
//! | ------------------------------------ | ----------------------------------------- |
//! | The entry is edited                  | `modelcap_7f06 -> modelcap_420d`          |
//! | It is added                          | `absent -> modelcap_420d`                 |
//! | It is removed                        | `modelcap_7f06 -> removed`                |
//! | It was invalid, and is removed       | `invalid -> removed`                      |
//!
//! Even an entry that the plan leaves alone can keep a task from resuming. See `accept_line_for_task`.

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

    /// The lines for an entry that the plan leaves alone. There are none unless a task stops resuming.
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

    /// The line for a task that stops resuming although the plan leaves its entry alone. There are two
    /// causes.
    fn accept_line_for_task(&self, impact: &TaskImpact, scope: &Scope, catalog_name: &str) -> AcceptLine {
        // The entry was edited earlier, and the task's laptop hasn't got that edit yet. The line goes from
        // the digest that the task started with to the one that the entry has now.
        if impact.is_laptop_behind
            && let Some(attempt) = impact.task.attempt()
        {
            let current_digest = self.digest_in_baseline(scope);
            let new_digest = current_digest.as_deref().unwrap_or(REMOVED);
            return AcceptLine::new(catalog_name, scope, &attempt.digest, new_digest);
        }

        // The entry was copied from Modelcap's version of Eigent's built-in catalog, where its `revision` is
        // a placeholder, because the real one isn't public. The task started with the real one.
        AcceptLine::new(catalog_name, scope, UNKNOWN, PLACEHOLDER)
    }

    /// The digest of a model's entry in the version that the plan compares with. `None` if it has no entry.
    fn digest_in_baseline(&self, scope: &Scope) -> Option<String> {
        let entry = self.baseline.first_catalog().get(scope);
        self.comparison().old_digest(entry)
    }
}
