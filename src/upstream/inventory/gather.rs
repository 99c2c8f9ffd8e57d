//! What all the inventories together say about each name.

use foldhash::{HashMap, HashSet};

use super::{Deployment, Inventory, InventoryNotice, Kind, Serves, Skip};
use crate::upstream::eigent::{Scope, names};
use crate::upstream::model_name;
use crate::upstream::models::{ListedBase, Listing, Listings, Models, Route};

/// One name on one platform, however many lists and load-balanced rows have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedName {
    pub scope: Scope,
    /// The distinct models behind it, up to a few.
    pub bases: Vec<String>,
    /// Some row of it does not say which model it serves.
    pub has_unknown: bool,
    /// The platform of whoever hosts its first base.
    pub host: Option<&'static str>,
    pub route: Route,
    pub drops_effort: bool,
    /// The Azure deployment that a gateway routes it to, if no list says what that runs.
    pub routed_to: Option<String>,
    /// Set if that holds for every row of it.
    pub skip: Option<Skip>,
}

const MAX_BASES: usize = 4;

impl ListedName {
    /// Skipped until a row says otherwise.
    fn new(scope: Scope, route: Route) -> Self {
        let skip = Some(Skip::NoChatModel);
        Self {
            scope,
            bases: Vec::new(),
            has_unknown: false,
            host: None,
            route,
            drops_effort: false,
            routed_to: None,
            skip,
        }
    }

    /// The one model that it is known to serve.
    pub fn base(&self) -> Option<&str> {
        match &self.bases[..] {
            [only] if !self.has_unknown => Some(only),
            _ => None,
        }
    }

    /// Spells each base as the model that is known, where it is another spelling of one.
    pub fn respell(&mut self, known_as: impl Fn(&str) -> Option<String>) {
        for base in std::mem::take(&mut self.bases) {
            self.add_base(&known_as(&base).unwrap_or(base), None);
        }
    }

    /// Whether its name is not that of the model which it serves.
    pub fn is_alias(&self) -> bool {
        let own = model_name::plain_spelling(&self.scope.model);
        self.bases.iter().any(|base| model_name::plain_spelling(base) != own)
    }

    /// Whether its list gives only its own name as the base, and that may be anybody's alias. Azure always names a model.
    fn is_only_a_name(&self, models: &Models) -> bool {
        *self.scope.platform != *Kind::Azure.platform()
            && !self.is_alias()
            && self.base().is_some_and(|base| !models.knows_of(base))
    }

    fn listing(&self, models: &Models) -> Listing {
        let base = match self.base() {
            Some(base) if self.is_only_a_name(models) => ListedBase::OwnName(base.to_owned()),
            Some(base) => ListedBase::One(base.to_owned()),
            None if self.bases.is_empty() => ListedBase::Unstated,
            None => ListedBase::Mixed,
        };
        Listing { base, route: self.route }
    }

    fn add_base(&mut self, name: &str, host: Option<&'static str>) {
        if self.bases.len() < MAX_BASES
            && !self.bases.iter().any(|base| names::lower(base) == names::lower(name))
        {
            self.bases.push(name.to_owned());
        }
        self.host = self.host.or(host);
    }

    fn add(&mut self, deployment: &Deployment, azure: &HashMap<Scope, ListedName>) {
        let mut skip = deployment.skip;
        match &deployment.serves {
            Serves::Model { name, host } => self.add_base(name, *host),
            Serves::Unknown => self.has_unknown = true,
            // A gateway offers both transports whatever stands behind it, so only the model carries over.
            Serves::AzureDeployment(name) => match azure.get(&Scope::new(Kind::Azure.platform(), name)) {
                Some(behind) => {
                    behind.bases.iter().for_each(|base| self.add_base(base, behind.host));
                    self.has_unknown |= behind.has_unknown;
                    skip = skip.or(behind.skip);
                }
                None => (self.has_unknown, self.routed_to) = (true, Some(name.clone())),
            },
        }
        // A limit on one row of a load-balanced name holds for the name. A convenience must hold on every row.
        self.route = match (self.route, deployment.route) {
            (Route::MovesTools, Route::MovesTools) => Route::MovesTools,
            (Route::MovesTools | Route::Unstated, Route::MovesTools | Route::Unstated) => Route::Unstated,
            (limit, Route::MovesTools | Route::Unstated) | (_, limit) => limit,
        };
        self.drops_effort |= deployment.drops_effort;
        self.skip = self.skip.and(skip);
    }
}

