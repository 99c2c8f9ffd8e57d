//! Puts a commit from a merged branch into a catalog's history, which has its [`Milestone`]s (versions) from
//! the oldest to the newest.

use super::merged::{END_OF_TIME, pull_merge};
use super::milestone::Milestone;
use super::timeline::CatalogHistory;

impl CatalogHistory {
    /// Inserts a milestone by its commit's time. The last milestone stands for the file as it is today,
    /// though, so a newer commit from a branch usually goes in front of it.
    pub(super) fn insert_by_time(&mut self, milestone: Milestone) {
        let time = commit_time(&milestone);
        let last_earlier = self.milestones.iter().rposition(|other| commit_time(other) <= time);
        let index = match last_earlier {
            None => 0,
            Some(earlier) if self.must_stay_last(earlier, &milestone) => earlier,
            Some(earlier) => earlier + 1,
        };
        self.milestones.insert(index, milestone);
    }

    /// Whether the milestone at `index` is the last, and `newcomer` may not follow it.
    fn must_stay_last(&self, index: usize, newcomer: &Milestone) -> bool {
        if index + 1 != self.milestones.len() {
            return false;
        }
        let last = &self.milestones[index];
        // A pull comes after the commits that it brought in.
        let is_pull = pull_merge(last).is_some();
        // For example, the newcomer's change was undone in the merge. It must not pass for today's version.
        let newcomer_differs_from_today = !last.snapshot.is_like(&newcomer.snapshot);
        is_pull || newcomer_differs_from_today
    }
}

/// When a milestone was committed. What isn't committed is newer than any commit.
fn commit_time(milestone: &Milestone) -> f64 {
    match &milestone.commit {
        Some(commit) => commit.time,
        None => END_OF_TIME,
    }
}
