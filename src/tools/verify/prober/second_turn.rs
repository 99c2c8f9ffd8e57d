//! Checks whether a server keeps a conversation on the Responses API from one turn to the next.
//!
//! Verify has the server store a first turn, and then sends a short second turn that refers to it by its id.
//! A server that has kept the first turn counts its tokens again. For example, after a first turn of 50 input
//! tokens, a second turn of 70 means `Kept`, and one of 10 means `Forgotten`. The first turn is *lost* if it
//! is forgotten, or if the second turn is rejected.
//!
//! Both turns are sent as one *probe*, or test request, that the server has just accepted. Requests are
//! limited: one is set aside for the second turn, and any other uses up a *spare* one. Each function returns
//! the check's result as a [`SecondTurn`], or an error that stops the whole run.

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
    /// The server accepted it, with this response.
    Stored(ResponseSummary),
    /// No second turn can follow, and this is the result of the check.
    EndsCheck(SecondTurn),
}

impl Prober<'_> {
    /// Runs the check. `first_response` is the probe's response, if it was already sent as a first turn.
    pub(super) fn check_second_turn(
        &mut self,
        probe: Probe,
        first_response: Option<ResponseSummary>,
    ) -> Result<SecondTurn, StopReason> {
        let first_turn = match first_response {
            Some(response) => FirstTurn::Stored(response),
            None if self.take_spare_request() => self.send_first_turn(probe)?,
            None => return Ok(SecondTurn::Unconfirmed),
        };
        let first = match first_turn {
            FirstTurn::Stored(response) => response,
            FirstTurn::EndsCheck(result) => return Ok(result),
        };

        let result = self.send_second_turn(probe, &first)?;
        if !result.is_lost() {
            return Ok(result);
        }
        match self.confirm_loss(probe, &first)? {
            SecondTurn::Kept => Ok(SecondTurn::KeptOnRetry),
            result => Ok(result),
        }
    }

    /// A loss counts only if it happens on two more tries, because a server may need a moment to store a
    /// turn, or lose just one.
    fn confirm_loss(&mut self, probe: Probe, first: &ResponseSummary) -> Result<SecondTurn, StopReason> {
        if self.spare_requests < REQUESTS_TO_CONFIRM_A_LOSS {
            return Ok(SecondTurn::Unconfirmed);
        }

        // The same second turn, after a pause.
        self.spare_requests -= 1;
        self.connection.sleep(DEFAULT_PAUSE)?;
        let result = self.send_second_turn(probe, first)?;
        if !result.is_lost() {
            return Ok(result);
        }

        // A new conversation. Retries after a rate limit may have used up its two requests meanwhile.
        if self.spare_requests < 2 {
            return Ok(SecondTurn::Unconfirmed);
        }
        self.spare_requests -= 2;
        match self.send_first_turn(probe)? {
            FirstTurn::Stored(response) => self.send_second_turn(probe, &response),
            FirstTurn::EndsCheck(result) => Ok(result),
        }
    }

    fn send_first_turn(&mut self, probe: Probe) -> Result<FirstTurn, StopReason> {
        let exchange = self.send(probe, Turn::First)?;
        if exchange.answer.is_accepted() {
            Ok(FirstTurn::Stored(exchange.response))
        } else {
            Ok(FirstTurn::EndsCheck(result_of_failed_turn(exchange.answer)))
        }
    }

    fn send_second_turn(&mut self, probe: Probe, first: &ResponseSummary) -> Result<SecondTurn, StopReason> {
        // Without an id, a second turn has nothing to refer to.
        if first.id.is_none() {
            return Ok(SecondTurn::Uncounted);
        }
        let exchange = self.send(probe, Turn::Second(first))?;
        if exchange.answer.is_accepted() {
            Ok(compare_input_tokens(first, &exchange.response))
        } else {
            Ok(result_of_failed_turn(exchange.answer))
        }
    }
}

/// The check's result if a turn wasn't accepted. The same probe was accepted before, so a rejection that
/// names no other cause is about the conversation.
fn result_of_failed_turn(answer: ProbeAnswer) -> SecondTurn {
    if answer.meaning.is_ambiguous_rejection() {
        SecondTurn::Rejected { error_text: answer.error_text }
    } else {
        SecondTurn::Failed(answer)
    }
}

/// The check's result if both turns were accepted. `Uncounted` means that the counts prove nothing.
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
