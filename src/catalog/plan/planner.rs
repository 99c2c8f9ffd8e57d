//! Makes a [`Plan`], which says whether a change to a catalog is safe.
//!
//! The edited file is compared with the *baseline*, which is one or more earlier versions that tasks may have
//! started on. Then the interrupted tasks are judged, and last each changed entry.
//!
//! Suppose that `azure/east` gets a new revision, and a *journal* (Eigent's database of tasks) shows a task
//! that this keeps from resuming. The plan has one entry, for that [`Scope`] (platform and model), rated
//! harmful. If the entry differs from two versions of the baseline, the worse of the two results is kept.

use std::cmp::Reverse;
use std::collections::hash_map;

use foldhash::{HashMap, HashSet};

use super::baseline::Baseline;
use super::consent::Consents;
use super::deployed::WhereUsed;
use super::entry::{PlanEntry, ResumeRisk, Safety};
use super::interrupted::ResumeImpact;
use super::journals::BlindSpot;
use super::new_task_judge::NewTaskJudge;
use super::resume_judge::ResumeJudge;
use super::verdict::Plan;
use crate::catalog::impact::{ComparedFile, Comparison, EntryChange, InvalidEntry};
use crate::upstream::eigent::{Field, Scope};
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
            .map(|version| Comparison::new(&version.checked, after, self.strictest()))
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
struct Planner<'a> {
    where_used: &'a WhereUsed,
    baseline: &'a Baseline,
    /// The edited file compared with each version of the baseline, in the same order.
    comparisons: &'a [Comparison],
    /// Why there may be interrupted tasks that no journal shows.
    blind_spot: Option<BlindSpot>,
    /// The scopes that the plan covers. `None` means all of them.
    only: Option<&'a HashSet<Scope>>,
}

impl Planner<'_> {
    fn covers(&self, scope: &Scope) -> bool {
        self.only.is_none_or(|scopes| scopes.contains(scope))
    }

    /// Works out which interrupted tasks resume. `None` if there is no journal to go by, or if the file is an
    /// override.
    fn judge_interrupted_tasks(&self, after: ComparedFile) -> Option<ResumeImpact> {
        let journals = &self.where_used.journals;
        // There can be tasks although no journal counts, because a caller may supply the tasks itself.
        let has_journals = journals.has_counted() || !journals.interrupted_tasks().is_empty();
        if self.baseline.is_override() || !has_journals {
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

    /// Judges every changed entry, and returns them with the worst first.
    fn judge_entries(&self, interrupted: Option<&ResumeImpact>) -> Vec<PlanEntry> {
        let mut new_task_judge = NewTaskJudge::new(self.where_used, self.baseline);
        let mut worst = WorstPerScope::default();

        for (version_index, comparison) in self.comparisons.iter().enumerate() {
            for change in comparison.changes() {
                if !self.covers(change.scope()) {
                    continue;
                }
                worst.add(self.judge_change(change, version_index, interrupted, &mut new_task_judge));
            }
        }

        let mut entries = worst.entries;
        entries.sort_by_key(|entry| (Reverse(entry.safety), entry.change.kind()));
        entries
    }

    /// Judges how one entry differs from one version of the baseline.
    fn judge_change(
        &self,
        change: &EntryChange,
        version_index: usize,
        interrupted: Option<&ResumeImpact>,
        new_task_judge: &mut NewTaskJudge,
    ) -> PlanEntry {
        let scope = change.scope();
        // Whether every machine gets the change through `modelcap use`, which waits for that machine's tasks.
        let is_guarded_by_use =
            !self.baseline.is_override() && self.where_used.journals.is_every_machine_guarded();
        // `modelcap use` sees each machine's real built-in entries, so nothing is left unknown there.
        let is_digest_change_unknown =
            !is_guarded_by_use && self.only_replaces_placeholder(change, version_index);
        // A removal takes nothing away if Eigent couldn't load the earlier catalog anyway, or if
        // `modelcap use` puts a built-in entry in the removed one's place.
        let is_removal_harmless = self.baseline.fails_to_load || new_task_judge.always_has_fallback(scope);
        let mut entry = PlanEntry {
            change: change.clone(),
            new_tasks: new_task_judge.judge(change),
            blocked_task_count: interrupted.map(|impact| impact.newly_blocked_count_on(scope)),
            is_digest_change_unknown,
            is_deployment_gone: change.after().is_none() && self.where_used.models.is_gone(scope),
            is_guarded_by_use,
            is_removal_harmless,
            version_index,
            // `WorstPerScope::add` sets this.
            file_order: 0,
            // `rate` sets these three.
            resume_risk: ResumeRisk::None,
            safety: Safety::Safe,
            needs_approval: false,
        };
        entry.rate(self.blind_spot);
        entry
    }

    /// Whether all that changes is that a revision replaces the *placeholder*, which Modelcap makes up for a
    /// built-in entry whose real revision isn't public. The new revision may be the real one, so it isn't
    /// known whether the digest changes, which is the hash that a task needs unchanged to resume.
    fn only_replaces_placeholder(&self, change: &EntryChange, version_index: usize) -> bool {
        self.baseline.versions[version_index].is_built_in
            && change.replaces_placeholder()
            && change.fields == [Field::Revision]
            // The catalog's top-level revision, which is part of every digest, is unchanged too.
            && self.comparisons[version_index].moved_revision().is_none()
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

/// Collects the judged entries, one for each scope, in the order in which the scopes first came.
#[derive(Default)]
struct WorstPerScope {
    entries: Vec<PlanEntry>,
    index_by_scope: HashMap<Scope, usize>,
}

impl WorstPerScope {
    /// Adds `entry`. If its scope is there already, keeps the worse of the two, or the first on a tie.
    fn add(&mut self, mut entry: PlanEntry) {
        match self.index_by_scope.entry(entry.scope().clone()) {
            hash_map::Entry::Vacant(index) => {
                entry.file_order = self.entries.len();
                index.insert(self.entries.len());
                self.entries.push(entry);
            }
            hash_map::Entry::Occupied(index) => {
                let earlier_entry = &mut self.entries[*index.get()];
                if entry.is_worse_than(earlier_entry) {
                    entry.file_order = earlier_entry.file_order;
                    *earlier_entry = entry;
                }
            }
        }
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
    let behaves_as_before = entry.new_tasks.task_results.is_none();
    if behaves_as_before {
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
