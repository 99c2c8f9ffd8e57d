//! LiteLLM's `config.yaml`: its includes, its models and their aliases.

use std::collections::VecDeque;
use std::path::{Component, Path, PathBuf};

use foldhash::{HashMap, HashSet};
use serde_json::{Map, Value};

use super::names::{is_chat_mode, is_model_name, text};
use super::{Deployment, InventoryError, InventoryNotice, Serves, Skip, yaml};
use crate::upstream::model_name::{gpt_version, is_openais, plain_spelling, without_route};
use crate::upstream::models::Route;
use crate::upstream::platforms;

/// Gives the text of an included file, or why it cannot.
pub type Include<'a> = &'a mut dyn FnMut(&Path) -> Result<String, String>;

/// What an include or an alias's row costs at least, so that endless ones also reach the limit.
const FILE_BYTES: u64 = 16 << 10;
const ROW_BYTES: u64 = 64;

pub(super) fn is_config(root: &Value) -> bool {
    let includes_yaml = includes(root).any(|path| path.ends_with(".yaml") || path.ends_with(".yml"));
    root.get("model_list").is_some_and(|list| list.is_array() || list.is_null()) || includes_yaml
}

/// One item for each row and alias, `None` where its name is not known.
pub(super) fn deployments(
    path: &Path,
    root: Value,
    include: Include,
    room: &mut u64,
    notices: &mut Vec<InventoryNotice>,
) -> Result<Vec<Option<Deployment>>, InventoryError> {
    let config = with_includes(path, root, include, room, notices)?;
    let rows = config["model_list"].as_array().map(Vec::as_slice).unwrap_or_default();
    let drops = |settings: &Value| is_true(&settings["drop_params"]);
    if drops(&config["litellm_settings"]) || rows.iter().any(|row| drops(&row["litellm_params"])) {
        notices.push(InventoryNotice::DropsParameters);
    }
    let mut deployments: Vec<_> = rows.iter().map(deployment).collect();
    let drops_for_all = drops_effort(&config["litellm_settings"]);
    deployments
        .iter_mut()
        .flatten()
        .for_each(|row| row.drops_effort |= drops_for_all);
    let aliases =
        [&config["router_settings"]["model_group_alias"], &config["litellm_settings"]["model_alias_map"]];
    for aliases in aliases.into_iter().filter_map(Value::as_object) {
        let aliased = aliased(aliases, &deployments, room)?;
        // The router looks an alias up first, so it hides a model of the same name.
        deployments.retain(|row| row.as_ref().is_none_or(|row| !aliases.contains_key(&row.name)));
        deployments.extend(aliased);
    }
    Ok(deployments)
}

fn is_true(value: &Value) -> bool {
    *value == true
        || value
            .as_str()
            .is_some_and(|word| matches!(&*word.to_lowercase(), "true" | "yes" | "on"))
}

fn drops_effort(settings: &Value) -> bool {
    let dropped = settings["additional_drop_params"].as_array();
    dropped
        .into_iter()
        .flatten()
        .any(|name| name == "reasoning_effort" || name == "reasoning")
}

/// The configurations inside a Kubernetes manifest, Helm's values or an Argo application, which hold them as values or
/// as text. `/model/info` has the same rows under another key.
pub(super) fn nested(value: &Value, depth: usize, room: &mut u64) -> Result<Vec<Value>, InventoryError> {
    const MAX_DEPTH: usize = 12;
    let inside: Vec<_> = match value {
        _ if value["model_list"].is_array() => return Ok(vec![value.clone()]),
        _ if value["data"][0]["litellm_params"].is_object() => {
            return Ok(vec![serde_json::json!({"model_list": value["data"]})]);
        }
        _ if depth == MAX_DEPTH => Vec::new(),
        Value::String(text) if depth > 0 && text.contains("model_list:") => {
            return nested(&yaml::parse(text, room)?, depth + 1, room);
        }
        // The manifest as it was last applied is the same list again.
        Value::Object(members) => members
            .iter()
            .filter(|(key, _)| *key != "annotations")
            .map(|(_, inner)| inner)
            .collect(),
        Value::Array(items) => items.iter().collect(),
        _ => Vec::new(),
    };
    Ok(inside
        .into_iter()
        .map(|inner| nested(inner, depth + 1, room))
        .collect::<Result<Vec<_>, _>>()?
        .concat())
}

