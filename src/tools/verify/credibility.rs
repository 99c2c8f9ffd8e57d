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
    /// It is if the transport has shown that it reads the field. Both transports lead to one deployment, so
    /// it is usually enough if the other has shown that.
    pub(super) fn is_credible(&self, transport: Transport) -> bool {
        let Some(nonsense) = self.nonsense_answer() else {
            return Transport::ALL.into_iter().any(|either| self.reads_effort(either));
        };
        let nonsense_transport = nonsense.probe.column.transport;

        if nonsense.is_accepted() {
            // The deployment ignores the field on that transport, so the other has to prove itself.
            return transport != nonsense_transport && self.reads_effort(transport);
        }
        self.reads_effort(transport) || self.reads_effort(nonsense_transport)
    }

    /// Whether this transport has told one effort from another, which shows that it reads the field.
    pub(super) fn reads_effort(&self, transport: Transport) -> bool {
        self.answers_on(transport).any(|answer| self.tells_efforts_apart(answer))
    }

    fn tells_efforts_apart(&self, answer: &ProbeAnswer) -> bool {
        // For example, "'max' is not supported".
        if answer.meaning == ReplyMeaning::EffortRejected {
            return true;
        }

        // A vaguer rejection, such as a bare "Bad request" for `max`, shows as much if the same request was
        // accepted with `high`. A *column* is such a set of probes that differ only in their effort.
        let is_vague_rejection = self.is_rejected_for_effort(answer);
        is_vague_rejection && self.accepts_some_effort(answer.probe.column)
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
