//! What the trips of an entry come to. A catalog has few kinds of entry, so each kind is followed once.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;

use super::grid::{Grid, GridColumn};
use super::provider::ProviderFailure;
use super::trip::{Arrival, Outcome, Trip};
use crate::upstream::camel::ClientFailure;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Transport, names};
use crate::upstream::model_name::is_home_path;
use crate::upstream::models::{Models, Route, Serving};
use crate::upstream::platforms::{self, Client, nearest_platform};

/// `every_task` is false if only an agent without tools takes that transport.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientTrouble {
    UnknownPlatform { nearest: Option<&'static str> },
    Fails { transport: Transport, every_task: bool, failure: ClientFailure },
    EffortDropped { transport: Transport, every_task: bool },
}

/// With ordinary settings: no `api_mode`, no Model Parameters and a lowercase platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryTrips {
    /// Of a task at each effort.
    pub arrivals: [Arrival; 5],
    /// The worst that the client does.
    pub client: Option<ClientTrouble>,
    /// Each once, and those with tools first.
    pub provider: Vec<ProviderFailure>,
}

impl EntryTrips {
    pub fn of(entry: &Entry, rules: &Rules, models: &Models) -> Self {
        let platform = &*entry.scope.platform;
        // No request has an aliased platform, so no client ever gets such an entry.
        if platforms::as_alias(platform).is_some() {
            return Self { arrivals: [Arrival::NotKnown(None); 5], client: None, provider: Vec::new() };
        }
        // An Eigent that reads no catalog says nothing about the entry.
        let upgraded = if rules.release().reads_catalogs { None } else { rules.upgraded() };
        let catalog = Catalog::new(String::new(), [Arc::new(entry.clone())]);
        let request = ModelChoice::of_scope(&entry.scope);
        let grid = Grid::new(Some(&catalog), &request, upgraded.as_ref().unwrap_or(rules), models);
        let mut provider = Vec::new();
        for failure in grid.trips().flat_map(Trip::provider_failures) {
            if !provider.contains(failure) {
                provider.push(failure.clone());
            }
        }
        let troubles = grid.columns.iter().rev().filter_map(client_trouble);
        Self {
            arrivals: Effort::ALL.map(|effort| grid.with_tools().trip(Some(effort)).arrival()),
            client: troubles.min_by_key(|trouble| matches!(trouble, ClientTrouble::EffortDropped { .. })),
            provider,
        }
    }

    /// Nothing is known to fail or to lose the effort.
    pub fn is_untroubled(&self) -> bool {
        self.client.is_none() && self.provider.is_empty()
    }

    pub fn fails_every_task(&self) -> bool {
        self.arrivals
            .iter()
            .all(|arrival| matches!(arrival, Arrival::Rejected | Arrival::Fails))
    }
}

fn client_trouble(column: &GridColumn) -> Option<ClientTrouble> {
    let (trip, every_task) = (column.trip(None), column.tools);
    let transport = column.capability.as_ref().ok()?.transport;
    match trip.client_failure() {
        Some(ClientFailure::UnknownPlatform(name)) => {
            Some(ClientTrouble::UnknownPlatform { nearest: nearest_platform(name) })
        }
        Some(failure) => Some(ClientTrouble::Fails { transport, every_task, failure: failure.clone() }),
        None if trip.outcome() == Outcome::Dropped => {
            Some(ClientTrouble::EffortDropped { transport, every_task })
        }
        None => None,
    }
}

/// All that an entry's trips depend on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Behaviour {
    platform: Arc<str>,
    sent: [Option<Effort>; 5],
    default_effort: Effort,
    /// Without tools, and with them.
    transports: [Transport; 2],
    is_home_path: bool,
    serving: Serving,
}

impl Behaviour {
    pub fn of(entry: &Entry, models: &Models) -> Self {
        Self {
            platform: entry.scope.platform.clone(),
            sent: Effort::ALL.map(|effort| entry.mapping.get(effort)),
            default_effort: entry.default_effort,
            transports: [false, true].map(|tools| entry.transport(tools, None)),
            is_home_path: is_home_path(&entry.scope.model),
            serving: models.serving(&entry.scope, Some(&entry.revision)),
        }
    }
}

impl Hash for Behaviour {
    /// A model's name stands for the rest of its row.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let base = self.serving.base.as_ref().map(|base| &base.name);
        let model = self.serving.model.as_ref().map(|model| &model.name);
        (&self.platform, self.sent, self.transports, base, model).hash(state);
    }
}

/// It serves one release and one set of models.
#[derive(Clone, Debug, Default)]
pub struct TripCache(HashMap<Behaviour, EntryTrips>);

impl TripCache {
    pub fn of(&mut self, entry: &Entry, rules: &Rules, models: &Models) -> &EntryTrips {
        self.0
            .entry(Behaviour::of(entry, models))
            .or_insert_with(|| EntryTrips::of(entry, rules, models))
    }
}

/// The transports that an entry for this deployment should declare. Nothing is ruled out on a guess.
fn transports(platform: &str, serving: &Serving) -> &'static [Transport] {
    let platform = names::norm(platform);
    let client = Client::of(&platform);
    let has_responses = client.has_responses() || matches!(client, Client::Untried | Client::Unknown);
    if !has_responses || serving.route == Route::OnlyChat || serving.keeps_responses(&platform) == Some(false)
    {
        &[Transport::Chat]
    } else {
        &Transport::ALL
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fitted {
    pub entry: Entry,
    pub left_out: Vec<Transport>,
}

/// The entry with only the transports on which its client and its server can finish a task.
pub fn fitted(entry: &Entry, models: &Models) -> Fitted {
    let usable = transports(&entry.scope.platform, &models.serving(&entry.scope, Some(&entry.revision)));
    let (kept, left_out): (Vec<_>, Vec<_>) = entry.transports.iter().partition(|each| usable.contains(each));
    let mut entry = entry.clone();
    entry.transports = if kept.is_empty() { usable.to_vec() } else { kept };
    entry.tools_transport.take_if(|transport| left_out.contains(transport));
    if left_out.contains(&entry.default_transport) {
        entry.default_transport = Transport::Chat;
    }
    Fitted { entry, left_out }
}
