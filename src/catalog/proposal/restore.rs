//! Proposals that revert changes, by going back to what a baseline has.
//!
//! A *baseline* is an earlier version of the file, such as the one that is deployed. Its entries are matched
//! with the document's by *scope*, which is their platform and model. If the document was made by editing the
//! baseline, the entries also share ids, which lets a renamed entry be recognised.
//!
//! A *proposal* is a list of edits, its steps, that isn't applied yet. A *slot* is one entry of a document,
//! valid or not. A *digest* is a hash of an entry and the top-level revision, and an interrupted task resumes
//! only while its digest stays the same. A [`Plan`] says what each change from the baseline does to tasks.

use foldhash::{HashMap, HashSet};

use super::staging::indices_by_id;
use super::steps::{EntryContent, Placement, Proposal, ProposalStep};
use crate::catalog::document::{Document, EntryId, WrittenEntry};
use crate::catalog::impact::Comparison;
use crate::catalog::plan::{Plan, PlanEntry, ResumeRisk};
use crate::upstream::eigent::{Entry, Scope};

impl Proposal {
    /// Makes these scopes what they are in `baseline`: an added entry goes, a removed one returns to its
    /// place, and a renamed one gets its name back. The file's own earlier text returns byte for byte.
    pub fn restore<'a>(
        scopes: impl IntoIterator<Item = &'a Scope>,
        baseline: &Document,
        document: &Document,
    ) -> Self {
        let restorer = Restorer::new(baseline, document, Renames::Undone);
        Self::counted("Revert", restorer.steps(scopes))
    }

    /// Reverts the changes that the plan holds back until somebody approves them, and keeps the rest.
    /// The proposal has no steps if there are no such changes.
    pub fn revert_waiting(plan: &Plan, document: &Document) -> Self {
        let mut steps = Vec::new();
        // A plan can have several baselines, and each change goes back to the one that it was compared with.
        for version in plan.baseline().versions() {
            let waiting: Vec<&PlanEntry> = plan
                .unapproved_entries()
                .filter(|entry| std::ptr::eq(plan.version_of(entry), &**version))
                .collect();

            let edited_entries = waiting.iter().filter(|entry| entry.change.entry_itself_differs());
            let restorer = Restorer::new(&version.document, document, Renames::Ignored);
            steps.extend(restorer.steps(edited_entries.map(|entry| entry.scope())));

            // The top-level revision is part of every digest, so tasks resume only if it goes back too.
            if let Some(entry) = waiting.iter().find(|entry| may_block_tasks(entry))
                && let Some(revisions) = plan.comparison_of(entry).moved_revision()
            {
                steps.push(ProposalStep::Revision(revisions.before.clone()));
            }
        }
        Self { label: "Hold back what needs approval".to_owned(), steps }
    }

    /// Reverts the changes that alter a digest but no request, such as a new revision. The proposal has no
    /// steps if there are no such changes.
    pub fn undo_cosmetic(comparison: &Comparison) -> Self {
        let mut steps = Vec::new();
        for change in comparison.changed_or_removed() {
            // `fields` is empty if only the top-level revision changes the digest, and that is reverted
            // below.
            let is_cosmetic_edit = !change.fields.is_empty() && change.is_cosmetic();
            if is_cosmetic_edit && let Some(old_entry) = change.before() {
                let old_entry = Entry::clone(old_entry);
                if comparison.compares_overrides() {
                    steps.push(ProposalStep::Override(old_entry));
                } else {
                    steps.push(ProposalStep::Put(old_entry));
                }
            }
        }
        if let Some(revisions) = comparison.moved_revision() {
            steps.push(ProposalStep::Revision(revisions.before.clone()));
        }
        Self { label: "Revert edits that change only a digest".to_owned(), steps }
    }
}

/// Whether the change keeps interrupted tasks from resuming, and there may be such tasks.
fn may_block_tasks(entry: &PlanEntry) -> bool {
    entry.change.blocks_resume() && entry.resume_risk != ResumeRisk::None
}

/// How restoring treats an entry that was renamed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Renames {
    /// Restoring either its old or its new name undoes the rename.
    Undone,
    /// The two names count as separate entries, so a harmless new name stays when the old one returns.
    Ignored,
}

