//! LiteLLM's list, with its flags read the way that LiteLLM reads them.

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::Value;

use super::{ListName, ListedModel, Members, Stated, object};
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::inventory::names::is_chat_mode;
use crate::upstream::model_name::without_route;

/// Any field may have an odd type, which counts as not stated.
#[derive(Default, Deserialize)]
#[serde(default)]
struct LiteLlmModel {
    litellm_provider: Value,
    alias_of: Value,
    mode: Value,
    supported_endpoints: Value,
    supports_reasoning: Value,
    reasoning_effort_levels: Value,
    default_reasoning_effort: Value,
    supports_none_reasoning_effort: Value,
    supports_minimal_reasoning_effort: Value,
    supports_low_reasoning_effort: Value,
    supports_xhigh_reasoning_effort: Value,
    supports_max_reasoning_effort: Value,
}

const FLAGGED: [&str; 5] = ["none", "minimal", "low", "xhigh", "max"];

impl LiteLlmModel {
    fn flag(&self, level: &str) -> Option<bool> {
        match level {
            "none" => self.supports_none_reasoning_effort.as_bool(),
            "minimal" => self.supports_minimal_reasoning_effort.as_bool(),
            "low" => self.supports_low_reasoning_effort.as_bool(),
            "xhigh" => self.supports_xhigh_reasoning_effort.as_bool(),
            "max" => self.supports_max_reasoning_effort.as_bool(),
            _ => None,
        }
    }
}

pub(super) fn rows(root: &Members) -> Vec<ListedModel> {
    let parsed = root.iter().filter(|(id, _)| *id != "sample_spec");
    let models: HashMap<&str, LiteLlmModel> =
        parsed.filter_map(|(id, raw)| Some((id.as_str(), object(raw)?))).collect();
    models.iter().filter_map(|(id, model)| row(id, model, &models)).collect()
}

fn row(id: &str, own: &LiteLlmModel, models: &HashMap<&str, LiteLlmModel>) -> Option<ListedModel> {
    let alias_of = own.alias_of.as_str();
    let model = alias_of.map_or(Some(own), |target| models.get(target))?;
    let provider = model.litellm_provider.as_str()?;
    // Images, speech and embeddings take no effort.
    if model.mode.as_str().is_some_and(|mode| !is_chat_mode(mode)) {
        return None;
    }
    let mut row = ListedModel::new(ListName::LiteLlm, provider, id, bare(id, provider));
    let twin = [Some(id), alias_of].into_iter().flatten().find_map(|id| {
        let name = Some(bare(id, provider)).filter(|name| *name != id)?;
        let twin = models.get(name)?;
        Some((name, twin.alias_of.as_str().map_or(Some(twin), |target| models.get(target))?))
    });
    let has_flag = |model: &LiteLlmModel| FLAGGED.into_iter().any(|level| model.flag(level).is_some());
    // Any flag is proof of reasoning, unless the row denies it.
    let reasons = model
        .supports_reasoning
        .as_bool()
        .unwrap_or_else(|| has_flag(model) || twin.is_some_and(|(_, twin)| has_flag(twin)));
    // Azure serves Claude over Anthropic's protocol.
    if provider == "azure_ai" && row.model.starts_with("claude") {
        row.platform = "anthropic";
    }
    if let Some(words) = model.reasoning_effort_levels.as_array() {
        row.set_levels(words, "listed in reasoning_effort_levels");
    } else if reasons {
        match twin.and_then(|(id, twin)| Some((id, twin.reasoning_effort_levels.as_array()?))) {
            Some((id, words)) => row.set_levels(words, &format!("inherited from {id}")),
            None => read_flags(&mut row, model, twin),
        }
    }
    row.set_default(&model.default_reasoning_effort, "default_reasoning_effort");
    row.transports = transports(model);
    if let Some(target) = alias_of.filter(|target| !target.contains("://")) {
        for level in row.levels.iter_mut().flatten() {
            level.note += &format!(", as an alias of {target}");
        }
    }
    Some(row)
}

/// With no flag at all the levels stay unknown.
fn read_flags(row: &mut ListedModel, model: &LiteLlmModel, twin: Option<(&str, &LiteLlmModel)>) {
    let flag = |level: &str| {
        let own = model.flag(level).map(|on| (on, format!("supports_{level}_reasoning_effort")));
        own.or_else(|| twin.and_then(|(id, twin)| Some((twin.flag(level)?, format!("inherited from {id}")))))
    };
    if FLAGGED.into_iter().all(|level| flag(level).is_none()) {
        return;
    }
    let assumption = match twin.filter(|_| FLAGGED.into_iter().all(|level| model.flag(level).is_none())) {
        Some((id, _)) => format!("assumed by LiteLLM's reading of the flags inherited from {id}"),
        None => "assumed by LiteLLM's reading".to_owned(),
    };
    let level = |value: Effort| {
        let assumed = || (value <= Effort::High, assumption.clone());
        let (on, note) = flag(value.as_str()).unwrap_or_else(assumed);
        on.then_some(Stated { value, note })
    };
    row.levels = Some(Effort::ALL.into_iter().filter_map(level).collect());
    for word in FLAGGED.into_iter().filter(|level| matches!(flag(level), Some((true, _)))) {
        row.drop_level(word);
    }
}

/// The mode `chat` is on nearly every row and says nothing about Responses, so it does not count.
fn transports(model: &LiteLlmModel) -> Option<Stated<Vec<Transport>>> {
    let endpoints = model.supported_endpoints.as_array().map(Vec::as_slice).unwrap_or_default();
    let paths = [(Transport::Chat, "/v1/chat/completions"), (Transport::Responses, "/v1/responses")];
    let listed = paths.into_iter().filter(|(_, path)| endpoints.iter().any(|endpoint| endpoint == path));
    let value: Vec<_> = listed.map(|(transport, _)| transport).collect();
    if value.is_empty() {
        return (model.mode == "responses")
            .then(|| Stated { value: vec![Transport::Responses], note: "mode".into() });
    }
    Some(Stated { value, note: "supported_endpoints".into() })
}

/// The id without its provider and regions. An owner such as `meta-llama/` is part of the name.
fn bare<'a>(id: &'a str, provider: &str) -> &'a str {
    let prefixed = id.split_once('/').filter(|(first, _)| provider.starts_with(first));
    prefixed.map_or(id, |(_, name)| without_route(name))
}
