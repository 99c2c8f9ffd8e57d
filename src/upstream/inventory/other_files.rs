//! Recognises the files that people give in place of a list of deployments, so that the error can say what
//! the file is without quoting it.

use std::path::Path;

use serde_json::Value;

use super::azure;
use super::error::OtherFile;
use crate::upstream::eigent::{FileKind, recognised_kind};

/// What a file is, if its `text` parsed to `root` but holds no list of deployments.
pub(super) fn identify(text: &str, root: &Value) -> OtherFile {
    match recognised_kind(text) {
        Some(FileKind::Catalog) => return OtherFile::EigentCatalog,
        Some(FileKind::Override | FileKind::WrappedOverride) => return OtherFile::EigentOverride,
        None => {}
    }

    let has_key = |key: &str| root.get(key).is_some();
    if is_public_model_list(root) {
        OtherFile::PublicModelList
    } else if has_key("error") || has_key("detail") {
        OtherFile::ErrorReply
    } else if has_key("format_version") && has_key("terraform_version") {
        OtherFile::TerraformShow
    } else if has_key("resources") || has_key("terraform_version") {
        OtherFile::Template
    } else if has_key("apiVersion") && has_key("kind") {
        OtherFile::KubernetesManifest
    } else if azure::is_account(&root[0]) {
        OtherFile::AzureAccounts
    } else {
        identify_plain_text(text).unwrap_or(OtherFile::Unrecognised)
    }
}

/// What a text is, if it was meant as neither JSON nor YAML.
pub(super) fn identify_plain_text(text: &str) -> Option<OtherFile> {
    let start = text.trim_start();
    if start.starts_with('<') {
        Some(OtherFile::WebPage)
    } else if is_az_tsv(text) {
        Some(OtherFile::AzTsv)
    } else if start.starts_with("Name ") && text.lines().any(|line| line.starts_with("----")) {
        Some(OtherFile::AzTable)
    } else if start.starts_with("WARNING") || start.starts_with("ERROR") {
        Some(OtherFile::CommandWarning)
    } else {
        None
    }
}

/// Whether the text has Azure's resource ids in columns that are separated by tabs.
fn is_az_tsv(text: &str) -> bool {
    text.contains("\t/subscriptions/") || (text.contains("/deployments/") && text.contains('\t'))
}

/// Whether this is OpenRouter's or Anthropic's reply to `/v1/models`.
pub(super) fn is_public_model_list(root: &Value) -> bool {
    root["data"].as_array().is_some_and(|items| items.iter().any(is_public_model))
}

/// An item from an ordinary server either names an owner, or lacks the keys that those two providers add.
fn is_public_model(item: &Value) -> bool {
    const OPENROUTER_KEYS: [&str; 3] = ["supported_parameters", "canonical_slug", "reasoning"];

    let names_owner = item.get("owned_by").is_some();
    let is_from_anthropic = item["type"] == "model" && item["display_name"].is_string();
    let is_from_openrouter = OPENROUTER_KEYS.iter().any(|key| item.get(key).is_some());
    !names_owner && (is_from_anthropic || is_from_openrouter)
}

/// Whether the text declares a resource as Terraform or Bicep does.
pub(super) fn is_template(text: &str) -> bool {
    text.lines()
        .any(|line| line.starts_with("resource ") && line.contains(['\'', '"']))
}

/// Whether the file is named as a Terraform variables file.
pub(super) fn has_tfvars_name(path: &Path) -> bool {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    file_name.ends_with(".tfvars") || file_name.ends_with(".tfvars.json")
}

/// Whether the first statement is `name = value`, as in a Terraform variables file. YAML would read that as
/// mere text.
pub(super) fn is_tfvars(text: &str) -> bool {
    let is_statement = |line: &&str| !line.is_empty() && !line.starts_with(['#', '/', '*']);
    let Some(first_statement) = text.lines().map(str::trim).find(is_statement) else {
        return false;
    };
    let Some((name, value)) = first_statement.split_once(" =") else {
        return false;
    };

    let is_identifier = name
        .trim_end()
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    is_identifier && !value.is_empty()
}
