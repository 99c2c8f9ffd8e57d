//! A catalog entry, which is also the shape of an override. The verdict on an entry comes from here.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::effort::{Pairs, Parameter};
use super::{Effort, Mapping, Scope, Transport};

pub const MAX_REVISION: usize = 128;

/// The ten keys of an entry, in the order that Eigent's own file uses.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr, strum::EnumString,
)]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    SchemaVersion,
    Revision,
    #[strum(serialize = "model_platform")]
    Platform,
    #[strum(serialize = "model_type")]
    Model,
    #[strum(serialize = "supported_efforts")]
    Efforts,
    DefaultEffort,
    #[strum(serialize = "provider_mapping")]
    Mapping,
    #[strum(serialize = "transport_parameters")]
    Transports,
    DefaultTransport,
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

    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn from_key(key: &str) -> Option<Self> {
        key.parse().ok()
    }

    pub fn is_required(self) -> bool {
        !matches!(self, Self::DefaultEffort | Self::DefaultTransport | Self::ToolsTransport)
    }

    /// The most code points that a text field may hold.
    pub fn max_chars(self) -> usize {
        if self == Self::Model { 256 } else { 128 }
    }
}

/// An entry that Eigent accepts. Two entries are equal exactly when their digests are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub revision: String,
    /// As written. Set both names with [`Entry::renamed`], which keeps `scope` in step.
    pub platform: Arc<str>,
    pub model: Arc<str>,
    pub scope: Scope,
    /// In declared order, which the digest keeps.
    pub efforts: Vec<Effort>,
    pub default_effort: Effort,
    pub mapping: Mapping,
    /// Ascending, whatever the order in the file.
    pub transports: Vec<Transport>,
    pub default_transport: Transport,
    pub tools_transport: Option<Transport>,
}

impl Entry {
    /// Eigent's verdict on a parsed value.
    pub fn from_value(value: &Value) -> Option<Self> {
        value.as_object()?;
        UncheckedEntry::deserialize(value).ok()?.validate()
    }

    /// The quick way for ordinary text: the entry that it starts with, and that entry's length in bytes.
    /// `None` also for a repeated key, which Eigent allows.
    pub fn from_plain_text(text: &str) -> Option<(Self, usize)> {
        text.starts_with('{').then_some(())?;
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<UncheckedEntry>();
        Some((values.next()?.ok()?.validate()?, values.byte_offset()))
    }

    pub fn renamed(&self, platform: &str, model: &str) -> Self {
        Self {
            platform: platform.into(),
            model: model.into(),
            scope: Scope::new(platform, model),
            ..self.clone()
        }
    }

    /// One key's value, with its default spelt out.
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
                let pair = |t: &Transport| (t.as_str().to_owned(), json!(t.parameter()));
                Value::Object(self.transports.iter().map(pair).collect())
            }
            Field::DefaultTransport => json!(self.default_transport),
            Field::ToolsTransport => json!(self.tools_transport),
        }
    }

    pub fn to_value(&self) -> Value {
        let pair = |field: Field| (field.key().to_owned(), self.value(field));
        Value::Object(Map::from_iter(Field::ALL.map(pair)))
    }

    /// The keys whose values differ.
    pub fn differences(&self, other: &Self) -> Vec<Field> {
        let differs = |field: &Field| match field {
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
        };
        Field::ALL.into_iter().filter(differs).collect()
    }

    /// The transport that a request selects, declared or not. The tools transport beats `api_mode`.
    pub fn transport(&self, tools: bool, api_mode: Option<Transport>) -> Transport {
        let for_tools = self.tools_transport.filter(|_| tools);
        for_tools.or(api_mode).unwrap_or(self.default_transport)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_value().serialize(serializer)
    }
}

/// Equal to 1 in Python's sense, where `true` and `1.0` are too.
pub fn is_version_one(value: &Value) -> bool {
    value.as_bool() == Some(true) || value.as_f64() == Some(1.0)
}

pub fn is_revision_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-')
}

pub fn is_valid_revision(text: &str) -> bool {
    (1..=MAX_REVISION).contains(&text.len()) && text.chars().all(is_revision_char)
}

/// An entry whose values have the right types, before the rules that relate them.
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
    #[serde(default = "medium")]
    default_effort: Effort,
    provider_mapping: Pairs<Effort, Effort>,
    transport_parameters: Pairs<Transport, Parameter>,
    #[serde(default = "chat")]
    default_transport: Transport,
    #[serde(default)]
    tools_transport: Option<Transport>,
}

fn medium() -> Effort {
    Effort::Medium
}

fn chat() -> Transport {
    Transport::Chat
}

impl UncheckedEntry<'_> {
    fn validate(self) -> Option<Entry> {
        let fits = |name: &str, field: Field| (1..=field.max_chars()).contains(&name.chars().count());
        let efforts = self.supported_efforts;
        let mapped = self.provider_mapping.0;
        let parameters = self.transport_parameters.0;
        let mut transports: Vec<_> = parameters.iter().map(|(transport, _)| *transport).collect();
        transports.sort();
        // The mapping's keys are distinct, so covering them at equal length leaves no repeat.
        let valid = is_version_one(&self.schema_version)
            && is_valid_revision(&self.revision)
            && fits(&self.model_platform, Field::Platform)
            && fits(&self.model_type, Field::Model)
            && efforts.len() == mapped.len()
            && mapped.iter().all(|(effort, _)| efforts.contains(effort))
            && efforts.contains(&self.default_effort)
            && parameters
                .iter()
                .all(|(transport, name)| transport.parameter() == name.as_str())
            && transports.contains(&self.default_transport)
            && self.tools_transport.is_none_or(|tools| transports.contains(&tools));
        let scope = valid.then(|| Scope::new(&self.model_platform, &self.model_type))?;
        // Most names are written as Eigent compares them, and are then held once.
        let name = |written: &str, normal: &Arc<str>| {
            if written == &**normal { normal.clone() } else { written.into() }
        };
        Some(Entry {
            revision: self.revision,
            platform: name(&self.model_platform, &scope.platform),
            model: name(&self.model_type, &scope.model),
            scope,
            efforts,
            default_effort: self.default_effort,
            mapping: mapped.into_iter().collect(),
            transports,
            default_transport: self.default_transport,
            tools_transport: self.tools_transport,
        })
    }
}
