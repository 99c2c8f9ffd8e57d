//! The order in which Verify sends its *probes*, or test requests, to one deployment of a model.
//!
//! A full plan sends the *grid*, which is every effort, with and without a tool, on each transport (Chat
//! Completions and Responses). It then sends the made-up effort `nonsense`, to see whether the endpoint reads
//! the field at all, and repeats doubtful requests. A shortened plan starts with what Eigent would send by
//! the catalog's entry, and goes on to the rest only if that leaves a question.
//!
//! The *second-turn check* asks the server to *store* a first turn on Responses, and then sends a follow-up.
//! Storing is only what is asked for. The follow-up shows whether the server *keeps* the turn or *loses* it.
//!
//! Requests are limited. One is set aside for each planned probe and one for that follow-up, and any other
//! uses up a *spare* request.

use super::state::Prober;
use crate::tools::verify::answer::{Event, ProbeAnswer, SecondTurn, StopReason};
use crate::tools::verify::connection::Connection;
use crate::tools::verify::findings::Findings;
use crate::tools::verify::key::ApiKey;
use crate::tools::verify::plan::ProbePlan;
use crate::tools::verify::probe::{Probe, ProbeColumn, ProbeEffort};
use crate::tools::verify::reply::{ReplyMeaning, ResponseSummary};
use crate::tools::verify::request::Turn;
use crate::upstream::eigent::Transport;

const NOT_FOUND: u16 = 404;

/// Probes one deployment, and calls `on_event` for everything that happens. The last event is `Ended`.
pub(in crate::tools::verify) fn probe_all(
    plan: &ProbePlan,
    key: Option<&ApiKey>,
    connection: &mut dyn Connection,
    on_event: &mut dyn FnMut(Event),
) -> Findings {
    let mut prober = Prober::new(plan, key, connection, on_event);
    let stop_reason = prober.run_steps().err();
    prober.report(Event::Ended(stop_reason));
    prober.findings
}

