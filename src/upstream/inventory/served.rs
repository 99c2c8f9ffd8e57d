//! What a server says that it serves: `/v1/models`, and Ollama's `/api/tags`.

use serde_json::Value;

use super::names::{is_model_name, text};
use super::{Deployment, Serves, Skip};

pub(super) fn model(item: &Value) -> Option<Deployment> {
    let id = text(&item["id"])?;
    // A gateway lists its wildcard routes among its models.
    if id.contains('*') {
        return Some(Deployment { skip: Some(Skip::Wildcard), ..Deployment::new(id, Serves::Unknown) });
    }
    // vLLM's `root` is `owner/name`, or else a folder on the server.
    let root = text(&item["root"]).filter(|root| is_model_name(root) && root.matches('/').count() < 2);
    Some(Deployment::new(id, Serves::model(root.or(Some(id)), None)))
}

pub(super) fn tag(item: &Value) -> Option<Deployment> {
    let name = text(&item["name"])?;
    Some(Deployment::new(name, Serves::model(Some(name), None)))
}

pub(super) fn gemini_model(item: &Value) -> Option<Deployment> {
    let name = text(&item["name"])?.trim_start_matches("models/");
    let deployment = Deployment::new(name, Serves::model(Some(name), Some("gemini")));
    let lacks_chat = item["supportedGenerationMethods"]
        .as_array()
        .is_some_and(|methods| !methods.contains(&"generateContent".into()));
    Some(Deployment { skip: deployment.skip.or(lacks_chat.then_some(Skip::NoChatModel)), ..deployment })
}

/// The table that `ollama list` prints, as the reply of `/api/tags`.
pub(super) fn ollama_table(text: &str) -> Option<Value> {
    let mut lines = text
        .lines()
        .map(str::split_whitespace)
        .filter(|words| words.clone().next().is_some());
    lines.next()?.take(3).eq(["NAME", "ID", "SIZE"]).then(|| {
        serde_json::json!({"models": Value::from_iter(lines.map(|mut words| serde_json::json!({"name": words.next()})))})
    })
}
