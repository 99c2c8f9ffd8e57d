//! The catalog's rules as a JSON Schema, so that other editors can check a catalog too.
//!
//! The schema repeats the checks in `entry.rs` and `catalog.rs`, so they change together.
//!
//! A *transport* is the API that carries a request: Chat Completions or Responses.

use serde_json::{Map, Value, json};

use super::{Effort, Field, MAX_REVISION_LENGTH, Transport};

/// The schema of a whole catalog file.
pub fn json_schema() -> Value {
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Eigent model capability catalog",
        "description": "A schema can't say that entries differ in their trimmed, lowercased names. \
                        `modelcap check` tests that too.",
        "type": "object",
        "required": ["schema_version", "revision", "models"],
        "additionalProperties": false,
        "properties": {
            "schema_version": {"$ref": "#/$defs/version"},
            "revision": {
                "$ref": "#/$defs/revision",
                "description": "Part of every entry's digest: if it changes, no interrupted task resumes.",
            },
            "models": {"type": "array", "items": {"$ref": "#/$defs/entry"}},
        },
        "$defs": {
            // Eigent compares the version with 1 in Python, where `true` equals 1.
            "version": {"enum": [1, true]},
            "revision": {
                "type": "string",
                "minLength": 1,
                "maxLength": MAX_REVISION_LENGTH,
                // A pattern that ends in `$` would let a final line break through in Python's validators.
                "not": {"pattern": "[^A-Za-z0-9._-]"},
            },
            "effort": {"enum": Effort::ALL},
            "entry": entry_schema(),
        },
    })
}

fn entry_schema() -> Value {
    let required_keys: Vec<_> = Field::ALL
        .into_iter()
        .filter(|field| field.is_required())
        .map(Field::key)
        .collect();

    let mut rules = Vec::new();
    rules.extend(Effort::ALL.map(effort_rule));
    rules.extend(Transport::ALL.map(transport_rule));

    json!({
        "type": "object",
        "required": required_keys,
        "additionalProperties": false,
        "properties": entry_properties(),
        "allOf": rules,
    })
}

/// The schema of each key of an entry, taken by itself.
fn entry_properties() -> Value {
    let effort = json!({"$ref": "#/$defs/effort"});
    json!({
        "schema_version": {"$ref": "#/$defs/version"},
        "revision": {"$ref": "#/$defs/revision"},
        "model_platform": name_schema(Field::Platform),
        "model_type": name_schema(Field::Model),
        "supported_efforts": {
            "type": "array",
            "minItems": 1,
            "uniqueItems": true,
            "items": effort,
            "description": "The order is part of the digest.",
        },
        "default_effort": {"$ref": "#/$defs/effort", "default": Effort::Medium},
        "provider_mapping": {
            "type": "object",
            "propertyNames": effort,
            "additionalProperties": effort,
            "description": "What is sent for each supported effort.",
        },
        "transport_parameters": transport_parameters_schema(),
        "default_transport": {"enum": Transport::ALL, "default": Transport::Chat},
        "tools_transport": {
            "enum": [Transport::Chat, Transport::Responses, null],
            "description": "Used when a request has tools, whatever its api_mode.",
        },
    })
}

fn name_schema(field: Field) -> Value {
    json!({"type": "string", "minLength": 1, "maxLength": field.max_chars()})
}

/// Each key must be a transport, and its value the request field that carries the effort on that transport.
fn transport_parameters_schema() -> Value {
    let mut properties = Map::new();
    for transport in Transport::ALL {
        properties.insert(transport.as_str().to_owned(), json!({"const": transport.parameter()}));
    }
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

/// A supported effort must be a key of `provider_mapping`. An unsupported effort may be neither a key there
/// nor the default effort.
fn effort_rule(effort: Effort) -> Value {
    let is_default = key_equals("default_effort", effort.as_str(), Some(Effort::Medium.as_str()));
    json!({
        "if": {"properties": {"supported_efforts": {"contains": {"const": effort}}}},
        "then": {"properties": {"provider_mapping": {"required": [effort]}}},
        "else": {
            "properties": {"provider_mapping": {"not": {"required": [effort]}}},
            "not": is_default,
        },
    })
}

/// A transport that the entry uses, by default or for tools, must be in `transport_parameters`.
fn transport_rule(transport: Transport) -> Value {
    let name = transport.as_str();
    let is_default = key_equals("default_transport", name, Some(Transport::Chat.as_str()));
    let is_for_tools = key_equals("tools_transport", name, None);
    json!({
        "if": {"anyOf": [is_default, is_for_tools]},
        "then": {"properties": {"transport_parameters": {"required": [name]}}},
    })
}

/// A condition that holds when `key` has this value. An absent key counts as having `value_when_absent`.
fn key_equals(key: &str, value: &str, value_when_absent: Option<&str>) -> Value {
    let may_be_absent = value_when_absent == Some(value);
    let required_keys = if may_be_absent { vec![] } else { vec![key] };
    json!({"properties": {key: {"const": value}}, "required": required_keys})
}
