//! Works out the lines that would approve a risky change to one model. A team keeps such lines in its
//! *accepted file*, so that CI lets the change through.
//!
//! A line names the catalog, the *scope* (platform and model), and the entry's old and new *digest*. That is
//! a hash of the entry, which an interrupted task needs unchanged to resume. A word takes the place of a
//! missing digest:
//!
//! | What happens to the entry                    | The line, after `models.json: azure/east` |
//! | -------------------------------------------- | ----------------------------------------- |
//! | It is edited                                 | `modelcap_7f06 -> modelcap_420d`          |
//! | It is added                                  | `absent -> modelcap_420d`                 |
//! | It is removed                                | `modelcap_7f06 -> removed`                |
//! | It was invalid, and is removed               | `invalid -> removed`                      |
//! | It was edited earlier, and a laptop lacks that edit | `modelcap_7f06 -> modelcap_420d`   |
//! | It is a built-in one with a made-up revision | `unknown -> stand-in`                     |
//!
//! The [`Plan`] is the review of an edited catalog, and its *baseline* is the version before the edit.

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

    /// The line for a task that stops resuming although its entry isn't edited.
    fn accept_line_for_task(&self, impact: &TaskImpact, scope: &Scope, catalog_name: &str) -> AcceptLine {
        match UneditedCause::of(impact) {
            UneditedCause::LaptopLacksEarlierEdit { digest_of_task } => {
                let current_digest = self.digest_in_baseline(scope);
                AcceptLine::new(
                    catalog_name,
                    scope,
                    digest_of_task,
                    current_digest.as_deref().unwrap_or(REMOVED),
                )
            }
            UneditedCause::MadeUpRevision => AcceptLine::new(catalog_name, scope, UNKNOWN, PLACEHOLDER),
        }
    }

    /// The digest of a model's entry in the version that the plan compares with. `None` if it has no entry.
    fn digest_in_baseline(&self, scope: &Scope) -> Option<String> {
        let entry = self.baseline.first_catalog().get(scope);
        self.comparison().old_digest(entry)
    }
}

/// Why a task stops resuming although its entry is the same as in the baseline. Either way, the task started
/// under an entry that the baseline doesn't have.
enum UneditedCause<'a> {
    /// The task's laptop still has an older catalog than the baseline.
    LaptopLacksEarlierEdit { digest_of_task: &'a str },
    /// The baseline is Modelcap's copy of Eigent's built-in catalog, in which a revision that isn't public is
    /// made up. The task started with the real one.
    MadeUpRevision,
}

impl<'a> UneditedCause<'a> {
    fn of(impact: &'a TaskImpact) -> Self {
        match impact.task.attempt() {
            Some(attempt) if impact.is_laptop_behind => {
                Self::LaptopLacksEarlierEdit { digest_of_task: &attempt.digest }
            }
            _ => Self::MadeUpRevision,
        }
    }
}
