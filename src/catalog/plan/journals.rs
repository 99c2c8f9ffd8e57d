//! Decides by which interrupted tasks a change to the catalog is judged, and whether some may be missing.
//!
//! A [`Journal`] lists one machine's interrupted tasks. It *counts* if a change is judged by those tasks. It
//! doesn't if it is unusable (a copy over 30 days old, say), or if its machine is *guarded*, which means that
//! `modelcap use` holds a change back there while a task still needs the old entry.
//!
//! Take an unguarded team with two reports, one an hour old and one a week old. Both count, so
//! [`Journals::interrupted_tasks`] has the tasks of both. But the older one may lack recent tasks, so
//! `blind_spot` gives `Outdated`.

use std::path::PathBuf;
use std::sync::Arc;

use super::journal::Journal;
use super::journal::is_reported_as_blocked;
use super::predictions::Predictions;
use crate::base::redact::Shown;
use crate::upstream::eigent::resume::{StoredModel, Task};

/// All the journals around one catalog. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Journals {
    all: Arc<[Journal]>,
    /// The tasks of the journals that count.
    interrupted_tasks: Arc<[Arc<Task>]>,
    /// A sentence for each file in a folder of journals that couldn't be read.
    unreadable: Arc<[Shown]>,
    /// Whose tasks the journals stand for.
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

    /// Why a change might affect tasks that these journals don't show. `None` if they rule that out. If
    /// there are several reasons, the first one below is given.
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

    /// The blind spot of a team that needs journals and has none that counts.
    fn why_none_counts(&self) -> BlindSpot {
        if self.all.is_empty() {
            BlindSpot::NoJournal
        } else if self.all.iter().any(Journal::is_ignored) {
            BlindSpot::Outdated
        } else {
            BlindSpot::NoEigent
        }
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

    /// The tasks that some version of the catalog can keep from resuming.
    pub fn unguarded_tasks(&self) -> Vec<Arc<Task>> {
        let mut tasks = Vec::new();
        for journal in self.usable() {
            let its_tasks = &journal.interrupted_tasks;
            // The guard has failed for a task that its machine's report says can't resume. A copy of a
            // database doesn't say which tasks those are, so all of its tasks are taken.
            if self.coverage.is_guarded(journal) && !journal.is_copy() {
                tasks.extend(its_tasks.iter().filter(|task| is_reported_as_blocked(task)).cloned());
            } else {
                tasks.extend_from_slice(its_tasks);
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
        journal.is_usable() && !self.is_guarded(journal)
    }

    /// Whether this journal's machine gets its catalog through `modelcap use`.
    fn is_guarded(self, journal: &Journal) -> bool {
        self == Self::GuardedByUse && !journal.reads_file_directly
    }
}

/// Why there may be interrupted tasks that no journal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlindSpot {
    /// A journal or report can't be read.
    Unreadable,
    /// There is no journal or report at all.
    NoJournal,
    /// A journal or report is over a day old.
    Outdated,
    /// No report is from a machine that has Eigent.
    NoEigent,
    /// Only this machine's journal was read, and others may use the catalog too.
    OnlyThisMachine,
    /// Some tasks are stored in a layout that Modelcap can't read.
    Unjudged { task_count: usize },
}
