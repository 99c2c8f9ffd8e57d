//! Decides by which interrupted tasks a change to the catalog is judged, and whether some may be missing.
//!
//! A [`Journal`] lists one machine's interrupted tasks. It is this machine's *live* database, a *copy* of a
//! database, or a *report* that `modelcap doctor` wrote. Copies and reports grow old:
//!
//! | Age          | It is      | Its tasks                              |
//! | ------------ | ---------- | -------------------------------------- |
//! | Under a day  | fresh      | are complete                           |
//! | Over a day   | *outdated* | are judged, but newer ones may exist   |
//! | Over 30 days | *ignored*  | aren't judged                          |
//!
//! A journal is *usable* unless it is ignored, or from a machine without Eigent. A usable one *counts*,
//! unless its machine is *guarded*: there `modelcap use` holds a change back while a task still needs the old
//! entry.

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
            // An ignored journal is outdated too, and a newer one would help.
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

    /// The tasks that some version of the catalog may have kept from resuming, even on guarded machines.
    pub fn tasks_at_risk(&self) -> Vec<Arc<Task>> {
        let mut tasks = Vec::new();
        for journal in self.usable() {
            // A guarded machine's tasks are safe, except for any that its report lists as blocked. A copy of
            // a database has no such list.
            let are_safe_unless_listed = self.coverage.is_guarded(journal) && !journal.is_copy();
            for task in &journal.interrupted_tasks {
                if !are_safe_unless_listed || is_reported_as_blocked(task) {
                    tasks.push(task.clone());
                }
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
