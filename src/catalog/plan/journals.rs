//! The *journals* around one catalog. Each lists the interrupted tasks of one machine, and a change to the
//! catalog is judged by whether those tasks would still resume.
//!
//! A journal is this machine's *live* database, a *copy* of another machine's, or a *report* that `modelcap
//! doctor` wrote there. Not every journal *counts*. Say that a team has reports from three laptops:
//!
//! - Ann's reads the team's file directly. An edit reaches her tasks at once, so her report counts.
//! - Bob's is *guarded*: it gets the file through `modelcap use`, which holds a change back until his tasks
//!   have finished. His report doesn't count.
//! - Cy's report is months old, so it isn't *usable* at all.

use std::path::PathBuf;
use std::sync::Arc;

use super::coverage::Coverage;
use super::journal::Journal;
use super::journal::is_reported_as_blocked;
use super::predictions::Predictions;
use crate::base::redact::Shown;
use crate::upstream::eigent::resume::{StoredModel, Task};

/// All the journals around one catalog. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Journals {
    pub(super) all: Arc<[Journal]>,
    /// The tasks of the journals that count.
    interrupted_tasks: Arc<[Arc<Task>]>,
    /// A sentence for each file in a folder of journals that couldn't be read.
    pub(super) unreadable: Arc<[Shown]>,
    /// Whose tasks the journals stand for.
    pub(super) coverage: Coverage,
    /// How many of the tasks are stored in a layout that Modelcap can't read.
    pub(super) unjudged_count: usize,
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

    /// The tasks that some version of the catalog may have kept from resuming, even on guarded machines.
    pub fn tasks_at_risk(&self) -> Vec<Arc<Task>> {
        let mut tasks = Vec::new();
        for journal in self.usable() {
            // Any past edit may have blocked a task on an unguarded machine. On a guarded one that is rare,
            // and a report says which tasks it has happened to. A copy of the database doesn't say.
            let is_any_task_at_risk = !self.coverage.is_guarded(journal) || journal.is_copy();
            for task in &journal.interrupted_tasks {
                if is_any_task_at_risk || is_reported_as_blocked(task) {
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