impl Prober<'_> {
    fn run_steps(&mut self) -> Result<(), StopReason> {
        let plan = self.plan;
        let was_shortened_plan_enough = self.try_shortened_plan()?;
        if !was_shortened_plan_enough {
            self.probe_each_once(&plan.full_grid())?;
        }
        self.probe_each_once(&plan.no_effort_probes)?;
        self.repeat_unanswered()?;
        self.probe_unexplained_transports()?;

        // The made-up effort isn't needed if the shortened plan has shown that the endpoint reads the field.
        let reads_effort = plan.target.transports().any(|transport| self.findings.reads_effort(transport));
        if was_shortened_plan_enough && reads_effort {
            return Ok(());
        }

        if let Some(column) = self.column_for_nonsense() {
            self.probe_each_once(&[column.with_nonsense()])?;
        }
        // Missing answers are filled in first, because the other two steps choose their repeats from the
        // answers. Rejections come last, because repeating them may use up all the spare requests.
        self.repeat_unanswered()?;
        self.repeat_an_accepted_request()?;
        self.repeat_rejected()
    }

    /// Sends what Eigent would send, and then the next effort that the entry doesn't send. Returns whether
    /// that was enough: the entry works, and the next effort wasn't accepted. For a full plan it sends
    /// nothing and returns `false`.
    fn try_shortened_plan(&mut self) -> Result<bool, StopReason> {
        let plan = self.plan;
        self.probe_each_once(&plan.entry_probes)?;
        self.repeat_unanswered()?;
        if !self.is_entry_confirmed() {
            return Ok(false);
        }

        let Some(next_effort_probe) = plan.next_effort_probe else {
            return Ok(true);
        };
        self.probe_each_once(&[next_effort_probe])?;
        Ok(!self.findings.is_accepted(next_effort_probe))
    }

    /// Whether the plan is a shortened one, all that Eigent would send was accepted, and the server isn't
    /// known to lose the first turn.
    fn is_entry_confirmed(&self) -> bool {
        let entry_probes = &self.plan.entry_probes;
        let loses_first_turn = self.findings.keeps_responses(self.plan) == Some(false);
        !entry_probes.is_empty()
            && entry_probes.iter().all(|&probe| self.findings.is_accepted(probe))
            && !loses_first_turn
    }

    /// A transport that has accepted nothing may object to the efforts, or to any request at all. A request
    /// with no effort and no tool tells which.
    fn probe_unexplained_transports(&mut self) -> Result<(), StopReason> {
        let plan = self.plan;
        for transport in plan.target.transports() {
            let plainest = Probe::plainest(transport);
            let needs_probe = self.is_unexplained(transport) && self.findings.answer(plainest).is_none();
            if needs_probe && self.take_spare_request() {
                self.probe(plainest)?;
            }
        }
        Ok(())
    }

    /// Whether the transport has accepted nothing, and has a rejection that names no cause. A 404 doesn't
    /// count as such a rejection, since "Not Found" already says that the transport isn't served.
    fn is_unexplained(&self, transport: Transport) -> bool {
        let mut answers = self.findings.answers_on(transport);
        let has_unexplained_rejection =
            answers.any(|answer| answer.meaning.is_ambiguous_rejection() && answer.status != Some(NOT_FOUND));
        let has_accepted_any = self.findings.serves(transport);
        has_unexplained_rejection && !has_accepted_any
    }

    /// Chooses how to send the made-up effort: on which transport, and with tools or without. Only a column
    /// that has accepted a real effort will do.
    fn column_for_nonsense(&self) -> Option<ProbeColumn> {
        let mut columns = self.plan.columns();
        columns.retain(|&column| self.findings.accepts_some_effort(column));

        // `false` sorts first. So a transport that isn't yet known to read the effort wins, and then the
        // column with tools, where a task's requests go.
        columns.into_iter().min_by_key(|column| {
            let is_known_to_read_effort = self.findings.reads_effort(column.transport);
            let lacks_tools = !column.tools;
            (is_known_to_read_effort, lacks_tools)
        })
    }

    /// Sends each of these probes that has no answer yet.
    fn probe_each_once(&mut self, probes: &[Probe]) -> Result<(), StopReason> {
        for &probe in probes {
            if self.findings.answer(probe).is_none() {
                self.probe(probe)?;
            }
        }
        Ok(())
    }

    /// Sends one probe and reports its answer.
    ///
    /// Once for each deployment, this also makes the second-turn check.
    pub(super) fn probe(&mut self, probe: Probe) -> Result<(), StopReason> {
        // After repeated timeouts on a transport, its probes are skipped, as each would cost another timeout.
        if self.is_hanging(probe.column.transport) {
            return Ok(());
        }

        let (answer, first_response) = self.send_as_first_turn_if_useful(probe)?;
        let meaning = answer.meaning;
        self.report(Event::Answered(answer));

        if meaning == ReplyMeaning::Unauthorized {
            return Err(StopReason::Unauthorized);
        }
        if meaning == ReplyMeaning::Accepted && self.can_check_second_turn_with(probe) {
            let second_turn = self.check_second_turn(probe, first_response)?;
            self.report(Event::SecondTurn(second_turn));
        } else if self.is_fruitless() {
            // The requests so far have all failed, in ways that the rest would too.
            return Err(StopReason::Fruitless);
        }
        Ok(())
    }

    /// Sends a probe. To save a request, one that suits the second-turn check is sent as its first turn, and
    /// its response is returned too. Without that response, the check has to send a first turn of its own.
    fn send_as_first_turn_if_useful(
        &mut self,
        probe: Probe,
    ) -> Result<(ProbeAnswer, Option<ResponseSummary>), StopReason> {
        // Storing is in doubt once the server has rejected a request that it was asked to store.
        let is_first_turn = self.can_check_second_turn_with(probe) && !self.is_storing_in_doubt;
        if !is_first_turn {
            return Ok((self.send(probe, Turn::Only)?.answer, None));
        }

        let exchange = self.send(probe, Turn::First)?;
        let may_reject_storing =
            matches!(exchange.answer.meaning, ReplyMeaning::NotStored | ReplyMeaning::OtherComplaint);
        if may_reject_storing {
            return Ok((self.send_again_unstored(probe)?, None));
        }
        Ok((exchange.answer, Some(exchange.response)))
    }

    fn can_check_second_turn_with(&self, probe: Probe) -> bool {
        probe.column == ProbeColumn::RESPONSES_WITH_TOOLS
            && probe.effort != ProbeEffort::Nonsense
            && self.findings.second_turn.is_none()
    }

    /// Repeats a probe that was rejected as a first turn, in case the server objected only to storing it.
    fn send_again_unstored(&mut self, probe: Probe) -> Result<ProbeAnswer, StopReason> {
        if !self.take_spare_request() {
            // The probe still needs its answer. With no spare request left, the repeat takes the one that
            // `Prober::new` set aside for the follow-up, so the second-turn check is given up.
            self.report(Event::SecondTurn(SecondTurn::Unconfirmed));
        }
        self.is_storing_in_doubt = true;
        Ok(self.send(probe, Turn::Only)?.answer)
    }
}
