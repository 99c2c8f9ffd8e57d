//! From the configuration that a client is given to the request that it sends.

use serde_json::{Map, Value};

use super::{Api, keys};
use crate::upstream::platforms::Client;

type Config = Map<String, Value>;

const RESPONSE_FORMAT: &str = "response_format";

/// What Eigent gives to CAMEL.
#[derive(Clone, Copy, Debug)]
pub struct Handover<'a> {
    /// After aliasing, with its case and padding as typed.
    pub platform: &'a str,
    pub model: &'a str,
    /// The constructor's argument, if there is one.
    pub api_mode: Option<Api>,
    pub config: &'a Config,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    Sent(SentRequest),
    Fails(ClientFailure),
    NotEstablished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Endpoint {
    ChatCompletions,
    Responses,
    Messages,
    Converse,
}

impl Endpoint {
    pub fn label(self) -> &'static str {
        match self {
            Self::ChatCompletions => "Chat Completions",
            Self::Responses => "Responses",
            Self::Messages => "Messages",
            Self::Converse => "Converse",
        }
    }

    pub fn effort_field(self) -> &'static str {
        match self {
            Self::ChatCompletions => "reasoning_effort",
            Self::Responses => "reasoning.effort",
            Self::Messages => "output_config.effort",
            Self::Converse => "additionalModelRequestFields.reasoning_effort",
        }
    }

    /// The endpoint that a client calls when it is asked for an interface.
    pub fn of(client: Client, api: Api) -> Option<Self> {
        match client {
            Client::Untried | Client::Unknown => None,
            Client::Anthropic => Some(Self::Messages),
            Client::Converse => Some(Self::Converse),
            _ if api == Api::Responses && client.has_responses() => Some(Self::Responses),
            _ => Some(Self::ChatCompletions),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SentEffort {
    pub field: &'static str,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SentRequest {
    pub endpoint: Endpoint,
    pub effort: Option<SentEffort>,
    /// The configuration's keys that are not sent under any name, sorted.
    pub dropped: Vec<String>,
    pub renamed: Vec<Renamed>,
    /// Keys that may fail the call, depending on more than its configuration.
    pub untried: Vec<String>,
    /// The client set `store` to true, because the configuration does not have it.
    pub stored_by_default: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Renamed {
    pub from: &'static str,
    pub to: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Stage {
    /// When the agent's model is made.
    Build,
    Call,
}

/// An error that is raised before anything is sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientFailure {
    UnknownPlatform(String),
    ApiMode {
        class: &'static str,
    },
    /// Python names only the first key that a function lacks; `others` would fail after it.
    Argument {
        function: &'static str,
        key: String,
        others: Vec<String>,
    },
    /// For Responses, the client takes a `response_format` for a Python class, which JSON never is.
    ResponseFormat {
        others: Vec<String>,
    },
}

impl ClientFailure {
    pub fn stage(&self) -> Stage {
        match self {
            Self::UnknownPlatform(_) | Self::ApiMode { .. } => Stage::Build,
            Self::Argument { .. } | Self::ResponseFormat { .. } => Stage::Call,
        }
    }

    /// The last line of the traceback.
    pub fn error(&self) -> String {
        let unexpected = "got an unexpected keyword argument";
        match self {
            Self::UnknownPlatform(name) => format!("ValueError: Unknown model platform: {name}"),
            Self::ApiMode { class } => format!("TypeError: {class}.__init__() {unexpected} 'api_mode'"),
            Self::Argument { function, key, .. } => format!("TypeError: {function}() {unexpected} '{key}'"),
            Self::ResponseFormat { .. } => {
                "AttributeError: 'dict' object has no attribute 'model_json_schema'".to_owned()
            }
        }
    }

    /// Every key of the configuration that fails the call.
    pub fn keys(&self) -> Vec<&str> {
        match self {
            Self::Argument { key, others, .. } => {
                [key].into_iter().chain(others).map(String::as_str).collect()
            }
            Self::ResponseFormat { others } => {
                [RESPONSE_FORMAT].into_iter().chain(others.iter().map(String::as_str)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// What a client does with one top-level key.
#[derive(PartialEq)]
enum Treatment {
    Passed,
    Renamed(Renamed),
    Dropped,
    Untried,
    Raises,
}

pub fn deliver(handover: &Handover) -> Delivery {
    let client = Client::of(handover.platform);
    let api = handover.api_mode.unwrap_or(Api::Chat);
    let Some(endpoint) = Endpoint::of(client, api) else {
        return match client {
            Client::Unknown => Delivery::Fails(ClientFailure::UnknownPlatform(handover.platform.to_owned())),
            _ => Delivery::NotEstablished,
        };
    };
    if let Some(class) = client.rejects_api_mode().filter(|_| handover.api_mode.is_some()) {
        return Delivery::Fails(ClientFailure::ApiMode { class });
    }

    let mut request = SentRequest {
        endpoint,
        effort: effort(endpoint, handover.config),
        dropped: Vec::new(),
        renamed: Vec::new(),
        untried: Vec::new(),
        stored_by_default: endpoint == Endpoint::Responses && !handover.config.contains_key("store"),
    };
    let mut raising = Vec::new();
    for (key, value) in handover.config {
        match treatment(client, endpoint, handover.model, key, value) {
            Treatment::Passed => {}
            Treatment::Renamed(renamed) => request.renamed.push(renamed),
            Treatment::Dropped => request.dropped.push(key.clone()),
            Treatment::Untried => request.untried.push(key.clone()),
            Treatment::Raises => raising.push(key.clone()),
        }
    }
    // Eigent adds its system prompt to every configuration that it builds for Responses.
    if api == Api::Responses && endpoint == Endpoint::ChatCompletions && raising.is_empty() {
        raising.push("instructions".to_owned());
    }
    if raising.is_empty() {
        request.dropped.sort();
        return Delivery::Sent(request);
    }
    Delivery::Fails(raised(client, endpoint, raising))
}

/// `keys` is not empty.
fn raised(client: Client, endpoint: Endpoint, mut keys: Vec<String>) -> ClientFailure {
    if keys.extract_if(.., |key| key == RESPONSE_FORMAT).count() > 0 {
        return ClientFailure::ResponseFormat { others: keys };
    }
    let function = match (client, endpoint) {
        (Client::Mistral, _) => "Chat.complete",
        (_, Endpoint::Responses) => "AsyncResponses.create",
        _ => "AsyncCompletions.create",
    };
    ClientFailure::Argument { function, key: keys.remove(0), others: keys }
}

fn treatment(client: Client, endpoint: Endpoint, model: &str, key: &str, value: &Value) -> Treatment {
    let among = |keys: &[&str]| keys.contains(&key);
    let passed_if = |known: bool, otherwise| if known { Treatment::Passed } else { otherwise };
    let renamed = |from, to| Treatment::Renamed(Renamed { from, to });
    let is_format = key == RESPONSE_FORMAT && value.as_object().is_some_and(|format| !format.is_empty());
    match (client, endpoint) {
        (Client::Anthropic, _) => passed_if(among(keys::ANTHROPIC), Treatment::Dropped),
        (Client::Converse, _) => {
            let is_usable = if key == "stop" { value.is_array() } else { !value.is_null() };
            passed_if(among(keys::CONVERSE) && is_usable, Treatment::Dropped)
        }
        (Client::Mistral, _) => passed_if(among(keys::MISTRAL), Treatment::Raises),
        (Client::OpenAi, _) if keys::O_SERIES.contains(&model) && among(keys::REMOVED_FOR_O_SERIES) => {
            Treatment::Dropped
        }
        (Client::DeepSeek, _) if key == "thinking" => renamed("thinking", "extra_body.thinking"),
        (Client::DeepSeek, _) if model == "deepseek-reasoner" && among(keys::REMOVED_FOR_REASONER) => {
            Treatment::Dropped
        }
        (_, Endpoint::Responses) if is_format => Treatment::Raises,
        // It switches these clients to structured calls, whose success depends on the agent's tools.
        (Client::OpenAi | Client::Azure | Client::Compatible | Client::AlwaysChat, _) if is_format => {
            Treatment::Untried
        }
        (_, Endpoint::Responses) if key == "max_tokens" => renamed("max_tokens", "max_output_tokens"),
        (_, Endpoint::Responses) if among(keys::REMOVED_FOR_RESPONSES) => Treatment::Dropped,
        (_, Endpoint::Responses) => {
            passed_if(among(keys::OPENAI) || among(keys::OPENAI_RESPONSES), Treatment::Raises)
        }
        _ => passed_if(among(keys::OPENAI) || among(keys::OPENAI_CHAT), Treatment::Raises),
    }
}

fn effort(endpoint: Endpoint, config: &Config) -> Option<SentEffort> {
    let value = match endpoint {
        Endpoint::ChatCompletions | Endpoint::Converse => config.get("reasoning_effort"),
        Endpoint::Responses => config.get("reasoning")?.get("effort"),
        // The SDK lays `extra_body` over its own arguments.
        Endpoint::Messages => {
            let inner = config.get("extra_body").and_then(|body| body.get("output_config"));
            inner.or(config.get("output_config"))?.get("effort")
        }
    };
    Some(SentEffort { field: endpoint.effort_field(), value: value?.as_str()?.to_owned() })
}
