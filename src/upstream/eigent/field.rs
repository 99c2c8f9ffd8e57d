//! The keys of a catalog entry.

/// One of the ten keys of an entry. The variants are in the order that Eigent's built-in catalog uses.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr, strum::EnumString,
)]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    SchemaVersion,
    /// The entry's version, as a name such as `v1`.
    Revision,
    #[strum(serialize = "model_platform")]
    Platform,
    #[strum(serialize = "model_type")]
    Model,
    #[strum(serialize = "supported_efforts")]
    Efforts,
    DefaultEffort,
    /// The effort that is sent to the provider for each supported effort.
    #[strum(serialize = "provider_mapping")]
    Mapping,
    /// The APIs that can carry a request, Chat Completions or Responses, each with its field for the effort.
    #[strum(serialize = "transport_parameters")]
    Transports,
    DefaultTransport,
    /// The API for requests that have tools.
    ToolsTransport,
}

impl Field {
    pub const ALL: [Self; 10] = [
        Self::SchemaVersion,
        Self::Revision,
        Self::Platform,
        Self::Model,
        Self::Efforts,
        Self::DefaultEffort,
        Self::Mapping,
        Self::Transports,
        Self::DefaultTransport,
        Self::ToolsTransport,
    ];

    /// The key as it is written in JSON, such as `model_type`.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn from_key(key: &str) -> Option<Self> {
        key.parse().ok()
    }

    /// Whether Eigent rejects an entry that lacks this key.
    pub fn is_required(self) -> bool {
        !matches!(self, Self::DefaultEffort | Self::DefaultTransport | Self::ToolsTransport)
    }

    /// The most code points that Eigent allows in this field, if it is a text field.
    pub fn max_chars(self) -> usize {
        if self == Self::Model { 256 } else { 128 }
    }
}
