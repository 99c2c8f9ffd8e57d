//! The providers' APIs that CAMEL's clients call. CAMEL is the Python library that sends Eigent's requests,
//! and it picks a client by platform. The API that a client calls isn't always the `Api` that Eigent asked
//! for.

use super::client::Api;
use crate::upstream::platforms::Client;

/// The provider's API that a request really goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Endpoint {
    ChatCompletions,
    Responses,
    /// Anthropic's API.
    Messages,
    /// The API of AWS Bedrock.
    Converse,
}

impl Endpoint {
    /// The endpoint that a client calls when it is asked for `api`. `None` if we haven't seen what the client
    /// sends (`Untried`), or if CAMEL has no client for the platform (`Unknown`).
    pub fn called_by(client: Client, api: Api) -> Option<Self> {
        match client {
            Client::Untried | Client::Unknown => None,
            Client::Anthropic => Some(Self::Messages),
            Client::Converse => Some(Self::Converse),
            _ => {
                let calls_responses = api == Api::Responses && client.has_responses();
                Some(if calls_responses { Self::Responses } else { Self::ChatCompletions })
            }
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::ChatCompletions => "Chat Completions",
            Self::Responses => "Responses",
            Self::Messages => "Messages",
            Self::Converse => "Converse",
        }
    }

    /// The path of the field that carries the effort in a request's body.
    pub fn effort_field(self) -> &'static str {
        match self {
            Self::ChatCompletions => "reasoning_effort",
            Self::Responses => "reasoning.effort",
            Self::Messages => "output_config.effort",
            Self::Converse => "additionalModelRequestFields.reasoning_effort",
        }
    }
}
