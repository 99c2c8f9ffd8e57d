//! Makes a [`Plan`], which says whether a change to a catalog is safe. It takes three steps:
//!
//! 1. The edited file is compared with the *baseline*, which is one or more earlier versions.
//! 2. Each interrupted task is judged: does it still resume? The tasks come from *journals*, Eigent's
//!    databases.
//! 3. Each changed entry is judged, in `entry_judge`.
//!
//! [`WhereUsed`] has the facts about the team that this needs: its releases of Eigent, its journals and its
//! models. A [`Scope`] is an entry's platform and model.

use foldhash::{HashMap, HashSet};

use super::baseline::Baseline;
use super::blind_spot::BlindSpot;
use super::consent::Consents;
use super::deployed::WhereUsed;
use super::entry::PlanEntry;
use super::interrupted::ResumeImpact;
use super::resume_judge::ResumeJudge;
use super::verdict::Plan;
use crate::catalog::impact::{ComparedFile, Comparison, InvalidEntry};
use crate::upstream::eigent::Scope;
use crate::upstream::models::Models;

const PARTIAL_INVENTORY_GAP: &str =
    "An inventory lacks a page or an include, which may say what a changed deployment runs.";

impl WhereUsed {
    /// Plans the change from `baseline` to `after`, for the releases of Eigent, the journals and the models
    /// in `self`. If `only` is given, the plan covers just those scopes.
    pub fn plan(mut self, baseline: Baseline, after: ComparedFile, only: Option<&HashSet<Scope>>) -> Plan {
        let comparisons: Vec<_> = baseline
            .versions
            .iter()
            .map(|version| Comparison::new(&version.checked, after, self.strictest_release()))
            .collect();
        // An override is one entry that takes the catalog's place. No journal can judge a change to it.
        let blind_spot =
            if baseline.is_override() { Some(BlindSpot::NoJournal) } else { self.journals.blind_spot() };

        let planner =
            Planner { where_used: &self, baseline: &baseline, comparisons: &comparisons, blind_spot, only };
        let interrupted = planner.judge_interrupted_tasks(after);
        let entries = planner.judge_entries(interrupted.as_ref());
        let invalid = planner.invalid_entries();

        if lacks_needed_inventory(&entries, &self.models) {
            // A gap is something that the plan needed and couldn't read. A plan with one is never safe.
            self.gaps.push(PARTIAL_INVENTORY_GAP.into());
        }

        Plan {
            index_by_scope: index_entries(&entries),
            entries,
            invalid,
            interrupted_tasks: interrupted,
            is_rejected: after.is_rejected,
            where_used: self,
            baseline,
            blind_spot,
            consents: Consents::default(),
            comparisons,
        }
    }
}

/// What the steps of making one plan share.
pub(super) struct Planner<'a> {
    pub(super) where_used: &'a WhereUsed,
    pub(super) baseline: &'a Baseline,
    /// The edited file compared with each version of the baseline, in the same order.
    pub(super) comparisons: &'a [Comparison],
    /// Why there may be interrupted tasks that no journal shows.
    pub(super) blind_spot: Option<BlindSpot>,
    /// The scopes that the plan covers. `None` means all of them.
    only: Option<&'a HashSet<Scope>>,
}

impl Planner<'_> {
    pub(super) fn covers(&self, scope: &Scope) -> bool {
        self.only.is_none_or(|scopes| scopes.contains(scope))
    }

    /// Works out which interrupted tasks resume. `None` if there is no journal to go by, or if the file is an
    /// override.
    fn judge_interrupted_tasks(&self, after: ComparedFile) -> Option<ResumeImpact> {
        let journals = &self.where_used.journals;
        // An empty journal is evidence too: it shows that no task is at risk.
        let has_evidence = journals.has_counted() || !journals.interrupted_tasks().is_empty();
        if self.baseline.is_override() || !has_evidence {
            return None;
        }

        // A task whose model isn't known is always included. `only` is tested first, because
        // `Task::scope` allocates.
        let covered_tasks = journals
            .interrupted_tasks()
            .iter()
            .filter(|task| self.only.is_none() || task.scope().is_none_or(|scope| self.covers(&scope)));
        let catalog_after = if after.is_rejected { None } else { Some(after.catalog) };
        let judge = ResumeJudge { where_used: self.where_used, baseline: self.baseline, catalog_after };
        Some(judge.judge_all(covered_tasks))
    }

    /// The entries that Eigent rejects in any of the comparisons, each model once.
    fn invalid_entries(&self) -> Vec<InvalidEntry> {
        let mut invalid = Vec::new();
        let mut seen_scopes = HashSet::default();
        for entry in self.comparisons.iter().flat_map(Comparison::invalid) {
            if self.covers(&entry.scope) && seen_scopes.insert(&entry.scope) {
                invalid.push(entry.clone());
            }
        }
        invalid
    }
}

/// Whether an inventory (the team's list of its deployments) is incomplete, and the missing part may say
/// which model one of the changed deployments runs.
fn lacks_needed_inventory(entries: &[PlanEntry], models: &Models) -> bool {
    models.has_partial_inventory()
        && entries.iter().any(|entry| changes_requests_to_unknown_model(entry, models))
}

/// Whether `entry` changes what is sent to a deployment whose model isn't known.
fn changes_requests_to_unknown_model(entry: &PlanEntry, models: &Models) -> bool {
    if !entry.new_tasks.changes_requests() {
        return false;
    }
    let serving = models.serving(entry.scope(), Some(&entry.change.entry().revision));
    // Either is enough to know it: the model's name (`base`), or facts about what it takes (`model`).
    serving.base.is_none() && serving.model.is_none()
}

fn index_entries(entries: &[PlanEntry]) -> HashMap<Scope, usize> {
    entries
        .iter()
        .enumerate()
        .map(|(index, entry)| (entry.scope().clone(), index))
        .collect()
}
