//! Everything that decides what becomes of a customer's task: their release, catalog and model settings.
//!
//! A fix is tried by changing a copy of the setup and simulating the task again.

use std::sync::Arc;

use crate::upstream::deuz::Handling;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rejection, Rules, Scope};
use crate::upstream::models::{ModelFacts, Models};
use crate::upstream::wire::{self, EigentResult, Simulation};

/// The sampling settings that some models reject.
const SAMPLING_KEYS: [&str; 2] = ["temperature", "top_p"];

/// The value that both sampling settings have if they aren't set.
const DEFAULT_SAMPLING_VALUE: f64 = 1.0;

/// A customer's setup, as far as it affects a task on one model.
#[derive(Clone, Debug)]
pub struct TaskSetup {
    /// The rules of the customer's release.
    pub rules: Rules,
    /// The table of what each model takes.
    pub models: Models,
    /// The valid entries of the catalog. They are here even if Eigent rejects the file.
    pub catalog: Arc<Catalog>,
    /// Whether Eigent fails to load the catalog.
    pub is_catalog_rejected: bool,
    /// The model's settings in Eigent. They may hold an *override*, an entry that takes the catalog's place.
    pub choice: ModelChoice,
    /// The contents of Model Parameters, the box in Eigent's settings whose JSON goes into each request.
    pub parameters: Config,
}

impl TaskSetup {
    /// The catalog as Eigent has it. `None` if Eigent fails to load it.
    pub fn loaded_catalog(&self) -> Option<&Catalog> {
        if self.is_catalog_rejected { None } else { Some(&self.catalog) }
    }

    /// Simulates a task with Eigent's effort menu left at Default.
    pub fn simulation_at_default(&self) -> Simulation {
        self.simulation(None)
    }

    /// Simulates a task at this effort. `None` stands for Default in Eigent's effort menu.
    pub fn simulation(&self, effort: Option<Effort>) -> Simulation {
        wire::send(self.loaded_catalog(), &self.choice, &self.parameters, effort, &self.rules, &self.models)
    }

    /// Simulates a task at Default, and then one at each effort from the lowest up.
    pub fn simulations(&self) -> impl DoubleEndedIterator<Item = Simulation> {
        let menu_choices = std::iter::once(None).chain(Effort::ALL.map(Some));
        menu_choices.map(|effort| self.simulation(effort))
    }

    /// The names under which Eigent looks up the model's entry.
    pub fn scope(&self) -> Scope {
        self.choice.scope()
    }

    pub fn has_override(&self) -> bool {
        !self.choice.capability_override.is_null()
    }

    /// The entry that applies to the model: the override, or else the one in the catalog.
    pub fn entry(&self) -> Option<Entry> {
        if !self.rules.release().reads_catalogs {
            return None;
        }
        if let Some(override_entry) = Entry::from_value(&self.choice.capability_override) {
            return Some(override_entry);
        }
        // With a Codex subscription, Eigent doesn't use the catalog.
        if self.choice.codex {
            return None;
        }
        self.catalog.get(&self.scope()).map(|entry| Entry::clone(entry))
    }

    /// What the table of models knows of the model that these settings run.
    pub fn model(&self) -> Option<Arc<ModelFacts>> {
        // An entry can tell which model a deployment runs even if Eigent rejects the file, so this doesn't
        // use `loaded_catalog`.
        self.models.serving_for_request(Some(&self.catalog), &self.choice).model
    }

    /// The efforts that the model takes. `None` if they aren't known.
    pub fn known_efforts(&self) -> Option<Vec<Effort>> {
        self.model()?.efforts.clone()
    }

    /// The key of a sampling setting that Eigent sends, but that the provider may well reject.
    ///
    /// This is a guess. It is made if Deuz, another library that calls the same models, doesn't simply send
    /// sampling settings to this model.
    pub fn doubtful_sampling_key(&self) -> Option<&'static str> {
        // A task at Default shows which keys Eigent's client library leaves out of the request.
        let simulation = self.simulation(None);
        let dropped_keys = &simulation.request()?.dropped;
        let sent_key = SAMPLING_KEYS.into_iter().find(|key| {
            self.changes_sampling(key) && !dropped_keys.iter().any(|dropped_key| dropped_key == key)
        })?;

        let deuz_profile = wire::deuz_profile(&self.model()?.name)?;
        if deuz_profile.sampling.handling == Handling::Sent { None } else { Some(sent_key) }
    }

    /// Whether Model Parameters have this key, at the top or inside `extra_body`.
    pub fn has_parameter(&self, key: &str) -> bool {
        let extra_body = self.parameters.get("extra_body");
        self.parameters.contains_key(key) || extra_body.is_some_and(|body| body.get(key).is_some())
    }

    /// Whether Model Parameters set this sampling key to something other than its default.
    fn changes_sampling(&self, key: &str) -> bool {
        let value = self.parameters.get(key);
        value.is_some_and(|value| value.as_f64() != Some(DEFAULT_SAMPLING_VALUE))
    }
}

/// Whether Eigent rejects the task because of its effort, and for nothing else.
pub fn is_effort_rejected(simulation: &Simulation) -> bool {
    matches!(simulation.eigent_result, EigentResult::Rejected(Rejection::UnsupportedEffort { .. }))
}
