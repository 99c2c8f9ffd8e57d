//! Decides whether an accepted effort means anything. An endpoint that ignores the effort field accepts any
//! word in it, so Verify may also send a *probe*, or test request, with the made-up effort `nonsense`.
//!
//! For example, if Chat Completions accepts both `max` and `nonsense`, that transport isn't *credible*, and
//! nothing is learned about `max`. If it rejects `nonsense` as an unknown effort, it is credible.
//!
//! A *transport* is one of the two APIs that carry a request: Chat Completions and Responses.

use super::answer::ProbeAnswer;
use super::findings::Findings;
use super::probe::ProbeEffort;
use super::reply::ReplyMeaning;
use crate::upstream::eigent::Transport;

impl Findings {
    /// Whether an effort that this transport accepted is evidence that the model takes that effort.
    ///
    /// Both transports lead to one deployment, so one that reads the field can *vouch* for the other:
    ///
    /// | `nonsense` was | Who can vouch                  |
    /// | -------------- | ------------------------------ |
    /// | never sent     | either transport               |
    /// | accepted       | neither                        |
    /// | not accepted   | the transport that it was sent on |
    pub(super) fn is_credible(&self, transport: Transport) -> bool {
        let Some(nonsense) = self.nonsense_answer() else {
            // Nothing has shown that the field is ignored, so either transport can vouch.
            return Transport::ALL.into_iter().any(|either| self.reads_effort(either));
        };
        let nonsense_transport = nonsense.probe.column.transport;
        if nonsense.is_accepted() {
            // The deployment can ignore the field, so there is no vouching. The transport that accepted
            // `nonsense` is never credible, and the other has to show for itself that it reads the field.
            return transport != nonsense_transport && self.reads_effort(transport);
        }
        self.reads_effort(transport) || self.reads_effort(nonsense_transport)
    }

    /// Whether this transport has told one effort from another, which shows that it reads the field.
    pub(super) fn reads_effort(&self, transport: Transport) -> bool {
        self.answers_on(transport).any(|answer| self.tells_efforts_apart(answer))
    }

    /// Whether the reply objects to the effort's value, or the request was rejected for its effort while the
    /// same request was accepted with another.
    fn tells_efforts_apart(&self, answer: &ProbeAnswer) -> bool {
        answer.meaning == ReplyMeaning::EffortRejected
            || (self.is_rejected_for_effort(answer) && self.accepts_some_effort(answer.probe.column))
    }

    /// The answer to the probe whose effort is the made-up word `nonsense`.
    pub(super) fn nonsense_answer(&self) -> Option<&ProbeAnswer> {
        self.answers.iter().find(|answer| answer.probe.effort == ProbeEffort::Nonsense)
    }

    /// Whether the endpoint accepted the made-up effort.
    pub fn ignores_effort(&self) -> bool {
        self.nonsense_answer().is_some_and(ProbeAnswer::is_accepted)
    }
}
