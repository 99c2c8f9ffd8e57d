//! Sums up a team's *inventories*, its lists of deployments, as [`Listings`]: the model that each name runs,
//! which is its *base*, and the platforms whose deployments are all listed.
//!
//! For example, one whole Azure list makes `azure` complete, so a deployment that it lacks counts as gone.
//! If the list points to a further page that wasn't given, `azure` isn't complete.

use foldhash::HashSet;

use super::gather::ListedName;
use super::{Inventory, InventoryKind, InventoryNotice, SkipReason};
use crate::upstream::models::{ListedBase, Listing, Listings, Models};

/// The summary of the inventories that [`Models`] keeps. `listed` is what `gather` made of them.
pub fn listings(inventories: &[Inventory], listed: &[ListedName], models: &Models) -> Listings {
    let mut complete_platforms: HashSet<_> =
        inventories.iter().map(|inventory| inventory.kind.platform()).collect();
    for inventory in inventories {
        if may_lack_names(inventory, inventories) {
            complete_platforms.remove(inventory.kind.platform());
        }
    }

    Listings {
        by_scope: listed
            .iter()
            .map(|name| (name.scope.clone(), listing_of(name, models)))
            .collect(),
        complete: complete_platforms,
        is_partial: inventories
            .iter()
            .any(|inventory| lacks_page_or_include(inventory, inventories)),
    }
}

fn listing_of(name: &ListedName, models: &Models) -> Listing {
    let base = match name.base() {
        Some(base) if only_repeats_name(base, name, models) => ListedBase::OwnName(base.to_owned()),
        Some(base) => ListedBase::One(base.to_owned()),
        None if name.bases.is_empty() => ListedBase::Unstated,
        None => ListedBase::Mixed,
    };
    Listing { base, route: name.route }
}

/// Whether the lists only say something like "`fast` runs `fast`", where `fast` is neither a known model nor
/// a GPT newer than the known ones. It may then stand for any model. Azure's list always names a real model.
fn only_repeats_name(base: &str, name: &ListedName, models: &Models) -> bool {
    let is_on_azure = *name.scope.platform == *InventoryKind::Azure.platform();
    let is_named_like_base = !name.is_alias();
    is_named_like_base && !is_on_azure && !models.is_known_or_later_gpt(base)
}

/// Whether the inventory's platform may have deployments that it doesn't list by name.
fn may_lack_names(inventory: &Inventory, all_inventories: &[Inventory]) -> bool {
    let has_wildcard = inventory.deployments.iter().any(|row| row.skip == Some(SkipReason::Wildcard));
    let has_unnamed = inventory
        .notices
        .iter()
        .any(|notice| matches!(notice, InventoryNotice::Unnamed(_)));
    has_wildcard
        || has_unnamed
        || inventory.has_empty_list
        || lacks_page_or_include(inventory, all_inventories)
}

/// Whether a file that the inventory includes, or one of its pages, is missing. A page that points to a
/// further one is fine if a last page of the same kind is among `all_inventories`.
pub fn lacks_page_or_include(inventory: &Inventory, all_inventories: &[Inventory]) -> bool {
    let has_unread_include = inventory
        .notices
        .iter()
        .any(|notice| matches!(notice, InventoryNotice::UnreadInclude { .. }));
    if has_unread_include {
        return true;
    }
    if is_last_page(inventory) {
        return false;
    }
    let has_last_page = all_inventories
        .iter()
        .any(|other| other.kind == inventory.kind && is_last_page(other));
    !has_last_page
}

fn is_last_page(inventory: &Inventory) -> bool {
    !inventory.notices.contains(&InventoryNotice::FurtherPage)
}
