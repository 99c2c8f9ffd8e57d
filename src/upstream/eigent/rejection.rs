//! The reasons for which Eigent won't start a task, with the codes and messages that it gives for them.
//!
//! For example, an effort that the model's entry lacks gives HTTP 422 with `unsupported_thinking_effort`.

use serde_json::{Value, json};

use super::{Capability, CapabilitySource, Effort, Scope};

/// Why Eigent won't start a task.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// The request's `thinking_effort`, given here as it was sent, is neither an effort nor an alias of one.
    InvalidEffortName(String),
    InvalidCatalog,
    /// The override, which is one entry that a request brings along in place of the catalog, isn't valid.
    InvalidOverride,
    /// The override declares another platform or model than the request asks for.
    ScopeMismatch {
        declared: Scope,
        asked: Scope,
    },
    /// The `api_mode` names neither Chat Completions nor Responses, or one that the entry doesn't declare.
    UnsupportedTransport,
    /// The effort isn't among those that Eigent has found for the model, which `capability` lists.
    UnsupportedEffort {
        effort: Effort,
        capability: Box<Capability>,
    },
}

impl Rejection {
    /// The code in Eigent's reply. A bad effort name has none there, so Modelcap calls it `form_error`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidEffortName(_) => "form_error",
            Self::UnsupportedEffort { .. } => "unsupported_thinking_effort",
            Self::InvalidCatalog
            | Self::InvalidOverride
            | Self::ScopeMismatch { .. }
            | Self::UnsupportedTransport => "invalid_model_capability",
        }
    }

    /// The more exact code that comes with `invalid_model_capability`. The other codes have none.
    pub fn reason(&self) -> Option<&'static str> {
        match self {
            Self::InvalidCatalog => Some("invalid_model_capability_catalog"),
            Self::InvalidOverride => Some("invalid_model_capability_override"),
            Self::ScopeMismatch { .. } => Some("model_capability_override_scope_mismatch"),
            Self::UnsupportedTransport => Some("unsupported_model_transport"),
            Self::InvalidEffortName(_) | Self::UnsupportedEffort { .. } => None,
        }
    }

    /// The message in Eigent's own wording.
    pub fn message(&self) -> String {
        match self {
            Self::InvalidEffortName(name) => format!("unsupported thinking effort '{name}'"),
            Self::UnsupportedEffort { effort, capability } => unsupported_effort_message(*effort, capability),
            // For the other rejections, Eigent's message is just the reason's code.
            _ => self.reason().unwrap_or_default().to_owned(),
        }
    }

    /// The body of Eigent's HTTP 422. A bad effort name has none, because it is a form error with status 200.
    pub fn body(&self) -> Option<Value> {
        if matches!(self, Self::InvalidEffortName(_)) {
            return None;
        }
        Some(json!({"detail": {"code": self.code(), "message": self.message()}}))
    }
}

fn unsupported_effort_message(effort: Effort, capability: &Capability) -> String {
    if capability.source == CapabilitySource::Unknown {
        return format!(
            "unknown_model: thinking effort capabilities are not registered; \
             cannot honor effort '{effort}'. \
             Register model capabilities or omit thinking_effort to use the provider default."
        );
    }

    let digest = capability.digest();
    let supported: Vec<_> = capability.efforts.iter().copied().map(Effort::as_str).collect();
    format!(
        "effort '{effort}' is not supported by capability '{digest}'; supported: {}",
        supported.join(", ")
    )
}
