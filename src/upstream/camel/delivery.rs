//! The rules by which CAMEL, the Python library that sends Eigent's requests, turns the configuration that
//! Eigent built into a request. CAMEL has a *client* for each platform.
//!
//! Most clients pass each top-level key of the configuration to an SDK function as an argument, so a key that
//! the function lacks, such as `seed` on Responses, fails the call. The clients for Anthropic and for AWS
//! Bedrock's Converse API pick the keys that they know, and silently drop the rest.

use serde_json::{Map, Value};

use super::client::Api;
use super::endpoint::Endpoint;
use super::failure::{ClientFailure, RESPONSE_FORMAT};
use super::keys;
use super::outcome::{ClientResult, RenamedKey, SentEffort, SentRequest};
use crate::upstream::platforms::Client;

/// The settings that Eigent builds for a model's requests, such as `reasoning_effort` and `temperature`.
type Config = Map<String, Value>;

/// What Eigent gives to CAMEL.
#[derive(Clone, Copy, Debug)]
pub struct ClientInput<'a> {
    /// The platform after Eigent has replaced an alias, with its case and padding as typed.
    pub platform: &'a str,
    pub model: &'a str,
    /// The API that Eigent asks the client's constructor for, if it names one.
    pub api_mode: Option<Api>,
    pub config: &'a Config,
}

/// Works out what the platform's client does with the request.
pub fn deliver(input: &ClientInput) -> ClientResult {
    let client = Client::of_platform(input.platform);
    if client == Client::Unknown {
        return ClientResult::Fails(ClientFailure::UnknownPlatform(input.platform.to_owned()));
    }
    let api = input.api_mode.unwrap_or(Api::Chat);
    // The endpoint is the API that the client really calls, which may not be the one that Eigent asked for.
    // CAMEL has some clients whose behaviour we haven't established.
    let Some(endpoint) = Endpoint::called_by(client, api) else {
        return ClientResult::NotEstablished;
    };
    if input.api_mode.is_some()
        && let Some(class) = client.class_that_rejects_api_mode()
    {
        return ClientResult::Fails(ClientFailure::ApiMode { class });
    }
    call_endpoint(input, client, endpoint)
}

/// Works out what a client that was built without an error sends when it is called.
fn call_endpoint(input: &ClientInput, client: Client, endpoint: Endpoint) -> ClientResult {
    let mut request = SentRequest {
        endpoint,
        effort: sent_effort(endpoint, input.config),
        dropped: Vec::new(),
        renamed: Vec::new(),
        untried: Vec::new(),
        stored_by_default: endpoint == Endpoint::Responses && !input.config.contains_key("store"),
    };
    let mut failing_keys = Vec::new();
    for (key, value) in input.config {
        match treatment(client, endpoint, input.model, key, value) {
            Treatment::Passed => {}
            Treatment::Renamed(renamed) => request.renamed.push(renamed),
            Treatment::Dropped => request.dropped.push(key.clone()),
            Treatment::Untried => request.untried.push(key.clone()),
            Treatment::Fails => failing_keys.push(key.clone()),
        }
    }

    // Eigent adds its system prompt as `instructions` to every configuration that it builds for Responses.
    // Some clients call Chat Completions although they were asked for Responses, and there that key fails the
    // call.
    let ignores_responses = input.api_mode == Some(Api::Responses) && endpoint == Endpoint::ChatCompletions;
    if ignores_responses && failing_keys.is_empty() {
        failing_keys.push("instructions".to_owned());
    }
    if !failing_keys.is_empty() {
        return ClientResult::Fails(call_failure(client, endpoint, failing_keys));
    }

    request.dropped.sort();
    ClientResult::Sent(request)
}

/// The error that Python raises first. `failing_keys` must not be empty.
fn call_failure(client: Client, endpoint: Endpoint, mut failing_keys: Vec<String>) -> ClientFailure {
    if let Some(index) = failing_keys.iter().position(|key| key == RESPONSE_FORMAT) {
        failing_keys.remove(index);
        return ClientFailure::ResponseFormat { others: failing_keys };
    }
    let function = match (client, endpoint) {
        (Client::Mistral, _) => "Chat.complete",
        (_, Endpoint::Responses) => "AsyncResponses.create",
        _ => "AsyncCompletions.create",
    };
    let key = failing_keys.remove(0);
    ClientFailure::Argument { function, key, others: failing_keys }
}

