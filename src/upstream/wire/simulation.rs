//! [`Simulation`] is the record of one agent's request, followed as far as it gets. `send.rs` makes one, and
//! this file answers questions about it.
//!
//! There are four stages. Eigent *admits* the task, which means that it lets the task start and settles on an
//! effort. It then builds a request, its client library sends the request, and the provider answers.
//!
//! Two summaries are drawn from the record. The *outcome* is what becomes of the effort up to the sending,
//! and the *task result* includes the provider's answer. If `max` is sent as asked and the provider rejects
//! it, the outcome is `AsAsked` and the task result is `Fails`.

use super::outcome::{EffortOutcome, TaskResult};
use super::provider_result::{Doubt, ProviderFailure, ProviderResult};
use crate::upstream::camel::{ClientFailure, ClientResult, Endpoint, SentEffort, SentRequest};
use crate::upstream::eigent::managed::ManagedRejection;
use crate::upstream::eigent::request::{BuildFailure, BuiltRequest};
use crate::upstream::eigent::{Admission, Effort, Rejection};

/// What happens to one request at each stage.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// The effort that the user asked for, if any.
    pub asked: Option<Effort>,
    /// What Eigent decided when it started the task. It is `None` if the task doesn't start.
    pub admission: Option<Admission>,
    pub eigent_result: EigentResult,
    /// What the provider does. It is `None` unless a request is known to be sent.
    pub provider_result: Option<ProviderResult>,
    /// Whether the request is from a custom agent, which has model settings of its own. Such an agent gets no
    /// effort from its task.
    pub(super) is_custom_agent: bool,
}

/// How far a request gets inside Eigent.
#[derive(Clone, Debug, PartialEq)]
pub enum EigentResult {
    /// The task doesn't start, because this field of the request isn't a JSON object.
    Malformed(&'static str),
    /// The task doesn't start, because Eigent rejects its model or its effort.
    Rejected(Rejection),
    /// The settings don't pass the stricter checks for a managed agent, which is a preview feature of Eigent.
    RejectedAsManaged(ManagedRejection),
    /// The task doesn't start, because the model is named by a path in a home folder.
    NameHasHomePath,
    /// The task starts, and fails when Eigent builds the request.
    NotBuilt(BuildFailure),
    /// Eigent hands the request to its client library. `client_result` is what the client does with it.
    HandedToClient { built: Box<BuiltRequest>, client_result: ClientResult },
}

impl Simulation {
    /// The simulation of a task that doesn't start.
    pub fn stopped(asked: Option<Effort>, eigent_result: EigentResult) -> Self {
        Self { asked, admission: None, eigent_result, provider_result: None, is_custom_agent: false }
    }

    /// What Eigent and its client do with the effort, whatever the provider makes of it.
    pub fn outcome(&self) -> EffortOutcome {
        let (built, client_result) = match &self.eigent_result {
            EigentResult::HandedToClient { built, client_result } => (built, client_result),
            EigentResult::NotBuilt(_) => return EffortOutcome::NotBuilt,
            EigentResult::Malformed(_)
            | EigentResult::Rejected(_)
            | EigentResult::RejectedAsManaged(_)
            | EigentResult::NameHasHomePath => {
                return EffortOutcome::Rejected;
            }
        };
        // Only a task that doesn't start lacks an admission.
        let Some(admission) = &self.admission else {
            return EffortOutcome::Rejected;
        };

        if self.sends_tasks_effort(admission) {
            self.outcome_of_tasks_effort(admission)
        } else {
            // No effort is sent, or the one that is sent comes from Model Parameters.
            EffortOutcome::without_task_effort(built, client_result)
        }
    }

    /// Whether the request carries the effort that admission settled on.
    fn sends_tasks_effort(&self, admission: &Admission) -> bool {
        // Without a `provider_effort`, admission has left the effort to the provider.
        let agent_gets_tasks_effort = admission.provider_effort.is_some() && !self.is_custom_agent;
        // Anthropic's Messages API reads a field of its own, which only Model Parameters can fill.
        let sends_eigents_field = self.sent_effort().is_some() && self.endpoint() != Some(Endpoint::Messages);
        agent_gets_tasks_effort && sends_eigents_field
    }

