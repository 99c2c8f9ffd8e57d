//! Recognising a file by its content.

use std::path::Path;

use serde_json::Value;

use super::litellm::{self, Include};
use super::{Deployment, Inventory, InventoryError, InventoryNotice, Kind, MAX_BYTES, azure, served, yaml};
use crate::base::json::is_crowded;
use crate::upstream::eigent::{FileKind, recognised_kind};

impl Inventory {
    /// `include` is asked for each file that a LiteLLM configuration includes, by a path beside `path`.
    pub fn read(path: &Path, text: &str, include: Include) -> Result<Self, InventoryError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.ends_with(".tfvars") || name.ends_with(".tfvars.json") {
            return Err(InventoryError::OtherKind(TFVARS));
        }
        let mut room = MAX_BYTES;
        let (mut kinds, mut items, mut notices) = (Vec::new(), Vec::new(), Vec::new());
        let (mut has_further_page, mut has_empty_list) = (false, false);
        for root in values(text, &mut room)? {
            let is_first_page = !has_further_page;
            has_further_page = root["nextLink"].as_str().is_some_and(|link| !link.is_empty())
                || root["has_more"] == true
                || root["nextPageToken"].as_str().is_some_and(|token| !token.is_empty());
            let configs = match listed(&root) {
                _ if litellm::is_config(&root) => vec![root],
                Some((kind, listed)) => {
                    has_empty_list |= listed.is_empty() && is_first_page && !has_further_page;
                    kinds.push(kind);
                    items.extend(listed);
                    continue;
                }
                None => Some(litellm::nested(&root, 0, &mut room)?)
                    .filter(|found| !found.is_empty())
                    .ok_or_else(|| other_kind(text, &root))?,
            };
            kinds.push(Kind::LiteLlm);
            for config in configs {
                items.extend(litellm::deployments(path, config, include, &mut room, &mut notices)?);
            }
        }
        kinds.dedup();
        let [kind] = kinds[..] else { return Err(InventoryError::MixedKinds) };
        let unnamed = items.iter().filter(|item| item.is_none()).count();
        notices.extend((unnamed > 0).then_some(InventoryNotice::Unnamed(unnamed)));
        notices.extend(has_further_page.then_some(InventoryNotice::FurtherPage));
        let deployments: Vec<_> = items.into_iter().flatten().collect();
        has_empty_list |= deployments.is_empty();
        Ok(Self { name: path.display().to_string(), kind, deployments, notices, has_empty_list })
    }
}

/// One value, or several where lists or pages were appended to one JSON file.
fn values(text: &str, room: &mut u64) -> Result<Vec<Value>, InventoryError> {
    let text = unfenced(text);
    if text.trim().is_empty() {
        return Err(InventoryError::Empty);
    }
    if is_crowded(text) {
        return Err(InventoryError::TooManyValues);
    }
    if let Some(tags) = served::ollama_table(text) {
        return Ok(vec![tags]);
    }
    if is_template(text) {
        return Err(InventoryError::OtherKind(TEMPLATE));
    }
    if is_tfvars(text) {
        return Err(InventoryError::OtherKind(TFVARS));
    }
    if !text.trim_start().starts_with(['[', '{', '/']) {
        return match yaml::parse(text, room) {
            Ok(root) => Ok(vec![root]),
            Err(InventoryError::Syntax { .. }) if let Some(kind) = other_text(text) => {
                Err(InventoryError::OtherKind(kind))
            }
            Err(InventoryError::SeveralDocuments)
                if text.lines().any(|line| line.starts_with("apiVersion:")) =>
            {
                Ok(vec![yaml::documents(text).ok_or(InventoryError::SeveralDocuments)?])
            }
            Err(error) => Err(error),
        };
    }
    let mut room_as_yaml = *room;
    yaml::spend(room, text.len() as u64)?;
    serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect::<Result<_, _>>()
        .or_else(|error| {
            let (line, column) = (error.line() as u64, error.column() as u64);
            // YAML's flow style starts as JSON does.
            let root = yaml::parse(text, &mut room_as_yaml).map_err(|as_yaml| match as_yaml {
                InventoryError::TooLarge => as_yaml,
                _ => InventoryError::syntax("JSON", text, line, column),
            })?;
            *room = room_as_yaml;
            Ok(vec![root])
        })
}

/// A list that was copied from a chat or a ticket may still be in its Markdown code block.
fn unfenced(text: &str) -> &str {
    let inner = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    // The first line break stays, and so do the line numbers.
    inner.and_then(|inner| Some(&inner[inner.find('\n')?..])).unwrap_or(text)
}

