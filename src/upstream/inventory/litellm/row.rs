//! Reads one row of the `model_list` of LiteLLM, a gateway in front of many providers, as a deployment: a
//! model under the team's own name. A row looks like this:
//!
//! ```yaml
//! - model_name: team-deep                   # the name that Eigent sends
//!   litellm_params: {model: azure/east}     # where LiteLLM sends the request, as provider/name
//!   model_info: {base_model: gpt-6-astra}   # optional: the model that really runs there
//! ```
//!
//! That gives the deployment `team-deep`, which serves `gpt-6-astra`. Its [`Route`] says how LiteLLM treats
//! the two APIs that a request can come by, Chat Completions and Responses.

use serde_json::Value;

use super::served_model::served_model;
use crate::upstream::inventory::names::stated_text;
use crate::upstream::inventory::{Deployment, SkipReason};
use crate::upstream::model_name::{gpt_version, is_openai_model, plain_spelling};
use crate::upstream::models::Route;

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

    // `skip` is a reason to give the deployment no catalog entry. `Deployment::new` has guessed it from the
    // model's name, but a stated mode wins. Eigent can talk only to models of these two modes.
    match stated_text(&info["mode"]) {
        Some("chat" | "responses") => deployment.skip = None,
        Some(_) => deployment.skip = Some(SkipReason::NoChatModel),
        None => {}
    }
    Some(deployment)
}

/// Whether these settings, of one row or of the whole gateway, remove the effort from each request.
pub(super) fn drops_effort(settings: &Value) -> bool {
    let Some(dropped) = settings["additional_drop_params"].as_array() else {
        return false;
    };
    dropped.iter().any(|name| name == "reasoning_effort" || name == "reasoning")
}

/// What LiteLLM 1.115 does with a row's requests:
///
/// - `Bridged`: it translates Responses into another API. It then remembers none of a task's earlier turns,
///   which Eigent relies on.
/// - `MovesTools`: it moves a Chat Completions request with tools onto Responses.
/// - `Unstated`: nothing special is known.
fn route(params: &Value) -> Route {
    let Some(model) = stated_text(&params["model"]) else {
        return Route::Unstated;
    };
    // A row can ask for Chat Completions, in its model's path or with a setting.
    if model.contains("/chat_completions/") || is_true(&params["use_chat_completions_api"]) {
        return Route::Bridged;
    }

    let prefix = model.split_once('/').map(|(prefix, _)| prefix);
    let provider = stated_text(&params["custom_llm_provider"]).or(prefix);
    route_at_provider(provider, &plain_spelling(model))
}

/// The route to a model whose `name` is in lower case, without an owner, a region or a date.
fn route_at_provider(provider: Option<&str>, name: &str) -> Route {
    let moves_tools = gpt_version(name).is_some_and(|version| version >= FIRST_GPT_WITH_MOVED_TOOLS);
    match provider {
        // With no provider, the name decides: any model but Claude and Gemini is treated as OpenAI's.
        None if name.starts_with("claude") || name.starts_with("gemini") => Route::Bridged,
        None | Some("openai" | "azure") if moves_tools => Route::MovesTools,
        None | Some("openai" | "azure") => Route::Unstated,
        // These two host many makers' models, and all but OpenAI's are bridged.
        Some("azure_ai" | "bedrock") if is_openai_model(name) => Route::Unstated,
        Some(other) if OTHER_PROVIDERS_WITH_RESPONSES.contains(&other) => Route::Unstated,
        Some(_) => Route::Bridged,
    }
}

/// Whether a setting is on. It may be a boolean, or a word such as `"True"` or `yes`.
pub(super) fn is_true(value: &Value) -> bool {
    match value {
        Value::Bool(flag) => *flag,
        Value::String(word) => matches!(word.to_lowercase().as_str(), "true" | "yes" | "on"),
        _ => false,
    }
}
