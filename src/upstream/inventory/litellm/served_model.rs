//! Works out which model a row of LiteLLM's `model_list` serves. The row's *target* is where the gateway
//! sends its requests, and its optional `base_model` is the model that really runs there.
//!
//! ```text
//! model: openai/gpt-5                               the model gpt-5
//! model: azure/east                                 whatever the Azure deployment east runs
//! model: azure/east, base_model: azure/eu/gpt-5     the model gpt-5
//! ```

use serde_json::Value;

use crate::upstream::inventory::Serves;
use crate::upstream::inventory::names::{is_model_name, stated_text};
use crate::upstream::model_name::without_route;
use crate::upstream::platforms;

/// What a row serves, given its `litellm_params` and its `model_info`.
pub(super) fn served_model(params: &Value, info: &Value) -> Serves {
    let target = Target::from_params(params);
    match stated_text(&info["base_model"]).or_else(|| stated_text(&params["base_model"])) {
        Some(base_model) => served_by_base_model(base_model, &target),
        None => served_by_target(&target),
    }
}

/// Where LiteLLM sends a row's requests.
struct Target<'a> {
    provider: Option<&'a str>,
    /// The name of the model or deployment at that provider.
    name: Option<&'a str>,
}

impl<'a> Target<'a> {
    /// Reads `model`, which is usually `provider/name`, and `custom_llm_provider`.
    fn from_params(params: &'a Value) -> Self {
        let stated_provider = stated_text(&params["custom_llm_provider"]);
        let model = stated_text(&params["model"]);

        // What comes before the first slash is the provider, unless the row states another one.
        if let Some(model) = model
            && let Some((prefix, rest)) = model.split_once('/')
            && !prefix.is_empty()
            && stated_provider.is_none_or(|provider| provider == prefix)
        {
            // In a URL, an ARN or a path, what follows the slash is no model's name.
            let is_location = prefix.contains([':', '.', '~']);
            let name = if is_location { None } else { Some(without_route(rest)) };
            return Self { provider: Some(prefix), name };
        }
        Self { provider: stated_provider, name: model }
    }

    /// Eigent's name for the provider, if it has one.
    fn platform(&self) -> Option<&'static str> {
        self.provider.and_then(platforms::from_listed_provider)
    }
}

/// Reads a `base_model`. It may start with a provider, and then a region or an API, as in `azure/eu/gpt-5`.
fn served_by_base_model(base_model: &str, target: &Target<'_>) -> Serves {
    match base_model.split_once('/') {
        Some((prefix, rest)) if target.provider == Some(prefix) || is_provider(prefix) => {
            let without_region_or_api = without_route(rest);
            Serves::model(Some(without_region_or_api), platforms::from_listed_provider(prefix))
        }
        _ => Serves::model(Some(base_model), target.platform()),
    }
}

/// Tells a provider in front of a `base_model` from an owner such as `meta-llama`, which is part of the name.
fn is_provider(prefix: &str) -> bool {
    const OTHER_PROVIDERS: [&str; 8] =
        ["groq", "xai", "cerebras", "cohere", "databricks", "deepinfra", "huggingface", "perplexity"];
    platforms::from_listed_provider(prefix).is_some()
        || prefix.ends_with("_ai")
        || OTHER_PROVIDERS.contains(&prefix)
}

/// What a row without a `base_model` serves. That is unknown if the target's name is missing or is a path.
fn served_by_target(target: &Target<'_>) -> Serves {
    match (target.provider, target.name) {
        // After `azure/` comes the name of a deployment, which says nothing about its model.
        (Some("azure"), Some(name)) if is_model_name(name) => Serves::AzureDeployment(name.to_owned()),
        (Some("azure"), _) => Serves::Unknown,
        (_, name) => Serves::model(name, target.platform()),
    }
}
