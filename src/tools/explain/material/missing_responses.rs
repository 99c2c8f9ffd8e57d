//! Gives a cause to a bare 404 from the Responses API.
//!
//! A 404 says nothing by itself. With `/responses` nearby in the log, it says that the endpoint doesn't have
//! that API, and on Azure the reason for that is too old an API version.

use super::failures::Failure;
use super::mentioned_names::MentionedNames;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::detail::OtherTopic;
use crate::tools::explain::diagnosis::{Diagnosis, Rank, RejectedBy};

/// How many bytes before a 404 are searched for a sign that the request went to the Responses API.
const RESPONSES_REACH_BEFORE: usize = 4 << 10;
/// How many bytes after it are searched for the same.
const RESPONSES_REACH_AFTER: usize = 200;

/// The diagnosis with its cause, if this failure is such a 404. `logged` has the platform and the model that
/// the log's own lines give for the failure.
pub fn as_missing_responses(
    diagnosis: &Diagnosis,
    failure: &Failure,
    logged: &MentionedNames,
    text: &str,
) -> Option<Diagnosis> {
    // A 404 has the topic `Address`, which means that nothing answers at the request's path.
    if diagnosis.detail != Detail::About(OtherTopic::Address) {
        return None;
    }
    let start = text.floor_char_boundary(failure.span.start.saturating_sub(RESPONSES_REACH_BEFORE));
    let end = text.floor_char_boundary(failure.span.end + RESPONSES_REACH_AFTER);
    let nearby = &text[start..end];
    // The backslash is for the SDK's folder in a traceback from Windows.
    if !nearby.contains("/responses") && !nearby.contains("\\responses") {
        return None;
    }

    let is_azure = match logged.platform.as_ref().or(diagnosis.platform.as_ref()) {
        Some(platform) => platform == "azure",
        // These are the words of Azure's 404.
        None => nearby.contains("Resource not found"),
    };
    Some(Diagnosis {
        cause: if is_azure { Cause::AzureApiVersionTooOld } else { Cause::ResponsesUnavailable },
        rank: Rank::Error,
        detail: Detail::Plain,
        rejected_by: Some(RejectedBy::Provider),
        ..diagnosis.clone()
    })
}
