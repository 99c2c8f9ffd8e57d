//! Keeps as much as possible when a document's whole text is parsed again after an edit.
//!
//! For example, if B is renamed in `[A, B, C]`, then A and C are kept without being parsed again. B is
//! *stale*, which means that the edit touched its text, so it is parsed again and is given its old id. A
//! *plain* entry is valid and repeats no key.
//!
//! First an [`EntryReader`] helps to find where each entry ends, and then [`renew_entries`] makes the new
//! list. Every list here is in the text's order.

use std::iter::Peekable;
use std::slice;

use foldhash::HashMap;

use super::written_entry::{ParsedEntry, WrittenEntry};
use crate::base::json::Node;

/// Reads the items of the `models` list while the text is being split, so that no entry is read twice.
pub(super) struct EntryReader<'a> {
    /// The entries from before the edit that the reader hasn't passed yet. Their spans have been shifted
    /// already, to match the edited text.
    old_entries: Peekable<slice::Iter<'a, WrittenEntry>>,
    /// The plain entries that were new or changed, and so had to be parsed.
    parsed_entries: Vec<WrittenEntry>,
}

impl<'a> EntryReader<'a> {
    pub fn new(old_entries: &'a [WrittenEntry]) -> Self {
        Self { old_entries: old_entries.iter().peekable(), parsed_entries: Vec::new() }
    }

    /// The length in bytes of the entry at the start of `rest`, which runs to the end of the file. `None`
    /// unless that entry is plain, and the caller then finds the entry's end itself.
    pub fn read_length(&mut self, rest: Node) -> Option<usize> {
        let cannot_be_reused =
            |entry: &&WrittenEntry| !entry.is_untouched_and_plain() || entry.span.start < rest.start;
        while self.old_entries.peek().is_some_and(cannot_be_reused) {
            self.old_entries.next();
        }
        if let Some(untouched) = self.old_entries.next_if(|entry| entry.span.start == rest.start) {
            return Some(untouched.span.len());
        }

        let entry = WrittenEntry::parse_plain(rest)?;
        let length = entry.span.len();
        self.parsed_entries.push(entry);
        Some(length)
    }

    pub fn into_parsed_entries(self) -> Vec<WrittenEntry> {
        self.parsed_entries
    }
}

/// Returns one written entry for each of `entry_nodes`.
///
/// That is the old entry if it is untouched, or else the one in `parsed_entries`, which an
/// [`EntryReader`] made. An entry that is in neither list is parsed here.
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
