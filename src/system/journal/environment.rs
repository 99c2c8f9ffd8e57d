//! Reads which model a task started with from its *environment*, the JSON that Eigent's database of tasks
//! stores in the column `spec_json` each time that the task is started or resumed.
//!
//! These are the keys that are read:
//!
//! ```text
//! provider_value
//! semantic_spec.runtime_capability_manifest
//!     model               platform, type
//!     managed_agent       model_platform, model_type
//!     model_capability    source, supported_efforts, provider_mapping, api_mode, revision
//! ```
//!
//! A managed agent, which is a preview feature of Eigent, has `managed_agent` in place of `model`.

use rusqlite::Row;
use serde::Deserialize;
use serde_json::Value;

use super::columns::json_column;
use crate::upstream::eigent::resume::{Attempt, StoredModel};
use crate::upstream::eigent::{CapabilitySource, Effort, Mapping, Scope, Transport};

/// The JSON of one environment. Indexing it by a key that it lacks gives null, so any shape can be read.
#[derive(Default)]
pub struct Environment {
    json: Value,
}

/// A task's platform and model, as the journal spells them.
pub struct ModelNames<'a> {
    pub platform: &'a str,
    pub model: &'a str,
}

impl Environment {
    /// Reads the row's `spec_json` column.
    pub fn from_row(row: &Row) -> Self {
        Self { json: json_column(row, "spec_json") }
    }

    /// The platform and the model. A managed agent has them under other keys than an ordinary task.
    pub fn model_names(&self) -> Option<ModelNames<'_>> {
        let ordinary = &self.manifest()["model"];
        if let Some(platform) = ordinary["platform"].as_str()
            && let Some(model) = ordinary["type"].as_str()
        {
            return Some(ModelNames { platform, model });
        }
        let managed = &self.manifest()["managed_agent"];
        Some(ModelNames {
            platform: managed["model_platform"].as_str()?,
            model: managed["model_type"].as_str()?,
        })
    }

    pub fn scope(&self) -> Option<Scope> {
        let names = self.model_names()?;
        Some(Scope::new(names.platform, names.model))
    }

    /// Where the model's capability came from, such as the catalog or an override.
    pub fn source(&self) -> Option<CapabilitySource> {
        CapabilitySource::deserialize(&self.capability()["source"]).ok()
    }

    /// The efforts that the model's entry allowed, in the entry's order.
    pub fn supported_efforts(&self) -> Vec<Effort> {
        match self.capability()["supported_efforts"].as_array() {
            Some(efforts) => efforts.iter().filter_map(parse_effort).collect(),
            None => Vec::new(),
        }
    }

    /// What the provider was to receive for each effort.
    pub fn mapping(&self) -> Mapping {
        let stored_mapping = &self.capability()["provider_mapping"];
        let mut pairs = Vec::new();
        for requested in Effort::ALL {
            if let Some(sent) = parse_effort(&stored_mapping[requested.as_str()]) {
                pairs.push((requested, sent));
            }
        }
        pairs.into_iter().collect()
    }

    /// What Eigent stored about the task's model, to compare with the catalog when the task is resumed.
    ///
    /// The digest is a hash of the model's entry. `attempt_digest` is the one from the table `run_attempts`,
    /// which wins over the `revision` in this JSON.
    pub fn stored_model(&self, attempt_digest: Option<String>) -> StoredModel {
        let manifest = self.manifest();
        let is_managed_agent = manifest["model"].is_null() && !manifest["managed_agent"].is_null();
        if is_managed_agent {
            return StoredModel::Managed { scope: self.scope() };
        }
        // Eigent 1.0.3 and 1.0.4 stored the model without its capability.
        if manifest["model"].is_object() && self.capability().is_null() {
            return StoredModel::OlderDigest { scope: self.scope() };
        }
        match self.attempt(attempt_digest) {
            Some(attempt) => StoredModel::Attempt(attempt),
            None => StoredModel::Unreadable,
        }
    }

    /// Returns `None` if any part of the attempt is missing.
    fn attempt(&self, attempt_digest: Option<String>) -> Option<Attempt> {
        let names = self.model_names()?;
        let capability = self.capability();
        let digest = match attempt_digest {
            Some(digest) => digest,
            None => capability["revision"].as_str()?.to_owned(),
        };
        Some(Attempt {
            platform: names.platform.to_owned(),
            model: names.model.to_owned(),
            source: self.source()?,
            transport: Transport::parse(capability["api_mode"].as_str()?)?,
            provider_value: self.json["provider_value"].as_str()?.to_owned(),
            digest,
        })
    }

    fn manifest(&self) -> &Value {
        &self.json["semantic_spec"]["runtime_capability_manifest"]
    }

    fn capability(&self) -> &Value {
        &self.manifest()["model_capability"]
    }
}

fn parse_effort(value: &Value) -> Option<Effort> {
    Effort::parse(value.as_str()?)
}
