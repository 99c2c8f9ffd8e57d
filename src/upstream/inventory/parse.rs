//! Turns the text of a list of deployments into JSON values. The text may be JSON, YAML or the table that
//! `ollama list` prints. The format is told from the text alone, and not from a file's name.

use serde_json::Value;

use super::error::{InventoryFormat, OtherFile};
use super::size_limit::SizeLimit;
use super::{InventoryError, other_files, served, yaml};
use crate::base::json::has_too_many_values;

/// The text's one value, or several if lists or pages were appended to one JSON file.
pub(super) fn top_level_values(text: &str, limit: &mut SizeLimit) -> Result<Vec<Value>, InventoryError> {
    let text = inside_code_block(text).unwrap_or(text);
    if text.trim().is_empty() {
        return Err(InventoryError::Empty);
    }
    if has_too_many_values(text) {
        return Err(InventoryError::TooManyValues);
    }
    if let Some(tags) = served::ollama_table_as_json(text) {
        return Ok(vec![tags]);
    }
    if other_files::is_template(text) {
        return Err(InventoryError::OtherKind(OtherFile::Template));
    }
    if other_files::is_tfvars(text) {
        return Err(InventoryError::OtherKind(OtherFile::TerraformVariables));
    }

    // A slash starts a comment. JSON has no comments, but people write them in it anyway.
    let starts_like_json = text.trim_start().starts_with(['[', '{', '/']);
    if starts_like_json {
        return parse_json_or_flow_yaml(text, limit);
    }
    Ok(vec![parse_yaml(text, limit)?])
}

/// The content of a Markdown code block. A list that was copied from a chat or a ticket may be in one.
fn inside_code_block(text: &str) -> Option<&str> {
    let block = text.trim().strip_prefix("```")?.strip_suffix("```")?;
    // The first line may name a language. Its line break is kept, so that line numbers stay the same.
    let first_line_end = block.find('\n')?;
    Some(&block[first_line_end..])
}

fn parse_yaml(text: &str, limit: &mut SizeLimit) -> Result<Value, InventoryError> {
    let error = match yaml::parse(text, limit) {
        Ok(root) => return Ok(root),
        Err(error) => error,
    };

    // Kubernetes manifests are the only files that may have several documents.
    if error == InventoryError::SeveralDocuments && text.lines().any(|line| line.starts_with("apiVersion:")) {
        return yaml::parse_several_documents(text).ok_or(error);
    }
    // If the text was never meant as YAML, saying what it is helps more than a syntax error.
    if matches!(error, InventoryError::Syntax { .. })
        && let Some(other_file) = other_files::identify_plain_text(text)
    {
        return Err(InventoryError::OtherKind(other_file));
    }
    Err(error)
}

/// YAML's flow style, as in `{model_list: []}`, starts as JSON does. So YAML is tried if JSON fails.
fn parse_json_or_flow_yaml(text: &str, limit: &mut SizeLimit) -> Result<Vec<Value>, InventoryError> {
    let limit_before_json = limit.clone();
    limit.spend(text.len() as u64)?;
    let json_error = match serde_json::Deserializer::from_str(text).into_iter().collect() {
        Ok(values) => return Ok(values),
        Err(error) => error,
    };

    // The text counts towards the limit only once.
    *limit = limit_before_json;
    match yaml::parse(text, limit) {
        Ok(root) => Ok(vec![root]),
        Err(InventoryError::TooLarge) => Err(InventoryError::TooLarge),
        Err(_) => {
            let line = json_error.line() as u64;
            let column = json_error.column() as u64;
            Err(InventoryError::syntax(InventoryFormat::Json, text, line, column))
        }
    }
}
