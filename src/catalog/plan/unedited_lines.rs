//! Works out the lines for the team's *accepted file*, which lets CI pass a risky change, where a task stops
//! resuming although its entry isn't edited.
//!
//! A line names an entry's old and new *digest*, the hash that a task needs unchanged to resume. The
//! *baseline* is the catalog before the edit. The task must have started under an entry that the baseline
//! doesn't have, which happens in two cases:
//!
//! 1. Its laptop is *behind*: it still has an older catalog, and will now catch up. The line goes from the
//!    task's digest to the baseline's.
//! 2. The baseline is Modelcap's copy of Eigent's built-in catalog, which has a *placeholder* for a revision
//!    that isn't public. The task started with the real revision, so neither digest means anything.

use super::accepted::{AcceptLine, PLACEHOLDER, REMOVED, UNKNOWN};
use super::interrupted::TaskImpact;
use super::verdict::Plan;
use crate::upstream::eigent::Scope;

impl Plan {
    /// The lines for an entry that the plan leaves alone. There are none unless a task stops resuming.
    pub(super) fn accept_lines_for_unchanged(&self, scope: &Scope, catalog_name: &str) -> Vec<AcceptLine> {
        let mut lines = Vec::new();
        for impact in self.newly_blocked_on(scope) {
            let line = self.accept_line_for_task(impact, scope, catalog_name);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines
    }

    /// The line for a task that stops resuming although its entry isn't edited.
    fn accept_line_for_task(&self, impact: &TaskImpact, scope: &Scope, catalog_name: &str) -> AcceptLine {
        if impact.is_laptop_behind
            && let Some(attempt) = impact.task.attempt()
        {
            let current_digest = self.digest_in_baseline(scope);
            let new_digest = current_digest.as_deref().unwrap_or(REMOVED);
            return AcceptLine::new(catalog_name, scope, &attempt.digest, new_digest);
        }
        // Only the second case is left. The line reads `unknown -> stand-in`.
        AcceptLine::new(catalog_name, scope, UNKNOWN, PLACEHOLDER)
    }

    /// The digest of a model's entry in the deployed catalog, the baseline's first. `None` if it has no
    /// entry.
    fn digest_in_baseline(&self, scope: &Scope) -> Option<String> {
        let entry = self.baseline.first_catalog().get(scope);
        self.comparison().old_digest(entry)
    }
}
