//! One changed entry in a plan, and the rules that say how safe its change is.
//!
//! A change can do two kinds of harm. New tasks on the entry's model may fail, and interrupted tasks may be
//! blocked: a task stores its entry's digest (a fingerprint) when it starts, and resumes only if that digest
//! is still the same.

use std::sync::Arc;

use super::journals::BlindSpot;
use super::new_tasks::NewTaskImpact;
use crate::base::report::Tone;
use crate::catalog::impact::{ChangeKind, EntryChange};
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::ResumeVerdict;
use crate::upstream::wire::TaskResult;

/// The verdict on one entry's change or on a whole plan. A greater value is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Safety {
    /// Nothing that works today would stop, and that was checked.
    Safe,
    /// An effort or an entry would be lost, or something couldn't be checked.
    Caution,
    /// Something is known to fail, or a known task won't resume.
    Harmful,
}

impl Safety {
    pub fn label(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Caution => "caution",
            Self::Harmful => "harmful",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Safe => Tone::Good,
            Self::Caution => Tone::Warn,
            Self::Harmful => Tone::Bad,
        }
    }
}

/// How likely a change is to block an interrupted task. A greater value is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ResumeRisk {
    None,
    /// The entry is new, and its model may have interrupted tasks from before it had an entry.
    IfAlreadyUsed,
    /// The digest changes or the entry is removed, and the journals don't rule out interrupted tasks.
    IfThereAreAny,
    /// A journal, which is Eigent's database of tasks, shows a task that the change blocks.
    Known,
}

/// The change to one entry, with what it does to tasks and how safe it is.
#[derive(Clone, Debug)]
pub struct PlanEntry {
    pub change: EntryChange,
    /// What the change does to tasks that start after it.
    pub new_tasks: Arc<NewTaskImpact>,
    /// How many interrupted tasks on this model the change blocks. `None` if no journal was read.
    pub blocked_task_count: Option<usize>,
    /// Whether the only difference is that a revision replaces the placeholder that Modelcap gives a built-in
    /// entry whose revision isn't public. Eigent's real entry may have the new revision already, so the
    /// digest may not change at all.
    pub is_digest_change_unknown: bool,
    /// Whether the entry is removed and the team's lists of deployments no longer have it.
    pub(super) is_deployment_gone: bool,
    /// Whether each machine gets the change through `modelcap use`, which waits for that machine's own tasks.
    pub(super) is_guarded_by_use: bool,
    /// Whether removing the entry would take nothing away, either because each machine then uses Eigent's
    /// built-in entry, or because Eigent couldn't load the earlier catalog anyway.
    pub(super) is_removal_harmless: bool,
    pub resume_risk: ResumeRisk,
    pub safety: Safety,
    /// Whether the plan must stop unless somebody approves this change.
    pub needs_approval: bool,
    /// A sort key that puts changed and removed entries in their earlier order, and added ones after them.
    pub file_order: usize,
    /// The plan may compare with several earlier versions of the catalog. This is the index of the one
    /// against which this entry's change is worst.
    pub(super) version_index: usize,
}

impl PlanEntry {
    /// The platform and model that the entry is for.
    pub fn scope(&self) -> &Scope {
        self.change.scope()
    }

    /// How a new task would end at each effort after the change. `None` if the entry behaves as it did.
    pub fn task_results(&self) -> Option<[TaskResult; 5]> {
        let results = self.new_tasks.task_results?;
        Some(results.map(|result| result.after))
    }

    fn is_added(&self) -> bool {
        self.change.kind() == ChangeKind::Added
    }

    pub(super) fn is_removed(&self) -> bool {
        self.change.kind() == ChangeKind::Removed
    }

    /// Whether the change would block an interrupted task on this model, if there were one.
    pub(super) fn could_block_a_task(&self) -> bool {
        // A model on which every task failed while it had no entry has no task worth resuming.
        if self.is_added() && self.new_tasks.failed_already {
            return false;
        }
        // A digest that may stay the same isn't counted here. `rate_safety` gives it a caution of its own.
        if self.is_digest_change_unknown {
            return false;
        }
        self.change.verdict() == ResumeVerdict::Blocked
    }

