//! The answers so far, and what each counts for in the light of the others.

use super::reply::Reading;
use super::{Column, Level, Plan, Probe};
use crate::base::redact::Shown;
use crate::upstream::eigent::{Effort, Transport};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub probe: Probe,
    /// The HTTP status, if a reply came.
    pub status: Option<u16>,
    pub reading: Reading,
    /// The endpoint's own words, without the key.
    pub words: Option<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    Refused,
    Inconclusive,
}

impl Verdict {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Refused => "refused",
            Self::Inconclusive => "inconclusive",
        }
    }
}

/// Why a run ended before its last request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Cancelled,
    Unauthorized,
    /// The first requests all failed, and the rest would too.
    Fruitless,
    LongWait {
        seconds: u64,
    },
    NoNetworkCode,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    /// In the order of sending, one for each probe.
    pub answers: Vec<Answer>,
    pub stopped: Option<Stop>,
    pub has_ended: bool,
    pub planned: usize,
}

impl Findings {
    pub fn new(plan: &Plan) -> Self {
        Self { answers: Vec::new(), stopped: None, has_ended: false, planned: plan.probes().len() }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.has_ended && self.stopped.is_none()
    }

    pub fn answer(&self, probe: Probe) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.probe == probe)
    }

    /// `None` while it has not been asked.
    pub fn verdict(&self, probe: Probe) -> Option<Verdict> {
        self.answer(probe).map(|answer| self.verdict_on(answer))
    }

    pub fn verdict_on(&self, answer: &Answer) -> Verdict {
        match answer.reading {
            Reading::Accepted => Verdict::Accepted,
            Reading::NotServed if self.lacks(answer.probe.column.transport) => Verdict::Refused,
            reading if reading.is_telling() => Verdict::Refused,
            _ => Verdict::Inconclusive,
        }
    }

    pub(super) fn is(&self, verdict: Verdict, column: Column, effort: Effort) -> bool {
        self.verdict(column.at(effort)) == Some(verdict)
    }

    pub(super) fn accepted(&self, column: Column) -> Vec<Effort> {
        Effort::ALL.into_iter().filter(|&effort| self.is(Verdict::Accepted, column, effort)).collect()
    }

    pub(super) fn on(&self, transport: Transport) -> impl DoubleEndedIterator<Item = &Answer> {
        self.answers.iter().filter(move |answer| answer.probe.column.transport == transport)
    }

    pub fn has_learnt(&self) -> bool {
        self.answers.iter().any(|answer| answer.reading.is_telling())
    }

    /// The model is reached, but not on this transport.
    pub(super) fn lacks(&self, transport: Transport) -> bool {
        self.has_learnt()
            && self.on(transport).any(|answer| answer.reading == Reading::NotServed)
            && !self.on(transport).any(|answer| answer.reading.is_telling())
    }

    pub fn nonsense(&self) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.probe.level == Level::Nonsense)
    }

    pub fn ignores_effort(&self) -> bool {
        self.nonsense().is_some_and(|answer| answer.reading == Reading::Accepted)
    }

    /// Whether this transport took one word and refused another, and so reads the field.
    pub(super) fn discerns(&self, transport: Transport) -> bool {
        self.on(transport).any(|answer| match (answer.probe.level, answer.reading) {
            (_, Reading::EffortRefused) => true,
            // The same request passed with a real effort, so any complaint is about the word.
            (Level::Nonsense, Reading::OtherComplaint) => matches!(answer.status, Some(400 | 422)),
            (Level::Nonsense, Reading::EffortFieldRefused) => true,
            _ => false,
        })
    }

    /// Whether being accepted on this transport is evidence. A refused nonsense effort vouches for both.
    pub(super) fn is_credible(&self, transport: Transport) -> bool {
        match self.nonsense().map(|answer| answer.probe.column.transport) {
            Some(asked) if self.ignores_effort() => asked != transport && self.discerns(transport),
            Some(asked) => self.discerns(transport) || self.discerns(asked),
            None => self.discerns(transport),
        }
    }
}
