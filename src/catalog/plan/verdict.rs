//! The [`Plan`] type, and its verdict on a change as a whole.
//!
//! A plan compares an edited catalog with a *baseline*, which is one or more earlier versions that tasks may
//! have started on. It answers three questions. These are the answers for an entry that gets a new revision,
//! while no interrupted task is known:
//!
//! | Type              | Question                                 | Answer          |
//! | ----------------- | ---------------------------------------- | --------------- |
//! | [`ResumeVerdict`] | Would a task resume, if there were one?  | `Blocked`       |
//! | [`ResumeRisk`]    | Is there such a task?                    | `IfThereAreAny` |
//! | [`Safety`]        | How bad is the change, all in all?       | `Caution`       |
//!
//! `planner.rs` makes a plan, and `gate.rs` says whether the change may go ahead.

use foldhash::HashMap;

use super::baseline::{Baseline, BaselineVersion};
use super::blind_spot::BlindSpot;
use super::consent::Consents;
use super::deployed::WhereUsed;
use super::entry::{PlanEntry, ResumeRisk, Safety};
use super::interrupted::{ResumeImpact, TaskImpact};
use super::journals::Journals;
use crate::base::redact::Shown;
use crate::catalog::impact::{Comparison, InvalidEntry, Presence};
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::ResumeVerdict;

/// What a change to a catalog or an override does to new and to interrupted tasks.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The entries that differ from the baseline, the worst first.
    pub entries: Vec<PlanEntry>,
    /// The entries that Eigent rejects before or after the change, which can't be judged.
    pub invalid: Vec<InvalidEntry>,
    /// What the change does to each task in the journals, Eigent's databases of tasks. `None` if there is no
    /// journal to go by, and for an override (one entry in the catalog's place), which no journal can judge.
    pub interrupted_tasks: Option<ResumeImpact>,
    /// Whether Eigent would reject the edited file.
    pub is_rejected: bool,
    /// Where the catalog is used: the releases of Eigent, the models and the journals.
    pub(super) where_used: WhereUsed,
    pub(super) baseline: Baseline,
    /// Why there may be interrupted tasks that no journal shows.
    pub(super) blind_spot: Option<BlindSpot>,
    /// The approvals that have been given so far.
    pub(super) consents: Consents,
    /// The edited file compared with each version of the baseline, in the same order.
    pub(super) comparisons: Vec<Comparison>,
    /// Each model's index in `entries`.
    pub(super) index_by_scope: HashMap<Scope, usize>,
}

impl Plan {
    /// The worse of two verdicts: that on the worst entry, and that on the file as a whole.
    pub fn safety(&self) -> Safety {
        let file_safety = if self.is_rejected || self.blocked_task_count() > 0 {
            Safety::Harmful
        } else if self.has_gaps() || !self.invalid.is_empty() {
            Safety::Caution
        } else {
            Safety::Safe
        };
        match self.entries.first() {
            Some(worst_entry) => worst_entry.safety.max(file_safety),
            None => file_safety,
        }
    }

    /// The greatest risk to any interrupted task.
    pub fn resume_risk(&self) -> ResumeRisk {
        if self.blocked_task_count() > 0 {
            return ResumeRisk::Known;
        }
        let risks = self.entries.iter().map(|entry| entry.resume_risk);
        risks.max().unwrap_or(ResumeRisk::None)
    }

    /// Whether an interrupted task on an entry's model would resume. Unlike [`Self::resume_risk`], this
    /// doesn't ask whether there is such a task. `None` if it can't be judged.
    pub fn resume_verdict(&self, entry: &PlanEntry) -> Option<ResumeVerdict> {
        // A task resumes if its entry's digest, a hash, is unchanged. Here the old digest isn't known.
        if entry.is_digest_change_unknown {
            return None;
        }
        // If each machine gets the change through `modelcap use`, that waits until the tasks have finished.
        if entry.is_guarded_by_use && !self.is_rejected {
            return Some(ResumeVerdict::Resumes);
        }
        if entry.resume_risk == ResumeRisk::Known {
            return Some(ResumeVerdict::Blocked);
        }
        Some(self.comparison_of(entry).verdict_or_blocked_by_errors(&entry.change))
    }

    /// How many entries differ. An entry that is invalid both before and after isn't counted.
    pub fn change_count(&self) -> usize {
        let changed_invalid = self
            .invalid
            .iter()
            .filter(|entry| entry.presence.before != entry.presence.after);
        self.entries.len() + changed_invalid.count()
    }

    /// How many of the tasks in the journals this change blocks.
    pub fn blocked_task_count(&self) -> usize {
        self.newly_blocked_tasks().len()
    }

    /// The tasks in the journals that this change blocks.
    pub(super) fn newly_blocked_tasks(&self) -> &[TaskImpact] {
        match &self.interrupted_tasks {
            Some(impact) => impact.newly_blocked(),
            None => &[],
        }
    }

    /// The interrupted tasks on one model. There are none without a journal to go by.
    pub(super) fn tasks_on(&self, scope: &Scope) -> impl Iterator<Item = &TaskImpact> {
        self.interrupted_tasks.iter().flat_map(move |impact| impact.tasks_on(scope))
    }

    /// A sentence for each gap, which is something that the plan needs and that couldn't be read. A plan with
    /// a gap is never safe.
    pub fn gaps(&self) -> impl Iterator<Item = &Shown> {
        self.where_used.gaps.iter().chain(&self.baseline.gaps)
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.gaps().next().is_some()
    }

    pub fn baseline(&self) -> &Baseline {
        &self.baseline
    }

    pub fn journals(&self) -> &Journals {
        &self.where_used.journals
    }

    /// The change to one model's entry, if there is one.
    pub fn find(&self, scope: &Scope) -> Option<&PlanEntry> {
        let index = *self.index_by_scope.get(scope)?;
        self.entries.get(index)
    }

    /// The comparison with the baseline's first version, which is the main one. A baseline is
    /// never empty.
    pub fn comparison(&self) -> &Comparison {
        &self.comparisons[0]
    }

    /// The comparison that an entry's change comes from.
    pub fn comparison_of(&self, entry: &PlanEntry) -> &Comparison {
        &self.comparisons[entry.version_index]
    }

    /// The version to go back to in order to revert an entry's change.
    pub fn version_of(&self, entry: &PlanEntry) -> &BaselineVersion {
        &self.baseline.versions[entry.version_index]
    }

    /// The models whose entries were invalid and are removed. Tasks may have started on them before they
    /// broke.
    pub(super) fn removed_invalid(&self) -> impl Iterator<Item = &Scope> {
        self.invalid
            .iter()
            .filter(|entry| entry.presence.after == Presence::Absent)
            .map(|entry| &entry.scope)
    }
}
