//! Reads JSON that the user types into a box or passes as an argument. If it is broken, the error is the
//! checker's first one, such as "Line 2: A comma is missing after this."

use serde_json::Value;

use super::checked::CheckedCatalog;
use crate::base::json::{Node, has_too_many_values};
use crate::base::text::Encoding;
use crate::catalog::document::Document;
use crate::upstream::eigent::FileKind;
use crate::upstream::eigent::request::Config;

/// The error for text that has JSON's syntax, but can't be made into a value.
const UNREADABLE: &str = "The JSON holds a number out of range or half a character, or nests too deeply.";

/// Parses any JSON value. Blank text is null.
pub fn parse_user_json(text: &str) -> Result<Value, String> {
    if text.trim().is_empty() {
        return Ok(Value::Null);
    }
    if let Ok(node) = Node::parse(text)
        && !has_too_many_values(text)
    {
        return node.to_value().ok_or_else(|| UNREADABLE.to_owned());
    }
    // The text is broken or too large, and the checker has the words for either.
    let error = first_error(&Document::new(text));
    Err(error.unwrap_or_else(|| UNREADABLE.to_owned()))
}

/// Parses the text of Eigent's Model Parameters box. Blank text is an empty object.
pub fn parse_model_parameters(text: &str) -> Result<Config, String> {
    match parse_user_json(text)? {
        Value::Null => Ok(Config::new()),
        Value::Object(config) => Ok(config),
        _ => Err("Model Parameters must be a JSON object, in curly braces.".to_owned()),
    }
}

/// The override in a document, as a request would carry it. It need not be a valid entry.
///
/// An override is a single entry. If it is wrapped in a provider's settings, as in
/// `{"model_capability": {…}}`, this is only the entry, or null if the settings have none.
pub fn override_value(document: &Document) -> Result<Value, String> {
    // A bare override is the whole text. Broken text is parsed whole too, to get its error.
    if document.is_broken() || document.kind() != FileKind::WrappedOverride {
        return parse_user_json(document.text());
    }
    match document.written_entries().first() {
        Some(entry) => parse_user_json(document.node(entry).text),
        None => Ok(Value::Null),
    }
}

/// Why Eigent would reject the override in a document, or `None` if it wouldn't.
pub fn override_error(document: &Document) -> Option<String> {
    if document.kind() == FileKind::WrappedOverride {
        return first_error(document);
    }
    // The text is read again as an override, since a catalog in its place has to be an error.
    let as_override = Document::read(document.text().to_owned(), Encoding::Utf8, Some(FileKind::Override));
    first_error(&as_override)
}

fn first_error(document: &Document) -> Option<String> {
    let report = CheckedCatalog::on_any_release(document).report;
    let error = report.first_error()?;
    Some(format!("Line {}: {}", error.position.line, error.finding.message))
}
