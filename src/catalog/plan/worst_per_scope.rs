//! Keeps the worst verdict on each model, when its entry has been judged against several earlier versions.
//!
//! A [`PlanEntry`] is one such verdict, and a [`Scope`] is the entry's platform and model.

use std::collections::hash_map;

use foldhash::HashMap;

use super::entry::PlanEntry;
use crate::upstream::eigent::Scope;

/// Collects the judged entries, one for each scope, in the order in which the scopes first came.
#[derive(Default)]
pub(super) struct WorstPerScope {
    pub(super) entries: Vec<PlanEntry>,
    index_by_scope: HashMap<Scope, usize>,
}

impl WorstPerScope {
    /// Adds `entry`. If its scope is there already, keeps the worse of the two, or the first on a tie.
    pub(super) fn add(&mut self, mut entry: PlanEntry) {
        match self.index_by_scope.entry(entry.scope().clone()) {
            hash_map::Entry::Vacant(index) => {
                entry.file_order = self.entries.len();
                index.insert(self.entries.len());
                self.entries.push(entry);
            }
            hash_map::Entry::Occupied(index) => {
                let earlier_entry = &mut self.entries[*index.get()];
                if entry.is_worse_than(earlier_entry) {
                    entry.file_order = earlier_entry.file_order;
                    *earlier_entry = entry;
                }
            }
        }
    }
}
