//! Whole errors that are about something else, so that nobody is asked to send them again.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::compact::CompactText;
use crate::base::text::byte_regex;
use crate::tools::explain::finding::OtherTopic::{self, *};

/// Case, spaces and quotes do not count. Within one error the earlier row wins.
const SIGNS: &[(OtherTopic, &str)] = &[
    (GatewayModelList, "This model isn't mapped yet"),
    (OtherProgramsList, "missing field 'supported_reasoning_levels'"),
    (ByteOrderMark, "Unexpected UTF-8 BOM"),
    (
        Quota,
        "insufficient_?(quota|balance|credits|funds|user_quota)|exceeded your current quota|credit balance is too low|\
        requires more credits|quota (exceeded|exhausted)|budget has been exceeded|payment required|(code|status|http):? 402",
    ),
    (
        RateLimit,
        "rate_?limit(error|_exceeded|_error| reached| exceeded|ed)?|too many requests|resource_exhausted|\
        ThrottlingException|(code|status|http):? 429",
    ),
    (
        ContextLimit,
        "context_?(length|window|limit|size)(_exceeded|ExceededError)?|(prompt|input) is too long|\
        input token count.{0,20}exceeds|range of input length",
    ),
    (
        Key,
        "(invalid|incorrect|missing|expired|no)[_-]?(x-)?api[_-]?key|api key (not valid|is invalid|expired)|\
        authentication_?(error|failed|fails)|invalid subscription key|unauthorized|(code|status|http):? 401",
    ),
    (
        MissingModel,
        "model_?not_?found|DeploymentNotFound|model.{0,80}(does not exist|not found)|model not exist|\
        invalid model|unknown model:|not a valid model|NotFoundError|(code|status|http):? 404",
    ),
    (
        Permission,
        "permission_?(denied|error)(error)?|AccessDeniedException|must be verified|(code|status|http):? 403",
    ),
    (
        ContentFilter,
        "content_?(filter|policy|management policy)|data_inspection_failed|ResponsibleAIPolicyViolation",
    ),
    (
        History,
        "with role 'tool' must be|must be followed by tool messages|ids were found without|roles must alternate|\
        unexpected 'tool_use_id'|content blocks must be non-empty|no tool output found",
    ),
    (ToolSchema, "invalid schema for|invalid_function_parameters|input_schema:|function_declarations"),
    (ToolSupport, "does not support (tools|function calling)|support tool use|enable-auto-tool-choice"),
    (
        Network,
        "API(Connection|Timeout)Error|connection (error|refused|reset)|ECONN(REFUSED|RESET)|ENOTFOUND|\
        request timed out|(Read|Connect)Timeout|certificate[_ ]?verify[_ ]?failed",
    ),
    (
        Server,
        "internal_?server_?error|overloaded(_error)?|service unavailable|bad gateway|(code|status|http):? 5[02][0-9]",
    ),
    (
        Request,
        "(invalid_request_error|invalid_argument|ValidationException|BadRequestError|(code|status|http|error):? 4(00|13|22))\
        .{0,120}(message|detail|msg):.{12}|message:.{12,300}(invalid_request_error|invalid_argument)|\
        Failed to deserialize the JSON body|Extra inputs are not permitted|(unsupported|unknown) parameter:|\
        Unrecognized request argument|(unsupported|invalid) value:",
    ),
];

/// Signs that are this near, in compact bytes, belong to one error.
const NEAR: usize = 200;

/// Each error's topic, in the order of the text.
pub fn topics(text: &CompactText) -> Vec<(OtherTopic, Range<usize>)> {
    static ROWS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        SIGNS
            .iter()
            .map(|(_, sign)| byte_regex(&sign.to_lowercase().replace("[_ ]?", "_?").replace([' ', '\''], "")))
            .collect()
    });
    let mut found = Vec::new();
    for (row, regex) in ROWS.iter().enumerate() {
        let spans = regex.find_iter(text.text.as_bytes()).map(|sign| sign.range());
        found.extend(spans.filter(|span| text.is_edge(span.start)).map(|span| (row, span)));
    }
    found.sort_by_key(|(_, span)| span.start);
    found.dedup_by(|(row, span), (kept_row, kept)| {
        let is_same = span.start < kept.end + NEAR
            && (row != kept_row || !(kept.end..=span.start).any(|at| text.gap(at).has_break));
        if is_same && row < kept_row {
            (*kept_row, *kept) = (*row, span.clone());
        }
        is_same
    });
    found.into_iter().map(|(row, span)| (SIGNS[row].0, span)).collect()
}
