//! What each of a deployment's answers counts as, once it is compared with the others.
//!
//! Endpoints word their errors in many ways, so a reply alone often doesn't say what was wrong. For example,
//! if `max` gets a bare "Bad request" and the same request with `high` is accepted, the effort was the cause.
//!
//! A *probe* is one test request. Its *column* is how it is sent: on which transport (Chat Completions or
//! Responses), and with tools or without. An answer's *meaning* is what its reply says by itself, and its
//! *verdict* is what it counts as.

use super::answer::{ProbeAnswer, ProbeVerdict};
use super::findings::Findings;
use super::probe::{Probe, ProbeColumn, ProbeEffort};
use super::reply::ReplyMeaning;
use crate::upstream::eigent::Effort;

impl Findings {
    /// The verdict on a probe, or `None` if it has no answer yet.
    pub fn verdict(&self, probe: Probe) -> Option<ProbeVerdict> {
        self.answer(probe).map(|answer| self.verdict_on(answer))
    }

    /// What an answer counts as.
    pub fn verdict_on(&self, answer: &ProbeAnswer) -> ProbeVerdict {
        if answer.is_accepted() {
            return ProbeVerdict::Accepted;
        }
        // The reply objects to the effort or the tools, so it is the model's own.
        if answer.meaning.shows_model_was_reached() {
            return ProbeVerdict::Rejected;
        }

        // An *ambiguous* rejection, such as a bare "Bad request" or "Not found", may also come from a wrong
        // URL or a spent budget. Either of these rules those out.
        let transport = answer.probe.column.transport;
        let works_on_this_transport = self.has_accepted_on(transport);
        let works_only_on_other_transport = self.is_proven_unavailable(transport);
        if answer.meaning.is_ambiguous_rejection()
            && (works_on_this_transport || works_only_on_other_transport)
        {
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
            // The reply names no cause, as with "Bad request". A "Not found" is never about the effort.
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
