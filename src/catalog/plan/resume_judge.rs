//! Works out whether each interrupted task resumes before a change to the catalog and after it.
//!
//! A task resumes only while its entry's *digest* (a hash) is the one that it stored. So if a task started on
//! `azure/east` and the change gives that entry a new revision, its verdict goes from `Resumes` to `Blocked`.
//! A verdict is `None` if the task can't be judged.
//!
//! "Before" is the *baseline*, which is one or more earlier versions of the catalog.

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

/// Where a task's verdict before the change comes from.
#[derive(Clone, Copy)]
enum Before {
    /// The baseline, as is usual.
    Baseline(Option<ResumeVerdict>),
    /// The report from the task's laptop, which is *behind*: the baseline blocks the task, but the laptop
    /// still has another catalog, which doesn't.
    LaptopBehind(ResumeVerdict),
}

impl Before {
    fn verdict(self) -> Option<ResumeVerdict> {
        match self {
            Self::Baseline(verdict) => verdict,
            Self::LaptopBehind(verdict) => Some(verdict),
        }
    }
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
        let impacts = self.where_used.releases.iter().map(|rules| self.judge_under(task, rules));
        // On a tie, `max_by_key` takes the last, which is the newest release.
        let worst = impacts.max_by_key(badness);
        // The list of releases is never empty, so the fallback is only there to avoid a panic.
        worst.unwrap_or_else(|| self.judge_under(task, self.where_used.strictest()))
    }

    /// Judges a task under the rules of one release.
    fn judge_under(&self, task: &Arc<Task>, rules: &Rules) -> TaskImpact {
        // This is `task.predict` behind a cache.
        let after = self.where_used.journals.predictions.predict(task, self.catalog_after, rules);
        let before = self.judge_before(task, after, rules);
        let is_laptop_behind = matches!(before, Before::LaptopBehind(_));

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
            before: before.verdict(),
            after,
            notes,
            depends_on_api_mode,
            is_laptop_behind,
            is_due_to_earlier_step,
        }
    }

    /// Judges a task as things are before the change. `after` is its verdict after the change.
    fn judge_before(&self, task: &Task, after: Option<ResumeVerdict>, rules: &Rules) -> Before {
        let verdict = self.verdict_under_baseline(task, after, rules);
        if verdict == Some(ResumeVerdict::Blocked)
            && let Some(verdict_on_laptop) = self.verdict_on_laptop_that_is_behind(task)
        {
            return Before::LaptopBehind(verdict_on_laptop);
        }
        Before::Baseline(verdict)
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

    /// The best verdict that any version of the baseline gives the task. `None` if any can't judge it.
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

    /// The verdict that one version of the baseline gives the task.
    fn verdict_under_version(
        &self,
        task: &Task,
        version: &BaselineVersion,
        after: Option<ResumeVerdict>,
        rules: &Rules,
    ) -> Option<ResumeVerdict> {
        let Some(catalog) = self.catalog_to_judge_by(version, after) else {
            let rejected_catalog = None;
            return task.predict(rejected_catalog, rules);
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

/// Ranks one task's results under several releases. The worst is that the change blocks the task. Next comes
/// any result in which the task isn't blocked before the change.
fn badness(impact: &TaskImpact) -> (bool, bool) {
    (impact.is_newly_blocked(), impact.before != Some(ResumeVerdict::Blocked))
}

/// Whether the entry for the task's model has the revision that Modelcap makes up where it can't find
/// Eigent's own.
fn has_placeholder_for(task: &Task, catalog: &Catalog) -> bool {
    let entry = task.attempt().and_then(|attempt| catalog.get(&attempt.scope()));
    entry.is_some_and(|entry| entry.revision == PLACEHOLDER_REVISION)
}
