//! Builds a [`Merge`] from two sides, "mine" and "theirs", and the base that both started from.
//!
//! Each version is taken apart into its entries and its *frame*, which is the text around the entries. Each
//! of those parts is then merged by itself. Versions that can't be taken apart are merged as one part.

use foldhash::HashMap;

use super::outcome::{Conflict, Merge, MergePart, MergedEntry};
use super::parts::{EntryKey, ListedEntry, PartVersion, Parts};
use super::renames::pair_renamed_entries;
use super::three_way::{Side, ThreeWay};
use crate::base::json::{MarkedVersions, repaired};
use crate::base::redact::Shown;
use crate::catalog::document::Document;

/// One part in each version, or `None` in a version that doesn't have this entry.
///
/// The base itself may be unknown, as with git's usual conflict markers, so [`ThreeWay`] wraps it in another
/// `Option`. A `base` of `None` is unknown, and one of `Some(None)` is known to lack the entry.
type PartVersions<'a> = ThreeWay<Option<PartVersion<'a>>>;

impl Merge {
    /// Merges two sides. An empty `base` means that both sides created the file.
    pub fn new(base: &Document, mine: &Document, theirs: &Document) -> Self {
        Self::of_documents(ThreeWay { base: Some(base), mine, theirs })
    }

    /// Merges the two sides of a text with git's conflict markers, even if those cut through an entry.
    /// [`Side::Mine`] is git's "ours". `None` if the text has no markers, or they are incomplete.
    pub fn of_markers(text: &str) -> Option<Self> {
        let versions = MarkedVersions::from_text(text)?;
        let base = versions.base.map(parse_marked_version).filter(|base| !base.is_broken());
        let mine = parse_marked_version(versions.ours);
        let theirs = parse_marked_version(versions.theirs);
        Some(Self::of_documents(ThreeWay { base: base.as_ref(), mine: &mine, theirs: &theirs }))
    }

    fn of_documents(documents: ThreeWay<&Document>) -> Self {
        if let Some(merge) = Self::by_entry(documents) {
            return merge;
        }
        let mut merge = Self::default();
        let texts = documents.map(|document| Some(PartVersion::WholeFile(document.text())));
        merge.frame = merge.merge_part(|| "The whole file".into(), texts);
        merge
    }

    /// Merges entry by entry. `None` if a side is unchanged, or the sides can't be taken apart alike.
    fn by_entry(documents: ThreeWay<&Document>) -> Option<Self> {
        let ThreeWay { base, mine, theirs } = documents;
        if mine.kind() != theirs.kind() {
            return None;
        }
        // If one side is unchanged, the other side's text is taken whole.
        if let Some(base) = base
            && (base.text() == mine.text() || base.text() == theirs.text())
        {
            return None;
        }

        // `None` means that the base isn't known or can't be used. An empty base is known, and has no
        // entries.
        let base_parts = match base {
            Some(base) if base.text().trim().is_empty() => Some(Parts::default()),
            Some(base) if base.kind() == mine.kind() => Parts::new(base),
            _ => None,
        };
        let mut my_parts = Parts::new(mine)?;
        let mut their_parts = Parts::new(theirs)?;
        if let Some(base_parts) = &base_parts {
            pair_renamed_entries(base_parts, &mut my_parts, &mut their_parts);
        }
        Some(Self::of_parts(ThreeWay { base: base_parts.as_ref(), mine: &my_parts, theirs: &their_parts }))
    }

