//! Proposals that are worked out from a document: going back to a baseline, and copying an entry.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::steps::{EntryContent, Placement, Proposal, Step};
use super::{Base, starting_entry};
use crate::catalog::document::{Document, EntryId, Slot};
use crate::catalog::impact::{Comparison, EntryChange};
use crate::catalog::plan::{Plan, PlanEntry, ResumeRisk};
use crate::upstream::eigent::Scope;
use crate::upstream::models::Models;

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
        let copy =
            starting_entry(&Base::Entry(base.clone()), &base.platform, &name, Models::built_in()).entry;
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
            same_name
                .or_else(renamed)
                .or(document.slots().first().filter(|_| !document.is_catalog()))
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

    /// Takes back the changes that the gate holds back, and keeps the rest. It has no steps if there are none.
    pub fn only_safe(plan: &Plan, document: &Document) -> Self {
        let mut steps = Vec::new();
        for version in plan.baseline().versions() {
            let its = || plan.waiting().filter(|entry| std::ptr::eq(plan.version_of(entry), &**version));
            let edited = its().filter(|entry| entry.change.is_own()).map(PlanEntry::scope);
            steps.extend(Self::restoring(edited, &version.document, document, Renames::Apart).steps);
            let moved = its().find(|entry| entry.change.blocks() && entry.resume_risk != ResumeRisk::None);
            let moved = moved.and_then(|entry| plan.comparison_of(entry).moved_revision());
            steps.extend(moved.map(|moved| Step::Revision(moved.before.clone())));
        }
        Self { label: "Hold back what needs approval".to_owned(), steps }
    }

    /// Sends each effort that would be refused as the nearest level. `None` if there is none.
    pub fn sending_nearest(entry: &PlanEntry) -> Option<Self> {
        let edits =
            Some(entry.tasks.nearest_edits(entry.change.after()?)).filter(|edits| !edits.is_empty())?;
        Some(Self::edit([entry.scope().clone()], edits).labelled("Clamp to the nearest effort"))
    }

    /// Takes back the changes that move a digest and no behaviour. It has no steps if there are none.
    pub fn undo_cosmetic(comparison: &Comparison) -> Self {
        let is_cosmetic = |change: &&EntryChange| !change.fields.is_empty() && change.is_cosmetic();
        let earlier = comparison.existing().iter().filter(is_cosmetic).filter_map(EntryChange::before);
        let put = if comparison.is_of_overrides() { Step::Override } else { Step::Put };
        let revision = comparison.moved_revision().map(|moved| Step::Revision(moved.before.clone()));
        let steps = earlier.map(|entry| put((**entry).clone())).chain(revision).collect();
        Self { label: "Revert edits that change only a digest".to_owned(), steps }
    }
}
