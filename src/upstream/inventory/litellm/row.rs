//! Reads one row of the `model_list` of LiteLLM, a gateway in front of many providers, as a deployment: a
//! model under the team's own name. A row looks like this:
//!
//! ```yaml
//! - model_name: team-deep                   # the name that Eigent sends
//!   litellm_params: {model: azure/east}     # where LiteLLM sends the request, as provider/name
//!   model_info: {base_model: gpt-6-astra}   # optional: the model that really runs there
//! ```
//!
//! A request comes by one of two APIs, Chat Completions or Responses. On Responses, Eigent relies on the
//! server to remember the earlier turns of a task.

use serde_json::Value;

use crate::upstream::inventory::names::{is_model_name, stated_text};
use crate::upstream::inventory::{Deployment, Serves, SkipReason};
use crate::upstream::model_name::{gpt_version, is_openai_model, plain_spelling, without_route};
use crate::upstream::models::Route;
use crate::upstream::platforms;

/// From this GPT version on, LiteLLM moves a Chat Completions request with tools onto Responses.
const FIRST_GPT_WITH_MOVED_TOOLS: (u8, u8) = (5, 4);

/// The providers besides OpenAI and Azure that get a Responses request from LiteLLM untranslated. Whether
/// they remember the earlier turns of a task isn't known.
const OTHER_PROVIDERS_WITH_RESPONSES: [&str; 10] = [
    "xai",
    "litellm_proxy",
    "bedrock_mantle",
    "chatgpt",
    "databricks",
    "fireworks_ai",
    "github_copilot",
    "manus",
    "perplexity",
    "volcengine",
];

/// The row's deployment. `None` if it has no usable name.
pub(super) fn read(row: &Value) -> Option<Deployment> {
    let name = stated_text(&row["model_name"])?;
    if name.contains('*') {
        return Some(Deployment::wildcard(name));
    }

    let params = &row["litellm_params"];
    let info = &row["model_info"];
    let mut deployment = Deployment::new(name, served_model(params, info));
    deployment.drops_effort = drops_effort(params);
    deployment.route = route(params);

    // `Deployment::new` has guessed from the model's name whether to skip the row, but a stated mode wins.
    // Eigent can talk only to models of these two modes.
    match stated_text(&info["mode"]) {
        Some("chat" | "responses") => deployment.skip = None,
        Some(_) => deployment.skip = Some(SkipReason::NoChatModel),
        None => {}
    }
    Some(deployment)
}

/// Whether a setting is on. It may be a boolean, or a word such as `"True"` or `yes`.
pub(super) fn is_true(value: &Value) -> bool {
    match value {
        Value::Bool(flag) => *flag,
        Value::String(word) => matches!(word.to_lowercase().as_str(), "true" | "yes" | "on"),
        _ => false,
    }
}

/// Whether these settings, of one row or of the whole gateway, remove the effort from each request.
pub(super) fn drops_effort(settings: &Value) -> bool {
    let Some(dropped) = settings["additional_drop_params"].as_array() else {
        return false;
    };
    dropped.iter().any(|name| name == "reasoning_effort" || name == "reasoning")
}

/// What LiteLLM 1.115 does with Chat Completions and Responses requests for a row.
///
/// `Bridged` means that it translates Responses into another API, and remembers no earlier turns.
/// `MovesTools` is described at [`FIRST_GPT_WITH_MOVED_TOOLS`]. `Unstated` means nothing special is known.
fn route(params: &Value) -> Route {
    let Some(model) = stated_text(&params["model"]) else {
        return Route::Unstated;
    };
    // A row can ask for Chat Completions, in its model's path or with a setting.
    if model.contains("/chat_completions/") || is_true(&params["use_chat_completions_api"]) {
        return Route::Bridged;
    }

    let name = plain_spelling(model);
    let prefix = model.split_once('/').map(|(prefix, _)| prefix);
    let provider = stated_text(&params["custom_llm_provider"]).or(prefix);
    let moves_tools = gpt_version(&name).is_some_and(|version| version >= FIRST_GPT_WITH_MOVED_TOOLS);
    match provider {
        // With no provider, the name decides: any model but Claude and Gemini is treated as OpenAI's.
        None if name.starts_with("claude") || name.starts_with("gemini") => Route::Bridged,
        None | Some("openai" | "azure") if moves_tools => Route::MovesTools,
        None | Some("openai" | "azure") => Route::Unstated,
        // These two host many makers' models, and all but OpenAI's are bridged.
        Some("azure_ai" | "bedrock") if is_openai_model(&name) => Route::Unstated,
        Some(other) if OTHER_PROVIDERS_WITH_RESPONSES.contains(&other) => Route::Unstated,
        Some(_) => Route::Bridged,
    }
}

/// What a row serves: its `base_model` if it has one, or else what it sends its requests to.
fn served_model(params: &Value, info: &Value) -> Serves {
    let target = Target::from_params(params);
    let target_platform = target.provider.and_then(platforms::from_listed_provider);

    let base_model = stated_text(&info["base_model"]).or_else(|| stated_text(&params["base_model"]));
    if let Some(base_model) = base_model {
        // The base model may have a provider in front, and then a region or an API, as in `azure/eu/gpt-5`.
        // `without_route` removes the region and the API.
        if let Some((prefix, rest)) = base_model.split_once('/')
            && (target.provider == Some(prefix) || is_provider(prefix))
        {
            return Serves::model(Some(without_route(rest)), platforms::from_listed_provider(prefix));
        }
        return Serves::model(Some(base_model), target_platform);
    }

    // After `azure/` comes the name of a deployment, which says nothing about its model.
    if target.provider == Some("azure") {
        return match target.name {
            Some(name) if is_model_name(name) => Serves::AzureDeployment(name.to_owned()),
            _ => Serves::Unknown,
        };
    }
    Serves::model(target.name, target_platform)
}

/// Where LiteLLM sends a row's requests.
struct Target<'a> {
    provider: Option<&'a str>,
    /// The name of the model or deployment at that provider.
    name: Option<&'a str>,
}

impl<'a> Target<'a> {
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
}

/// Tells a provider in front of a `base_model` from an owner such as `meta-llama`, which is part of the name.
fn is_provider(prefix: &str) -> bool {
    const OTHER_PROVIDERS: [&str; 8] =
        ["groq", "xai", "cerebras", "cohere", "databricks", "deepinfra", "huggingface", "perplexity"];
    platforms::from_listed_provider(prefix).is_some()
        || prefix.ends_with("_ai")
        || OTHER_PROVIDERS.contains(&prefix)
}
