//! Looks into merged branches for the commits that blocked tasks.
//!
//! A history follows git's first parents, so a merged branch is one change in it. That can hide the real
//! cause: after a `git pull`, the versions that the team had are on the merge's second parent. The commits of
//! such a branch that explain a task are added to the history as milestones.
//!
//! A [`Milestone`] is one version of the catalog in the history. A task is *blocked* from resuming once the
//! digest (the hash) of its model's entry has changed, and it is *unexplained* if no milestone can be blamed
//! for that.

use std::collections::BTreeMap;

use super::milestone::Milestone;
use super::predictor::ResumePredictor;
use super::timeline::CatalogHistory;
use super::versions::Snapshot;
use crate::system::git::{Commit, SideChange};
use crate::upstream::eigent::resume::{ResumeVerdict, Task};

/// A time that is later than that of any commit.
const END_OF_TIME: f64 = f64::MAX;

/// The changes on the merged branches, and the milestones that have been made for some of them.
struct Branches<'a> {
    /// The changes, the newest first.
    changes: &'a [SideChange<Snapshot>],
    /// The milestones that aren't in the history yet, by the index of their change.
    new_milestones: BTreeMap<usize, Milestone>,
}

/// The changes that explain a blocked task, as indices into [`Branches::changes`].
struct TaskTrail {
    /// The change that blocked the task.
    culprit: usize,
    /// The change that made the version which the task started under.
    started_under: Option<usize>,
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
            let Some(trail) = find_trail(&task, branches.changes, END_OF_TIME, &mut self.predictor) else {
                self.unexplained_tasks.push(task);
                continue;
            };
            if let Some(started_under) = trail.started_under {
                self.milestone_for(started_under, branches).started_tasks.push(task.clone());
            }
            self.milestone_for(trail.culprit, branches).blocked_tasks.push(task);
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
            if let Some(trail) = find_trail(&task, branches.changes, merged_at, &mut self.predictor)
                && !branches.changes[trail.culprit].is_merge
            {
                self.milestone_for(trail.culprit, branches).blocked_tasks.push(task);
            } else {
                self.milestones[milestone_index].blocked_tasks.push(task);
            }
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

    /// Inserts a milestone after the last one that is as old as it or older.
    fn insert_by_time(&mut self, milestone: Milestone) {
        let time = commit_time(&milestone);
        let mut index = match self.milestones.iter().rposition(|other| commit_time(other) <= time) {
            Some(last_earlier) => last_earlier + 1,
            None => 0,
        };

        // The last milestone must stay the file as it is, so only a version with the same digests may follow
        // it. A pull must also come after what it brought in.
        if index == self.milestones.len()
            && let Some(last) = self.milestones.last()
        {
            let must_stay_last = pull_merge(last).is_some() || !last.snapshot.is_like(&milestone.snapshot);
            if must_stay_last {
                index -= 1;
            }
        }
        self.milestones.insert(index, milestone);
    }
}

/// Goes back through the changes that were committed by the time `until`, to find the one that blocked a task
/// and the one that it started under. `None` if none of them blocked it.
///
/// For example, commit A adds the task's entry, B edits another entry, and C changes the task's entry. The
/// search meets C first, which is the culprit. It passes B, and ends at A, which the task started under.
fn find_trail(
    task: &Task,
    changes: &[SideChange<Snapshot>],
    until: f64,
    predictor: &mut ResumePredictor,
) -> Option<TaskTrail> {
    let mut resumes_under =
        |snapshot| predictor.verdict_under(task, snapshot) != Some(ResumeVerdict::Blocked);
    let mut culprit: Option<usize> = None;
    let mut started_under = None;

    for (index, change) in changes.iter().enumerate() {
        if change.commit.time > until {
            continue;
        }
        let resumed_before = match &change.before {
            Some(snapshot) => resumes_under(snapshot),
            None => false,
        };
        let resumes_after = resumes_under(&change.after);

        if resumes_after {
            // An older change replaces this one, unless this one made the task's digest. A merge may only
            // repeat what an older commit did, so the search goes on past it.
            started_under = Some(index);
            let introduced_the_digest = !resumed_before && !change.is_merge;
            if introduced_the_digest {
                break;
            }
        } else if resumed_before {
            // This change took the task from resuming to blocked. The newest such change is the culprit, but
            // a merge gives way to an older one.
            let takes_the_blame = match culprit {
                None => true,
                Some(newer) => changes[newer].is_merge,
            };
            if takes_the_blame {
                culprit = Some(index);
            }
        }
    }
    Some(TaskTrail { culprit: culprit?, started_under })
}

/// The milestone's commit, if it is a merge that `git pull` made.
fn pull_merge(milestone: &Milestone) -> Option<&Commit> {
    milestone.commit.as_ref().filter(|commit| commit.is_pull_merge())
}

/// When a milestone was committed. What isn't committed is newer than any commit.
fn commit_time(milestone: &Milestone) -> f64 {
    match &milestone.commit {
        Some(commit) => commit.time,
        None => END_OF_TIME,
    }
}
