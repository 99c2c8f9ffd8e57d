//! Which of the two *transports*, Chat Completions and Responses, a deployment offers, going by its answers
//! to Verify's *probes*, or test requests.
//!
//! A transport may be neither known to work nor proven unavailable, as when every request to it has timed
//! out.

use super::answer::{ProbeAnswer, SecondTurn};
use super::findings::Findings;
use super::plan::ProbePlan;
use super::probe::Probe;
use super::reply::ReplyMeaning;
use crate::upstream::eigent::Transport;

impl Findings {
    /// Whether any request on this transport was accepted.
    pub(super) fn has_accepted_on(&self, transport: Transport) -> bool {
        self.answers_on(transport).any(ProbeAnswer::is_accepted)
    }

    /// Whether requests were accepted on the other transport, and none on this one.
    pub(super) fn accepts_only_on_other_transport(&self, transport: Transport) -> bool {
        !self.has_accepted_on(transport)
            && Transport::ALL.into_iter().any(|other| self.has_accepted_on(other))
    }

    /// Whether the answers show that the model can be reached, but not on this transport.
    pub(super) fn is_proven_unavailable(&self, transport: Transport) -> bool {
        self.plainest_probe_shows_lack(transport) || self.not_served_reply_shows_lack(transport)
    }

    /// Whether this transport accepted nothing and rejected even the plainest probe, while the other works.
    /// That probe has no tools and no effort, so neither can be the reason for its rejection.
    fn plainest_probe_shows_lack(&self, transport: Transport) -> bool {
        let plainest_answer = self.answer(Probe::plainest(transport));
        let rejects_plainest = plainest_answer.is_some_and(|answer| answer.meaning.is_ambiguous_rejection());
        rejects_plainest && self.accepts_only_on_other_transport(transport)
    }

    /// Whether this transport answered "not served", as with a 404, and only the other one reached the model.
    /// A wrong URL is "not served" too, but then neither transport reaches the model.
    fn not_served_reply_shows_lack(&self, transport: Transport) -> bool {
        let says_not_served = self
            .answers_on(transport)
            .any(|answer| answer.meaning == ReplyMeaning::NotServed);
        let is_reached_here = self
            .answers_on(transport)
            .any(|answer| answer.meaning.shows_model_was_reached());
        let is_reached_only_on_other = self.has_reached_model() && !is_reached_here;
        says_not_served && is_reached_only_on_other
    }

    /// Whether the server keeps a first turn on Responses, so that a task gets past a tool call. It is `None`
    /// if that isn't settled.
    pub(super) fn keeps_responses(&self, plan: &ProbePlan) -> Option<bool> {
        let platform_documents_it = matches!(plan.target.platform.as_str(), "openai" | "azure");
        match self.second_turn.as_ref()? {
            SecondTurn::Kept | SecondTurn::KeptOnRetry => Some(true),
            SecondTurn::Rejected { .. } | SecondTurn::Forgotten { .. } => Some(false),
            // Nothing was rejected, but the replies lack the id or the token counts that would prove it.
            SecondTurn::Uncounted if platform_documents_it => Some(true),
            SecondTurn::Uncounted | SecondTurn::Unconfirmed | SecondTurn::Failed(_) => None,
        }
    }
}
