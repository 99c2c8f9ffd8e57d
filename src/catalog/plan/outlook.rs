//! Sorts the change to one entry by what it means for interrupted tasks, so that each case can get its words.
//!
//! An interrupted task is *blocked* from resuming if its entry's *digest*, a hash, changes. *Journals*,
//! Eigent's databases of tasks, show which interrupted tasks there are.

use super::entry::{PlanEntry, ResumeRisk};
use crate::upstream::eigent::resume::ResumeVerdict;

/// What the change to one entry means for the interrupted tasks on its model.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlook {
    /// The journals show this many tasks that it blocks.
    Blocks(usize),
    /// The old entry is a built-in one whose real digest Modelcap doesn't know.
    NotKnown,
    /// It would block tasks, and the journals may not show them all.
    BlocksIfThereAreAny,
    /// The same, for a model that gets its first entry.
    BlocksIfAlreadyUsed,
    /// It blocks no task, even if there are some.
    KeepsTasks,
    /// It would block tasks, but each machine gets it through `modelcap use`, which waits for them to finish.
    MachinesWait,
    /// It would block tasks, but the journals show that there are none.
    JournalsShowNone,
    /// It would block tasks, but no task works on this model today.
    NoTaskCanExist,
}

impl PlanEntry {
    pub(super) fn outlook(&self) -> Outlook {
        if self.resume_risk == ResumeRisk::Known {
            return Outlook::Blocks(self.blocked_task_count.unwrap_or_default());
        }
        if self.is_digest_change_unknown {
            return Outlook::NotKnown;
        }
        match self.resume_risk {
            ResumeRisk::IfThereAreAny => Outlook::BlocksIfThereAreAny,
            ResumeRisk::IfAlreadyUsed => Outlook::BlocksIfAlreadyUsed,
            ResumeRisk::None | ResumeRisk::Known => self.why_no_task_is_at_risk(),
        }
    }

    fn why_no_task_is_at_risk(&self) -> Outlook {
        if !self.would_block_in_general() {
            Outlook::KeepsTasks
        } else if self.is_guarded_by_use {
            Outlook::MachinesWait
        } else if self.could_block_a_task() {
            Outlook::JournalsShowNone
        } else {
            Outlook::NoTaskCanExist
        }
    }

    /// Whether the change would block a task that started under the old entry.
    pub(super) fn would_block_in_general(&self) -> bool {
        self.change.verdict() == ResumeVerdict::Blocked
    }
}
