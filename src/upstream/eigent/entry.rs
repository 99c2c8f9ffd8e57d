//! A catalog entry, which describes one model on one platform. An override has the same shape.
//!
//! This file alone decides whether Eigent accepts an entry. Serde checks the keys and their types as it reads
//! an `UncheckedEntry`, and `UncheckedEntry::validate` checks the rules that remain.
//!
//! A *transport* is the API that carries a request: Chat Completions or Responses. A *digest* is the hash
//! that a task stores of its model's entry, and the task resumes only while that hash stays the same.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::pairs::Pairs;
use super::transport::EffortParameter;
use super::{Effort, Field, Mapping, Scope, Transport};

/// The most characters that a revision may have.
pub const MAX_REVISION_LENGTH: usize = 128;

/// An entry that Eigent accepts. Two entries are equal exactly when their digests are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub revision: String,
    /// The platform as it is written. Change it with [`Entry::renamed`], which keeps `scope` in step.
    pub platform: Arc<str>,
    /// The model as it is written. Change it with [`Entry::renamed`] too.
    pub model: Arc<str>,
    /// The platform and the model, trimmed and in lower case. Eigent looks an entry up by these.
    pub scope: Scope,
    /// The supported efforts in the file's order, which is part of the digest.
    pub efforts: Vec<Effort>,
    pub default_effort: Effort,
    pub mapping: Mapping,
    /// The declared transports. They are sorted, whatever their order in the file.
    pub transports: Vec<Transport>,
    pub default_transport: Transport,
    /// The transport for requests that have tools, if the entry sets one.
    pub tools_transport: Option<Transport>,
}

impl Entry {
    /// Reads an entry from parsed JSON. Returns `None` if Eigent would reject it.
    pub fn from_value(value: &Value) -> Option<Self> {
        // Serde would also read a struct from an array.
        if !value.is_object() {
            return None;
        }
        UncheckedEntry::deserialize(value).ok()?.validate()
    }

    /// Reads the entry at the start of `text`, and returns it with its length in bytes.
    ///
    /// This is the quick way for ordinary text. `None` doesn't prove that the entry is invalid: a repeated
    /// key also gives `None`, although Eigent allows it.
    pub fn from_plain_text(text: &str) -> Option<(Self, usize)> {
        if !text.starts_with('{') {
            return None;
        }
        let mut stream = serde_json::Deserializer::from_str(text).into_iter::<UncheckedEntry>();
        let unchecked = stream.next()?.ok()?;
        let entry = unchecked.validate()?;
        Some((entry, stream.byte_offset()))
    }

    /// A copy of this entry for another platform and model.
    pub fn renamed(&self, platform: &str, model: &str) -> Self {
        Self {
            platform: platform.into(),
            model: model.into(),
            scope: Scope::new(platform, model),
            ..self.clone()
        }
    }

    /// One key's value as JSON. A key that the file leaves out has its default.
    pub fn value(&self, field: Field) -> Value {
        match field {
            Field::SchemaVersion => json!(1),
            Field::Revision => json!(self.revision),
            Field::Platform => json!(self.platform),
            Field::Model => json!(self.model),
            Field::Efforts => json!(self.efforts),
            Field::DefaultEffort => json!(self.default_effort),
            Field::Mapping => json!(self.mapping),
            Field::Transports => {
                let mut parameters = Map::with_capacity(self.transports.len());
                for transport in &self.transports {
                    parameters.insert(transport.as_str().to_owned(), json!(transport.parameter()));
                }
                Value::Object(parameters)
            }
            Field::DefaultTransport => json!(self.default_transport),
            Field::ToolsTransport => json!(self.tools_transport),
        }
    }

    /// The whole entry as JSON, with all ten keys.
    pub fn to_value(&self) -> Value {
        let members = Field::ALL.into_iter().map(|field| (field.key().to_owned(), self.value(field)));
        Value::Object(members.collect())
    }

    /// The keys whose values differ between the two entries.
    pub fn differences(&self, other: &Self) -> Vec<Field> {
        Field::ALL.into_iter().filter(|&field| self.differs_in(field, other)).collect()
    }

    fn differs_in(&self, field: Field, other: &Self) -> bool {
        match field {
            Field::SchemaVersion => false,
            Field::Revision => self.revision != other.revision,
            Field::Platform => self.platform != other.platform,
            Field::Model => self.model != other.model,
            Field::Efforts => self.efforts != other.efforts,
            Field::DefaultEffort => self.default_effort != other.default_effort,
            Field::Mapping => self.mapping != other.mapping,
            Field::Transports => self.transports != other.transports,
            Field::DefaultTransport => self.default_transport != other.default_transport,
            Field::ToolsTransport => self.tools_transport != other.tools_transport,
        }
    }

