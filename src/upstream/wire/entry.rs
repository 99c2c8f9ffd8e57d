//! What an entry's client does with it, whatever the effort. Cheap enough for every entry of a catalog.

use serde_json::json;

use super::api;
use crate::upstream::camel::{self, Delivery, Handover};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Entry, Transport, names};
use crate::upstream::platforms;
use crate::upstream::platforms::{Client, nearest_platform};

/// `every_task` is false if only an agent without tools takes that transport.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientTrouble {
    UnknownPlatform { nearest: Option<&'static str> },
    Fails { transport: Transport, every_task: bool, failure: camel::ClientFailure },
    EffortDropped { transport: Transport, every_task: bool },
}

/// The worst that happens with ordinary settings: no `api_mode`, no Model Parameters and a lowercase platform.
pub fn trouble(entry: &Entry) -> Option<ClientTrouble> {
    let platform = &*entry.scope.platform;
    let client = Client::of(platform);
    // No request has an aliased platform, so no client ever gets such an entry.
    if client.has_responses() || platforms::as_alias(platform).is_some() {
        return None;
    }
    if client == Client::Unknown {
        return Some(ClientTrouble::UnknownPlatform { nearest: nearest_platform(platform) });
    }
    let on = |tools| {
        let transport = entry.transport(tools, None);
        match effort_through(platform, transport) {
            Delivery::Fails(failure) => Some(ClientTrouble::Fails { transport, every_task: tools, failure }),
            Delivery::Sent(request) if request.effort.is_none() => {
                Some(ClientTrouble::EffortDropped { transport, every_task: tools })
            }
            _ => None,
        }
    };
    [true, false]
        .into_iter()
        .filter_map(on)
        .min_by_key(|trouble| !matches!(trouble, ClientTrouble::Fails { .. }))
}

/// A request that holds nothing but an effort.
fn effort_through(platform: &str, transport: Transport) -> Delivery {
    let (key, value) = match transport {
        Transport::Chat => ("reasoning_effort", json!("medium")),
        Transport::Responses => ("reasoning", json!({"effort": "medium"})),
    };
    let config = &Config::from_iter([(key.to_owned(), value)]);
    let api_mode = (transport == Transport::Responses).then(|| api(transport));
    camel::deliver(&Handover { platform, model: "", api_mode, config })
}

/// The transports that an entry for this platform should declare. Nothing is ruled out on a guess.
pub fn transports(platform: &str) -> &'static [Transport] {
    match Client::of(&names::norm(platform)) {
        Client::Untried | Client::Unknown => &Transport::ALL,
        client if client.has_responses() && !platforms::forgets_responses(&names::norm(platform)) => {
            &Transport::ALL
        }
        _ => &[Transport::Chat],
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fitted {
    pub entry: Entry,
    pub left_out: Vec<Transport>,
}

/// The entry with only the transports that its platform's client has.
pub fn fitted(entry: &Entry) -> Fitted {
    let usable = transports(&entry.scope.platform);
    let (kept, left_out): (Vec<_>, Vec<_>) = entry.transports.iter().partition(|each| usable.contains(each));
    let mut entry = entry.clone();
    entry.transports = if kept.is_empty() { usable.to_vec() } else { kept };
    entry.tools_transport.take_if(|transport| left_out.contains(transport));
    if left_out.contains(&entry.default_transport) {
        entry.default_transport = Transport::Chat;
    }
    Fitted { entry, left_out }
}
