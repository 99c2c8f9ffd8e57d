//! Tells a renamed entry from a removed entry and an added one.
//!
//! A merge matches entries by their [`EntryKey`], which is their platform and model. Suppose that I rename
//! `east` to `west`, while they edit `east`. Compared with the *base*, which both sides started from, I seem
//! to have removed one entry and added another. So my `west` is given the key of `east`, and the two changes
//! meet as one conflict. A rename of an entry that the other side didn't touch is harmless, and is left
//! alone.

use foldhash::HashMap;

use super::parts::{EntryKey, Parts};
use crate::upstream::eigent::{Entry, Field};

/// The entries that one side renamed, by their keys in the base.
type Renames<'a> = HashMap<EntryKey<'a>, Rename<'a>>;

/// What one side renamed an entry to.
struct Rename<'a> {
    new_key: EntryKey<'a>,
    /// Whether the entry kept its revision. If it didn't, only its position and its behaviour suggest that it
    /// is the same entry.
    is_certain: bool,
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
            // The other side removed or renamed the entry. A removal doesn't contest a rename that is only a
            // guess.
            None => rename.is_certain || other_renames.contains_key(old_key),
        };
        if is_contested {
            old_keys.insert(rename.new_key, *old_key);
        }
    }
    old_keys
}

/// Changes only the keys. The entries' texts keep their new names.
fn restore_old_keys<'a>(side: &mut Parts<'a>, old_keys: &HashMap<EntryKey<'a>, EntryKey<'a>>) {
    for key in &mut side.order {
        let Some(&old_key) = old_keys.get(key) else { continue };
        if let Some(entry) = side.entries.remove(key) {
            side.entries.insert(old_key, entry);
        }
        *key = old_key;
    }
}

/// Finds the entries that one side renamed.
fn find_renames<'a>(base: &Parts<'a>, side: &Parts<'a>) -> Renames<'a> {
    let mut renames = Renames::default();
    let removed_entries = entries_only_in(base, side);
    if removed_entries.is_empty() {
        return renames;
    }

    let unmatched_entries = pair_by_revision(base, side, &mut renames);
    pair_by_position(base, side, &removed_entries, unmatched_entries, &mut renames);
    renames
}

/// Records an added entry as renamed if it has the revision of exactly one entry of the base, which this side
/// removed. Only the first such addition is paired with it. Returns the added entries that are left over.
fn pair_by_revision<'a>(
    base: &Parts<'a>,
    side: &Parts<'a>,
    renames: &mut Renames<'a>,
) -> Vec<UnsharedEntry<'a>> {
    let base_keys_by_revision = keys_by_revision(base);
    let mut unmatched_entries = Vec::new();
    for added in entries_only_in(side, base) {
        let key_with_same_revision = valid_entry(side, added.key)
            .and_then(|entry| base_keys_by_revision.get(entry.revision.as_str()).copied().flatten());
        let removed_key = key_with_same_revision.filter(|old_key| !side.entries.contains_key(old_key));
        if let Some(old_key) = removed_key
            && !renames.contains_key(&old_key)
        {
            renames.insert(old_key, Rename { new_key: added.key, is_certain: true });
        } else {
            unmatched_entries.push(added);
        }
    }
    unmatched_entries
}

/// Records an added entry as renamed if it stands where a removed entry stood, and behaves like that entry.
/// A removed entry that is paired already keeps its pair.
fn pair_by_position<'a>(
    base: &Parts<'a>,
    side: &Parts<'a>,
    removed_entries: &[UnsharedEntry<'a>],
    unmatched_entries: Vec<UnsharedEntry<'a>>,
    renames: &mut Renames<'a>,
) {
    let removed_by_position: HashMap<_, _> =
        removed_entries.iter().map(|removed| (removed.position, removed.key)).collect();
    for added in unmatched_entries {
        let Some(&old_key) = removed_by_position.get(&added.position) else { continue };
        let Some(old_entry) = valid_entry(base, old_key) else { continue };
        let Some(new_entry) = valid_entry(side, added.key) else { continue };
        if differs_only_in_names_and_revision(old_entry, new_entry) {
            let is_certain = old_entry.revision == new_entry.revision;
            renames.entry(old_key).or_insert(Rename { new_key: added.key, is_certain });
        }
    }
}

fn differs_only_in_names_and_revision(old_entry: &Entry, new_entry: &Entry) -> bool {
    let differences = old_entry.differences(new_entry);
    differences
        .iter()
        .all(|field| matches!(field, Field::Platform | Field::Model | Field::Revision))
}

/// The key of the entry that has each revision. It is `None` if several entries share the revision, as copies
/// do, because the revision then identifies none of them.
fn keys_by_revision<'a>(parts: &Parts<'a>) -> HashMap<&'a str, Option<EntryKey<'a>>> {
    let mut keys = HashMap::default();
    for &key in &parts.order {
        let Some(entry) = valid_entry(parts, key) else { continue };
        keys.entry(entry.revision.as_str())
            .and_modify(|known_key| *known_key = None)
            .or_insert(Some(key));
    }
    keys
}

/// An entry that only one of two versions has.
struct UnsharedEntry<'a> {
    key: EntryKey<'a>,
    position: Position<'a>,
}

/// Where an entry stands, counted from the entries that both versions have.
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
