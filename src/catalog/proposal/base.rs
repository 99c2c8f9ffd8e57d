//! What a new entry can start from.

use std::sync::Arc;

use crate::base::text::join;
use crate::upstream::eigent::{Catalog, Effort, Entry, Scope, Transport};
use crate::upstream::models::{Model, Models};

#[derive(Clone, Debug, PartialEq)]
pub enum Base {
    /// A model of the table, or of the team's rows.
    Model(Arc<Model>),
    /// An entry to copy. It names no model.
    Entry(Arc<Entry>),
    Custom(CustomModel),
}

/// A model that the table lacks, as the user or its server describes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CustomModel {
    /// Ascending.
    pub efforts: Vec<Effort>,
    /// `None` leaves tools where they go without an entry.
    pub tools: Option<Transport>,
}

impl CustomModel {
    pub fn set_effort(&mut self, effort: Effort, is_taken: bool) {
        self.efforts.retain(|other| *other != effort);
        if is_taken {
            self.efforts.push(effort);
            self.efforts.sort();
        }
    }
}

impl Base {
    pub fn of_efforts(efforts: &[Effort]) -> Self {
        Self::Custom(CustomModel { efforts: efforts.to_vec(), tools: None })
    }

    /// For a model of which nothing is known.
    pub fn usual_efforts() -> Self {
        Self::of_efforts(&Effort::ALL[..3])
    }

    /// The model that a deployment is known to run, with the catalog's help.
    pub fn known_for(scope: &Scope, catalog: &Catalog, models: &Models) -> Option<Self> {
        let revision = catalog.get(scope).map(|entry| &*entry.revision);
        models
            .serving(scope, revision)
            .model
            .filter(|model| model.efforts.is_some())
            .map(Self::Model)
    }

    /// The efforts that the model takes, or that the entry supports. No entry can be made without any.
    pub fn efforts(&self) -> &[Effort] {
        match self {
            Self::Model(model) => model.certain_efforts(),
            Self::Entry(entry) => &entry.efforts,
            Self::Custom(custom) => &custom.efforts,
        }
    }

    /// Why no entry can be made from a model, as a sentence.
    pub fn why_no_entry(&self) -> Option<String> {
        let Self::Model(model) = self else { return None };
        let name = &model.name;
        if model.takes_no_effort() {
            Some(format!("{name} takes no effort, and any entry would send it one."))
        } else if !model.certain_efforts().is_empty() {
            None
        } else if model.disputed.is_empty() {
            Some(format!("Modelcap doesn't know which efforts {name} takes. Verify can ask your deployment."))
        } else {
            let disputed = join(&model.disputed);
            Some(format!(
                "The sources disagree on whether {name} takes {disputed}. Verify can ask your deployment."
            ))
        }
    }

    /// Empty for a custom model.
    pub fn name(&self) -> &str {
        match self {
            Self::Model(model) => &model.name,
            Self::Entry(entry) => &entry.model,
            Self::Custom(_) => "",
        }
    }

    /// Who makes the model, or where the entry is.
    pub fn origin(&self) -> &str {
        match self {
            Self::Model(model) => model.maker.as_deref().unwrap_or("your team"),
            Self::Entry(entry) => &entry.platform,
            Self::Custom(_) => "",
        }
    }
}
