//! Reads an endpoint's error reply, and says which part of the request it rejects. Verify, which sends test
//! requests to an endpoint, uses this to decide what to try next.
//!
//! The reply is read just like an error in a customer's log. For example, an error about an unsupported
//! effort gives `EffortValue`, and one about a wrong key gives `Other`. A *transport* is the Chat Completions
//! or the Responses API.

use super::diagnosis::{Cause, Detail, Diagnosis, OtherTopic};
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
    let body_topic = match diagnosis.detail {
        Detail::About(topic) => Some(topic),
        _ => None,
    };

    // A status about the account rules out the effort. The body's topic is more exact and wins, unless it is
    // `Request`, which says only that some part of the request is rejected.
    if let Some(status_topic) = account_topic(status) {
        return match body_topic {
            None | Some(OtherTopic::Request) => EndpointRejection::Other(Some(status_topic)),
            Some(topic) => EndpointRejection::Other(Some(topic)),
        };
    }
    if body_topic == Some(OtherTopic::OutputLimit) {
        return EndpointRejection::CapUsedUp;
    }

    match diagnosis.cause {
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
        _ => rejection_by_topic(body_topic, status),
    }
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

/// The error in the body that has the highest rank, and so says the most. Of several, it is the first.
fn best_diagnosis(body: &str) -> Diagnosis {
    let start_of_body = &body[..body.floor_char_boundary(MAX_BYTES_READ)];
    let diagnoses = find_errors(start_of_body).into_iter().map(|occurrence| occurrence.diagnosis);

    // `max_by_key` takes the last of equals, so the order is reversed.
    diagnoses.rev().max_by_key(|diagnosis| diagnosis.rank).unwrap_or_default()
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
