//! Merges Eigent's built-in entries with the team's entries and with the *personal* ones, which the user
//! keeps on this machine only.
//!
//! The catalog that Modelcap gives Eigent replaces the built-in one. So if the team's file lists only
//! `azure/prod-luna-eu`, every built-in entry has to be added to it.
//!
//! Where Eigent's own file isn't found, Modelcap goes by its own version of it. The revision of the
//! `gpt-6-sol` entries isn't public, so that version has *placeholders* for them, with a made-up revision. A
//! team's file may have copied those.

use std::sync::Arc;

use super::editing::with_entries;
use crate::catalog::impact::behaves_like;
use crate::upstream::eigent::{Catalog, Entry, PLACEHOLDER_REVISION, Release, Rules};

/// Eigent's built-in catalog, as well as it is known on this machine.
pub struct BuiltIn {
    pub catalog: Catalog,
    /// The text of `catalog`. It gives the layout where there is no team's file to take that from.
    pub text: String,
    /// The text of the installed catalog, as it is now or was last seen. `None` if that isn't known.
    pub installed_text: Option<String>,
}

impl BuiltIn {
    /// The team's entries, followed by the built-in entries that the team lacks. A personal entry replaces
    /// either kind.
    pub fn merged_with(&self, team: &Catalog, personal: &[Entry]) -> Catalog {
        // Of two entries for one model a catalog keeps the first, which is the team's.
        let shared_entries = team.entries().iter().chain(self.catalog.entries()).cloned();
        let shared = Catalog::new(team.revision.clone(), shared_entries);
        let merged = with_entries(&shared, personal);

        let entries = merged.entries().iter().map(|entry| self.without_placeholder(entry));
        Catalog::new(merged.revision.clone(), entries)
    }

    /// Swaps a placeholder for the real built-in entry. A placeholder that somebody has edited stays.
    fn without_placeholder(&self, entry: &Arc<Entry>) -> Arc<Entry> {
        let is_placeholder = entry.revision == PLACEHOLDER_REVISION && is_like_a_shipped_entry(entry);
        match self.catalog.get(&entry.scope) {
            Some(built_in_entry) if is_placeholder => built_in_entry.clone(),
            _ => entry.clone(),
        }
    }

    /// Whether the built-in entry for the same model can stand in for `entry`. It can if the two behave
    /// alike, or if `entry` is just another release's version of the built-in entry.
    pub fn has_substitute_for(&self, entry: &Entry) -> bool {
        let Some(built_in_entry) = self.catalog.get(&entry.scope) else {
            return false;
        };
        behaves_like(built_in_entry, entry) || is_like_a_shipped_entry(entry)
    }
}

/// Whether any release of Eigent has a built-in entry for this model that behaves like `entry`.
fn is_like_a_shipped_entry(entry: &Entry) -> bool {
    Release::all().any(|release| {
        let rules = Rules::of(release);
        rules
            .built_in()
            .get(&entry.scope)
            .is_some_and(|shipped| behaves_like(shipped, entry))
    })
}
