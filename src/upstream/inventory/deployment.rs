//! What is kept of a team's list of deployments.

use std::fmt;

use crate::base::text::count;
use crate::upstream::eigent::{Scope, names};
use crate::upstream::model_name;
use crate::upstream::models::Route;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inventory {
    /// The path that it was read from.
    pub name: String,
    pub kind: Kind,
    /// In the file's order. A name repeats where it is load-balanced.
    pub deployments: Vec<Deployment>,
    pub notices: Vec<InventoryNotice>,
    /// It lists nothing, or one of the lists that were appended in it does. A command that ran in the wrong account looks so.
    pub has_empty_list: bool,
}

impl Inventory {
    pub fn lists(&self, scope: &Scope) -> bool {
        *scope.platform == *self.kind.platform()
            && self
                .deployments
                .iter()
                .any(|deployment| names::norm(&deployment.name) == *scope.model)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Azure,
    LiteLlm,
    OpenAiCompatible,
    Ollama,
    Gemini,
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Azure => "Azure deployments",
            Self::LiteLlm => "LiteLLM configuration",
            Self::OpenAiCompatible => "/v1/models reply",
            Self::Ollama => "Ollama tags",
            Self::Gemini => "Gemini models",
        }
    }

    /// The platform on which Eigent reaches these deployments.
    pub fn platform(self) -> &'static str {
        match self {
            Self::Azure => "azure",
            Self::LiteLlm | Self::OpenAiCompatible => crate::upstream::platforms::COMPATIBLE,
            Self::Ollama => "ollama",
            Self::Gemini => "gemini",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deployment {
    /// The name that Eigent sends.
    pub name: String,
    pub serves: Serves,
    pub skip: Option<Skip>,
    pub route: Route,
    /// The gateway is set to drop the effort.
    pub drops_effort: bool,
}

impl Deployment {
    pub(super) fn new(name: &str, serves: Serves) -> Self {
        let is_other = matches!(&serves, Serves::Model { name, .. } | Serves::AzureDeployment(name) if model_name::is_no_chat_model(name));
        Self {
            name: name.to_owned(),
            serves,
            skip: is_other.then_some(Skip::NoChatModel),
            route: Route::Unstated,
            drops_effort: false,
        }
    }
}

/// What stands behind a deployment's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Serves {
    /// A bare model name, and the platform of whoever hosts it if the file says so.
    Model {
        name: String,
        host: Option<&'static str>,
    },
    /// A gateway's route to an Azure deployment, whose model only Azure's own list tells.
    AzureDeployment(String),
    Unknown,
}

impl Serves {
    pub(super) fn model(name: Option<&str>, host: Option<&'static str>) -> Self {
        let name = name.filter(|name| super::names::is_model_name(name));
        name.map_or(Self::Unknown, |name| Self::Model { name: name.to_owned(), host })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    NoChatModel,
    Wildcard,
    /// Azure serves it only to the Batch API.
    Batch,
    /// Azure's state for it.
    NotRunning(&'static str),
    TakesNoEffort,
    HomePath,
    /// The project says so.
    NeedsNoEntry,
}

/// Something about a file that its rows do not show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InventoryNotice {
    UnreadInclude {
        path: String,
        reason: String,
    },
    FurtherPage,
    /// How many items have no name, or one that comes from the environment.
    Unnamed(usize),
    DropsParameters,
}

impl InventoryNotice {
    /// Whether deployments may be missing, so that an orphan may be none.
    pub fn is_gap(&self) -> bool {
        *self != Self::DropsParameters
    }
}

impl fmt::Display for InventoryNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnreadInclude { path, reason } => {
                write!(f, "The include {path} couldn't be read, so its models are missing: {reason}.")
            }
            Self::FurtherPage => f.write_str(
                "This is one page of a longer list (it has nextLink or has_more). \
                 Save each further page and import them together.",
            ),
            Self::Unnamed(items) => write!(
                f,
                "{} left out, because the name is missing or comes from an environment variable.",
                count(*items, "item was", "items were")
            ),
            Self::DropsParameters => f.write_str(
                "drop_params is on, so LiteLLM drops the effort in silence for a model that it doesn't know.",
            ),
        }
    }
}
