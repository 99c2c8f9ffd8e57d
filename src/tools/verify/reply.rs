//! What one reply means.

use std::time::Duration;

use serde_json::{Value, json};

use crate::tools::explain::{self, OtherTopic, Refusal};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Reply {
    pub status: u16,
    pub retry_after: Option<Duration>,
    pub body: String,
}

/// Why there is no whole reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkFailure {
    UnknownHost,
    NoConnection,
    Proxy,
    ProxyWantsPassword,
    UnusableProxy,
    Tls(TlsFault),
    Timeout,
    TooLarge,
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TlsFault {
    /// The server presents an authority's own certificate, as `openssl req -x509` makes them.
    AuthorityAsServer,
    UnknownIssuer,
    OtherName,
    Expired,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyMeaning {
    Accepted,
    EffortRefused,
    EffortFieldRefused,
    ToolsRefused,
    /// This counts against a transport only if the other one works: a wrong URL looks the same.
    NotServed,
    OldApiVersion,
    OutputCap,
    /// A gateway has made the effort a thinking budget, which the cap must exceed.
    CapBelowBudget,
    /// The server will not keep a response, or does not have the one that was named.
    NotStored,
    /// A rejection in words that name no cause. Only a comparison with other requests shows what it is about.
    OtherComplaint,
    Unauthorized,
    RateLimited,
    ServerError,
    Redirect,
    /// A success that is no model's answer, such as a sign-in page.
    NoAnswer,
    Failed(NetworkFailure),
}

impl ReplyMeaning {
    /// Whether a model, or its gateway, looked at the request.
    pub(super) fn is_conclusive(self) -> bool {
        matches!(self, Self::Accepted | Self::EffortRefused | Self::EffortFieldRefused | Self::ToolsRefused)
    }

    /// The request was turned away, and the reply alone doesn't show that an effort or a tool is the reason.
    pub(super) fn is_open_rejection(self) -> bool {
        matches!(self, Self::OtherComplaint | Self::NotServed | Self::NotStored)
    }
}

/// What a second turn needs of an answer on Responses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Answered {
    pub id: Option<String>,
    pub input_tokens: Option<u64>,
    /// The ids of its tool calls.
    pub calls: Vec<String>,
}

impl Reply {
    pub fn answered(&self) -> Answered {
        let events = events(&self.body);
        let mut responses = events.iter().rev().map(|event| event.get("response").unwrap_or(event));
        let Some(response) = responses.find(|it| it["id"].is_string()) else { return Answered::default() };
        let calls = response["output"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|item| item["type"] == "function_call");
        Answered {
            id: response["id"].as_str().map(str::to_owned),
            input_tokens: response["usage"]["input_tokens"].as_u64().filter(|&tokens| tokens > 0),
            calls: calls.filter_map(|call| Some(call["call_id"].as_str()?.to_owned())).collect(),
        }
    }

    /// The reading, and the endpoint's own words for an error. They may hold the key.
    pub fn read(&self) -> (ReplyMeaning, Option<String>) {
        let events = events(&self.body);
        // A stream may fail without a word, and give the reason in its next event.
        let error = events
            .iter()
            .filter_map(error_in)
            .min_by_key(|error| !error["message"].is_string() && !error.is_string());
        let reading = match (self.status, error) {
            // Such a reply is where endpoints repeat the key, and its status says all.
            (401 | 403, _) => return (ReplyMeaning::Unauthorized, None),
            (300..=399, _) => ReplyMeaning::Redirect,
            (429, _) => ReplyMeaning::RateLimited,
            (200..300, None) if is_whole(&self.body, &events) => ReplyMeaning::Accepted,
            (200..300, None) => ReplyMeaning::NoAnswer,
            (200..300, Some(error)) => complaint(status_of(error).unwrap_or(self.status), &error.to_string()),
            (408 | 500 | 502.., _) => ReplyMeaning::ServerError,
            _ => complaint(self.status, &self.body),
        };
        let is_text = events.is_empty() && !self.body.trim_start().starts_with('<');
        let words = error.map(words_of).or_else(|| is_text.then(|| self.body.clone()));
        (reading, words.filter(|words| !words.trim().is_empty()))
    }
}

/// An error inside a success may still say that the request was at fault.
fn status_of(error: &Value) -> Option<u16> {
    let marks = [&error["type"], &error["code"]];
    marks
        .iter()
        .any(|mark| **mark == "invalid_request_error" || **mark == 400 || **mark == "400")
        .then_some(400)
}

