//! What a text says, before any catalog is consulted.

use serde::{Deserialize, Serialize};

use crate::upstream::eigent::request::BuildFailure;
use crate::upstream::eigent::{Effort, Release};

/// Each has a row in `causes.toml`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    UnsupportedEffort,
    EffortParameterRejected,
    ToolsNeedResponses,
    ModelNeedsResponses,
    ResponsesUnavailable,
    ResponsesNotStored,
    AzureApiVersionTooOld,
    SamplingRejected,
    BudgetTokensRejected,
    AdaptiveThinkingRejected,
    ThinkingBudgetOutOfRange,
    ThinkingCannotBeDisabled,
    ThinkingNeedsStreaming,
    ConflictingReasoningSettings,
    ReasoningNotPassedBack,
    ForcedToolChoiceRejected,
    StrictToolsRejected,
    OutputCapParameter,
    OutputCapTooLarge,
    ClientRefused,
    InvalidCatalog,
    InvalidOverride,
    OverrideScopeMismatch,
    UnsupportedTransport,
    InvalidEffortName,
    EffortForUnknownModel,
    RequestConfigRejected,
    ResumeCapabilityChanged,
    ResumeModelChanged,
    /// Only one of the notices that Eigent's window shows in place of the error.
    DetailsHidden,
    /// Nothing was refused, but the effort seems to change nothing. No text gives this.
    NoEffect,
    #[default]
    Unrecognized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RejectedBy {
    Admission,
    Building,
    Resume,
    /// CAMEL or an SDK, before any request.
    Client,
    Gateway,
    Provider,
}

/// What an error is about, if not efforts or a related setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OtherTopic {
    Key,
    Permission,
    Quota,
    RateLimit,
    ContextLimit,
    MissingModel,
    /// Nothing answers at that path.
    Address,
    ContentFilter,
    History,
    ToolSchema,
    ToolSupport,
    Network,
    Server,
    /// The model used up its output limit before it had answered.
    OutputLimit,
    Verbosity,
    NoChatModel,
    GatewayModelList,
    OtherProgramsList,
    ByteOrderMark,
    /// A whole refusal, of something else in the request.
    Request,
}

/// The general notices of Eigent's window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EigentNotice {
    /// Any 400 from a provider.
    Request,
    /// Whatever has no notice of its own.
    Task,
    Resume,
}

/// Whether Eigent's Anthropic backend retries a call without `strict`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Retry {
    Yes,
    OtherStatus,
    /// The body lacks the exact phrase, with a word boundary at each end.
    OtherWords,
    /// The tool that the body names first was not sent with `strict`.
    ToolNotStrict,
}

/// What sets a message apart from others of its cause.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    #[default]
    Plain,
    /// The level is refused only while thinking is off.
    ThinkingOff,
    /// The level is refused only beside certain tools.
    BesideTools,
    /// Thinking was turned off, and the text lists the levels to use instead.
    AlwaysThinks,
    /// The field belongs to the other transport.
    Moved,
    /// The setting is refused only while thinking is on.
    ThinkingOn,
    /// Either of two settings would pass alone.
    OnlyOne,
    /// The output cap is not above the thinking budget.
    CapBelowBudget,
    /// Eigent's own retry without `strict` worked.
    Retried,
    StrictFlag(Retry),
    /// Some tools are strict and some are not.
    MixedStrict,
    /// Too many strict tools, or too large a grammar for them.
    TooManyTools,
    ManagedAgent,
    UnknownPlatform,
    /// The client's constructor takes no `api_mode`.
    ApiMode,
    /// The function that calls Responses lacks the field.
    OnResponses,
    /// CAMEL cannot take a `response_format` from Model Parameters to Responses.
    ResponseFormat,
    /// The SDK will not wait for a long answer that is not streamed.
    WantsStreaming,
    /// The SDK parses only the calls of strict tools.
    WantsStrict,
    HomePath,
    /// The server keeps nothing because the organisation has Zero Data Retention.
    ZeroRetention,
    /// No error is printed: the model just loses the task.
    Silent,
    /// The customer's setup, as far as the case shows it, doesn't lead to the symptom.
    Unexplained,
    /// The log has only the status 422 of `/chat`.
    AdmissionRefused,
    Config(BuildFailure),
    Notice(EigentNotice),
    About(OtherTopic),
}

