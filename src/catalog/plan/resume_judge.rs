//! Works out whether each interrupted task resumes before a change and after it.
//!
//! "Before" is the baseline, which is one or more earlier versions of the catalog. A verdict is `None` if the
//! task can't be judged.
//!
//! A laptop may be *behind*: the baseline blocks its task, but the laptop still has another catalog, under
//! which the task resumes. The task's verdict before the change is then the one in that laptop's report.

use std::sync::Arc;

use foldhash::HashMap;

use super::baseline::{Baseline, BaselineVersion};
use super::deployed::WhereUsed;
use super::interrupted::{ResumeImpact, TaskImpact};
use crate::upstream::eigent::resume::{ReportedResume, ResumeVerdict, StoredModel, Task};
use crate::upstream::eigent::{Catalog, PLACEHOLDER_REVISION, Release, Rules};

const LAPTOP_BEHIND_NOTE: &str =
    "Its laptop has another catalog than the deployed one, and it resumes there.";
const API_MODE_NOTE: &str = "It depends on the model's settings, which the journal lacks: \
    with api_mode set to chat_completions, it resumes.";

/// The cache key for a task. It holds every field of the task that its verdicts and notes depend on.
#[derive(PartialEq, Eq, Hash)]
struct TaskClass<'a> {
    /// What the journal has stored about the task's model.
    stored_model: &'a StoredModel,
    unresolved_tool_call: bool,
    release: Option<Release>,
    /// What the report from the task's laptop says of the task.
    reported: Option<&'a ReportedResume>,
}

/// Judges the interrupted tasks of one plan.
pub(super) struct ResumeJudge<'a> {
    /// Where the catalog is used: the releases of Eigent, and the journals that list the tasks.
    pub where_used: &'a WhereUsed,
    pub baseline: &'a Baseline,
    /// The catalog after the change. `None` if Eigent rejects it.
    pub catalog_after: Option<&'a Catalog>,
}

