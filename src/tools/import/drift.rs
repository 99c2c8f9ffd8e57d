//! The ways in which an entry can be wrong for the model that its deployment runs (its *base*), and the two
//! small changes that put it right: clamping its efforts, and replacing its transports (Chat Completions or
//! Responses).
//!
//! For example, an entry that sends `max` to a base that takes only `low` and `high` has the drift
//! `SendsOtherEfforts`, and [`clamped_like`] makes it send `high` instead.

use crate::catalog::proposal::StartingPoint;
use crate::upstream::eigent::{Effort, Entry, Mapping, Transport};
use crate::upstream::models::{NeedsResponses, OtherEfforts, Route};
use crate::upstream::wire::{ClientTrouble, EntrySimulations, ProviderFailure};

/// Why an entry doesn't suit its deployment.
#[derive(Clone, Debug, PartialEq)]
pub enum Drift {
    /// Its requests are known to fail at the provider.
    FailsAtProvider(ProviderFailure),
    /// Its tasks fail in Eigent's client, before any request is sent.
    FailsInClient,
    /// The entry's `revision` text records that it was made for another base than the deployment runs now.
    Moved { earlier_base: String },
    /// It sends efforts that the base doesn't take, through a server that isn't known to correct them.
    SendsOtherEfforts(Vec<Effort>),
    /// It uses Chat Completions where the base needs Responses, through a server that isn't known to switch.
    WrongTransport,
}

impl Drift {
    /// The first failure in `simulations`, which are the entry's requests, simulated from Eigent to the
    /// provider.
    pub fn of_simulations(simulations: &EntrySimulations) -> Option<Self> {
        if matches!(
            simulations.client_trouble,
            Some(ClientTrouble::Fails { .. } | ClientTrouble::UnknownPlatform { .. })
        ) {
            return Some(Self::FailsInClient);
        }
        simulations.provider_failures.first().cloned().map(Self::FailsAtProvider)
    }

    /// The efforts or the transport that the entry uses and its base doesn't take. The caller asks this only
    /// of an entry that isn't known to have been made for the base. Sending fewer efforts than the base takes
    /// is somebody's choice, and no drift.
    pub fn beyond_base(entry: &Entry, base: &StartingPoint, route: Route) -> Option<Self> {
        let mut other_efforts = entry.mapping.sent_efforts();
        other_efforts.retain(|effort| !may_take(base, *effort));
        if !other_efforts.is_empty() {
            return Some(Self::SendsOtherEfforts(other_efforts));
        }
        if has_wrong_transport(entry, base, route) {
            return Some(Self::WrongTransport);
        }
        None
    }
}

/// Whether a request to `base` with this effort may work.
fn may_take(base: &StartingPoint, effort: Effort) -> bool {
    match base {
        StartingPoint::Model(model) => {
            model.certain_efforts().contains(&effort)
                || model.disputed.contains(&effort)
                || model.other_efforts == Some(OtherEfforts::Ignored)
        }
        StartingPoint::Entry(entry) => entry.mapping.sent_efforts().contains(&effort),
        StartingPoint::Custom(custom) => custom.efforts.contains(&effort),
    }
}

/// Whether the entry uses Chat Completions where its base needs Responses. `route` is what the list of
/// deployments says about this deployment's transports.
pub fn has_wrong_transport(entry: &Entry, base: &StartingPoint, route: Route) -> bool {
    // On these routes, the server chooses the transport by itself or offers only Chat Completions.
    if matches!(route, Route::MovesTools | Route::Bridged | Route::OnlyChat) {
        return false;
    }

    let uses_chat_with_tools = entry.transport_with_tools() == Transport::Chat;
    let uses_chat_without_tools = entry.default_transport == Transport::Chat;
    match base {
        StartingPoint::Model(model) => match model.needs_responses {
            Some(NeedsResponses::Always) => uses_chat_with_tools || uses_chat_without_tools,
            Some(NeedsResponses::ForTools(_)) => uses_chat_with_tools,
            None => false,
        },
        StartingPoint::Entry(template) => {
            let tools_need_responses = template.transport_with_tools() == Transport::Responses;
            tools_need_responses && uses_chat_with_tools
        }
        StartingPoint::Custom(custom) => custom.tools == Some(Transport::Responses) && uses_chat_with_tools,
    }
}

/// `old`, changed to send only efforts that `fresh` sends. `fresh` is the entry that a new deployment of the
/// base would get. Only the mapping changes. Where `old` sends any other effort, the asked effort is
/// *clamped*: it is sent as the nearest working effort at or below it, or else as the lowest.
pub fn clamped_like(old: &Entry, fresh: &Entry) -> Entry {
    let working_efforts = fresh.mapping.sent_efforts();
    let nearest_working = Mapping::clamping_to(&working_efforts);
    let mapping = old.mapping.iter().map(|(asked, sent)| {
        if working_efforts.contains(&sent) {
            (asked, sent)
        } else {
            (asked, nearest_working.get(asked).unwrap_or(sent))
        }
    });
    Entry { mapping: mapping.collect(), ..old.clone() }
}

/// `entry` with all the transport settings of `fresh`.
pub fn with_transports_of(entry: Entry, fresh: &Entry) -> Entry {
    Entry {
        transports: fresh.transports.clone(),
        default_transport: fresh.default_transport,
        tools_transport: fresh.tools_transport,
        ..entry
    }
}
