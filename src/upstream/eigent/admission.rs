//! Settling the effort when a task starts, and the ways in which Eigent says no.

use serde_json::{Value, json};

use super::{Capability, Catalog, Effort, ModelChoice, Rules, Scope, Source};

/// The pinned value that means "send no effort".
pub const PROVIDER_DEFAULT: &str = "provider_default";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// The request's `thinking_effort`, as sent, is no effort or alias.
    InvalidEffortName(String),
    InvalidCatalog,
    InvalidOverride,
    ScopeMismatch {
        declared: Scope,
        asked: Scope,
    },
    UnsupportedTransport,
    UnsupportedEffort {
        effort: Effort,
        capability: Box<Capability>,
    },
}

impl Rejection {
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidEffortName(_) => "form_error",
            Self::UnsupportedEffort { .. } => "unsupported_thinking_effort",
            _ => "invalid_model_capability",
        }
    }

    /// The inner code of `invalid_model_capability`.
    pub fn reason(&self) -> Option<&'static str> {
        match self {
            Self::InvalidCatalog => Some("invalid_model_capability_catalog"),
            Self::InvalidOverride => Some("invalid_model_capability_override"),
            Self::ScopeMismatch { .. } => Some("model_capability_override_scope_mismatch"),
            Self::UnsupportedTransport => Some("unsupported_model_transport"),
            Self::InvalidEffortName(_) | Self::UnsupportedEffort { .. } => None,
        }
    }

    /// Eigent's own wording.
    pub fn message(&self) -> String {
        match self {
            Self::InvalidEffortName(sent) => format!("unsupported thinking effort '{sent}'"),
            Self::UnsupportedEffort { effort, capability } if capability.source == Source::Unknown => {
                format!(
                    "unknown_model: thinking effort capabilities are not registered; cannot honor effort '{effort}'. \
                 Register model capabilities or omit thinking_effort to use the provider default."
                )
            }
            Self::UnsupportedEffort { effort, capability } => {
                let supported: Vec<_> = capability.efforts.iter().map(|e| e.as_str()).collect();
                format!(
                    "effort '{effort}' is not supported by capability '{}'; supported: {}",
                    capability.digest(),
                    supported.join(", ")
                )
            }
            other => other.reason().unwrap_or_default().to_owned(),
        }
    }

    /// The body of the HTTP 422. A bad effort name has none: it is a form error with status 200.
    pub fn body(&self) -> Option<Value> {
        let body = json!({"detail": {"code": self.code(), "message": self.message()}});
        (!matches!(self, Self::InvalidEffortName(_))).then_some(body)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Admission {
    pub capability: Capability,
    pub requested: Effort,
    /// For an unknown model this is a placeholder.
    pub effective: Effort,
    /// `None` leaves the effort to the provider.
    pub sent: Option<Effort>,
    pub remapped: bool,
}

impl Admission {
    pub fn provider_value(&self) -> &'static str {
        self.sent.map_or(PROVIDER_DEFAULT, Effort::as_str)
    }
}

impl Effort {
    /// As [`Self::requested`], with Eigent's refusal.
    pub fn read(typed: &str) -> Result<Self, Rejection> {
        Self::requested(typed).ok_or_else(|| Rejection::InvalidEffortName(typed.to_owned()))
    }
}

/// Admits a request whose `thinking_effort` is `effort`, as typed.
pub fn admit(
    catalog: Option<&Catalog>,
    selection: &ModelChoice,
    effort: Option<&str>,
    rules: &Rules,
) -> Result<Admission, Rejection> {
    let effort = effort.map(Effort::read).transpose()?;
    settle(rules.resolve(catalog, selection, true)?, effort, rules)
}

pub fn settle(capability: Capability, effort: Option<Effort>, rules: &Rules) -> Result<Admission, Rejection> {
    let requested = effort.unwrap_or(capability.default_effort);
    let is_lenient = !rules.release().rejects_missing_effort;
    let effective = match capability.source {
        Source::Unknown if is_lenient || effort.is_none() => Effort::Medium,
        Source::Legacy if is_lenient => requested.nearest(&capability.efforts).unwrap_or(requested),
        _ if capability.efforts.contains(&requested) => requested,
        _ => {
            return Err(Rejection::UnsupportedEffort { effort: requested, capability: Box::new(capability) });
        }
    };
    Ok(Admission {
        requested,
        effective,
        sent: capability.mapping.get(effective),
        remapped: capability.source == Source::Legacy && effective != requested,
        capability,
    })
}
