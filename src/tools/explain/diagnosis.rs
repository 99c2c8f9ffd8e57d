//! [`Diagnosis`], which says what went wrong in one error, and the enums that it is made of. For example, a
//! provider's error about the effort `max` gives the cause `UnsupportedEffort`, with that effort and with the
//! efforts that the error lists instead.
//!
//! A diagnosis is read from an error's text, or made from a simulation of the customer's setup. The names of
//! the variants here, in snake case, are used in `causes.toml`, in `read/wordings.toml` and in the JSON
//! output.

use serde::{Deserialize, Serialize};

use crate::upstream::eigent::request::BuildFailure;
use crate::upstream::eigent::{Effort, Release};

/// One distinct error: its cause and its particulars. It holds no key, host or path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    pub cause: Cause,
    pub rank: Rank,
    pub rejected_by: Option<RejectedBy>,
    pub detail: Detail,
    pub speaker: Speaker,
    /// Whether the cause is only likely. The wording may not be a known one, the words may be about the
    /// verbosity setting, whose values are spelled like efforts, or a simulation may rest on a guess.
    pub probable: bool,
    /// The request field that the error is about, as it would be spelled in Model Parameters, the box in
    /// Eigent's settings whose JSON goes into each request.
    pub field: Option<String>,
    /// The model that the error names.
    pub model: Option<String>,
    /// Whether `model` is the name in Eigent's settings, rather than the provider's name for
    /// the model that ran.
    pub is_name_from_settings: bool,
    /// The effort that was rejected.
    pub effort: Option<String>,
    /// The accepted efforts as the text lists them, including any that Eigent lacks.
    pub supported: Option<Vec<String>>,
    /// The digest (a fingerprint of a model's entry) in the text, with its `modelcap_` prefix. It may be cut
    /// short.
    pub digest: Option<String>,
    /// The largest cap on output tokens, or the earliest API version, that the text says would be accepted.
    pub limit: Option<String>,
    /// The platform that the error's wording, or the text that wraps it, gives away.
    pub platform: Option<String>,
    /// The release of Eigent, if only one release prints these words.
    pub release: Option<Release>,
}

impl Diagnosis {
    /// Those of the accepted efforts that Eigent has, from the lowest up. Eigent lacks the effort `none`, so
    /// that is never advised.
    pub fn listed_efforts(&self) -> Option<Vec<Effort>> {
        let names = self.supported.as_ref()?;
        let is_listed = |effort: &Effort| names.iter().any(|name| name == effort.as_str());
        Some(Effort::ALL.into_iter().filter(is_listed).collect())
    }

    /// Whether a gateway or the provider rejected the request, rather than Eigent or its client.
    pub fn is_from_provider_or_gateway(&self) -> bool {
        matches!(self.rejected_by, Some(RejectedBy::Gateway | RejectedBy::Provider))
    }

    /// The rejected effort, if it is one that Eigent has.
    pub fn rejected_effort(&self) -> Option<Effort> {
        Effort::parse(self.effort.as_deref()?)
    }

    /// The model that a provider says it ran. Eigent may know it by the name of a deployment instead.
    pub fn echoed_model(&self) -> Option<&str> {
        if self.is_name_from_settings { None } else { self.model.as_deref() }
    }

    /// Whether `other` is another mention of the same error. It may leave out particulars, such as the model.
    pub fn is_same_error(&self, other: &Self) -> bool {
        if self.cause != other.cause || self.rank != other.rank || self.digest != other.digest {
            return false;
        }

        // If only one of the two is a probable reading, it may have missed the detail.
        let details_agree = self.detail == other.detail || self.probable != other.probable;
        // The field that carries the effort has several names, so it doesn't tell two rejected efforts apart.
        let fields_agree = self.cause == Cause::UnsupportedEffort || agree(&self.field, &other.field);
        // The platform tells two errors apart only if the platform itself is what was rejected.
        let platforms_agree = self.detail != Detail::UnknownPlatform || self.platform == other.platform;
        details_agree
            && fields_agree
            && platforms_agree
            && agree(&self.effort, &other.effort)
            && agree(&self.supported, &other.supported)
            && agree(&self.model, &other.model)
    }

    /// Fills in what this diagnosis lacks from another mention of the same error.
    pub fn complete_from(&mut self, other: &Self) {
        if self.probable && !other.probable {
            self.probable = false;
            self.detail = other.detail.clone();
            self.rejected_by = other.rejected_by;
        }

        fill_if_missing(&mut self.field, &other.field);
        fill_if_missing(&mut self.model, &other.model);
        fill_if_missing(&mut self.effort, &other.effort);
        fill_if_missing(&mut self.limit, &other.limit);
        fill_if_missing(&mut self.platform, &other.platform);
        fill_if_missing(&mut self.supported, &other.supported);
        // Speakers are ordered with the most reliable first.
        self.speaker = self.speaker.min(other.speaker);
    }
}

/// Whether two values are equal, or one of them is missing.
fn agree<T: PartialEq>(first: &Option<T>, second: &Option<T>) -> bool {
    first.is_none() || second.is_none() || first == second
}

fn fill_if_missing<T: Clone>(target: &mut Option<T>, source: &Option<T>) {
    if target.is_none() {
        target.clone_from(source);
    }
}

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

