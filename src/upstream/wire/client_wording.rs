//! The sentences that say why Eigent's client library fails or drops an effort, and what to do about it. That
//! library is CAMEL, which has a client for each platform. One such sentence is "The client for mistral takes
//! no effort."
//!
//! The sentences hold the user's names and keys as typed, so they must be masked before they are shown.

use serde_json::json;

use super::entry::ClientTrouble;
use super::outcome::EffortOutcome;
use crate::base::text::join;
use crate::upstream::camel::{self, ClientFailure, ClientResult, Endpoint};
use crate::upstream::eigent::request::BuiltRequest;
use crate::upstream::eigent::{Transport, names};
use crate::upstream::platforms::{Client, nearest_platform};

/// Why the client fails, drops the effort, or can't be predicted. It is `None` if nothing is wrong. `built`
/// is the request that Eigent hands to the client.
pub fn client_reason(built: &BuiltRequest, client_result: &ClientResult) -> Option<String> {
    let platform = &built.capability.scope.platform;
    match client_result {
        ClientResult::Fails(failure) => Some(why_client_fails(platform, built.capability.transport, failure)),
        ClientResult::NotEstablished => Some(why_not_established(platform)),
        ClientResult::Sent(_)
            if EffortOutcome::without_task_effort(built, client_result) == EffortOutcome::Dropped =>
        {
            Some(why_effort_is_dropped(platform))
        }
        ClientResult::Sent(_) => None,
    }
}

impl ClientTrouble {
    /// Explains the trouble. `platform` is the entry's normalised platform.
    pub fn reason(&self, platform: &str) -> String {
        match self {
            Self::UnknownPlatform { nearest } => unknown_platform_message(platform, *nearest),
            Self::Fails { transport, failure, .. } => why_client_fails(platform, *transport, failure),
            Self::EffortDropped { .. } => why_effort_is_dropped(platform),
        }
    }
}

fn why_client_fails(platform: &str, transport: Transport, failure: &ClientFailure) -> String {
    if let ClientFailure::UnknownPlatform(typed) = failure {
        return unknown_platform_message(typed, nearest_platform(typed));
    }
    if transport == Transport::Responses && !Client::of_platform(platform).has_responses() {
        return format!("The client for {platform} has no Responses.");
    }
    // `api_mode` is the argument with which Eigent asks a client for Chat Completions or Responses.
    if matches!(failure, ClientFailure::ApiMode { .. }) {
        return format!("The client for {platform} takes no api_mode, whatever its value.");
    }

    let keys = failure.failing_keys();
    if keys == ["reasoning_effort"] {
        return format!("The client for {platform} takes no effort.");
    }
    format!("The client for {platform} doesn't take {} on {}.", join(keys), transport.label())
}

fn unknown_platform_message(platform: &str, nearest: Option<&str>) -> String {
    let mut message = format!("Eigent has no client for the platform \"{platform}\".");
    if let Some(nearest) = nearest {
        message.push_str(&format!(" Did you mean {nearest}?"));
    }
    message
}

fn why_not_established(platform: &str) -> String {
    let version = camel::VERSION;
    let mut message =
        format!("What the client for {platform} does with a request isn't established for CAMEL {version}.");
    if platform == "litellm" {
        message.push_str(" For a LiteLLM proxy, use the platform openai-compatible-model.");
    }
    message
}

/// Only two clients drop an effort: the one for Bedrock's Converse API, and Anthropic's.
fn why_effort_is_dropped(platform: &str) -> String {
    if Client::of_platform(platform) == Client::Converse {
        let endpoint = Endpoint::Converse.label();
        format!(
            "The client for {platform} calls {endpoint}, \
             and passes an effort on only when the transport is chat_completions."
        )
    } else {
        let endpoint = Endpoint::Messages.label();
        format!("The client for {platform} calls {endpoint}, and leaves Eigent's effort out.")
    }
}

/// On a platform where no entry can get an effort sent, says why and what to do instead.
pub fn why_no_entry_helps(platform: &str) -> Option<&'static str> {
    match Client::of_platform(&names::normalise(platform)) {
        Client::Anthropic => Some(
            "No entry can set an effort on anthropic, because its client leaves Eigent's effort out. \
             Set output_config in the model's Model Parameters instead.",
        ),
        Client::Mistral => Some(
            "No entry can help on mistral: a registered model always gets an effort, \
             and its client fails on any. \
             Leave the model unregistered, and it runs at Mistral's own default \
             (on Eigent 1.0.5, with the task's effort at Default).",
        ),
        _ => None,
    }
}

/// The JSON that sets Claude's effort on `anthropic`, for the Model Parameters box in Eigent's settings.
pub fn claude_parameters(effort: &str) -> String {
    let quoted_effort = json!(effort);
    format!(r#"{{"output_config": {{"effort": {quoted_effort}}}}}"#)
}
