//! Whether an entry is still right for the model that its deployment runs, and the least change that makes it so.

use crate::catalog::proposal::Base;
use crate::upstream::eigent::{Effort, Entry, Mapping, Transport};
use crate::upstream::models::{NeedsResponses, OtherEfforts, Route};
use crate::upstream::wire::{ClientTrouble, EntryTrips, ProviderFailure};

#[derive(Clone, Debug, PartialEq)]
pub enum Drift {
    Fails(ProviderFailure),
    FailsInClient,
    /// Its revision records this other base.
    Moved(String),
    /// It sends efforts that the base lacks, through a server that isn't known to mend that.
    SendsMore(Vec<Effort>),
    /// The same for a transport.
    WrongTransport,
}

impl Drift {
    pub fn of_trips(trips: &EntryTrips) -> Option<Self> {
        if matches!(trips.client, Some(ClientTrouble::Fails { .. } | ClientTrouble::UnknownPlatform { .. })) {
            return Some(Self::FailsInClient);
        }
        trips.provider.first().cloned().map(Self::Fails)
    }

    /// For an entry that nobody is known to have chosen for this base. A narrower one is somebody's choice.
    pub fn beyond(entry: &Entry, base: &Base, route: Route) -> Option<Self> {
        let mut sent = entry.mapping.sent_levels();
        sent.retain(|effort| !takes(base, *effort));
        if !sent.is_empty() {
            Some(Self::SendsMore(sent))
        } else {
            has_wrong_transport(entry, base, route).then_some(Self::WrongTransport)
        }
    }
}

/// Whether a request with this effort may work.
fn takes(base: &Base, effort: Effort) -> bool {
    match base {
        Base::Model(model) => {
            model.certain_efforts().contains(&effort)
                || model.disputed.contains(&effort)
                || model.other_efforts == Some(OtherEfforts::Ignored)
        }
        Base::Entry(entry) => entry.mapping.sent_levels().contains(&effort),
        Base::Custom(custom) => custom.efforts.contains(&effort),
    }
}

fn has_wrong_transport(entry: &Entry, base: &Base, route: Route) -> bool {
    let is_on_chat = |tools| entry.transport(tools, None) == Transport::Chat;
    // Such a gateway chooses the transport by itself, or offers no other.
    if matches!(route, Route::MovesTools | Route::Bridged | Route::OnlyChat) {
        return false;
    }
    match base {
        Base::Model(model) => match model.needs_responses {
            Some(NeedsResponses::Always) => is_on_chat(true) || is_on_chat(false),
            Some(NeedsResponses::ForTools(_)) => is_on_chat(true),
            None => false,
        },
        Base::Entry(template) => template.transport(true, None) == Transport::Responses && is_on_chat(true),
        Base::Custom(custom) => custom.tools == Some(Transport::Responses) && is_on_chat(true),
    }
}

/// `old` for its new base. `fresh` is what a new deployment of that would get. The default, the list of efforts, and
/// the clamps and transports that still work all stay.
pub fn updated(
    old: &Entry,
    fresh: &Entry,
    base: &Base,
    route: Route,
    mut fails: impl FnMut(&Entry) -> bool,
) -> Entry {
    let working = fresh.mapping.sent_levels();
    let nearest = Mapping::onto(&working);
    let send = |(asked, sent): (Effort, Effort)| {
        (asked, if working.contains(&sent) { sent } else { nearest.get(asked).unwrap_or(sent) })
    };
    let entry = Entry { mapping: old.mapping.iter().map(send).collect(), ..old.clone() };
    if !fails(&entry) && !has_wrong_transport(&entry, base, route) {
        return entry;
    }
    Entry {
        transports: fresh.transports.clone(),
        default_transport: fresh.default_transport,
        tools_transport: fresh.tools_transport,
        ..entry
    }
}
