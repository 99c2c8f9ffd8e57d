//! Makes an override for the user to start from, and writes overrides as JSON. An override is one entry that
//! takes the place of the catalog for one model.

use serde_json::json;

use super::question::Question;
use crate::catalog::proposal::NewEntry;
use crate::upstream::eigent::{Catalog, Entry, Rules};
use crate::upstream::models::Models;

/// Tells the user where to put an override that they copy.
// RENAME: WHERE_TO_PUT_IT
pub const PLACE: &str = "For Eigent's API. An override goes in a request's extra_params.model_capability, \
    or in a stored provider's encrypted_config.model_capability. Don't paste it into Model Parameters, where \
    it fails the task. On the desktop, apply it to this machine instead.";

/// An override that sends what the question's model is sent already. Returns `None` if nothing says which
/// efforts the model takes, or if no entry can have its names.
// RENAME: starting_override
pub fn start(
    catalog: Option<&Catalog>,
    question: &Question,
    rules: &Rules,
    models: &Models,
) -> Option<NewEntry> {
    // Eigent checks every task as if it had tools.
    let has_tools = true;
    let selection = question.task_settings().selection(has_tools);
    NewEntry::overriding(catalog, &selection, rules, &question.models_with_base(models))
}

/// The entry alone, as indented JSON.
// RENAME: entry_json
pub fn bare(entry: &Entry) -> String {
    format!("{:#}", entry.to_value())
}

/// The entry in its place in a request to Eigent, as indented JSON.
// RENAME: request_json
pub fn wrapped(entry: &Entry) -> String {
    format!("{:#}", json!({"extra_params": {"model_capability": entry}}))
}