fn complaint(status: u16, body: &str) -> ReplyMeaning {
    match explain::refusal(status, body) {
        Refusal::EffortValue { .. } => ReplyMeaning::EffortRefused,
        Refusal::EffortField => ReplyMeaning::EffortFieldRefused,
        Refusal::ToolsOnTransport => ReplyMeaning::ToolsRefused,
        Refusal::Transport => ReplyMeaning::NotServed,
        Refusal::ApiVersion => ReplyMeaning::OldApiVersion,
        Refusal::OutputCap => ReplyMeaning::OutputCap,
        Refusal::CapBelowBudget => ReplyMeaning::CapBelowBudget,
        Refusal::NotStored => ReplyMeaning::NotStored,
        // The model ran, so it took the effort.
        Refusal::Overrun => ReplyMeaning::Accepted,
        Refusal::Other(Some(OtherTopic::RateLimit | OtherTopic::Quota)) => ReplyMeaning::RateLimited,
        Refusal::Other(_) if matches!(status, 404 | 405 | 501) => ReplyMeaning::NotServed,
        // A server that starts to answer has taken the request, so whatever ends it early may pass.
        Refusal::Other(_) if status < 300 => ReplyMeaning::ServerError,
        Refusal::Other(Some(OtherTopic::Server | OtherTopic::Network)) => ReplyMeaning::ServerError,
        Refusal::Other(_) => ReplyMeaning::OtherComplaint,
    }
}

fn data_lines(body: &str) -> impl Iterator<Item = &str> {
    body.lines().filter_map(|line| line.strip_prefix("data:")).map(str::trim)
}

/// The one JSON value of a reply, or each of a stream's. Some servers stream without being asked.
fn events(body: &str) -> Vec<Value> {
    match serde_json::from_str(body) {
        Ok(Value::Array(items)) => items,
        Ok(value) => vec![value],
        Err(_) => {
            let parsed = |data| serde_json::from_str(data).ok();
            // A named error event need not say so again in its data.
            let named = ["event: error", "event:error"]
                .iter()
                .find_map(|name| data_lines(body.split_once(name)?.1).next());
            let named = named.map(|data| json!({"error": parsed(data).unwrap_or_else(|| json!(data))}));
            data_lines(body).filter_map(parsed).chain(named).collect()
        }
    }
}

fn error_in(event: &Value) -> Option<&Value> {
    let nested =
        [&event["error"], &event["response"]["error"], &event["choices"][0]["error"], &event["detail"]];
    let is_error =
        [&event["type"], &event["object"], &event["status"], &event["choices"][0]["finish_reason"]]
            .iter()
            .any(|word| matches!(word.as_str(), Some("error" | "failed" | "response.failed")));
    let is_bare_message = event["message"].is_string() && !is_answer(event);
    let is_set = |error: &&Value| !(error.is_null() || **error == false || **error == "");
    nested
        .into_iter()
        .find(is_set)
        .or((is_error || is_bare_message).then_some(event))
}

fn words_of(error: &Value) -> String {
    error["message"]
        .as_str()
        .or(error.as_str())
        .map_or_else(|| error.to_string(), str::to_owned)
}

/// A whole reply, or a stream's last event. Running into the cap is an answer too.
fn is_answer(event: &Value) -> bool {
    let choice = &event["choices"][0];
    match event["object"].as_str() {
        _ if choice["finish_reason"].is_string() => true,
        _ if choice.get("delta").is_some() => false,
        Some("chat.completion.chunk") => false,
        Some("chat.completion" | "response") => true,
        _ if event["choices"].is_array() || event["output"].is_array() => true,
        _ => matches!(event["type"].as_str(), Some("response.completed" | "response.incomplete")),
    }
}

fn is_whole(body: &str, events: &[Value]) -> bool {
    let is_stream = data_lines(body).next().is_some();
    // Azure opens a stream with such a chunk, before the model has seen the request.
    let is_opening = |event: &Value| is_stream && event["choices"].as_array().is_some_and(Vec::is_empty);
    let is_done = data_lines(body).any(|data| data == "[DONE]");
    events
        .iter()
        .filter(|event| !is_opening(event))
        .any(|event| is_answer(event) || (is_done && event.get("response").is_none()))
}
