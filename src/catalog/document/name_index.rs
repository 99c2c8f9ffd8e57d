//! Looks up a document's entries by their [`Scope`], which is their platform and model as Eigent compares
//! them. An index here is an index into the document's slots.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};

use super::slot::Slot;
use crate::upstream::eigent::Scope;

/// Where each scope is in one version of a document. Invalid entries count too, if they have both names.
#[derive(Clone, Debug)]
pub(super) struct NameIndex {
    /// The index of the first entry with each scope.
    pub first_by_scope: HashMap<Scope, usize>,
    /// The entries that share a scope. The first of them maps to the second, and every other to the first.
    pub duplicates: BTreeMap<usize, usize>,
}

impl NameIndex {
    pub fn new(slots: &[Slot]) -> Self {
        let mut first_by_scope = HashMap::with_capacity(slots.len());
        let mut duplicates = BTreeMap::new();
        for (index, slot) in slots.iter().enumerate() {
            let Some(scope) = slot.parsed.scope() else { continue };
            let first = *first_by_scope.entry(scope.clone()).or_insert(index);
            if first != index {
                duplicates.insert(index, first);
                duplicates.entry(first).or_insert(index);
            }
        }
        Self { first_by_scope, duplicates }
    }
}
