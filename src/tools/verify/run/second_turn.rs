//! Whether a server keeps a conversation from one turn to the next.

use super::{Cancelled, PAUSE, Prober};
use crate::tools::verify::findings::SecondTurn;
use crate::tools::verify::plan::Turn;
use crate::tools::verify::reply::{Answered, ReplyMeaning};
use crate::tools::verify::{Probe, Stop};

/// The second turn once more, and then both turns.
const REQUESTS_TO_CONFIRM_A_LOSS: usize = 3;

impl Prober<'_> {
    /// A server may need a moment before it has a first turn, or lose one. So a loss counts only if it happens again.
    pub(super) fn converse(&mut self, probe: Probe, first: Option<Answered>) -> Result<SecondTurn, Stop> {
        let first = match first {
            Some(first) => first,
            None => match self.first_turn(probe)? {
                Ok(first) => first,
                Err(ending) => return Ok(ending),
            },
        };
        let mut turn = self.second_turn(probe, &first)?;
        if !turn.is_lost() {
            return Ok(turn);
        }
        if self.spare < REQUESTS_TO_CONFIRM_A_LOSS {
            return Ok(SecondTurn::Unconfirmed);
        }
        self.line.wait(PAUSE).map_err(|Cancelled| Stop::Cancelled)?;
        self.take_spare();
        turn = self.second_turn(probe, &first)?;
        if turn.is_lost() && self.take_spare() {
            turn = match self.first_turn(probe)? {
                Ok(another) => self.second_turn(probe, &another)?,
                Err(ending) => ending,
            };
        }
        Ok(if turn == SecondTurn::Kept { SecondTurn::KeptLater } else { turn })
    }

    /// For a request that has passed unstored. Where it fails, that is what becomes of the second turn.
    fn first_turn(&mut self, probe: Probe) -> Result<Result<Answered, SecondTurn>, Stop> {
        if !self.take_spare() {
            return Ok(Err(SecondTurn::Unconfirmed));
        }
        let (answer, first) = self.ask(probe, Turn::First)?;
        Ok(match answer.reading {
            ReplyMeaning::Accepted => Ok(first),
            reading if reading.is_open_rejection() => Err(SecondTurn::Refused(answer.words)),
            _ => Err(SecondTurn::Failed(answer)),
        })
    }

    /// A server that has kept the first turn counts its tokens again in the second.
    fn second_turn(&mut self, probe: Probe, first: &Answered) -> Result<SecondTurn, Stop> {
        if first.id.is_none() {
            return Ok(SecondTurn::Uncounted);
        }
        let (answer, second) = self.ask(probe, Turn::Second(first))?;
        Ok(match (answer.reading, first.input_tokens.zip(second.input_tokens)) {
            (ReplyMeaning::Accepted, Some((first, second))) if second > first => SecondTurn::Kept,
            (ReplyMeaning::Accepted, Some((first, second))) if second < first => {
                SecondTurn::Forgotten([first, second])
            }
            (ReplyMeaning::Accepted, _) => SecondTurn::Uncounted,
            // The same request has just passed as a first turn.
            (reading, _) if reading.is_open_rejection() => SecondTurn::Refused(answer.words),
            _ => SecondTurn::Failed(answer),
        })
    }
}
