//! Saves simulating the requests of every entry in a large catalog, where few entries behave differently.
//!
//! For example, a hundred Azure deployments of gpt-5.5 whose entries differ only in their names share one
//! [`EntryBehaviour`], and are simulated once.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;

use super::entry::EntrySimulations;
use crate::upstream::eigent::{Effort, Entry, Mapping, Rules, Transport};
use crate::upstream::model_name::is_home_path;
use crate::upstream::models::{Models, Serving};

/// Remembers the simulations of each kind of entry. Use one cache with only one release and one set of
/// models.
#[derive(Clone, Debug, Default)]
pub struct SimulationCache {
    by_behaviour: HashMap<EntryBehaviour, EntrySimulations>,
}

impl SimulationCache {
    pub fn simulations_of(&mut self, entry: &Entry, rules: &Rules, models: &Models) -> &EntrySimulations {
        let behaviour = EntryBehaviour::of(entry, models);
        self.by_behaviour
            .entry(behaviour)
            .or_insert_with(|| EntrySimulations::of(entry, rules, models))
    }
}

/// Everything about an entry that its simulations depend on. Entries that are equal in this fare alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryBehaviour {
    platform: Arc<str>,
    /// What is sent for each effort.
    mapping: Mapping,
    default_effort: Effort,
    transport_without_tools: Transport,
    transport_with_tools: Transport,
    /// Whether the model is named by a path in a home folder, which Eigent rejects.
    is_home_path: bool,
    /// What is known of the model that really runs under the entry's name.
    serving: Serving,
}

impl EntryBehaviour {
    pub fn of(entry: &Entry, models: &Models) -> Self {
        Self {
            platform: entry.scope.platform.clone(),
            mapping: entry.mapping,
            default_effort: entry.default_effort,
            transport_without_tools: entry.default_transport,
            transport_with_tools: entry.transport_with_tools(),
            is_home_path: is_home_path(&entry.scope.model),
            serving: models.serving(&entry.scope, Some(&entry.revision)),
        }
    }
}

impl Hash for EntryBehaviour {
    /// Hashes only enough to tell most entries apart. Of `serving`, only the model's names are hashed.
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Either name may be there without the other. `base` names the model that the deployment runs, and
        // `model` has the facts about its efforts.
        let base_name = self.serving.base.as_ref().map(|base| &base.name);
        let model_name = self.serving.model.as_ref().map(|model| &model.name);

        self.platform.hash(state);
        self.mapping.hash(state);
        self.transport_without_tools.hash(state);
        self.transport_with_tools.hash(state);
        base_name.hash(state);
        model_name.hash(state);
    }
}
