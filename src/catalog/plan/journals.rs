//! The journals that were read, and whether they rule out further interrupted tasks.

use std::path::PathBuf;
use std::sync::Arc;

use super::predictions::Predictions;
use crate::base::redact::Shown;
use crate::base::text::now;

use super::laptops::Laptop;
use crate::upstream::eigent::resume::{Pinned, Task, Verdict};

const DAY_SECONDS: f64 = 24.0 * 3600.0;
const IGNORED_AFTER_DAYS: f64 = 30.0;

#[derive(Clone, Debug)]
pub struct Journal {
    pub path: PathBuf,
    pub runs: Vec<Arc<Task>>,
    /// Unix seconds. `None` for a machine's own, which is never out of date.
    pub written_at: Option<f64>,
    /// Set if it is one of doctor's reports.
    pub laptop: Option<Laptop>,
    /// Its machine is known to read a catalog other than through `modelcap use`.
    pub reads_file_directly: bool,
}

impl Journal {
    /// A machine's own.
    pub fn live(path: PathBuf, runs: Vec<Arc<Task>>) -> Self {
        Self { path, runs, written_at: None, laptop: None, reads_file_directly: false }
    }

    /// A copy says nothing of the tasks that were interrupted since.
    pub(super) fn is_outdated(&self) -> bool {
        self.is_older_than(1.0)
    }

    pub fn is_ignored(&self) -> bool {
        self.is_older_than(IGNORED_AFTER_DAYS)
    }

    /// Whether it says anything of today's tasks. A home with no trace of Eigent may just be the wrong account.
    pub fn is_usable(&self) -> bool {
        !self.is_ignored() && self.laptop.as_ref().is_none_or(|laptop| laptop.has_eigent || laptop.is_set_up)
    }

    pub fn lacks_tasks(&self) -> bool {
        self.laptop.as_ref().is_some_and(|laptop| !laptop.are_tasks_known)
    }

    fn is_older_than(&self, days: f64) -> bool {
        self.written_at.is_some_and(|time| now() - time > days * DAY_SECONDS)
    }
}

/// Whose tasks some journals stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// Everybody who uses the catalog.
    #[default]
    Everybody,
    /// This machine, and others may use the catalog too.
    ThisMachine,
    /// `modelcap use` guards each machine's tasks, so only a machine that reads the file directly counts.
    ByUse,
}

impl Coverage {
    fn counts(self, journal: &Journal) -> bool {
        journal.is_usable() && (self != Self::ByUse || journal.reads_file_directly)
    }
}

/// Why there may be interrupted tasks that no journal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlindSpot {
    Unreadable,
    NoJournal,
    Outdated,
    NoEigent,
    OnlyThisMachine,
    Unjudged(usize),
}

/// A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Journals {
    all: Arc<[Journal]>,
    /// Those of the journals that count.
    runs: Arc<[Arc<Task>]>,
    /// A sentence for each file in a folder of journals that could not be read.
    unreadable: Arc<[Shown]>,
    coverage: Coverage,
    unjudged: usize,
    pub(super) predictions: Arc<Predictions>,
}

impl Journals {
    pub fn new(all: Vec<Journal>, unreadable: Vec<Shown>, coverage: Coverage) -> Self {
        let counted = all.iter().filter(|journal| coverage.counts(journal));
        let runs: Arc<[Arc<Task>]> = counted.flat_map(|journal| &journal.runs).cloned().collect();
        let unjudged = runs.iter().filter(|run| run.pinned == Pinned::Unreadable).count();
        Self {
            all: all.into(),
            runs,
            unreadable: unreadable.into(),
            coverage,
            unjudged,
            predictions: Arc::default(),
        }
    }

    /// The journal of the only machine that matters.
    pub fn of_machine(runs: &[Arc<Task>]) -> Self {
        Self::new(vec![Journal::live(PathBuf::new(), runs.to_vec())], Vec::new(), Coverage::Everybody)
    }

    /// The same journals, for a caller that knows which of their tasks a change can affect.
    pub fn narrowed_to(&self, runs: &[Arc<Task>]) -> Self {
        Self { runs: runs.into(), ..self.clone() }
    }

    /// Whether any was named or found, however old or unreadable.
    pub fn has_any(&self) -> bool {
        !self.all.is_empty() || !self.unreadable.is_empty()
    }

    pub(super) fn is_only_this_machines(&self) -> bool {
        !self.all.is_empty() && self.all.iter().all(|journal| journal.written_at.is_none())
    }

    pub fn all(&self) -> &[Journal] {
        &self.all
    }

    pub fn usable(&self) -> impl Iterator<Item = &Journal> {
        self.all.iter().filter(|journal| journal.is_usable())
    }

    /// Those whose tasks a change is judged by.
    pub fn counted(&self) -> impl Iterator<Item = &Journal> {
        self.all.iter().filter(|journal| self.coverage.counts(journal))
    }

    /// The tasks that a version of the file can block. Where `use` guards a machine, only those that are blocked there.
    pub fn unguarded_tasks(&self) -> Vec<Arc<Task>> {
        let mut runs = Vec::new();
        for journal in self.usable() {
            let is_copied_journal = journal.laptop.is_none() && journal.written_at.is_some();
            let is_blocked = |run: &Task| {
                run.reported
                    .as_ref()
                    .is_some_and(|reported| reported.verdict == Verdict::Blocked)
            };
            let all_count = self.coverage.counts(journal) || is_copied_journal;
            runs.extend(journal.runs.iter().filter(|run| all_count || is_blocked(run)).cloned());
        }
        runs
    }

    /// Whether `modelcap use` guards the tasks of every machine, as far as is known.
    pub fn is_all_by_use(&self) -> bool {
        self.coverage == Coverage::ByUse && self.counted().next().is_none()
    }

    pub fn runs(&self) -> &[Arc<Task>] {
        &self.runs
    }

    pub(super) fn coverage(&self) -> Coverage {
        self.coverage
    }

    pub fn unreadable(&self) -> &[Shown] {
        &self.unreadable
    }

    /// `None` if the journals rule out further interrupted tasks that a change could block.
    pub(super) fn blind_spot(&self) -> Option<BlindSpot> {
        let needs_journals = self.coverage != Coverage::ByUse;
        if (needs_journals && !self.unreadable.is_empty()) || self.counted().any(Journal::lacks_tasks) {
            Some(BlindSpot::Unreadable)
        } else if needs_journals && self.all.is_empty() {
            Some(BlindSpot::NoJournal)
        } else if self.counted().any(Journal::is_outdated) {
            Some(BlindSpot::Outdated)
        } else if needs_journals && self.counted().next().is_none() {
            Some(if self.all.iter().any(Journal::is_ignored) {
                BlindSpot::Outdated
            } else {
                BlindSpot::NoEigent
            })
        } else if self.coverage == Coverage::ThisMachine {
            Some(BlindSpot::OnlyThisMachine)
        } else if self.unjudged > 0 {
            Some(BlindSpot::Unjudged(self.unjudged))
        } else {
            None
        }
    }
}
