//! Finds, for each interrupted task, the version of the catalog that it started under and the version that
//! blocked it. A task stores a digest (a fingerprint) of its model's entry, and is blocked from resuming once
//! that digest has changed.
//!
//! A milestone is one version of the catalog. The milestones go oldest first, and the last is today's file.
//! They follow only git's first-parent line, on which a merge is a single change. The module `merged` then
//! looks into the merged branches.

use foldhash::HashMap;

use super::milestone::Milestone;
use super::timeline::CatalogHistory;
use crate::upstream::eigent::resume::{ResumeVerdict, Task};

/// Which milestone is to blame for a task.
enum Blame {
    /// The task resumes today.
    NotBlocked,
    /// The milestone with this index blocked the task.
    BlockedAt(usize),
    /// The task resumes under none of the versions.
    Unexplained,
}

/// How a task fares through the history.
struct Trace {
    /// The task's verdict under each milestone. `None` if it can't be judged.
    verdicts: Vec<Option<ResumeVerdict>>,
    blame: Blame,
}

impl CatalogHistory {
    /// Adds each task to the milestone that it started under. A blocked task is also added to the milestone
    /// that blocks it, or else to `unexplained_tasks`.
    pub(super) fn assign_tasks(&mut self) {
        let tasks = self.interrupted_tasks.clone();
        // Tasks that stored the same facts about their model, and are on the same release, share one trace.
        let mut traces = HashMap::default();
        for task in &tasks {
            let trace = traces
                .entry((&task.stored_model, task.release))
                .or_insert_with(|| self.trace(task));

            if let Some(index) = starting_milestone(task, &trace.verdicts, &self.milestones) {
                self.milestones[index].started_tasks.push(task.clone());
            }
            match trace.blame {
                Blame::NotBlocked => {}
                Blame::BlockedAt(index) => self.milestones[index].blocked_tasks.push(task.clone()),
                Blame::Unexplained => self.unexplained_tasks.push(task.clone()),
            }
        }
    }

    fn trace(&mut self, task: &Task) -> Trace {
        let verdicts = self.predictor.verdict_per_milestone(task, &self.milestones);
        let blame = self.blame(task, &verdicts);
        Trace { verdicts, blame }
    }

    /// Blames the milestone that follows the last one under which the task isn't blocked.
    ///
    /// The verdicts go by each version's valid entries, even if Eigent rejects that version, so that a slip
    /// of syntax which was fixed later doesn't take the blame.
    fn blame(&self, task: &Task, verdicts: &[Option<ResumeVerdict>]) -> Blame {
        let Some(last_good) = verdicts.iter().rposition(|verdict| *verdict != Some(ResumeVerdict::Blocked))
        else {
            // Every milestone blocks the task. The first is to blame if the task started on Eigent's built-in
            // catalog, before the file existed. A shallow clone (`is_cut_short`) can't show that.
            let started_on_built_in =
                !self.is_cut_short && !self.predictor.is_blocked(task, &self.built_in.checked.valid_entries);
            return if started_on_built_in { Blame::BlockedAt(0) } else { Blame::Unexplained };
        };
        if last_good + 1 < verdicts.len() {
            return Blame::BlockedAt(last_good + 1);
        }

        // Today's entries let the task resume, so it is blocked only if Eigent rejects today's file.
        let newest_first = self.milestones.iter().rev();
        let rejected_count = newest_first.take_while(|milestone| milestone.snapshot.is_rejected()).count();
        if rejected_count == 0 {
            return Blame::NotBlocked;
        }
        let first_rejected = self.milestones.len() - rejected_count;
        Blame::BlockedAt(first_rejected)
    }
}

/// The index of the milestone that a task most likely started under.
///
/// Of the milestones that have the task's digest, this is the last that was committed before the task's last
/// update. If none was, it is the first of them.
fn starting_milestone(
    task: &Task,
    verdicts: &[Option<ResumeVerdict>],
    milestones: &[Milestone],
) -> Option<usize> {
    let has_digest = |index: usize| verdicts[index] == Some(ResumeVerdict::Resumes);
    let last_before_update =
        (0..verdicts.len()).rfind(|&index| has_digest(index) && milestones[index].predates(task));
    last_before_update.or_else(|| (0..verdicts.len()).find(|&index| has_digest(index)))
}
