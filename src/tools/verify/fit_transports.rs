//! Writes a [`Routing`] into an entry. A routing is the pair of *transports* (Chat Completions or Responses)
//! that carry requests without tools and with them. An entry has three fields for that:
//!
//! ```json
//! "default_transport": "chat_completions",
//! "tools_transport": "responses",
//! "transport_parameters": { "chat_completions": "reasoning_effort", "responses": "reasoning.effort" }
//! ```
//!
//! The entry *declares* the transports in `transport_parameters`. Eigent's `api_mode` setting lets a user
//! force any declared transport, except that `tools_transport` wins for requests with tools.

use serde_json::{Value, json};

use super::findings::Findings;
use super::routing::Routing;
use crate::catalog::document::Edit;
use crate::upstream::eigent::{Effort, Entry, Field, Transport};

/// What decides the three fields.
pub(super) struct TransportFields<'a> {
    pub routing: Routing,
    /// The transports that the entry may use at all.
    pub usable: Vec<Transport>,
    /// The efforts that the entry sends, and that the deployment has accepted.
    pub efforts: &'a [Effort],
    /// The deployment's answers.
    pub findings: &'a Findings,
    /// The entry that the catalog has now.
    pub old_entry: Option<&'a Entry>,
}

impl TransportFields<'_> {
    /// The edits that set the three fields.
    pub fn edits(&self) -> Vec<Edit> {
        let mut edits =
            Vec::from(Edit::declare_and_select(Field::DefaultTransport, self.routing.without_tools));

        // This adds the other transport to `transport_parameters`, or takes it out.
        for transport in Transport::ALL {
            edits.push(Edit::switch_transport(transport, self.should_declare(transport)));
        }

        // The edits above change nothing in an entry that already routes like this. Its `tools_transport`
        // could be written in another way, but is left alone, since any change would stop its interrupted
        // tasks.
        let has_routing_changed = !self.routing.is_used_by(self.old_entry);
        if has_routing_changed {
            let value =
                if self.needs_tools_transport() { json!(self.routing.with_tools) } else { Value::Null };
            edits.push(Edit::Set(Field::ToolsTransport, value));
        }
        edits
    }

    fn should_declare(&self, transport: Transport) -> bool {
        if !self.usable.contains(&transport) {
            return false;
        }
        if transport == self.routing.without_tools || transport == self.routing.with_tools {
            return true;
        }
        // What is left is a spare transport, which only `api_mode` can select.
        match self.old_entry {
            // An old entry keeps a spare transport, unless the deployment turns out to lack it.
            Some(old_entry) => {
                old_entry.transports.contains(&transport) && !self.findings.is_proven_unavailable(transport)
            }
            None => self.is_proven_without_tools(transport),
        }
    }

    /// Whether all the entry's efforts are known to work if `api_mode` sends requests without tools this way.
    fn is_proven_without_tools(&self, transport: Transport) -> bool {
        let forced = Routing { without_tools: transport, ..self.routing };
        self.efforts.iter().all(|&effort| forced.accepts(self.findings, effort))
    }

    /// Whether the entry has `tools_transport`. Without it, tools go the same way as other requests.
    fn needs_tools_transport(&self) -> bool {
        let with_tools = self.routing.with_tools;
        let had_it = self.old_entry.is_some_and(|old| old.tools_transport == Some(with_tools));
        let tools_go_elsewhere = with_tools != self.routing.without_tools;
        // The field also keeps `api_mode` from sending tools to a transport that rejects them.
        let can_be_forced_to_fail = Transport::ALL
            .into_iter()
            .any(|transport| self.should_declare(transport) && self.is_known_to_fail_with_tools(transport));
        had_it || tools_go_elsewhere || can_be_forced_to_fail
    }

    /// Whether one of the entry's efforts is known to be rejected if `api_mode` sends tools this way.
    fn is_known_to_fail_with_tools(&self, transport: Transport) -> bool {
        let forced = Routing { with_tools: transport, ..self.routing };
        self.efforts.iter().any(|&effort| forced.rejects(self.findings, effort))
    }
}
