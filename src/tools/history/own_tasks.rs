//! This machine's tasks, where nobody has named its journal.

use std::sync::Arc;

use super::Milestone;
use crate::base::redact::Shown;
use crate::system::deployed::in_use;
use crate::system::setup::Setup;
use crate::upstream::eigent::resume::{Task, Verdict};

pub struct OwnTasks {
    pub runs: Vec<Arc<Task>>,
    /// Why they aren't known, as a sentence.
    pub gap: Option<Shown>,
}

impl OwnTasks {
    /// Those that aren't `known` already, and that the file's history may have a bearing on.
    pub fn find(setup: &Setup, known: &[Arc<Task>], milestones: &[Milestone]) -> Self {
        let local = setup.local();
        let here = setup.clone().for_machine(local);
        let (versions, _) = in_use(&local.home.configuration(&local.installation), here.rules());
        let has_a_version = versions.iter().any(|in_use| {
            !in_use.is_built_in
                && milestones
                    .iter()
                    .any(|milestone| milestone.snapshot.catalog().has_digests_of(&in_use.checked.preview))
        });
        // Where the machine follows this file, the setup has all the tasks that the file can block.
        let is_at_risk = has_a_version && !setup.is_used_here() && !setup.journals().is_all_by_use();
        let is_blocked_here = |run: &Task| {
            versions
                .iter()
                .all(|in_use| run.predict(in_use.checked.accepted(), here.rules()) == Some(Verdict::Blocked))
        };
        // This machine's report may be among the team's.
        let is_known =
            |run: &Task| known.iter().any(|other| other.id == run.id && other.pinned == run.pinned);
        let runs = here
            .journals()
            .runs()
            .iter()
            .filter(|run| !is_known(run) && (is_at_risk || is_blocked_here(run)));
        let gap = if setup.unread_own_journal().is_some() { None } else { here.unread_own_journal() };
        Self { runs: runs.cloned().collect(), gap }
    }
}
