//! Checks one entry at a time, together with its trips. A trip follows a task's effort from the entry,
//! through Eigent and the platform's client, to the provider.

use super::counts::ProblemCounts;
use super::entry;
use super::finding::Finding;
use crate::catalog::document::{Document, Slot};
use crate::upstream::eigent::Rules;
use crate::upstream::models::Models;
use crate::upstream::wire::{Arrival, TripCache};

/// What checking an entry needs besides its text.
#[derive(Clone, Debug, Default)]
pub struct EntryChecker {
    /// What each model takes. The default is the built-in table.
    pub models: Models,
    /// Entries that behave alike share their trips, so each kind is worked out once.
    trips: TripCache,
}

/// The result of checking one entry.
pub struct CheckedEntry {
    /// The entry's errors and warnings. Their spans count from the start of the entry.
    pub findings: Vec<Finding>,
    pub counts: ProblemCounts,
    /// How a task ends at each of the five efforts, or `None` if the entry is invalid.
    pub arrivals: Option<[Arrival; 5]>,
}

impl EntryChecker {
    pub fn new(models: &Models) -> Self {
        Self { models: models.clone(), trips: TripCache::default() }
    }

    /// Checks the entry in `slot`, which is its place in the document, by the `rules` of one Eigent release.
    pub fn check(&mut self, document: &Document, slot: &Slot, rules: &Rules) -> CheckedEntry {
        // An invalid entry has no trips.
        let trips = slot.parsed.entry().map(|entry| self.trips.trips_of(entry, rules, &self.models));
        let findings = entry::check(document, slot, trips, rules, &self.models);

        let mut counts = ProblemCounts::of(&findings);
        // A release that reads no catalog ignores the entry, so the entry can't be what fails its tasks.
        if rules.release().reads_catalogs && trips.is_some_and(|trips| trips.fails_every_task()) {
            counts.failing_entries = 1;
        }
        CheckedEntry { findings, counts, arrivals: trips.map(|trips| trips.arrivals) }
    }
}
