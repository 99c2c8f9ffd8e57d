//! The answers that one deployment has given to Verify's *probes*, or test requests, so far.
//!
//! A probe goes on one of two *transports*, the APIs Chat Completions and Responses. `verdicts`,
//! `availability`, `credibility` and `best_case` add the methods that draw conclusions from the answers.

use super::answer::{Event, ProbeAnswer, SecondTurn, StopReason};
use super::probe::Probe;
use crate::upstream::eigent::Transport;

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
