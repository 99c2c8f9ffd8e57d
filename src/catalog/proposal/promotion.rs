//! Taking over what another catalog has, entry by entry.

use std::sync::Arc;

use super::steps::{Proposal, Step};
use crate::base::text::{count, some_of};
use crate::catalog::check::Checked;
use crate::catalog::impact::{
    Bases, BeforeAfter, ChangeKind, Comparison, DigestCause, EntryChange, InvalidEntry, Pattern, Presence,
};
use crate::catalog::plan::Plan;
use crate::upstream::eigent::{Entry, Rules, Scope};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromotionKind {
    /// To become like theirs. Every entry starts ticked.
    Promote,
    /// To catch up with Eigent's own catalog, which has none of the team's entries and so removes none.
    /// An entry that differs may have been changed on purpose, and starts unticked unless it is a stand-in.
    Update,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum OfferKind {
    Remove,
    /// Ours is invalid.
    Mend,
    Replace,
    ReplacePlaceholder,
    Add,
}

impl OfferKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Remove => "remove",
            Self::Mend => "replace an invalid entry",
            Self::Replace => "change",
            Self::ReplacePlaceholder => "replace the placeholder",
            Self::Add => "add",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub kind: OfferKind,
    pub scope: Scope,
    /// `None` for a removal.
    pub theirs: Option<Arc<Entry>>,
    /// With its verdict. `None` if ours is invalid, and so has no digest.
    pub change: Option<EntryChange>,
    pub is_chosen: bool,
}

impl Offer {
    fn of_change(change: &EntryChange) -> Option<Self> {
        let kind = match change.kind() {
            ChangeKind::Removed => OfferKind::Remove,
            ChangeKind::Added => OfferKind::Add,
            // Only the top-level revision moves its digest, and that is an offer of its own.
            ChangeKind::Changed if change.fields.is_empty() => return None,
            ChangeKind::Changed if change.replaces_placeholder() => OfferKind::ReplacePlaceholder,
            ChangeKind::Changed => OfferKind::Replace,
        };
        let (scope, theirs) = (change.scope().clone(), change.after().cloned());
        Some(Self { kind, scope, theirs, change: Some(change.clone()), is_chosen: true })
    }

    fn of_invalid(entry: &InvalidEntry) -> Option<Self> {
        let (kind, theirs) = match &entry.sides.after {
            Presence::Invalid => return None,
            Presence::Absent => (OfferKind::Remove, None),
            Presence::Valid(theirs) => (OfferKind::Mend, Some(theirs.clone())),
        };
        Some(Self { kind, scope: entry.scope.clone(), theirs, change: None, is_chosen: true })
    }

    /// How theirs differs from ours.
    pub fn causes(&self) -> Vec<DigestCause> {
        self.change
            .iter()
            .flat_map(|change| change.fields.iter().filter_map(|&field| change.cause(field)))
            .collect()
    }
}

#[derive(Clone, Debug)]
pub struct Promotion {
    pub purpose: PromotionKind,
    /// Removals first.
    pub offers: Vec<Offer>,
    /// Ours and theirs, if the top-level revisions differ.
    pub revision: Option<BeforeAfter<String>>,
    /// It starts unticked, since it moves every digest.
    pub takes_revision: bool,
    /// Their invalid entries, which cannot be taken.
    pub skipped: Vec<Scope>,
    refused: BeforeAfter<bool>,
}

impl Promotion {
    pub fn new(ours: &Checked, theirs: &Checked, purpose: PromotionKind, rules: &Rules) -> Self {
        let comparison = Comparison::new(ours, theirs, rules);
        let is_valid = |change: &&EntryChange| comparison.find_invalid(change.scope()).is_none();
        let changes = comparison.changes().iter().filter(is_valid).filter_map(Offer::of_change);
        let mut offers: Vec<_> = changes
            .chain(comparison.invalid().iter().filter_map(Offer::of_invalid))
            .collect();
        if purpose == PromotionKind::Update {
            offers.retain(|offer| offer.kind != OfferKind::Remove);
            for offer in &mut offers {
                offer.is_chosen = matches!(offer.kind, OfferKind::Add | OfferKind::ReplacePlaceholder);
            }
        }
        offers.sort_by_key(|offer| offer.kind);
        let skipped = comparison
            .invalid()
            .iter()
            .filter(|entry| entry.sides.after == Presence::Invalid);
        Self {
            purpose,
            offers,
            revision: comparison.moved_revision().cloned(),
            takes_revision: false,
            skipped: skipped.map(|entry| entry.scope.clone()).collect(),
            refused: comparison.refused,
        }
    }

    /// The top-level revision too.
    pub fn choose_all(&mut self, is_chosen: bool) {
        self.offers.iter_mut().for_each(|offer| offer.is_chosen = is_chosen);
        self.takes_revision = is_chosen && self.revision.is_some();
    }

    /// Leaves ticked only what the gate lets through.
    pub fn untick_waiting(&mut self, plan: &Plan) {
        let waiting: foldhash::HashSet<_> = plan.waiting().map(|entry| entry.scope()).collect();
        self.offers
            .iter_mut()
            .for_each(|offer| offer.is_chosen &= !waiting.contains(&offer.scope));
        self.takes_revision &=
            plan.blocked_tasks() == 0 && !plan.waiting().any(|entry| !entry.change.is_own());
    }

    /// Ticks exactly the entries that match.
    pub fn choose(&mut self, patterns: &[Pattern], bases: &Bases) {
        let matches = |scope: &Scope| patterns.iter().any(|pattern| pattern.matches(scope, bases));
        self.offers.iter_mut().for_each(|offer| offer.is_chosen = matches(&offer.scope));
    }

    /// What is ticked.
    pub fn proposal(&self) -> Proposal {
        let step = |offer: &Offer| match &offer.theirs {
            Some(entry) => Step::Put(Entry::clone(entry)),
            None => Step::Remove(offer.scope.clone().into()),
        };
        let revision = self.revision.iter().filter(|_| self.takes_revision);
        let entries = self.offers.iter().filter(|offer| offer.is_chosen).map(step);
        let steps: Vec<_> = entries.chain(revision.map(|both| Step::Revision(both.after.clone()))).collect();
        Proposal { label: format!("Take {}", count(steps.len(), "change", "changes")), steps }
    }

    /// What there is to take, then what qualifies that. It claims a match only where Eigent accepts both.
    pub fn summary(&self) -> Vec<String> {
        let mut lines = vec![match (self.offers.len(), self.purpose) {
            (0, _) if self.refused != BeforeAfter::default() => "There is no valid entry to take.".to_owned(),
            (0, PromotionKind::Promote) => "Both catalogs have the same entries.".to_owned(),
            (0, PromotionKind::Update) => "Nothing to update.".to_owned(),
            (n, _) => format!("{}.", count(n, "entry differs", "entries differ")),
        }];
        if self.revision.is_some() {
            lines.push("The top-level revisions differ, and so does every digest. If you take theirs, no task that started on this catalog will resume.".to_owned());
        }
        if self.refused.before {
            lines.push("Eigent rejects this catalog as it is now.".to_owned());
        }
        if self.refused.after {
            lines.push("Eigent rejects the other catalog, so only its valid entries are offered.".to_owned());
        }
        if !self.skipped.is_empty() {
            lines.push(format!("Invalid there: {}.", some_of(&self.skipped, 5)));
        }
        lines
    }
}