    fn of_parts(versions: ThreeWay<&Parts>) -> Self {
        // In `[ A, B ]`, `opening` is the space before A, `closing` is the space after B, and B's separator
        // is `, `. `usual_separator` is for an entry that has none of its own, because it came first.
        let opening = merge_spacing(versions.map(|parts| parts.space_before_entries)).unwrap_or_default();
        let closing = merge_spacing(versions.map(|parts| parts.space_after_entries)).unwrap_or_default();
        let empty_list = merge_spacing(versions.map(|parts| parts.space_in_empty_list)).unwrap_or_default();
        let usual_separator = match merge_spacing(versions.map(|parts| parts.usual_separator)) {
            Some(separator) => separator.to_owned(),
            None => format!(",{opening}"),
        };
        let mut merge = Self {
            is_by_entry: true,
            space_before_entries: opening.to_owned(),
            space_after_entries: closing.to_owned(),
            space_in_empty_list: empty_list.to_owned(),
            ..Self::default()
        };

        let frames = versions.map(|parts| Some(PartVersion::Frame(&parts.frame)));
        merge.frame = merge.merge_part(|| "The keys around the entries, such as the revision".into(), frames);

        for key in merged_order(versions) {
            let entries = versions.map(|parts| parts.entries.get(&key));
            let entry_versions = entries.map(|entry| entry.map(ListedEntry::version));
            let Some(part) = merge.merge_part(|| entry_title(key), entry_versions) else { continue };

            let separators = entries.map(|entry| entry.and_then(|entry| entry.separator_before));
            let separator = merge_spacing(separators).unwrap_or(&usual_separator).to_owned();
            merge.entries.push(MergedEntry { separator_before: separator, part });
        }
        merge
    }

    /// Merges one part, and records any conflict over it. `None` if the merge removes the part.
    ///
    /// `title` names the part for the user. It is called only for a part that both sides changed.
    fn merge_part(&mut self, title: impl FnOnce() -> Shown, versions: PartVersions) -> Option<MergePart> {
        if let Some(side) = side_to_take(versions) {
            let version = versions.side(side)?;
            return Some(MergePart::Settled(version.text().to_owned()));
        }

        let title = title();
        // Both sides changed the part. An entry may still be merged, one JSON key at a time.
        if let Some(PartVersion::Entry { text: mine, .. }) = versions.mine
            && let Some(PartVersion::Entry { text: theirs, .. }) = versions.theirs
        {
            let base = match versions.base {
                Some(Some(base_entry)) => Some(base_entry.text()),
                Some(None) | None => None,
            };
            if let Some(part) = self.merge_by_key(&title, ThreeWay { base, mine, theirs }) {
                return Some(part);
            }
        }

        let conflict_index = self.add_conflict(Conflict {
            title,
            mine: versions.mine.map(|version| version.text().to_owned()),
            theirs: versions.theirs.map(|version| version.text().to_owned()),
            has_base: versions.base.is_some(),
        });
        Some(MergePart::Disputed { conflict_index })
    }
}

/// Parses one version from between conflict markers. Git merges by line, which can leave a version with a
/// comma too many or too few, so broken syntax is repaired where possible.
fn parse_marked_version(text: String) -> Document {
    let document = Document::new(text);
    if document.is_broken()
        && let Some(repaired_text) = repaired(document.text())
    {
        return Document::new(repaired_text);
    }
    document
}

fn entry_title(key: EntryKey) -> Shown {
    match key.scope {
        Some(scope) => scope.shown(),
        None => "An entry".into(),
    }
}

/// The side whose version of a part can be taken whole. `None` if each side changed it in its own way.
fn side_to_take(versions: PartVersions) -> Option<Side> {
    let ThreeWay { base, mine, theirs } = versions;
    if let Some(base) = base {
        // Bytes are compared first, so that if mine is untouched, theirs is taken even if only its layout
        // changed.
        if mine.map(PartVersion::text) == base.map(PartVersion::text) {
            return Some(Side::Theirs);
        }
        if are_equivalent(theirs, base) {
            return Some(Side::Mine);
        }
        if are_equivalent(mine, base) {
            return Some(Side::Theirs);
        }
    }
    if are_equivalent(mine, theirs) { Some(Side::Mine) } else { None }
}

/// Whether two versions of a part are both absent, or differ only in layout.
fn are_equivalent(first: Option<PartVersion>, second: Option<PartVersion>) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => first.is_equivalent_to(second),
        (None, None) => true,
        _ => false,
    }
}

/// Chooses the whitespace at one place in the list, which is never a conflict. Mine wins unless it is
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
fn merged_order<'a>(versions: ThreeWay<&Parts<'a>>) -> Vec<EntryKey<'a>> {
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