    /// Whether the change newly sends something that is known to fail, to a deployment that is of use today.
    pub fn breaks_new_tasks(&self) -> bool {
        // `failed_already` means that no task finishes today, and `stopped_efforts` are the efforts that work
        // today and would stop.
        let removes_useless_entry =
            self.is_removed() && self.new_tasks.failed_already && self.new_tasks.stopped_efforts.is_empty();
        if self.is_deployment_gone || removes_useless_entry {
            return false;
        }
        !self.new_tasks.failing.is_empty()
    }

    /// Whether a model loses an entry that may have been of some use to it.
    pub(super) fn loses_entry(&self) -> bool {
        if self.is_removal_harmless {
            return false;
        }
        // The entry of a deployment that is gone counts even if its tasks would fail. `reasons.rs` has a
        // separate reason for such removals.
        let some_task_finishes_today = !self.new_tasks.failed_already;
        let may_have_been_useful = some_task_finishes_today || self.is_deployment_gone;
        self.is_removed() && self.change.blocks_resume() && may_have_been_useful
    }

    /// Works out the resume risk, the safety and the need for approval from the other fields.
    ///
    /// `blind_spot` says why there may be interrupted tasks that no journal shows.
    pub(super) fn rate(&mut self, blind_spot: Option<BlindSpot>) {
        // Each step reads the result of the one before it.
        self.resume_risk = self.rate_resume_risk(blind_spot);
        self.safety = self.rate_safety();
        self.needs_approval = self.rate_need_for_approval(blind_spot);
    }

    fn rate_resume_risk(&self, blind_spot: Option<BlindSpot>) -> ResumeRisk {
        if self.blocked_task_count.is_some_and(|count| count > 0) {
            return ResumeRisk::Known;
        }
        let journals_show_every_task = blind_spot.is_none();
        if journals_show_every_task || !self.could_block_a_task() {
            return ResumeRisk::None;
        }
        if self.is_added() { ResumeRisk::IfAlreadyUsed } else { ResumeRisk::IfThereAreAny }
    }

    fn rate_safety(&self) -> Safety {
        if self.resume_risk == ResumeRisk::Known || self.breaks_new_tasks() {
            return Safety::Harmful;
        }
        let may_block_a_task = self.resume_risk != ResumeRisk::None;
        let may_lose_something = self.new_tasks.may_lose_efforts() || self.loses_entry();
        if may_block_a_task || may_lose_something || self.is_digest_change_unknown {
            return Safety::Caution;
        }
        Safety::Safe
    }

    fn rate_need_for_approval(&self, blind_spot: Option<BlindSpot>) -> bool {
        match self.safety {
            Safety::Safe => false,
            // A new entry needs no approval, unless a journal that can't be read may hide a task that the
            // entry blocks.
            Safety::Caution if self.is_added() => {
                self.resume_risk != ResumeRisk::None && blind_spot == Some(BlindSpot::Unreadable)
            }
            // Replacing the placeholder may change nothing, so it gets only the caution.
            Safety::Caution => !self.is_digest_change_unknown,
            Safety::Harmful => true,
        }
    }

    pub(super) fn is_worse_than(&self, other: &Self) -> bool {
        self.badness() > other.badness()
    }

    fn badness(&self) -> Badness {
        Badness {
            safety: self.safety,
            needs_approval: self.needs_approval,
            blocks_resume: self.change.blocks_resume(),
            stopped_efforts: self.new_tasks.stopped_efforts.len(),
        }
    }
}

/// Ranks two changes to the same entry. The fields are compared from the top, and the greater value is worse.
#[derive(PartialEq, PartialOrd)]
struct Badness {
    safety: Safety,
    needs_approval: bool,
    blocks_resume: bool,
    stopped_efforts: usize,
}
