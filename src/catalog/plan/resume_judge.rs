//! Works out whether each interrupted task resumes before a change to the catalog and after it. The tasks
//! come from *journals*, which are the machines' databases of tasks, or reports on them.
//!
//! A task resumes only while its entry's *digest* (a hash) is the one that it stored. So if a task started on
//! `azure/east` and the change gives that entry a new revision, its verdict goes from `Resumes` to `Blocked`.
//! A verdict is `None` if the task can't be judged.
//!
//! "Before" is the *baseline*, which is one or more earlier versions of the catalog. Say that the change goes
//! from version 2 to version 3, and a laptop still has version 1. That laptop is *behind*. Its task may
//! resume there today although version 2 blocks it.

use std::sync::Arc;

use foldhash::HashMap;

use super::baseline::Baseline;
use super::deployed::WhereUsed;
use super::interrupted::{ResumeImpact, TaskImpact};
use super::resume_before::{TaskInChange, VerdictBefore};
use crate::upstream::eigent::resume::{ReportedResume, ResumeVerdict, StoredModel, Task};
use crate::upstream::eigent::{Catalog, Release, Rules};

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
        let impacts = self.where_used.releases.iter().map(|rules| self.judge_under(task, rules));
        // On a tie, `max_by_key` takes the last, which is the newest release.
        let worst = impacts.max_by_key(badness);
        // The list of releases is never empty, so the fallback is only there to avoid a panic.
        worst.unwrap_or_else(|| self.judge_under(task, self.where_used.strictest_release()))
    }

    /// Judges a task under the rules of one release.
    fn judge_under(&self, task: &Arc<Task>, rules: &Rules) -> TaskImpact {
        // This is `task.predict` behind a cache.
        let after = self.where_used.journals.predictions.predict(task, self.catalog_after, rules);
        // Knowing the verdict after the change saves work in finding the one before it.
        let in_change = TaskInChange { task, rules, catalog_after: self.catalog_after, verdict_after: after };
        let VerdictBefore { verdict: before, is_laptop_behind } = in_change.verdict_before(self.baseline);

        // Some tasks resume after all if their user has set `api_mode`. The journal doesn't record that
        // setting.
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

        // In the header's example, if version 3 has the task's entry just as version 2 has it, then version 2
        // is to blame. That excuse holds only where a single commit or command is being judged.
        let is_single_step = self.baseline.is_previous_step;
        let is_due_to_earlier_step =
            is_laptop_behind && is_single_step && in_change.has_same_entry_in(self.baseline.first());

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
}

/// Ranks one task's results under several releases, so that the user sees the one in which most is at stake.
fn badness(impact: &TaskImpact) -> u8 {
    if impact.is_newly_blocked() {
        return 2;
    }
    // A task that is blocked already has nothing left to lose.
    let was_blocked_already = impact.before == Some(ResumeVerdict::Blocked);
    if was_blocked_already { 0 } else { 1 }
}
