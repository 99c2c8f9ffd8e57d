//! The ways to approve a [`Plan`], which says what a change to the catalog does to tasks: a flag, the team's
//! accepted file, an earlier answer in the window, or the kind of command that was asked for.
//!
//! Approval is given for each *scope*, which is one model on one platform, and separately for the plan's
//! *gaps*, which are the things that it couldn't read. For example, `--accept azure/east` gives that scope
//! `Consent::Accepted`. `--allow-breaking` gives every scope `Consent::Allowed`, which holds just this once,
//! and allows the gaps too.
//!
//! An [`AcceptLine`] names one exact change to a scope, from one *digest* (the entry's hash) to another. The
//! accepted file and an [`Agreement`] are both sets of such lines.

use foldhash::HashSet;

use super::accepted::{AcceptLine, AcceptedLines};
use super::consent::Consent;
use super::entry::Safety;
use super::verdict::Plan;
use crate::base::redact::Shown;
use crate::upstream::eigent::Scope;

impl Plan {
    /// Gives `consent` to each model that changes or needs approval, if `is_approved` picks it. A model that
    /// has an approval already keeps that one.
    fn approve_where(&mut self, consent: Consent, mut is_approved: impl FnMut(&Self, &Scope) -> bool) {
        let mut scopes: Vec<_> = self.entries.iter().map(|entry| entry.scope().clone()).collect();
        scopes.extend(self.scopes_needing_approval());
        for scope in scopes {
            if is_approved(self, &scope) {
                self.consents.by_scope.entry(scope).or_insert(consent);
            }
        }
    }

    /// Approves the changed models that match, as `--accept` does, and returns them.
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

    /// Approves the changes that the team has recorded in its accepted file, each as a line with an entry's
    /// old and new digest. `catalog_name` is what that file calls this catalog.
    pub fn apply_accepted_file(&mut self, accepted: &AcceptedLines, catalog_name: &str) {
        if accepted.is_empty() {
            return;
        }
        self.approve_where(Consent::Accepted, |plan, scope| plan.is_listed_in(accepted, catalog_name, scope));
    }

    /// Whether the accepted file has every line that the change to this model needs.
    fn is_listed_in(&self, accepted: &AcceptedLines, catalog_name: &str, scope: &Scope) -> bool {
        let lines = self.accept_lines_for(scope, catalog_name);
        if lines.is_empty() {
            return false;
        }

        let may_use_old_lines = self.is_only_catching_up(scope);
        lines.iter().all(|line| {
            accepted.has(line) || (may_use_old_lines && accepted.has_any_line_from_same_digest(line))
        })
    }

    /// Whether the plan leaves this model's entry alone, and a task would stop resuming only because its
    /// laptop still has an older catalog, and catches up.
    ///
    /// Say that months ago the team accepted a change of the digest from A to B, and later one from B to C.
    /// A laptop that missed both goes straight from A to C. No line says that, but the old line from A to B
    /// shows that the team gave up the tasks that need A, and that is enough.
    fn is_only_catching_up(&self, scope: &Scope) -> bool {
        let is_entry_unchanged = self.find(scope).is_none();
        is_entry_unchanged && self.newly_blocked_on(scope).any(|impact| impact.is_laptop_behind)
    }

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
