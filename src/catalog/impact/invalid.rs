//! Sets invalid entries apart in a comparison.
//!
//! Only valid entries are compared. So an entry that a typo made invalid would look removed, and one that was
//! fixed would look added. This file finds those entries, and lists them as invalid instead.

use std::sync::Arc;

use foldhash::HashSet;

use super::change::{BeforeAfter, ChangeKind, EntryVersions};
use super::compared_file::ComparedFile;
use crate::upstream::eigent::{Entry, Scope};

/// What one of the two files has for a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Presence {
    Absent,
    Invalid,
    Valid(Arc<Entry>),
}

/// An entry that Eigent rejects in at least one of the two files. It has no digest there, so it doesn't count
/// as added, changed or removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidEntry {
    /// The entry's platform and model.
    pub scope: Scope,
    /// What each of the two files has for that model.
    pub presence: BeforeAfter<Presence>,
}

/// Returns the invalid entries in the order of their names. The additions and removals that they explain are
/// taken out of `differences`.
pub fn take_invalid(
    differences: &mut Vec<EntryVersions>,
    before: ComparedFile,
    after: ComparedFile,
) -> Vec<InvalidEntry> {
    if !before.is_rejected && !after.is_rejected {
        return Vec::new();
    }

    // An entry that looks added may have been invalid before, and one that looks removed may be invalid now.
    let invalid_before = invalid_scopes(before, scopes_of_kind(differences, ChangeKind::Added));
    let invalid_after = invalid_scopes(after, scopes_of_kind(differences, ChangeKind::Removed));
    differences.retain(|versions| match versions {
        EntryVersions::Added(entry) => !invalid_before.contains(&entry.scope),
        EntryVersions::Removed(entry) => !invalid_after.contains(&entry.scope),
        EntryVersions::Changed(_) => true,
    });

    let mut scopes: Vec<&Scope> = invalid_before.union(&invalid_after).collect();
    scopes.sort();

    let mut invalid_entries = Vec::with_capacity(scopes.len());
    for scope in scopes {
        let in_each_file = BeforeAfter {
            before: presence_in(before, &invalid_before, scope),
            after: presence_in(after, &invalid_after, scope),
        };
        invalid_entries.push(InvalidEntry { scope: scope.clone(), presence: in_each_file });
    }
    invalid_entries
}

fn scopes_of_kind(differences: &[EntryVersions], kind: ChangeKind) -> impl Iterator<Item = &Scope> {
    differences
        .iter()
        .filter(move |versions| versions.kind() == kind)
        .map(|versions| &versions.latest().scope)
}

/// The names of the invalid entries in `file`. `missing` are the models that have a valid entry only in the
/// other file.
fn invalid_scopes<'a>(file: ComparedFile, missing: impl Iterator<Item = &'a Scope>) -> HashSet<Scope> {
    let mut scopes: HashSet<Scope> = file.invalid_scopes.iter().cloned().collect();
    if file.unnamed_count == 0 {
        return scopes;
    }

    // A typo such as `"model_typ"` leaves an entry without a name, and its model then seems to be missing. So
    // the missing models are taken to be the unnamed entries, if there are enough of those to go round.
    let still_missing: Vec<&Scope> = missing.filter(|scope| !scopes.contains(*scope)).collect();
    if still_missing.len() <= file.unnamed_count {
        scopes.extend(still_missing.into_iter().cloned());
    }
    scopes
}

/// What `file` has for `scope`, given the names of its `invalid` entries.
fn presence_in(file: ComparedFile, invalid: &HashSet<Scope>, scope: &Scope) -> Presence {
    if invalid.contains(scope) {
        return Presence::Invalid;
    }
    match file.catalog.get(scope) {
        Some(entry) => Presence::Valid(entry.clone()),
        None => Presence::Absent,
    }
}
