//! Taking entries from another version of the catalog.

use std::rc::Rc;

use foldhash::HashSet;

use super::memo::{Memo, Stamp};
use super::open::session::Session;
use super::scene::{ProposalPreview, Scene};
use crate::catalog::plan::Version;
use crate::catalog::proposal::{Offer, Promotion, PromotionKind, ProposalError};

pub struct Promoting {
    pub theirs: Version,
    /// The row whose differences are shown in full.
    pub row: usize,
    /// Typing one ticks what it matches.
    pub pattern: String,
    promotion: Promotion,
    /// The version of ours that the offers were made for.
    made_for: Stamp,
    ticks: Stamp,
    preview: Memo<([Stamp; 2], Stamp), Result<ProposalPreview, ProposalError>>,
}

impl Promoting {
    pub fn new(session: &Session, theirs: Version, purpose: PromotionKind) -> Self {
        let promotion = Promotion::new(&session.checked, &theirs.checked, purpose, &session.rules);
        Self {
            theirs,
            row: 0,
            pattern: String::new(),
            promotion,
            made_for: session.own_stamp,
            ticks: Stamp::default(),
            preview: Memo::default(),
        }
    }

    /// The file can change on disk while the dialog is open. Ticks stay, and what nobody has seen gets none.
    pub fn follow(&mut self, session: &Session) {
        if self.made_for == session.own_stamp {
            return;
        }
        let seen = std::mem::replace(self, Self::new(session, self.theirs.clone(), self.promotion.purpose))
            .promotion;
        let identity = |offer: &Offer| (offer.scope.clone(), offer.kind, offer.causes());
        let ticked: HashSet<_> = seen.offers.iter().filter(|offer| offer.is_chosen).map(identity).collect();
        for offer in &mut self.promotion.offers {
            offer.is_chosen = ticked.contains(&identity(offer));
        }
        self.promotion.takes_revision = seen.takes_revision && seen.revision == self.promotion.revision;
    }

    pub fn promotion(&self) -> &Promotion {
        &self.promotion
    }

    pub fn tick(&mut self, change: impl FnOnce(&mut Promotion)) {
        change(&mut self.promotion);
        self.ticks = Stamp::default();
    }

    pub fn chosen(&self) -> usize {
        let offers = self.promotion.offers.iter().filter(|offer| offer.is_chosen);
        offers.count() + usize::from(self.promotion.takes_revision)
    }

    pub fn preview(&self, scene: &Scene) -> Rc<Result<ProposalPreview, ProposalError>> {
        self.preview
            .get((scene.stamps(), self.ticks), || scene.preview(&self.promotion.proposal()))
    }
}
