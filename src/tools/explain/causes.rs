//! One row for each cause: what it is called, what the customer is told, and where its cures come from.

use super::cures::{self, CurePlanner, admission, client, notice, provider, resume, settings, silence};
use super::finding::Cause;

pub struct CauseRow {
    pub label: &'static str,
    /// With `{who}`, `{model}` and `{field}` to fill in. Particulars that the case adds have sentences of their own.
    pub sentence: &'static str,
    pub cures: fn(&mut CurePlanner),
}

impl Cause {
    pub fn label(self) -> &'static str {
        self.row().label
    }

    pub(super) fn row(self) -> CauseRow {
        let row = |label, sentence, cures| CauseRow { label, sentence, cures };
        match self {
            Self::UnsupportedEffort => row(
                "This effort is not supported",
                "{model} does not support the effort that was sent.",
                admission::effort,
            ),
            Self::EffortParameterRejected => row(
                "The effort field is refused",
                "{who} does not accept {field} for {model}.",
                provider::effort_field,
            ),
            Self::ToolsNeedResponses => row(
                "Tools need the Responses API",
                "{model} needs the Responses API for this task's tools, and Eigent sent the task to Chat Completions.",
                provider::responses,
            ),
            Self::ModelNeedsResponses => row(
                "The model needs the Responses API",
                "{model} is served only through the Responses API, and Eigent sent the task to Chat Completions.",
                provider::responses,
            ),
            Self::ResponsesUnavailable => row(
                "The server has no Responses API",
                "Eigent sent the task to the Responses API, which this server does not offer for {model}.",
                provider::off_responses,
            ),
            Self::ResponsesNotStored => row(
                "The server keeps no responses",
                "The task fails after its first tool call. Eigent expects the server to keep the conversation, and this one does not.",
                provider::off_responses,
            ),
            Self::AzureApiVersionTooOld => row(
                "Azure's API version is too old",
                "The API version in Eigent's Azure settings is too old for {model}.",
                provider::api_version,
            ),
            Self::SamplingRejected => row(
                "A sampling setting is refused",
                "{who} does not accept {field} for {model}.",
                settings::sampling_or_choice,
            ),
            Self::BudgetTokensRejected => row(
                "A thinking budget is refused",
                "{who} does not accept a fixed thinking budget for {model}.",
                settings::thinking,
            ),
            Self::AdaptiveThinkingRejected => row(
                "Adaptive thinking is refused",
                "{who} does not accept adaptive thinking for {model}.",
                settings::thinking,
            ),
            Self::ThinkingBudgetOutOfRange => row(
                "The thinking budget is out of range",
                "{who} does not accept a thinking budget of this size for {model}.",
                settings::thinking,
            ),
            Self::ThinkingCannotBeDisabled => row(
                "Thinking cannot be turned off",
                "The request turns thinking off, and {model} always thinks.",
                settings::thinking,
            ),
            Self::ThinkingNeedsStreaming => row(
                "Thinking needs streaming",
                "{model} can think only when its answer is streamed.",
                settings::thinking,
            ),
            Self::ConflictingReasoningSettings => row(
                "Two reasoning settings conflict",
                "The request for {model} has two reasoning settings that contradict each other.",
                settings::thinking,
            ),
            Self::ReasoningNotPassedBack => row(
                "Earlier reasoning was not sent back",
                "{model} needs its earlier reasoning sent back after a tool call, and that was missing or changed.",
                settings::thinking,
            ),
            Self::ForcedToolChoiceRejected => row(
                "A forced tool choice is refused",
                "{who} does not accept a forced tool_choice for {model}.",
                settings::sampling_or_choice,
            ),
            Self::StrictToolsRejected => row(
                "Strict tools are refused",
                "{who} does not accept strict tools for {model}.",
                settings::strict,
            ),
            Self::OutputCapParameter => row(
                "The output limit's field is refused",
                "{who} does not accept {field} for {model}.",
                settings::cap,
            ),
            Self::OutputCapTooLarge => row(
                "The output limit is too large",
                "The output limit is larger than {model} allows.",
                settings::cap,
            ),
            Self::ClientRefused => row(
                "The client fails before any request",
                "The task failed inside Eigent, before any request was sent.",
                client::refused,
            ),
            Self::InvalidCatalog => row(
                "The catalog is invalid",
                "Eigent cannot load its model catalog, so every model fails.",
                admission::catalog,
            ),
            Self::InvalidOverride => row(
                "The override is invalid",
                "The override (model_capability in the provider's extra_params) is not a valid entry.",
                admission::bad_override,
            ),
            Self::OverrideScopeMismatch => row(
                "The override is for another model",
                "The override (model_capability in the provider's extra_params) names another platform or model than the task uses.",
                admission::bad_override,
            ),
            Self::UnsupportedTransport => row(
                "This transport is not declared",
                "The provider's api_mode is misspelt, or names an API that the model's catalog entry does not declare.",
                admission::transport,
            ),
            Self::InvalidEffortName => row(
                "Eigent has no effort of this name",
                "The request's thinking_effort is not one of Eigent's efforts.",
                admission::effort_name,
            ),
            Self::EffortForUnknownModel => row(
                "The model is not registered",
                "Eigent refuses an effort for {model}, because it has no catalog entry.",
                admission::unknown_model,
            ),
            Self::RequestConfigRejected => row(
                "The model settings are refused",
                "Eigent refuses a model whose name is a path inside a home folder.",
                admission::config,
            ),
            Self::ResumeCapabilityChanged => row(
                "The capability changed before Resume",
                "Eigent resumes a task only with the model settings that it started with, and those have changed.",
                resume::capability,
            ),
            Self::ResumeModelChanged => row(
                "The model changed before Resume",
                "Eigent's settings name another platform or model than the task started with.",
                resume::model,
            ),
            Self::DetailsHidden => row(
                "Eigent's notice hides the error",
                "Eigent refused the task before it started. Its log does not say why.",
                notice::general,
            ),
            Self::NoEffect => row(
                "The effort seems to do nothing",
                "Eigent sends no effort to a model that is not in its catalog, and reports no error.",
                silence::no_effect,
            ),
            Self::Unrecognized => {
                row("Not recognised", "We could not find the error in what you sent.", cures::unrecognized)
            }
        }
    }
}
