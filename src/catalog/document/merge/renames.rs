//! Telling a rename from a removal and an addition. It matters where the other side touched that entry too.

use foldhash::HashMap;

use super::parts::{EntryKey, PartVersion, Parts};
use crate::upstream::eigent::{Entry, Field};

struct EntryRename<'a> {
    to: EntryKey<'a>,
    /// The revision stayed. Otherwise only its place and its behaviour say that it is the same entry.
    is_sure: bool,
}

/// Files each such renamed entry under its old names, so that the two changes meet as one conflict.
pub(super) fn pair<'a>(base: &Parts<'a>, mine: &mut Parts<'a>, theirs: &mut Parts<'a>) {
    let (my_renames, their_renames) = (find(base, mine), find(base, theirs));
    let contested = |renames: &HashMap<EntryKey<'a>, EntryRename<'a>>,
                     other: &Parts<'a>,
                     others: &HashMap<EntryKey<'a>, EntryRename<'a>>| {
        let is_contested = |(from, rename): &(&EntryKey<'a>, &EntryRename<'a>)| {
            let is_touched = match other.entries.get(from) {
                Some(kept) => !kept.version.says_the_same(base.entries[from].version),
                None => rename.is_sure || others.contains_key(from),
            };
            // Where both have the new name, it meets itself.
            is_touched && !other.entries.contains_key(&rename.to)
        };
        renames
            .iter()
            .filter(is_contested)
            .map(|(from, rename)| (rename.to, *from))
            .collect::<HashMap<_, _>>()
    };
    let old_keys =
        [contested(&my_renames, theirs, &their_renames), contested(&their_renames, mine, &my_renames)];
    for (side, old_keys) in [mine, theirs].into_iter().zip(old_keys) {
        for key in &mut side.order {
            if let Some(&old) = old_keys.get(key) {
                let renamed = side.entries.remove(key);
                side.entries.extend(renamed.map(|renamed| (old, renamed)));
                *key = old;
            }
        }
    }
}

/// The renames of one side, by their old keys.
fn find<'a>(base: &Parts<'a>, side: &Parts<'a>) -> HashMap<EntryKey<'a>, EntryRename<'a>> {
    let (gone, new) = (only_in(base, side), only_in(side, base));
    let mut renames = HashMap::default();
    if gone.is_empty() {
        return renames;
    }
    let mut by_revision: HashMap<&str, Option<EntryKey>> = HashMap::default();
    for (key, entry) in base.order.iter().filter_map(|key| Some((key, entry(base, key)?))) {
        // Copies share a revision, which then names none of them.
        by_revision
            .entry(&entry.revision)
            .and_modify(|only| *only = None)
            .or_insert(Some(*key));
    }
    let by_place: HashMap<_, _> = gone.into_iter().map(|(key, place)| (place, key)).collect();
    let mut unnamed = Vec::new();
    for (to, place) in new {
        let from = entry(side, &to).and_then(|entry| *by_revision.get(&*entry.revision)?);
        match from.filter(|from| !side.entries.contains_key(from) && !renames.contains_key(from)) {
            Some(from) => renames.extend([(from, EntryRename { to, is_sure: true })]),
            None => unnamed.push((to, place)),
        }
    }
    for (to, place) in unnamed {
        let Some(&from) = by_place.get(&place) else { continue };
        let Some(differences) =
            entry(base, &from).zip(entry(side, &to)).map(|(old, new)| old.differences(new))
        else {
            continue;
        };
        if differences
            .iter()
            .all(|field| matches!(field, Field::Platform | Field::Model | Field::Revision))
        {
            renames
                .entry(from)
                .or_insert(EntryRename { to, is_sure: !differences.contains(&Field::Revision) });
        }
    }
    renames
}

/// Where an entry stands among those that both versions have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct EntryPosition<'a> {
    after: Option<EntryKey<'a>>,
    distance: usize,
}

fn only_in<'a>(parts: &Parts<'a>, other: &Parts<'a>) -> Vec<(EntryKey<'a>, EntryPosition<'a>)> {
    let (mut found, mut place) = (Vec::new(), EntryPosition { after: None, distance: 0 });
    for &key in &parts.order {
        if other.entries.contains_key(&key) {
            place = EntryPosition { after: Some(key), distance: 0 };
        } else {
            found.push((key, place));
            place.distance += 1;
        }
    }
    found
}

fn entry<'a>(parts: &Parts<'a>, key: &EntryKey<'a>) -> Option<&'a Entry> {
    let PartVersion::Entry(_, reading) = parts.entries.get(key)?.version else { return None };
    reading.entry().map(|entry| &**entry)
}
