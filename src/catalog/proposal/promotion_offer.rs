//! Turns each difference between two catalogs into an *offer*, which the user can tick to take it over.
//!
//! "Ours" is the catalog that is being edited, and "theirs" is the other one. If only they have `azure/east`,
//! the offer is to add it, and if only we have it, to remove it. The comparison goes from ours to theirs, so
//! in it `before` is ours and `after` is theirs.

use std::sync::Arc;

use super::steps::ProposalStep;
use crate::catalog::impact::{ChangeKind, Comparison, DigestCause, EntryChange, InvalidEntry, Presence};
use crate::upstream::eigent::{Entry, Scope};

/// A ticked offer for each difference that can be taken over.
pub(super) fn all_offers(comparison: &Comparison) -> Vec<PromotionOffer> {
    let changes = comparison.changes().iter();
    let valid_changes = changes.filter(|change| comparison.find_invalid(change.scope()).is_none());
    let mut offers: Vec<_> = valid_changes.filter_map(PromotionOffer::for_change).collect();
    offers.extend(comparison.invalid().iter().filter_map(PromotionOffer::for_invalid_entry));
    offers
}

/// What an offer would do to our catalog. Offers are listed in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum OfferKind {
    Remove,
    /// Replaces an entry of ours that is invalid.
    ReplaceInvalid,
    Replace,
    /// Replaces an entry of ours whose revision is Modelcap's placeholder for an unknown one.
    ReplacePlaceholder,
    Add,
}

impl OfferKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Remove => "remove",
            Self::ReplaceInvalid => "replace an invalid entry",
            Self::Replace => "change",
            Self::ReplacePlaceholder => "replace the placeholder",
            Self::Add => "add",
        }
    }
}

/// One entry in which the two catalogs differ.
#[derive(Clone, Debug)]
pub struct PromotionOffer {
    pub kind: OfferKind,
    pub scope: Scope,
    /// `None` for a removal.
    pub their_entry: Option<Arc<Entry>>,
    /// The change, with its verdict on resuming tasks. `None` if our entry is invalid.
    pub change: Option<EntryChange>,
    /// Whether the offer is ticked.
    pub is_chosen: bool,
}

impl PromotionOffer {
    /// The offer for a change to a valid entry. `None` if the entry is the same and only the top-level
    /// revision differs, which is offered separately.
    fn for_change(change: &EntryChange) -> Option<Self> {
        let kind = match change.kind() {
            ChangeKind::Removed => OfferKind::Remove,
            ChangeKind::Added => OfferKind::Add,
            ChangeKind::Changed if change.fields.is_empty() => return None,
            ChangeKind::Changed if change.replaces_placeholder() => OfferKind::ReplacePlaceholder,
            ChangeKind::Changed => OfferKind::Replace,
        };
        Some(Self {
            kind,
            scope: change.scope().clone(),
            their_entry: change.after().cloned(),
            change: Some(change.clone()),
            is_chosen: true,
        })
    }

    /// The offer for an entry that is invalid in one of the catalogs. `None` if it is invalid in theirs.
    fn for_invalid_entry(invalid: &InvalidEntry) -> Option<Self> {
        let (kind, their_entry) = match &invalid.presence.after {
            Presence::Invalid => return None,
            Presence::Absent => (OfferKind::Remove, None),
            Presence::Valid(entry) => (OfferKind::ReplaceInvalid, Some(entry.clone())),
        };
        Some(Self { kind, scope: invalid.scope.clone(), their_entry, change: None, is_chosen: true })
    }

    /// The keys in which their entry differs from ours, with both values.
    pub fn causes(&self) -> Vec<DigestCause> {
        let Some(change) = &self.change else { return Vec::new() };
        change.fields.iter().filter_map(|&field| change.cause(field)).collect()
    }

    /// The step that takes this offer.
    pub(super) fn step(&self) -> ProposalStep {
        match &self.their_entry {
            Some(entry) => ProposalStep::Put(Entry::clone(entry)),
            None => ProposalStep::Remove(self.scope.clone().into()),
        }
    }
}
