//! The types that describe one deployment, such as `prod-luna-eu` on Azure. They hold its *base*, which is
//! the model that it runs, and which APIs reach it. Much of that comes from *inventories*, which are a team's
//! lists of deployments.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::model::ModelFacts;
use crate::upstream::eigent::Scope;
use crate::upstream::platforms;

/// What an inventory says about reaching a deployment by the two APIs, Chat Completions and Responses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Route {
    /// Nothing special is known.
    #[default]
    Unstated,
    OnlyResponses,
    OnlyChat,
    /// The LiteLLM gateway turns Responses into another protocol, and remembers no earlier turns.
    Bridged,
    /// The LiteLLM gateway moves a Chat Completions request with tools onto Responses by itself.
    MovesTools,
}

/// What the inventories say about a deployment's base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListedBase {
    /// They list the deployment, but not what it runs.
    Unstated,
    /// They agree on this model.
    One(String),
    /// They only repeat the deployment's name, which is no known model and so may be an alias.
    OwnName(String),
    /// The name stands for several models, or for a model and something unknown. No base is then taken from
    /// the name or from a revision either.
    Mixed,
}

/// What the inventories say about one deployment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub base: ListedBase,
    pub route: Route,
}

/// What all the inventories say together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listings {
    /// Each listed deployment, by its platform and name.
    pub by_scope: HashMap<Scope, Listing>,
    /// The platforms of which every deployment is listed.
    pub complete: HashSet<&'static str>,
    /// Whether an included file or a page of some inventory is missing.
    pub is_partial: bool,
}

/// Where a deployment's base is known from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BaseOrigin {
    /// The user chose it, such as with `--base`.
    Chosen,
    Inventory,
    /// The deployment is named after the model.
    Name,
    /// The revision of the deployment's catalog entry records it, as `runs_gpt-6-luna_1` does.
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
    /// The model's name, spelt as in the table of models if it is there.
    pub name: String,
    pub origin: BaseOrigin,
}

/// All that is known about one deployment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Serving {
    pub base: Option<KnownBase>,
    /// The facts about the base, corrected by the team's `[[model]]` row in `modelcap.toml` for this very
    /// deployment. `None` if there are neither facts nor a row.
    pub model: Option<Arc<ModelFacts>>,
    pub route: Route,
}

impl Serving {
    /// Whether the server remembers a task's first turn on Responses, which Eigent relies on after a tool
    /// call. `None` if that isn't known.
    pub fn keeps_responses(&self, platform: &str) -> Option<bool> {
        if let Some(model) = &self.model
            && model.keeps_responses.is_some()
        {
            return model.keeps_responses;
        }
        if self.route == Route::Bridged || platforms::forgets_responses(platform) {
            return Some(false);
        }
        match platform {
            "openai" | "azure" => Some(true),
            _ => None,
        }
    }
}
