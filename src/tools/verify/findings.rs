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

    pub fn label(self) -> &'static str {
        if self == Self::Refused { "rejected" } else { self.as_str() }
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
    /// In the order of sending, the last for each probe.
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
    /// It was lost at first, and kept when it was asked again.
    KeptLater,
    /// With the endpoint's words.
    Refused(Option<Shown>),
    /// It is answered without the first. These are the input tokens of the two.
    Forgotten([u64; 2]),
    /// It was not turned away, and nothing shows whether the first was kept.
    Uncounted,
    /// It was lost once, and no request was left to ask again.
    Unconfirmed,
    /// It failed for another reason.
    Failed(ProbeAnswer),
}

impl SecondTurn {
    pub fn as_str(&self) -> Option<&'static str> {
        match self {
            Self::Kept | Self::KeptLater => Some("kept"),
            Self::Refused(_) => Some("refused"),
            Self::Forgotten(_) => Some("forgotten"),
            Self::Uncounted | Self::Unconfirmed | Self::Failed(_) => None,
        }
    }

    pub(super) fn is_lost(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::Forgotten(_))
    }
}

impl Findings {
    /// Whether a task on Responses gets past a tool call. OpenAI and Azure say that it does.
    pub(super) fn chains(&self, plan: &ProbePlan) -> Option<bool> {
        match self.second_turn.as_ref()? {
            SecondTurn::Kept | SecondTurn::KeptLater => Some(true),
            SecondTurn::Refused(_) | SecondTurn::Forgotten(_) => Some(false),
            SecondTurn::Uncounted => ["openai", "azure"].contains(&&*plan.target.platform).then_some(true),
            SecondTurn::Unconfirmed | SecondTurn::Failed(_) => None,
        }
    }

    /// A request that was both taken and turned away, or a column that is served for some levels only.
    pub fn contradiction(&self) -> Option<Probe> {
        let is_odd = |answer: &&ProbeAnswer| {
            matches!(answer.reading, ReplyMeaning::ToolsRefused | ReplyMeaning::NotServed)
                && answer.probe.level.is_effort()
                && !self.accepted(answer.probe.column).is_empty()
        };
        self.contradicted
            .or(self.answers.iter().find(is_odd).map(|answer| answer.probe))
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

    /// A rejection counts whatever its words, if a request that differs from it in the effort, the tools or the transport passed.
    pub fn verdict_on(&self, answer: &ProbeAnswer) -> ProbeVerdict {
        let transport = answer.probe.column.transport;
        match answer.reading {
            ReplyMeaning::Accepted => ProbeVerdict::Accepted,
            reading if reading.is_conclusive() => ProbeVerdict::Refused,
            reading if reading.is_open_rejection() && (self.serves(transport) || self.lacks(transport)) => {
                ProbeVerdict::Refused
            }
            _ => ProbeVerdict::Inconclusive,
        }
    }

    /// Some request on this transport passed.
    pub(super) fn serves(&self, transport: Transport) -> bool {
        self.on(transport).any(|answer| answer.reading == ReplyMeaning::Accepted)
    }

    pub(super) fn serves_only_other_than(&self, transport: Transport) -> bool {
        !self.serves(transport) && Transport::ALL.into_iter().any(|other| self.serves(other))
    }

    /// Some servers answer every request for an effort that they lack with a server error.
    fn always_fails_on(&self, level: Level) -> bool {
        let readings: Vec<_> = self
            .answers
            .iter()
            .filter(|answer| answer.probe.level == level && self.serves(answer.probe.column.transport))
            .map(|answer| answer.reading)
            .collect();
        readings.len() > 1 && readings.iter().all(|reading| *reading == ReplyMeaning::ServerError)
    }

    /// As they would be if each request that went unanswered on a working transport had passed.
    pub(super) fn at_best(&self) -> Self {
        let mut best = self.clone();
        for answer in &mut best.answers {
            if answer.probe.level.is_effort()
                && self.verdict_on(answer) == ProbeVerdict::Inconclusive
                && self.serves(answer.probe.column.transport)
                && !self.always_fails_on(answer.probe.level)
            {
                answer.reading = ReplyMeaning::Accepted;
            }
        }
        if matches!(self.second_turn, Some(SecondTurn::Failed(_) | SecondTurn::Unconfirmed)) {
            best.second_turn = Some(SecondTurn::Kept);
        }
        best
    }

    /// Whether it was turned away for its effort: the reply says so, or the same request passed with another or with none.
    pub(super) fn rejects_effort(&self, answer: &ProbeAnswer) -> bool {
        let passed_otherwise = |other: &ProbeAnswer| {
            other.probe.column == answer.probe.column && other.reading == ReplyMeaning::Accepted
        };
        answer.probe.level != Level::NoEffort
            && match answer.reading {
                ReplyMeaning::EffortRefused | ReplyMeaning::EffortFieldRefused => true,
                ReplyMeaning::OtherComplaint => self.answers.iter().any(passed_otherwise),
                _ => false,
            }
    }

    pub(super) fn is(&self, verdict: ProbeVerdict, column: ProbeColumn, effort: Effort) -> bool {
        self.verdict(column.at(effort)) == Some(verdict)
    }

    pub(super) fn accepted(&self, column: ProbeColumn) -> Vec<Effort> {
        Effort::ALL
            .into_iter()
            .filter(|&effort| self.is(ProbeVerdict::Accepted, column, effort))
            .collect()
    }

    pub(super) fn on(&self, transport: Transport) -> impl DoubleEndedIterator<Item = &ProbeAnswer> {
        self.answers
            .iter()
            .filter(move |answer| answer.probe.column.transport == transport)
    }

    pub fn has_learnt(&self) -> bool {
        self.answers.iter().any(|answer| answer.reading.is_conclusive())
    }

    /// The model is reached, but not on this transport.
    pub(super) fn lacks(&self, transport: Transport) -> bool {
        let plainest = ProbeColumn { transport, tools: false }.without_effort();
        let rejects_plainest = self.answer(plainest).is_some_and(|answer| answer.reading.is_open_rejection());
        let says_so = self.on(transport).any(|answer| answer.reading == ReplyMeaning::NotServed)
            && !self.on(transport).any(|answer| answer.reading.is_conclusive());
        (rejects_plainest && self.serves_only_other_than(transport))
            || (says_so && !self.serves(transport) && self.has_learnt())
    }

    pub fn nonsense(&self) -> Option<&ProbeAnswer> {
        self.answers.iter().find(|answer| answer.probe.level == Level::Nonsense)
    }

    pub fn ignores_effort(&self) -> bool {
        self.nonsense().is_some_and(|answer| answer.reading == ReplyMeaning::Accepted)
    }

    /// Whether this transport rejected one word that it could tell from another, and so reads the field.
    pub(super) fn discerns(&self, transport: Transport) -> bool {
        self.on(transport).any(|answer| match answer.reading {
            ReplyMeaning::EffortRefused => true,
            _ => self.rejects_effort(answer) && !self.accepted(answer.probe.column).is_empty(),
        })
    }

    /// Whether being accepted on this transport is evidence. A rejected effort vouches for both, unless nonsense passed.
    pub(super) fn is_credible(&self, transport: Transport) -> bool {
        match self.nonsense().map(|answer| answer.probe.column.transport) {
            Some(asked) if self.ignores_effort() => asked != transport && self.discerns(transport),
            Some(asked) => self.discerns(transport) || self.discerns(asked),
            None => Transport::ALL.into_iter().any(|either| self.discerns(either)),
        }
    }
}
