//! Makes the [`Proposal`]s (lists of edits, not applied yet) that take entries back to a *baseline*, which is
//! an earlier version of the file.
//!
//! Entries are matched by [`Scope`], their platform and model. If the document was made by editing the
//! baseline, the entries also share ids. So after `azure/east` is renamed to `azure/west`, restoring either
//! name can undo the rename.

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
            let is_compared_with_version =
                |entry: &PlanEntry| std::ptr::eq(plan.version_of(entry), &**version);
            let waiting: Vec<&PlanEntry> = plan
                .unapproved_entries()
                .filter(|entry| is_compared_with_version(entry))
                .collect();

            steps.extend(steps_to_revert(&waiting, plan, &version.document, document));
        }
        Self { label: "Hold back what needs approval".to_owned(), steps }
    }

    /// Reverts the changes that alter no request, such as a new revision, but do alter a digest, the hash
    /// that an interrupted task needs unchanged to resume. The proposal has no steps if there are no such
    /// changes.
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

/// The steps that take the `waiting` entries of a plan back to the `baseline` that they were compared with.
fn steps_to_revert(
    waiting: &[&PlanEntry],
    plan: &Plan,
    baseline: &Document,
    document: &Document,
) -> Vec<ProposalStep> {
    // An entry that waits only because of the top-level revision has no edit of its own to revert.
    let edited_entries = waiting.iter().filter(|entry| entry.change.entry_itself_differs());
    let restorer = Restorer::new(baseline, document, Renames::Ignored);
    let mut steps = restorer.steps(edited_entries.map(|entry| entry.scope()));

    // The top-level revision is part of every digest, so tasks resume only if it goes back too.
    if let Some(entry) = waiting.iter().find(|entry| may_block_tasks(entry))
        && let Some(revisions) = plan.comparison_of(entry).moved_revision()
    {
        steps.push(ProposalStep::Revision(revisions.before.clone()));
    }
    steps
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
    current_entries_by_id: HashMap<EntryId, &'a WrittenEntry>,
}

impl<'a> Restorer<'a> {
    fn new(baseline: &'a Document, document: &'a Document, renames: Renames) -> Self {
        Self {
            baseline,
            document,
            renames,
            baseline_indices_by_id: indices_by_id(baseline),
            current_entries_by_id: document.written_entries().iter().map(|entry| (entry.id, entry)).collect(),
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
        // A removed entry goes behind the nearest entry before it that is still there. To know which
        // that is, the loop also places the entries that it doesn't write.
        let mut placement_if_removed = Placement::First;
        for (index, old_entry) in self.baseline.written_entries().iter().enumerate() {
            let placement = match self.current_entry(old_entry) {
                Some(current_entry) => {
                    placement_if_removed = Placement::After(current_entry.id);
                    Placement::Over(current_entry.id)
                }
                None => placement_if_removed,
            };
            if !indices.contains(&index) {
                continue;
            }

            // An entry from another file takes this file's layout, unless it is invalid.
            let content = match old_entry.parsed.entry() {
                Some(values) if !is_same_file => EntryContent::Entry(values.clone()),
                _ => EntryContent::Text(self.baseline.entry_text(old_entry)),
            };
            steps.push(ProposalStep::Write(placement, content));
        }
        steps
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
