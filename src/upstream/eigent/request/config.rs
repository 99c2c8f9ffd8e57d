//! A model's configuration, and the checks that Eigent makes on its shape before it builds a request.
//!
//! *Model Parameters* is the box in Eigent's settings whose JSON goes into each request. Its `extra_body`
//! holds further keys for the request's body.

use serde_json::{Map, Value};

use super::failure::BuildFailure;

/// A JSON object of settings for a request, such as the contents of Model Parameters.
pub type Config = Map<String, Value>;

/// Checks in Eigent's order, so that the first failure is the one that Eigent reports.
pub(super) fn check_structure(config: &Config) -> Result<(), BuildFailure> {
    let extra_body = config.get("extra_body");
    if !is_object_or_unset(extra_body) {
        return Err(BuildFailure::ExtraBodyNotObject);
    }

    let in_extra_body = |key: &str| extra_body.and_then(|body| body.get(key));
    if in_extra_body("model").is_some() {
        return Err(BuildFailure::ExtraBodyOverridesModel);
    }
    if config.contains_key("model_capability") || in_extra_body("model_capability").is_some() {
        return Err(BuildFailure::CapabilityMisplaced);
    }
    if !is_object_or_unset(config.get("reasoning")) {
        return Err(BuildFailure::ReasoningNotObject);
    }
    if !is_object_or_unset(in_extra_body("reasoning")) {
        return Err(BuildFailure::ExtraBodyReasoningNotObject);
    }
    Ok(())
}

fn is_object_or_unset(value: Option<&Value>) -> bool {
    matches!(value, None | Some(Value::Null | Value::Object(_)))
}
