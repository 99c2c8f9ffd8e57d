//! Works out what each changed entry does to new tasks, by simulating a request at every effort before and
//! after the change, under each release of Eigent that the team uses.
//!
//! Simulating is slow, and a large catalog has only a few kinds of entry, so changes of one kind share their
//! result.

use std::sync::Arc;

use foldhash::HashMap;

use super::baseline::Baseline;
use super::deployed::WhereUsed;
use super::new_tasks::NewTaskImpact;
use crate::catalog::impact::{BeforeAfter, EntryChange, behaves_like, is_never_matched};
use crate::upstream::eigent::{
    Catalog, Entry, ModelChoice, Rules, Scope, Transport, is_legacy, transport_without_entry,
};
use crate::upstream::models::Models;
use crate::upstream::wire::{EffortGrid, EntryBehaviour};

/// The cache key for a change. It holds everything about the change that the simulation depends on.
#[derive(PartialEq, Eq, Hash)]
struct ChangeClass {
    /// What each entry sends, and what is known of the model that it is sent to. A side is `None` if the
    /// model has no entry there.
    behaviours: BeforeAfter<Option<EntryBehaviour>>,
    /// Whether Eigent knows the model by a prefix such as `o3`, which decides its efforts when it has no
    /// entry.
    is_legacy: bool,
    transport_without_entry: Transport,
}

/// Judges the changed entries of one plan.
pub(super) struct NewTaskJudge<'a> {
    /// The rules of each release in use, the oldest first.
    releases: &'a [Rules],
    models: &'a Models,
    /// Whether the file is an override, which is one entry that takes the catalog's place for one model.
    is_override: bool,
    /// Whether Eigent can't load the earlier catalog, so that nothing works under it.
    baseline_fails_to_load: bool,
    /// Whether Eigent's built-in entries are added to the file before Eigent reads it. `modelcap use` does
    /// that, so this is true if every machine gets the file that way.
    adds_built_in_entries: bool,
    cache: HashMap<ChangeClass, Arc<NewTaskImpact>>,
    /// The result that all changes without an effect on new tasks share.
    no_impact: Arc<NewTaskImpact>,
}

impl<'a> NewTaskJudge<'a> {
    pub fn new(where_used: &'a WhereUsed, baseline: &Baseline) -> Self {
        let is_override = baseline.is_override();
        Self {
            releases: &where_used.releases,
            models: &where_used.models,
            is_override,
            baseline_fails_to_load: baseline.fails_to_load,
            adds_built_in_entries: !is_override && where_used.journals.is_every_machine_guarded(),
            cache: HashMap::default(),
            no_impact: Arc::default(),
        }
    }

    pub fn judge(&mut self, change: &EntryChange) -> Arc<NewTaskImpact> {
        let scope = change.scope();
        // An entry is never matched if its platform is an alias, which Eigent replaces before it looks one
        // up.
        if behaves_as_before(change) || is_never_matched(scope) {
            return self.no_impact.clone();
        }

        // The cache key says nothing of fallback entries, so a model that has one can't use the cache.
        if self.releases.iter().any(|rules| self.fallback_entry(scope, rules).is_some()) {
            return Arc::new(self.simulate(change));
        }

        let class = self.class_of(change);
        if let Some(impact) = self.cache.get(&class) {
            return impact.clone();
        }
        let impact = Arc::new(self.simulate(change));
        self.cache.insert(class, impact.clone());
        impact
    }

    /// Whether every machine has an entry for this model, whatever the file says.
    pub fn always_has_fallback(&self, scope: &Scope) -> bool {
        self.releases.iter().all(|rules| self.fallback_entry(scope, rules).is_some())
    }

    /// The built-in entry that a machine with this release uses if the file has none for the model.
    fn fallback_entry(&self, scope: &Scope, rules: &Rules) -> Option<Arc<Entry>> {
        if self.adds_built_in_entries { rules.built_in().get(scope).cloned() } else { None }
    }

    fn class_of(&self, change: &EntryChange) -> ChangeClass {
        ChangeClass {
            behaviours: BeforeAfter {
                before: change.before().map(|entry| EntryBehaviour::of(entry, self.models)),
                after: change.after().map(|entry| EntryBehaviour::of(entry, self.models)),
            },
            is_legacy: is_legacy(change.scope()),
            transport_without_entry: transport_without_entry(change.scope()),
        }
    }

    fn simulate(&self, change: &EntryChange) -> NewTaskImpact {
        let scope = change.scope();
        let models_with_base = self.models_with_base(change);
        let models = models_with_base.as_ref().unwrap_or(self.models);
        // No change can affect a release that is too old to read a catalog.
        let releases: Vec<_> = self.releases.iter().filter(|rules| rules.release().reads_catalogs).collect();

        // `add_release` clears `failed_already` if a task works today under that release.
        let mut impact = NewTaskImpact { failed_already: !releases.is_empty(), ..NewTaskImpact::default() };
        for rules in releases {
            let fallback = self.fallback_entry(scope, rules);
            let grids = BeforeAfter {
                before: self.grid(scope, change.before().or(fallback.as_ref()), rules, models),
                after: self.grid(scope, change.after().or(fallback.as_ref()), rules, models),
            };
            impact.add_release(rules.release(), change.kind(), &grids);
        }

        // Nothing works today, so the change can't take anything away.
        if self.baseline_fails_to_load {
            impact.forget_losses();
        }
        impact
    }

    /// A copy of `self.models` that records which model the changed deployment runs. `None` if that isn't
    /// known.
    ///
    /// An entry's revision may say that, as `runs_gpt-6-luna_1` does. If that entry is removed, the
    /// deployment still runs the same model, so both simulations have to be told.
    fn models_with_base(&self, change: &EntryChange) -> Option<Models> {
        let revision_after = change.after().map(|entry| entry.revision.as_str());
        let revision_before = change.before().map(|entry| entry.revision.as_str());
        let telling_revision = self.models.first_revision_with_base([revision_after, revision_before]);

        // This also asks the team's lists of deployments.
        let model_that_runs = self.models.serving(change.scope(), telling_revision).base?;
        Some(self.models.with_chosen_base(change.scope().clone(), &model_that_runs.name))
    }

    /// Simulates a request at every effort, with and without tools, for a model that has this entry or none.
    fn grid(&self, scope: &Scope, entry: Option<&Arc<Entry>>, rules: &Rules, models: &Models) -> EffortGrid {
        let mut model_choice = ModelChoice::of_scope(scope);
        if self.is_override
            && let Some(entry) = entry
        {
            model_choice.capability_override = entry.to_value();
        }
        let no_revision = String::new();
        let catalog = Catalog::new(no_revision, entry.cloned());
        EffortGrid::new(Some(&catalog), &model_choice, rules, models)
    }
}

/// Whether the entry exists on both sides of the change, and Eigent builds the same requests from both.
fn behaves_as_before(change: &EntryChange) -> bool {
    match (change.before(), change.after()) {
        (Some(before), Some(after)) => behaves_like(before, after),
        _ => false,
    }
}
