//! The answers so far, and what each counts for in the light of the others.

use super::reply::ReplyMeaning;
use super::{Level, Probe, ProbeColumn, ProbePlan};
use crate::base::redact::Shown;
use crate::upstream::eigent::{Effort, Transport};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProbeAnswer {
    pub probe: Probe,
    /// The HTTP status, if a reply came.
    pub status: Option<u16>,
    pub reading: ReplyMeaning,
    /// The endpoint's own words, without the key.
    pub words: Option<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ProbeVerdict {
    Accepted,
    Refused,
    Inconclusive,
}

impl ProbeVerdict {
    pub fn as_str(self) -> &'static str {
        self.into()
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// In the order of sending, one for each probe.
    pub answers: Vec<ProbeAnswer>,
    pub stopped: Option<Stop>,
    pub has_ended: bool,
    /// `None` if no first turn on Responses was accepted.
    pub second_turn: Option<SecondTurn>,
    /// The same request, asked again, was answered otherwise.
    pub contradicted: Option<Probe>,
}

/// What becomes of a task on Responses after a tool call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SecondTurn {
    Kept,
    /// With the endpoint's words.
    Refused(Option<Shown>),
    /// It is answered without the first. These are the input tokens of the two.
    Forgotten([u64; 2]),
    /// It was not turned away, and nothing shows whether the first was kept.
    Uncounted,
    /// It failed for another reason.
    Failed(ProbeAnswer),
}

impl SecondTurn {
    pub fn as_str(&self) -> Option<&'static str> {
        match self {
            Self::Kept => Some("kept"),
            Self::Refused(_) => Some("refused"),
            Self::Forgotten(_) => Some("forgotten"),
            Self::Uncounted | Self::Failed(_) => None,
        }
    }
}

impl Findings {
    /// Whether a task on Responses gets past a tool call. OpenAI and Azure say that it does.
    pub(super) fn chains(&self, plan: &ProbePlan) -> Option<bool> {
        match self.second_turn.as_ref()? {
            SecondTurn::Kept => Some(true),
            SecondTurn::Refused(_) | SecondTurn::Forgotten(_) => Some(false),
            SecondTurn::Uncounted => ["openai", "azure"].contains(&&*plan.target.platform).then_some(true),
            SecondTurn::Failed(_) => None,
        }
    }

    /// A request that was both taken and turned away, or a column that is served for some levels only.
    pub fn contradiction(&self) -> Option<Probe> {
        let is_odd = |answer: &&ProbeAnswer| {
            matches!(answer.reading, ReplyMeaning::ToolsRefused | ReplyMeaning::NotServed)
                && answer.probe.level != Level::Nonsense
                && !self.accepted(answer.probe.column).is_empty()
        };
        self.contradicted.or(self.answers.iter().find(is_odd).map(|answer| answer.probe))
    }

    pub(super) fn is_complete(&self) -> bool {
        self.has_ended && self.stopped.is_none()
    }

    pub fn answer(&self, probe: Probe) -> Option<&ProbeAnswer> {
        self.answers.iter().find(|answer| answer.probe == probe)
    }

    /// `None` while it has not been asked.
    pub fn verdict(&self, probe: Probe) -> Option<ProbeVerdict> {
        self.answer(probe).map(|answer| self.verdict_on(answer))
    }

    pub fn verdict_on(&self, answer: &ProbeAnswer) -> ProbeVerdict {
        match answer.reading {
            ReplyMeaning::Accepted => ProbeVerdict::Accepted,
            ReplyMeaning::NotServed if self.lacks(answer.probe.column.transport) => ProbeVerdict::Refused,
            reading if reading.is_conclusive() => ProbeVerdict::Refused,
            _ => ProbeVerdict::Inconclusive,
        }
    }

    pub(super) fn is(&self, verdict: ProbeVerdict, column: ProbeColumn, effort: Effort) -> bool {
        self.verdict(column.at(effort)) == Some(verdict)
    }

    pub(super) fn accepted(&self, column: ProbeColumn) -> Vec<Effort> {
        Effort::ALL.into_iter().filter(|&effort| self.is(ProbeVerdict::Accepted, column, effort)).collect()
    }

    pub(super) fn on(&self, transport: Transport) -> impl DoubleEndedIterator<Item = &ProbeAnswer> {
        self.answers.iter().filter(move |answer| answer.probe.column.transport == transport)
    }

    pub fn has_learnt(&self) -> bool {
        self.answers.iter().any(|answer| answer.reading.is_conclusive())
    }

    /// The model is reached, but not on this transport.
    pub(super) fn lacks(&self, transport: Transport) -> bool {
        self.has_learnt()
            && self.on(transport).any(|answer| answer.reading == ReplyMeaning::NotServed)
            && !self.on(transport).any(|answer| answer.reading.is_conclusive())
    }

    pub fn nonsense(&self) -> Option<&ProbeAnswer> {
        self.answers.iter().find(|answer| answer.probe.level == Level::Nonsense)
    }

    pub fn ignores_effort(&self) -> bool {
        self.nonsense().is_some_and(|answer| answer.reading == ReplyMeaning::Accepted)
    }

    /// Whether this transport took one word and refused another, and so reads the field.
    pub(super) fn discerns(&self, transport: Transport) -> bool {
        self.on(transport).any(|answer| match (answer.probe.level, answer.reading) {
            (_, ReplyMeaning::EffortRefused) => true,
            // The same request passed with a real effort, so any complaint is about the word.
            (Level::Nonsense, ReplyMeaning::OtherComplaint) => matches!(answer.status, Some(400 | 422)),
            (Level::Nonsense, ReplyMeaning::EffortFieldRefused) => true,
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
