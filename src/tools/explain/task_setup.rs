//! All that decides what becomes of a customer's task. A fix is tried on a copy of it.

use std::sync::Arc;

use crate::upstream::deuz::Handling;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rejection, Rules, Scope};
use crate::upstream::models::{Model, Models};
use crate::upstream::wire::{self, End, Trip};

#[derive(Clone, Debug)]
pub struct TaskSetup {
    pub rules: Rules,
    pub models: Models,
    /// The valid entries.
    pub catalog: Arc<Catalog>,
    /// Eigent can't load the catalog.
    pub is_catalog_rejected: bool,
    pub choice: ModelChoice,
    pub parameters: Config,
}

impl TaskSetup {
    /// `None` is Default.
    pub fn trip(&self, effort: Option<Effort>) -> Trip {
        let catalog = if self.is_catalog_rejected { None } else { Some(&*self.catalog) };
        wire::send(catalog, &self.choice, &self.parameters, effort, &self.rules, &self.models)
    }

    /// Default, and then each effort.
    pub fn trips(&self) -> impl DoubleEndedIterator<Item = Trip> {
        [None].into_iter().chain(Effort::ALL.map(Some)).map(|effort| self.trip(effort))
    }

    pub fn scope(&self) -> Scope {
        self.choice.scope()
    }

    pub fn has_override(&self) -> bool {
        !self.choice.capability_override.is_null()
    }

    /// The override or the catalog's entry that applies.
    pub fn entry(&self) -> Option<Entry> {
        if !self.rules.release().reads_catalogs {
            return None;
        }
        let of_catalog = || {
            self.catalog
                .get(&self.scope())
                .filter(|_| !self.choice.codex)
                .map(|it| Entry::clone(it))
        };
        Entry::from_value(&self.choice.capability_override).or_else(of_catalog)
    }

    /// What is known of the model that it runs.
    pub fn model(&self) -> Option<Arc<Model>> {
        self.models.serving_of(Some(&self.catalog), &self.choice).model
    }

    /// The efforts that the model is known to take.
    pub fn taken_efforts(&self) -> Option<Vec<Effort>> {
        self.model()?.efforts.clone()
    }

    /// A sampling setting that is sent, though Deuz keeps it from this model. No source says that the provider takes it.
    pub fn doubtful_sampling(&self) -> Option<&'static str> {
        let trip = self.trip(None);
        let dropped = &trip.request()?.dropped;
        let is_sent = |key: &&str| {
            self.parameters.get(*key).is_some_and(|value| value.as_f64() != Some(1.0))
                && dropped.iter().all(|it| it != key)
        };
        let key = ["temperature", "top_p"].into_iter().find(is_sent)?;
        (wire::profile_of(&self.model()?.name)?.sampling.handling != Handling::Sent).then_some(key)
    }

    /// Whether Model Parameters have this key, at the top or inside `extra_body`.
    pub fn has_parameter(&self, key: &str) -> bool {
        self.parameters.contains_key(key)
            || self.parameters.get("extra_body").is_some_and(|it| it.get(key).is_some())
    }
}

/// Whether Eigent turns the task away for its effort alone.
pub fn is_effort_rejected(trip: &Trip) -> bool {
    matches!(trip.end, End::Refused(Rejection::UnsupportedEffort { .. }))
}
