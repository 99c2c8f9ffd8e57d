//! Reads the items of the lists in which a server says what it serves: an OpenAI-compatible `/v1/models`,
//! Ollama's `/api/tags` and Gemini's list of models. Each reader gives `None` for an item without a usable
//! name.
//!
//! For example, the item `{"id": "prod", "root": "Qwen/Qwen3-32B"}` gives a [`Deployment`] that is named
//! `prod` and serves the model `Qwen/Qwen3-32B`. A name is unusable if it is blank or refers to an
//! environment variable.

use serde_json::{Value, json};

use super::names::{is_model_name, stated_text};
use super::{Deployment, Serves, SkipReason};

/// Whether this looks like an item of `/v1/models`.
pub(super) fn is_openai_model(item: &Value) -> bool {
    item["id"].is_string()
}

pub(super) fn read_openai_model(item: &Value) -> Option<Deployment> {
    let id = stated_text(&item["id"])?;
    // A gateway lists its wildcard routes among its models.
    if id.contains('*') {
        return Some(Deployment::wildcard(id));
    }

    // vLLM adds `root`, which is either the real model as `owner/name` or a folder on the server.
    let model = match stated_text(&item["root"]) {
        Some(root) if is_model_name(root) && root.matches('/').count() <= 1 => root,
        _ => id,
    };
    let unknown_host = None;
    Some(Deployment::new(id, Serves::model(Some(model), unknown_host)))
}

/// Whether this looks like an item of `/api/tags`. Gemini's have a `name` too, but also a `displayName`.
pub(super) fn is_ollama_tag(item: &Value) -> bool {
    item["name"].is_string() && item.get("displayName").is_none()
}

pub(super) fn read_ollama_tag(item: &Value) -> Option<Deployment> {
    let name = stated_text(&item["name"])?;
    let unknown_host = None;
    Some(Deployment::new(name, Serves::model(Some(name), unknown_host)))
}

pub(super) fn is_gemini_model(item: &Value) -> bool {
    item["name"].as_str().is_some_and(|name| name.starts_with("models/"))
}

pub(super) fn read_gemini_model(item: &Value) -> Option<Deployment> {
    let name = stated_text(&item["name"])?.trim_start_matches("models/");
    let mut deployment = Deployment::new(name, Serves::model(Some(name), Some("gemini")));

    if let Some(methods) = item["supportedGenerationMethods"].as_array()
        && !methods.contains(&json!("generateContent"))
    {
        deployment.skip = Some(SkipReason::NoChatModel);
    }
    Some(deployment)
}

/// Turns the table that `ollama list` prints into the JSON of `/api/tags`. `None` if it is no such table.
pub(super) fn ollama_table_as_json(text: &str) -> Option<Value> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let header = lines.next()?;
    let first_columns: Vec<_> = header.split_whitespace().take(3).collect();
    if first_columns != ["NAME", "ID", "SIZE"] {
        return None;
    }

    let mut tags = Vec::new();
    for line in lines {
        let name = line.split_whitespace().next();
        tags.push(json!({"name": name}));
    }
    Some(json!({"models": tags}))
}
