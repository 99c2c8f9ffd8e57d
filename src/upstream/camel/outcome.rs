//! Describes what one of CAMEL's clients does with the configuration that Eigent gives it: the request that
//! it sends, or the error that it raises. CAMEL is the Python library through which Eigent calls providers,
//! and the configuration is a JSON object of a request's settings, such as `temperature`.

use super::endpoint::Endpoint;
use super::failure::ClientFailure;

/// What becomes of a request in the client.
#[derive(Clone, Debug, PartialEq)]
pub enum ClientResult {
    Sent(SentRequest),
    Fails(ClientFailure),
    /// CAMEL has a client for the platform, but we don't know what it does.
    NotEstablished,
}

/// A request that the client sends, and how it differs from the configuration that Eigent built.
#[derive(Clone, Debug, PartialEq)]
pub struct SentRequest {
    /// The provider's API that is called, such as Responses.
    pub endpoint: Endpoint,
    /// The effort that reaches the provider, if any does.
    pub effort: Option<SentEffort>,
    /// The configuration's keys that aren't sent under any name, sorted.
    pub dropped: Vec<String>,
    pub renamed: Vec<RenamedKey>,
    /// The keys that may fail the call, depending on more than the configuration. A key that asks for
    /// structured output is an example.
    pub untried: Vec<String>,
    /// Whether the client set `store` to true because the configuration doesn't have that key.
    pub stored_by_default: bool,
}

/// An effort as it stands in the body of a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SentEffort {
    /// The path of its field, such as `reasoning.effort`.
    pub field: &'static str,
    pub value: String,
}

/// A key of the configuration that the client sends under another name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenamedKey {
    pub from: &'static str,
    pub to: &'static str,
}
