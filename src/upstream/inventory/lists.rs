//! Recognises a JSON list of deployments by its shape, and picks the reader for its items. The list may be a
//! bare array, or an array inside an object. LiteLLM's configuration is read in `litellm` instead.
//!
//! A deployment is a model under a name of the team's own, such as `prod-luna-eu` on Azure.

use serde_json::Value;

use super::{Deployment, InventoryKind, azure, other_files, served};

/// One list, or one page of a list.
pub(super) struct DeploymentList {
    pub kind: InventoryKind,
    /// `None` stands for an item without a usable name.
    pub items: Vec<Option<Deployment>>,
}

impl DeploymentList {
    fn new(kind: InventoryKind, items: &[Value], read_item: fn(&Value) -> Option<Deployment>) -> Self {
        Self { kind, items: items.iter().map(read_item).collect() }
    }
}

/// Reads `root` if it is a list of a known shape. The first shape that fits wins, so the order matters.
pub(super) fn read(root: &Value) -> Option<DeploymentList> {
    // A single Azure deployment counts as a list of one.
    if azure::is_deployment(root) {
        return Some(DeploymentList {
            kind: InventoryKind::Azure,
            items: vec![azure::read_deployment(root)],
        });
    }
    if root.is_array() { read_bare_array(root) } else { read_array_in_object(root) }
}

fn read_bare_array(root: &Value) -> Option<DeploymentList> {
    if let Some(items) = array_of(root, azure::is_deployment) {
        return Some(DeploymentList::new(InventoryKind::Azure, items, azure::read_deployment));
    }
    if let Some(items) = array_of(root, azure::is_shortened_deployment) {
        return Some(DeploymentList::new(InventoryKind::Azure, items, azure::read_shortened_deployment));
    }
    if let Some(items) = array_of(root, is_model_and_no_azure_resource) {
        return Some(DeploymentList::new(InventoryKind::OpenAiCompatible, items, served::read_openai_model));
    }
    None
}

fn read_array_in_object(root: &Value) -> Option<DeploymentList> {
    if let Some(items) = array_of(&root["value"], azure::is_deployment) {
        return Some(DeploymentList::new(InventoryKind::Azure, items, azure::read_deployment));
    }

    // A public list of models, such as OpenRouter's, has `data` too, and Eigent's catalog has `models`.
    // Neither lists deployments.
    let is_eigent_file = root.get("schema_version").is_some();
    if other_files::is_public_model_list(root) || is_eigent_file {
        return None;
    }

    if let Some(items) = array_of(&root["data"], served::is_openai_model) {
        return Some(DeploymentList::new(InventoryKind::OpenAiCompatible, items, served::read_openai_model));
    }
    if let Some(items) = array_of(&root["models"], served::is_ollama_tag) {
        return Some(DeploymentList::new(InventoryKind::Ollama, items, served::read_ollama_tag));
    }
    if let Some(items) = array_of(&root["models"], served::is_gemini_model) {
        return Some(DeploymentList::new(InventoryKind::Gemini, items, served::read_gemini_model));
    }
    None
}

/// The items of `value`, if it is an array that is empty or has at least one item of the expected shape.
fn array_of(value: &Value, is_expected: fn(&Value) -> bool) -> Option<&[Value]> {
    let items = value.as_array()?;
    if items.is_empty() || items.iter().any(is_expected) { Some(items) } else { None }
}

/// Azure's accounts and other resources have an `id`, just as the items of `/v1/models` do.
fn is_model_and_no_azure_resource(item: &Value) -> bool {
    let is_azure_resource = azure::is_account(item) || item.get("location").is_some();
    served::is_openai_model(item) && !is_azure_resource
}
