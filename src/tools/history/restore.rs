//! The way back: for each entry, the earlier version that frees most Runs.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::History;
use crate::catalog::check::Checked;
use crate::catalog::proposal::{Proposal, Step};
use crate::system::git::Commit;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Catalog, Entry, Scope};

/// Going back to an earlier value, and what that does to the Runs.
#[derive(Clone, Debug)]
pub struct Earlier<T> {
    pub value: T,
    /// The last commit that had it. `None` for what was there before the first.
    pub commit: Option<Commit>,
    pub unblocks: usize,
    pub blocks: usize,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub scope: Scope,
    /// The Runs that are blocked on it now.
    pub blocked: usize,
    /// Those that free most come first. `None` is no entry.
    pub versions: Vec<Earlier<Option<Arc<Entry>>>>,
    /// It starts as the best one that strands no Run. `None` leaves the entry alone.
    pub chosen: Option<usize>,
}

impl Choice {
    pub fn taken(&self) -> Option<&Earlier<Option<Arc<Entry>>>> {
        self.versions.get(self.chosen?)
    }
}

pub struct Restoration {
    /// With the top-level revision as it is, and with the earlier one.
    choices: [Vec<Choice>; 2],
    /// Set if that would free Runs which no entry does. Its counts are of the whole restoration.
    pub revision: Option<Earlier<String>>,
    /// It moves every digest, so only the user sets this.
    pub takes_revision: bool,
}

impl Restoration {
    /// `now` is the file that is to change.
    pub fn new(history: &History, now: &Checked) -> Self {
        // Broken syntax hides every entry, which would make each task seem to need an earlier one.
        if now.report.is_rejected() && now.preview.revision.is_empty() && now.preview.entries().is_empty() {
            return Self { choices: Default::default(), revision: None, takes_revision: false };
        }
        let search = Search::new(history, now);
        let as_it_is = search.under(&now.preview.revision);
        let mut restoration =
            Self { choices: [as_it_is.choices, Vec::new()], revision: None, takes_revision: false };

        // Only a revision that a task started under can free one.
        let mut wanted: HashSet<_> = history
            .runs
            .iter()
            .filter_map(|run| history.verdicts.revision_of(run))
            .collect();
        wanted.remove(&*now.preview.revision);
        let mut most_freed = as_it_is.effect.unblocks;
        for (commit, catalog) in past(history).filter(|(_, catalog)| wanted.remove(&*catalog.revision)) {
            let Outcome { choices, effect: Effect { unblocks, blocks } } = search.under(&catalog.revision);
            if unblocks > most_freed {
                most_freed = unblocks;
                restoration.choices[1] = choices;
                restoration.revision = Some(Earlier {
                    value: catalog.revision.clone(),
                    commit: commit.cloned(),
                    unblocks,
                    blocks,
                });
            }
        }
        restoration
    }

    fn side(&self) -> usize {
        usize::from(self.takes_revision && self.revision.is_some())
    }

    pub fn choices(&self) -> &[Choice] {
        &self.choices[self.side()]
    }

    pub fn choices_mut(&mut self) -> &mut [Choice] {
        &mut self.choices[self.side()]
    }

    /// The entries that would be replaced, and that no commit has as they are.
    pub fn uncommitted(&self, history: &History, now: &Checked) -> Vec<&Scope> {
        let commits = || {
            history
                .milestones
                .iter()
                .filter(|it| it.commit.is_some())
                .map(|it| &it.snapshot.version.checked)
        };
        let is_new = |scope: &&Scope| match now.preview.get(scope) {
            _ if now.invalid.contains(*scope) => {
                commits().next_back().is_none_or(|last| !last.invalid.contains(*scope))
            }
            entry => entry.is_some() && commits().all(|it| it.preview.get(scope) != entry),
        };
        self.choices()
            .iter()
            .filter(|choice| choice.taken().is_some())
            .map(|choice| &choice.scope)
            .filter(is_new)
            .collect()
    }

    pub fn proposal(&self) -> Proposal {
        let step = |choice: &Choice| {
            Some(match &choice.taken()?.value {
                Some(entry) => Step::Put(Entry::clone(entry)),
                None => Step::Remove(choice.scope.clone().into()),
            })
        };
        let revision = self
            .revision
            .as_ref()
            .filter(|_| self.takes_revision)
            .map(|it| Step::Revision(it.value.clone()));
        Proposal {
            label: "Restore from history".to_owned(),
            steps: self.choices().iter().filter_map(step).chain(revision).collect(),
        }
    }
}

