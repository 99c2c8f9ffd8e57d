//! Tells a renamed entry from a removed entry and an added one.
//!
//! A merge has three versions of a file, each taken apart into [`Parts`]: the *base*, and the two *sides*
//! that started from it, mine and theirs. It matches their entries by [`EntryKey`]: platform and model.
//!
//! Suppose that I rename `east` to `west`, while they edit `east`. I seem to have removed one entry and added
//! another. This file sees that `west` kept the revision of `east`, and gives it the key of `east`, so that
//! the two changes meet as one conflict. Such a rename is *contested*. A rename of an entry that the other
//! side didn't touch is harmless, and is left alone.

use foldhash::HashMap;

use super::parts::{EntryKey, Parts};
use crate::upstream::eigent::{Entry, Field};

/// The entries that one side renamed, by their keys in the base.
type Renames<'a> = HashMap<EntryKey<'a>, Rename<'a>>;

/// What one side renamed an entry to.
struct Rename<'a> {
    new_key: EntryKey<'a>,
    evidence: Evidence,
}

/// Why an added entry is taken for a removed one under a new name.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    /// It kept the removed entry's revision, so the rename is certain.
    SameRevision,
    /// It only stands in the same place and behaves the same, so the rename is a guess.
    SamePlace,
}

/// Gives each renamed entry its old key, if the other side touched that entry too.
pub(super) fn pair_renamed_entries<'a>(base: &Parts<'a>, mine: &mut Parts<'a>, theirs: &mut Parts<'a>) {
    let my_renames = find_renames(base, mine);
    let their_renames = find_renames(base, theirs);
    let my_old_keys = contested_old_keys(&my_renames, base, theirs, &their_renames);
    let their_old_keys = contested_old_keys(&their_renames, base, mine, &my_renames);
    restore_old_keys(mine, &my_old_keys);
    restore_old_keys(theirs, &their_old_keys);
}

/// Finds the entries that one side renamed, by pairing its added entries with its removed ones.
fn find_renames<'a>(base: &Parts<'a>, side: &Parts<'a>) -> Renames<'a> {
    let mut renames = Renames::default();
    let removed_entries = entries_only_in(base, side);
    if removed_entries.is_empty() {
        return renames;
    }

    let unpaired_additions = pair_by_revision(base, side, &mut renames);
    pair_by_position(base, side, &removed_entries, unpaired_additions, &mut renames);
    renames
}

/// Records an added entry as renamed if it has the revision of exactly one entry of the base, which this side
/// removed. Only the first such addition is paired with it. Returns the added entries that are left over.
fn pair_by_revision<'a>(
    base: &Parts<'a>,
    side: &Parts<'a>,
    renames: &mut Renames<'a>,
) -> Vec<UnsharedEntry<'a>> {
    let base_owners = revision_owners(base);
    let mut unpaired_additions = Vec::new();
    for added in entries_only_in(side, base) {
        if let Some(entry) = valid_entry(side, added.key)
            && let Some(&RevisionOwner::One(old_key)) = base_owners.get(entry.revision.as_str())
            && !side.entries.contains_key(&old_key)
            && !renames.contains_key(&old_key)
        {
            renames.insert(old_key, Rename { new_key: added.key, evidence: Evidence::SameRevision });
        } else {
            unpaired_additions.push(added);
        }
    }
    unpaired_additions
}

/// Which entry has a certain revision.
enum RevisionOwner<'a> {
    One(EntryKey<'a>),
    /// Several entries share the revision, as copies do, so it identifies none of them.
    Several,
}

/// Maps each revision of a valid entry to its owner.
fn revision_owners<'a>(parts: &Parts<'a>) -> HashMap<&'a str, RevisionOwner<'a>> {
    let mut owners = HashMap::default();
    for &key in &parts.order {
        let Some(entry) = valid_entry(parts, key) else { continue };
        owners
            .entry(entry.revision.as_str())
            .and_modify(|owner| *owner = RevisionOwner::Several)
            .or_insert(RevisionOwner::One(key));
    }
    owners
}

