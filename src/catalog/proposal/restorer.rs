//! Works out the steps that take some of a document's entries back to a *baseline*, an earlier version of the
//! file. An *old* entry is the baseline's, and a *current* one is the document's.
//!
//! Suppose that the baseline has A and B, and the document has A and C. Restoring B and C gives two steps:
//! remove C, and write B behind A.
//!
//! Entries are matched by [`Scope`], their platform and model. If the document was made by editing the
//! baseline, the entries also share ids, which is how a rename is recognised: if B was renamed to C,
//! restoring either renames it back. An *override* is a file that is a single entry.

use foldhash::{HashMap, HashSet};

use super::staging::indices_by_id;
use super::steps::{EntryContent, Placement, ProposalStep};
use crate::catalog::document::{Document, EntryId, WrittenEntry};
use crate::upstream::eigent::Scope;

/// How restoring treats an entry that was renamed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Renames {
    /// Restoring either its old or its new name undoes the rename.
    Undone,
    /// The two names count as separate entries, so a harmless new name stays when the old one returns.
    Ignored,
}

/// The two versions of the file, each with its entries indexed by id.
pub(super) struct Restorer<'a> {
    baseline: &'a Document,
    document: &'a Document,
    renames: Renames,
    baseline_indices_by_id: HashMap<EntryId, usize>,
    current_entries_by_id: HashMap<EntryId, &'a WrittenEntry>,
}

impl<'a> Restorer<'a> {
    pub(super) fn new(baseline: &'a Document, document: &'a Document, renames: Renames) -> Self {
        Self {
            baseline,
            document,
            renames,
            baseline_indices_by_id: indices_by_id(baseline),
            current_entries_by_id: document.written_entries().iter().map(|entry| (entry.id, entry)).collect(),
        }
    }

    /// The steps that restore these scopes: first the removals, and then the writes in the baseline's order.
    pub(super) fn steps<'s>(&self, scopes: impl IntoIterator<Item = &'s Scope>) -> Vec<ProposalStep> {
        let mut steps = Vec::new();
        let mut indices_to_write = HashSet::default();
        let mut seen = HashSet::default();
        for scope in scopes {
            if !seen.insert(scope) {
                continue;
            }
            if let Some(index) = self.baseline_index(scope) {
                indices_to_write.insert(index);
            } else if let Some(added_entry) = self.document.find(scope) {
                steps.push(ProposalStep::Remove(added_entry.id.into()));
            }
        }
        steps.extend(self.write_steps(&indices_to_write));
        steps
    }

    /// The steps that write the baseline's entries at these indices back into the document.
    fn write_steps(&self, indices: &HashSet<usize>) -> Vec<ProposalStep> {
        let is_same_file = self.is_same_file();
        let mut steps = Vec::new();
        // A removed entry goes behind the nearest entry before it that is still there.
        let mut last_survivor: Option<EntryId> = None;
        for (index, old_entry) in self.baseline.written_entries().iter().enumerate() {
            let current_id = self.current_entry(old_entry).map(|entry| entry.id);
            if indices.contains(&index) {
                let placement = match (current_id, last_survivor) {
                    (Some(id), _) => Placement::Over(id),
                    (None, Some(survivor)) => Placement::After(survivor),
                    (None, None) => Placement::First,
                };
                steps.push(ProposalStep::Write(placement, self.content_of(old_entry, is_same_file)));
            }
            last_survivor = current_id.or(last_survivor);
        }
        steps
    }

    /// What to write for an old entry. It returns byte for byte, unless it is a valid entry from another
    /// file, which takes this file's layout.
    fn content_of(&self, old_entry: &WrittenEntry, is_same_file: bool) -> EntryContent {
        match old_entry.parsed.entry() {
            Some(values) if !is_same_file => EntryContent::Entry(values.clone()),
            _ => EntryContent::Text(self.baseline.entry_text(old_entry)),
        }
    }

    /// Whether the document was made by editing the baseline. That is assumed if it has no entries.
    fn is_same_file(&self) -> bool {
        let entries = self.document.written_entries();
        entries.is_empty() || entries.iter().any(|entry| self.baseline_indices_by_id.contains_key(&entry.id))
    }

    /// The index of the baseline's entry that restoring this scope brings back. `None` for an added entry.
    fn baseline_index(&self, scope: &Scope) -> Option<usize> {
        if let Some(index) = self.baseline.position(scope) {
            return Some(index);
        }
        // The entry was renamed if the baseline has its id under a name that the document no longer has.
        if self.renames == Renames::Undone
            && let Some(current_entry) = self.document.find(scope)
            && let Some(&index) = self.baseline_indices_by_id.get(&current_entry.id)
            && lacks_scope_of(self.document, &self.baseline.written_entries()[index])
        {
            return Some(index);
        }
        // A file that isn't a catalog is an override. Its one entry is the same whatever its names become.
        if !self.document.is_catalog() && !self.baseline.written_entries().is_empty() {
            return Some(0);
        }
        None
    }

    /// What an entry of the baseline has become in the document. `None` if it was removed.
    fn current_entry(&self, old_entry: &WrittenEntry) -> Option<&'a WrittenEntry> {
        if let Some(scope) = old_entry.parsed.scope()
            && let Some(entry) = self.document.find(scope)
        {
            return Some(entry);
        }
        // The entry was renamed if the document has its id under a name that the baseline doesn't have.
        if self.renames == Renames::Undone
            && let Some(&entry) = self.current_entries_by_id.get(&old_entry.id)
            && lacks_scope_of(self.baseline, entry)
        {
            return Some(entry);
        }
        // A file that isn't a catalog is an override, whose one entry is always the same entry.
        if self.document.is_catalog() { None } else { self.document.written_entries().first() }
    }
}

/// Whether `document` has no entry with the scope of `entry`, which belongs to the other version.
fn lacks_scope_of(document: &Document, entry: &WrittenEntry) -> bool {
    entry.parsed.scope().is_none_or(|scope| document.find(scope).is_none())
}
