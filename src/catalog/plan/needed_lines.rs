//! Works out the lines that would approve a risky change to one model. A team keeps such lines in its
//! *accepted file*, so that CI lets the change through.
//!
//! A line names the catalog, the *scope* (platform and model), and the entry's old and new *digest*. That is
//! a hash of the entry, which an interrupted task needs unchanged to resume. A word takes the place of a
//! missing digest:
//!
//! | What happens to the entry      | The line, after `models.json: azure/east` |
//! | ------------------------------ | ----------------------------------------- |
//! | It is edited                   | `modelcap_7f06 -> modelcap_420d`          |
//! | It is added                    | `absent -> modelcap_420d`                 |
//! | It is removed                  | `modelcap_7f06 -> removed`                |
//! | It was invalid, and is removed | `invalid -> removed`                      |
//!
//! A [`Plan`] is the review of an edited catalog. `unedited_lines.rs` has the rare lines for an unedited
//! entry.

use super::accepted::{ABSENT, AcceptLine, INVALID, REMOVED};
use super::entry::PlanEntry;
use super::verdict::Plan;
use crate::upstream::eigent::Scope;

impl Plan {
    /// The lines that approve the change to one model. There are none if it needs no approval.
    /// `catalog_name` is what the accepted file calls this catalog.
    pub(super) fn accept_lines_for(&self, scope: &Scope, catalog_name: &str) -> Vec<AcceptLine> {
        if let Some(changed_entry) = self.find(scope) {
            return self.accept_lines_for_changed(changed_entry, scope, catalog_name);
        }
        let removes_invalid_entry = self.removed_invalid().any(|removed| removed == scope);
        if removes_invalid_entry {
            return vec![AcceptLine::new(catalog_name, scope, INVALID, REMOVED)];
        }
        self.accept_lines_for_unchanged(scope, catalog_name)
    }

    /// The one line for a changed entry, or none if the change needs no approval.
    fn accept_lines_for_changed(
        &self,
        entry: &PlanEntry,
        scope: &Scope,
        catalog_name: &str,
    ) -> Vec<AcceptLine> {
        if !entry.needs_approval {
            return Vec::new();
        }
        let digests = self.comparison_of(entry).digests(&entry.change);
        let old_digest = digests.before.as_deref().unwrap_or(ABSENT);
        let new_digest = digests.after.as_deref().unwrap_or(REMOVED);
        vec![AcceptLine::new(catalog_name, scope, old_digest, new_digest)]
    }
}
