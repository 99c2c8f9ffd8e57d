//! One step in a catalog's history: a commit that changed the file, or the edits on disk that aren't
//! committed.
//!
//! A step's *plan* says what the change does to tasks, compared with the version before it. An *interrupted*
//! task has stopped part way, and can resume only while its model's entry is as it was when it started.

use std::sync::Arc;

use super::versions::Snapshot;
use crate::catalog::plan::{BaselineVersion, Judgement, Plan, Safety};
use crate::system::git::Commit;
use crate::upstream::eigent::resume::Task;

/// One version of the catalog, with what it did to the interrupted tasks.
pub struct Milestone {
    /// `None` for what is on disk and not committed.
    pub commit: Option<Commit>,
    /// The file after this step.
    pub(super) snapshot: Snapshot,
    /// The file before this step. `None` if a shallow clone lacks it.
    pub(super) before: Option<Arc<BaselineVersion>>,
    /// The plan for this step, with its verdict in words. `None` if the version before it is missing.
    pub plan: Option<(Plan, Judgement)>,
    /// The interrupted tasks that started under this version.
    pub started_tasks: Vec<Arc<Task>>,
    /// The interrupted tasks that can't resume today because of this step.
    pub blocked_tasks: Vec<Arc<Task>>,
}

impl Milestone {
    /// A milestone that has no plan and no tasks yet.
    pub(super) fn new(
        commit: Option<Commit>,
        snapshot: Snapshot,
        before: Option<Arc<BaselineVersion>>,
    ) -> Self {
        Self { commit, snapshot, before, plan: None, started_tasks: Vec::new(), blocked_tasks: Vec::new() }
    }

    /// The verdict of this step's plan, if it has one.
    pub fn safety(&self) -> Option<Safety> {
        self.plan.as_ref().map(|(_, judgement)| judgement.safety)
    }

    pub(super) fn is_committed(&self) -> bool {
        self.commit.is_some()
    }

    /// Whether this step was committed no later than the task was last updated. It is false if either time
    /// isn't known.
    pub(super) fn predates(&self, task: &Task) -> bool {
        match (&self.commit, task.updated_at) {
            (Some(commit), Some(updated_at)) => commit.time <= updated_at,
            _ => false,
        }
    }
}
