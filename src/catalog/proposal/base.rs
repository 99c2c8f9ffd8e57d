//! What a new entry can start from: a model that Modelcap knows, an entry to copy, or a model that the user
//! describes. For example, an entry for the deployment `azure/prod-eu` can start from the known model that it
//! runs, and then gets that model's efforts.

use std::sync::Arc;

use crate::base::text::join;
use crate::upstream::eigent::{Catalog, Effort, Entry, Scope, Transport};
use crate::upstream::models::{ModelFacts, Models};

/// Where a new entry gets its efforts and transports from.
#[derive(Clone, Debug, PartialEq)]
pub enum StartingPoint {
    /// A model in Modelcap's table of models, or one that the team has added to it.
    Model(Arc<ModelFacts>),
    /// An entry to copy. It doesn't say which model the new entry runs.
    Entry(Arc<Entry>),
    Custom(CustomModel),
}

/// A model that the table lacks, as the user or the model's server describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CustomModel {
    /// The efforts that the model takes, from the lowest.
    pub efforts: Vec<Effort>,
    /// The transport for requests with tools. With `None`, what is already known about the deployment
    /// decides.
    pub tools: Option<Transport>,
}

impl CustomModel {
    /// Adds or removes one of the efforts that the model takes.
    pub fn set_effort(&mut self, effort: Effort, is_taken: bool) {
        self.efforts.retain(|other| *other != effort);
        if is_taken {
            self.efforts.push(effort);
            self.efforts.sort();
        }
    }
}

impl StartingPoint {
    /// A custom model that takes these efforts.
    pub fn of_efforts(efforts: &[Effort]) -> Self {
        Self::Custom(CustomModel { efforts: efforts.to_vec(), tools: None })
    }

    /// The starting point to assume for a model of which nothing is known.
    pub fn usual_efforts() -> Self {
        Self::of_efforts(&[Effort::Low, Effort::Medium, Effort::High])
    }

    /// The model that a deployment is known to run. `None` also if that model's efforts are not known.
    ///
    /// The catalog helps, because the revision of the deployment's entry may record the model.
    pub fn known_for(scope: &Scope, catalog: &Catalog, models: &Models) -> Option<Self> {
        let revision = catalog.get(scope).map(|entry| entry.revision.as_str());
        let model = models.serving(scope, revision).model?;
        if model.efforts.is_some() { Some(Self::Model(model)) } else { None }
    }

    /// The efforts that the model takes, or that the entry supports. If there are none, no entry can be made.
    pub fn efforts(&self) -> &[Effort] {
        match self {
            Self::Model(model) => model.certain_efforts(),
            Self::Entry(entry) => &entry.efforts,
            Self::Custom(custom) => &custom.efforts,
        }
    }

    /// A sentence that says why no entry can be made from this known model. `None` if one can, and for the
    /// other variants.
    pub fn why_no_entry(&self) -> Option<String> {
        let Self::Model(model) = self else { return None };
        let name = &model.name;
        if model.takes_no_effort() {
            return Some(format!("{name} takes no effort, and any entry would send it one."));
        }
        if !model.certain_efforts().is_empty() {
            return None;
        }

        let reason = if model.disputed.is_empty() {
            format!("Modelcap doesn't know which efforts {name} takes.")
        } else {
            format!("The sources disagree on whether {name} takes {}.", join(&model.disputed))
        };
        Some(format!("{reason} Verify can ask your deployment."))
    }

    /// The name of the model or of the entry. It is empty for a custom model.
    pub fn name(&self) -> &str {
        match self {
            Self::Model(model) => &model.name,
            Self::Entry(entry) => &entry.model,
            Self::Custom(_) => "",
        }
    }

    /// Who makes the model, or which platform the entry is on. It is empty for a custom model.
    pub fn origin(&self) -> &str {
        match self {
            Self::Model(model) => model.maker.as_deref().unwrap_or("your team"),
            Self::Entry(entry) => &entry.platform,
            Self::Custom(_) => "",
        }
    }
}