    /// The transport that a request selects. `api_mode` is the transport that the model's settings in Eigent
    /// ask for, if any. The entry doesn't have to declare it, so the result may be an undeclared transport.
    pub fn transport(&self, has_tools: bool, api_mode: Option<Transport>) -> Transport {
        if has_tools && let Some(tools_transport) = self.tools_transport {
            return tools_transport;
        }
        api_mode.unwrap_or(self.default_transport)
    }

    /// The transport of a request that has tools and no `api_mode`, as a task's usually does.
    pub fn transport_with_tools(&self) -> Transport {
        self.tools_transport.unwrap_or(self.default_transport)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_value().serialize(serializer)
    }
}

/// Whether a `schema_version` equals 1 in Python, where `true` and `1.0` do too.
pub fn is_version_one(value: &Value) -> bool {
    value.as_bool() == Some(true) || value.as_f64() == Some(1.0)
}

pub fn is_revision_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-')
}

pub fn is_valid_revision(text: &str) -> bool {
    (1..=MAX_REVISION_LENGTH).contains(&text.len()) && text.chars().all(is_revision_char)
}

/// An entry whose keys and types are right, but whose values haven't been checked.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UncheckedEntry<'a> {
    schema_version: Value,
    revision: String,
    #[serde(borrow)]
    model_platform: Cow<'a, str>,
    #[serde(borrow)]
    model_type: Cow<'a, str>,
    supported_efforts: Vec<Effort>,
    #[serde(default = "implied_default_effort")]
    default_effort: Effort,
    /// What is sent for each effort, such as `{"max": "high"}`. `Pairs` reads an object as a list of its keys
    /// and values, and rejects a repeated key.
    provider_mapping: Pairs<Effort, Effort>,
    /// The declared transports, each with the name of the request's parameter that carries the effort.
    transport_parameters: Pairs<Transport, EffortParameter>,
    #[serde(default = "implied_default_transport")]
    default_transport: Transport,
    #[serde(default)]
    tools_transport: Option<Transport>,
}

fn implied_default_effort() -> Effort {
    Effort::Medium
}

fn implied_default_transport() -> Transport {
    Transport::Chat
}

impl UncheckedEntry<'_> {
    /// Returns `None` if Eigent would reject the entry.
    fn validate(self) -> Option<Entry> {
        let is_valid = is_version_one(&self.schema_version)
            && is_valid_revision(&self.revision)
            && has_valid_length(&self.model_platform, Field::Platform)
            && has_valid_length(&self.model_type, Field::Model)
            && self.has_valid_efforts()
            && self.has_valid_transports();
        if !is_valid {
            return None;
        }

        let Pairs(mapping) = self.provider_mapping;
        let Pairs(parameters) = self.transport_parameters;
        let mut transports: Vec<_> = parameters.iter().map(|(transport, _)| *transport).collect();
        transports.sort();

        let scope = Scope::new(&self.model_platform, &self.model_type);
        Some(Entry {
            revision: self.revision,
            platform: shared_if_equal(&self.model_platform, &scope.platform),
            model: shared_if_equal(&self.model_type, &scope.model),
            scope,
            efforts: self.supported_efforts,
            default_effort: self.default_effort,
            mapping: mapping.into_iter().collect(),
            transports,
            default_transport: self.default_transport,
            tools_transport: self.tools_transport,
        })
    }

    /// The mapping's keys must be exactly the supported efforts, and the default must be one of them.
    fn has_valid_efforts(&self) -> bool {
        let supported = &self.supported_efforts;
        let Pairs(mapping) = &self.provider_mapping;

        // The mapping's keys are distinct, so this also rules out a supported effort that is listed twice.
        let keys_match =
            supported.len() == mapping.len() && mapping.iter().all(|(asked, _)| supported.contains(asked));
        keys_match && supported.contains(&self.default_effort)
    }

    /// Each declared transport must name the one parameter that belongs to that transport. The default
    /// transport and the transport for tools must both be declared.
    fn has_valid_transports(&self) -> bool {
        let Pairs(parameters) = &self.transport_parameters;
        let is_declared = |selected| parameters.iter().any(|(transport, _)| *transport == selected);

        let parameters_match = parameters
            .iter()
            .all(|(transport, parameter)| transport.parameter() == parameter.as_str());
        parameters_match
            && is_declared(self.default_transport)
            && self.tools_transport.is_none_or(is_declared)
    }
}

fn has_valid_length(name: &str, field: Field) -> bool {
    (1..=field.max_chars()).contains(&name.chars().count())
}

/// Most names are written in their normalised form. Those share one allocation with the scope.
fn shared_if_equal(written: &str, normalised: &Arc<str>) -> Arc<str> {
    if written == &**normalised { normalised.clone() } else { written.into() }
}
