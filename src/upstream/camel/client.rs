//! What each of CAMEL's clients can be asked for.

use crate::upstream::platforms::Client;

/// The OpenAI-style interface that Eigent asks a client for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    Chat,
    Responses,
}

impl Client {
    /// Whether asking it for Responses leads to a call of Responses.
    pub fn has_responses(self) -> bool {
        matches!(self, Self::OpenAi | Self::Azure | Self::Compatible)
    }

    /// The class whose constructor ends up with an `api_mode` that it does not take.
    pub(super) fn rejects_api_mode(self) -> Option<&'static str> {
        match self {
            Self::ChatOnly => Some("OpenAI"),
            Self::Anthropic => Some("Anthropic"),
            Self::Mistral => Some("BaseModelBackend"),
            _ => None,
        }
    }
}
