//! Removes from an entry the transports on which a task can't finish, because of the server or of the client
//! library that Eigent uses for the platform. A transport is the API that carries a request: Chat Completions
//! or Responses.
//!
//! For example, a copy of an OpenAI entry for `ollama` loses Responses.

use crate::upstream::eigent::{Entry, Transport, names};
use crate::upstream::models::{Models, Route, Serving};
use crate::upstream::platforms::Client;

/// An entry that declares only usable transports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FittedEntry {
    pub entry: Entry,
    /// The transports that were removed.
    pub left_out: Vec<Transport>,
}

/// A copy of the entry without its unusable transports. If that leaves none, it gets the usable ones.
pub fn fit_transports(entry: &Entry, models: &Models) -> FittedEntry {
    let serving = models.serving(&entry.scope, Some(&entry.revision));
    let usable = usable_transports(&entry.scope.platform, &serving);
    let (kept, left_out): (Vec<_>, Vec<_>) =
        entry.transports.iter().partition(|transport| usable.contains(transport));

    let mut entry = entry.clone();
    entry.transports = if kept.is_empty() { usable.to_vec() } else { kept };
    if entry.tools_transport.is_some_and(|transport| left_out.contains(&transport)) {
        entry.tools_transport = None;
    }
    // Only Responses is ever left out, so Chat Completions is always usable.
    if left_out.contains(&entry.default_transport) {
        entry.default_transport = Transport::Chat;
    }
    FittedEntry { entry, left_out }
}

/// Responses is ruled out only where it is known not to work, and never on a guess. `serving` is what is
/// known about the deployment.
fn usable_transports(platform: &str, serving: &Serving) -> &'static [Transport] {
    let platform = names::normalise(platform);
    let client = Client::of_platform(&platform);

    let is_client_known = !matches!(client, Client::Untried | Client::Unknown);
    let client_lacks_responses = is_client_known && !client.has_responses();
    let server_lacks_responses = serving.route == Route::OnlyChat;
    // A server that keeps no responses loses a task after its first tool call.
    let server_loses_tasks = serving.keeps_responses(&platform) == Some(false);

    if client_lacks_responses || server_lacks_responses || server_loses_tasks {
        &[Transport::Chat]
    } else {
        &Transport::ALL
    }
}
