//! Finds Eigent's built-in entries, and merges them with the team's entries and with the *personal* ones,
//! which the user keeps on this machine only.
//!
//! The catalog that Modelcap gives Eigent replaces the built-in one. So if the team's file lists only
//! `azure/prod-luna-eu`, every built-in entry has to be added to it.
//!
//! The built-in catalog is taken from the first of these that is to be had:
//!
//! 1. the installed Eigent's own file;
//! 2. that file as the last `modelcap use` saw it;
//! 3. Modelcap's version of it, which comes with the [`Rules`] of each release of Eigent.

use std::sync::Arc;

use super::editing::with_entries;
use crate::catalog::impact::behaves_like;
use crate::system::applied::Layers;
use crate::system::installation::InstalledCatalog;
use crate::system::setup::Setup;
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
    /// `layers` is what the last apply recorded, including the built-in catalog that it saw.
    pub fn find(setup: &Setup, layers: &Layers) -> Self {
        let rules = setup.rules();
        let installed = installed_rules(setup, layers);
        // An old Eigent has no built-in catalog. It gets the newest release's, to be ready for its upgrade.
        let upgraded = if rules.release().reads_catalogs { None } else { rules.upgraded() };

        let best_known = installed.as_ref().or(upgraded.as_ref()).unwrap_or(rules);
        Self {
            catalog: best_known.built_in().clone(),
            text: best_known.built_in_text().to_owned(),
            installed_text: installed.as_ref().map(|installed| installed.built_in_text().to_owned()),
        }
    }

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

    /// Swaps a placeholder for the built-in entry. A placeholder that somebody has edited stays.
    ///
    /// Where Eigent's files aren't found, Modelcap uses its own version of the built-in catalog. The
    /// `gpt-6-sol` entries in that are placeholders, with a made-up revision.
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

/// The first two sources in the list above, as rules. `None` if neither suits the release in use.
fn installed_rules(setup: &Setup, layers: &Layers) -> Option<Rules> {
    let rules = setup.rules();
    if let Some(InstalledCatalog::Valid { rules: installed, .. }) = &setup.local().installation.built_in {
        // The user may have chosen another release with `--eigent`. The installed catalog then isn't used.
        let is_in_use = installed.built_in_text() == rules.built_in_text();
        return if is_in_use { Some(installed.clone()) } else { None };
    }

    // Eigent's catalog can't be seen now, so the catalog that was last seen is used. If Eigent has been
    // upgraded since, Modelcap's version for the new release is closer to the truth.
    let last_seen = Rules::of_built_in(layers.built_in.as_deref()?)?;
    if last_seen.release() >= rules.release() { Some(last_seen) } else { None }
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
