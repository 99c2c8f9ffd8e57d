//! The two APIs that can carry a request, and the field in which each of them takes the effort.

use super::word_enum::word_enum;

word_enum! {
    /// The provider API that carries a request.
    pub enum Transport {
        Chat = "chat_completions",
        Responses = "responses",
    }
}

word_enum! {
    /// The request field that carries an effort.
    pub enum EffortParameter {
        Flat = "reasoning_effort",
        Nested = "reasoning.effort",
    }
}

impl Transport {
    /// The name of the field that carries the effort. Eigent allows no other name for this transport.
    pub fn parameter(self) -> &'static str {
        match self {
            Self::Chat => EffortParameter::Flat.as_str(),
            Self::Responses => EffortParameter::Nested.as_str(),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Chat => "Chat Completions",
            Self::Responses => "Responses",
        }
    }
}
