//! What a model resolves to, and its digest.

use std::fmt::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;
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
        let mut payload = json!({
            "auth_source": self.codex.then_some("codex_subscription"),
            "catalog_revision": self.catalog_revision,
            "default_effort": self.default_effort,
            "metadata": self.entry,
            "model_platform": self.scope.platform,
            "model_type": self.scope.model,
            "provider_mapping": self.mapping,
            "provider_parameter_name": self.parameter(),
            "schema_version": 2,
            "source": self.source,
            "supported_efforts": self.efforts,
            "transport": self.transport,
        });
        payload.sort_all_objects();
        payload.to_string()
    }

    /// Eigent calls this the capability revision.
    pub fn digest(&self) -> String {
        let mut digest = String::from("modelcap_");
        for byte in Sha256::digest(self.payload()) {
            let _ = write!(digest, "{byte:02x}");
        }
        digest
    }

    /// True if the digest rests on a stand-in revision, so that Eigent's own differs.
    pub fn is_unconfirmed(&self) -> bool {
        self.entry.as_ref().is_some_and(|entry| entry.revision == UNCONFIRMED_REVISION)
    }
}
