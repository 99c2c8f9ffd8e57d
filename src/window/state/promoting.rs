//! The state of the dialog for taking entries from another version of the catalog.
//!
//! Each entry in which the two versions differ is an *offer*, which the user can tick. The *promotion* holds
//! the offers and their ticks, and one more tick for taking the other version's top-level revision.

use std::rc::Rc;

use foldhash::HashSet;

use super::memo::{Memo, Stamp};
use super::open::session::Session;
use super::scene::{ProposalPreview, Scene, SceneStamps};
use crate::catalog::plan::BaselineVersion;
use crate::catalog::proposal::{Promotion, PromotionKind, PromotionOffer, ProposalError};

pub struct PromoteDialog {
    /// The version that entries are taken from.
    pub source: BaselineVersion,
    /// The index of the row whose differences are shown in full.
    pub selected_row: usize,
    /// Typing a pattern, such as `azure/team-*`, ticks the offers that it matches.
    pub pattern: String,
    promotion: Promotion,
    /// The version of the open document that the offers were made for.
    made_for: Stamp,
    /// A version number for the cached preview. It changes with every tick.
    ticks_stamp: Stamp,
    preview: Memo<(SceneStamps, Stamp), Result<ProposalPreview, ProposalError>>,
}

impl PromoteDialog {
    pub fn new(session: &Session, source: BaselineVersion, kind: PromotionKind) -> Self {
        let promotion = Promotion::new(&session.checked, &source.checked, kind, &session.rules);
        Self {
            source,
            selected_row: 0,
            pattern: String::new(),
            promotion,
            made_for: session.document_stamp,
            ticks_stamp: Stamp::fresh(),
            preview: Memo::default(),
        }
    }

    /// Makes the offers again if the open file has changed on disk meanwhile. An offer that is still the same
    /// keeps its tick. A new one starts unticked, since the user hasn't seen it.
    pub fn follow(&mut self, session: &Session) {
        if self.made_for == session.document_stamp {
            return;
        }
        let fresh = Self::new(session, self.source.clone(), self.promotion.kind);
        let old = std::mem::replace(self, fresh).promotion;

        // An offer is the same if it has the same platform and model, the same kind of change, and the same
        // differing keys and values (`causes`).
        let identity = |offer: &PromotionOffer| (offer.scope.clone(), offer.kind, offer.causes());
        let ticked: HashSet<_> = old.offers.iter().filter(|offer| offer.is_chosen).map(identity).collect();
        for offer in &mut self.promotion.offers {
            offer.is_chosen = ticked.contains(&identity(offer));
        }
        // The revision keeps its tick only if neither version's revision has changed.
        self.promotion.takes_revision = old.takes_revision && old.revision == self.promotion.revision;
    }

    pub fn promotion(&self) -> &Promotion {
        &self.promotion
    }

    pub fn change_ticks(&mut self, change: impl FnOnce(&mut Promotion)) {
        change(&mut self.promotion);
        self.ticks_stamp = Stamp::fresh();
    }

    /// The number of ticks, counting the one for the top-level revision.
    pub fn tick_count(&self) -> usize {
        let entries = self.promotion.offers.iter().filter(|offer| offer.is_chosen).count();
        if self.promotion.takes_revision { entries + 1 } else { entries }
    }

    /// What taking the ticked offers would do to the open document.
    pub fn preview(&self, scene: &Scene) -> Rc<Result<ProposalPreview, ProposalError>> {
        self.preview
            .get((scene.stamps(), self.ticks_stamp), || scene.preview(&self.promotion.proposal()))
    }
}
