//! Telling a model's name from what surrounds it in these files.

use serde_json::Value;

use crate::base::redact;

/// A value that the file itself states.
pub(super) fn text(value: &Value) -> Option<&str> {
    value
        .as_str()
        .map(str::trim)
        .filter(|text| !text.is_empty() && !text.starts_with("os.environ/"))
}

/// Where a model is expected, files also have URLs, ARNs with an account in them, and local paths.
pub(super) fn is_model_name(name: &str) -> bool {
    let is_place = name.starts_with(['/', '.', '~'])
        || ["\\", ":/", "arn:", "projects/"].iter().any(|mark| name.contains(mark));
    !name.is_empty()
        && !is_place
        && !name.contains(['*', '$'])
        && !name.contains("os.environ/")
        && redact::credential_spans(name).is_empty()
}

/// Whether a LiteLLM `mode` is one that Eigent can talk to.
pub(super) fn is_chat_mode(mode: &str) -> bool {
    matches!(mode, "chat" | "responses")
}
