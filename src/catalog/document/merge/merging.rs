//! Builds a [`Merge`] from two sides, "mine" and "theirs", and the base that both started from.
//!
//! Each version is taken apart into its entries and its *frame*, which is the text around the entries. Each
//! of those parts is then merged by itself. Versions that can't be taken apart are merged as one part.

use super::list_layout::{ListSpacing, merged_order};
use super::outcome::{Merge, MergedEntry};
use super::parts::{EntryKey, PartVersion, Parts};
use super::renames::pair_renamed_entries;
use super::three_way::ThreeWay;
use crate::base::json::{MarkedVersions, repaired};
use crate::base::redact::Shown;
use crate::catalog::document::Document;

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
        let spacing = ListSpacing::merged(versions);
        let mut merge = Self {
            is_by_entry: true,
            space_before_entries: spacing.before_entries.to_owned(),
            space_after_entries: spacing.after_entries.to_owned(),
            space_in_empty_list: spacing.in_empty_list.to_owned(),
            ..Self::default()
        };

        let frames = versions.map(|parts| Some(PartVersion::Frame(&parts.frame)));
        merge.frame = merge.merge_part(|| "The keys around the entries, such as the revision".into(), frames);

        for key in merged_order(versions) {
            let entry_versions = versions.map(|parts| Some(parts.entries.get(&key)?.version()));
            let Some(part) = merge.merge_part(|| entry_title(key), entry_versions) else { continue };

            let separators = versions.map(|parts| parts.entries.get(&key)?.separator_before);
            merge
                .entries
                .push(MergedEntry { separator_before: spacing.separator(separators), part });
        }
        merge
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
