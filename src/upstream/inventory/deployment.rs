//! The types for an inventory, which is what Modelcap keeps of a file that lists a team's deployments.
//! A deployment is a model under a name of the team's own, such as `prod-luna-eu` on Azure.
//!
//! A *gateway*, such as LiteLLM, is a server that passes requests on to other providers.

use std::fmt;

use super::names::is_model_name;
use crate::base::text::count;
use crate::upstream::eigent::{Scope, names};
use crate::upstream::models::Route;
use crate::upstream::{model_name, platforms};

/// The deployments in one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inventory {
    /// The path that the file was read from.
    pub name: String,
    pub kind: InventoryKind,
    /// The deployments in the file's order. A name repeats where it is load-balanced.
    pub deployments: Vec<Deployment>,
    pub notices: Vec<InventoryNotice>,
    /// Whether the file lists nothing, or holds several lists one after another of which one is empty. A
    /// provider's command prints an empty list when it is run in the wrong account.
    pub has_empty_list: bool,
}

impl Inventory {
    /// Whether the file has a deployment with this platform and name.
    pub fn has_deployment(&self, scope: &Scope) -> bool {
        if *scope.platform != *self.kind.platform() {
            return false;
        }
        self.deployments
            .iter()
            .any(|deployment| names::normalise(&deployment.name) == *scope.model)
    }
}

/// The program or API that a list of deployments comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InventoryKind {
    Azure,
    LiteLlm,
    OpenAiCompatible,
    Ollama,
    Gemini,
}

impl InventoryKind {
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
            Self::LiteLlm | Self::OpenAiCompatible => platforms::COMPATIBLE,
            Self::Ollama => "ollama",
            Self::Gemini => "gemini",
        }
    }
}

/// One item of a list of deployments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deployment {
    /// The name that Eigent sends.
    pub name: String,
    pub serves: Serves,
    /// Why importing should give it no catalog entry, if there is a reason.
    pub skip: Option<SkipReason>,
    /// What the file says about the APIs through which it can be reached.
    pub route: Route,
    /// Whether the gateway is set to drop the effort from its requests.
    pub drops_effort: bool,
}

impl Deployment {
    /// The deployment starts out skipped if it serves something whose name isn't that of a chat model, such
    /// as `text-embedding-3-small`.
    pub(super) fn new(name: &str, serves: Serves) -> Self {
        let is_no_chat_model = match &serves {
            Serves::Model { name: served, .. } | Serves::AzureDeployment(served) => {
                model_name::is_non_chat_model(served)
            }
            Serves::Unknown => false,
        };
        Self {
            name: name.to_owned(),
            serves,
            skip: if is_no_chat_model { Some(SkipReason::NoChatModel) } else { None },
            route: Route::Unstated,
            drops_effort: false,
        }
    }

    /// A gateway's route for a pattern of names, such as `groq/*`.
    pub(super) fn wildcard(pattern: &str) -> Self {
        Self { skip: Some(SkipReason::Wildcard), ..Self::new(pattern, Serves::Unknown) }
    }
}

/// What stands behind a deployment's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Serves {
    Model {
        /// The model's name, without a provider in front.
        name: String,
        /// The platform that hosts the model, if the file says.
        host: Option<&'static str>,
    },
    /// A gateway's route to the Azure deployment of this name. Only Azure's list says which model it runs.
    AzureDeployment(String),
    Unknown,
}

impl Serves {
    /// The named model. It is `Unknown` if the name is missing, or is really something like a path or a URL.
    pub(super) fn model(name: Option<&str>, host: Option<&'static str>) -> Self {
        match name {
            Some(name) if is_model_name(name) => Self::Model { name: name.to_owned(), host },
            _ => Self::Unknown,
        }
    }
}

/// Why importing gives a deployment no catalog entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipReason {
    /// Its model is for something else, such as embeddings, speech or pictures.
    NoChatModel,
    /// Its name is a pattern, such as `groq/*`.
    Wildcard,
    /// Azure serves it only to the Batch API.
    Batch,
    /// It is in this state on Azure, such as `Paused`.
    NotRunning(&'static str),
    /// Its model takes no effort, and an entry would send one.
    TakesNoEffort,
    /// Its name has a path in a home folder, which Eigent rejects.
    HomePath,
    /// The project's `modelcap.toml` says that it needs no entry.
    NeedsNoEntry,
}

/// Something to tell the user about a file, which its deployments don't show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InventoryNotice {
    /// A file that a LiteLLM configuration includes couldn't be read.
    UnreadInclude { path: String, reason: String },
    /// The file is one page of a list, and points to a further page.
    FurtherPage,
    /// This many items have no name, or one that comes from the environment.
    Unnamed(usize),
    /// LiteLLM's `drop_params` setting is on.
    DropsParameters,
}

impl InventoryNotice {
    /// Whether deployments may be missing from the list. A catalog entry that matches none of the listed
    /// ones may then still be in use.
    pub fn may_hide_deployments(&self) -> bool {
        match self {
            Self::UnreadInclude { .. } | Self::FurtherPage | Self::Unnamed(_) => true,
            Self::DropsParameters => false,
        }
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
