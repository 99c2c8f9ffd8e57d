//! Builds an [`Import`] by comparing a team's lists of deployments, the *inventories*, with a catalog.
//!
//! For example, Azure's inventory has `east` and `west`, and the catalog has entries for `azure/east` and
//! `azure/old`. The import then has a row for `east`, a row for `west`, and `azure/old` as an *orphan*.
//!
//! A deployment's *base* is the model that it runs. Its *scope* is its platform and name, as in `azure/east`.

use std::sync::Arc;

use foldhash::HashSet;

use super::judge::RowJudge;
use super::row::{Row, RowState, RowStatus};
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::upstream::eigent::{Catalog, Entry, Rules, names};
use crate::upstream::inventory::{self, Inventory, InventoryNotice, ListedName, SkipReason};
use crate::upstream::model_name;
use crate::upstream::models::Models;

/// The result of comparing inventories with a catalog.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// The known models, together with what these inventories say about each deployment.
    pub models: Models,
    /// One row for each deployment's name, in the inventories' order.
    pub rows: Vec<Row>,
    /// The entries on the inventories' platforms that no inventory lists, other than the built-in ones.
    pub orphans: Vec<Arc<Entry>>,
    /// Whether an orphan's deployment may exist after all, because an inventory leaves some out. It may have
    /// an unread include, a link to a further page, or a deployment without a name.
    pub are_orphans_in_doubt: bool,
    /// Whether the user still has a file to supply: one that an inventory includes, or its last page.
    pub needs_more_files: bool,
}

impl Import {
    /// `models` is the table of what each model takes, and `rules` say how the Eigent release behaves.
    pub fn new(inventories: &[Inventory], catalog: &Catalog, rules: &Rules, models: &Models) -> Self {
        // A name that several inventories have becomes one deployment.
        let mut deployments = inventory::gather(inventories, models);
        respell_bases_like_entries(&mut deployments, catalog, models);
        // From here on, the table of models also knows which base each listed deployment runs.
        let models = models.with_listings(inventory::listings(inventories, &deployments, models));
        let orphans = find_orphans(inventories, &deployments, catalog, rules);

        let mut judge = RowJudge::new(catalog, &deployments, rules, &models);
        let rows = deployments.into_iter().map(|listed| judge.row(listed)).collect();

        let are_orphans_in_doubt = inventories.iter().any(may_hide_deployments);
        let needs_more_files =
            inventories.iter().any(|one| inventory::lacks_page_or_include(one, inventories));
        Self { models, rows, orphans, are_orphans_in_doubt, needs_more_files }
    }

    /// Applies `no_entry` from `modelcap.toml`, which names deployments by their base or as `PLATFORM/MODEL`.
    ///
    /// A named deployment that is new or needs review is skipped. If it has an entry, it is marked as
    /// unwanted instead, since Eigent would still use that entry.
    pub fn with_no_entry_list(mut self, no_entry: &[String]) -> Self {
        let patterns: Vec<_> = no_entry.iter().filter_map(|text| no_entry_pattern(text)).collect();
        // A pattern such as `base:fern` has to look up each deployment's base. The lookup gets no catalog,
        // because an entry's revision could name an earlier base.
        let bases = BaseLookup { models: &self.models, catalogs: Vec::new() };
        for row in &mut self.rows {
            let is_undecided = matches!(row.status(), RowStatus::New | RowStatus::NeedsReview);
            if is_undecided && patterns.iter().any(|pattern| pattern.matches(row.scope(), &bases)) {
                mark_as_needing_no_entry(row);
            }
        }
        self
    }

    /// How many rows have this status.
    pub fn count(&self, status: RowStatus) -> usize {
        self.rows.iter().filter(|row| row.status() == status).count()
    }

    /// Whether any deployment is new, needs review or differs. Orphans don't count.
    pub fn has_drift(&self) -> bool {
        self.rows
            .iter()
            .any(|row| !matches!(row.status(), RowStatus::Registered | RowStatus::Skipped))
    }
}

/// Respells each unknown base like the catalog's entry for it, so that this entry can be copied for the
/// deployment. For example, `Fern-2026-01-31` becomes its *plain spelling* `fern`, if an entry has that name.
fn respell_bases_like_entries(deployments: &mut [ListedName], catalog: &Catalog, models: &Models) {
    let entry_names: HashSet<_> = catalog.entries().iter().map(|entry| &*entry.scope.model).collect();
    for deployment in deployments {
        deployment.respell_bases(|base| spelling_with_entry(base, &entry_names, models));
    }
}

/// The plain spelling of `base`, if an entry has that name and `base` isn't known as it is written.
fn spelling_with_entry(base: &str, entry_names: &HashSet<&str>, models: &Models) -> Option<String> {
    let is_known = models.find(base).is_some() || entry_names.contains(&*names::normalise(base));
    if is_known {
        return None;
    }
    let plain = model_name::plain_spelling(base);
    if entry_names.contains(&*plain) { Some(plain) } else { None }
}

/// The entries that no inventory lists, although one covers their platform. Built-in entries don't count.
fn find_orphans(
    inventories: &[Inventory],
    deployments: &[ListedName],
    catalog: &Catalog,
    rules: &Rules,
) -> Vec<Arc<Entry>> {
    let platforms: HashSet<_> = inventories.iter().map(|inventory| inventory.kind.platform()).collect();
    let listed_scopes: HashSet<_> = deployments.iter().map(|deployment| &deployment.scope).collect();
    catalog
        .entries()
        .iter()
        .filter(|entry| platforms.contains(&*entry.scope.platform))
        .filter(|entry| !listed_scopes.contains(&entry.scope) && !rules.ships_entry_for(&entry.scope))
        .cloned()
        .collect()
}

fn may_hide_deployments(inventory: &Inventory) -> bool {
    inventory.notices.iter().any(InventoryNotice::may_hide_deployments)
}

/// Reads one item of `no_entry`. What isn't a pattern as it stands is taken as the name of a base.
fn no_entry_pattern(text: &str) -> Option<Pattern> {
    Pattern::parse(text).or_else(|_| Pattern::parse(&format!("base:{text}"))).ok()
}

fn mark_as_needing_no_entry(row: &mut Row) {
    row.proposed = None;
    row.state = match row.entry {
        Some(_) => RowState::UnwantedEntry,
        None => RowState::Skipped(SkipReason::NeedsNoEntry),
    };
}
