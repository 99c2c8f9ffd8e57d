//! Sends one *probe*, or test request, records its answer, and does what that answer calls for. For example,
//! denied access stops the run, and the first accepted probe with tools on Responses starts the check below.
//!
//! The *second-turn check* asks the server to *store* a first turn, and then sends a follow-up that shows
//! whether the server has kept it. To save a request, the probe itself serves as that first turn if it can.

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
        probe.column == ProbeColumn::RESPONSES_WITH_TOOLS
            && probe.effort != ProbeEffort::Nonsense
            && self.findings.second_turn.is_none()
    }

    /// Sends a probe to be stored. If the server may have objected only to that, it is sent again unstored.
    fn send_as_first_turn(&mut self, probe: Probe) -> Result<SentProbe, StopReason> {
        let exchange = self.send(probe, Turn::First)?;
        let may_reject_storing =
            matches!(exchange.answer.meaning, ReplyMeaning::NotStored | ReplyMeaning::OtherComplaint);
        if !may_reject_storing {
            return Ok(SentProbe { answer: exchange.answer, first_response: Some(exchange.response) });
        }

        // Requests are limited, and the probe still needs its answer. With no spare request left, the repeat
        // takes the one that was set aside for the follow-up, so the check is given up.
        if !self.take_spare_request() {
            self.report(Event::SecondTurn(SecondTurn::Unconfirmed));
        }
        self.is_storing_in_doubt = true;
        self.send_unstored(probe)
    }

    fn send_unstored(&mut self, probe: Probe) -> Result<SentProbe, StopReason> {
        Ok(SentProbe { answer: self.send(probe, Turn::Only)?.answer, first_response: None })
    }
}
