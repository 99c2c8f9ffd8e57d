//! The list of models.dev: providers, each with its models.

use serde::Deserialize;
use serde_json::Value;

use super::row::gives_text;
use super::{ListName, ListedModel, Members, Stated, object};
use crate::upstream::eigent::Transport;

#[derive(Deserialize)]
struct Provider<'a> {
    #[serde(borrow)]
    models: Members<'a>,
    /// The package that speaks its protocol, unless a model names its own.
    #[serde(default)]
    npm: Value,
}

/// Any field may have an odd type, which counts as not stated.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ModelsDevModel {
    reasoning_options: Value,
    provider: Value,
    modalities: Value,
}

pub(super) fn rows(root: &Members) -> Vec<ListedModel> {
    let mut rows = Vec::new();
    for (name, raw) in root {
        let Some(Provider { models, npm }) = object(raw) else { continue };
        let models = models.iter().filter_map(|(id, raw)| Some((id, object::<ModelsDevModel>(raw)?)));
        let chat_models = models.filter(|(_, model)| gives_text(&model.modalities["output"]));
        rows.extend(chat_models.map(|(id, model)| row(name, &npm, id, &model)));
    }
    rows
}

fn row(provider: &str, provider_npm: &Value, id: &str, model: &ModelsDevModel) -> ListedModel {
    let mut row = ListedModel::new(ListName::ModelsDev, provider, id, id);
    let npm = model.provider["npm"].as_str().or(provider_npm.as_str());
    // No OpenAI-style client speaks Anthropic's protocol. MiniMax serves both, and has a platform of its own.
    if npm.is_some_and(|npm| npm.ends_with("/anthropic")) && row.platform != "minimax" {
        row.platform = "anthropic";
    }
    // An empty list may mean fixed or just unverified, so it stays unknown.
    let mut options = model.reasoning_options.as_array().into_iter().flatten();
    let words =
        options.find(|option| option["type"] == "effort").and_then(|option| option["values"].as_array());
    if let Some(words) = words.filter(|words| !words.is_empty()) {
        row.set_levels(words, "listed in reasoning_options");
    }
    let transport = match model.provider["shape"].as_str() {
        Some("completions") => Some(Transport::Chat),
        Some("responses") => Some(Transport::Responses),
        _ => None,
    };
    row.transports =
        transport.map(|transport| Stated { value: vec![transport], note: "provider.shape".into() });
    row
}
