//! Merges what all of a team's inventories, its lists of deployments, say about each name. A name can be in
//! several files, and several times in one if it is load-balanced. Each mention is a *row*, and the model
//! that a deployment runs is its *base*.
//!
//! For example, if the gateway LiteLLM passes `fast` on to the Azure deployment `prod-eu`, and Azure's list
//! says that `prod-eu` runs `gpt-5.5`, the base of `fast` is `gpt-5.5`.

use foldhash::{HashMap, HashSet};

use super::{Deployment, Inventory, InventoryKind, InventoryNotice, Serves, SkipReason};
use crate::upstream::eigent::{Scope, names};
use crate::upstream::model_name;
use crate::upstream::models::{ListedBase, Listing, Listings, Models, Route};

/// How many different bases are kept for one name.
const MAX_BASES: usize = 4;

/// One name on one platform, merged from all the rows that have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedName {
    pub scope: Scope,
    /// The different models behind the name, up to [`MAX_BASES`].
    pub bases: Vec<String>,
    /// Whether any row doesn't say which model it serves.
    pub has_unknown_base: bool,
    /// The platform that hosts the base, according to the first row that says.
    pub host: Option<&'static str>,
    /// What the rows say about the name's transports, which are Chat Completions and Responses.
    pub route: Route,
    /// Whether a gateway is set to drop the effort on any row.
    pub drops_effort: bool,
    /// The Azure deployment that a gateway routes the name to, if no list says what that runs.
    pub routed_to: Option<String>,
    /// Why the name needs no catalog entry. It is set only if every row has a reason.
    pub skip: Option<SkipReason>,
}

type NamesByScope = HashMap<Scope, ListedName>;

impl ListedName {
    /// A name that is about to get `first_row`, through [`Self::add_row`].
    fn new(scope: Scope, first_row: &Deployment) -> Self {
        Self {
            scope,
            bases: Vec::new(),
            has_unknown_base: false,
            host: None,
            route: first_row.route,
            drops_effort: false,
            routed_to: None,
            // `add_row` takes `None` to mean that an earlier row wasn't skipped, so this starts as `Some`.
            // Any reason will do, because the first row replaces or clears it.
            skip: Some(SkipReason::NoChatModel),
        }
    }

    /// The model that the name serves, if all its rows agree on one.
    pub fn base(&self) -> Option<&str> {
        match &self.bases[..] {
            [only] if !self.has_unknown_base => Some(only),
            _ => None,
        }
    }

    /// Replaces each base for which `known_spelling` gives a name. Bases that become the same are merged.
    pub fn respell_bases(&mut self, known_spelling: impl Fn(&str) -> Option<String>) {
        for base in std::mem::take(&mut self.bases) {
            let spelling = known_spelling(&base).unwrap_or(base);
            let no_new_host = None;
            self.add_base(&spelling, no_new_host);
        }
    }

    /// Whether the name differs from that of a model which it serves.
    pub fn is_alias(&self) -> bool {
        let name = model_name::plain_spelling(&self.scope.model);
        self.bases.iter().any(|base| model_name::plain_spelling(base) != name)
    }

    /// Whether the lists only say something like "`fast` runs `fast`", where `fast` is neither a known model
    /// nor a GPT newer than the known ones. It may then stand for any model. Azure's list always names a real
    /// model.
    fn base_only_repeats_name(&self, models: &Models) -> bool {
        let is_on_azure = *self.scope.platform == *InventoryKind::Azure.platform();
        let names_another_model = self.is_alias();
        if is_on_azure || names_another_model {
            return false;
        }
        self.base().is_some_and(|base| !models.is_known_or_later_gpt(base))
    }

    fn to_listing(&self, models: &Models) -> Listing {
        let base = match self.base() {
            Some(base) if self.base_only_repeats_name(models) => ListedBase::OwnName(base.to_owned()),
            Some(base) => ListedBase::One(base.to_owned()),
            None if self.bases.is_empty() => ListedBase::Unstated,
            None => ListedBase::Mixed,
        };
        Listing { base, route: self.route }
    }

    fn add_base(&mut self, name: &str, host: Option<&'static str>) {
        let is_same = |base: &String| names::lower(base) == names::lower(name);
        if self.bases.len() < MAX_BASES && !self.bases.iter().any(is_same) {
            self.bases.push(name.to_owned());
        }
        self.host = self.host.or(host);
    }

    /// Merges one row into this name. `azure_names` is for looking up where a gateway's row leads.
    fn add_row(&mut self, row: &Deployment, azure_names: &NamesByScope) {
        let mut row_skip = row.skip;
        match &row.serves {
            Serves::Model { name, host } => self.add_base(name, *host),
            Serves::Unknown => self.has_unknown_base = true,
            Serves::AzureDeployment(azure_name) => {
                let azure_scope = Scope::new(InventoryKind::Azure.platform(), azure_name);
                if let Some(target) = azure_names.get(&azure_scope) {
                    // The target's route isn't taken over, since a gateway offers both transports anyway.
                    for base in &target.bases {
                        self.add_base(base, target.host);
                    }
                    self.has_unknown_base |= target.has_unknown_base;
                    row_skip = row_skip.or(target.skip);
                } else {
                    self.has_unknown_base = true;
                    self.routed_to = Some(azure_name.clone());
                }
            }
        }

        self.route = combined_route(self.route, row.route);
        self.drops_effort |= row.drops_effort;
        // Once one row isn't skipped, the name never is.
        if self.skip.is_some() {
            self.skip = row_skip;
        }
    }
}

