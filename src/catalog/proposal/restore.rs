//! Proposals that are worked out from a document: going back to a baseline, and copying an entry.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::forecast::VersionsInUse;
use super::steps::{EntryContent, Placement, Proposal, Step};
use super::{Base, starting_entry};
use crate::catalog::document::{Document, EntryId, Slot};
use crate::catalog::impact::{Comparison, EntryChange, RunsImpact};
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::Verdict;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Renames {
    /// Restoring either name of a renamed entry undoes the renaming.
    Followed,
    /// Each name stands alone, so that a harmless new name outlives the return of the old one.
    Apart,
}

impl Proposal {
    /// A copy under a free name, right behind the entry. `None` if that is invalid.
    pub fn duplicate(document: &Document, id: EntryId) -> Option<Self> {
        let base = document.slot(id)?.reading.entry()?;
        let name = document.free_name(&base.platform, &format!("{}-copy", base.model));
        let copy = starting_entry(&Base::Entry(base.clone()), &base.platform, &name).entry;
        Some(Self::counted(
            "Duplicate",
            [Step::Write(Placement::After(id), EntryContent::Entry(Arc::new(copy)))],
        ))
    }

    /// Makes these names what they are in `baseline`: an addition goes, a removal returns to its place, and a
    /// renamed entry gets its name back. The file's own earlier text comes back to the byte.
    pub fn restore<'a>(
        scopes: impl IntoIterator<Item = &'a Scope>,
        baseline: &Document,
        document: &Document,
    ) -> Self {
        Self::restoring(scopes, baseline, document, Renames::Followed)
    }

    fn restoring<'a>(
        scopes: impl IntoIterator<Item = &'a Scope>,
        baseline: &Document,
        document: &Document,
        renames: Renames,
    ) -> Self {
        let earlier: HashMap<_, _> = baseline.slots().iter().map(|slot| slot.id).zip(0..).collect();
        let present: HashMap<_, _> = document.slots().iter().map(|slot| (slot.id, slot)).collect();
        let is_own = present.is_empty() || present.keys().any(|id| earlier.contains_key(id));
        let is_renamed = |other: &Document, slot: &Slot| {
            renames == Renames::Followed
                && slot.reading.scope().is_none_or(|scope| other.find(scope).is_none())
        };
        let successor = |old: &Slot| {
            let same_name = old.reading.scope().and_then(|scope| document.find(scope));
            let renamed = || present.get(&old.id).copied().filter(|slot| is_renamed(baseline, slot));
            same_name.or_else(renamed).or(document.slots().first().filter(|_| !document.is_catalog()))
        };

        let (mut steps, mut wanted, mut seen) = (Vec::new(), HashSet::default(), HashSet::default());
        for scope in scopes.into_iter().filter(|scope| seen.insert(*scope)) {
            let added = document.find(scope);
            let renamed_from = || {
                earlier
                    .get(&added?.id)
                    .copied()
                    .filter(|&index| is_renamed(document, &baseline.slots()[index]))
            };
            let only = (!document.is_catalog() && !baseline.slots().is_empty()).then_some(0);
            match baseline.position(scope).or_else(renamed_from).or(only) {
                Some(index) => wanted.extend([index]),
                None => steps.extend(added.map(|slot| Step::Remove(slot.id.into()))),
            }
        }
        // A removed entry goes behind the nearest one before it that is still there.
        let mut behind = Placement::First;
        for (index, old) in baseline.slots().iter().enumerate() {
            let now = successor(old).map(|slot| slot.id);
            if wanted.contains(&index) {
                let content = match old.reading.entry() {
                    Some(entry) if !is_own => EntryContent::Entry(entry.clone()),
                    _ => EntryContent::Text(baseline.entry_text(old)),
                };
                steps.push(Step::Write(now.map_or(behind, Placement::Over), content));
            }
            behind = now.map_or(behind, Placement::After);
        }
        Self::counted("Revert", steps)
    }

    /// Takes back the changes since the baseline that strand a Run, and keeps the rest. With no journal read,
    /// that is every change that could. It has no steps if there are none.
    pub fn keep_harmless(in_use: &VersionsInUse, baseline: &Document, document: &Document) -> Self {
        let (before, after) = (in_use.baseline, in_use.now);
        let comparison = Comparison::new(before, after, in_use.rules);
        // An error in the file strands everybody, but is no change that could be taken back.
        let judge = |runs| RunsImpact::new(runs, Some(&before.preview), Some(&after.preview), in_use.rules);
        let runs = in_use.runs.filter(|_| !after.is_override).map(judge);
        let strands = |change: &&EntryChange| match &runs {
            Some(runs) => runs.stranded_on(change.scope()) > 0,
            None => change.verdict() == Verdict::Blocked,
        };
        let harmful: Vec<_> = comparison.changes().iter().filter(strands).collect();
        let is_edited = |change: &&&EntryChange| {
            !change.fields.is_empty() || change.before().zip(change.after()).is_none()
        };
        let mut proposal = Self::restoring(
            harmful.iter().filter(is_edited).map(|change| change.scope()),
            baseline,
            document,
            Renames::Apart,
        );
        let revision =
            comparison.moved_revision().filter(|_| harmful.iter().any(|change| change.before().is_some()));
        proposal.steps.extend(revision.map(|moved| Step::Revision(moved.before.clone())));
        proposal.labelled("Keep only what strands nobody")
    }

    /// Takes back the changes that move a digest and no behaviour. It has no steps if there are none.
    pub fn undo_cosmetic(comparison: &Comparison) -> Self {
        let is_cosmetic = |change: &&EntryChange| !change.fields.is_empty() && change.is_cosmetic();
        let earlier = comparison.existing().iter().filter(is_cosmetic).filter_map(EntryChange::before);
        let put = if comparison.is_of_overrides() { Step::Override } else { Step::Put };
        let revision = comparison.moved_revision().map(|moved| Step::Revision(moved.before.clone()));
        let steps = earlier.map(|entry| put((**entry).clone())).chain(revision).collect();
        Self { label: "Undo changes that only move a digest".to_owned(), steps }
    }
}
