//! Searches a catalog's history for the version of each entry that lets the most interrupted tasks resume.
//!
//! Whether a task resumes or is blocked depends only on its own model's entry and on the catalog's top-level
//! revision. So for a given revision, each model can be searched by itself. For example, if two tasks on
//! `azure/east` have been blocked since its entry was edited, the entry from before that edit is offered with
//! `unblocks: 2`.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::choice::{EarlierEntry, EntryChoice};
use super::timeline::CatalogHistory;
use crate::catalog::check::CheckedCatalog;
use crate::system::git::Commit;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Catalog, Entry, Scope};

/// A version of the catalog that can be restored from.
pub struct PastVersion<'a> {
    /// `None` for the built-in catalog.
    pub commit: Option<&'a Commit>,
    pub catalog: &'a Catalog,
}

/// The versions to restore from, the newest first: each commit without conflict markers, and then the
/// built-in catalog, unless a shallow clone hides the commits in between.
pub fn past_versions(history: &CatalogHistory) -> Vec<PastVersion<'_>> {
    let mut versions = Vec::new();
    for milestone in history.milestones.iter().rev() {
        if let Some(commit) = &milestone.commit
            && !milestone.snapshot.has_conflict_markers()
        {
            versions.push(PastVersion { commit: Some(commit), catalog: milestone.snapshot.catalog() });
        }
    }
    if !history.is_cut_short {
        versions.push(PastVersion { commit: None, catalog: &history.built_in.checked.valid_entries });
    }
    versions
}

/// What restoring something does to the interrupted tasks.
#[derive(Clone, Copy, Default)]
pub struct RestoreEffect {
    /// How many tasks that are blocked today would resume again.
    pub unblocks: usize,
    /// How many tasks that resume today would be blocked.
    pub blocks: usize,
}

/// What the search finds under one top-level revision.
#[derive(Default)]
pub struct BestRestore {
    /// A choice for each model that has a version worth restoring, in the order of the models' names.
    pub choices: Vec<EntryChoice>,
    /// The combined effect of the revision and of the version that each choice has preselected.
    pub effect: RestoreEffect,
}

/// An entry that a model has had. If it turns out to help, it is offered to the user as an [`EarlierEntry`].
struct FoundEntry<'a> {
    /// The last commit that had it. `None` for the built-in catalog.
    commit: Option<&'a Commit>,
    /// `None` if the model had no entry.
    entry: Option<&'a Arc<Entry>>,
}

/// What the search knows of one model.
#[derive(Default)]
struct ModelHistory<'a> {
    /// Whether Eigent rejects the model's entry in today's file.
    is_invalid: bool,
    resumable_tasks: Vec<&'a Task>,
    blocked_tasks: Vec<&'a Task>,
    /// The versions of its entry other than today's, each once and the newest first. They are gathered only
    /// if the model has a blocked task or an invalid entry.
    past_entries: Vec<FoundEntry<'a>>,
}

/// The tasks and the earlier entries of each model, gathered once so that several revisions can be tried.
pub struct Search<'a> {
    history: &'a CatalogHistory,
    /// Today's valid entries.
    current: &'a Catalog,
    /// The models that have an interrupted task or an invalid entry.
    models: BTreeMap<Scope, ModelHistory<'a>>,
}

impl<'a> Search<'a> {
    /// `current` is the file that is to change.
    pub fn new(history: &'a CatalogHistory, current: &'a CheckedCatalog) -> Self {
        let mut models = BTreeMap::new();
        for scope in &current.invalid_scopes {
            models.insert(scope.clone(), ModelHistory { is_invalid: true, ..ModelHistory::default() });
        }

        for task in &history.interrupted_tasks {
            let Some(scope) = task.scope() else { continue };
            let model = models.entry(scope).or_default();
            if model.is_invalid || history.predictor.is_blocked(task, &current.valid_entries) {
                model.blocked_tasks.push(task);
            } else {
                model.resumable_tasks.push(task);
            }
        }

        let versions = past_versions(history);
        for (scope, model) in &mut models {
            if model.is_invalid || !model.blocked_tasks.is_empty() {
                model.gather_past_entries(scope, &versions, &current.valid_entries);
            }
        }
        Self { history, current: &current.valid_entries, models }
    }

