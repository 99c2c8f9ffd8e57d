//! Searches the changes that merged branches made to the catalog for the one that blocked a task from
//! resuming, and for the one that the task started under.
//!
//! For example, commit A adds the task's entry, B edits another entry, and C changes the task's entry. Going
//! back in time, C is the first that blocks the task, so it is the *culprit*. A is the oldest under which the
//! task resumes, so it started there.
//!
//! A merge repeats the changes of the commits that it brings in. So an ordinary commit is blamed before a
//! merge.

use super::predictor::ResumePredictor;
use super::versions::Snapshot;
use crate::system::git::SideChange;
use crate::upstream::eigent::resume::{ResumeVerdict, Task};

/// The changes that explain a blocked task, as indices into the changes that were searched.
pub struct TaskTrail {
    /// The change that blocked the task.
    pub culprit_index: usize,
    /// The change that made the version which the task started under.
    pub started_under_index: Option<usize>,
}

/// `changes` has the newest first, and those after the time `until` are left out. The result is `None` if
/// none of them blocked the task.
pub fn find_trail(
    task: &Task,
    changes: &[SideChange<Snapshot>],
    until: f64,
    predictor: &mut ResumePredictor,
) -> Option<TaskTrail> {
    let mut steps = Vec::new();
    for (index, change) in changes.iter().enumerate() {
        if change.commit.time > until {
            continue;
        }
        let effect = effect_on(task, change, predictor);
        steps.push(Step { index, effect, is_merge: change.is_merge });

        // This commit made the version that the task needs, so nothing older concerns the task.
        if effect == Effect::LetsResume && !change.is_merge {
            break;
        }
    }
    Some(TaskTrail { culprit_index: culprit(&steps)?, started_under_index: oldest_that_resumes(&steps) })
}

/// One change that the search has passed.
struct Step {
    index: usize,
    effect: Effect,
    is_merge: bool,
}

/// The newest ordinary commit that blocks the task. If only merges do, it is the oldest of those.
fn culprit(steps: &[Step]) -> Option<usize> {
    let blocking: Vec<&Step> = steps.iter().filter(|step| step.effect == Effect::Blocks).collect();
    let ordinary = blocking.iter().find(|step| !step.is_merge);
    Some(ordinary.or(blocking.last())?.index)
}

fn oldest_that_resumes(steps: &[Step]) -> Option<usize> {
    let resumes_after = |step: &&Step| matches!(step.effect, Effect::LetsResume | Effect::StillResumes);
    Some(steps.iter().rfind(resumes_after)?.index)
}

/// What one change does to a task. A task that can't be judged counts as one that resumes.
#[derive(Clone, Copy, PartialEq)]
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
