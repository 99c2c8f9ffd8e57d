//! Tells which strings in a list of deployments are usable names. Where a name is expected, these files may
//! have a URL, a path, a key, or `os.environ/NAME`, which is how LiteLLM refers to an environment variable.

use serde_json::Value;

use crate::base::redact;

const ENVIRONMENT_PREFIX: &str = "os.environ/";

/// The trimmed text of a JSON string. `None` if it is no string, is blank or comes from the environment.
pub(super) fn stated_text(value: &Value) -> Option<&str> {
    stated_str(value.as_str()?)
}

/// The trimmed text. `None` if it is blank or comes from the environment.
pub(super) fn stated_str(text: &str) -> Option<&str> {
    let text = text.trim();
    if text.is_empty() || text.starts_with(ENVIRONMENT_PREFIX) {
        return None;
    }
    Some(text)
}

/// Whether this can be kept as the name of a model.
pub(super) fn is_model_name(name: &str) -> bool {
    /// These mark a Windows path, a URL, or the id of a cloud resource, which has an account in it.
    const LOCATION_MARKS: [&str; 4] = ["\\", ":/", "arn:", "projects/"];

    let is_path = name.starts_with(['/', '.', '~']);
    let is_other_location = LOCATION_MARKS.iter().any(|mark| name.contains(mark));
    let is_wildcard_or_variable = name.contains(['*', '$']) || name.contains(ENVIRONMENT_PREFIX);
    if name.is_empty() || is_path || is_other_location || is_wildcard_or_variable {
        return false;
    }
    redact::credential_spans(name).is_empty()
}
