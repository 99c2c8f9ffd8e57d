//! Approves the changes of a [`Plan`] that the team has recorded in its *accepted file*.
//!
//! Each line of that file names one exact change to one model's entry, by the entry's old and new *digest*
//! (its hash): `models.json: azure/east modelcap_7f06 -> modelcap_420d`. An interrupted task resumes only
//! while the digest is the one that it started with.

use super::accepted::AcceptedLines;
use super::consent::Consent;
use super::verdict::Plan;
use crate::upstream::eigent::Scope;

impl Plan {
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
}
