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
            && let Some(on_laptop) = self.verdict_on_laptop_behind(baseline)
        {
            return VerdictBefore { verdict: Some(on_laptop), is_laptop_behind: true };
        }
        VerdictBefore { verdict, is_laptop_behind: false }
    }

    /// The task's verdict on its own laptop, if it resumes there under another catalog than the deployed one.
    fn verdict_on_laptop_behind(&self, baseline: &Baseline) -> Option<ResumeVerdict> {
        // This is there if the task comes from the report that `modelcap doctor` wrote on the laptop.
        let report = self.task.reported.as_ref()?;
        // A fingerprint is a hash of a whole catalog. The baseline's first version is the deployed one.
        let has_deployed_catalog =
            report.fingerprint.as_deref() == Some(baseline.first_catalog().fingerprint());
        if has_deployed_catalog || report.verdict == ResumeVerdict::Blocked {
            None
        } else {
            Some(report.verdict)
        }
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

    /// The task's verdict under one version of the baseline.
    fn verdict_under(&self, version: &BaselineVersion) -> Option<ResumeVerdict> {
        // One error makes Eigent reject a whole catalog, which blocks every task. But say that an edit fixes
        // that error and also changes this task's entry. The edit is then to blame for this task, so the task
        // is judged as if the error hadn't been there.
        let is_version_rejected = version.checked.accepted().is_none();
        let is_edit_to_blame =
            self.catalog_after.is_some() && self.verdict_after == Some(ResumeVerdict::Blocked);
        if is_version_rejected && !is_edit_to_blame {
            let no_loaded_catalog = None;
            return self.task.predict(no_loaded_catalog, self.rules);
        }

        let verdict = self.verdict_ignoring_errors(version);
        let is_in_doubt = verdict == Some(ResumeVerdict::Blocked) && self.has_made_up_revision_in(version);
        if is_in_doubt { None } else { verdict }
    }

    fn verdict_ignoring_errors(&self, version: &BaselineVersion) -> Option<ResumeVerdict> {
        // A prediction is slow, and isn't needed if the entry is the same on both sides.
        if self.has_same_entry_in(version) {
            return self.verdict_after;
        }
        self.task.predict(Some(&version.checked.valid_entries), self.rules)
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

    /// Modelcap's copy of Eigent's built-in catalog has a made-up revision where the real one isn't public.
    /// The real one may well let the task resume.
    fn has_made_up_revision_in(&self, version: &BaselineVersion) -> bool {
        let Some(attempt) = self.task.attempt() else { return false };
        let entry = version.checked.valid_entries.get(&attempt.scope());
        version.is_built_in && entry.is_some_and(|entry| entry.revision == PLACEHOLDER_REVISION)
    }
}