impl ResumeJudge<'_> {
    pub fn judge_all<'t>(&self, tasks: impl Iterator<Item = &'t Arc<Task>>) -> ResumeImpact {
        // Many tasks started on the same few entries, so each class of task is judged once.
        let mut cache = HashMap::default();
        let mut impacts = Vec::new();
        for task in tasks {
            let class = TaskClass {
                stored_model: &task.stored_model,
                unresolved_tool_call: task.unresolved_tool_call,
                release: task.release,
                reported: task.reported.as_ref(),
            };
            let impact_on_class = cache.entry(class).or_insert_with(|| self.judge(task));
            impacts.push(TaskImpact { task: task.clone(), ..impact_on_class.clone() });
        }
        ResumeImpact::new(impacts, self.where_used.journals.all().len())
    }

    /// Judges a task under its machine's release. If that isn't known, takes the worst result of the releases
    /// in use.
    fn judge(&self, task: &Arc<Task>) -> TaskImpact {
        if let Some(release) = task.release {
            return self.judge_under(task, &Rules::of(release));
        }
        // The worst release is one under which the change blocks the task. The next choice is one under which
        // the task isn't blocked already. On a tie, the newest release is taken.
        let impacts = self.where_used.releases.iter().map(|rules| self.judge_under(task, rules));
        let worst = impacts
            .max_by_key(|impact| (impact.is_newly_blocked(), impact.before != Some(ResumeVerdict::Blocked)));
        // The list of releases is never empty, so the fallback is only there to avoid a panic.
        worst.unwrap_or_else(|| self.judge_under(task, self.where_used.strictest()))
    }

    fn judge_under(&self, task: &Arc<Task>, rules: &Rules) -> TaskImpact {
        // This is `task.predict` behind a cache.
        let after = self.where_used.journals.predictions.predict(task, self.catalog_after, rules);
        let mut before = self.verdict_under_baseline(task, after, rules);
        let mut is_laptop_behind = false;
        if before == Some(ResumeVerdict::Blocked)
            && let Some(verdict_on_laptop) = self.verdict_on_laptop_that_is_behind(task)
        {
            before = Some(verdict_on_laptop);
            is_laptop_behind = true;
        }

        // The task may be blocked only if its model's settings have no `api_mode`, which the journal doesn't
        // say.
        let depends_on_api_mode = task
            .attempt()
            .is_some_and(|attempt| attempt.depends_on_api_mode(self.catalog_after, rules));
        let mut notes = task.notes(rules);
        if depends_on_api_mode {
            notes.push(API_MODE_NOTE);
        }
        if is_laptop_behind && after == Some(ResumeVerdict::Blocked) {
            notes.push(LAPTOP_BEHIND_NOTE);
        }

        // The baseline may be the file just before one command or commit. If that step leaves the task's
        // entry alone, an earlier step is what left the laptop behind.
        let is_due_to_earlier_step = is_laptop_behind
            && self.baseline.is_previous_step
            && self.leaves_alone(task, self.baseline.first());
        TaskImpact {
            task: task.clone(),
            before,
            after,
            notes,
            depends_on_api_mode,
            is_laptop_behind,
            is_due_to_earlier_step,
        }
    }

    /// The verdict in the laptop's report, if the task resumes there under another catalog than the
    /// baseline's.
    fn verdict_on_laptop_that_is_behind(&self, task: &Task) -> Option<ResumeVerdict> {
        let reported = task.reported.as_ref()?;
        if reported.verdict == ResumeVerdict::Blocked {
            return None;
        }
        let has_baseline =
            reported.fingerprint.as_deref() == Some(self.baseline.first_catalog().fingerprint());
        if has_baseline { None } else { Some(reported.verdict) }
    }

    /// The task's verdict before the change. It is blocked only if every version of the baseline blocks it,
    /// and unknown if any version can't judge it. `after` is its verdict after the change.
    fn verdict_under_baseline(
        &self,
        task: &Task,
        after: Option<ResumeVerdict>,
        rules: &Rules,
    ) -> Option<ResumeVerdict> {
        let mut best = ResumeVerdict::Blocked;
        for version in &self.baseline.versions {
            let verdict = self.verdict_under_version(task, version, after, rules)?;
            // Verdicts are ordered from `Resumes` to `Blocked`.
            best = best.min(verdict);
        }
        Some(best)
    }

    fn verdict_under_version(
        &self,
        task: &Task,
        version: &BaselineVersion,
        after: Option<ResumeVerdict>,
        rules: &Rules,
    ) -> Option<ResumeVerdict> {
        let Some(catalog) = self.catalog_to_judge_by(version, after) else {
            return task.predict(None, rules);
        };

        // Each prediction computes a digest, and most changes touch few entries, so `after` is reused if it
        // can be.
        let verdict =
            if self.leaves_alone(task, version) { after } else { task.predict(Some(catalog), rules) };

        // Modelcap made up this built-in entry's revision. The real revision may well let the task resume.
        if verdict == Some(ResumeVerdict::Blocked)
            && version.is_built_in
            && has_placeholder_for(task, catalog)
        {
            return None;
        }
        verdict
    }

    /// The catalog that stands for `version`, for a task whose verdict after the change is `after`. `None` if
    /// the version is to be judged as a file that Eigent rejects.
    fn catalog_to_judge_by<'v>(
        &self,
        version: &'v BaselineVersion,
        after: Option<ResumeVerdict>,
    ) -> Option<&'v Catalog> {
        // A version that Eigent rejects blocks every task. If one edit fixes such a file and also changes a
        // task's entry, the task would seem to have been blocked already. So a task that the edited file
        // blocks is judged by the old version's valid entries, even if Eigent rejects that version.
        let is_blocked_by_valid_catalog =
            self.catalog_after.is_some() && after == Some(ResumeVerdict::Blocked);
        if is_blocked_by_valid_catalog {
            return Some(&version.checked.valid_entries);
        }
        version.checked.accepted()
    }

    /// Whether the change leaves the task's entry and the top-level revision as they are in `version`.
    fn leaves_alone(&self, task: &Task, version: &BaselineVersion) -> bool {
        let (Some(catalog_after), Some(scope)) = (self.catalog_after, task.scope()) else {
            return false;
        };
        let catalog_before = &version.checked.valid_entries;
        catalog_before.revision == catalog_after.revision
            && catalog_before.get(&scope) == catalog_after.get(&scope)
    }
}

/// Whether the entry for the task's model has the revision that Modelcap makes up where it can't find
/// Eigent's own.
fn has_placeholder_for(task: &Task, catalog: &Catalog) -> bool {
    let entry = task.attempt().and_then(|attempt| catalog.get(&attempt.scope()));
    entry.is_some_and(|entry| entry.revision == PLACEHOLDER_REVISION)
}
