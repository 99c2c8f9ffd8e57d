//! Two versions of a catalog or an override, entry by entry.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::change::{BeforeAfter, ChangeKind, DigestCause, EntryChange, Sides};
use super::verdicts::Judge;
use crate::catalog::check::Checked;
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{Capability, Catalog, Entry, Release, Rules, Scope};

/// One side of a comparison. It is made from a [`Checked`] file, or from a [`Catalog`] that Eigent accepts.
#[derive(Clone, Copy)]
pub struct ComparedFile<'a> {
    pub catalog: &'a Catalog,
    invalid: &'a [Scope],
    /// How many invalid entries have no names that can be read.
    unnamed: usize,
    is_override: bool,
    pub is_rejected: bool,
}

impl<'a> From<&'a Catalog> for ComparedFile<'a> {
    fn from(catalog: &'a Catalog) -> Self {
        Self::accepted(catalog, false)
    }
}

impl<'a> From<&'a Checked> for ComparedFile<'a> {
    fn from(checked: &'a Checked) -> Self {
        Self {
            catalog: &checked.preview,
            invalid: &checked.invalid,
            unnamed: checked.unnamed,
            is_override: checked.is_override,
            is_rejected: checked.report.is_rejected(),
        }
    }
}

impl<'a> ComparedFile<'a> {
    /// An override is a catalog of one entry.
    pub fn accepted(catalog: &'a Catalog, is_override: bool) -> Self {
        Self { catalog, invalid: &[], unnamed: 0, is_override, is_rejected: false }
    }

    /// Saving writes plain UTF-8, so an error of the encoding does not count.
    pub fn once_saved(checked: &'a Checked) -> Self {
        Self { is_rejected: checked.report.is_rejected_once_saved(), ..checked.into() }
    }

    /// Whether an error hides all its entries, so that their absence says nothing.
    fn is_unreadable(&self) -> bool {
        self.is_rejected && self.catalog.entries().is_empty() && self.invalid.is_empty() && self.unnamed == 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Presence {
    Absent,
    Invalid,
    Valid(Arc<Entry>),
}

/// An entry that Eigent refuses on at least one side. It has no digest there, so it is no change of any kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidEntry {
    pub scope: Scope,
    pub sides: BeforeAfter<Presence>,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    /// Changed and removed entries in their earlier order, then added ones.
    changes: Vec<EntryChange>,
    existing: usize,
    invalid: Vec<InvalidEntry>,
    /// An override has none.
    revisions: Option<BeforeAfter<String>>,
    /// Where Eigent refuses the file, only its valid entries are compared, and the result is provisional.
    pub refused: BeforeAfter<bool>,
    pub release: Release,
    by_scope: OnceLock<HashMap<Scope, usize>>,
}

impl Comparison {
    /// Of nothing with nothing.
    pub fn empty(rules: &Rules) -> Self {
        let (changes, existing, invalid, revisions, refused, by_scope) = Default::default();
        Self { changes, existing, invalid, revisions, refused, release: rules.release(), by_scope }
    }

    pub fn new<'a>(
        before: impl Into<ComparedFile<'a>>,
        after: impl Into<ComparedFile<'a>>,
        rules: &Rules,
    ) -> Self {
        let (before, after) = (before.into(), after.into());
        let refused = BeforeAfter { before: before.is_rejected, after: after.is_rejected };
        if after.is_unreadable() {
            return Self { refused, ..Self::empty(rules) };
        }
        // A revision that cannot be read is an error of its own, and not yet a change to every entry.
        let is_missing = after.is_rejected && after.catalog.revision.is_empty();
        let revisions = BeforeAfter { before, after: if is_missing { before } else { after } };
        let revisions = (!after.is_override).then(|| revisions.map(|side| side.catalog.revision.clone()));
        let revision_moved = revisions.as_ref().is_some_and(|both| both.before != both.after);

        let mut differing = differing(before.catalog, after.catalog, revision_moved);
        let invalid = take_invalid(&mut differing, BeforeAfter { before, after });
        let mut judge = Judge::new(revisions.as_ref(), rules);
        let changes: Vec<_> = differing.into_iter().map(|sides| judge.judge(sides)).collect();
        let existing = changes.partition_point(|change| change.kind() != ChangeKind::Added);
        Self { changes, existing, invalid, revisions, refused, ..Self::empty(rules) }
    }

    pub fn changes(&self) -> &[EntryChange] {
        &self.changes
    }

    /// The changes to entries that existed: changed and removed ones.
    pub fn existing(&self) -> &[EntryChange] {
        &self.changes[..self.existing]
    }

    pub fn blocking(&self) -> impl Iterator<Item = &EntryChange> {
        self.existing().iter().filter(|change| change.blocks())
    }

    pub fn find(&self, scope: &Scope) -> Option<&EntryChange> {
        let index = || self.changes.iter().map(|change| change.scope().clone()).zip(0..).collect();
        self.changes.get(*self.by_scope.get_or_init(index).get(scope)?)
    }