/// In the order of first mention. Which file comes first changes nothing else.
pub fn gather(inventories: &[Inventory], models: &Models) -> Vec<ListedName> {
    let mut found = [HashMap::default(), HashMap::default()];
    let [azure, others] = &mut found;
    for (scope, deployment) in deployments(inventories, |kind| kind == Kind::Azure) {
        note(azure, scope, deployment, others);
    }
    for (scope, deployment) in
        deployments(inventories, |kind| !matches!(kind, Kind::Azure | Kind::OpenAiCompatible))
    {
        note(others, scope, deployment, azure);
    }
    // A gateway's /v1/models repeats the aliases of its configuration, which says more of them.
    let configured: HashSet<_> = others.keys().cloned().collect();
    for (scope, deployment) in deployments(inventories, |kind| kind == Kind::OpenAiCompatible) {
        let is_only_a_name = matches!(&deployment.serves, Serves::Model { name, .. } if *name == deployment.name && !models.knows_of(name));
        if !(is_only_a_name && configured.contains(&scope)) {
            note(others, scope, deployment, azure);
        }
    }
    let in_order = deployments(inventories, |_| true);
    let mut listed: Vec<_> = in_order
        .filter_map(|(scope, _)| azure.remove(&scope).or_else(|| others.remove(&scope)))
        .collect();
    for name in &mut listed {
        name.respell(|base| models.find(base).map(|model| model.name.clone()));
    }
    listed
}

/// What [`Models`] keeps of the inventories. `listed` is what [`gather`] made of them.
pub fn listings(inventories: &[Inventory], listed: &[ListedName], models: &Models) -> Listings {
    let mut complete: HashSet<_> = inventories.iter().map(|inventory| inventory.kind.platform()).collect();
    for inventory in inventories {
        let has_wildcard = inventory.deployments.iter().any(|row| row.skip == Some(Skip::Wildcard));
        let has_unnamed = inventory
            .notices
            .iter()
            .any(|notice| matches!(notice, InventoryNotice::Unnamed(_)));
        if has_wildcard || has_unnamed || inventory.has_empty_list || is_partial(inventory, inventories) {
            complete.remove(inventory.kind.platform());
        }
    }
    Listings {
        by_scope: listed.iter().map(|name| (name.scope.clone(), name.listing(models))).collect(),
        complete,
        is_partial: inventories.iter().any(|inventory| is_partial(inventory, inventories)),
    }
}

/// Whether an include or a page is missing. A page that points to a further one is fine if the last page is there too.
pub fn is_partial(inventory: &Inventory, all: &[Inventory]) -> bool {
    let is_last_page = |other: &Inventory| {
        other.kind == inventory.kind && !other.notices.contains(&InventoryNotice::FurtherPage)
    };
    inventory.notices.iter().any(|notice| match notice {
        InventoryNotice::FurtherPage => !all.iter().any(is_last_page),
        other => matches!(other, InventoryNotice::UnreadInclude { .. }),
    })
}

fn note(
    found: &mut HashMap<Scope, ListedName>,
    scope: Scope,
    deployment: &Deployment,
    azure: &HashMap<Scope, ListedName>,
) {
    found
        .entry(scope.clone())
        .or_insert_with(|| ListedName::new(scope, deployment.route))
        .add(deployment, azure);
}

fn deployments(
    inventories: &[Inventory],
    wanted: fn(Kind) -> bool,
) -> impl Iterator<Item = (Scope, &Deployment)> {
    inventories
        .iter()
        .filter(move |inventory| wanted(inventory.kind))
        .flat_map(|inventory| {
            inventory
                .deployments
                .iter()
                .map(|deployment| (Scope::new(inventory.kind.platform(), &deployment.name), deployment))
        })
}
