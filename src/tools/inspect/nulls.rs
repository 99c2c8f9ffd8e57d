//! Removes unset fields from JSON. Deuz's options and claims and a custom agent's settings are structs of
//! optional fields, and only the fields that are set should be shown.

use serde_json::{Map, Value};

/// The members of an object that aren't null. Any other value has no members.
pub(super) fn non_null_members(object: Value) -> Map<String, Value> {
    let Value::Object(mut members) = object else {
        return Map::new();
    };
    members.retain(|_, value| !value.is_null());
    members
}
