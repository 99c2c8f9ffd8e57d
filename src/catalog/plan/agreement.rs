//! Remembers the risks that the user has agreed to in the window, so that each save doesn't ask again.
//!
//! A [`Plan`] says what a change to the catalog does to tasks. An [`AcceptLine`] names one exact change to
//! one model's entry, so the user is asked again if that entry changes further. A *gap* is something that the
//! plan needs and couldn't read.

use foldhash::HashSet;

use super::accepted::AcceptLine;
use super::consent::Consent;
use super::verdict::Plan;
use crate::base::redact::Shown;
use crate::upstream::eigent::Scope;

impl Plan {
    /// Approves what the user has agreed to before. The gaps are allowed only if none of them is new.
    pub fn apply_agreement(&mut self, agreement: &Agreement) {
        self.approve_where(Consent::Allowed, |plan, scope| agreement.covers(plan, scope));
        if self.gaps().all(|gap| agreement.gaps.contains(gap)) {
            self.consents.allows_gaps = true;
        }
    }
}

/// An [`Agreement`] is about one open file, so its lines needn't name the catalog.
const NO_CATALOG_NAME: &str = "";

/// What the user has agreed to while a file is open, so that they aren't asked about it again.
#[derive(Clone, Debug, Default)]
pub struct Agreement {
    /// The changes, each from one digest to another.
    lines: HashSet<AcceptLine>,
    gaps: HashSet<Shown>,
}

impl Agreement {
    /// Remembers everything in `plan` that needs approval.
    pub fn add(&mut self, plan: &Plan) {
        for scope in plan.scopes_needing_approval() {
            self.lines.extend(plan.accept_lines_for(&scope, NO_CATALOG_NAME));
        }
        self.gaps.extend(plan.gaps().cloned());
    }

    /// Whether the user has agreed to the very change that `plan` makes to this model.
    fn covers(&self, plan: &Plan, scope: &Scope) -> bool {
        let lines = plan.accept_lines_for(scope, NO_CATALOG_NAME);
        !lines.is_empty() && lines.iter().all(|line| self.lines.contains(line))
    }
}
