//! The answers that one deployment has given so far, and what they show when they are compared.
//!
//! Endpoints word their errors in many ways, so a reply alone often doesn't say what was wrong. For example,
//! if `max` gets a bare "Bad request" and the same request with `high` is accepted, the effort was the cause.
//!
//! A *probe* is one test request. Its *column* is how it is sent: on which transport (Chat Completions or
//! Responses), and with tools or without. An answer's *meaning* is what its reply says by itself, and its
//! *verdict* is what it counts as beside the others. `credibility.rs` and `best_case.rs` add more methods.

use super::answer::{Event, ProbeAnswer, ProbeVerdict, SecondTurn, StopReason};
use super::plan::ProbePlan;
use super::probe::{Probe, ProbeColumn, ProbeEffort};
use super::reply::ReplyMeaning;
use crate::upstream::eigent::{Effort, Transport};

/// Everything that Verify has found out about one deployment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The latest answer to each probe, in the order of sending.
    pub answers: Vec<ProbeAnswer>,
    /// Why the probing ended early, if it did.
    pub stopped: Option<StopReason>,
    /// Whether the probing is over, early or not.
    pub has_ended: bool,
    /// Whether the server remembered a first request on Responses when a second one referred to it. It is
    /// `None` if the probing didn't get that far.
    pub second_turn: Option<SecondTurn>,
    /// A probe that got the opposite answer when it was sent again.
    pub contradicted: Option<Probe>,
}

impl Findings {
    /// Brings the findings up to date with one event of the probing.
    pub fn record(&mut self, event: Event) {
        match event {
            Event::Answered(answer) => {
                self.answers.retain(|earlier| earlier.probe != answer.probe);
                self.answers.push(answer);
            }
            Event::Waiting(_) => {}
            Event::SecondTurn(second_turn) => self.second_turn = Some(second_turn),
            Event::Contradicted(probe) => self.contradicted = Some(probe),
            Event::Ended(stopped) => {
                self.stopped = stopped;
                self.has_ended = true;
            }
        }
    }

    /// Whether the probing has ended without stopping early.
    pub(super) fn is_complete(&self) -> bool {
        self.has_ended && self.stopped.is_none()
    }

    /// Whether a model, or its gateway, has clearly looked at any request.
    pub(super) fn has_reached_model(&self) -> bool {
        self.answers.iter().any(|answer| answer.meaning.shows_model_was_reached())
    }

    pub fn answer(&self, probe: Probe) -> Option<&ProbeAnswer> {
        self.answers.iter().find(|answer| answer.probe == probe)
    }

    pub(super) fn answers_on(&self, transport: Transport) -> impl DoubleEndedIterator<Item = &ProbeAnswer> {
        self.answers
            .iter()
            .filter(move |answer| answer.probe.column.transport == transport)
    }
}

/// Verdicts on single probes.
impl Findings {
    /// The verdict on a probe, or `None` if it has no answer yet.
    pub fn verdict(&self, probe: Probe) -> Option<ProbeVerdict> {
        self.answer(probe).map(|answer| self.verdict_on(answer))
    }

    /// What an answer counts as.
    ///
    /// An *ambiguous* rejection, such as a bare "Bad request" or "Not found", may come from a wrong URL or a
    /// spent budget. So it counts as a rejection only if other answers rule those out. Either another request
    /// on its transport was accepted, or the model answers on the other transport and this one isn't offered.
    pub fn verdict_on(&self, answer: &ProbeAnswer) -> ProbeVerdict {
        if answer.is_accepted() {
            return ProbeVerdict::Accepted;
        }
        // Any other answer that shows the model was reached names the effort or the tools as the cause.
        if answer.meaning.shows_model_was_reached() {
            return ProbeVerdict::Rejected;
        }

        let transport = answer.probe.column.transport;
        if answer.meaning.is_ambiguous_rejection() && (self.serves(transport) || self.lacks(transport)) {
            return ProbeVerdict::Rejected;
        }
        ProbeVerdict::Inconclusive
    }

    pub(super) fn is_accepted(&self, probe: Probe) -> bool {
        self.verdict(probe) == Some(ProbeVerdict::Accepted)
    }

    pub(super) fn is_rejected(&self, probe: Probe) -> bool {
        self.verdict(probe) == Some(ProbeVerdict::Rejected)
    }

    /// Whether any of Eigent's five efforts was accepted in this column.
    pub(super) fn accepts_some_effort(&self, column: ProbeColumn) -> bool {
        Effort::ALL
            .into_iter()
            .any(|effort| self.is_accepted(column.with_effort(effort)))
    }

    /// Whether the request was rejected because of its effort. Either the reply says so, or the same request
    /// was accepted with another effort or with none.
    pub(super) fn is_rejected_for_effort(&self, answer: &ProbeAnswer) -> bool {
        if answer.probe.effort == ProbeEffort::NoEffort {
            return false;
        }
        let column = answer.probe.column;
        match answer.meaning {
            ReplyMeaning::EffortRejected | ReplyMeaning::EffortFieldRejected => true,
            // The reply names no cause. The other ambiguous rejections are about the transport, not the
            // effort.
            ReplyMeaning::OtherComplaint => self
                .answers
                .iter()
                .any(|other| other.probe.column == column && other.is_accepted()),
            _ => false,
        }
    }

    /// A probe whose answer contradicts the others, as happens behind a load balancer whose deployments
    /// differ.
    ///
    /// Either the same request was both accepted and rejected, or the endpoint objected to the tools or the
    /// transport although it accepted them with another effort.
    pub(super) fn contradiction(&self) -> Option<Probe> {
        if self.contradicted.is_some() {
            return self.contradicted;
        }
        let answer = self.answers.iter().find(|answer| self.rejects_working_column(answer))?;
        Some(answer.probe)
    }

    /// Whether the reply to a real effort objects to the tools or the transport, although an effort was
    /// accepted in the same column.
    fn rejects_working_column(&self, answer: &ProbeAnswer) -> bool {
        let rejects_whole_column =
            matches!(answer.meaning, ReplyMeaning::ToolsRejected | ReplyMeaning::NotServed);
        let probe = answer.probe;
        probe.effort.is_one_of_the_five() && rejects_whole_column && self.accepts_some_effort(probe.column)
    }
}

/// Which transports work.
impl Findings {
    /// Whether any request on this transport was accepted.
    pub(super) fn serves(&self, transport: Transport) -> bool {
        self.answers_on(transport).any(ProbeAnswer::is_accepted)
    }

    /// Whether requests were accepted on the other transport, and none on this one.
    pub(super) fn accepts_only_on_other_transport(&self, transport: Transport) -> bool {
        !self.serves(transport) && Transport::ALL.into_iter().any(|other| self.serves(other))
    }

    /// Whether the answers show that the model can be reached, but not on this transport.
    pub(super) fn lacks(&self, transport: Transport) -> bool {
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
