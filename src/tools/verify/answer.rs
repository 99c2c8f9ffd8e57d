//! What a run of Verify reports while it probes one deployment: the answer to each request, the result of the
//! second-turn check, and why the run stopped. `Findings` collects these events.
//!
//! A *probe* is one test request, with one effort, on one API, and with or without a tool.

use std::time::Duration;

use super::probe::Probe;
use super::reply::ReplyMeaning;
use crate::base::redact::Shown;

/// Something that has happened while a deployment is probed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Answered(ProbeAnswer),
    /// The run pauses for this long, because of a rate limit or a server error.
    Waiting(Duration),
    SecondTurn(SecondTurn),
    /// This probe was sent again, and got the opposite answer.
    Contradicted(Probe),
    /// The run is over. It has a reason only if it stopped early.
    Ended(Option<StopReason>),
}

/// How the endpoint answered one probe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProbeAnswer {
    pub probe: Probe,
    /// The HTTP status, if a reply came.
    pub status: Option<u16>,
    pub meaning: ReplyMeaning,
    /// The endpoint's own error message, with the API key masked.
    pub error_text: Option<Shown>,
}

impl ProbeAnswer {
    pub(super) fn is_accepted(&self) -> bool {
        self.meaning == ReplyMeaning::Accepted
    }
}

/// What an answer counts as, once it has been compared with the other answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeVerdict {
    Accepted,
    Rejected,
    /// The answer shows nothing about the request, as with a timeout or a rate limit.
    Inconclusive,
}

impl ProbeVerdict {
    /// The word in JSON output and in the printed grid.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Rejected => "refused",
            Self::Inconclusive => "inconclusive",
        }
    }

    /// The word in the window.
    pub fn label(self) -> &'static str {
        match self {
            Self::Rejected => "rejected",
            Self::Accepted | Self::Inconclusive => self.as_str(),
        }
    }
}

/// Why a run ended before its last request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Cancelled,
    Unauthorized,
    /// The first requests all failed, and the rest would too.
    Fruitless,
    /// The endpoint asked for a longer pause than the run has left to wait.
    LongWait {
        seconds: u64,
    },
    /// Modelcap was built without the feature `verify`.
    NoNetworkCode,
}

impl StopReason {
    pub fn message(self) -> Shown {
        match self {
            Self::Cancelled => Shown::from("The run was cancelled."),
            Self::Unauthorized => Shown::from("The run stopped when the endpoint denied access."),
            Self::Fruitless => Shown::from("The run stopped early, because its first requests all failed."),
            Self::LongWait { seconds } => Shown::new(format!(
                "The run stopped, because the endpoint asks for a further wait of {seconds} s. \
                 Try again later."
            )),
            Self::NoNetworkCode => Shown::from(
                "This build of Modelcap has no network code: it was made without the feature `verify`. \
                 A dry run still lists the requests as curl commands.",
            ),
        }
    }
}

/// Whether the server remembers the first turn of a conversation on the Responses API.
///
/// After a tool call, Eigent's client sends only the first turn's id and the tool's result. A server that
/// hasn't kept the first turn therefore loses the task.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SecondTurn {
    Kept,
    /// The first turn was lost at first, and kept when Verify asked again.
    KeptOnRetry,
    /// The server rejected the second turn, or rejected storing the first.
    Rejected {
        error_text: Option<Shown>,
    },
    /// The server answered the second turn without the first, as its lower count of input tokens shows.
    Forgotten {
        first_input_tokens: u64,
        second_input_tokens: u64,
    },
    /// Nothing was rejected, but the answers have no id or no token counts that show whether the turn was
    /// kept.
    Uncounted,
    /// The run had no request left to settle it.
    Unconfirmed,
    /// A turn failed for another reason, such as a timeout.
    Failed(ProbeAnswer),
}

impl SecondTurn {
    /// The word in JSON output. It is `None` if the check settled nothing.
    pub fn as_str(&self) -> Option<&'static str> {
        match self {
            Self::Kept | Self::KeptOnRetry => Some("kept"),
            Self::Rejected { .. } => Some("refused"),
            Self::Forgotten { .. } => Some("forgotten"),
            Self::Uncounted | Self::Unconfirmed | Self::Failed(_) => None,
        }
    }

    /// Whether a task would be lost after its first tool call.
    pub(super) fn is_lost(&self) -> bool {
        matches!(self, Self::Rejected { .. } | Self::Forgotten { .. })
    }
}
