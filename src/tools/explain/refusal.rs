//! What an endpoint's reply refuses, for a program that decides what to try next.

use super::finding::{Cause, Detail, OtherTopic};
use super::read::read;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// `accepted` is as the reply lists it, with the levels that Eigent lacks.
    EffortValue {
        accepted: Option<Vec<String>>,
    },
    EffortField,
    ToolsOnTransport,
    /// The model is not served on the transport that was tried.
    Transport,
    ApiVersion,
    /// The output cap's name or value.
    OutputCap,
    /// A gateway turns an effort into a budget, which a small cap is then below.
    CapBelowBudget,
    /// The model used up the cap.
    Overrun,
    /// Storing a response, or going on from one.
    NotStored,
    /// It says nothing about the effort.
    Other(Option<OtherTopic>),
}

/// An error's point comes early, and a reply may be endless.
const MAX_READ: usize = 16 << 10;

/// `status` may be 200, for an error inside a stream.
pub fn refusal(status: u16, body: &str) -> Refusal {
    let body = &body[..body.floor_char_boundary(MAX_READ)];
    let found = read(body);
    let best = found
        .into_iter()
        .rev()
        .map(|found| found.finding)
        .max_by_key(|finding| finding.rank)
        .unwrap_or_default();
    let topic = match best.detail {
        Detail::About(topic) => Some(topic),
        _ => None,
    };
    let of_status = match status {
        401 => Some(OtherTopic::Key),
        402 => Some(OtherTopic::Quota),
        403 => Some(OtherTopic::Permission),
        429 => Some(OtherTopic::RateLimit),
        _ => None,
    };

    match best.cause {
        _ if of_status.is_some() => {
            Refusal::Other(topic.filter(|topic| *topic != OtherTopic::Request).or(of_status))
        }
        _ if topic == Some(OtherTopic::OutputLimit) => Refusal::Overrun,
        Cause::ResponsesNotStored => Refusal::NotStored,
        Cause::UnsupportedEffort => Refusal::EffortValue { accepted: best.supported },
        Cause::EffortParameterRejected => Refusal::EffortField,
        Cause::ToolsNeedResponses => Refusal::ToolsOnTransport,
        _ if topic == Some(OtherTopic::ToolSupport) => Refusal::ToolsOnTransport,
        Cause::ModelNeedsResponses | Cause::ResponsesUnavailable => Refusal::Transport,
        Cause::AzureApiVersionTooOld => Refusal::ApiVersion,
        Cause::ThinkingBudgetOutOfRange if best.detail == Detail::CapBelowBudget => Refusal::CapBelowBudget,
        Cause::OutputCapParameter | Cause::OutputCapTooLarge => Refusal::OutputCap,
        _ => Refusal::Other(topic.or((status >= 500).then_some(OtherTopic::Server))),
    }
}