/// The route of a load-balanced name, where any row may get a request. A restriction on one row holds for the
/// name, and of two restrictions the later one is kept. `MovesTools` means that the gateway itself moves a
/// request with tools onto Responses. That can be relied on only if it holds on every row.
fn combined_route(earlier: Route, later: Route) -> Route {
    // `Bridged` means that LiteLLM turns Responses into another protocol, and remembers no earlier turns.
    let is_restriction = |route| matches!(route, Route::OnlyResponses | Route::OnlyChat | Route::Bridged);
    if is_restriction(later) {
        later
    } else if is_restriction(earlier) {
        earlier
    } else if earlier == Route::MovesTools && later == Route::MovesTools {
        Route::MovesTools
    } else {
        Route::Unstated
    }
}

/// Every name in the inventories, in the order in which they are first mentioned.
pub fn gather(inventories: &[Inventory], models: &Models) -> Vec<ListedName> {
    // Azure's lists are read first, wherever they stand, because a gateway's rows may lead to them.
    let mut azure_names = gather_azure(inventories);
    let mut other_names = gather_others(inventories, &azure_names, models);

    let mut listed = Vec::new();
    for (scope, _) in rows_of(inventories, |_| true) {
        // Removing the name means that it is taken only at its first mention.
        if let Some(mut name) = azure_names.remove(&scope).or_else(|| other_names.remove(&scope)) {
            name.respell_bases(|base| models.find(base).map(|model| model.name.clone()));
            listed.push(name);
        }
    }
    listed
}

fn gather_azure(inventories: &[Inventory]) -> NamesByScope {
    let mut azure_names = NamesByScope::default();
    // Azure's own rows never lead to another deployment, so there is nothing to look up.
    let no_names = NamesByScope::default();
    for (scope, row) in rows_of(inventories, |kind| kind == InventoryKind::Azure) {
        name_for_row(&mut azure_names, scope, row).add_row(row, &no_names);
    }
    azure_names
}

fn gather_others(inventories: &[Inventory], azure_names: &NamesByScope, models: &Models) -> NamesByScope {
    let mut other_names = NamesByScope::default();
    for (scope, row) in rows_of(inventories, is_neither_azure_nor_compatible) {
        name_for_row(&mut other_names, scope, row).add_row(row, azure_names);
    }

    // An OpenAI-compatible list, from `/v1/models`, may only repeat the names in a gateway's configuration.
    // The configuration says more about those names, so such rows are skipped.
    let configured_scopes: HashSet<_> = other_names.keys().cloned().collect();
    for (scope, row) in rows_of(inventories, |kind| kind == InventoryKind::OpenAiCompatible) {
        let gives_only_its_name = match &row.serves {
            Serves::Model { name, .. } => *name == row.name && !models.is_known_or_later_gpt(name),
            _ => false,
        };
        if gives_only_its_name && configured_scopes.contains(&scope) {
            continue;
        }
        name_for_row(&mut other_names, scope, row).add_row(row, azure_names);
    }
    other_names
}

fn is_neither_azure_nor_compatible(kind: InventoryKind) -> bool {
    !matches!(kind, InventoryKind::Azure | InventoryKind::OpenAiCompatible)
}

/// The name that a row belongs to, which is added if this is its first row.
fn name_for_row<'a>(names: &'a mut NamesByScope, scope: Scope, row: &Deployment) -> &'a mut ListedName {
    names.entry(scope.clone()).or_insert_with(|| ListedName::new(scope, row))
}

/// The rows of the inventories whose kind passes `has_kind`, each with its scope.
fn rows_of(
    inventories: &[Inventory],
    has_kind: fn(InventoryKind) -> bool,
) -> impl Iterator<Item = (Scope, &Deployment)> {
    inventories
        .iter()
        .filter(move |inventory| has_kind(inventory.kind))
        .flat_map(scoped_rows)
}

fn scoped_rows(inventory: &Inventory) -> impl Iterator<Item = (Scope, &Deployment)> {
    let platform = inventory.kind.platform();
    inventory
        .deployments
        .iter()
        .map(move |row| (Scope::new(platform, &row.name), row))
}

/// The summary of the inventories that [`Models`] keeps. `listed` is what [`gather`] made of them.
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
            .map(|name| (name.scope.clone(), name.to_listing(models)))
            .collect(),
        complete: complete_platforms,
        is_partial: inventories.iter().any(|inventory| is_partial(inventory, inventories)),
    }
}

/// Whether the inventory's platform may have deployments that it doesn't list by name.
fn may_lack_names(inventory: &Inventory, all_inventories: &[Inventory]) -> bool {
    let has_wildcard = inventory.deployments.iter().any(|row| row.skip == Some(SkipReason::Wildcard));
    let has_unnamed = inventory
        .notices
        .iter()
        .any(|notice| matches!(notice, InventoryNotice::Unnamed(_)));
    has_wildcard || has_unnamed || inventory.has_empty_list || is_partial(inventory, all_inventories)
}

/// Whether a file that the inventory includes, or one of its pages, is missing. A page that points to a
/// further one is fine if a last page of the same kind is among `all_inventories`.
pub fn is_partial(inventory: &Inventory, all_inventories: &[Inventory]) -> bool {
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
