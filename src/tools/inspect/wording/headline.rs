//! The sentence that leads an answer. It says how far the request gets in Eigent and its client library, and
//! why it stops or changes there. The sentences here have no final full stop, and the caller masks them.
//!
//! For example: "max is clamped to high on Responses, as its entry says", or "max is rejected: its entry
//! allows only low, medium and high".
//!
//! The *configuration* in these sentences is Model Parameters, the user's JSON settings for a request, which
//! can hold an effort too.

use super::sent_headline::{allowed_efforts, task_sends};
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::tools::inspect::answer::Answer;
use crate::upstream::camel::{ClientResult, SentRequest};
use crate::upstream::eigent::managed::ManagedRejection;
use crate::upstream::eigent::request::{BuildFailure, BuiltRequest};
use crate::upstream::eigent::{Capability, Effort, ModelChoice, Rejection, Release};
use crate::upstream::wire::{self, EigentResult};

/// The headline, without what the provider then does.
pub fn sentence(answer: &Answer) -> String {
    match &answer.eigent.simulation.eigent_result {
        EigentResult::Malformed(field) => format!("The request is rejected: {field} must be a JSON object"),
        EigentResult::NameHasHomePath => {
            "Eigent rejects this model with HTTP 500: its name has a path in a home folder".to_owned()
        }
        EigentResult::Rejected(rejection) => task_rejected(rejection, &answer.eigent.agent),
        EigentResult::RejectedAsManaged(rejection) => {
            managed_agent_rejected(rejection, answer.eigent.capability.as_ref())
        }
        EigentResult::NotBuilt(failure) => agent_not_built(failure, answer.rules.release()),
        EigentResult::HandedToClient { built, client_result } => reaches_client(answer, built, client_result),
    }
}

/// The headline for a request that Eigent builds and hands to its client.
fn reaches_client(answer: &Answer, built: &BuiltRequest, client_result: &ClientResult) -> String {
    let is_custom = answer.question.custom_agent().is_some();
    match client_result {
        ClientResult::Fails(_) => {
            let subject = if is_custom { "The custom agent" } else { "The task starts, then" };
            let reason = wire::client_reason(built, client_result).unwrap_or_default();
            format!("{subject} fails in the client, before any request. {}", reason.trim_end_matches('.'))
        }
        ClientResult::NotEstablished => {
            let effort = Shown::name(built.config_effort.as_deref().unwrap_or("no effort"));
            format!("Eigent gives its client {effort}, but what that client sends isn't established")
        }
        ClientResult::Sent(request) => match &answer.eigent.simulation.admission {
            Some(admission) if !is_custom => task_sends(answer, admission, built, request),
            _ => custom_agent_sends(built, request),
        },
    }
}

/// The headline for a custom agent, which has model settings of its own.
fn custom_agent_sends(built: &BuiltRequest, request: &SentRequest) -> String {
    let endpoint = request.endpoint.label();
    if let Some(sent) = &request.effort {
        format!("The custom agent sends its configuration's {} on {endpoint}", Shown::name(&sent.value))
    } else if built.config_effort.is_some() {
        format!("The custom agent sends no effort on {endpoint}: the client drops its configuration's")
    } else {
        format!("The custom agent sends no effort on {endpoint}: it never inherits the task's")
    }
}

/// A managed agent is a preview feature of Eigent with stricter checks.
fn managed_agent_rejected(rejection: &ManagedRejection, capability: Option<&Capability>) -> String {
    let cause = match rejection {
        ManagedRejection::Effort(effort) => {
            let allowed = capability.map(allowed_efforts).unwrap_or_default();
            return format!("{effort} is rejected for a managed agent: {allowed}");
        }
        ManagedRejection::Platform => "it runs only on the platform openai",
        ManagedRejection::Transport => {
            "it runs only on Chat Completions, and this model's tools go to Responses"
        }
        ManagedRejection::Parameters(keys) => &format!("it takes no {} in Model Parameters", join(keys)),
        ManagedRejection::ExtraParams(keys) => &format!("it takes no {} in extra_params", join(keys)),
        ManagedRejection::Conflict(admitted) => {
            &format!("its reasoning_effort parameter differs from the admitted {admitted}")
        }
    };
    format!("A managed agent is rejected: {cause}")
}

fn task_rejected(rejection: &Rejection, choice: &ModelChoice) -> String {
    let subject = match rejection {
        Rejection::InvalidEffortName(typed) => format!("\"{}\"", Shown::name(typed)),
        Rejection::UnsupportedEffort { effort, .. } => effort.to_string(),
        Rejection::InvalidCatalog => "Every model".to_owned(),
        Rejection::InvalidOverride | Rejection::ScopeMismatch { .. } => "The override".to_owned(),
        Rejection::UnsupportedTransport => {
            format!("api_mode {}", Shown::name(choice.api_mode.to_string()))
        }
    };
    format!("{subject} is rejected: {}", rejection_cause(rejection))
}

fn rejection_cause(rejection: &Rejection) -> String {
    match rejection {
        Rejection::InvalidEffortName(_) => format!("Eigent's efforts are {}", join(Effort::ALL)),
        Rejection::UnsupportedEffort { capability, .. } => allowed_efforts(capability),
        Rejection::InvalidCatalog => "Eigent rejects the whole catalog".to_owned(),
        Rejection::InvalidOverride => "model_capability isn't a valid entry".to_owned(),
        Rejection::ScopeMismatch { declared, asked } => {
            format!("model_capability is for {declared}, but the request is for {asked}")
        }
        Rejection::UnsupportedTransport => "api_mode names no transport that this model has".to_owned(),
    }
}

fn agent_not_built(failure: &BuildFailure, release: Release) -> String {
    let cause = match failure {
        BuildFailure::Rejected(rejection) => &rejection_cause(rejection),
        BuildFailure::ExtraBodyNotObject => "extra_body isn't an object",
        BuildFailure::ExtraBodyOverridesModel => "extra_body names a model",
        BuildFailure::CapabilityMisplaced => {
            "model_capability is in the configuration, but belongs in extra_params"
        }
        BuildFailure::ReasoningNotObject => "reasoning isn't an object",
        BuildFailure::ExtraBodyReasoningNotObject => "extra_body.reasoning isn't an object",
        BuildFailure::TransportMismatch => "the agent resolves to another transport than the task pinned",
        BuildFailure::UnsupportedParameter => "the pinned parameter isn't one that carries an effort",
        BuildFailure::EffortNotAdmitted | BuildFailure::UnknownModel => {
            // A release without this flag rejects the effort only in a request to Eigent Cloud.
            let rejecter = if release.rejects_configured_effort_of_unknown_model {
                format!("Eigent {}", release.label)
            } else {
                "Cloud".to_owned()
            };
            &format!("the configuration has an effort, which {rejecter} rejects for an unknown model")
        }
        BuildFailure::InvalidEffort => "an effort in the configuration isn't a string",
        BuildFailure::ConflictingEfforts => "the configuration has efforts that disagree",
        BuildFailure::UnsupportedProviderEffort => {
            "the configuration has an effort that this model's mapping never sends"
        }
        BuildFailure::OptionsRequireResponses => {
            "the configuration has reasoning options, which need Responses"
        }
    };
    format!("The task starts, then fails when its agent is built: {cause}")
}
