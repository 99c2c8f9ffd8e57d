//! The `/v1/models` replies that state levels: OpenRouter's and Anthropic's.

use serde_json::Value;

use super::{ListName, ListedModel, Stated};
use crate::upstream::eigent::Effort;

/// Whose reply has this `data`. An ordinary server's has neither mark, or says who owns each model.
pub(super) fn recognise(data: &Value) -> Option<ListName> {
    data.as_array()?.iter().filter(|item| item.get("owned_by").is_none()).find_map(|item| {
        if item["type"] == "model" && item["display_name"].is_string() {
            return Some(ListName::Anthropic);
        }
        let marks = ["supported_parameters", "canonical_slug", "reasoning"];
        marks.iter().any(|mark| item.get(mark).is_some()).then_some(ListName::OpenRouter)
    })
}

pub(super) fn rows(data: &Value) -> Vec<ListedModel> {
    let read = match recognise(data) {
        Some(ListName::OpenRouter) => open_router,
        Some(ListName::Anthropic) => anthropic,
        _ => return Vec::new(),
    };
    data.as_array().into_iter().flatten().filter_map(read).collect()
}

fn open_router(item: &Value) -> Option<ListedModel> {
    let id =
        item["id"].as_str().filter(|_| super::row::gives_text(&item["architecture"]["output_modalities"]))?;
    let mut row = ListedModel::new(ListName::OpenRouter, "openrouter", id, id);
    if let Some(words) = item["reasoning"]["supported_efforts"].as_array() {
        row.set_levels(words, "listed in reasoning.supported_efforts");
    }
    row.set_default(&item["reasoning"]["default_effort"], "reasoning.default_effort");
    Some(row)
}

fn anthropic(item: &Value) -> Option<ListedModel> {
    let id = item["id"].as_str()?;
    let mut row = ListedModel::new(ListName::Anthropic, "anthropic", id, id);
    let effort = &item["capabilities"]["effort"];
    let supported = Effort::ALL.into_iter().filter(|level| effort[level.as_str()]["supported"] == true);
    let levels: Vec<_> =
        supported.map(|value| Stated { value, note: "capabilities.effort".into() }).collect();
    row.levels = if effort["supported"] == false {
        Some(Vec::new())
    } else {
        Some(levels).filter(|levels| !levels.is_empty())
    };
    Some(row)
}
