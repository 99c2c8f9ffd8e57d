//! Works out whether an interrupted task resumes as things are before a change to the catalog.
//!
//! That is usually its verdict under the *baseline*, which is one or more earlier versions of the catalog.
//! But the task's laptop may be *behind*: it still has an even older catalog, under which the task resumes
//! although the baseline blocks it.

use super::baseline::{Baseline, BaselineVersion};
use crate::upstream::eigent::resume::{ResumeVerdict, Task};
use crate::upstream::eigent::{Catalog, PLACEHOLDER_REVISION, Rules};

/// A task's verdict before the change.
#[derive(Clone, Copy)]
pub(super) struct VerdictBefore {
    /// `None` if the task can't be judged.
    pub verdict: Option<ResumeVerdict>,
    /// Whether the verdict comes from the report of a laptop that is behind.
    pub is_laptop_behind: bool,
}

/// One task under one release of Eigent, and what is known of it after the change.
pub(super) struct TaskInChange<'a> {
    pub task: &'a Task,
    pub rules: &'a Rules,
    /// The catalog after the change. `None` if Eigent rejects it.
    pub catalog_after: Option<&'a Catalog>,
    pub verdict_after: Option<ResumeVerdict>,
}

impl TaskInChange<'_> {
    pub fn verdict_before(&self, baseline: &Baseline) -> VerdictBefore {
        let verdict = self.best_verdict_under(baseline);
        if verdict == Some(ResumeVerdict::Blocked)
            && let Some(reported) = &self.task.reported
            && reported.verdict != ResumeVerdict::Blocked
            // Two catalogs with the same entries have the same fingerprint.
            && reported.fingerprint.as_deref() != Some(baseline.first_catalog().fingerprint())
        {
            return VerdictBefore { verdict: Some(reported.verdict), is_laptop_behind: true };
        }
        VerdictBefore { verdict, is_laptop_behind: false }
    }

    /// The best verdict that any version of the baseline gives the task. `None` if any can't judge it.
    fn best_verdict_under(&self, baseline: &Baseline) -> Option<ResumeVerdict> {
        let mut best = ResumeVerdict::Blocked;
        for version in &baseline.versions {
            // Verdicts are ordered from `Resumes` to `Blocked`.
            best = best.min(self.verdict_under(version)?);
        }
        Some(best)
    }

    fn verdict_under(&self, version: &BaselineVersion) -> Option<ResumeVerdict> {
        // A version that Eigent rejects blocks every task. But if one edit fixes a typo there and also
        // changes a task's entry, that task must not pass for one that was blocked already. So a task that
        // the new entries block is judged by the old version's valid entries.
        let is_blocked_by_new_entries =
            self.catalog_after.is_some() && self.verdict_after == Some(ResumeVerdict::Blocked);
        if version.checked.accepted().is_none() && !is_blocked_by_new_entries {
            let rejected_catalog = None;
            return self.task.predict(rejected_catalog, self.rules);
        }

        let catalog = &version.checked.valid_entries;
        // A prediction is slow, and isn't needed if the entry is the same on both sides.
        let verdict = if self.has_same_entry_in(version) {
            self.verdict_after
        } else {
            self.task.predict(Some(catalog), self.rules)
        };

        // Modelcap's copy of Eigent's built-in catalog has a placeholder where an entry's revision isn't
        // public. The real revision may well let the task resume.
        let rests_on_placeholder = || version.is_built_in && self.has_placeholder_in(catalog);
        if verdict == Some(ResumeVerdict::Blocked) && rests_on_placeholder() { None } else { verdict }
    }

    /// Whether the change leaves the task's entry and the top-level revision as they are in `version`.
    pub fn has_same_entry_in(&self, version: &BaselineVersion) -> bool {
        let (Some(catalog_after), Some(scope)) = (self.catalog_after, self.task.scope()) else {
            return false;
        };
        let catalog_before = &version.checked.valid_entries;
        catalog_before.revision == catalog_after.revision
            && catalog_before.get(&scope) == catalog_after.get(&scope)
    }

    fn has_placeholder_in(&self, catalog: &Catalog) -> bool {
        let entry = self.task.attempt().and_then(|attempt| catalog.get(&attempt.scope()));
        entry.is_some_and(|entry| entry.revision == PLACEHOLDER_REVISION)
    }
}
