//! The causes that Explain can find for a customer's error.
//!
//! The names of the variants, in snake case, are used in `causes.toml`, in `read/wordings.toml` and in the
//! JSON output.

use serde::{Deserialize, Serialize};

/// What went wrong. Each cause has a row in `causes.toml` that says it in words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Eigent, a gateway or the provider rejects this effort.
    UnsupportedEffort,
    /// The field that carries the effort is rejected, whatever its value.
    EffortParameterRejected,
    /// Chat Completions is rejected for a request with tools.
    ToolsNeedResponses,
    /// Chat Completions is rejected altogether.
    ModelNeedsResponses,
    /// The server has no Responses API.
    ResponsesUnavailable,
    /// The server has a Responses API, but keeps no conversation there.
    ResponsesNotStored,
    AzureApiVersionTooOld,
    /// A sampling setting, such as `temperature`, is rejected.
    SamplingRejected,
    /// Thinking with a budget of tokens is rejected.
    BudgetTokensRejected,
    AdaptiveThinkingRejected,
    ThinkingBudgetOutOfRange,
    ThinkingCannotBeDisabled,
    ThinkingNeedsStreaming,
    ConflictingReasoningSettings,
    /// Earlier reasoning, or its signature, wasn't sent back to the model.
    ReasoningNotPassedBack,
    ForcedToolChoiceRejected,
    /// The `strict` flag on tools is rejected.
    StrictToolsRejected,
    /// The name of the field that caps the output tokens is rejected.
    OutputCapParameter,
    OutputCapTooLarge,
    /// Eigent's client library, CAMEL, or an SDK failed before any request was sent.
    #[serde(rename = "client_refused")]
    ClientRejected,
    InvalidCatalog,
    InvalidOverride,
    /// The override, an entry that stands in for the catalog, is for another platform or model than the
    /// task's.
    OverrideScopeMismatch,
    /// Eigent rejects the API (Chat Completions or Responses) that the model's settings ask for.
    UnsupportedTransport,
    /// The effort isn't one that Eigent has.
    InvalidEffortName,
    /// Eigent rejects an effort for a model that has no entry.
    EffortForUnknownModel,
    /// Eigent rejects something in the model's settings or its Model Parameters.
    RequestConfigRejected,
    /// A task won't resume, because its model's digest has changed.
    ResumeCapabilityChanged,
    /// A task won't resume, because another model is selected.
    ResumeModelChanged,
    /// There is only one of the general notices that Eigent's window shows in place of the error.
    DetailsHidden,
    /// Nothing was rejected, but the effort seems to change nothing. No error's text gives this cause.
    NoEffect,
    #[default]
    Unrecognized,
}

impl Cause {
    pub fn is_about_resume(self) -> bool {
        matches!(self, Self::ResumeCapabilityChanged | Self::ResumeModelChanged)
    }
}
