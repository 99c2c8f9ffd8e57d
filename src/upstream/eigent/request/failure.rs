//! The ways in which building a request can fail, with Eigent's codes and messages for them.
//!
//! The task has already started by then, so the user sees a failed task and not an HTTP 422.

use serde::Deserialize;

use crate::upstream::eigent::{CapabilitySource, Rejection};

/// Why Eigent builds no request. "The configuration" is the model's Model Parameters.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BuildFailure {
    ExtraBodyNotObject,
    /// `extra_body` has the key `model`.
    ExtraBodyOverridesModel,
    /// The configuration holds an override (`model_capability`), which belongs in `extra_params`.
    CapabilityMisplaced,
    ReasoningNotObject,
    ExtraBodyReasoningNotObject,
    /// Looking the model up fails, or the model lacks the requested effort.
    #[serde(skip)]
    Rejected(Rejection),
    /// The model now gets another transport (Chat Completions or Responses) than when the task started.
    TransportMismatch,
    /// The request field that the task stored for its effort is neither of the two that Eigent knows.
    UnsupportedParameter,
    /// The task started without an effort, but the configuration has one.
    EffortNotAdmitted,
    /// The configuration has an effort for a model that Eigent knows nothing of, and here Eigent doesn't pass
    /// such an effort through.
    UnknownModel,
    /// An effort in the configuration isn't a string.
    InvalidEffort,
    /// The configuration has different efforts in different places.
    ConflictingEfforts,
    /// The configuration has an effort that the model's mapping never sends.
    UnsupportedProviderEffort,
    /// `reasoning` has other members than `effort`, and the transport is Chat Completions.
    OptionsRequireResponses,
}

impl BuildFailure {
    /// The failure's code, as `modelcap query` prints it.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::ExtraBodyNotObject => "extra_body_not_object",
            Self::ExtraBodyOverridesModel => "extra_body_overrides_model",
            Self::CapabilityMisplaced => "model_capability_misplaced",
            Self::ReasoningNotObject => "reasoning_not_object",
            Self::ExtraBodyReasoningNotObject => "extra_body_reasoning_not_object",
            Self::Rejected(rejection) => rejection_reason(rejection),
            Self::TransportMismatch => "admitted_model_transport_mismatch",
            Self::UnsupportedParameter => "unsupported_effort_parameter",
            Self::EffortNotAdmitted => "effort_not_admitted",
            Self::UnknownModel => "unknown_model",
            Self::InvalidEffort => "invalid_provider_effort",
            Self::ConflictingEfforts => "conflicting_provider_efforts",
            Self::UnsupportedProviderEffort => "unsupported_provider_effort",
            Self::OptionsRequireResponses => "reasoning_options_require_responses",
        }
    }

    /// The message in Eigent's own wording.
    pub fn message(&self) -> String {
        let message = match self {
            Self::Rejected(rejection) => return rejection.message(),
            Self::ExtraBodyNotObject => "extra_body must be an object",
            Self::ExtraBodyOverridesModel => "extra_body cannot override the selected model",
            Self::CapabilityMisplaced => "model_capability belongs in extra_params",
            Self::ReasoningNotObject => "reasoning must be an object",
            Self::ExtraBodyReasoningNotObject => "extra_body reasoning must be an object",
            Self::OptionsRequireResponses => "Responses reasoning options require api_mode=responses",
            Self::EffortNotAdmitted => {
                "effort_not_admitted: explicit provider effort conflicts with the admitted provider default"
            }
            Self::UnknownModel => "unknown_model: thinking effort capabilities are not registered",
            // For the other failures, Eigent's message is just the code.
            _ => self.reason(),
        };
        message.to_owned()
    }
}

/// The most exact code for a rejection. For an unsupported effort, it depends on whether the model is known.
fn rejection_reason(rejection: &Rejection) -> &'static str {
    let Rejection::UnsupportedEffort { capability, .. } = rejection else {
        return rejection.reason().unwrap_or(rejection.code());
    };
    if capability.source == CapabilitySource::Unknown { "unknown_model" } else { "effort_not_supported" }
}
