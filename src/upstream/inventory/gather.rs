//! Merges what all of a team's inventories, its lists of deployments, say about each name. A name can be in
//! several files, and several times in one if it is load-balanced. Each mention is a *row*, and the model
//! that a deployment runs is its *base*.
//!
//! For example, if the gateway LiteLLM passes `fast` on to the Azure deployment `prod-eu`, and Azure's list
//! says that `prod-eu` runs `gpt-5.5`, the base of `fast` is `gpt-5.5`.

use foldhash::{HashMap, HashSet};

use super::{Deployment, Inventory, InventoryKind, Serves, SkipReason};
use crate::upstream::eigent::{Scope, names};
use crate::upstream::model_name;
use crate::upstream::models::{Models, Route};

/// How many different bases are kept for one name.
const MAX_BASES: usize = 4;

/// One name on one platform, merged from all the rows that have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedName {
    /// The platform and the name.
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

/// Every name in the inventories, in the order in which they are first mentioned.
pub fn gather(inventories: &[Inventory], models: &Models) -> Vec<ListedName> {
    // Azure's lists are read first, wherever they stand, because a gateway's rows may lead to them.
    let mut azure_names = gather_azure(inventories);
    let mut other_names = gather_others(inventories, &azure_names, models);

    let mut listed = Vec::new();
    for (scope, _) in rows_of(inventories, |_| true) {
        // Removing the name means that it is taken only at its first mention.
        if let Some(mut name) = azure_names.remove(&scope).or_else(|| other_names.remove(&scope)) {
            // A known model is spelt as in the table of models.
            name.respell_bases(|base| models.find(base).map(|model| model.name.clone()));
            listed.push(name);
        }
    }
    listed
}

/// Merges the rows of Azure's lists.
fn gather_azure(inventories: &[Inventory]) -> NamesByScope {
    let mut azure_names = NamesByScope::default();
    // Azure's own rows never lead to another deployment, so there is nothing to look up.
    let no_names = NamesByScope::default();
    for (scope, row) in rows_of(inventories, |kind| kind == InventoryKind::Azure) {
        merge_row(&mut azure_names, scope, row, &no_names);
    }
    azure_names
}

/// Merges the rows of all lists but Azure's.
fn gather_others(inventories: &[Inventory], azure_names: &NamesByScope, models: &Models) -> NamesByScope {
    let mut other_names = NamesByScope::default();
    for (scope, row) in rows_of(inventories, is_neither_azure_nor_compatible) {
        merge_row(&mut other_names, scope, row, azure_names);
    }

    // An OpenAI-compatible list, from `/v1/models`, may only repeat the names in a gateway's configuration.
    // The configuration says more about those names, so such rows are left out.
    let configured_scopes: HashSet<_> = other_names.keys().cloned().collect();
    for (scope, row) in rows_of(inventories, |kind| kind == InventoryKind::OpenAiCompatible) {
        let repeats_configuration = gives_only_its_name(row, models) && configured_scopes.contains(&scope);
        if !repeats_configuration {
            merge_row(&mut other_names, scope, row, azure_names);
        }
    }
    other_names
}

fn is_neither_azure_nor_compatible(kind: InventoryKind) -> bool {
    !matches!(kind, InventoryKind::Azure | InventoryKind::OpenAiCompatible)
}

/// Whether a row says no more than "`fast` runs `fast`", where `fast` isn't recognised as a model.
fn gives_only_its_name(row: &Deployment, models: &Models) -> bool {
    match &row.serves {
        Serves::Model { name, .. } => *name == row.name && !models.is_known_or_later_gpt(name),
        _ => false,
    }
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

/// Merges a row into its name in `names`, which is added if this is its first row.
fn merge_row(names: &mut NamesByScope, scope: Scope, row: &Deployment, azure_names: &NamesByScope) {
    let target = azure_target(row, azure_names);
    let row_skip = row.skip.or(target.and_then(|target| target.skip));
    let name = names.entry(scope.clone()).or_insert_with(|| ListedName {
        scope,
        bases: Vec::new(),
        has_unknown_base: false,
        host: None,
        route: row.route,
        drops_effort: false,
        routed_to: None,
        skip: row_skip,
    });

    name.add_bases_of(row, target);
    // Only the row's own route counts. A gateway offers both APIs, whichever its target in Azure has.
    name.route = combined_route(name.route, row.route);
    name.drops_effort |= row.drops_effort;
    // Once one row isn't skipped, the name never is. Until then, the latest reason is kept.
    name.skip = name.skip.and(row_skip);
}

/// The Azure deployment that a gateway's row leads to, if it leads to one that Azure's lists have.
fn azure_target<'a>(row: &Deployment, azure_names: &'a NamesByScope) -> Option<&'a ListedName> {
    let Serves::AzureDeployment(azure_name) = &row.serves else { return None };
    azure_names.get(&Scope::new(InventoryKind::Azure.platform(), azure_name))
}

/// The route of a load-balanced name, where any row may get a request. A route says which of the two APIs,
/// Chat Completions and Responses, can reach the model.
fn combined_route(first: Route, second: Route) -> Route {
    // A limit on one row holds for the whole name. Of two limits, the one that is listed first here wins.
    // With `Bridged`, LiteLLM turns Responses into another protocol, and remembers no earlier turns.
    for limit in [Route::OnlyChat, Route::OnlyResponses, Route::Bridged] {
        if first == limit || second == limit {
            return limit;
        }
    }
    // The gateway can be relied on to move requests with tools onto Responses only if every row does.
    if first == Route::MovesTools && second == Route::MovesTools {
        Route::MovesTools
    } else {
        Route::Unstated
    }
}

impl ListedName {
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

    /// Adds what a row says that it runs. `target` is the row's [`azure_target`].
    fn add_bases_of(&mut self, row: &Deployment, target: Option<&Self>) {
        match (&row.serves, target) {
            (Serves::Model { name, host }, _) => self.add_base(name, *host),
            (Serves::Unknown, _) => self.has_unknown_base = true,
            (Serves::AzureDeployment(_), Some(target)) => {
                for base in &target.bases {
                    self.add_base(base, target.host);
                }
                self.has_unknown_base |= target.has_unknown_base;
            }
            (Serves::AzureDeployment(azure_name), None) => {
                self.has_unknown_base = true;
                self.routed_to = Some(azure_name.clone());
            }
        }
    }

    /// Adds a base, unless the list is full or has it already in upper or lower case.
    fn add_base(&mut self, name: &str, host: Option<&'static str>) {
        let is_same = |base: &String| names::lower(base) == names::lower(name);
        if self.bases.len() < MAX_BASES && !self.bases.iter().any(is_same) {
            self.bases.push(name.to_owned());
        }
        self.host = self.host.or(host);
    }
}
