//! Moves a new entry's requests from Chat Completions to Responses, the other API that can carry them.
//!
//! An entry declares the `transports` that it may use. Requests go to its `default_transport`, except that
//! those with tools go to its `tools_transport` if it has one. A [`Route`] is what the team's list of
//! deployments says about the way to the model.

use crate::upstream::eigent::{Entry, Transport};
use crate::upstream::models::{NeedsResponses, Route};

/// Moves the requests that the model takes only on Responses onto that transport.
pub(super) fn use_responses_where_needed(
    entry: &mut Entry,
    needs_responses: Option<NeedsResponses>,
    route: Route,
) {
    match needs_responses {
        Some(NeedsResponses::Always) => {
            entry.transports = vec![Transport::Responses];
            entry.default_transport = Transport::Responses;
        }
        Some(NeedsResponses::ForTools(_)) => send_tools_on_responses(entry, route),
        None => {}
    }
}

pub(super) fn send_tools_on_responses(entry: &mut Entry, route: Route) {
    // Some gateways move a request with tools to Responses by themselves.
    if route == Route::MovesTools {
        return;
    }
    entry.transports = Transport::ALL.to_vec();
    entry.tools_transport = Some(Transport::Responses);
}

/// Selects Responses with and without tools. Unlike `NeedsResponses::Always`, it leaves Chat declared.
pub(super) fn send_everything_on_responses(entry: &mut Entry) {
    if !entry.transports.contains(&Transport::Responses) {
        entry.transports.push(Transport::Responses);
    }
    entry.default_transport = Transport::Responses;
    if entry.tools_transport.is_some() {
        entry.tools_transport = Some(Transport::Responses);
    }
}