/// Newest first.
fn past(history: &History) -> impl Iterator<Item = (Option<&Commit>, &Catalog)> {
    let commits = history
        .milestones
        .iter()
        .rev()
        .filter(|milestone| milestone.commit.is_some() && milestone.snapshot.theirs.is_none());
    let first = (!history.is_cut_short).then(|| (None, &history.built_in.checked.preview));
    commits
        .map(|milestone| (milestone.commit.as_ref(), milestone.snapshot.catalog()))
        .chain(first)
}

#[derive(Clone, Copy, Default)]
struct Effect {
    unblocks: usize,
    blocks: usize,
}

/// The choices under one top-level revision, and the effect of those that are made to start with.
#[derive(Default)]
struct Outcome {
    choices: Vec<Choice>,
    effect: Effect,
}

/// One model's tasks, and the entries that it has had.
#[derive(Default)]
struct ModelPast<'a> {
    resumable: Vec<&'a Task>,
    blocked: Vec<&'a Task>,
    /// Each once, with the last commit that had it, and without the present one.
    entries: Vec<(Option<&'a Commit>, Option<&'a Arc<Entry>>)>,
}

struct Search<'a> {
    history: &'a History,
    now: &'a Checked,
    models: BTreeMap<Scope, ModelPast<'a>>,
}

impl<'a> Search<'a> {
    fn new(history: &'a History, now: &'a Checked) -> Self {
        let mut models: BTreeMap<_, _> =
            now.invalid.iter().map(|scope| (scope.clone(), ModelPast::default())).collect();
        for run in &history.runs {
            let Some(scope) = run.scope() else { continue };
            let is_blocked = now.invalid.contains(&scope) || history.verdicts.blocks(run, &now.preview);
            let model = models.entry(scope).or_default();
            if is_blocked { model.blocked.push(run) } else { model.resumable.push(run) }
        }
        for (scope, model) in &mut models {
            let is_invalid = now.invalid.contains(scope);
            if model.blocked.is_empty() && !is_invalid {
                continue;
            }
            for (commit, catalog) in past(history) {
                let entry = catalog.get(scope);
                let is_present = !is_invalid && entry == now.preview.get(scope);
                if !is_present && model.entries.iter().rev().all(|(_, known)| *known != entry) {
                    model.entries.push((commit, entry));
                }
            }
        }
        Self { history, now, models }
    }

    fn effect(&self, model: &ModelPast, revision: &str, entry: Option<&Arc<Entry>>) -> Effect {
        let verdicts = &self.history.verdicts;
        let alone = LazyCell::new(|| Catalog::new(revision.to_owned(), entry.cloned()));
        let is_blocked = |run: &Task| verdicts.rules_out(run, revision) || verdicts.blocks(run, &alone);
        Effect {
            unblocks: model.blocked.iter().filter(|run| !is_blocked(run)).count(),
            blocks: model.resumable.iter().filter(|run| is_blocked(run)).count(),
        }
    }

    fn under(&self, revision: &str) -> Outcome {
        let mut outcome = Outcome::default();
        for (scope, model) in &self.models {
            let is_invalid = self.now.invalid.contains(scope);
            let left_alone = if is_invalid {
                Effect::default()
            } else {
                self.effect(model, revision, self.now.preview.get(scope))
            };
            let mut versions = Vec::new();
            for &(commit, entry) in &model.entries {
                let Effect { unblocks, blocks } = self.effect(model, revision, entry);
                // An entry that Eigent rejects blocks every task, so any valid version of it is better.
                if unblocks > left_alone.unblocks || is_invalid {
                    versions.push(Earlier {
                        value: entry.cloned(),
                        commit: commit.cloned(),
                        unblocks,
                        blocks,
                    });
                }
            }
            versions
                .sort_by_key(|earlier| (Reverse(earlier.unblocks), earlier.blocks, earlier.value.is_none()));
            let chosen = versions.iter().position(|earlier| earlier.blocks <= left_alone.blocks);
            let effect = chosen.map_or(left_alone, |at| Effect {
                unblocks: versions[at].unblocks,
                blocks: versions[at].blocks,
            });
            outcome.effect.unblocks += effect.unblocks;
            outcome.effect.blocks += effect.blocks;
            if !versions.is_empty() {
                outcome.choices.push(Choice {
                    scope: scope.clone(),
                    blocked: model.blocked.len(),
                    versions,
                    chosen,
                });
            }
        }
        outcome
    }
}