/// Works out the steps that take some of a document's entries back to a baseline.
struct Restorer<'a> {
    baseline: &'a Document,
    document: &'a Document,
    renames: Renames,
    baseline_indices_by_id: HashMap<EntryId, usize>,
    current_slots_by_id: HashMap<EntryId, &'a WrittenEntry>,
}

impl<'a> Restorer<'a> {
    fn new(baseline: &'a Document, document: &'a Document, renames: Renames) -> Self {
        Self {
            baseline,
            document,
            renames,
            baseline_indices_by_id: indices_by_id(baseline),
            current_slots_by_id: document.slots().iter().map(|slot| (slot.id, slot)).collect(),
        }
    }

    /// The steps that restore these scopes: first the removals, and then the writes in the baseline's order.
    fn steps<'s>(&self, scopes: impl IntoIterator<Item = &'s Scope>) -> Vec<ProposalStep> {
        let mut steps = Vec::new();
        let mut indices_to_write = HashSet::default();
        let mut seen = HashSet::default();
        for scope in scopes {
            if !seen.insert(scope) {
                continue;
            }
            if let Some(index) = self.baseline_index(scope) {
                indices_to_write.insert(index);
            } else if let Some(added_slot) = self.document.find(scope) {
                steps.push(ProposalStep::Remove(added_slot.id.into()));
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
        let mut placement_if_removed = Placement::First;
        for (index, old_slot) in self.baseline.slots().iter().enumerate() {
            let placement = match self.current_slot(old_slot) {
                Some(current_slot) => {
                    placement_if_removed = Placement::After(current_slot.id);
                    Placement::Over(current_slot.id)
                }
                None => placement_if_removed,
            };
            if !indices.contains(&index) {
                continue;
            }

            // An entry from another file takes this file's layout, unless it is invalid.
            let content = match old_slot.parsed.entry() {
                Some(entry) if !is_same_file => EntryContent::Entry(entry.clone()),
                _ => EntryContent::Text(self.baseline.entry_text(old_slot)),
            };
            steps.push(ProposalStep::Write(placement, content));
        }
        steps
    }

    /// Whether the document was made by editing the baseline. That is assumed if it has no entries.
    fn is_same_file(&self) -> bool {
        let slots = self.document.slots();
        slots.is_empty() || slots.iter().any(|slot| self.baseline_indices_by_id.contains_key(&slot.id))
    }

    /// The index of the baseline's entry that restoring this scope brings back. `None` for an added entry.
    fn baseline_index(&self, scope: &Scope) -> Option<usize> {
        if let Some(index) = self.baseline.position(scope) {
            return Some(index);
        }
        // The entry was renamed if the baseline has its id under a name that the document no longer has.
        if self.renames == Renames::Undone
            && let Some(current_slot) = self.document.find(scope)
            && let Some(&index) = self.baseline_indices_by_id.get(&current_slot.id)
            && lacks_scope_of(self.document, &self.baseline.slots()[index])
        {
            return Some(index);
        }
        // A file that isn't a catalog is an override. Its one entry is the same whatever its names become.
        if !self.document.is_catalog() && !self.baseline.slots().is_empty() {
            return Some(0);
        }
        None
    }

    /// What an entry of the baseline has become in the document. `None` if it was removed.
    fn current_slot(&self, old_slot: &WrittenEntry) -> Option<&'a WrittenEntry> {
        if let Some(scope) = old_slot.parsed.scope()
            && let Some(slot) = self.document.find(scope)
        {
            return Some(slot);
        }
        // The entry was renamed if the document has its id under a name that the baseline doesn't have.
        if self.renames == Renames::Undone
            && let Some(&slot) = self.current_slots_by_id.get(&old_slot.id)
            && lacks_scope_of(self.baseline, slot)
        {
            return Some(slot);
        }
        // A file that isn't a catalog is an override, whose one entry is always the same entry.
        if self.document.is_catalog() { None } else { self.document.slots().first() }
    }
}

/// Whether `document` has no entry with the scope of `slot`, which belongs to the other version.
fn lacks_scope_of(document: &Document, slot: &WrittenEntry) -> bool {
    slot.parsed.scope().is_none_or(|scope| document.find(scope).is_none())
}
