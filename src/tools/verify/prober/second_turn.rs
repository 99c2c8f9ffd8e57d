//! Checks whether a server keeps a conversation on the Responses API from one turn to the next.
//!
//! Verify has the server store a first turn, and then sends a short second turn that gives only the first
//! turn's id. A server that has kept the first turn counts its tokens again, so the second turn has more
//! input tokens than the first. Otherwise the first turn is *lost*.
//!
//! A *probe* is one kind of test request, such as one effort with tools. Verify may send only so many
//! requests, and the *spare* ones are those that it hasn't set aside for anything.

use std::cmp::Ordering;

use super::sending::DEFAULT_PAUSE;
use super::state::Prober;
use crate::tools::verify::answer::{ProbeAnswer, SecondTurn, StopReason};
use crate::tools::verify::probe::Probe;
use crate::tools::verify::reply::ResponseSummary;
use crate::tools::verify::request::Turn;

/// To confirm a loss, the second turn is sent once more, and then both turns are sent anew.
const REQUESTS_TO_CONFIRM_A_LOSS: usize = 3;

/// What came of asking the server to store a first turn.
enum FirstTurn {
    Stored(ResponseSummary),
    /// No second turn can follow, and this is the result of the check.
    Failed(SecondTurn),
}

impl Prober<'_> {
    /// Runs the check with a probe that has just been accepted. `first_response` is that probe's response, if
    /// it was sent as a first turn.
    pub(super) fn check_second_turn(
        &mut self,
        probe: Probe,
        first_response: Option<ResponseSummary>,
    ) -> Result<SecondTurn, StopReason> {
        let first_response = match first_response {
            Some(response) => response,
            None => match self.send_first_turn(probe)? {
                FirstTurn::Stored(response) => response,
                FirstTurn::Failed(result) => return Ok(result),
            },
        };

        let result = self.send_second_turn(probe, &first_response)?;
        if !result.is_lost() {
            return Ok(result);
        }
        match self.confirm_loss(probe, &first_response)? {
            SecondTurn::Kept => Ok(SecondTurn::KeptOnRetry),
            result => Ok(result),
        }
    }

    /// A loss counts only if it happens again, because a server may need a moment to store a turn, or lose
    /// just one.
    fn confirm_loss(
        &mut self,
        probe: Probe,
        first_response: &ResponseSummary,
    ) -> Result<SecondTurn, StopReason> {
        if self.spare_requests < REQUESTS_TO_CONFIRM_A_LOSS {
            return Ok(SecondTurn::Unconfirmed);
        }

        self.connection.sleep(DEFAULT_PAUSE)?;
        // Try the same second turn again. The check above has made sure that a spare request is left.
        self.take_spare_request();
        let result = self.send_second_turn(probe, first_response)?;
        if !result.is_lost() {
            return Ok(result);
        }

        // Try both turns anew. This spare request is for the new second turn, and `send_first_turn` takes
        // its own. They may have run out despite the check, because `send` uses one for each retry.
        if !self.take_spare_request() {
            return Ok(result);
        }
        match self.send_first_turn(probe)? {
            FirstTurn::Stored(new_response) => self.send_second_turn(probe, &new_response),
            FirstTurn::Failed(result) => Ok(result),
        }
    }

    /// Sends an accepted probe again as a first turn, using a spare request.
    fn send_first_turn(&mut self, probe: Probe) -> Result<FirstTurn, StopReason> {
        if !self.take_spare_request() {
            return Ok(FirstTurn::Failed(SecondTurn::Unconfirmed));
        }
        let exchange = self.send(probe, Turn::First)?;
        if exchange.answer.is_accepted() {
            Ok(FirstTurn::Stored(exchange.response))
        } else {
            Ok(FirstTurn::Failed(result_of_failed_turn(exchange.answer)))
        }
    }

    /// Unlike `send_first_turn`, this leaves it to the caller to take a spare request if one is needed.
    fn send_second_turn(
        &mut self,
        probe: Probe,
        first_response: &ResponseSummary,
    ) -> Result<SecondTurn, StopReason> {
        if first_response.id.is_none() {
            return Ok(SecondTurn::Uncounted);
        }
        let exchange = self.send(probe, Turn::Second(first_response))?;
        if exchange.answer.is_accepted() {
            Ok(compare_input_tokens(first_response, &exchange.response))
        } else {
            Ok(result_of_failed_turn(exchange.answer))
        }
    }
}

/// The same probe has just been accepted, so a rejection that names no other cause is about the conversation.
fn result_of_failed_turn(answer: ProbeAnswer) -> SecondTurn {
    if answer.meaning.is_ambiguous_rejection() {
        SecondTurn::Rejected { error_text: answer.error_text }
    } else {
        SecondTurn::Failed(answer)
    }
}

fn compare_input_tokens(first: &ResponseSummary, second: &ResponseSummary) -> SecondTurn {
    let (Some(first_input_tokens), Some(second_input_tokens)) = (first.input_tokens, second.input_tokens)
    else {
        return SecondTurn::Uncounted;
    };
    match second_input_tokens.cmp(&first_input_tokens) {
        Ordering::Greater => SecondTurn::Kept,
        Ordering::Less => SecondTurn::Forgotten { first_input_tokens, second_input_tokens },
        Ordering::Equal => SecondTurn::Uncounted,
    }
}
