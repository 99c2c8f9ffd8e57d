//! Looks up a document's entries by their [`Scope`], which is their platform and model as Eigent compares
//! them. An index counts all of the document's entries, valid or not.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};

use super::written_entry::WrittenEntry;
use crate::upstream::eigent::Scope;

/// Where each scope is in one version of a document. Invalid entries count too, if they have both names.
#[derive(Clone, Debug)]
pub(super) struct NameIndex {
    /// The index of the first entry with each scope.
    pub first_by_scope: HashMap<Scope, usize>,
    /// Maps each entry that shares its scope to another entry with that scope. If entries 2, 5 and 7 share
    /// one, it holds 2 → 5, 5 → 2 and 7 → 2.
    pub duplicates: BTreeMap<usize, usize>,
}

impl NameIndex {
    pub fn new(entries: &[WrittenEntry]) -> Self {
        let mut first_by_scope = HashMap::with_capacity(entries.len());
        let mut duplicates = BTreeMap::new();
        for (index, entry) in entries.iter().enumerate() {
            let Some(scope) = entry.parsed.scope() else { continue };
            let first = *first_by_scope.entry(scope.clone()).or_insert(index);
            if first != index {
                duplicates.insert(index, first);
                duplicates.entry(first).or_insert(index);
            }
        }
        Self { first_by_scope, duplicates }
    }
}