    /// Finds the best entries for a catalog that has this top-level revision.
    pub fn best_under(&self, revision: &str) -> BestRestore {
        let mut best = BestRestore::default();
        for (scope, model) in &self.models {
            // Even an entry that is left alone has an effect, if the revision differs from today's. An
            // invalid entry has none, since its tasks are all blocked and stay so.
            let if_left_alone = if model.is_invalid {
                RestoreEffect::default()
            } else {
                self.effect_of(self.current.get(scope), model, revision)
            };
            let offers = self.offers_for(model, revision, if_left_alone);

            // Choose the best offer that blocks no more tasks than leaving the entry alone would.
            let best_index = offers.iter().position(|offer| offer.blocks <= if_left_alone.blocks);
            let effect = match best_index {
                Some(index) => {
                    RestoreEffect { unblocks: offers[index].unblocks, blocks: offers[index].blocks }
                }
                None => if_left_alone,
            };
            best.effect.unblocks += effect.unblocks;
            best.effect.blocks += effect.blocks;

            if !offers.is_empty() {
                best.choices.push(EntryChoice {
                    scope: scope.clone(),
                    blocked_task_count: model.blocked_tasks.len(),
                    versions: offers,
                    chosen_index: best_index,
                });
            }
        }
        best
    }

    /// The model's earlier entries that do better than leaving its entry alone, the best first.
    fn offers_for(
        &self,
        model: &ModelHistory,
        revision: &str,
        if_left_alone: RestoreEffect,
    ) -> Vec<EarlierEntry> {
        let mut offers = Vec::new();
        for past in &model.past_entries {
            let effect = self.effect_of(past.entry, model, revision);
            // An entry that Eigent rejects blocks every task, so any valid version of it is better.
            if model.is_invalid || effect.unblocks > if_left_alone.unblocks {
                offers.push(EarlierEntry {
                    value: past.entry.cloned(),
                    commit: past.commit.cloned(),
                    unblocks: effect.unblocks,
                    blocks: effect.blocks,
                });
            }
        }

        // The best offer unblocks the most tasks, then blocks the fewest, and then is an entry rather than
        // none. Offers that tie stay in their order, the newest first.
        offers.sort_by_key(|offer| (Reverse(offer.unblocks), offer.blocks, offer.value.is_none()));
        offers
    }

    /// What a catalog with this entry and this top-level revision would do to the model's tasks.
    fn effect_of(&self, entry: Option<&Arc<Entry>>, model: &ModelHistory, revision: &str) -> RestoreEffect {
        let predictor = &self.history.predictor;
        // The revision alone often shows that a task is blocked, so the catalog is built only if it is
        // needed.
        let catalog = LazyCell::new(|| Catalog::new(revision.to_owned(), entry.cloned()));
        let would_be_blocked = |task: &Task| {
            predictor.needs_other_revision(task, revision) || predictor.is_blocked(task, &catalog)
        };
        RestoreEffect {
            unblocks: model.blocked_tasks.iter().filter(|task| !would_be_blocked(task)).count(),
            blocks: model.resumable_tasks.iter().filter(|task| would_be_blocked(task)).count(),
        }
    }
}

impl<'a> ModelHistory<'a> {
    /// Fills in `past_entries`. `versions` has the newest first.
    fn gather_past_entries(&mut self, scope: &Scope, versions: &[PastVersion<'a>], current: &Catalog) {
        let current_entry = current.get(scope);
        for version in versions {
            let entry = version.catalog.get(scope);
            // Today's entry is nothing to restore. An invalid entry is missing from `current`, though, and
            // going back to having no entry does mend that.
            if !self.is_invalid && entry == current_entry {
                continue;
            }
            // A repeat is most likely of the entry that was added last, so the search starts there.
            let is_repeat = self.past_entries.iter().rev().any(|past| past.entry == entry);
            if !is_repeat {
                self.past_entries.push(FoundEntry { commit: version.commit, entry });
            }
        }
    }
}
