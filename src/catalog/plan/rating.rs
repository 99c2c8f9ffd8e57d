//! Rates the change to one entry: its risk to interrupted tasks, its safety, and whether it needs approval.
//!
//! A task stores its entry's *digest*, a hash, and is *blocked* from resuming if that changes. *Journals*,
//! Eigent's databases of tasks, show which interrupted tasks there are.
//!
//! | The change                                          | Risk            | Safety    | Approval |
//! | --------------------------------------------------- | --------------- | --------- | -------- |
//! | Blocks a task that a journal shows                  | `Known`         | `Harmful` | Needed   |
//! | Makes new tasks fail                                | any             | `Harmful` | Needed   |
//! | Changes a digest, and journals may miss tasks       | `IfThereAreAny` | `Caution` | Needed   |
//! | Takes away an effort or an entry                    | any             | `Caution` | Needed   |
//! | Adds an entry for a model that may be in use        | `IfAlreadyUsed` | `Caution` | No       |
//! | Only fills in a built-in entry's unknown revision   | `None`          | `Caution` | No       |
//!
//! An added entry needs approval for a caution only if a journal can't be read. In the last row it isn't
//! known whether the digest changes: `is_digest_change_unknown`.

use super::blind_spot::BlindSpot;
use super::entry::{PlanEntry, ResumeRisk, Safety};
use crate::upstream::eigent::resume::ResumeVerdict;

impl PlanEntry {
    /// The entry with its resume risk, its safety and its need for approval worked out from its other fields.
    ///
    /// `blind_spot` says why there may be interrupted tasks that no journal shows.
    pub(super) fn rated(mut self, blind_spot: Option<BlindSpot>) -> Self {
        // Each step reads the result of the one before it.
        self.resume_risk = self.rate_resume_risk(blind_spot);
        self.safety = self.rate_safety();
        self.needs_approval = self.rate_need_for_approval(blind_spot);
        self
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
        let may_lose_something = self.new_tasks.calls_for_caution() || self.loses_entry();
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
            // If only an unknown revision is filled in, nothing else can be lost, so the user isn't asked.
            Safety::Caution => !self.is_digest_change_unknown,
            Safety::Harmful => true,
        }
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

    /// Whether this change ranks above `other`, which compares the same entry with another earlier version.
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