/// What sets an error apart from others with the same cause.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    /// Nothing sets it apart.
    #[default]
    Plain,
    /// The effort is rejected only while thinking is off.
    ThinkingOff,
    /// The effort is rejected only together with certain tools.
    BesideTools,
    /// The request turned thinking off, and the text lists the efforts to use instead.
    AlwaysThinks,
    /// The field belongs to the other API, of Chat Completions and Responses.
    Moved,
    /// The setting is rejected only while thinking is on.
    ThinkingOn,
    /// Two settings are rejected together, but either would be accepted alone.
    OnlyOne,
    /// The output cap is not above the thinking budget.
    CapBelowBudget,
    /// Eigent's own retry without `strict` worked.
    Retried,
    /// The `strict` flag is rejected. This says whether Eigent would have retried without it.
    StrictFlag(StrictRetry),
    /// Some tools are strict and some are not.
    MixedStrict,
    /// There are too many strict tools, or their grammar is too large.
    TooManyTools,
    /// A managed agent, which is a preview feature of Eigent, asks for an effort that its model lacks.
    ManagedAgent,
    /// Eigent has no client for the platform.
    UnknownPlatform,
    /// The client's constructor takes no `api_mode`, so it can't use the Responses API.
    ApiMode,
    /// The client's function that calls the Responses API doesn't take the field.
    OnResponses,
    /// CAMEL can't pass a `response_format` from Model Parameters to the Responses API.
    ResponseFormat,
    /// The SDK won't wait for a long answer that isn't streamed.
    WantsStreaming,
    /// The SDK parses only the calls of strict tools.
    WantsStrict,
    /// The model's name is a path inside a home folder.
    HomePath,
    /// The server keeps nothing, because the organisation has Zero Data Retention.
    ZeroRetention,
    /// No error is printed: the model just loses the task.
    Silent,
    /// The customer's setup, as far as their ticket and files show it, doesn't lead to the symptom.
    Unexplained,
    /// Eigent rejected the task, and the log has only the status 422 of `/chat` to show for it.
    #[serde(rename = "admission_refused")]
    AdmissionRejected,
    /// Eigent can't build the request, for this reason.
    Config(BuildFailure),
    /// It is this notice of Eigent's window, and not the error itself.
    Notice(EigentNotice),
    /// The error is about this other topic.
    About(OtherTopic),
}

/// Who rejected a task or its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RejectedBy {
    /// Eigent, before the task starts.
    Admission,
    /// Eigent, while it builds the request.
    Building,
    /// Eigent, when it is asked to resume the task.
    Resume,
    /// Eigent's client library, CAMEL, or an SDK, before any request is sent.
    Client,
    /// A server between Eigent and the provider, such as LiteLLM.
    Gateway,
    Provider,
}

/// What an error is about, if that is neither efforts nor a related setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OtherTopic {
    /// The API key.
    Key,
    Permission,
    Quota,
    RateLimit,
    ContextLimit,
    /// The provider doesn't have the model.
    MissingModel,
    /// Nothing answers at the request's path.
    Address,
    ContentFilter,
    /// The order or the content of the conversation's messages.
    History,
    ToolSchema,
    /// The model doesn't support tools.
    ToolSupport,
    Network,
    /// A fault on the provider's side.
    Server,
    /// The model used up its output limit before it had answered.
    OutputLimit,
    /// The verbosity setting, whose values are the same words as efforts.
    Verbosity,
    /// The model isn't one for chat.
    NoChatModel,
    /// LiteLLM's own list of models.
    GatewayModelList,
    /// Another program's list of models.
    OtherProgramsList,
    /// A JSON file that starts with a byte-order mark.
    ByteOrderMark,
    /// Some other part of the request is rejected.
    Request,
}

/// The general notices that Eigent's window shows in place of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EigentNotice {
    /// "This model couldn't accept the request", which stands for any status 400 from a provider.
    Request,
    /// "This task couldn't continue", which stands for whatever has no notice of its own.
    Task,
    /// The notice that a task couldn't be resumed.
    Resume,
}

/// Whether Eigent's Anthropic backend retries a rejected call without `strict`, and if not, why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StrictRetry {
    Yes,
    /// The status isn't 400.
    OtherStatus,
    /// The body lacks the exact phrase that Eigent looks for, with a word boundary at each end.
    OtherWords,
    /// The first tool that the body names wasn't sent with `strict`.
    ToolNotStrict,
}

/// Who the words of an error are from. The variants are ordered from the most to the least reliable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speaker {
    /// A program printed them.
    #[default]
    Printed,
    /// They are a program's words inside a person's sentence.
    Retold,
    /// They are a person's own words, which describe a symptom and don't count as an error.
    OwnWords,
}

/// How much a diagnosis says, from the least to the most. A notice or a hint gives way to the
/// error behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A fragment that names no cause, such as a digest on its own.
    #[default]
    Fragment,
    /// A notice that says only that something failed.
    GeneralNotice,
    /// A whole error about an [`OtherTopic`].
    OtherError,
    /// A cause without its particulars, such as the code `unsupported_thinking_effort`.
    Hint,
    /// A whole error that names its cause.
    Error,
}
