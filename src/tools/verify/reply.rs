//! Works out what one HTTP reply from a model's endpoint means.
//!
//! A body is either one JSON value or a stream of `data:` lines, and this file calls each such value an
//! event. The status alone isn't enough: a 200 can carry an error inside its stream, or be a sign-in page.
//!
//! Each of Verify's requests has an *output cap*, a small limit on the reply's length.

use std::time::Duration;

use serde_json::{Value, json};

use crate::tools::explain::{self, EndpointRejection, OtherTopic};

/// A longer body isn't read, and counts as [`NetworkFailure::TooLarge`].
pub(super) const MAX_REPLY_BYTES: u64 = 1024 * 1024;

const BAD_REQUEST: u16 = 400;

/// An HTTP reply as it arrived.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Reply {
    pub status: u16,
    /// How long the endpoint asks its client to wait.
    pub retry_after: Option<Duration>,
    pub body: String,
}

/// Why there is no whole reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkFailure {
    UnknownHost,
    NoConnection,
    /// The proxy didn't open a tunnel to the endpoint.
    ProxyRejected,
    ProxyWantsPassword,
    /// The proxy is SOCKS or has no valid URL, so nothing was sent.
    UnusableProxy,
    Tls(TlsFault),
    Timeout,
    TooLarge,
    /// The connection broke, or the reply wasn't HTTP.
    Broken,
}

/// Why no secure connection could be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TlsFault {
    /// The server presents an authority's own certificate, as `openssl req -x509` makes them.
    AuthorityAsServer,
    UnknownIssuer,
    WrongHostName,
    Expired,
    Other,
}

/// What a reply says about its request, before it is compared with other replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyMeaning {
    Accepted,
    /// The endpoint rejected the effort's value.
    EffortRejected,
    /// The endpoint rejected the effort field itself.
    EffortFieldRejected,
    ToolsRejected,
    /// The model isn't served there. This counts against a transport only if the other one works, because a
    /// wrong URL looks the same.
    NotServed,
    OldApiVersion,
    /// The endpoint rejected the name or the value of the limit on the reply's length.
    OutputCapRejected,
    /// A gateway has made the effort a thinking budget, which the limit on the reply's length must exceed.
    CapBelowBudget,
    /// The server won't keep a response, or doesn't have the one that was named.
    NotStored,
    /// A rejection in words that name no cause. Only a comparison with other requests shows what it is about.
    OtherComplaint,
    Unauthorized,
    RateLimited,
    ServerError,
    Redirect,
    /// A success that isn't a model's whole answer, such as a sign-in page or a stream that breaks off.
    NotFromModel,
    Failed(NetworkFailure),
}

impl ReplyMeaning {
    /// Whether a model, or its gateway, clearly looked at the request.
    pub(super) fn shows_model_was_reached(self) -> bool {
        matches!(
            self,
            Self::Accepted | Self::EffortRejected | Self::EffortFieldRejected | Self::ToolsRejected
        )
    }

    /// Whether the request was rejected in a way that doesn't show an effort or a tool to be the reason.
    pub(super) fn is_ambiguous_rejection(self) -> bool {
        matches!(self, Self::OtherComplaint | Self::NotServed | Self::NotStored)
    }
}

/// What was read from a reply.
pub(super) struct Interpretation {
    pub meaning: ReplyMeaning,
    /// The endpoint's own error message. It isn't masked yet, and may hold the API key.
    pub error_text: Option<String>,
}

/// The parts of an answer on the Responses API that are needed to send a follow-up, and to see whether the
/// server has kept this answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ResponseSummary {
    pub id: Option<String>,
    /// This is `None` if the server gives no count, or a count of zero.
    pub input_tokens: Option<u64>,
    pub tool_call_ids: Vec<String>,
}

impl Reply {
    pub fn interpret(&self) -> Interpretation {
        // A denial is where endpoints repeat the key, and its status says everything. So its text is dropped.
        if matches!(self.status, 401 | 403) {
            return Interpretation { meaning: ReplyMeaning::Unauthorized, error_text: None };
        }

        let events = parse_events(&self.body);
        let error = most_telling_error(&events);
        Interpretation { meaning: self.meaning(&events, error), error_text: self.error_text(&events, error) }
    }

