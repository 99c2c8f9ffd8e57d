//! Makes an override for the user to start from, and writes overrides as JSON. An override is one entry that
//! takes the place of the catalog for one model.

use serde_json::json;

use super::question::Question;
use crate::catalog::proposal::NewEntry;
use crate::upstream::eigent::{Catalog, Entry, Rules};
use crate::upstream::models::Models;

/// Tells the user where to put an override that they copy.
pub const WHERE_TO_PUT_IT: &str = "For Eigent's API. An override goes in a request's extra_params.model_capability, \
    or in a stored provider's encrypted_config.model_capability. Don't paste it into Model Parameters, where \
    it fails the task. On the desktop, apply it to this machine instead.";

/// An override under which the question's model gets the same efforts as it does now. Without a `catalog`,
/// Eigent's built-in one is used. Returns `None` if nothing says which efforts the model takes, or if no
/// entry can have the question's platform and model name.
pub fn starting_override(
    catalog: Option<&Catalog>,
    question: &Question,
    rules: &Rules,
    models: &Models,
) -> Option<NewEntry> {
    // Eigent checks every task as if it had tools.
    let has_tools = true;
    let choice = question.task_settings().model_choice(has_tools);
    // The question may name a base, which is the known model that its deployment runs.
    let models = question.models_with_base(models);
    NewEntry::starting_override(catalog, &choice, rules, &models)
}

/// The entry alone, as indented JSON.
pub fn entry_json(entry: &Entry) -> String {
    format!("{:#}", entry.to_value())
}

/// The entry in its place in a request to Eigent, as indented JSON.
pub fn request_json(entry: &Entry) -> String {
    format!("{:#}", json!({"extra_params": {"model_capability": entry}}))
}
