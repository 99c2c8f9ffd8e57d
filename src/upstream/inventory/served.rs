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
