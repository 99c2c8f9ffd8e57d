//! Made-up deployment lists, in the form that `az cognitiveservices account deployment list` prints.

use serde_json::{Value, json};

/// One row of a list: the deployment `name`, which runs the model `base`.
pub fn deployment(name: &str, base: &str) -> Value {
    json!({"name": name, "properties": {"model": {"name": base}}})
}

/// The text of a list with these rows.
pub fn azure_list(deployments: &[Value]) -> String {
    json!(deployments).to_string()
}
