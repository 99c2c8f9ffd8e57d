//! Why Verify can't send its test requests to the deployment that the user has typed in.

/// Why a deployment can't be asked. No message repeats the URL, because it may hold a key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TargetError {
    /// No entry gets an effort through this platform's client. The text says why, and what to do.
    #[error("Verify can't help on this platform. {0}")]
    NoEntryHelps(&'static str),
    #[error(
        "Verify can't help on aws-bedrock-converse: its client calls Bedrock's Converse API with signed \
         requests, and Verify speaks only Chat Completions and Responses."
    )]
    Converse,
    #[error(
        "Verify can't help on this platform: what its client sends isn't established. \
         For a gateway such as LiteLLM, use openai-compatible-model."
    )]
    NotEstablished,
    #[error("Eigent has no client for this platform, so every task on it fails.{}", did_you_mean(*nearest))]
    UnknownPlatform { nearest: Option<&'static str> },
    #[error("Give the model's name as Eigent's settings have it: at most 256 characters, and no key.")]
    Model,
    #[error("The URL must start with https:// or http://, followed by a host name or an address.")]
    Url,
    #[error(
        "The URL must have no user, password, query or fragment. The key and the API version are given apart."
    )]
    UrlExtras,
    #[error("The API version is a date such as 2025-03-01-preview, or v1. The key has a field of its own.")]
    ApiVersion,
    #[error("Plain http would carry the key to another machine unencrypted.")]
    PlainHttp,
}

impl TargetError {
    /// Whether the platform or the model is at fault, so that no other address would help.
    pub fn no_address_helps(&self) -> bool {
        !matches!(self, Self::Url | Self::UrlExtras | Self::ApiVersion | Self::PlainHttp)
    }
}

fn did_you_mean(platform: Option<&str>) -> String {
    match platform {
        Some(platform) => format!(" Did you mean {platform}?"),
        None => String::new(),
    }
}
