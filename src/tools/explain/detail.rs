//! The details that tell apart errors with the same cause.
//!
//! For example, `temperature` may be rejected always, which is `Plain`, or only while thinking is on, which
//! is `ThinkingOn`. The names of the variants, in snake case, are used in `causes.toml` and in
//! `read/wordings.toml`.

use serde::{Deserialize, Serialize};

use crate::upstream::eigent::request::BuildFailure;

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
