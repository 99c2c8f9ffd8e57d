//! Takes over entries from another catalog, such as from staging into production.
//!
//! "Ours" is the catalog that is being edited, and "theirs" is the other one. Each difference is offered to
//! the user to tick: an entry that only they have is an offer to add it, and one that only we have is an
//! offer to remove it. The ticked offers become a [`Proposal`].
//!
//! The comparison goes from ours to theirs, so in it `before` is ours and `after` is theirs.

use std::sync::Arc;

use foldhash::HashSet;

use super::steps::{Proposal, ProposalStep};
use crate::base::text::{count, join_at_most};
use crate::catalog::check::CheckedCatalog;
use crate::catalog::impact::{
    BaseLookup, BeforeAfter, ChangeKind, Comparison, DigestCause, EntryChange, InvalidEntry, Pattern,
    Presence,
};
use crate::catalog::plan::Plan;
use crate::upstream::eigent::{Entry, Rules, Scope};

/// How many of their invalid entries the summary names before it says "and 2 more".
const MAX_INVALID_NAMES: usize = 5;

const REVISIONS_DIFFER: &str = "The top-level revisions differ, and so does every digest. \
    If you take theirs, no task that started on this catalog will resume.";

/// Why entries are being taken over. It decides what is offered, and what starts ticked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromotionKind {
    /// To make our catalog like theirs. Every offer starts ticked.
    Promote,
    /// To catch up with Eigent's own catalog. That has none of the team's entries, so no removal is offered.
    /// An entry that differs may have been changed on purpose, so it starts unticked unless ours has a
    /// placeholder revision.
    Update,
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
    /// The change, with its verdict on resuming tasks. `None` if our entry is invalid, and so has no digest.
    pub change: Option<EntryChange>,
    /// Whether the offer is ticked.
    pub is_chosen: bool,
}

impl PromotionOffer {
    /// `None` if only the top-level revision changes the entry's digest. That revision is offered separately.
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
        let their_entry = match &invalid.presence.after {
            Presence::Invalid => return None,
            Presence::Absent => None,
            Presence::Valid(entry) => Some(entry.clone()),
        };
        let kind = if their_entry.is_some() { OfferKind::ReplaceInvalid } else { OfferKind::Remove };
        Some(Self { kind, scope: invalid.scope.clone(), their_entry, change: None, is_chosen: true })
    }

    /// The keys in which their entry differs from ours, with both values.
    pub fn causes(&self) -> Vec<DigestCause> {
        let Some(change) = &self.change else { return Vec::new() };
        change.fields.iter().filter_map(|&field| change.cause(field)).collect()
    }

    fn step(&self) -> ProposalStep {
        match &self.their_entry {
            Some(entry) => ProposalStep::Put(Entry::clone(entry)),
            None => ProposalStep::Remove(self.scope.clone().into()),
        }
    }
}

/// All that can be taken over from their catalog, and what of it is ticked.
#[derive(Clone, Debug)]
pub struct Promotion {
    pub kind: PromotionKind,
    /// The offers, sorted by their kind, so that removals come first.
    pub offers: Vec<PromotionOffer>,
    /// Our top-level revision and theirs, if they differ.
    pub revision: Option<BeforeAfter<String>>,
    /// Whether to take their top-level revision too. That changes every entry's digest, the hash that an
    /// interrupted task needs unchanged to resume, so it starts unticked.
    pub takes_revision: bool,
    /// Their invalid entries, which cannot be taken.
    pub skipped: Vec<Scope>,
    is_ours_rejected: bool,
    is_theirs_rejected: bool,
}

impl Promotion {
    pub fn new(
        ours: &CheckedCatalog,
        theirs: &CheckedCatalog,
        promotion_kind: PromotionKind,
        rules: &Rules,
    ) -> Self {
        let comparison = Comparison::new(ours, theirs, rules);

        let mut offers = all_offers(&comparison);
        if promotion_kind == PromotionKind::Update {
            offers.retain(|offer| offer.kind != OfferKind::Remove);
            for offer in &mut offers {
                offer.is_chosen = matches!(offer.kind, OfferKind::Add | OfferKind::ReplacePlaceholder);
            }
        }
        offers.sort_by_key(|offer| offer.kind);

        let skipped = comparison
            .invalid()
            .iter()
            .filter(|invalid| invalid.presence.after == Presence::Invalid)
            .map(|invalid| invalid.scope.clone())
            .collect();
        Self {
            kind: promotion_kind,
            offers,
            revision: comparison.moved_revision().cloned(),
            takes_revision: false,
            skipped,
            is_ours_rejected: comparison.rejected.before,
            is_theirs_rejected: comparison.rejected.after,
        }
    }

