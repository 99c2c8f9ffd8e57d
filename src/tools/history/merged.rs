//! Looks into merged branches for the commits that blocked tasks.
//!
//! A history follows git's first parents, so a merged branch is one change in it, which can hide the real
//! cause. For example, Ann commits a change to an entry, and Bob's `git pull` merges it. His history blames
//! the merge for the tasks that no longer resume. This file adds Ann's commit to the history, and moves those
//! tasks to it.
//!
//! A [`Milestone`] is one version of the catalog in the history. A task is *blocked* from resuming once the
//! digest (the hash) of its model's entry has changed, and it is *unexplained* if no milestone can be blamed
//! for that. A task's *trail* is the change that blocked it, with the change that it started under.

use std::collections::BTreeMap;

use super::milestone::Milestone;
use super::task_trail::find_trail;
use super::timeline::CatalogHistory;
use super::versions::Snapshot;
use crate::system::git::{Commit, SideChange};

/// A time that is later than that of any commit.
pub(super) const END_OF_TIME: f64 = f64::MAX;

/// The changes on the merged branches, and the milestones that have been made for some of them.
struct Branches<'a> {
    /// The changes, the newest first.
    changes: &'a [SideChange<Snapshot>],
    /// The milestones that aren't in the history yet, by the index of their change.
    new_milestones: BTreeMap<usize, Milestone>,
}

impl CatalogHistory {
    /// Whether the merged branches may explain some task better than the first parents do.
    pub(super) fn needs_merged_branches(&self) -> bool {
        // Only a task with an `attempt`, which holds a digest in Eigent's current format, can be traced to a
        // version.
        let has_traceable_task = self.unexplained_tasks.iter().any(|task| task.attempt().is_some());
        let blames_a_pull = self
            .milestones
            .iter()
            .any(|milestone| pull_merge(milestone).is_some() && !milestone.blocked_tasks.is_empty());
        has_traceable_task || blames_a_pull
    }

    /// Adds the commits of merged branches that explain a task. `changes` has the newest first.
    pub(super) fn follow_merged_branches(&mut self, changes: &[SideChange<Snapshot>]) {
        let mut branches = Branches { changes, new_milestones: BTreeMap::new() };
        self.blame_unexplained_tasks(&mut branches);
        for index in 0..self.milestones.len() {
            self.pass_on_blame_of_pull(index, &mut branches);
        }

        let oldest_first = branches.new_milestones.into_values().rev();
        for milestone in oldest_first {
            self.insert_by_time(milestone);
        }
    }

    /// Assigns each unexplained task to the changes that explain it, if there are any.
    fn blame_unexplained_tasks(&mut self, branches: &mut Branches) {
        for task in std::mem::take(&mut self.unexplained_tasks) {
            // The predictor says whether a task resumes under a version, and caches that.
            let until = END_OF_TIME;
            let Some(trail) = find_trail(&task, branches.changes, until, &mut self.predictor) else {
                self.unexplained_tasks.push(task);
                continue;
            };
            if let Some(started_under_index) = trail.started_under_index {
                self.milestone_for(started_under_index, branches)
                    .started_tasks
                    .push(task.clone());
            }
            self.milestone_for(trail.culprit_index, branches).blocked_tasks.push(task);
        }
    }

    /// If a milestone is the merge of a `git pull`, moves each task that it blocks to the pulled commit that
    /// really blocked the task.
    fn pass_on_blame_of_pull(&mut self, milestone_index: usize, branches: &mut Branches) {
        let Some(merge) = pull_merge(&self.milestones[milestone_index]) else {
            return;
        };
        let merged_at = merge.time;

        for task in std::mem::take(&mut self.milestones[milestone_index].blocked_tasks) {
            let trail = find_trail(&task, branches.changes, merged_at, &mut self.predictor);
            let blamed = match trail {
                Some(trail) if !branches.changes[trail.culprit_index].is_merge => {
                    self.milestone_for(trail.culprit_index, branches)
                }
                // No ordinary commit blocked the task, so the pull keeps the blame.
                _ => &mut self.milestones[milestone_index],
            };
            blamed.blocked_tasks.push(task);
        }
    }

    /// The milestone for a change's commit. It is made if neither the history nor `branches` has it yet.
    fn milestone_for<'a>(&'a mut self, change_index: usize, branches: &'a mut Branches) -> &'a mut Milestone {
        let change = &branches.changes[change_index];
        for milestone in &mut self.milestones {
            if milestone.commit.as_ref() == Some(&change.commit) {
                return milestone;
            }
        }

        // Before the file existed, Eigent used its built-in catalog.
        let before = match &change.before {
            Some(snapshot) => snapshot.version.clone(),
            None => self.built_in.clone(),
        };
        branches.new_milestones.entry(change_index).or_insert_with(|| {
            Milestone::new(Some(change.commit.clone()), change.after.clone(), Some(before))
        })
    }
}

/// The milestone's commit, if it is a merge that `git pull` made.
pub(super) fn pull_merge(milestone: &Milestone) -> Option<&Commit> {
    milestone.commit.as_ref().filter(|commit| commit.is_pull_merge())
}
