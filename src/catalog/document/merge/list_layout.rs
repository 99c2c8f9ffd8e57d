//! Merges how the list of entries is laid out: the order of the entries, and the space between them. Neither
//! is ever a conflict.
//!
//! The three versions are "mine", "theirs" and the base that both started from, if that is known.

use foldhash::HashMap;

use super::parts::{EntryKey, Parts};
use super::three_way::ThreeWay;

/// The whitespace of the merged list. In `[ A, B ]`, there is a space before the entries and one after them.
pub(super) struct ListSpacing<'a> {
    pub before_entries: &'a str,
    pub after_entries: &'a str,
    pub in_empty_list: &'a str,
    /// What usually stands between two entries, such as `, `. `None` if neither side has two.
    usual_separator: Option<&'a str>,
}

impl<'a> ListSpacing<'a> {
    pub fn merged(versions: ThreeWay<&Parts<'a>>) -> Self {
        Self {
            before_entries: merge_spacing(versions.map(|parts| parts.space_before_entries))
                .unwrap_or_default(),
            after_entries: merge_spacing(versions.map(|parts| parts.space_after_entries)).unwrap_or_default(),
            in_empty_list: merge_spacing(versions.map(|parts| parts.space_in_empty_list)).unwrap_or_default(),
            usual_separator: merge_spacing(versions.map(|parts| parts.usual_separator)),
        }
    }

    /// The comma and the space before an entry. `own` is what stood before it in each version, which is
    /// nothing if it came first.
    pub fn separator(&self, own: ThreeWay<Option<&str>>) -> String {
        match merge_spacing(own).or(self.usual_separator) {
            Some(separator) => separator.to_owned(),
            None => format!(",{}", self.before_entries),
        }
    }
}

/// Chooses the whitespace at one place in the list. Mine wins unless it is
/// unchanged. A version has `None` if it has no such place.
fn merge_spacing(spacing: ThreeWay<Option<&str>>) -> Option<&str> {
    let is_mine_unchanged = spacing.base.is_some_and(|in_base| in_base == spacing.mine);
    if is_mine_unchanged { spacing.theirs.or(spacing.mine) } else { spacing.mine.or(spacing.theirs) }
}

/// The order of all entries that either side has.
///
/// My order leads if I reordered the entries, and otherwise theirs does. An entry that only the other side
/// has goes behind the shared entry that it follows on that side. So `[B, A]` leading and `[A, X, B]` give
/// `[B, A, X]`.
pub(super) fn merged_order<'a>(versions: ThreeWay<&Parts<'a>>) -> Vec<EntryKey<'a>> {
    let ThreeWay { base, mine, theirs } = versions;
    let is_mine_reordered = base.is_some_and(|base| mine.is_reordered(base));
    let (leading_side, other_side) = if is_mine_reordered { (mine, theirs) } else { (theirs, mine) };

    // The entries that only the other side has, by the shared entry before them. `None` is the list's start.
    let mut followers: HashMap<Option<EntryKey>, Vec<EntryKey>> = HashMap::default();
    let mut last_shared = None;
    for &key in &other_side.order {
        if leading_side.entries.contains_key(&key) {
            last_shared = Some(key);
        } else {
            followers.entry(last_shared).or_default().push(key);
        }
    }

    let mut order = followers.remove(&None).unwrap_or_default();
    for &key in &leading_side.order {
        order.push(key);
        if let Some(following_keys) = followers.remove(&Some(key)) {
            order.extend(following_keys);
        }
    }
    order
}