    /// Ticks or unticks every offer, and the top-level revision too.
    pub fn choose_all(&mut self, is_chosen: bool) {
        for offer in &mut self.offers {
            offer.is_chosen = is_chosen;
        }
        self.takes_revision = is_chosen && self.revision.is_some();
    }

    /// Unticks the changes that need an approval and don't have it yet. `plan` is the review of what the
    /// ticked offers would do to tasks.
    pub fn untick_waiting(&mut self, plan: &Plan) {
        let waiting_scopes: HashSet<_> = plan.unapproved_entries().map(|entry| entry.scope()).collect();
        for offer in &mut self.offers {
            if waiting_scopes.contains(&offer.scope) {
                offer.is_chosen = false;
            }
        }

        // An entry that waits although it has no change of its own waits because of the top-level revision.
        let is_revision_waiting = plan.unapproved_entries().any(|entry| !entry.change.entry_itself_differs());
        // Their revision changes every digest, so it would still block the tasks on an unticked entry.
        let blocks_known_tasks = plan.blocked_task_count() > 0;
        if is_revision_waiting || blocks_known_tasks {
            self.takes_revision = false;
        }
    }

    /// Ticks the offers that match one of the patterns, and unticks the others. A `base:` pattern matches by
    /// the model that an entry runs, which `bases` looks up.
    pub fn choose(&mut self, patterns: &[Pattern], bases: &BaseLookup) {
        for offer in &mut self.offers {
            offer.is_chosen = patterns.iter().any(|pattern| pattern.matches(&offer.scope, bases));
        }
    }

    /// The proposal that takes over what is ticked.
    pub fn proposal(&self) -> Proposal {
        let mut steps: Vec<_> = self
            .offers
            .iter()
            .filter(|offer| offer.is_chosen)
            .map(PromotionOffer::step)
            .collect();
        if self.takes_revision
            && let Some(revisions) = &self.revision
        {
            steps.push(ProposalStep::Revision(revisions.after.clone()));
        }
        Proposal { label: format!("Take {}", count(steps.len(), "change", "changes")), steps }
    }

    /// A sentence on how much there is to take, followed by any caveats.
    pub fn summary(&self) -> Vec<String> {
        let mut lines = vec![self.headline()];
        if self.revision.is_some() {
            lines.push(REVISIONS_DIFFER.to_owned());
        }
        if self.is_ours_rejected {
            lines.push("Eigent rejects this catalog as it is now.".to_owned());
        }
        if self.is_theirs_rejected {
            lines.push("Eigent rejects the other catalog, so only its valid entries are offered.".to_owned());
        }
        if !self.skipped.is_empty() {
            lines.push(format!("Invalid there: {}.", join_at_most(&self.skipped, MAX_INVALID_NAMES)));
        }
        lines
    }

    fn headline(&self) -> String {
        if !self.offers.is_empty() {
            return format!("{}.", count(self.offers.len(), "entry differs", "entries differ"));
        }
        // The catalogs are said to match only if Eigent accepts both.
        if self.is_ours_rejected || self.is_theirs_rejected {
            return "There is no valid entry to take.".to_owned();
        }
        match self.kind {
            PromotionKind::Promote => "Both catalogs have the same entries.".to_owned(),
            PromotionKind::Update => "Nothing to update.".to_owned(),
        }
    }
}

/// A ticked offer for each difference that can be taken over.
fn all_offers(comparison: &Comparison) -> Vec<PromotionOffer> {
    let changes = comparison.changes().iter();
    let valid_changes = changes.filter(|change| comparison.find_invalid(change.scope()).is_none());
    let mut offers: Vec<_> = valid_changes.filter_map(PromotionOffer::for_change).collect();
    offers.extend(comparison.invalid().iter().filter_map(PromotionOffer::for_invalid_entry));
    offers
}
