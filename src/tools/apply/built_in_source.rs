//! Finds the best version of Eigent's built-in catalog that is to be had on this machine. In order, that is:
//!
//! 1. the installed Eigent's own file;
//! 2. that file as the last `modelcap use` saw it;
//! 3. Modelcap's version of it.
//!
//! Each comes as part of some [`Rules`], which are a release of Eigent together with its built-in catalog.

use super::built_in::BuiltIn;
use crate::system::applied::Layers;
use crate::system::installation::InstalledCatalog;
use crate::system::setup::Setup;
use crate::upstream::eigent::Rules;

impl BuiltIn {
    /// `layers` is what the last `modelcap use` recorded, including the built-in catalog that it saw.
    pub fn find(setup: &Setup, layers: &Layers) -> Self {
        if let Some(installed) = installed_or_last_seen(setup, layers) {
            let mut built_in = Self::of(&installed);
            built_in.installed_text = Some(built_in.text.clone());
            return built_in;
        }

        // An old Eigent has no built-in catalog. It gets the newest release's, to be ready for its upgrade.
        let rules = setup.rules();
        match rules.upgraded() {
            Some(newest) if !rules.release().reads_catalogs => Self::of(&newest),
            _ => Self::of(rules),
        }
    }

    fn of(rules: &Rules) -> Self {
        Self {
            catalog: rules.built_in().clone(),
            text: rules.built_in_text().to_owned(),
            installed_text: None,
        }
    }
}

/// The installed Eigent's own catalog, or else that catalog as it was last seen. `None` if it doesn't suit
/// the release that Modelcap is answering for.
fn installed_or_last_seen(setup: &Setup, layers: &Layers) -> Option<Rules> {
    let rules_in_use = setup.rules();

    if let Some(InstalledCatalog::Valid { rules: installed, .. }) = &setup.local().installation.built_in {
        // The rules in use are the installed ones, unless the user has chosen another release with
        // `--eigent`.
        let has_chosen_other_release = installed.built_in_text() != rules_in_use.built_in_text();
        return if has_chosen_other_release { None } else { Some(installed.clone()) };
    }

    let last_seen = Rules::of_built_in(layers.built_in.as_deref()?)?;
    let has_been_upgraded_since = last_seen.release() < rules_in_use.release();
    if has_been_upgraded_since { None } else { Some(last_seen) }
}
