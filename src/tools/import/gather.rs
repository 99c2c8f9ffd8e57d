//! What all the inventories together say about each name.

use foldhash::{HashMap, HashSet};

use crate::upstream::eigent::{Scope, names};
use crate::upstream::inventory::{Deployment, Inventory, Kind, Serves, Skip, Transports};
use crate::upstream::model_name;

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
    pub transports: Transports,
    pub drops_effort: bool,
    /// The Azure deployment that a gateway routes it to, if no list says what that runs.
    pub routed_to: Option<String>,
    /// Set if that holds for every row of it.
    pub skip: Option<Skip>,
}

const MAX_BASES: usize = 4;

impl ListedName {
    /// Skipped until a row says otherwise.
    fn new(scope: Scope) -> Self {
        let skip = Some(Skip::NoChatModel);
        Self {
            scope,
            bases: Vec::new(),
            has_unknown: false,
            host: None,
            transports: Transports::Unstated,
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
    pub(super) fn respell(&mut self, is_known: impl Fn(&str) -> bool) {
        for base in std::mem::take(&mut self.bases) {
            let plain = Some(model_name::plain_spelling(&base))
                .filter(|plain| is_known(plain) && !is_known(&names::norm(&base)));
            self.add_base(&plain.unwrap_or(base), None);
        }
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
        if deployment.transports != Transports::Unstated {
            self.transports = deployment.transports;
        }
        self.drops_effort |= deployment.drops_effort;
        self.skip = self.skip.and(skip);
    }
}

/// In the order of first mention. Which file comes first changes nothing else.
pub(super) fn gather(inventories: &[Inventory]) -> Vec<ListedName> {
    let mut found = [HashMap::default(), HashMap::default()];
    let [azure, others] = &mut found;
    for (scope, deployment) in deployments(inventories, |kind| kind == Kind::Azure) {
        note(azure, scope, deployment, others);
    }
    for (scope, deployment) in deployments(inventories, |kind| kind != Kind::Azure) {
        note(others, scope, deployment, azure);
    }
    let in_order = deployments(inventories, |_| true);
    in_order.filter_map(|(scope, _)| azure.remove(&scope).or_else(|| others.remove(&scope))).collect()
}

fn note(
    found: &mut HashMap<Scope, ListedName>,
    scope: Scope,
    deployment: &Deployment,
    azure: &HashMap<Scope, ListedName>,
) {
    found.entry(scope.clone()).or_insert_with(|| ListedName::new(scope)).add(deployment, azure);
}

fn deployments(
    inventories: &[Inventory],
    wanted: fn(Kind) -> bool,
) -> impl Iterator<Item = (Scope, &Deployment)> {
    inventories.iter().filter(move |inventory| wanted(inventory.kind)).flat_map(|inventory| {
        inventory
            .deployments
            .iter()
            .map(|deployment| (Scope::new(inventory.kind.platform(), &deployment.name), deployment))
    })
}

/// The names that stand for another model than the one that they spell.
pub(super) fn aliases(listed: &[ListedName]) -> HashSet<&Scope> {
    let is_alias = |listed: &&ListedName| {
        let own = model_name::plain_spelling(&listed.scope.model);
        listed.bases.iter().any(|base| model_name::plain_spelling(base) != own)
    };
    listed.iter().filter(is_alias).map(|listed| &listed.scope).collect()
}
