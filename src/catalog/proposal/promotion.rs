//! Takes over entries from another catalog, such as from staging into production.
//!
//! "Ours" is the catalog that is being edited, and "theirs" is the other one. Each entry that differs is an
//! *offer* for the user to tick. If only they have `azure/east` and only we have `azure/west`, there are two
//! offers, and with both ticked the [`Proposal`] removes `azure/west` and adds `azure/east`.
//!
//! An entry has a *revision*, and so has the whole catalog. Both are part of the entry's *digest*, a hash. A
//! changed digest blocks interrupted tasks from resuming, and so needs approval.
//!
//! The comparison goes from ours to theirs, so in it `before` is ours and `after` is theirs.

use foldhash::HashSet;

use super::promotion_offer::all_offers;
use super::promotion_offer::{OfferKind, PromotionOffer};
use super::steps::{Proposal, ProposalStep};
use crate::base::text::{count, join_at_most};
use crate::catalog::check::CheckedCatalog;
use crate::catalog::impact::{BaseLookup, BeforeAfter, Comparison, Pattern, Presence};
use crate::catalog::plan::Plan;
use crate::upstream::eigent::{Rules, Scope};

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
    /// An entry that differs may have been changed on purpose, so it starts unticked. The exception is one
    /// whose `revision` Modelcap made up, for want of Eigent's real one.
    Update,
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
    /// Compares the catalogs, and ticks what `promotion_kind` starts with.
    pub fn new(
        ours: &CheckedCatalog,
        theirs: &CheckedCatalog,
        promotion_kind: PromotionKind,
        rules: &Rules,
    ) -> Self {
        let comparison = Comparison::new(ours, theirs, rules);
        Self {
            kind: promotion_kind,
            offers: starting_offers(&comparison, promotion_kind),
            revision: comparison.changed_top_level_revision().cloned(),
            takes_revision: false,
            skipped: invalid_in_theirs(&comparison),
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
    pub fn untick_unapproved(&mut self, plan: &Plan) {
        let unapproved_scopes: HashSet<_> = plan.unapproved_entries().map(|entry| entry.scope()).collect();
        for offer in &mut self.offers {
            if unapproved_scopes.contains(&offer.scope) {
                offer.is_chosen = false;
            }
        }
        if could_revision_do_harm(plan) {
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

/// The offers of this kind of promotion, sorted and ticked as the user first sees them.
fn starting_offers(comparison: &Comparison, promotion_kind: PromotionKind) -> Vec<PromotionOffer> {
    let mut offers = all_offers(comparison);
    if promotion_kind == PromotionKind::Update {
        offers.retain(|offer| offer.kind != OfferKind::Remove);
        for offer in &mut offers {
            offer.is_chosen = matches!(offer.kind, OfferKind::Add | OfferKind::ReplacePlaceholder);
        }
    }
    offers.sort_by_key(|offer| offer.kind);
    offers
}

fn invalid_in_theirs(comparison: &Comparison) -> Vec<Scope> {
    comparison
        .invalid()
        .iter()
        .filter(|invalid| invalid.presence.after == Presence::Invalid)
        .map(|invalid| invalid.scope.clone())
        .collect()
}

/// Whether their top-level revision has to be unticked too. It is part of every entry's digest, so taking it
/// keeps tasks from resuming even on an entry that isn't taken.
fn could_revision_do_harm(plan: &Plan) -> bool {
    // If an entry is the same in both catalogs and still needs approval, the revision is the only cause.
    let affects_same_entry = plan.unapproved_entries().any(|entry| !entry.change.entry_itself_differs());
    // Unticking a blocked task's entry wouldn't save that task while the revision still changes.
    let blocks_a_known_task = plan.blocked_task_count() > 0;
    affects_same_entry || blocks_a_known_task
}
