//! Reads an endpoint's error reply, and says which part of the request it rejects. Verify, which sends test
//! requests to an endpoint, uses this to decide what to try next.
//!
//! The reply's body is read just like an error in a customer's log, which gives a [`Diagnosis`]. That has
//! a *cause* if the error is about efforts or a related setting, and may otherwise have a *topic*, such as
//! the key or a quota. For example, status 400 with a body about an unsupported effort gives `EffortValue`.
//! With status 429, the same body gives `Other(Some(RateLimit))`.
//!
//! A *transport* is the Chat Completions or the Responses API.

use super::cause::Cause;
use super::detail::{Detail, OtherTopic};
use super::diagnosis::Diagnosis;
use super::read::find_errors;

/// How much of a reply is read. An error makes its point early, and a reply may be endless.
const MAX_BYTES_READ: usize = 16 * 1024;

/// HTTP statuses from this one up mean a fault on the server's side.
const FIRST_SERVER_ERROR_STATUS: u16 = 500;

/// What an endpoint rejects in a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EndpointRejection {
    /// It rejects the effort that was sent.
    EffortValue {
        /// The efforts that the reply lists as accepted, including any that Eigent lacks.
        accepted: Option<Vec<String>>,
    },
    /// It rejects the field that carries the effort, whatever its value.
    EffortField,
    /// It rejects tools on the transport that was tried.
    ToolsOnTransport,
    /// It doesn't serve the model on the transport that was tried.
    Transport,
    /// Azure needs a later API version.
    ApiVersion,
    /// It rejects the name or the value of the cap on output tokens.
    OutputCap,
    /// A gateway has turned the effort into a thinking budget, and the output cap is below that budget.
    CapBelowBudget,
    /// The model ran, but used up the output cap before it had answered.
    CapUsedUp,
    /// It won't store a response, or won't go on from a stored one.
    NotStored,
    /// The reply says nothing about the effort. This holds its topic, if that can be told.
    Other(Option<OtherTopic>),
}

/// Reads an error reply with this HTTP status and body. The status may be 200, for an error inside a stream.
pub fn read_endpoint_rejection(status: u16, body: &str) -> EndpointRejection {
    let diagnosis = best_diagnosis(body);
    let body_topic = topic_of(&diagnosis);

    // A status about the account rules out the effort, whatever the body says.
    if let Some(status_topic) = account_topic(status) {
        return EndpointRejection::Other(Some(more_exact_topic(status_topic, body_topic)));
    }
    if body_topic == Some(OtherTopic::OutputLimit) {
        return EndpointRejection::CapUsedUp;
    }
    rejection_by_cause(diagnosis).unwrap_or_else(|| rejection_by_topic(body_topic, status))
}

/// The error in the body that has the highest rank, and so says the most. Of several, it is the first.
fn best_diagnosis(body: &str) -> Diagnosis {
    let start_of_body = &body[..body.floor_char_boundary(MAX_BYTES_READ)];
    let diagnoses = find_errors(start_of_body).into_iter().map(|occurrence| occurrence.diagnosis);

    // `max_by_key` takes the last of equals, so the order is reversed.
    diagnoses.rev().max_by_key(|diagnosis| diagnosis.rank).unwrap_or_default()
}

fn topic_of(diagnosis: &Diagnosis) -> Option<OtherTopic> {
    match diagnosis.detail {
        Detail::About(topic) => Some(topic),
        _ => None,
    }
}

/// The topic of an HTTP status that is about the account, rather than about the request.
fn account_topic(status: u16) -> Option<OtherTopic> {
    match status {
        401 => Some(OtherTopic::Key),
        402 => Some(OtherTopic::Quota),
        403 => Some(OtherTopic::Permission),
        429 => Some(OtherTopic::RateLimit),
        _ => None,
    }
}

/// The body's topic if it says more than the status's, as a quota does with status 429.
fn more_exact_topic(status_topic: OtherTopic, body_topic: Option<OtherTopic>) -> OtherTopic {
    match body_topic {
        // `Request` says only that some part of the request is rejected.
        None | Some(OtherTopic::Request) => status_topic,
        Some(topic) => topic,
    }
}

/// The rejection that the error's cause stands for. `None` if the cause doesn't settle it.
fn rejection_by_cause(diagnosis: Diagnosis) -> Option<EndpointRejection> {
    let rejection = match diagnosis.cause {
        Cause::ResponsesNotStored => EndpointRejection::NotStored,
        Cause::UnsupportedEffort => EndpointRejection::EffortValue { accepted: diagnosis.supported },
        Cause::EffortParameterRejected => EndpointRejection::EffortField,
        Cause::ToolsNeedResponses => EndpointRejection::ToolsOnTransport,
        Cause::ModelNeedsResponses | Cause::ResponsesUnavailable => EndpointRejection::Transport,
        Cause::AzureApiVersionTooOld => EndpointRejection::ApiVersion,
        Cause::ThinkingBudgetOutOfRange if diagnosis.detail == Detail::CapBelowBudget => {
            EndpointRejection::CapBelowBudget
        }
        Cause::OutputCapParameter | Cause::OutputCapTooLarge => EndpointRejection::OutputCap,
        _ => return None,
    };
    Some(rejection)
}

/// The rejection for an error whose cause doesn't settle it. The body's topic decides, or else the status.
fn rejection_by_topic(body_topic: Option<OtherTopic>, status: u16) -> EndpointRejection {
    match body_topic {
        Some(OtherTopic::ToolSupport) => EndpointRejection::ToolsOnTransport,
        Some(topic) => EndpointRejection::Other(Some(topic)),
        None if status >= FIRST_SERVER_ERROR_STATUS => EndpointRejection::Other(Some(OtherTopic::Server)),
        None => EndpointRejection::Other(None),
    }
}
