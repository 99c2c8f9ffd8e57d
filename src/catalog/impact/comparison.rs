//! Compares two versions of a catalog entry by entry. It also compares two overrides, which are files of a
//! single entry.
//!
//! Entries are paired by their *scope*, which is their platform and model. A pair counts as changed if its
//! *digest* differs: the hash that Eigent checks before it resumes a task. The digest also covers the
//! catalog's top-level revision, so changing only that from `r1` to `r2` changes every entry.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::change::{BeforeAfter, ChangeKind, DigestCause, EntryChange, EntryVersions, task_transport};
use super::compared_file::ComparedFile;
use super::invalid::{InvalidEntry, take_invalid};
use super::verdicts::VerdictCache;
use crate::upstream::eigent::resume::ResumeVerdict;
use crate::upstream::eigent::{Capability, Catalog, Entry, Release, Rules, Scope};

/// The differences between an earlier and a later file.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The changed and removed entries in the order of the earlier file, and then the added ones.
    changes: Vec<EntryChange>,
    /// The index in `changes` at which the added entries start.
    first_added: usize,
    /// The entries that are invalid in either file, in the order of their names.
    invalid: Vec<InvalidEntry>,
    /// The top-level revisions, or `None` for overrides, which have none.
    revisions: Option<BeforeAfter<String>>,
    /// Whether Eigent rejects each file. If it does, only that file's valid entries are compared, and the
    /// result is provisional.
    pub rejected: BeforeAfter<bool>,
    /// The release of Eigent for which the verdicts hold.
    pub release: Release,
    /// Each scope's index in `changes`. It is built on the first call to [`Self::find`].
    index_by_scope: OnceLock<HashMap<Scope, usize>>,
}

impl Comparison {
    /// A comparison with no differences.
    pub fn empty(rules: &Rules) -> Self {
        Self {
            changes: Vec::new(),
            first_added: 0,
            invalid: Vec::new(),
            revisions: None,
            rejected: BeforeAfter::default(),
            release: rules.release(),
            index_by_scope: OnceLock::new(),
        }
    }

