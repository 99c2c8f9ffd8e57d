//! Sends one *probe*, or test request, records its answer, and does what that answer calls for. For example,
//! denied access stops the run.
//!
//! The first accepted probe with tools on the Responses API also starts the *second-turn check*, which shows
//! whether a task survives a tool call. That check needs a first turn which the server has been asked to
//! *store*. Requests may be billed, so the probe doubles as that turn. If the server may object to storing,
//! the probe is sent again unstored, and the check later sends a first turn of its own.
//!
//! The user has agreed to a fixed number of requests: one for each probe, one for the second turn, and a few
//! *spare* ones for repeats.

use super::state::Prober;
use crate::tools::verify::answer::{Event, ProbeAnswer, SecondTurn, StopReason};
use crate::tools::verify::probe::{Probe, ProbeColumn, ProbeEffort};
use crate::tools::verify::reply::{ReplyMeaning, ResponseSummary};
use crate::tools::verify::request::Turn;

/// What came of sending a probe.
struct SentProbe {
    answer: ProbeAnswer,
    /// The response, if the probe was sent as a first turn. Without it, the check sends one of its own.
    first_response: Option<ResponseSummary>,
}

impl Prober<'_> {
    /// Sends one probe and reports its answer. Once for each deployment, it also makes the second-turn check.
    pub(super) fn probe(&mut self, probe: Probe) -> Result<(), StopReason> {
        // After repeated timeouts on a transport, its probes are skipped, as each would cost another timeout.
        if self.is_hanging(probe.column.transport) {
            return Ok(());
        }

        // Storing is in doubt once the server has rejected a request that it was asked to store.
        let is_first_turn = self.can_check_second_turn_with(probe) && !self.is_storing_in_doubt;
        let sent = if is_first_turn { self.send_as_first_turn(probe)? } else { self.send_unstored(probe)? };
        let meaning = sent.answer.meaning;
        self.report(Event::Answered(sent.answer));

        match meaning {
            ReplyMeaning::Unauthorized => Err(StopReason::Unauthorized),
            // This is asked again, because sending may have given the check up.
            ReplyMeaning::Accepted if self.can_check_second_turn_with(probe) => {
                let second_turn = self.check_second_turn(probe, sent.first_response)?;
                self.report(Event::SecondTurn(second_turn));
                Ok(())
            }
            // The requests so far have all failed, in ways that the rest would too.
            _ if self.is_fruitless() => Err(StopReason::Fruitless),
            _ => Ok(()),
        }
    }

    /// Whether the check is still to be made, and this probe is like a request of a real task on Responses.
    fn can_check_second_turn_with(&self, probe: Probe) -> bool {
        // Reporting `Event::SecondTurn` sets this.
        let is_check_over = self.findings.second_turn.is_some();
        let has_made_up_effort = probe.effort == ProbeEffort::Nonsense;
        probe.column == ProbeColumn::RESPONSES_WITH_TOOLS && !has_made_up_effort && !is_check_over
    }

    /// Sends a probe to be stored. If the server may have objected only to that, it is sent again unstored.
    fn send_as_first_turn(&mut self, probe: Probe) -> Result<SentProbe, StopReason> {
        let exchange = self.send(probe, Turn::First)?;
        let may_reject_storing =
            matches!(exchange.answer.meaning, ReplyMeaning::NotStored | ReplyMeaning::OtherComplaint);
        if !may_reject_storing {
            return Ok(SentProbe { answer: exchange.answer, first_response: Some(exchange.response) });
        }

        // The probe still needs its answer. With no spare request left, it takes the one for the second turn.
        if !self.take_spare_request() {
            self.give_up_second_turn_check();
        }
        self.is_storing_in_doubt = true;
        self.send_unstored(probe)
    }

    fn give_up_second_turn_check(&mut self) {
        self.report(Event::SecondTurn(SecondTurn::Unconfirmed));
    }

    fn send_unstored(&mut self, probe: Probe) -> Result<SentProbe, StopReason> {
        Ok(SentProbe { answer: self.send(probe, Turn::Only)?.answer, first_response: None })
    }
}
