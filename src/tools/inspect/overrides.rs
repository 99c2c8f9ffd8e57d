//! An override to start from, and its text.

use serde_json::json;

use super::question::Question;
use crate::catalog::proposal::NewEntry;
use crate::upstream::eigent::{Catalog, Entry, Rules};
use crate::upstream::models::Models;

/// Where an override goes.
pub const PLACE: &str = "For Eigent's API. An override goes in a request's extra_params.model_capability, or in a stored \
    provider's encrypted_config.model_capability. Don't paste it into Model Parameters, where it fails the task. \
    On the desktop, apply it to this machine instead.";

/// An override that does what the model does now. `None` if nothing says which model it runs.
pub fn start(
    catalog: Option<&Catalog>,
    question: &Question,
    rules: &Rules,
    models: &Models,
) -> Option<NewEntry> {
    NewEntry::overriding(catalog, &question.provider().selection(true), rules, &question.knowing(models))
}

/// The entry alone.
pub fn bare(entry: &Entry) -> String {
    format!("{:#}", entry.to_value())
}

/// The entry in its place in a request.
pub fn wrapped(entry: &Entry) -> String {
    format!("{:#}", json!({"extra_params": {"model_capability": entry}}))
}
