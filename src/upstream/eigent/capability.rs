//! What a model resolves to, and its digest.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use sha2::{Digest, Sha256};

use super::{Effort, Entry, Mapping, Scope, Transport, UNCONFIRMED_REVISION};

/// Where a capability comes from, in the order that Eigent tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Source {
    #[serde(rename = "provider_override")]
    Override,
    #[serde(rename = "codex_subscription")]
    Codex,
    #[serde(rename = "catalog")]
    Catalog,
    #[serde(rename = "legacy_adapter")]
    Legacy,
    #[serde(rename = "unknown_model")]
    Unknown,
}

impl Source {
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capability {
    pub source: Source,
    pub scope: Scope,
    /// Whether the request came with the Codex `auth_source`, even if an override won.
    pub codex: bool,
    /// Set for the catalog source only.
    pub catalog_revision: Option<String>,
    /// The catalog entry or the override.
    pub entry: Option<Arc<Entry>>,
    pub efforts: Vec<Effort>,
    pub mapping: Mapping,
    pub default_effort: Effort,
    pub transport: Transport,
}

impl Capability {
    /// An entry on one transport: in a catalog with the given revision, or else as an override.
    pub fn of_entry(entry: &Arc<Entry>, catalog_revision: Option<&str>, transport: Transport) -> Self {
        Self {
            source: if catalog_revision.is_some() { Source::Catalog } else { Source::Override },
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

    /// The request field for the effort. An unknown model has none.
    pub fn parameter(&self) -> Option<&'static str> {
        (self.source != Source::Unknown).then(|| self.transport.parameter())
    }

    /// The canonical JSON that is hashed.
    pub fn payload(&self) -> String {
        let payload = Payload {
            auth_source: self.codex.then_some("codex_subscription"),
            catalog_revision: self.catalog_revision.as_deref(),
            default_effort: self.default_effort,
            metadata: self.entry.as_deref().map(Metadata::of),
            model_platform: &self.scope.platform,
            model_type: &self.scope.model,
            provider_mapping: ByName(self.mapping),
            provider_parameter_name: self.parameter(),
            schema_version: 2,
            source: self.source,
            supported_efforts: &self.efforts,
            transport: self.transport,
        };
        // Nothing in it can fail to serialise.
        serde_json::to_string(&payload).unwrap_or_default()
    }

    /// Eigent calls this the capability revision.
    pub fn digest(&self) -> String {
        let hash: [u8; 32] = Sha256::digest(self.payload()).into();
        let half = |bytes: &[u8]| bytes.try_into().map_or(0, u128::from_be_bytes);
        format!("modelcap_{:032x}{:032x}", half(&hash[..16]), half(&hash[16..]))
    }

    /// True if the digest rests on a stand-in revision, so that Eigent's own differs.
    pub fn is_unconfirmed(&self) -> bool {
        self.entry.as_ref().is_some_and(|entry| entry.revision == UNCONFIRMED_REVISION)
    }
}

/// The canonical form sorts its keys, so these fields must stay in alphabetical order.
#[derive(Serialize)]
struct Payload<'a> {
    auth_source: Option<&'a str>,
    catalog_revision: Option<&'a str>,
    default_effort: Effort,
    metadata: Option<Metadata<'a>>,
    model_platform: &'a str,
    model_type: &'a str,
    provider_mapping: ByName,
    provider_parameter_name: Option<&'a str>,
    schema_version: u8,
    source: Source,
    supported_efforts: &'a [Effort],
    transport: Transport,
}

/// An entry with its defaults spelt out, in alphabetical order too.
#[derive(Serialize)]
struct Metadata<'a> {
    default_effort: Effort,
    default_transport: Transport,
    model_platform: &'a str,
    model_type: &'a str,
    provider_mapping: ByName,
    revision: &'a str,
    schema_version: u8,
    supported_efforts: &'a [Effort],
    tools_transport: Option<Transport>,
    transport_parameters: BTreeMap<&'a str, &'a str>,
}

impl<'a> Metadata<'a> {
    fn of(entry: &'a Entry) -> Self {
        Self {
            default_effort: entry.default_effort,
            default_transport: entry.default_transport,
            model_platform: &entry.platform,
            model_type: &entry.model,
            provider_mapping: ByName(entry.mapping),
            revision: &entry.revision,
            schema_version: 1,
            supported_efforts: &entry.efforts,
            tools_transport: entry.tools_transport,
            transport_parameters: entry
                .transports
                .iter()
                .map(|each| (each.as_str(), each.parameter()))
                .collect(),
        }
    }
}

struct ByName(Mapping);

impl Serialize for ByName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut efforts = Effort::ALL;
        efforts.sort_by_key(|effort| effort.as_str());
        serializer.collect_map(efforts.into_iter().filter_map(|effort| Some((effort, self.0.get(effort)?))))
    }
}
