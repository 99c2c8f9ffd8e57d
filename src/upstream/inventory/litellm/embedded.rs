//! Finds LiteLLM configurations inside other files: a Kubernetes manifest, Helm's values or an Argo
//! application. Those hold a configuration either as a nested value, or as YAML text in a string.
//!
//! LiteLLM is a proxy for model APIs, and its configuration lists the models under `model_list`.

use serde_json::{Value, json};

use crate::upstream::inventory::size_limit::SizeLimit;
use crate::upstream::inventory::{InventoryError, yaml};

/// How many levels of a file are searched.
const MAX_DEPTH: usize = 12;

/// The configurations anywhere in `root`, in the file's order. The size of any YAML text that is parsed on
/// the way is taken out of `limit`.
pub fn embedded_configs(root: &Value, limit: &mut SizeLimit) -> Result<Vec<Value>, InventoryError> {
    search(root, 0, limit)
}

fn search(value: &Value, depth: usize, limit: &mut SizeLimit) -> Result<Vec<Value>, InventoryError> {
    if value["model_list"].is_array() {
        return Ok(vec![value.clone()]);
    }
    // LiteLLM's reply to `/model/info` has the same rows under another key.
    if value["data"][0]["litellm_params"].is_object() {
        return Ok(vec![json!({"model_list": value["data"]})]);
    }
    if depth == MAX_DEPTH {
        return Ok(Vec::new());
    }

    let mut configs = Vec::new();
    match value {
        // Only a string inside a list or an object is parsed as YAML, and not one that is the whole file.
        Value::String(text) if depth > 0 && text.contains("model_list:") => {
            let parsed = yaml::parse(text, limit)?;
            configs.extend(search(&parsed, depth + 1, limit)?);
        }
        Value::Object(members) => {
            for (key, member) in members {
                // Kubernetes keeps the last applied manifest in the annotations, with the same list again.
                if key != "annotations" {
                    configs.extend(search(member, depth + 1, limit)?);
                }
            }
        }
        Value::Array(items) => {
            for item in items {
                configs.extend(search(item, depth + 1, limit)?);
            }
        }
        _ => {}
    }
    Ok(configs)
}
