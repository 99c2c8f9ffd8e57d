//! Says which of CAMEL's clients can be asked for which API. Eigent asks by passing the argument `api_mode`
//! to the client's constructor.

use crate::upstream::platforms::Client;

/// The OpenAI-style API that Eigent asks a client for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    /// Chat Completions.
    Chat,
    Responses,
}

impl Client {
    /// Whether this client really calls Responses when it is asked to.
    pub fn has_responses(self) -> bool {
        matches!(self, Self::OpenAi | Self::Azure | Self::Compatible)
    }

    /// If this client fails on any `api_mode`, the Python class whose constructor is given it and doesn't
    /// take it.
    pub(super) fn class_that_rejects_api_mode(self) -> Option<&'static str> {
        match self {
            Self::ChatOnly => Some("OpenAI"),
            Self::Anthropic => Some("Anthropic"),
            Self::Mistral => Some("BaseModelBackend"),
            _ => None,
        }
    }
}
