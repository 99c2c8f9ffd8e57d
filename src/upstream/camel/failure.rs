//! The Python errors that one of CAMEL's clients raises before anything is sent to the provider.
//!
//! CAMEL is the Python library that sends Eigent's requests, with one client for each platform. The
//! *configuration* is the dictionary of request parameters that Eigent gives a client.

/// The key of a configuration that asks for structured output.
pub(super) const RESPONSE_FORMAT: &str = "response_format";

/// When a client fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum FailureStage {
    /// When the agent's model is made.
    Build,
    /// When the model is called.
    Call,
}

/// An error that is raised before anything is sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClientFailure {
    /// CAMEL has no client for the platform of this name.
    UnknownPlatform(String),
    /// The constructor of a Python class was given an `api_mode` (the choice of API), which it doesn't take.
    ApiMode { class: &'static str },
    /// A key of the configuration was passed to an SDK function that has no such argument.
    Argument {
        function: &'static str,
        /// The first such key, which is the only one that Python names.
        key: String,
        /// The keys that would fail after that one.
        others: Vec<String>,
    },
    /// On the Responses API, the client treats `response_format` as a Python class, which JSON never is.
    ResponseFormat {
        /// The keys that would fail after `response_format`.
        others: Vec<String>,
    },
}

impl ClientFailure {
    pub fn stage(&self) -> FailureStage {
        match self {
            Self::UnknownPlatform(_) | Self::ApiMode { .. } => FailureStage::Build,
            Self::Argument { .. } | Self::ResponseFormat { .. } => FailureStage::Call,
        }
    }

    /// The last line of Python's traceback.
    pub fn python_error(&self) -> String {
        const UNEXPECTED: &str = "got an unexpected keyword argument";
        match self {
            Self::UnknownPlatform(name) => format!("ValueError: Unknown model platform: {name}"),
            Self::ApiMode { class } => format!("TypeError: {class}.__init__() {UNEXPECTED} 'api_mode'"),
            Self::Argument { function, key, .. } => format!("TypeError: {function}() {UNEXPECTED} '{key}'"),
            Self::ResponseFormat { .. } => {
                "AttributeError: 'dict' object has no attribute 'model_json_schema'".to_owned()
            }
        }
    }

    /// Every key of the configuration that fails the call, starting with the one that raises this error.
    pub fn failing_keys(&self) -> Vec<&str> {
        let (first, others) = match self {
            Self::Argument { key, others, .. } => (key.as_str(), others),
            Self::ResponseFormat { others } => (RESPONSE_FORMAT, others),
            Self::UnknownPlatform(_) | Self::ApiMode { .. } => return Vec::new(),
        };
        let mut keys = vec![first];
        keys.extend(others.iter().map(String::as_str));
        keys
    }
}
