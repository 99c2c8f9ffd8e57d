//! When a catalog is applied to a machine, some changes may have to wait. This file holds those, each with
//! its reason. Most wait for interrupted tasks, because a task resumes only while its model's entry and the
//! catalog's top-level revision stay the same. A `Scope` is a platform and a model.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::text::now;
use crate::system::doctor_report::ReportedWait;
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::Task;

/// How long a task that nobody touches can hold a change up.
pub const MAX_WAIT_DAYS: u32 = 30;
const SECONDS_PER_DAY: u32 = 24 * 3600;

/// Whether nobody has touched the task for so long that no change waits for it.
pub fn is_abandoned(task: &Task) -> bool {
    let max_wait_seconds = f64::from(MAX_WAIT_DAYS * SECONDS_PER_DAY);
    task.updated_at.is_some_and(|updated_at| now() - updated_at > max_wait_seconds)
}

/// Why the change to one entry waits.
#[derive(Clone, Debug, PartialEq)]
pub enum WaitReason {
    /// These tasks wouldn't resume after the change.
    Tasks(Vec<Arc<Task>>),
    /// These tasks need Eigent's built-in entry, which can't be copied since Eigent's files weren't found.
    UnseenBuiltIn(Vec<Arc<Task>>),
    /// The new entry is known to fail. The text says how.
    Fails(String),
}

/// All the changes that wait on one machine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waits {
    pub entries: BTreeMap<Scope, WaitReason>,
    /// The tasks that a new top-level revision waits for. Empty if it doesn't wait.
    pub revision: Vec<Arc<Task>>,
}

impl Waits {
    /// How many changes wait. The top-level revision counts as one.
    pub fn len(&self) -> usize {
        if self.revision.is_empty() { self.entries.len() } else { self.entries.len() + 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether this model's entry waits, or the top-level revision waits for a task on this model.
    pub fn involves(&self, scope: &Scope) -> bool {
        self.entries.contains_key(scope)
            || self.revision.iter().any(|task| task.scope().as_ref() == Some(scope))
    }

    /// Whether an entry is held back because it is known to fail.
    pub fn has_failing(&self) -> bool {
        self.entries.values().any(|reason| matches!(reason, WaitReason::Fails(_)))
    }

    /// Whether a change waits for tasks that it would block.
    pub fn has_tasks(&self) -> bool {
        !self.revision.is_empty()
            || self.entries.values().any(|reason| matches!(reason, WaitReason::Tasks(_)))
    }

    /// Whether a task needs a built-in entry that can't be copied.
    pub fn has_unseen_built_in(&self) -> bool {
        self.entries
            .values()
            .any(|reason| matches!(reason, WaitReason::UnseenBuiltIn(_)))
    }

    /// The form that JSON output has, with one item for each model that is involved.
    pub fn reported(&self) -> Vec<ReportedWait> {
        let mut reported = Vec::new();
        for (scope, reason) in &self.entries {
            reported.push(match reason {
                WaitReason::Tasks(tasks) => reported_wait(Some(scope), "tasks", tasks),
                WaitReason::UnseenBuiltIn(tasks) => reported_wait(Some(scope), "built_in_not_found", tasks),
                WaitReason::Fails(_) => reported_wait(Some(scope), "fails", &[]),
            });
        }

        for (scope, tasks) in group_by_scope(&self.revision) {
            let is_reported = scope.as_ref().is_some_and(|scope| self.entries.contains_key(scope));
            if !is_reported {
                reported.push(reported_wait(scope.as_ref(), "revision", &tasks));
            }
        }
        reported
    }
}

fn reported_wait(scope: Option<&Scope>, reason_code: &str, tasks: &[Arc<Task>]) -> ReportedWait {
    // A name may hold a credential that was pasted by mistake, so the names are masked.
    let masked = scope.map(Scope::masked);
    ReportedWait {
        platform: masked.as_ref().map(|scope| scope.platform.to_string()),
        model: masked.as_ref().map(|scope| scope.model.to_string()),
        reason: reason_code.to_owned(),
        task_ids: tasks.iter().map(|task| task.id.clone()).collect(),
    }
}

/// Groups tasks by their platform and model. Those whose model isn't known are under `None`.
fn group_by_scope(tasks: &[Arc<Task>]) -> BTreeMap<Option<Scope>, Vec<Arc<Task>>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for task in tasks {
        groups.entry(task.scope()).or_default().push(task.clone());
    }
    groups
}
