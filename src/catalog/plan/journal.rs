//! One machine's interrupted tasks, and how far that list can be trusted.
//!
//! A *journal* is Eigent's database of tasks. A [`Journal`] is read from one of three things: a machine's
//! live database, a copy of one, or the report that `modelcap doctor` wrote on a laptop. The last two age.
//! A copy that is over a day old is *outdated*: its tasks are judged, but it may lack newer ones. After 30
//! days it is *ignored*.

use std::path::PathBuf;
use std::sync::Arc;

use super::laptop::Laptop;
use crate::base::text::now;
use crate::upstream::eigent::resume::{ResumeVerdict, Task};

const SECONDS_PER_DAY: f64 = 24.0 * 3600.0;
const OUTDATED_AFTER_DAYS: f64 = 1.0;
const IGNORED_AFTER_DAYS: f64 = 30.0;

/// The interrupted tasks of one machine.
#[derive(Clone, Debug)]
pub struct Journal {
    pub path: PathBuf,
    pub interrupted_tasks: Vec<Arc<Task>>,
    /// When the copy or report was written, in Unix seconds. `None` for a live journal, which is never out of
    /// date.
    pub written_at: Option<f64>,
    /// What a report says of its machine. `None` if this is no report.
    pub laptop: Option<Laptop>,
    /// Whether its machine's Eigent is known to read the team's file itself, so that every edit reaches it at
    /// once. The safer way is `modelcap use`, which copies a change only when no task there needs the old
    /// entry.
    pub reads_file_directly: bool,
}

impl Journal {
    /// The journal that a machine's Eigent is writing to.
    pub fn live(path: PathBuf, tasks: Vec<Arc<Task>>) -> Self {
        Self { path, interrupted_tasks: tasks, written_at: None, laptop: None, reads_file_directly: false }
    }

    /// Whether it is too old to be taken as complete. A copy lacks the tasks that were interrupted since.
    pub(super) fn is_outdated(&self) -> bool {
        self.is_older_than(OUTDATED_AFTER_DAYS)
    }

    /// Whether it is so old that its tasks aren't judged at all.
    pub fn is_ignored(&self) -> bool {
        self.is_older_than(IGNORED_AFTER_DAYS)
    }

    fn is_older_than(&self, days: f64) -> bool {
        self.written_at.is_some_and(|time| now() - time > days * SECONDS_PER_DAY)
    }

    /// Whether it says anything of today's tasks.
    pub fn is_usable(&self) -> bool {
        if self.is_ignored() {
            return false;
        }
        match &self.laptop {
            // A report with no trace of Eigent may just be from the wrong user account. `is_set_up` means
            // that the account's `.env` names a catalog, so the account is the right one.
            Some(laptop) => laptop.has_eigent || laptop.is_set_up,
            None => true,
        }
    }

    /// Whether it is a report from a machine whose journal couldn't be read.
    pub fn lacks_tasks(&self) -> bool {
        self.laptop.as_ref().is_some_and(|laptop| !laptop.are_tasks_known)
    }

    /// Whether it is a copy of Eigent's database, and neither a live journal nor a report.
    pub(super) fn is_copy(&self) -> bool {
        self.laptop.is_none() && self.written_at.is_some()
    }
}

/// Whether a task comes from a report which says that it can't resume on its machine.
pub(super) fn is_reported_as_blocked(task: &Task) -> bool {
    task.reported
        .as_ref()
        .is_some_and(|reported| reported.verdict == ResumeVerdict::Blocked)
}