    fn meaning(&self, events: &[Value], error: Option<&Value>) -> ReplyMeaning {
        match self.status {
            200..=299 => self.meaning_of_success(events, error),
            300..=399 => ReplyMeaning::Redirect,
            429 => ReplyMeaning::RateLimited,
            // 408 is a timeout. 501, "Not Implemented", is left out because it can mean a missing transport.
            408 | 500 | 502.. => ReplyMeaning::ServerError,
            _ => meaning_of_error(self.status, &self.body),
        }
    }

    fn meaning_of_success(&self, events: &[Value], error: Option<&Value>) -> ReplyMeaning {
        if let Some(error) = error {
            // An error that blames the request is read as if it had come with a 400, so that it counts as a
            // rejection and not as a server's fault.
            let status = if blames_request(error) { BAD_REQUEST } else { self.status };
            return meaning_of_error(status, &error.to_string());
        }
        if has_whole_answer(&self.body, events) { ReplyMeaning::Accepted } else { ReplyMeaning::NotFromModel }
    }

    /// The error's message, or else the whole body if that is plain text and not a web page.
    fn error_text(&self, events: &[Value], error: Option<&Value>) -> Option<String> {
        let is_plain_text = events.is_empty() && !self.body.trim_start().starts_with('<');
        let text = match error {
            Some(error) => match message_of(error) {
                Some(message) => message.to_owned(),
                None => error.to_string(),
            },
            None if is_plain_text => self.body.clone(),
            None => return None,
        };
        if text.trim().is_empty() { None } else { Some(text) }
    }

    /// Summarises the last response in the body that has an id. The summary is empty if there is none.
    pub fn response_summary(&self) -> ResponseSummary {
        let events = parse_events(&self.body);
        // An event of a stream wraps the response. Without a stream, the event is the response.
        let mut responses = events.iter().map(|event| event.get("response").unwrap_or(event));
        let Some(response) = responses.rfind(|response| response["id"].is_string()) else {
            return ResponseSummary::default();
        };

        let mut tool_call_ids = Vec::new();
        if let Some(output) = response["output"].as_array() {
            for item in output {
                if item["type"] == "function_call"
                    && let Some(call_id) = item["call_id"].as_str()
                {
                    tool_call_ids.push(call_id.to_owned());
                }
            }
        }
        ResponseSummary {
            id: response["id"].as_str().map(str::to_owned),
            input_tokens: response["usage"]["input_tokens"].as_u64().filter(|&tokens| tokens > 0),
            tool_call_ids,
        }
    }
}

/// Whether an error inside a 200 reply says that the request was at fault.
fn blames_request(error: &Value) -> bool {
    [&error["type"], &error["code"]]
        .into_iter()
        .any(|kind| *kind == "invalid_request_error" || *kind == BAD_REQUEST || *kind == "400")
}

/// Reads an error's text with the Explain tool, which knows how providers word their errors.
fn meaning_of_error(status: u16, text: &str) -> ReplyMeaning {
    match explain::read_endpoint_rejection(status, text) {
        EndpointRejection::EffortValue { .. } => ReplyMeaning::EffortRejected,
        EndpointRejection::EffortField => ReplyMeaning::EffortFieldRejected,
        EndpointRejection::ToolsOnTransport => ReplyMeaning::ToolsRejected,
        EndpointRejection::Transport => ReplyMeaning::NotServed,
        EndpointRejection::ApiVersion => ReplyMeaning::OldApiVersion,
        EndpointRejection::OutputCap => ReplyMeaning::OutputCapRejected,
        EndpointRejection::CapBelowBudget => ReplyMeaning::CapBelowBudget,
        EndpointRejection::NotStored => ReplyMeaning::NotStored,
        // The model ran until it had used up the cap, so it took the effort.
        EndpointRejection::CapUsedUp => ReplyMeaning::Accepted,
        EndpointRejection::Other(Some(OtherTopic::RateLimit | OtherTopic::Quota)) => {
            ReplyMeaning::RateLimited
        }
        // These are "Not Found", "Method Not Allowed" and "Not Implemented".
        EndpointRejection::Other(_) if matches!(status, 404 | 405 | 501) => ReplyMeaning::NotServed,
        // A server that starts to answer has taken the request, so whatever ends it early may be temporary.
        EndpointRejection::Other(_) if status < 300 => ReplyMeaning::ServerError,
        EndpointRejection::Other(Some(OtherTopic::Server | OtherTopic::Network)) => ReplyMeaning::ServerError,
        EndpointRejection::Other(_) => ReplyMeaning::OtherComplaint,
    }
}