    /// In the order of their names.
    pub fn invalid(&self) -> &[InvalidEntry] {
        &self.invalid
    }

    pub fn find_invalid(&self, scope: &Scope) -> Option<&InvalidEntry> {
        self.invalid
            .get(self.invalid.binary_search_by(|entry| entry.scope.cmp(scope)).ok()?)
    }

    /// The top-level revision, if it changed.
    pub fn moved_revision(&self) -> Option<&BeforeAfter<String>> {
        self.revisions.as_ref().filter(|both| both.before != both.after)
    }

    pub fn is_of_overrides(&self) -> bool {
        self.revisions.is_none()
    }

    /// The verdict if the file were deployed as it stands, errors and all.
    pub fn verdict_as_it_stands(&self, change: &EntryChange) -> Verdict {
        if self.refused.after && self.release.reads_catalogs { Verdict::Blocked } else { change.verdict() }
    }

    /// The digests that an attempt stores, where the entry exists.
    pub fn digests(&self, change: &EntryChange) -> BeforeAfter<Option<String>> {
        BeforeAfter { before: self.old_digest(change.before()), after: self.new_digest(change) }
    }

    /// Of an entry on the earlier side, whether or not it changes.
    pub fn old_digest(&self, entry: Option<&Arc<Entry>>) -> Option<String> {
        digest(entry, self.revisions.as_ref().map(|both| &*both.before))
    }

    pub fn new_digest(&self, change: &EntryChange) -> Option<String> {
        digest(change.after(), self.revisions.as_ref().map(|both| &*both.after))
    }

    /// Each responsible key with its value before and after.
    pub fn causes(&self, change: &EntryChange) -> Vec<DigestCause> {
        let moved = self.moved_revision().filter(|_| change.kind() == ChangeKind::Changed).cloned();
        let top =
            moved.map(|BeforeAfter { before, after }| DigestCause { key: "catalog_revision", before, after });
        top.into_iter()
            .chain(change.fields.iter().filter_map(|&field| change.cause(field)))
            .collect()
    }
}

fn digest(entry: Option<&Arc<Entry>>, catalog_revision: Option<&str>) -> Option<String> {
    entry.map(|entry| Capability::of_entry(entry, catalog_revision, entry.transport(true, None)).digest())
}

/// The valid entries whose digests differ, additions last.
fn differing(before: &Catalog, after: &Catalog, revision_moved: bool) -> Vec<Sides> {
    let existing = before.entries().iter().filter_map(|old| match after.get(&old.scope) {
        None => Some(Sides::Removed(old.clone())),
        Some(new) => (revision_moved || old != new)
            .then(|| Sides::Changed(BeforeAfter { before: old.clone(), after: new.clone() })),
    });
    let added = after.entries().iter().filter(|new| before.get(&new.scope).is_none());
    existing.chain(added.cloned().map(Sides::Added)).collect()
}

/// Lists the invalid entries, and takes the additions and removals that they explain out of `differing`.
fn take_invalid(differing: &mut Vec<Sides>, versions: BeforeAfter<ComparedFile>) -> Vec<InvalidEntry> {
    if !versions.before.is_rejected && !versions.after.is_rejected {
        return Vec::new();
    }
    let invalid_in = |version: ComparedFile, lacking: ChangeKind| {
        let mut scopes: HashSet<Scope> = version.invalid.iter().cloned().collect();
        let missing = differing
            .iter()
            .filter(|sides| sides.kind() == lacking)
            .map(|sides| &sides.entry().scope);
        let missing: Vec<_> = missing
            .filter(|scope| !scopes.contains(*scope))
            .take(version.unnamed + 1)
            .collect();
        // What is missing may be the very entries whose names cannot be read.
        if missing.len() <= version.unnamed {
            scopes.extend(missing.into_iter().cloned());
        }
        scopes
    };
    let (was_invalid, is_invalid) =
        (invalid_in(versions.before, ChangeKind::Added), invalid_in(versions.after, ChangeKind::Removed));
    differing.retain(|sides| match sides {
        Sides::Added(entry) => !was_invalid.contains(&entry.scope),
        Sides::Removed(entry) => !is_invalid.contains(&entry.scope),
        Sides::Changed(_) => true,
    });
    let presence =
        |scope: &Scope, version: ComparedFile, invalid: &HashSet<Scope>| match version.catalog.get(scope) {
            _ if invalid.contains(scope) => Presence::Invalid,
            Some(entry) => Presence::Valid(entry.clone()),
            None => Presence::Absent,
        };
    let mut scopes: Vec<_> = was_invalid.union(&is_invalid).collect();
    scopes.sort();
    let entry = |scope: &Scope| InvalidEntry {
        scope: scope.clone(),
        sides: BeforeAfter {
            before: presence(scope, versions.before, &was_invalid),
            after: presence(scope, versions.after, &is_invalid),
        },
    };
    scopes.into_iter().map(entry).collect()
}