/// What LiteLLM 1.115 does with the two transports on a row's route.
fn route(params: &Value) -> Route {
    /// LiteLLM has Responses for these too. Whether they keep a task is not known.
    const OTHERS_WITH_RESPONSES: [&str; 10] = [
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
    let Some(model) = text(&params["model"]) else { return Route::Unstated };
    if model.contains("/chat_completions/") || is_true(&params["use_chat_completions_api"]) {
        return Route::Bridged;
    }
    let name = plain_spelling(model);
    let provider = text(&params["custom_llm_provider"]).or(model.split_once('/').map(|(first, _)| first));
    match provider {
        None if name.starts_with("claude") || name.starts_with("gemini") => Route::Bridged,
        None | Some("openai" | "azure") if gpt_version(&name) >= Some((5, 4)) => Route::MovesTools,
        None | Some("openai" | "azure") => Route::Unstated,
        Some("azure_ai" | "bedrock") if is_openais(&name) => Route::Unstated,
        Some(other) if OTHERS_WITH_RESPONSES.contains(&other) => Route::Unstated,
        Some(_) => Route::Bridged,
    }
}

fn includes(config: &Value) -> impl Iterator<Item = &str> {
    let include = &config["include"];
    include
        .as_array()
        .map_or(std::slice::from_ref(include), Vec::as_slice)
        .iter()
        .filter_map(Value::as_str)
}

/// As LiteLLM does it: each file once, level by level. A list is extended, and any other value replaced.
fn with_includes(
    path: &Path,
    mut config: Value,
    include: Include,
    room: &mut u64,
    notices: &mut Vec<InventoryNotice>,
) -> Result<Value, InventoryError> {
    let named = |config: &Value, file: &Path| -> Vec<_> {
        includes(config).map(|name| (name.to_owned(), beside(file, name))).collect()
    };
    let mut seen = HashSet::from_iter([beside(Path::new(""), path)]);
    let mut pending = VecDeque::from(named(&config, path));
    while let Some((name, file)) = pending.pop_front() {
        if !seen.insert(file.clone()) {
            continue;
        }
        yaml::spend(room, FILE_BYTES)?;
        let mut unread = |reason: String| {
            let path = if name.contains("://") { "at a URL".to_owned() } else { file.display().to_string() };
            notices.push(InventoryNotice::UnreadInclude { path, reason });
        };
        let beside_root = beside(path, &name);
        let text = include(&file).or_else(|reason| {
            if beside_root == file { Err(reason) } else { include(&beside_root).or(Err(reason)) }
        });
        match text.map(|text| yaml::parse(&text, room)) {
            Ok(Ok(included)) if included.is_object() => {
                pending.extend(named(&included, &file));
                extend(&mut config, included);
            }
            Ok(Ok(_)) => unread("it holds no LiteLLM settings".to_owned()),
            Ok(Err(InventoryError::TooLarge)) => return Err(InventoryError::TooLarge),
            Ok(Err(error)) => unread(error.to_string()),
            Err(reason) => unread(reason),
        }
    }
    Ok(config)
}

fn extend(config: &mut Value, included: Value) {
    let (Value::Object(config), Value::Object(included)) = (config, included) else { return };
    for (key, value) in included {
        match (config.entry(key).or_insert(Value::Null), value) {
            (Value::Array(list), Value::Array(more)) => list.extend(more),
            (old, value) => *old = value,
        }
    }
}

/// `name` as seen from `file`, with `.` and `..` worked out so that a file has one spelling.
fn beside(file: &Path, name: impl AsRef<Path>) -> PathBuf {
    let mut path = PathBuf::new();
    for part in file.parent().unwrap_or(file).join(name).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            part => path.push(part),
        }
    }
    path
}

fn deployment(row: &Value) -> Option<Deployment> {
    let name = text(&row["model_name"])?;
    if name.contains('*') {
        return Some(Deployment { skip: Some(Skip::Wildcard), ..Deployment::new(name, Serves::Unknown) });
    }
    let mut deployment = Deployment::new(name, serves(&row["litellm_params"], &row["model_info"]));
    deployment.drops_effort = drops_effort(&row["litellm_params"]);
    deployment.route = route(&row["litellm_params"]);
    if let Some(mode) = text(&row["model_info"]["mode"]) {
        deployment.skip = (!is_chat_mode(mode)).then_some(Skip::NoChatModel);
    }
    Some(deployment)
}

fn serves(params: &Value, info: &Value) -> Serves {
    let named_provider = text(&params["custom_llm_provider"]);
    let (provider, called) = match text(&params["model"]).map(|id| (id, id.split_once('/'))) {
        Some((_, Some((first, rest))))
            if !first.is_empty() && named_provider.is_none_or(|named| named == first) =>
        {
            // The first part of a URL or an ARN is no provider.
            (Some(first), Some(without_route(rest)).filter(|_| !first.contains([':', '.', '~'])))
        }
        whole => (named_provider, whole.map(|(id, _)| id)),
    };
    let host = provider.and_then(platforms::of_listed);
    match text(&info["base_model"]).or_else(|| text(&params["base_model"])) {
        Some(base) => match base.split_once('/') {
            Some((first, rest)) if Some(first) == provider || is_provider(first) => {
                Serves::model(Some(without_route(rest)), platforms::of_listed(first))
            }
            _ => Serves::model(Some(base), host),
        },
        None if provider == Some("azure") => called
            .filter(|name| is_model_name(name))
            .map_or(Serves::Unknown, |name| Serves::AzureDeployment(name.to_owned())),
        None => Serves::model(called, host),
    }
}

/// Tells a provider in `base_model` from an owner such as `meta-llama`, which is part of the name.
fn is_provider(word: &str) -> bool {
    const OTHERS: [&str; 8] =
        ["groq", "xai", "cerebras", "cohere", "databricks", "deepinfra", "huggingface", "perplexity"];
    platforms::of_listed(word).is_some() || word.ends_with("_ai") || OTHERS.contains(&word)
}

fn aliased(
    aliases: &Map<String, Value>,
    deployments: &[Option<Deployment>],
    room: &mut u64,
) -> Result<Vec<Option<Deployment>>, InventoryError> {
    let mut groups: HashMap<&str, Vec<&Deployment>> = HashMap::default();
    for deployment in deployments.iter().flatten() {
        groups.entry(&deployment.name).or_default().push(deployment);
    }
    let mut rows = Vec::new();
    for (alias, target) in aliases {
        let group = text(target)
            .or_else(|| text(&target["model"]))
            .and_then(|name| groups.get(name));
        yaml::spend(room, group.map_or(0, Vec::len) as u64 * (ROW_BYTES + alias.len() as u64))?;
        match (text(&alias.as_str().into()), group) {
            (None, _) => rows.push(None),
            (Some(name), None) => rows.push(Some(Deployment::new(name, Serves::Unknown))),
            (Some(name), Some(group)) => {
                rows.extend(
                    group
                        .iter()
                        .map(|&row| Some(Deployment { name: name.to_owned(), ..row.clone() })),
                );
            }
        }
    }
    Ok(rows)
}
