//! Keeps as much as possible when a document's whole text is parsed again after an edit.
//!
//! A [`WrittenEntry`] holds one entry's id, its span in the text and its parsed form. An entry that the edit didn't
//! touch keeps its slot, so it is not parsed twice. The slot of an entry that the edit changed is *stale*.
//! That entry gets a new slot, but keeps its id if it can be recognised. A *plain* entry is valid and repeats
//! no key.
//!
//! First an [`EntryReader`] helps to find where each entry ends, and then [`renew_slots`] makes the new list
//! of slots. Every list here is in the text's order.

use std::iter::Peekable;
use std::slice;

use foldhash::HashMap;

use super::written_entry::{ParsedEntry, WrittenEntry};
use crate::base::json::Node;

/// Reads the items of the `models` list while the text is being split, so that no entry is read twice.
pub(super) struct EntryReader<'a> {
    /// The slots from before the edit that the reader hasn't passed yet. Their spans have been shifted
    /// already, to match the edited text.
    old_slots: Peekable<slice::Iter<'a, WrittenEntry>>,
    /// The plain entries that were new or changed, and so had to be parsed.
    parsed_slots: Vec<WrittenEntry>,
}

impl<'a> EntryReader<'a> {
    pub fn new(old_slots: &'a [WrittenEntry]) -> Self {
        Self { old_slots: old_slots.iter().peekable(), parsed_slots: Vec::new() }
    }

    /// The length in bytes of the entry at the start of `rest`, which runs to the end of the file. `None`
    /// unless that entry is plain, and the caller then finds the entry's end itself.
    pub fn read_length(&mut self, rest: Node) -> Option<usize> {
        let is_of_no_use =
            |slot: &&WrittenEntry| !slot.is_untouched_and_plain() || slot.span.start < rest.start;
        while self.old_slots.peek().is_some_and(is_of_no_use) {
            self.old_slots.next();
        }
        if let Some(untouched) = self.old_slots.next_if(|slot| slot.span.start == rest.start) {
            return Some(untouched.span.len());
        }

        let slot = WrittenEntry::parse_plain(rest)?;
        let length = slot.span.len();
        self.parsed_slots.push(slot);
        Some(length)
    }

    pub fn into_parsed_slots(self) -> Vec<WrittenEntry> {
        self.parsed_slots
    }
}

/// Returns one slot for each of `entry_nodes`.
///
/// That is the old slot if the entry is untouched, or else the one in `parsed_slots`, which an
/// [`EntryReader`] made. An entry that is in neither list is parsed here.
pub(super) fn renew_slots(
    old_slots: Vec<WrittenEntry>,
    parsed_slots: Vec<WrittenEntry>,
    entry_nodes: &[Node],
) -> Vec<WrittenEntry> {
    let mut old_slots = old_slots.into_iter().peekable();
    let mut parsed_slots = parsed_slots.into_iter().peekable();
    let mut slots = Vec::with_capacity(entry_nodes.len());
    let mut dropped_slots = Vec::new();
    let mut new_indices = Vec::new();

    for node in entry_nodes {
        // An old slot that starts before this node can't match any later node either.
        while let Some(slot) = old_slots.next_if(|slot| slot.is_stale || slot.span.start < node.start) {
            dropped_slots.push(slot);
        }
        if let Some(untouched) = old_slots.next_if(|slot| slot.span == node.span()) {
            slots.push(untouched);
            continue;
        }

        while parsed_slots.peek().is_some_and(|slot| slot.span.start < node.start) {
            parsed_slots.next();
        }
        let new_slot = match parsed_slots.next_if(|slot| slot.span == node.span()) {
            Some(slot) => slot,
            None => WrittenEntry::new(node.span(), ParsedEntry::new(*node)),
        };
        new_indices.push(slots.len());
        slots.push(new_slot);
    }
    dropped_slots.extend(old_slots);

    pass_on_ids(&dropped_slots, &mut slots, &new_indices);
    slots
}

/// Gives each new slot the id of the dropped slot that was the same entry, if there is one.
fn pass_on_ids(dropped_slots: &[WrittenEntry], slots: &mut [WrittenEntry], new_indices: &[usize]) {
    if dropped_slots.is_empty() {
        return;
    }
    // If one entry went and one came, they count as the same entry even if the names differ.
    if let ([dropped], &[index]) = (dropped_slots, new_indices) {
        slots[index].id = dropped.id;
        return;
    }

    // Otherwise entries are matched by their scope, which is their platform and model.
    let mut ids_by_scope: HashMap<_, _> = dropped_slots
        .iter()
        .map(|slot| (slot.parsed.scope().cloned(), slot.id))
        .collect();
    for &index in new_indices {
        let slot = &mut slots[index];
        if let Some(id) = ids_by_scope.remove(&slot.parsed.scope().cloned()) {
            slot.id = id;
        }
    }
}