/// Who the words of an error are from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Voice {
    #[default]
    Printed,
    /// A program's words inside a person's sentence.
    Retold,
    /// A person's own words. They describe a symptom, and are no error.
    Loose,
}

/// How much a finding says. A notice or a hint gives way to the error that it stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    #[default]
    Scrap,
    GeneralNotice,
    OtherError,
    /// The cause without its particulars.
    Hint,
    Error,
}

impl Cause {
    pub fn is_of_resume(self) -> bool {
        matches!(self, Self::ResumeCapabilityChanged | Self::ResumeModelChanged)
    }
}

/// One distinct error. It holds no key, host or path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    pub cause: Cause,
    pub rank: Rank,
    pub rejected_by: Option<RejectedBy>,
    pub detail: Detail,
    pub voice: Voice,
    /// Read from its facts, in a wording that is not known; or the same words could be about verbosity.
    pub probable: bool,
    /// The request field, as Model Parameters would spell it.
    pub field: Option<String>,
    pub model: Option<String>,
    /// That is the name in Eigent's settings, and not the provider's for its base.
    pub is_eigents_name: bool,
    /// The refused value.
    pub effort: Option<String>,
    /// As the text lists them, those that Eigent lacks included.
    pub supported: Option<Vec<String>>,
    /// With its `modelcap_`, and perhaps cut short.
    pub digest: Option<String>,
    /// The largest output cap, or the earliest API version, that the text says would pass.
    pub limit: Option<String>,
    /// What the wrapper or the wording says of the platform.
    pub platform: Option<String>,
    /// Only this release has these words.
    pub release: Option<Release>,
}

impl Diagnosis {
    /// The listed efforts that Eigent has, ascending. `none` is not among them, so it is never advised.
    pub fn listed(&self) -> Option<Vec<Effort>> {
        let words = self.supported.as_ref()?;
        Some(
            Effort::ALL
                .into_iter()
                .filter(|effort| words.iter().any(|word| word == effort.as_str()))
                .collect(),
        )
    }

    pub fn is_from_outside(&self) -> bool {
        matches!(self.rejected_by, Some(RejectedBy::Gateway | RejectedBy::Provider))
    }

    /// The rejected effort, if Eigent has it.
    pub fn rejected_effort(&self) -> Option<Effort> {
        Effort::parse(self.effort.as_deref()?)
    }

    /// The model that a provider says it ran, which may be the base of a deployment.
    pub fn echoed_model(&self) -> Option<&str> {
        self.model.as_deref().filter(|_| !self.is_eigents_name)
    }

    /// Whether `other` tells of the same error. One that leaves out the model or the field still does.
    pub fn is_like(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_none() || b.is_none() || a == b
        }
        (self.cause, self.rank, &self.digest) == (other.cause, other.rank, &other.digest)
            && (self.detail == other.detail || self.probable != other.probable)
            && agree(&self.effort, &other.effort)
            && agree(&self.supported, &other.supported)
            && agree(&self.model, &other.model)
            && (self.cause == Cause::UnsupportedEffort || agree(&self.field, &other.field))
            && (self.detail != Detail::UnknownPlatform || self.platform == other.platform)
    }

    /// Takes from another occurrence of the error what this one lacks.
    pub fn complete_from(&mut self, other: &Self) {
        if self.probable && !other.probable {
            (self.probable, self.detail, self.rejected_by) = (false, other.detail.clone(), other.rejected_by);
        }
        for (own, theirs) in [
            (&mut self.field, &other.field),
            (&mut self.model, &other.model),
            (&mut self.effort, &other.effort),
            (&mut self.limit, &other.limit),
            (&mut self.platform, &other.platform),
        ] {
            *own = own.take().or_else(|| theirs.clone());
        }
        self.voice = self.voice.min(other.voice);
        self.supported = self.supported.take().or_else(|| other.supported.clone());
    }
}