/// What a client does with one top-level key of the configuration.
enum Treatment {
    Passed,
    Renamed(RenamedKey),
    Dropped,
    /// The key may fail the call, depending on more than the configuration.
    Untried,
    Fails,
}

fn treatment(client: Client, endpoint: Endpoint, model: &str, key: &str, value: &Value) -> Treatment {
    match client {
        Client::Anthropic if keys::ANTHROPIC.contains(&key) => Treatment::Passed,
        Client::Anthropic => Treatment::Dropped,

        Client::Converse if is_sent_to_converse(key, value) => Treatment::Passed,
        Client::Converse => Treatment::Dropped,

        Client::Mistral if keys::MISTRAL.contains(&key) => Treatment::Passed,
        Client::Mistral => Treatment::Fails,

        // The other clients all use OpenAI's SDK. Two of them change some keys first.
        Client::OpenAi if keys::O_SERIES.contains(&model) && keys::REMOVED_FOR_O_SERIES.contains(&key) => {
            Treatment::Dropped
        }
        Client::DeepSeek if key == "thinking" => {
            Treatment::Renamed(RenamedKey { from: "thinking", to: "extra_body.thinking" })
        }
        Client::DeepSeek if model == "deepseek-reasoner" && keys::REMOVED_FOR_REASONER.contains(&key) => {
            Treatment::Dropped
        }
        _ => match endpoint {
            Endpoint::Responses => treatment_on_responses(key, value),
            _ => treatment_on_chat(client, key, value),
        },
    }
}

fn is_sent_to_converse(key: &str, value: &Value) -> bool {
    let is_usable = if key == "stop" { value.is_array() } else { !value.is_null() };
    keys::CONVERSE.contains(&key) && is_usable
}

fn treatment_on_responses(key: &str, value: &Value) -> Treatment {
    if asks_for_structured_output(key, value) {
        Treatment::Fails
    } else if key == "max_tokens" {
        Treatment::Renamed(RenamedKey { from: "max_tokens", to: "max_output_tokens" })
    } else if keys::REMOVED_FOR_RESPONSES.contains(&key) {
        Treatment::Dropped
    } else if keys::OPENAI.contains(&key) || keys::OPENAI_RESPONSES.contains(&key) {
        Treatment::Passed
    } else {
        Treatment::Fails
    }
}

fn treatment_on_chat(client: Client, key: &str, value: &Value) -> Treatment {
    // These clients switch to structured calls, whose success depends on the agent's tools.
    let has_structured_calls =
        matches!(client, Client::OpenAi | Client::Azure | Client::Compatible | Client::AlwaysChat);
    if has_structured_calls && asks_for_structured_output(key, value) {
        Treatment::Untried
    } else if keys::OPENAI.contains(&key) || keys::OPENAI_CHAT.contains(&key) {
        Treatment::Passed
    } else {
        Treatment::Fails
    }
}

fn asks_for_structured_output(key: &str, value: &Value) -> bool {
    key == RESPONSE_FORMAT && value.as_object().is_some_and(|format| !format.is_empty())
}

/// The effort that reaches the endpoint, if the configuration has one where that endpoint expects it.
fn sent_effort(endpoint: Endpoint, config: &Config) -> Option<SentEffort> {
    let effort = match endpoint {
        Endpoint::ChatCompletions | Endpoint::Converse => config.get("reasoning_effort")?,
        Endpoint::Responses => config.get("reasoning")?.get("effort")?,
        Endpoint::Messages => {
            // Anthropic's SDK lets `extra_body` override its own arguments.
            let from_extra_body = config.get("extra_body").and_then(|body| body.get("output_config"));
            let output_config = from_extra_body.or(config.get("output_config"))?;
            output_config.get("effort")?
        }
    };
    Some(SentEffort { field: endpoint.effort_field(), value: effort.as_str()?.to_owned() })
}
