//! Parses a document's whole text again after an edit, without parsing the entries that the edit left alone.
//!
//! For example, if B is renamed in `[A, B, C]`, then A and C are kept as they are. B is *stale*, which means
//! that the edit touched its text, so it is parsed again and is given its old id. There are two steps:
//!
//! 1. `Outline::read` splits the list into entries. An [`EntrySkipper`] lets it jump over each valid entry.
//! 2. `renew_entries` makes the new list, from the old entries where it can.
//!
//! Every list here is in the text's order. The old entries' spans have been shifted already, to match the
//! edited text.

use std::iter::Peekable;
use std::slice;

use super::outline::Outline;
use super::renewing::renew_entries;
use super::written_entry::WrittenEntry;
use crate::base::json::Node;
use crate::upstream::eigent::FileKind;

/// Returns the text's top level, and brings `entries` up to date. If the text isn't JSON, they stay as they
/// are.
pub(super) fn reparse(
    text: &str,
    forced_kind: Option<FileKind>,
    entries: &mut Vec<WrittenEntry>,
) -> Option<Outline> {
    let mut skipper = EntrySkipper { old_entries: entries.iter().peekable(), parsed_entries: Vec::new() };
    let (outline, entry_nodes) =
        Outline::read(text, forced_kind, |rest_of_file| skipper.skip_entry(rest_of_file))?;

    let parsed_entries = skipper.parsed_entries;
    *entries = renew_entries(std::mem::take(entries), parsed_entries, &entry_nodes);
    Some(outline)
}

/// Tells how long each entry is, so that its text needn't be searched for its end.
struct EntrySkipper<'a> {
    /// The entries from before the edit that haven't been passed yet.
    old_entries: Peekable<slice::Iter<'a, WrittenEntry>>,
    /// New or changed entries have to be parsed to learn their length. They are kept for the second step.
    parsed_entries: Vec<WrittenEntry>,
}

impl EntrySkipper<'_> {
    /// The length in bytes of the entry at the start of `rest_of_file`. `None` unless the entry is *plain*,
    /// which means that it is valid and repeats no key. The caller then finds its end by itself.
    fn skip_entry(&mut self, rest_of_file: Node) -> Option<usize> {
        let start = rest_of_file.start;
        let is_of_no_use =
            |entry: &&WrittenEntry| !entry.is_untouched_and_plain() || entry.span.start < start;
        while self.old_entries.peek().is_some_and(is_of_no_use) {
            self.old_entries.next();
        }
        if let Some(untouched) = self.old_entries.next_if(|entry| entry.span.start == start) {
            return Some(untouched.span.len());
        }

        let entry = WrittenEntry::parse_plain(rest_of_file)?;
        let length = entry.span.len();
        self.parsed_entries.push(entry);
        Some(length)
    }
}
