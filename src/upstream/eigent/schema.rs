//! The catalog's rules as a JSON Schema, for other editors.

use serde_json::{Map, Value, json};

use super::{Effort, Field, MAX_REVISION, Transport};

pub fn json_schema() -> Value {
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Eigent model capability catalog",
        "description": "A schema can't say that entries differ in their trimmed, lowercased names. `modelcap check` tests that too.",
        "type": "object",
        "required": ["schema_version", "revision", "models"],
        "additionalProperties": false,
        "properties": {
            "schema_version": {"$ref": "#/$defs/version"},
            "revision": {"$ref": "#/$defs/revision", "description": "Part of every entry's digest: if it changes, no interrupted task resumes."},
            "models": {"type": "array", "items": {"$ref": "#/$defs/entry"}},
        },
        "$defs": {
            "version": {"enum": [1, true]},
            // `$` would let a final line break through in Python's validators.
            "revision": {"type": "string", "minLength": 1, "maxLength": MAX_REVISION, "not": {"pattern": "[^A-Za-z0-9._-]"}},
            "effort": {"enum": Effort::ALL},
            "entry": entry(),
        },
    })
}

fn entry() -> Value {
    let name = |field: Field| json!({"type": "string", "minLength": 1, "maxLength": field.max_chars()});
    let effort = json!({"$ref": "#/$defs/effort"});
    let parameters = Transport::ALL.map(|t| (t.as_str().to_owned(), json!({"const": t.parameter()})));
    let required: Vec<_> = Field::ALL
        .into_iter()
        .filter(|field| field.is_required())
        .map(Field::key)
        .collect();
    json!({
        "type": "object",
        "required": required,
        "additionalProperties": false,
        "properties": {
            "schema_version": {"$ref": "#/$defs/version"},
            "revision": {"$ref": "#/$defs/revision"},
            "model_platform": name(Field::Platform),
            "model_type": name(Field::Model),
            "supported_efforts": {"type": "array", "minItems": 1, "uniqueItems": true, "items": effort, "description": "The order is part of the digest."},
            "default_effort": {"$ref": "#/$defs/effort", "default": Effort::Medium},
            "provider_mapping": {"type": "object", "propertyNames": effort, "additionalProperties": effort, "description": "What is sent for each supported effort."},
            "transport_parameters": {"type": "object", "properties": Map::from_iter(parameters), "additionalProperties": false},
            "default_transport": {"enum": Transport::ALL, "default": Transport::Chat},
            "tools_transport": {"enum": [Transport::Chat, Transport::Responses, null], "description": "Used when a request has tools, whatever its api_mode."},
        },
        "allOf": Effort::ALL.into_iter().map(effort_rule).chain(Transport::ALL.map(transport_rule)).collect::<Vec<_>>(),
    })
}

/// Holds when `key` has this value, which it also has when it is absent and the value is its default.
fn selects(key: &str, value: &str, is_default: bool) -> Value {
    json!({"properties": {key: {"const": value}}, "required": if is_default { vec![] } else { vec![key] }})
}

fn effort_rule(effort: Effort) -> Value {
    json!({
        "if": {"properties": {"supported_efforts": {"contains": {"const": effort}}}},
        "then": {"properties": {"provider_mapping": {"required": [effort]}}},
        "else": {
            "properties": {"provider_mapping": {"not": {"required": [effort]}}},
            "not": selects("default_effort", effort.as_str(), effort == Effort::Medium),
        },
    })
}

fn transport_rule(transport: Transport) -> Value {
    let name = transport.as_str();
    json!({
        "if": {"anyOf": [selects("default_transport", name, transport == Transport::Chat), selects("tools_transport", name, false)]},
        "then": {"properties": {"transport_parameters": {"required": [name]}}},
    })
}
