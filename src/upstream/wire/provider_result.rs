//! What a provider does with a request: it works, it fails for some reasons, or Modelcap has a doubt.
//! `provider.rs` makes the prediction, and `provider_wording.rs` puts it into words.

use std::sync::Arc;

use super::settings::RejectedSetting;
use crate::upstream::eigent::Effort;
use crate::upstream::models::ModelFacts;

/// What the provider does with a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProviderResult {
    Works,
    /// The request fails for these reasons. There is at least one.
    Fails(Vec<ProviderFailure>),
    NotKnown(Doubt),
}

/// Why a request fails at the provider.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProviderFailure {
    /// The request has an effort, and the model takes none.
    TakesNoEffort(Arc<ModelFacts>),
    /// The model takes some efforts, but not this one.
    EffortNotAccepted(Arc<ModelFacts>, Effort),
    /// The model is available only on Responses. If the model isn't known, Azure's list of
    /// deployments says so.
    NeedsResponses(Option<Arc<ModelFacts>>),
    /// The request has tools, and the model takes such a request only on Responses.
    ToolsNeedResponses(Arc<ModelFacts>),
    /// Azure's list says that the deployment has no Responses.
    NoResponses,
    /// The server keeps no responses, so it loses the task after its first tool call. The model is given if
    /// it needs Responses all the same.
    TaskLost(Option<Arc<ModelFacts>>),
    /// The model with this name rejects these Model Parameters.
    Settings(String, Vec<RejectedSetting>),
}

/// Why Modelcap can't tell whether a request works.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Nothing says which efforts the model takes. This holds the name of the model that runs,
    /// if that is known.
    UnknownModel(Option<String>),
    /// The effort that is sent is none of Eigent's five.
    UnknownEffort(Arc<ModelFacts>),
    /// The sources disagree on whether the model takes this effort.
    Disputed(Arc<ModelFacts>, Effort),
    /// The model lacks this effort, and this server may reject, ignore or replace it.
    Unlisted(Arc<ModelFacts>, Effort),
    /// The model lacks this effort, and ignores it.
    Ignored(Arc<ModelFacts>, Effort),
    /// The model's maker would need Responses for such a request, but this request may pass without it.
    Transport(Arc<ModelFacts>),
    /// The server may not keep a task past its first tool call.
    SecondTurn,
    /// The model may not read an effort on Bedrock's Converse API.
    ConverseField,
    /// Azure serves Claude over a protocol that Eigent's `azure` platform doesn't speak.
    ClaudeOnAzure,
    /// The platform belongs to another maker than the model does.
    OtherMakersPlatform(Arc<ModelFacts>),
    /// The model with this name rejects these Model Parameters, but this server may leave them out.
    Settings(String, Vec<RejectedSetting>),
}

impl Doubt {
    /// Whether the doubt says more than that the model is unknown.
    pub(super) fn is_specific(&self) -> bool {
        !matches!(self, Self::UnknownModel(_))
    }
}
