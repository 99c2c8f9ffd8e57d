//! Searches the changes that merged branches made to the catalog for the one that blocked a task from
//! resuming, and for the one that the task started under.
//!
//! For example, commit A adds the task's entry, B edits another entry, and C changes the task's entry. The
//! search goes back in time, so it meets C first, which is the culprit. It passes B, and ends at A, which the
//! task started under.
//!
//! A merge shows the changes of the commits that it brings in. If M merges C, the search meets M first and
//! blames it, and then passes the blame on to C.

use super::predictor::ResumePredictor;
use super::versions::Snapshot;
use crate::system::git::SideChange;
use crate::upstream::eigent::resume::{ResumeVerdict, Task};

/// The changes that explain a blocked task, as indices into the changes that were searched.
pub struct TaskTrail {
    /// The change that blocked the task.
    pub culprit: usize,
    /// The change that made the version which the task started under.
    pub started_under: Option<usize>,
}

/// Searches the changes that were committed by the time `until`. `changes` has the newest first. The result
/// is `None` if none of them blocked the task.
pub fn find_trail(
    task: &Task,
    changes: &[SideChange<Snapshot>],
    until: f64,
    predictor: &mut ResumePredictor,
) -> Option<TaskTrail> {
    let mut culprit: Option<usize> = None;
    let mut started_under = None;

    for (index, change) in changes.iter().enumerate() {
        if change.commit.time > until {
            continue;
        }
        match effect_on(task, change, predictor) {
            Effect::Blocks => {
                let is_culprit_final = culprit.is_some_and(|blamed| !changes[blamed].is_merge);
                if !is_culprit_final {
                    culprit = Some(index);
                }
            }
            Effect::StillBlocked => {}
            Effect::StillResumes => started_under = Some(index),
            Effect::LetsResume => {
                started_under = Some(index);
                // After a merge, the search goes on to the commit that it brought in.
                if !change.is_merge {
                    break;
                }
            }
        }
    }
    Some(TaskTrail { culprit: culprit?, started_under })
}

/// What one change does to a task. A task that can't be judged counts as one that resumes.
enum Effect {
    /// The task resumes after the change. Before, it was blocked or there was no file.
    LetsResume,
    /// The task resumes before and after the change.
    StillResumes,
    /// The task resumed before the change, and is blocked after it.
    Blocks,
    /// The task is blocked after the change. Before, it was blocked too or there was no file.
    StillBlocked,
}

fn effect_on(task: &Task, change: &SideChange<Snapshot>, predictor: &mut ResumePredictor) -> Effect {
    let mut resumes_under =
        |snapshot: &Snapshot| predictor.verdict_under(task, snapshot) != Some(ResumeVerdict::Blocked);
    let resumed_before = change.before.as_ref().is_some_and(&mut resumes_under);
    let resumes_after = resumes_under(&change.after);
    match (resumed_before, resumes_after) {
        (false, true) => Effect::LetsResume,
        (true, true) => Effect::StillResumes,
        (true, false) => Effect::Blocks,
        (false, false) => Effect::StillBlocked,
    }
}
