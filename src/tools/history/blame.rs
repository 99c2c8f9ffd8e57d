//! Finds, for each interrupted task, the version of the catalog that it started under and the version that
//! blocked it. A task stores a digest (a fingerprint) of its model's entry, and is blocked from resuming once
//! that digest has changed.
//!
//! A *milestone* is one version of the catalog. The milestones go oldest first, and the last is today's file.
//! For example, if a task's verdicts under four milestones are `Blocked`, `Resumes`, `Blocked` and `Blocked`,
//! it started under the second, and the third is to blame.
//!
//! A merged branch is a single milestone here. The module `merged` looks into such branches afterwards.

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
        // The verdicts go by each version's valid entries, even if Eigent rejects that version, so that a
        // slip of syntax which was fixed later doesn't take the blame.
        let verdicts = self.predictor.verdict_per_milestone(task, &self.milestones);
        let blame = match blocked_since(&verdicts) {
            BlockedSince::Always => self.blame_when_always_blocked(task),
            BlockedSince::Milestone(index) => Blame::BlockedAt(index),
            BlockedSince::NotToday => self.blame_for_rejected_file(),
        };
        Trace { verdicts, blame }
    }

    /// For a task that every milestone blocks. The first is to blame if the task started on Eigent's built-in
    /// catalog, before the file existed.
    fn blame_when_always_blocked(&self, task: &Task) -> Blame {
        // In a shallow clone, the file may be older than the first milestone.
        if self.is_cut_short {
            return Blame::Unexplained;
        }
        let built_in_catalog = &self.built_in.checked.valid_entries;
        if self.predictor.is_blocked(task, built_in_catalog) {
            return Blame::Unexplained;
        }
        Blame::BlockedAt(0)
    }

    /// For a task that today's entries don't block. It is still blocked if Eigent rejects today's file, and
    /// then the milestone since which the file has been rejected is to blame.
    fn blame_for_rejected_file(&self) -> Blame {
        let newest_first = self.milestones.iter().rev();
        let rejected_count = newest_first.take_while(|milestone| milestone.snapshot.is_rejected()).count();
        if rejected_count == 0 {
            return Blame::NotBlocked;
        }
        let first_rejected = self.milestones.len() - rejected_count;
        Blame::BlockedAt(first_rejected)
    }
}

/// Since when the catalog's entries have blocked a task without a break.
enum BlockedSince {
    /// Every milestone blocks it.
    Always,
    /// The milestone with this index and all later ones block it, and the one before doesn't.
    Milestone(usize),
    /// Today's entries aren't known to block it.
    NotToday,
}

fn blocked_since(verdicts: &[Option<ResumeVerdict>]) -> BlockedSince {
    let last_unblocked = verdicts.iter().rposition(|verdict| *verdict != Some(ResumeVerdict::Blocked));
    match last_unblocked {
        None => BlockedSince::Always,
        Some(index) if index + 1 == verdicts.len() => BlockedSince::NotToday,
        Some(index) => BlockedSince::Milestone(index + 1),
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
    let with_digest = (0..verdicts.len()).filter(|&index| verdicts[index] == Some(ResumeVerdict::Resumes));
    let last_before_update = with_digest.clone().rfind(|&index| milestones[index].predates(task));
    last_before_update.or_else(|| with_digest.min())
}
