//! Two summaries of what became of an effort on its way to the provider.
//!
//! [`EffortOutcome`] covers Eigent and its client library, and stops once the request is sent. [`TaskResult`]
//! also includes the provider's answer. So if `max` is sent as asked and the provider rejects it, the outcome
//! is `AsAsked` and the result is `Fails`.

use serde::Serialize;

use crate::upstream::camel::ClientResult;
use crate::upstream::eigent::Effort;
use crate::upstream::eigent::request::BuiltRequest;

/// Whether a task works in the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskResult {
    /// The provider accepts the request. This holds the effort that is sent, or `None` if the request has no
    /// effort or one that isn't among Eigent's five.
    Works(Option<Effort>),
    /// Modelcap can't tell whether the request works. The effort is the one that is sent, if that is known.
    NotKnown(Option<Effort>),
    /// Eigent doesn't start the task.
    Rejected,
    /// The task starts, and fails in Eigent, in the client or at the provider.
    Fails,
}

impl TaskResult {
    /// The effort that is sent, unless the task is rejected or fails.
    pub fn sent(self) -> Option<Effort> {
        match self {
            Self::Works(sent) | Self::NotKnown(sent) => sent,
            Self::Rejected | Self::Fails => None,
        }
    }

    /// Whether the task is known not to work, at whichever stage.
    pub(super) fn is_rejected_or_fails(self) -> bool {
        matches!(self, Self::Rejected | Self::Fails)
    }
}

/// What Eigent and its client library do with the effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EffortOutcome {
    /// The effort that the user asked for is sent.
    AsAsked,
    /// No effort was asked for, so the model's default is sent.
    Default,
    /// The model supports the effort, but its entry's mapping sends another one for it.
    #[serde(rename = "mapped")]
    ClampedByMapping,
    /// The model lacks the effort, so the nearest one is sent.
    Clamped,
    /// The effort in Eigent's Model Parameters box is sent, whatever the task asked for.
    FromParameters,
    /// Eigent puts no effort into the request.
    NotSent,
    /// Eigent puts an effort into the request, and the client leaves it out.
    Dropped,
    /// Modelcap doesn't know what this platform's client does.
    NotEstablished,
    /// Eigent doesn't start the task.
    Rejected,
    /// The task starts, but Eigent fails to build the request.
    NotBuilt,
    /// The client fails before it sends anything.
    Fails,
}

impl EffortOutcome {
    /// The outcome of a request to which the task has added no effort of its own, or whose effort the client
    /// doesn't send. Any effort that is sent must then be from Model Parameters.
    ///
    /// `built` is what Eigent hands to the client.
    pub fn without_task_effort(built: &BuiltRequest, client_result: &ClientResult) -> Self {
        match client_result {
            ClientResult::Fails(_) => Self::Fails,
            ClientResult::NotEstablished => Self::NotEstablished,
            ClientResult::Sent(request) if request.effort.is_some() => Self::FromParameters,
            ClientResult::Sent(_) if built.config_effort.is_some() => Self::Dropped,
            ClientResult::Sent(_) => Self::NotSent,
        }
    }
}
