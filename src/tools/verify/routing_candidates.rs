//! Lists the [`Routing`]s that an entry could have. A routing is the pair of *transports* (Chat Completions
//! or Responses) for requests with and without tools.
//!
//! After a tool call on Responses, Eigent sends only the first turn's id and the tool's result. So it matters
//! whether the server *keeps responses*. `findings.keeps_responses` is `None` if Verify couldn't find that
//! out.

use super::fitter::Fitter;
use super::probe::ProbeColumn;
use super::routing::Routing;
use crate::upstream::eigent::{Effort, Transport};

impl Fitter<'_> {
    /// The transports that the entry may use. Responses is ruled out on a server that keeps no responses. The
    /// exception is a model that takes tools only there, for which the user can set `"store": false` in Model
    /// Parameters.
    pub(super) fn usable_transports(&self) -> Vec<Transport> {
        let keeps_no_responses = self.findings.keeps_responses(self.plan) == Some(false);
        let chat_with_tools = ProbeColumn::with_tools(Transport::Chat);
        let chat_rejects_tools = Effort::ALL
            .into_iter()
            .all(|effort| self.findings.is_rejected(chat_with_tools.with_effort(effort)));
        let can_use_responses = !keeps_no_responses || chat_rejects_tools;

        self.plan
            .target
            .transports()
            .filter(|&transport| transport == Transport::Chat || can_use_responses)
            .collect()
    }

    /// Each pair of usable transports. A new routing puts tools on Responses only if it is known whether the
    /// server keeps responses.
    pub(super) fn candidate_routings(&self) -> Vec<Routing> {
        let transports = self.usable_transports();
        let is_keeping_known = self.findings.keeps_responses(self.plan).is_some();

        let mut routings = Vec::new();
        for &without_tools in &transports {
            for &with_tools in &transports {
                let routing = Routing { without_tools, with_tools };
                let can_carry_tools = with_tools == Transport::Chat || is_keeping_known;
                if can_carry_tools || routing.is_used_by(self.old_entry) {
                    routings.push(routing);
                }
            }
        }
        routings
    }
}
