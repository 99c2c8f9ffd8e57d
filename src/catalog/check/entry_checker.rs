//! Checks one entry at a time, together with its simulations. A simulation follows a task's effort from the
//! entry, through Eigent and the platform's client, to the provider.

use std::collections::BTreeSet;

use super::code::Code;
use super::counts::ProblemCounts;
use super::entry;
use super::finding::Finding;
use crate::catalog::document::{Document, WrittenEntry};
use crate::upstream::eigent::Rules;
use crate::upstream::models::Models;
use crate::upstream::wire::{SimulationCache, TaskResult};

/// What checking an entry needs besides its text.
#[derive(Clone, Debug, Default)]
pub struct EntryChecker {
    /// What each model takes. The default is the built-in table.
    pub models: Models,
    /// The warnings to leave out.
    pub ignored: BTreeSet<Code>,
    /// Entries that behave alike share their simulations, so each kind is worked out once.
    simulations: SimulationCache,
}

/// The result of checking one entry.
pub struct CheckedEntry {
    /// The entry's errors and warnings. Their spans count from the start of the entry.
    pub findings: Vec<Finding>,
    pub counts: ProblemCounts,
    /// How a task ends at each of the five efforts, or `None` if the entry is invalid.
    pub task_results: Option<[TaskResult; 5]>,
}

impl EntryChecker {
    pub fn new(models: &Models) -> Self {
        Self { models: models.clone(), ..Self::default() }
    }

    /// Checks one of the document's entries by the `rules` of one Eigent release.
    pub fn check(
        &mut self,
        document: &Document,
        written_entry: &WrittenEntry,
        rules: &Rules,
    ) -> CheckedEntry {
        // An invalid entry has no simulations.
        let simulations = written_entry
            .parsed
            .entry()
            .map(|entry| self.simulations.simulations_of(entry, rules, &self.models));
        let mut findings = entry::check(document, written_entry, simulations, rules, &self.models);
        findings.retain(|finding| !self.ignored.contains(&finding.code));

        let mut counts = ProblemCounts::of(&findings);
        // A release that reads no catalog ignores the entry, so the entry can't be what fails its tasks.
        if rules.release().reads_catalogs
            && simulations.is_some_and(|simulations| simulations.fails_every_task())
        {
            counts.failing_entries = 1;
        }
        CheckedEntry {
            findings,
            counts,
            task_results: simulations.map(|simulations| simulations.task_results),
        }
    }
}