fn listed(root: &Value) -> Option<(Kind, Vec<Option<Deployment>>)> {
    let list_of = |list: &'_ Value, is_item: fn(&Value) -> bool| {
        list.as_array()
            .is_some_and(|items| items.is_empty() || items.iter().any(is_item))
    };
    let is_model: fn(&Value) -> bool = |item| item["id"].is_string();
    let is_tag: fn(&Value) -> bool = |item| item["name"].is_string() && item.get("displayName").is_none();
    let (kind, list, read): (_, _, fn(&Value) -> Option<Deployment>) = match root {
        _ if azure::is_deployment(root) => return Some((Kind::Azure, vec![azure::deployment(root)])),
        _ if list_of(root, azure::is_deployment) => (Kind::Azure, root, azure::deployment),
        _ if list_of(root, azure::is_brief) => (Kind::Azure, root, azure::brief),
        _ if list_of(root, |item| {
            item["id"].is_string()
                && item["type"] != "Microsoft.CognitiveServices/accounts"
                && item.get("location").is_none()
        }) =>
        {
            (Kind::OpenAiCompatible, root, served::model)
        }
        _ if list_of(&root["value"], azure::is_deployment) => {
            (Kind::Azure, &root["value"], azure::deployment)
        }
        _ if is_public_list(root) || root.get("schema_version").is_some() => {
            return None;
        }
        _ if list_of(&root["data"], is_model) => (Kind::OpenAiCompatible, &root["data"], served::model),
        _ if list_of(&root["models"], is_tag) => (Kind::Ollama, &root["models"], served::tag),
        _ if list_of(&root["models"], |item| {
            item["name"].as_str().is_some_and(|name| name.starts_with("models/"))
        }) =>
        {
            (Kind::Gemini, &root["models"], served::gemini_model)
        }
        _ => return None,
    };
    Some((kind, list.as_array()?.iter().map(read).collect()))
}

fn other_kind(text: &str, root: &Value) -> InventoryError {
    let has = |key: &str| root.get(key).is_some();
    InventoryError::OtherKind(match root {
        _ if let Some(kind) = recognised_kind(text) => {
            if kind == FileKind::Catalog {
                "an Eigent catalog"
            } else {
                "an Eigent override"
            }
        }
        _ if is_public_list(root) => "a public list of models",
        _ if has("error") || has("detail") => "a server's error reply",
        _ if has("format_version") && has("terraform_version") => "what `terraform show -json` prints",
        _ if has("resources") || has("terraform_version") => TEMPLATE,
        _ if has("apiVersion") && has("kind") => "a Kubernetes manifest without a model_list",
        _ if root[0]["type"] == "Microsoft.CognitiveServices/accounts" => "a list of Azure accounts",
        _ => other_text(text).unwrap_or("a file of another kind"),
    })
}

/// OpenRouter's or Anthropic's `/v1/models`. An ordinary server's reply has none of their marks, or names an owner.
fn is_public_list(root: &Value) -> bool {
    let is_public = |item: &Value| {
        let is_anthropics = item["type"] == "model" && item["display_name"].is_string();
        let is_openrouters = ["supported_parameters", "canonical_slug", "reasoning"]
            .iter()
            .any(|mark| item.get(mark).is_some());
        item.get("owned_by").is_none() && (is_anthropics || is_openrouters)
    };
    root["data"].as_array().is_some_and(|items| items.iter().any(is_public))
}

const TFVARS: &str = "a Terraform variables file (tfvars)";
const TEMPLATE: &str = "Terraform, Bicep or an ARM template, which needs evaluating";

fn is_template(text: &str) -> bool {
    text.lines()
        .any(|line| line.starts_with("resource ") && line.contains(['\'', '"']))
}

/// Its first statement is `name = value`, which in YAML would be mere text.
fn is_tfvars(text: &str) -> bool {
    let mut statements = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with(['#', '/', '*']));
    let Some((name, value)) = statements.next().and_then(|line| line.split_once(" =")) else { return false };
    name.trim_end().chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)) && !value.is_empty()
}

fn other_text(text: &str) -> Option<&'static str> {
    let has_line = |start: &str| text.lines().any(|line| line.starts_with(start));
    Some(match text.trim_start() {
        start if start.starts_with('<') => "a web page or XML",
        _ if text.contains("\t/subscriptions/") || text.contains("/deployments/") && text.contains('\t') => {
            "what az prints with `--output tsv`"
        }
        start if start.starts_with("Name ") && has_line("----") => {
            "the table that az prints with `--output table`"
        }
        start if start.starts_with("WARNING") || start.starts_with("ERROR") => {
            "a command's output that starts with a warning or an error"
        }
        _ => return None,
    })
}
