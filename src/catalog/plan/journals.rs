//! The journals that were read, and whether they rule out further interrupted tasks.

use std::path::PathBuf;
use std::sync::Arc;

use super::predictions::Predictions;
use crate::base::text::now;
use crate::upstream::eigent::Release;
use crate::upstream::eigent::resume::{Pinned, Run};

const DAY_SECONDS: f64 = 24.0 * 3600.0;
const IGNORED_AFTER_DAYS: f64 = 30.0;

#[derive(Clone, Debug)]
pub struct Journal {
    pub path: PathBuf,
    pub runs: Vec<Arc<Run>>,
    /// Unix seconds. `None` for a machine's own, which is never out of date.
    pub written_at: Option<f64>,
    /// Set if it is one of doctor's reports.
    pub laptop: Option<Laptop>,
}

#[derive(Clone, Debug)]
pub struct Laptop {
    pub name: String,
    /// `None` if no Eigent was found there.
    pub release: Option<Release>,
    /// Of the catalog that it uses. `None` if that could not be told.
    pub fingerprint: Option<String>,
}

impl Journal {
    /// A machine's own.
    pub fn live(path: PathBuf, runs: Vec<Arc<Run>>) -> Self {
        Self { path, runs, written_at: None, laptop: None }
    }

    /// A copy says nothing of the tasks that were interrupted since.
    pub(super) fn is_outdated(&self) -> bool {
        self.is_older_than(1.0)
    }

    pub fn is_ignored(&self) -> bool {
        self.is_older_than(IGNORED_AFTER_DAYS)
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
}

/// Why there may be interrupted tasks that no journal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlindSpot {
    Unreadable,
    NoJournal,
    Outdated,
    OnlyThisMachine,
    Unjudged(usize),
}

/// A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Journals {
    all: Arc<[Journal]>,
    /// Those of the journals that count.
    runs: Arc<[Arc<Run>]>,
    /// A sentence for each file in a folder of journals that could not be read.
    unreadable: Arc<[String]>,
    coverage: Coverage,
    unjudged: usize,
    pub(super) predictions: Arc<Predictions>,
}

impl Journals {
    pub fn new(all: Vec<Journal>, unreadable: Vec<String>, coverage: Coverage) -> Self {
        let counted = all.iter().filter(|journal| !journal.is_ignored());
        let runs: Arc<[Arc<Run>]> = counted.flat_map(|journal| &journal.runs).cloned().collect();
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
    pub fn of_machine(runs: &[Arc<Run>]) -> Self {
        Self::new(vec![Journal::live(PathBuf::new(), runs.to_vec())], Vec::new(), Coverage::Everybody)
    }

    /// The same journals, for a caller that knows which of their tasks a change can affect.
    pub fn narrowed_to(&self, runs: &[Arc<Run>]) -> Self {
        Self { runs: runs.into(), ..self.clone() }
    }

    /// Whether any was named or found, however old or unreadable.
    pub fn has_any(&self) -> bool {
        !self.all.is_empty() || !self.unreadable.is_empty()
    }

    pub fn all(&self) -> &[Journal] {
        &self.all
    }

    pub fn counted(&self) -> impl Iterator<Item = &Journal> {
        self.all.iter().filter(|journal| !journal.is_ignored())
    }

    pub fn runs(&self) -> &[Arc<Run>] {
        &self.runs
    }

    pub fn unreadable(&self) -> &[String] {
        &self.unreadable
    }

    /// `None` if the journals rule out further interrupted tasks.
    pub(super) fn blind_spot(&self) -> Option<BlindSpot> {
        if !self.unreadable.is_empty() {
            Some(BlindSpot::Unreadable)
        } else if self.all.is_empty() {
            Some(BlindSpot::NoJournal)
        } else if self.counted().next().is_none() || self.counted().any(Journal::is_outdated) {
            Some(BlindSpot::Outdated)
        } else if self.coverage == Coverage::ThisMachine {
            Some(BlindSpot::OnlyThisMachine)
        } else if self.unjudged > 0 {
            Some(BlindSpot::Unjudged(self.unjudged))
        } else {
            None
        }
    }
}
