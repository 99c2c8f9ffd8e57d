//! Decides what becomes of the entries that a machine would lose by taking its catalog from another file.
//!
//! A machine's *source* is the team's file that `modelcap use` last took. Say that the machine has an entry
//! for `azure/mine`, and is now given `team.json`, which lacks it:
//!
//! - If the machine has been following another source, the user may have named the wrong file. The removal
//!   then needs approval.
//! - Otherwise the entry is kept as a *personal* entry, which only this machine has. That is so if Eigent has
//!   read its built-in catalog or some file directly until now, or if its catalog is broken.

use std::sync::Arc;

use super::catalog_setting::CatalogSetting;
use super::in_use::InUse;
use super::personal::put_personal;
use super::team_update::TeamUpdate;
use crate::system::applied::{CatalogSource, Layers};
use crate::upstream::eigent::{Entry, Scope};

/// The entries that the new file lacks, each by its platform and model. At most one of the lists has any.
#[derive(Default)]
pub struct LeftBehind {
    pub unapproved_removals: Vec<Scope>,
    pub made_personal: Vec<Scope>,
}

/// Lists the entries that the machine would lose, and makes them personal where that is the rule.
///
/// `in_use` is the catalog that Eigent reads today. `layers` has the machine's present source and its
/// personal entries. `update` compares the old team's file with the one from `new_source`.
pub fn settle_left_behind(
    in_use: &InUse,
    new_source: &CatalogSource,
    update: &TeamUpdate,
    layers: &mut Layers,
) -> LeftBehind {
    // What the same source drops, the team has removed on purpose.
    if layers
        .source
        .as_ref()
        .is_some_and(|old_source| old_source.is_same_as(new_source))
    {
        return LeftBehind::default();
    }

    let entries = update.left_behind(in_use.catalog(), &layers.personal);
    if follows_a_source(in_use, layers) {
        let scopes = entries.iter().map(|entry| entry.scope.clone());
        let unapproved_removals = scopes.filter(|scope| !update.is_approved(scope)).collect();
        LeftBehind { unapproved_removals, made_personal: Vec::new() }
    } else {
        LeftBehind { made_personal: make_personal(layers, &entries), unapproved_removals: Vec::new() }
    }
}

/// Whether the machine has a working catalog that `modelcap use` made from a source.
fn follows_a_source(in_use: &InUse, layers: &Layers) -> bool {
    // A file that Eigent reads directly is in `layers.source` too, although `modelcap use` never ran.
    let reads_file_directly = matches!(in_use.setting, CatalogSetting::File(_));
    layers.source.is_some() && !reads_file_directly && !in_use.is_broken
}

/// Keeps `entries` as personal ones, and returns their scopes.
pub fn make_personal(layers: &mut Layers, entries: &[Arc<Entry>]) -> Vec<Scope> {
    for entry in entries {
        put_personal(layers, entry);
    }
    entries.iter().map(|entry| entry.scope.clone()).collect()
}
