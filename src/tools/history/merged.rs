//! Looking into merged branches. After a `git pull`, the versions that the team had are on the merge's second parent.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::versions::Snapshot;
use super::{History, Milestone};
use crate::system::git::SideChange;
use crate::upstream::eigent::resume::{Task, Verdict};

/// Positions in the list of changes.
struct SideStory {
    culprit: usize,
    /// The change that made the version which the task started under.
    origin: Option<usize>,
}

fn is_pull_merge(milestone: &Milestone) -> bool {
    milestone.commit.as_ref().is_some_and(|commit| commit.is_pull_merge())
}

impl History {
    pub(super) fn needs_merged_branches(&self) -> bool {
        self.unexplained.iter().any(|run| run.attempt().is_some())
            || self
                .milestones
                .iter()
                .any(|milestone| is_pull_merge(milestone) && !milestone.blocks.is_empty())
    }

    /// Adds the commits of merged branches that explain a task. `changes` has the newest first.
    pub(super) fn follow_merged_branches(&mut self, changes: &[SideChange<Snapshot>]) {
        let mut added = BTreeMap::new();
        for run in std::mem::take(&mut self.unexplained) {
            match self.side_story(&run, changes, f64::MAX) {
                Some(story) => {
                    if let Some(origin) = story.origin {
                        self.milestone_for(origin, changes, &mut added).started.push(run.clone());
                    }
                    self.milestone_for(story.culprit, changes, &mut added).blocks.push(run);
                }
                None => self.unexplained.push(run),
            }
        }
        for at in 0..self.milestones.len() {
            let Some(merged_at) = self.milestones[at]
                .commit
                .as_ref()
                .filter(|commit| commit.is_pull_merge())
                .map(|commit| commit.time)
            else {
                continue;
            };
            for run in std::mem::take(&mut self.milestones[at].blocks) {
                match self.side_story(&run, changes, merged_at) {
                    Some(story) if !changes[story.culprit].is_merge => {
                        self.milestone_for(story.culprit, changes, &mut added).blocks.push(run)
                    }
                    _ => self.milestones[at].blocks.push(run),
                }
            }
        }
        for milestone in added.into_values().rev() {
            self.insert_by_time(milestone);
        }
    }

    fn side_story(
        &mut self,
        run: &Arc<Task>,
        changes: &[SideChange<Snapshot>],
        until: f64,
    ) -> Option<SideStory> {
        let (mut culprit, mut origin) = (None, None);
        for (at, change) in changes.iter().enumerate().filter(|(_, change)| change.commit.time <= until) {
            let mut resumes = |snapshot| self.verdicts.under(run, snapshot) != Some(Verdict::Blocked);
            match (change.before.as_ref().is_some_and(&mut resumes), resumes(&change.after)) {
                // A merge only repeats what an older commit did, if there is one.
                (true, false) if culprit.is_none_or(|known: usize| changes[known].is_merge) => {
                    culprit = Some(at)
                }
                (false, true) if !change.is_merge => {
                    origin = Some(at);
                    break;
                }
                (_, true) => origin = Some(at),
                _ => {}
            }
        }
        Some(SideStory { culprit: culprit?, origin })
    }

    fn milestone_for<'a>(
        &'a mut self,
        at: usize,
        changes: &[SideChange<Snapshot>],
        added: &'a mut BTreeMap<usize, Milestone>,
    ) -> &'a mut Milestone {
        let change = &changes[at];
        if let Some(known) = self
            .milestones
            .iter_mut()
            .find(|milestone| milestone.commit.as_ref() == Some(&change.commit))
        {
            return known;
        }
        let before = change.before.as_ref().map_or(&self.built_in, |before| &before.version).clone();
        added.entry(at).or_insert_with(|| {
            Milestone::new(Some(change.commit.clone()), change.after.clone(), Some(before))
        })
    }

    /// The last milestone must stay the file as it is.
    fn insert_by_time(&mut self, milestone: Milestone) {
        let time = |milestone: &Milestone| milestone.commit.as_ref().map_or(f64::MAX, |commit| commit.time);
        let mut at = self
            .milestones
            .iter()
            .rposition(|other| time(other) <= time(&milestone))
            .map_or(0, |at| at + 1);
        if let Some(last) = self.milestones.last()
            && at == self.milestones.len()
            && (is_pull_merge(last) || !last.snapshot.is_like(&milestone.snapshot))
        {
            at -= 1;
        }
        self.milestones.insert(at, milestone);
    }
}