/// The JSON values in a body. Either form is read whatever was asked for, since some servers stream unasked.
fn parse_events(body: &str) -> Vec<Value> {
    match serde_json::from_str(body) {
        Ok(Value::Array(items)) => items,
        Ok(value) => vec![value],
        Err(_) => parse_stream(body),
    }
}

fn parse_stream(body: &str) -> Vec<Value> {
    let mut events: Vec<Value> =
        data_lines(body).filter_map(|data| serde_json::from_str(data).ok()).collect();

    // The data under an `event: error` line need not say again that it is an error, and need not be JSON.
    if let Some(data) = data_of_error_event(body) {
        let error: Value = serde_json::from_str(data).unwrap_or_else(|_| json!(data));
        events.push(json!({"error": error}));
    }
    events
}

fn data_of_error_event(body: &str) -> Option<&str> {
    for marker in ["event: error", "event:error"] {
        if let Some((_, rest)) = body.split_once(marker)
            && let Some(data) = data_lines(rest).next()
        {
            return Some(data);
        }
    }
    None
}

/// What follows `data:` on each line of a stream.
fn data_lines(body: &str) -> impl Iterator<Item = &str> {
    body.lines().filter_map(|line| line.strip_prefix("data:")).map(str::trim)
}

/// The first error that has a message, or else the first error. A stream may fail without a word, and give
/// the reason in its next event.
fn most_telling_error(events: &[Value]) -> Option<&Value> {
    let errors: Vec<&Value> = events.iter().filter_map(error_in).collect();
    let with_message = errors.iter().find(|error| message_of(error).is_some());
    with_message.or(errors.first()).copied()
}

/// The error that an event holds, or the event itself if it is one. Each server has its own place for it.
fn error_in(event: &Value) -> Option<&Value> {
    let choice = &event["choices"][0];
    for error in [&event["error"], &event["response"]["error"], &choice["error"], &event["detail"]] {
        let is_unset = error.is_null() || *error == false || *error == "";
        if !is_unset {
            return Some(error);
        }
    }

    let is_marked_as_error = [&event["type"], &event["object"], &event["status"], &choice["finish_reason"]]
        .into_iter()
        .any(|mark| matches!(mark.as_str(), Some("error" | "failed" | "response.failed")));
    // Some servers send an error as just `{"message": "…"}`.
    let is_bare_message = event["message"].is_string() && !is_final_answer(event);
    if is_marked_as_error || is_bare_message { Some(event) } else { None }
}

/// An error is either an object with a `message`, or just a string.
fn message_of(error: &Value) -> Option<&str> {
    error["message"].as_str().or(error.as_str())
}

/// Whether an event is a model's whole reply, or the last event of its stream. A reply that ran into the
/// output cap counts too.
fn is_final_answer(event: &Value) -> bool {
    let choice = &event["choices"][0];
    if choice["finish_reason"].is_string() {
        return true;
    }
    let is_unfinished_chunk = choice.get("delta").is_some() || event["object"] == "chat.completion.chunk";
    if is_unfinished_chunk {
        return false;
    }

    let is_named_as_reply = matches!(event["object"].as_str(), Some("chat.completion" | "response"));
    let is_shaped_like_reply = event["choices"].is_array() || event["output"].is_array();
    let ends_responses_stream =
        matches!(event["type"].as_str(), Some("response.completed" | "response.incomplete"));
    is_named_as_reply || is_shaped_like_reply || ends_responses_stream
}

/// Whether a model answered to the end.
fn has_whole_answer(body: &str, events: &[Value]) -> bool {
    let is_stream = data_lines(body).next().is_some();
    let has_done_line = data_lines(body).any(|data| data == "[DONE]");

    for event in events {
        // Azure opens a stream with a chunk that has no choices, before the model has seen the request.
        let is_opening_chunk = is_stream && event["choices"].as_array().is_some_and(Vec::is_empty);
        if is_opening_chunk {
            continue;
        }
        // `[DONE]` is enough to end a stream on Chat Completions, but not one on Responses.
        let is_responses_event = event.get("response").is_some();
        if is_final_answer(event) || (has_done_line && !is_responses_event) {
            return true;
        }
    }
    false
}