    /// How the effort that admission settled on compares with the one that the user asked for.
    fn outcome_of_tasks_effort(&self, admission: &Admission) -> EffortOutcome {
        if admission.is_clamped_to_nearest {
            // The model lacks the requested effort, so Eigent takes the nearest.
            EffortOutcome::Clamped
        } else if admission.provider_effort != Some(admission.requested) {
            // The model has the effort, but its catalog entry says to send another one for it.
            EffortOutcome::ClampedByMapping
        } else if self.asked.is_none() {
            EffortOutcome::Default
        } else {
            EffortOutcome::AsAsked
        }
    }

    /// Whether the task works in the end.
    pub fn task_result(&self) -> TaskResult {
        let sent = self.effort_sent_to_provider().and_then(Effort::parse);
        match &self.provider_result {
            Some(ProviderResult::Works) => TaskResult::Works(sent),
            Some(ProviderResult::NotKnown(_)) => TaskResult::NotKnown(sent),
            Some(ProviderResult::Fails(_)) => TaskResult::Fails,
            None => match self.outcome() {
                // Modelcap doesn't know what this platform's client does, so a request may still be sent.
                EffortOutcome::NotEstablished => TaskResult::NotKnown(sent),
                EffortOutcome::Rejected => TaskResult::Rejected,
                // Eigent fails to build the request, or its client fails to send it.
                _ => TaskResult::Fails,
            },
        }
    }

    /// Whether the task is known not to work: Eigent rejects it, or it starts and then breaks.
    pub fn fails(&self) -> bool {
        self.task_result().is_rejected_or_fails()
    }

    /// Whether the task works, or at least isn't known not to.
    pub fn works(&self) -> bool {
        !self.fails()
    }

    /// Whether Eigent or its client stops the task, so that the provider gets no request.
    pub fn fails_before_sending(&self) -> bool {
        // `EffortOutcome::Fails` is a failure in the client, and never one at the provider.
        matches!(self.outcome(), EffortOutcome::Rejected | EffortOutcome::NotBuilt | EffortOutcome::Fails)
    }

    /// Whether both simulations have the same outcome, and send the same effort to the same endpoint.
    pub fn ends_like(&self, other: &Self) -> bool {
        self.outcome() == other.outcome()
            && self.endpoint() == other.endpoint()
            && self.sent_effort() == other.sent_effort()
    }
}

/// What the client sends.
impl Simulation {
    /// The request that the client sends, if it sends one.
    pub fn request(&self) -> Option<&SentRequest> {
        match &self.eigent_result {
            EigentResult::HandedToClient { client_result: ClientResult::Sent(request), .. } => Some(request),
            _ => None,
        }
    }

    pub fn client_failure(&self) -> Option<&ClientFailure> {
        match &self.eigent_result {
            EigentResult::HandedToClient { client_result: ClientResult::Fails(failure), .. } => Some(failure),
            _ => None,
        }
    }

    /// The API that the client calls, if it sends a request.
    pub(super) fn endpoint(&self) -> Option<Endpoint> {
        self.request().map(|request| request.endpoint)
    }

    /// The text of [`Self::sent_effort`]. It can be anything, since an effort from Model Parameters (the JSON
    /// in Eigent's settings that goes into each request) is passed through.
    pub fn effort_sent_to_provider(&self) -> Option<&str> {
        self.sent_effort().map(|effort| effort.value.as_str())
    }

    /// The effort that is sent, with the field that carries it.
    pub fn sent_effort(&self) -> Option<&SentEffort> {
        self.request()?.effort.as_ref()
    }
}

/// What the provider does.
impl Simulation {
    /// The reasons for which the request fails at the provider. It is empty if none is known.
    pub fn provider_failures(&self) -> &[ProviderFailure] {
        match &self.provider_result {
            Some(ProviderResult::Fails(failures)) => failures,
            _ => &[],
        }
    }

    pub(super) fn fails_at_provider(&self) -> bool {
        !self.provider_failures().is_empty()
    }

    /// Why Modelcap can't tell what the provider does with the request.
    pub fn doubt(&self) -> Option<&Doubt> {
        match &self.provider_result {
            Some(ProviderResult::NotKnown(doubt)) => Some(doubt),
            _ => None,
        }
    }

    /// Like [`Self::doubt`], but only a doubt about this very request.
    ///
    /// An unknown model casts the same doubt on all its requests, so that doubt is reported once and not for
    /// each request.
    pub fn specific_doubt(&self) -> Option<&Doubt> {
        self.doubt().filter(|doubt| doubt.is_specific())
    }
}
