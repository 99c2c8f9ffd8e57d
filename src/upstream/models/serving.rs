//! What is known of one deployment: the model that it runs, and how it is reached.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::model::Model;
use crate::upstream::eigent::Scope;
use crate::upstream::platforms;

/// What an inventory says of a deployment's transports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Route {
    #[default]
    Unstated,
    OnlyResponses,
    OnlyChat,
    /// LiteLLM turns Responses into another protocol, and keeps no responses.
    Bridged,
    /// LiteLLM moves a Chat Completions request with tools onto Responses by itself.
    MovesTools,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListedBase {
    Unstated,
    One(String),
    /// The list only repeats the deployment's name, which is no known model and so may be an alias.
    OwnName(String),
    /// The name stands for several models, so nothing else may speak for it either.
    Mixed,
}

/// What the inventories say of one deployment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub base: ListedBase,
    pub route: Route,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listings {
    pub by_scope: HashMap<Scope, Listing>,
    /// The platforms of which every deployment is listed.
    pub complete: HashSet<&'static str>,
    /// An include or a page is missing.
    pub is_partial: bool,
}

/// Where a deployment's base is known from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BaseOrigin {
    Chosen,
    Inventory,
    Name,
    Revision,
}

impl BaseOrigin {
    pub fn label(self) -> &'static str {
        match self {
            Self::Chosen => "as chosen",
            Self::Inventory => "from a list of deployments",
            Self::Name => "from its name",
            Self::Revision => "from its revision",
        }
    }
}

/// The model that a deployment runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownBase {
    /// The table's spelling, if it has one.
    pub name: String,
    pub origin: BaseOrigin,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Serving {
    pub base: Option<KnownBase>,
    /// The base's row, under the team's row for this very deployment. `None` if there is neither.
    pub model: Option<Arc<Model>>,
    pub route: Route,
}

impl Serving {
    /// Whether the server remembers a task's first turn on Responses. `None` if that is not known.
    pub fn keeps_responses(&self, platform: &str) -> Option<bool> {
        if let Some(stated) = self.model.as_ref().and_then(|model| model.keeps_responses) {
            return Some(stated);
        }
        if self.route == Route::Bridged || platforms::forgets_responses(platform) {
            return Some(false);
        }
        matches!(platform, "openai" | "azure").then_some(true)
    }
}
