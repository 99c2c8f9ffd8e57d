//! The ways to approve a [`Plan`], which says what a change to the catalog does to tasks.
//!
//! Approval is given for each *scope*, which is one model on one platform. Both kinds let the change go
//! ahead:
//!
//! | Kind                | It means                                                                      |
//! | ------------------- | ----------------------------------------------------------------------------- |
//! | `Consent::Accepted` | The team has named this model or this very change, and reports say so.        |
//! | `Consent::Allowed`  | It goes ahead just this once, as with `--allow-breaking`, and isn't recorded. |
//!
//! The plan's *gaps*, which are the things that it couldn't read, are allowed separately.

use super::consent::Consent;
use super::entry::Safety;
use super::verdict::Plan;
use crate::upstream::eigent::Scope;

impl Plan {
    /// Gives `consent` to each model that changes or needs approval, if `is_approved` picks it. A model that
    /// has an approval already keeps that one.
    pub(super) fn approve_where(
        &mut self,
        consent: Consent,
        mut is_approved: impl FnMut(&Self, &Scope) -> bool,
    ) {
        let mut scopes: Vec<_> = self.entries.iter().map(|entry| entry.scope().clone()).collect();
        scopes.extend(self.scopes_needing_approval());
        for scope in scopes {
            if is_approved(self, &scope) {
                self.consents.by_scope.entry(scope).or_insert(consent);
            }
        }
    }

    /// Approves the changed models that match, as `--accept` does, and returns them, some perhaps twice.
    pub fn accept(&mut self, matches: impl Fn(&Scope) -> bool) -> Vec<Scope> {
        let mut accepted = Vec::new();
        self.approve_where(Consent::Accepted, |_, scope| {
            let is_match = matches(scope);
            if is_match {
                accepted.push(scope.clone());
            }
            is_match
        });
        accepted
    }

    /// Approves every change and every gap, as `--allow-breaking` does.
    pub fn allow_all(&mut self) {
        self.approve_where(Consent::Allowed, |_, _| true);
        self.consents.allows_gaps = true;
    }

    /// Approves what a request to restore entries implies: each change that isn't harmful or a removal.
    pub fn allow_restoring(&mut self) {
        self.approve_where(Consent::Allowed, |plan, scope| {
            plan.find(scope)
                .is_some_and(|entry| entry.safety != Safety::Harmful && !entry.is_removed())
        });
    }

    /// Approves just what a request to undo implies: the gaps, and each change that blocks no known task.
    /// What the team has accepted no longer counts, since that doesn't speak for this machine's tasks.
    pub fn allow_only_undoing(&mut self) {
        self.consents.by_scope.clear();
        self.approve_where(Consent::Allowed, |plan, scope| plan.newly_blocked_on(scope).next().is_none());
        self.consents.allows_gaps = true;
    }

    /// Approves everything but the models that `is_held_back` picks, which even lose an approval that they
    /// had. `modelcap use` calls this for the changes that it puts off until this machine's tasks have
    /// finished.
    pub fn allow_all_except(&mut self, is_held_back: impl Fn(&Scope) -> bool) {
        self.allow_all();
        self.consents.by_scope.retain(|scope, _| !is_held_back(scope));
    }
}
