//! What a paste says, before any catalog is consulted.

use serde::Serialize;

use super::strict::Retry;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    UnsupportedEffort,
    EffortParameterRejected,
    ToolsNeedResponses,
    SamplingRejected,
    BudgetTokensRejected,
    AdaptiveThinkingRejected,
    ForcedToolChoiceRejected,
    StrictToolsRejected,
    OutputCapParameter,
    InvalidCatalog,
    InvalidOverride,
    OverrideScopeMismatch,
    UnsupportedTransport,
    InvalidEffortName,
    EffortForUnknownModel,
    RequestConfigRejected,
    ResumeCapabilityChanged,
    ResumeModelChanged,
    /// Nothing was refused, but the effort seems to change nothing. No paste gives this.
    NoEffect,
    #[default]
    Unrecognized,
}

impl Cause {
    pub fn label(self) -> &'static str {
        match self {
            Self::UnsupportedEffort => "This effort is not supported",
            Self::EffortParameterRejected => "The effort field is refused",
            Self::ToolsNeedResponses => "Tools need the Responses API",
            Self::SamplingRejected => "A sampling setting is refused",
            Self::BudgetTokensRejected => "A thinking budget is refused",
            Self::AdaptiveThinkingRejected => "Adaptive thinking is refused",
            Self::ForcedToolChoiceRejected => "A forced tool choice is refused",
            Self::StrictToolsRejected => "Strict tools are refused",
            Self::OutputCapParameter => "The output limit's field is refused",
            Self::InvalidCatalog => "The catalog is invalid",
            Self::InvalidOverride => "The override is invalid",
            Self::OverrideScopeMismatch => "The override is for another model",
            Self::UnsupportedTransport => "This transport is not declared",
            Self::InvalidEffortName => "Eigent has no effort of this name",
            Self::EffortForUnknownModel => "The model is not registered",
            Self::RequestConfigRejected => "The model parameters are refused",
            Self::ResumeCapabilityChanged => "The capability changed before Resume",
            Self::ResumeModelChanged => "The model changed before Resume",
            Self::NoEffect => "The effort seems to do nothing",
            Self::Unrecognized => "Not recognised",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refuser {
    Admission,
    Building,
    Resume,
    Gateway,
    Provider,
}

impl Refuser {
    pub fn label(self) -> &'static str {
        match self {
            Self::Admission => "Eigent, at admission",
            Self::Building => "Eigent, while building the request",
            Self::Resume => "Eigent, at Resume",
            Self::Gateway => "A gateway",
            Self::Provider => "The provider",
        }
    }

    pub(super) fn party(self) -> &'static str {
        match self {
            Self::Admission | Self::Building | Self::Resume => "eigent",
            Self::Gateway => "gateway",
            Self::Provider => "provider",
        }
    }
}

/// What sets a message apart from others of its cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Detail {
    #[default]
    Plain,
    /// The level is refused only while thinking is off.
    ThinkingOff,
    /// The field belongs to the other transport.
    Moved,
    /// The setting is refused only while thinking is on.
    ThinkingOn,
    /// Either of two sampling settings would pass alone.
    OnlyOne,
    /// Eigent's own retry without `strict` worked.
    Retried,
    ManagedAgent,
    /// A message with a fixed reason and a fixed cure.
    Says {
        why: &'static str,
        cure: &'static str,
    },
}

/// One distinct error of a paste. It holds no key, host or path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Finding {
    pub(super) cause: Cause,
    pub(super) refuser: Option<Refuser>,
    pub(super) detail: Detail,
    /// The same words could be about verbosity.
    pub(super) probable: bool,
    /// The request field that the message names.
    pub(super) field: Option<&'static str>,
    pub(super) platform: Option<&'static str>,
    pub(super) model: Option<String>,
    pub(super) effort: Option<String>,
    pub(super) supported: Option<Vec<String>>,
    /// With its `modelcap_`, and perhaps cut short.
    pub(super) digest: Option<String>,
    pub(super) retry: Option<Retry>,
    pub(super) times: usize,
}