/// Records an added entry as renamed if it stands where a removed entry stood, and behaves like that entry.
/// A removed entry that is paired already keeps its pair.
fn pair_by_position<'a>(
    base: &Parts<'a>,
    side: &Parts<'a>,
    removed_entries: &[UnsharedEntry<'a>],
    unpaired_additions: Vec<UnsharedEntry<'a>>,
    renames: &mut Renames<'a>,
) {
    let removed_by_position: HashMap<_, _> =
        removed_entries.iter().map(|removed| (removed.position, removed.key)).collect();
    for added in unpaired_additions {
        let Some(&old_key) = removed_by_position.get(&added.position) else { continue };
        let Some(old_entry) = valid_entry(base, old_key) else { continue };
        let Some(new_entry) = valid_entry(side, added.key) else { continue };
        if differs_only_in_names_and_revision(old_entry, new_entry) {
            // `pair_by_revision` passes over a revision that several entries share, so it may still match.
            let kept_revision = old_entry.revision == new_entry.revision;
            let evidence = if kept_revision { Evidence::SameRevision } else { Evidence::SamePlace };
            renames.entry(old_key).or_insert(Rename { new_key: added.key, evidence });
        }
    }
}

fn differs_only_in_names_and_revision(old_entry: &Entry, new_entry: &Entry) -> bool {
    let differences = old_entry.differences(new_entry);
    differences
        .iter()
        .all(|field| matches!(field, Field::Platform | Field::Model | Field::Revision))
}

/// Maps new key to old key, for each renamed entry that the other side changed, removed or renamed.
fn contested_old_keys<'a>(
    renames: &Renames<'a>,
    base: &Parts<'a>,
    other_side: &Parts<'a>,
    other_renames: &Renames<'a>,
) -> HashMap<EntryKey<'a>, EntryKey<'a>> {
    let mut old_keys = HashMap::default();
    for (old_key, rename) in renames {
        // If both sides have the new name, those two entries are matched already.
        if other_side.entries.contains_key(&rename.new_key) {
            continue;
        }
        let is_contested = match other_side.entries.get(old_key) {
            // The other side still has the entry, and changed it if it differs in more than layout.
            Some(other_entry) => !other_entry.version().is_equivalent_to(base.entries[old_key].version()),
            // The other side renamed the entry too.
            None if other_renames.contains_key(old_key) => true,
            // The other side removed the entry, which doesn't contest a rename that is only a guess.
            None => rename.evidence == Evidence::SameRevision,
        };
        if is_contested {
            old_keys.insert(rename.new_key, *old_key);
        }
    }
    old_keys
}

/// Files each entry whose key is in `old_keys` under its old key. The entry's text keeps its new name.
fn restore_old_keys<'a>(side: &mut Parts<'a>, old_keys: &HashMap<EntryKey<'a>, EntryKey<'a>>) {
    for key in &mut side.order {
        let Some(&old_key) = old_keys.get(key) else { continue };
        if let Some(entry) = side.entries.remove(key) {
            side.entries.insert(old_key, entry);
        }
        *key = old_key;
    }
}

/// An entry that only one of two versions has.
struct UnsharedEntry<'a> {
    key: EntryKey<'a>,
    position: Position<'a>,
}

/// Where an entry stands, counted from the entries that both versions have. If the base is `[A, B, C]` and a
/// side is `[A, X, C]`, then B and X have the same position: after A, at distance 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position<'a> {
    /// The nearest shared entry before it. `None` is the start of the list.
    after: Option<EntryKey<'a>>,
    /// How many entries stand between `after` and this entry.
    distance: usize,
}

/// The entries that `parts` has and `other` lacks, in order.
fn entries_only_in<'a>(parts: &Parts<'a>, other: &Parts<'a>) -> Vec<UnsharedEntry<'a>> {
    let mut unshared = Vec::new();
    let mut position = Position { after: None, distance: 0 };
    for &key in &parts.order {
        if other.entries.contains_key(&key) {
            position = Position { after: Some(key), distance: 0 };
        } else {
            unshared.push(UnsharedEntry { key, position });
            position.distance += 1;
        }
    }
    unshared
}

/// The entry with this key, unless it is absent or Eigent rejects it.
fn valid_entry<'a>(parts: &Parts<'a>, key: EntryKey<'a>) -> Option<&'a Entry> {
    let entry = parts.entries.get(&key)?.parsed.entry()?;
    Some(entry)
}
