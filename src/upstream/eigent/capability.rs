//! A model's capability: the efforts that Eigent believes it takes, and its *transport*, the API that carries
//! its requests.
//!
//! The digest is a hash of the capability. A task stores the digest, and resumes only if the digest is still
//! the same. So the JSON that is hashed here has to match Eigent's byte for byte.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use sha2::{Digest, Sha256};

use super::{Effort, Entry, Mapping, PLACEHOLDER_REVISION, Scope, Transport};

/// Where a capability comes from. The variants are in the order in which Eigent tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum CapabilitySource {
    /// The request carries an entry of its own.
    #[serde(rename = "provider_override")]
    Override,
    /// The request signs in with a Codex subscription.
    #[serde(rename = "codex_subscription")]
    Codex,
    #[serde(rename = "catalog")]
    Catalog,
    /// The model has no entry, but Eigent knows how its name starts, such as `o3` or `gpt-5`.
    #[serde(rename = "legacy_adapter")]
    Legacy,
    /// Nothing else applies, so the model has no efforts.
    #[serde(rename = "unknown_model")]
    Unknown,
}

impl CapabilitySource {
    pub fn label(self) -> &'static str {
        match self {
            Self::Override => "Override",
            Self::Codex => "Codex subscription",
            Self::Catalog => "Catalog",
            Self::Legacy => "Legacy prefix",
            Self::Unknown => "Unknown model",
        }
    }
}

/// What Eigent has worked out about a model for one request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capability {
    pub source: CapabilitySource,
    /// The platform and the model, trimmed and in lower case.
    pub scope: Scope,
    /// Whether the request came with the Codex `auth_source`, even if an override won.
    pub codex: bool,
    /// The catalog's top-level revision. It is set only if the source is the catalog.
    pub catalog_revision: Option<String>,
    /// The catalog entry or the override, if the source is one of those.
    pub entry: Option<Arc<Entry>>,
    /// The efforts that a user may ask for.
    pub efforts: Vec<Effort>,
    /// The effort that is sent for each of `efforts`.
    pub mapping: Mapping,
    pub default_effort: Effort,
    pub transport: Transport,
}

impl Capability {
    /// The capability of an entry on one transport. Without a catalog's revision, the entry is an override.
    pub fn of_entry(entry: &Arc<Entry>, catalog_revision: Option<&str>, transport: Transport) -> Self {
        Self {
            source: if catalog_revision.is_some() {
                CapabilitySource::Catalog
            } else {
                CapabilitySource::Override
            },
            scope: entry.scope.clone(),
            codex: false,
            catalog_revision: catalog_revision.map(str::to_owned),
            entry: Some(entry.clone()),
            efforts: entry.efforts.clone(),
            mapping: entry.mapping,
            default_effort: entry.default_effort,
            transport,
        }
    }

    /// The request field that carries the effort. An unknown model has none.
    pub fn parameter(&self) -> Option<&'static str> {
        if self.source == CapabilitySource::Unknown { None } else { Some(self.transport.parameter()) }
    }

    /// The JSON text that is hashed for the digest. It has sorted keys and no whitespace.
    pub fn payload(&self) -> String {
        let payload = Payload {
            auth_source: if self.codex { Some("codex_subscription") } else { None },
            catalog_revision: self.catalog_revision.as_deref(),
            default_effort: self.default_effort,
            metadata: self.entry.as_deref().map(EntryPayload::new),
            model_platform: &self.scope.platform,
            model_type: &self.scope.model,
            provider_mapping: AlphabeticalMapping(self.mapping),
            provider_parameter_name: self.parameter(),
            schema_version: 2,
            source: self.source,
            supported_efforts: &self.efforts,
            transport: self.transport,
        };
        // Nothing in the payload can fail to serialise.
        serde_json::to_string(&payload).unwrap_or_default()
    }

    /// `modelcap_` and the payload's SHA-256 in hex. Eigent calls this the capability revision.
    pub fn digest(&self) -> String {
        let mut digest = String::from("modelcap_");
        push_hex(&mut digest, &Sha256::digest(self.payload()));
        digest
    }

    /// Whether the entry's revision is the placeholder, which Modelcap makes up for a built-in entry whose
    /// real revision isn't public. If so, Eigent's own entry has another digest than this one.
    pub fn has_placeholder_revision(&self) -> bool {
        self.entry.as_ref().is_some_and(|entry| entry.revision == PLACEHOLDER_REVISION)
    }
}

/// Appends two lowercase hex digits for each byte.
pub(super) fn push_hex(text: &mut String, bytes: &[u8]) {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    text.reserve(2 * bytes.len());
    for &byte in bytes {
        text.push(char::from(DIGITS[usize::from(byte / 16)]));
        text.push(char::from(DIGITS[usize::from(byte % 16)]));
    }
}

/// The object that is hashed. Eigent sorts its keys, so these fields must stay in alphabetical order.
#[derive(Serialize)]
struct Payload<'a> {
    auth_source: Option<&'a str>,
    catalog_revision: Option<&'a str>,
    default_effort: Effort,
    metadata: Option<EntryPayload<'a>>,
    model_platform: &'a str,
    model_type: &'a str,
    provider_mapping: AlphabeticalMapping,
    provider_parameter_name: Option<&'a str>,
    schema_version: u8,
    source: CapabilitySource,
    supported_efforts: &'a [Effort],
    transport: Transport,
}

/// An entry as it is hashed, with its defaults spelt out. These fields must stay in alphabetical order too.
#[derive(Serialize)]
struct EntryPayload<'a> {
    default_effort: Effort,
    default_transport: Transport,
    model_platform: &'a str,
    model_type: &'a str,
    provider_mapping: AlphabeticalMapping,
    revision: &'a str,
    schema_version: u8,
    supported_efforts: &'a [Effort],
    tools_transport: Option<Transport>,
    transport_parameters: BTreeMap<&'a str, &'a str>,
}

impl<'a> EntryPayload<'a> {
    fn new(entry: &'a Entry) -> Self {
        let transport_parameters = entry
            .transports
            .iter()
            .map(|transport| (transport.as_str(), transport.parameter()))
            .collect();
        Self {
            default_effort: entry.default_effort,
            default_transport: entry.default_transport,
            model_platform: &entry.platform,
            model_type: &entry.model,
            provider_mapping: AlphabeticalMapping(entry.mapping),
            revision: &entry.revision,
            schema_version: 1,
            supported_efforts: &entry.efforts,
            tools_transport: entry.tools_transport,
            transport_parameters,
        }
    }
}

/// Serialises a mapping with its keys in alphabetical order: high, low, max, medium, xhigh.
struct AlphabeticalMapping(Mapping);

impl Serialize for AlphabeticalMapping {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(mapping) = self;
        let mut efforts = Effort::ALL;
        efforts.sort_by_key(|effort| effort.as_str());

        let pairs = efforts
            .into_iter()
            .filter_map(|asked| mapping.get(asked).map(|sent| (asked, sent)));
        serializer.collect_map(pairs)
    }
}
