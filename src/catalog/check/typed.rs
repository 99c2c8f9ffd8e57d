//! JSON that is typed into a box or passed as an argument.

use serde_json::Value;

use crate::base::json::{Node, is_crowded};
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::upstream::eigent::FileKind;
use crate::upstream::eigent::request::Config;

/// Blank text is null. An error has the line and the cause.
pub fn typed_value(text: &str) -> Result<Value, String> {
    if text.trim().is_empty() {
        return Ok(Value::Null);
    }
    match Node::parse(text).ok().filter(|_| !is_crowded(text)) {
        Some(node) => node.to_value().ok_or_else(unreadable),
        None => Err(first_error(&Document::new(text)).unwrap_or_else(unreadable)),
    }
}

/// A Model Parameters box. Blank text is an empty one.
pub fn model_parameters(text: &str) -> Result<Config, String> {
    match typed_value(text)? {
        Value::Null => Ok(Config::new()),
        Value::Object(config) => Ok(config),
        _ => Err("Model Parameters must be a JSON object, in curly braces.".to_owned()),
    }
}

/// The override in a document, bare or wrapped, as a request would carry it. It need not be valid.
pub fn override_value(document: &Document) -> Result<Value, String> {
    match document.slots().first() {
        _ if document.is_broken() || document.kind() != FileKind::Wrapped => typed_value(document.text()),
        Some(slot) => typed_value(document.node(slot).text),
        None => Ok(Value::Null),
    }
}

fn first_error(document: &Document) -> Option<String> {
    let report = Checked::on_any_release(document).report;
    let error = report.first_error()?;
    Some(format!("Line {}: {}", error.position.line, error.finding.message))
}

/// Why Eigent would refuse the override in a document, if it would.
pub fn override_error(document: &Document) -> Option<String> {
    if document.kind() == FileKind::Wrapped {
        return first_error(document);
    }
    let kind = Some(crate::upstream::eigent::FileKind::Override);
    first_error(&Document::read(document.text().to_owned(), Default::default(), kind))
}

fn unreadable() -> String {
    "The JSON holds a number out of range or half a character, or nests too deeply.".to_owned()
}
