//! Makes a document's list of entries anew after an edit, and keeps each entry's id so that the window's
//! selection stays on it.
//!
//! For example, if B is renamed in `[A, B, C]`, then A and C are moved over as they are. B is *stale*, which
//! means that the edit touched its text. It is dropped, and the entry that is parsed in its place gets its
//! id.

use std::iter::Peekable;

use foldhash::HashMap;

use super::written_entry::{ParsedEntry, WrittenEntry};
use crate::base::json::Node;

/// Returns one entry for each of `entry_nodes`, which are the items of the edited list. Each comes from the
/// first of these that has it:
///
/// 1. `old_entries`, whose spans the caller has already shifted to fit the edited text.
/// 2. `parsed_entries`, the touched entries that the caller has parsed while it looked for their ends.
/// 3. Parsing the node here.
///
/// All three lists are in the text's order.
pub(super) fn renew_entries(
    old_entries: Vec<WrittenEntry>,
    parsed_entries: Vec<WrittenEntry>,
    entry_nodes: &[Node],
) -> Vec<WrittenEntry> {
    let mut old_entries = EntryQueue::new(old_entries);
    let mut parsed_entries = EntryQueue::new(parsed_entries);
    let mut entries = Vec::with_capacity(entry_nodes.len());
    let mut new_indices = Vec::new();

    for node in entry_nodes {
        if let Some(untouched) = old_entries.take_at(node) {
            entries.push(untouched);
            continue;
        }
        let new_entry = match parsed_entries.take_at(node) {
            Some(entry) => entry,
            None => WrittenEntry::new(node.span(), ParsedEntry::new(*node)),
        };
        new_indices.push(entries.len());
        entries.push(new_entry);
    }

    let dropped_entries = old_entries.into_leftovers();

    pass_on_ids(&dropped_entries, &mut entries, &new_indices);
    entries
}

/// A list of entries from which those that can be reused are taken, from front to back.
struct EntryQueue {
    ahead: Peekable<std::vec::IntoIter<WrittenEntry>>,
    /// The entries that were passed without being taken.
    passed: Vec<WrittenEntry>,
}

impl EntryQueue {
    fn new(entries: Vec<WrittenEntry>) -> Self {
        Self { ahead: entries.into_iter().peekable(), passed: Vec::new() }
    }

    /// Takes the entry that has exactly the place of `node`, if there is one and it isn't stale.
    fn take_at(&mut self, node: &Node) -> Option<WrittenEntry> {
        // An entry that starts before this node can't match any later node either.
        while let Some(entry) = self.ahead.next_if(|entry| entry.is_stale || entry.span.start < node.start) {
            self.passed.push(entry);
        }
        self.ahead.next_if(|entry| entry.span == node.span())
    }

    /// The entries that were never taken.
    fn into_leftovers(mut self) -> Vec<WrittenEntry> {
        self.passed.extend(self.ahead);
        self.passed
    }
}

/// Gives each entry at `new_indices` the id of the dropped entry that it replaces, if there is one.
fn pass_on_ids(dropped_entries: &[WrittenEntry], entries: &mut [WrittenEntry], new_indices: &[usize]) {
    if dropped_entries.is_empty() {
        return;
    }
    // If one entry went and one came, they count as the same entry even if the names differ.
    if let ([dropped], &[index]) = (dropped_entries, new_indices) {
        entries[index].id = dropped.id;
        return;
    }

    // Otherwise entries are matched by their scope, which is their platform and model.
    let mut ids_by_scope: HashMap<_, _> = dropped_entries
        .iter()
        .map(|entry| (entry.parsed.scope().cloned(), entry.id))
        .collect();
    for &index in new_indices {
        let entry = &mut entries[index];
        if let Some(id) = ids_by_scope.remove(&entry.parsed.scope().cloned()) {
            entry.id = id;
        }
    }
}
