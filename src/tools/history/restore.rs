//! Restores earlier entries from a catalog's history, so that blocked tasks can resume.
//!
//! A task resumes only if its entry and the catalog's top-level revision are both as they were when it
//! started. Which entries are best to restore depends on that revision, so there are two sets of choices: one
//! for keeping today's revision, and one for restoring an earlier revision too.

use std::collections::HashSet;

use super::choice::{EarlierValue, EntryChoice};
use super::restore_search::{Search, past_versions};
use super::timeline::CatalogHistory;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::proposal::{Proposal, ProposalStep};
use crate::upstream::eigent::{Entry, Scope};

/// What can be restored from a history, and what the user has chosen of it.
#[derive(Default)]
pub struct Restoration {
    choices_with_current_revision: Vec<EntryChoice>,
    /// This is empty if no earlier revision is on offer.
    choices_with_earlier_revision: Vec<EntryChoice>,
    /// An earlier top-level revision, if restoring it unblocks more tasks than restoring entries alone does.
    /// Its counts of tasks are for the revision together with the entries that are chosen by default.
    pub earlier_revision: Option<EarlierValue<String>>,
    /// Whether to restore `earlier_revision` too. That blocks the tasks that started under today's revision,
    /// so it is off until the user asks for it.
    pub restores_revision: bool,
}

impl Restoration {
    /// Finds what is worth restoring into `current`, which is the file that is to change.
    pub fn new(history: &CatalogHistory, current: &CheckedCatalog) -> Self {
        let mut restoration = Self::default();
        // With no entry in sight, every task would seem to need an earlier one.
        if has_broken_syntax(current) {
            return restoration;
        }

        let search = Search::new(history, current);
        let with_current_revision = search.best_under(&current.valid_entries.revision);
        restoration.choices_with_current_revision = with_current_revision.choices;

        // Try each earlier revision once, from the newest, and keep the first that unblocks the most tasks.
        let mut most_unblocked = with_current_revision.effect.unblocks;
        let mut untried_revisions = revisions_worth_trying(history, current);
        for version in past_versions(history) {
            let revision = &version.catalog.revision;
            let is_untried = untried_revisions.remove(revision.as_str());
            if !is_untried {
                continue;
            }
            let best = search.best_under(revision);
            if best.effect.unblocks > most_unblocked {
                most_unblocked = best.effect.unblocks;
                restoration.choices_with_earlier_revision = best.choices;
                restoration.earlier_revision = Some(EarlierValue {
                    value: revision.clone(),
                    commit: version.commit.cloned(),
                    unblocks: best.effect.unblocks,
                    blocks: best.effect.blocks,
                });
            }
        }
        restoration
    }

    /// The earlier top-level revision, if there is one and the user has asked for it.
    fn chosen_revision(&self) -> Option<&EarlierValue<String>> {
        if self.restores_revision { self.earlier_revision.as_ref() } else { None }
    }

    /// The choices of entries that go with the chosen top-level revision.
    pub fn choices(&self) -> &[EntryChoice] {
        if self.chosen_revision().is_some() {
            &self.choices_with_earlier_revision
        } else {
            &self.choices_with_current_revision
        }
    }

    pub fn choices_mut(&mut self) -> &mut [EntryChoice] {
        if self.chosen_revision().is_some() {
            &mut self.choices_with_earlier_revision
        } else {
            &mut self.choices_with_current_revision
        }
    }

    /// The models whose entries in `current` would be lost, because they would be replaced and no commit has
    /// them.
    pub fn uncommitted_edits_lost(&self, history: &CatalogHistory, current: &CheckedCatalog) -> Vec<&Scope> {
        self.choices()
            .iter()
            .filter(|choice| {
                choice.chosen_version().is_some() && is_uncommitted(&choice.scope, history, current)
            })
            .map(|choice| &choice.scope)
            .collect()
    }

    /// The edits that restore what is chosen.
    pub fn proposal(&self) -> Proposal {
        let mut steps = Vec::new();
        for choice in self.choices() {
            let Some(earlier) = choice.chosen_version() else { continue };
            steps.push(match &earlier.value {
                Some(entry) => ProposalStep::Put(Entry::clone(entry)),
                // The model had no entry in the earlier version.
                None => ProposalStep::Remove(choice.scope.clone().into()),
            });
        }
        if let Some(revision) = self.chosen_revision() {
            steps.push(ProposalStep::Revision(revision.value.clone()));
        }
        Proposal { label: "Restore from history".to_owned(), steps }
    }
}

/// Whether an error hides both the file's entries and its top-level revision.
fn has_broken_syntax(file: &CheckedCatalog) -> bool {
    file.report.is_rejected()
        && file.valid_entries.revision.is_empty()
        && file.valid_entries.entries().is_empty()
}

/// The earlier top-level revisions that some task started under. No other revision can unblock a task.
fn revisions_worth_trying<'a>(history: &'a CatalogHistory, current: &CheckedCatalog) -> HashSet<&'a str> {
    history
        .interrupted_tasks
        .iter()
        .filter_map(|task| history.predictor.starting_revision(task))
        .filter(|revision| *revision != current.valid_entries.revision)
        .collect()
}

/// Whether `current` has an entry for this model that no commit has.
fn is_uncommitted(scope: &Scope, history: &CatalogHistory, current: &CheckedCatalog) -> bool {
    let mut committed_milestones = history.milestones.iter().filter(|milestone| milestone.is_committed());

    // Invalid entries can't be compared. One counts as committed if it is invalid in the last commit too.
    if current.invalid_scopes.contains(scope) {
        return match committed_milestones.next_back() {
            Some(last_commit) => !last_commit.snapshot.checked().invalid_scopes.contains(scope),
            None => true,
        };
    }

    let Some(entry) = current.valid_entries.get(scope) else {
        return false;
    };
    committed_milestones.all(|milestone| milestone.snapshot.catalog().get(scope) != Some(entry))
}