    /// Compares two files. If an error hides all the entries of the later one, there are no changes.
    pub fn new<'a>(
        before: impl Into<ComparedFile<'a>>,
        after: impl Into<ComparedFile<'a>>,
        rules: &Rules,
    ) -> Self {
        let before = before.into();
        let after = after.into();
        let is_rejected = BeforeAfter { before: before.is_rejected, after: after.is_rejected };
        if after.is_unreadable() {
            return Self { rejected: is_rejected, ..Self::empty(rules) };
        }

        let revisions = top_level_revisions(before, after);
        let revision_differs =
            revisions.as_ref().is_some_and(|revisions| revisions.before != revisions.after);
        let mut differences = differing_entries(before.catalog, after.catalog, revision_differs);
        // An entry that is invalid in one file looks added or removed. This takes it out of `differences`.
        let invalid = take_invalid(&mut differences, before, after);

        let mut verdicts = VerdictCache::new(revisions.as_ref(), rules);
        let mut changes = Vec::with_capacity(differences.len());
        for versions in differences {
            let verdict = verdicts.verdict(&versions);
            changes.push(EntryChange::new(versions, verdict, after.is_override));
        }
        let first_added = changes.partition_point(|change| change.kind() != ChangeKind::Added);

        Self { changes, first_added, invalid, revisions, rejected: is_rejected, ..Self::empty(rules) }
    }

    /// The changed and removed entries in the order of the earlier file, and then the added ones.
    pub fn changes(&self) -> &[EntryChange] {
        &self.changes
    }

    /// The changes to entries that the earlier file has.
    pub fn changed_or_removed(&self) -> &[EntryChange] {
        &self.changes[..self.first_added]
    }

    /// The changed and removed entries whose interrupted tasks won't resume.
    pub fn blocking(&self) -> impl Iterator<Item = &EntryChange> {
        self.changed_or_removed().iter().filter(|change| change.blocks_resume())
    }

    /// The change to the entry for `scope`, if there is one.
    pub fn find(&self, scope: &Scope) -> Option<&EntryChange> {
        let index_by_scope = self.index_by_scope.get_or_init(|| build_index(&self.changes));
        let index = *index_by_scope.get(scope)?;
        self.changes.get(index)
    }

    /// The entries that are invalid in either file, in the order of their names.
    pub fn invalid(&self) -> &[InvalidEntry] {
        &self.invalid
    }

    pub fn find_invalid(&self, scope: &Scope) -> Option<&InvalidEntry> {
        let index = self.invalid.binary_search_by(|entry| entry.scope.cmp(scope)).ok()?;
        self.invalid.get(index)
    }

    /// The two top-level revisions, if they differ.
    pub fn changed_top_level_revision(&self) -> Option<&BeforeAfter<String>> {
        self.revisions.as_ref().filter(|revisions| revisions.before != revisions.after)
    }

    /// Whether the files are overrides, and not catalogs. It is also true if nothing could be compared.
    pub fn compares_overrides(&self) -> bool {
        self.revisions.is_none()
    }

    /// The verdict if the later file were deployed with its errors. A file that Eigent rejects blocks every
    /// task.
    pub fn verdict_or_blocked_by_errors(&self, change: &EntryChange) -> ResumeVerdict {
        if self.rejected.after && self.release.reads_catalogs {
            ResumeVerdict::Blocked
        } else {
            change.verdict()
        }
    }

    /// The digest that a task stores with each of the two files, or `None` where the file lacks the entry.
    pub fn digests(&self, change: &EntryChange) -> BeforeAfter<Option<String>> {
        BeforeAfter { before: self.old_digest(change.before()), after: self.new_digest(change) }
    }

    /// The digest of an entry of the earlier file, whether or not it changes.
    pub fn old_digest(&self, entry: Option<&Arc<Entry>>) -> Option<String> {
        let revision = self.revisions.as_ref().map(|revisions| revisions.before.as_str());
        Some(digest(entry?, revision))
    }

    /// The digest of the entry in the later file, or `None` if it was removed.
    pub fn new_digest(&self, change: &EntryChange) -> Option<String> {
        let revision = self.revisions.as_ref().map(|revisions| revisions.after.as_str());
        Some(digest(change.after()?, revision))
    }

    /// Each key that makes a changed entry's digest differ, starting with the top-level revision.
    pub fn causes(&self, change: &EntryChange) -> Vec<DigestCause> {
        let mut causes = Vec::new();
        if change.kind() == ChangeKind::Changed
            && let Some(revisions) = self.changed_top_level_revision()
        {
            causes.push(DigestCause {
                key: "catalog_revision",
                before: revisions.before.clone(),
                after: revisions.after.clone(),
            });
        }
        causes.extend(change.fields.iter().filter_map(|&field| change.cause(field)));
        causes
    }
}

/// The top-level revisions to compare, or `None` for overrides.
fn top_level_revisions(before: ComparedFile, after: ComparedFile) -> Option<BeforeAfter<String>> {
    if after.is_override {
        return None;
    }
    let old_revision = &before.catalog.revision;
    let mut new_revision = &after.catalog.revision;
    // A revision that cannot be read is an error of its own, and not yet a change to every entry.
    if after.is_rejected && new_revision.is_empty() {
        new_revision = old_revision;
    }
    Some(BeforeAfter { before: old_revision.clone(), after: new_revision.clone() })
}

/// The valid entries whose digests differ, with the added ones last.
fn differing_entries(before: &Catalog, after: &Catalog, revision_differs: bool) -> Vec<EntryVersions> {
    let mut differences = Vec::new();
    for old in before.entries() {
        let Some(new) = after.get(&old.scope) else {
            differences.push(EntryVersions::Removed(old.clone()));
            continue;
        };
        if revision_differs || old != new {
            differences.push(EntryVersions::Changed(BeforeAfter { before: old.clone(), after: new.clone() }));
        }
    }
    for new in after.entries() {
        if before.get(&new.scope).is_none() {
            differences.push(EntryVersions::Added(new.clone()));
        }
    }
    differences
}

fn build_index(changes: &[EntryChange]) -> HashMap<Scope, usize> {
    changes
        .iter()
        .enumerate()
        .map(|(index, change)| (change.scope().clone(), index))
        .collect()
}

/// The digest that a task on `entry` stores. `catalog_revision` is `None` for an override.
fn digest(entry: &Arc<Entry>, catalog_revision: Option<&str>) -> String {
    Capability::of_entry(entry, catalog_revision, task_transport(entry)).digest()
}
