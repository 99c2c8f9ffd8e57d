//! Admission, the check that Eigent makes when a task starts.
//!
//! Eigent looks up the model's *capability*, which says what efforts it takes. It then accepts the requested
//! effort, takes the nearest one that the model has, or rejects the task. For example, `max` on `o3` without
//! an entry becomes `high` in the newest release, and is rejected in 1.0.5.

use super::{Capability, CapabilitySource, Catalog, Effort, ModelChoice, Rejection, Rules};

/// The value that Eigent stores for a task to mean "send no effort".
pub const PROVIDER_DEFAULT: &str = "provider_default";

/// What Eigent decided for a task that it lets start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Admission {
    pub capability: Capability,
    /// The effort that the user asked for, or else the capability's default.
    pub requested: Effort,
    /// The effort that Eigent settled on. For an unknown model it is always `medium`, and means nothing.
    pub effective: Effort,
    /// What goes into the request for `effective`. The two differ if the entry's mapping sends one effort as
    /// another. `None` leaves the effort to the provider.
    pub provider_effort: Option<Effort>,
    /// Whether Eigent took the nearest effort, because the requested one isn't among those that it guesses
    /// from the model's name. Eigent calls this `remapped`. It stays false when an entry's mapping sends
    /// another effort.
    pub is_clamped_to_nearest: bool,
}

impl Admission {
    /// The effort to send, as Eigent stores it with the task.
    pub fn provider_value(&self) -> &'static str {
        match self.provider_effort {
            Some(effort) => effort.as_str(),
            None => PROVIDER_DEFAULT,
        }
    }
}

impl Effort {
    /// Reads a request's `thinking_effort` like [`Self::parse_lenient`], but fails with Eigent's rejection.
    pub fn from_request(typed: &str) -> Result<Self, Rejection> {
        Self::parse_lenient(typed).ok_or_else(|| Rejection::InvalidEffortName(typed.to_owned()))
    }
}

/// Decides whether a task starts, and with which effort.
///
/// `catalog` is `None` when Eigent rejects the file. `typed_effort` is the request's `thinking_effort`.
pub fn admit(
    catalog: Option<&Catalog>,
    choice: &ModelChoice,
    typed_effort: Option<&str>,
    rules: &Rules,
) -> Result<Admission, Rejection> {
    let effort = match typed_effort {
        Some(typed) => Some(Effort::from_request(typed)?),
        None => None,
    };
    let capability = rules.resolve_for_task(catalog, choice)?;
    settle_effort(capability, effort, rules)
}

/// The second half of admission: accepts, clamps or rejects the effort for a model that has resolved.
pub(super) fn settle_effort(
    capability: Capability,
    effort: Option<Effort>,
    rules: &Rules,
) -> Result<Admission, Rejection> {
    let requested = effort.unwrap_or(capability.default_effort);
    // Without an entry, a model is legacy if Eigent guesses its efforts from its name, such as `o3`, and
    // otherwise unknown. A lenient release lets a task on either start with an effort that the model lacks.
    let is_lenient = !rules.release().rejects_missing_effort;
    let is_unknown = capability.source == CapabilitySource::Unknown;
    let is_legacy = capability.source == CapabilitySource::Legacy;

    let starts_without_effort = is_unknown && (is_lenient || effort.is_none());
    let effective = if starts_without_effort {
        // This is never sent, because an unknown model's mapping is empty.
        Effort::Medium
    } else if is_legacy && is_lenient {
        requested.nearest(&capability.efforts).unwrap_or(requested)
    } else if capability.efforts.contains(&requested) {
        requested
    } else {
        return Err(Rejection::UnsupportedEffort { effort: requested, capability: Box::new(capability) });
    };

    Ok(Admission {
        requested,
        effective,
        provider_effort: capability.mapping.get(effective),
        is_clamped_to_nearest: is_legacy && effective != requested,
        capability,
    })
}
