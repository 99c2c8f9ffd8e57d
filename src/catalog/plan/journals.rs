//! The journals that were read, and whether there may be interrupted tasks that they don't show.
//!
//! A journal is Eigent's database of tasks. Here it is a machine's live one, a copy of one, or the report
//! that `modelcap doctor` wrote on a laptop. A machine that gets its catalog through `modelcap use` is called
//! guarded, because that command holds a change back while a task there still needs the old entry.
//!
//! A change to the catalog *blocks* an interrupted task if that task can then no longer resume.

use std::path::PathBuf;
use std::sync::Arc;

use super::laptop::Laptop;
use super::predictions::Predictions;
use crate::base::redact::Shown;
use crate::base::text::now;
use crate::upstream::eigent::resume::{ResumeVerdict, StoredModel, Task};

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
    /// Whether its machine is known to read a catalog other than through `modelcap use`.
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
    fn is_copy(&self) -> bool {
        self.laptop.is_none() && self.written_at.is_some()
    }
}

/// Whether a task comes from a report which says that it can't resume on its machine.
pub(super) fn is_reported_as_blocked(task: &Task) -> bool {
    task.reported
        .as_ref()
        .is_some_and(|reported| reported.verdict == ResumeVerdict::Blocked)
}

/// Whose tasks a set of journals stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// They stand for everybody who uses the catalog.
    #[default]
    Everybody,
    /// They stand only for this machine, and others may use the catalog too.
    ThisMachine,
    /// `modelcap use` guards each machine's tasks, so only a machine that reads the file directly counts.
    GuardedByUse,
}

impl Coverage {
    /// Whether a change is judged by this journal's tasks.
    fn counts(self, journal: &Journal) -> bool {
        let is_guarded = self == Self::GuardedByUse && !journal.reads_file_directly;
        journal.is_usable() && !is_guarded
    }
}

/// Why there may be interrupted tasks that no journal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlindSpot {
    /// A journal or report can't be read.
    Unreadable,
    NoJournal,
    /// A journal or report is over a day old.
    Outdated,
    /// No report is from a machine that has Eigent.
    NoEigent,
    /// Only this machine's journal was read, and others may use the catalog too.
    OnlyThisMachine,
    /// Some tasks are stored in a layout that Modelcap can't read.
    Unjudged {
        task_count: usize,
    },
}

/// All the journals around one catalog. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Journals {
    all: Arc<[Journal]>,
    /// The tasks of the journals that count.
    interrupted_tasks: Arc<[Arc<Task>]>,
    /// A sentence for each file in a folder of journals that couldn't be read.
    unreadable: Arc<[Shown]>,
    coverage: Coverage,
    /// How many of the tasks are stored in a layout that Modelcap can't read.
    unjudged_count: usize,
    /// Caches whether tasks resume. All clones share it, so that it lasts from one judged change to the next.
    pub(super) predictions: Arc<Predictions>,
}

impl Journals {
    pub fn new(all: Vec<Journal>, unreadable: Vec<Shown>, coverage: Coverage) -> Self {
        let counted = all.iter().filter(|journal| coverage.counts(journal));
        let interrupted_tasks: Arc<[Arc<Task>]> =
            counted.flat_map(|journal| &journal.interrupted_tasks).cloned().collect();
        let unjudged_count = interrupted_tasks
            .iter()
            .filter(|task| task.stored_model == StoredModel::Unreadable)
            .count();
        Self {
            all: all.into(),
            interrupted_tasks,
            unreadable: unreadable.into(),
            coverage,
            unjudged_count,
            predictions: Arc::default(),
        }
    }

    /// The live journal of the only machine that matters.
    pub fn of_machine(tasks: &[Arc<Task>]) -> Self {
        let journal = Journal::live(PathBuf::new(), tasks.to_vec());
        Self::new(vec![journal], Vec::new(), Coverage::Everybody)
    }

    /// The same journals with only these tasks to judge, for a caller that knows which tasks a change can
    /// affect.
    pub fn narrowed_to(&self, tasks: &[Arc<Task>]) -> Self {
        Self { interrupted_tasks: tasks.into(), ..self.clone() }
    }

    /// Whether any journal was named or found, however old or unreadable.
    pub fn has_any(&self) -> bool {
        !self.all.is_empty() || !self.unreadable.is_empty()
    }

    /// Whether this machine's live journal was read, and no copy or report.
    pub(super) fn has_only_live_journals(&self) -> bool {
        !self.all.is_empty() && self.all.iter().all(|journal| journal.written_at.is_none())
    }

    pub fn all(&self) -> &[Journal] {
        &self.all
    }

    /// The journals that say anything of today's tasks.
    pub fn usable(&self) -> impl Iterator<Item = &Journal> {
        self.all.iter().filter(|journal| journal.is_usable())
    }

    /// The journals by whose tasks a change is judged: the usable ones, except those of guarded machines.
    pub fn counted(&self) -> impl Iterator<Item = &Journal> {
        self.all.iter().filter(|journal| self.coverage.counts(journal))
    }

    pub(super) fn has_counted(&self) -> bool {
        self.counted().next().is_some()
    }

    /// The tasks by which a change is judged.
    pub fn interrupted_tasks(&self) -> &[Arc<Task>] {
        &self.interrupted_tasks
    }

    /// The tasks that some version of the catalog can block.
    pub fn unguarded_tasks(&self) -> Vec<Arc<Task>> {
        let mut tasks = Vec::new();
        for journal in self.usable() {
            let its_tasks = &journal.interrupted_tasks;
            let is_unguarded = self.coverage.counts(journal);
            // A copy of a database doesn't say which tasks are blocked, so any of them may be.
            if is_unguarded || journal.is_copy() {
                tasks.extend_from_slice(its_tasks);
            } else {
                // A guarded machine gives only the tasks that its report says are blocked all the same.
                tasks.extend(its_tasks.iter().filter(|task| is_reported_as_blocked(task)).cloned());
            }
        }
        tasks
    }

    /// Whether `modelcap use` guards the tasks of every machine, as far as is known.
    pub fn is_every_machine_guarded(&self) -> bool {
        self.coverage == Coverage::GuardedByUse && !self.has_counted()
    }

    pub(super) fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// A sentence for each file in a folder of journals that couldn't be read.
    pub fn unreadable(&self) -> &[Shown] {
        &self.unreadable
    }

    /// Why a change might block tasks that these journals don't show. `None` if they rule that out.
    pub(super) fn blind_spot(&self) -> Option<BlindSpot> {
        // A team whose machines are guarded can do without journals.
        let needs_journals = self.coverage != Coverage::GuardedByUse;

        let is_needed_file_unreadable = needs_journals && !self.unreadable.is_empty();
        if is_needed_file_unreadable || self.counted().any(Journal::lacks_tasks) {
            return Some(BlindSpot::Unreadable);
        }
        if needs_journals && !self.has_counted() {
            return Some(self.why_none_counts());
        }
        if self.counted().any(Journal::is_outdated) {
            return Some(BlindSpot::Outdated);
        }
        if self.coverage == Coverage::ThisMachine {
            return Some(BlindSpot::OnlyThisMachine);
        }
        if self.unjudged_count > 0 {
            return Some(BlindSpot::Unjudged { task_count: self.unjudged_count });
        }
        None
    }

    fn why_none_counts(&self) -> BlindSpot {
        if self.all.is_empty() {
            BlindSpot::NoJournal
        } else if self.all.iter().any(Journal::is_ignored) {
            BlindSpot::Outdated
        } else {
            BlindSpot::NoEigent
        }
    }
}
