//! Finding entries by their names or their ids.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::{HashMap, HashMapExt};

use super::slot::{EntryId, Slot};
use crate::upstream::eigent::Scope;

#[derive(Clone, Debug)]
pub(super) struct Index {
    firsts: HashMap<Scope, usize>,
    twins: BTreeMap<usize, usize>,
}

impl Index {
    pub fn new(slots: &[Slot]) -> Self {
        let (mut firsts, mut twins) = (HashMap::with_capacity(slots.len()), BTreeMap::new());
        for (index, slot) in slots.iter().enumerate() {
            let first =
                slot.reading.scope().map_or(index, |scope| *firsts.entry(scope.clone()).or_insert(index));
            if first != index {
                twins.insert(index, first);
                twins.entry(first).or_insert(index);
            }
        }
        Self { firsts, twins }
    }

    pub fn first(&self, scope: &Scope) -> Option<usize> {
        self.firsts.get(scope).copied()
    }

    pub fn twins(&self) -> &BTreeMap<usize, usize> {
        &self.twins
    }

    /// Takes in one entry's new names. False if a duplicate is involved, and the index must be made again.
    pub fn follow(&mut self, index: usize, before: Option<&Scope>, after: Option<&Scope>) -> bool {
        if before == after {
            return true;
        }
        if let Some(before) = before {
            self.firsts.remove(before);
        }
        !self.twins.contains_key(&index)
            && after.is_none_or(|after| self.firsts.insert(after.clone(), index).is_none())
    }
}

/// Where the last search by id ended. A frame asks for the selected entry many times, and a map would have to be kept.
#[derive(Debug, Default)]
pub(super) struct LastFound(AtomicUsize);

impl LastFound {
    pub fn find(&self, slots: &[Slot], id: EntryId) -> Option<usize> {
        let last = self.0.load(Relaxed);
        if slots.get(last).is_some_and(|slot| slot.id == id) {
            return Some(last);
        }
        slots.iter().position(|slot| slot.id == id).inspect(|&index| self.0.store(index, Relaxed))
    }
}

impl Clone for LastFound {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}
