//! Merges one *part* of a catalog, such as an entry, from two sides: "mine" and "theirs".
//!
//! If only one side has changed the part, that side's text is taken. If both have changed an entry, it is
//! merged key by key. Anything else is a conflict, as when one side edits an entry and the other removes it.

use super::outcome::{Conflict, Merge, MergePart};
use super::parts::PartVersion;
use super::three_way::{Side, ThreeWay};
use crate::base::redact::Shown;

/// One part in each version. `mine` or `theirs` is `None` if that side doesn't have the part.
pub(super) type PartVersions<'a> = ThreeWay<Option<PartVersion<'a>>>;

/// The part in the *base*, which is the version that both sides started from.
#[derive(Clone, Copy)]
enum InBase<'a> {
    /// There is no base to look at. Git's usual conflict markers don't include it.
    Unknown,
    Absent,
    Present(PartVersion<'a>),
}

impl<'a> InBase<'a> {
    fn of(versions: PartVersions<'a>) -> Self {
        match versions.base {
            None => Self::Unknown,
            Some(None) => Self::Absent,
            Some(Some(version)) => Self::Present(version),
        }
    }
}

impl Merge {
    /// Merges one part, and records any conflict over it. `None` if the merge removes the part.
    ///
    /// `title` names the part for the user. It is called only for a part that both sides changed.
    pub(super) fn merge_part(
        &mut self,
        title: impl FnOnce() -> Shown,
        versions: PartVersions,
    ) -> Option<MergePart> {
        if let Some(side) = side_to_take(versions) {
            let version = versions.side(side)?;
            return Some(MergePart::Settled(version.text().to_owned()));
        }

        let title = title();
        // Both sides changed the part. An entry may still be merged, one JSON key at a time.
        if let Some(PartVersion::Entry { text: mine, .. }) = versions.mine
            && let Some(PartVersion::Entry { text: theirs, .. }) = versions.theirs
        {
            let base = match InBase::of(versions) {
                InBase::Present(base_entry) => Some(base_entry.text()),
                InBase::Absent | InBase::Unknown => None,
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

/// The side whose version of a part can be taken whole. `None` if each side changed it in its own way.
fn side_to_take(versions: PartVersions) -> Option<Side> {
    let ThreeWay { mine, theirs, .. } = versions;
    let if_sides_agree = if are_equivalent(mine, theirs) { Some(Side::Mine) } else { None };
    let base = match InBase::of(versions) {
        InBase::Unknown => return if_sides_agree,
        InBase::Absent => None,
        InBase::Present(version) => Some(version),
    };

    // Bytes are compared first, so that theirs is taken even if only its layout changed.
    let is_mine_untouched = mine.map(PartVersion::text) == base.map(PartVersion::text);
    if is_mine_untouched {
        Some(Side::Theirs)
    } else if are_equivalent(theirs, base) {
        Some(Side::Mine)
    } else if are_equivalent(mine, base) {
        Some(Side::Theirs)
    } else {
        if_sides_agree
    }
}

/// Whether two versions of a part are both absent, or differ only in layout.
fn are_equivalent(first: Option<PartVersion>, second: Option<PartVersion>) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => first.is_equivalent_to(second),
        (None, None) => true,
        _ => false,
    }
}
