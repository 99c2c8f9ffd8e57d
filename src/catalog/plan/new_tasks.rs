//! What a change to one entry does to the tasks that start after it. "Today" means before the change.
//!
//! After the change, an effort such as `max` may be:
//!
//! - *rejected*: Eigent doesn't start the task;
//! - *failing*: the task starts, and is known to break;
//! - *unsent*: the task runs, but the provider gets no effort;
//! - *untried*: it is sent in a new way, which may or may not work.
//!
//! An effort is *stopped* if it works today, and would be rejected or failing. The usual remedy for a
//! rejected effort is to *clamp* it, which is to send it as the nearest one that works, such as `high`.
//!
//! This file holds the result and answers questions about it. `grid_comparison.rs` fills it in.

use std::collections::BTreeSet;

use crate::catalog::document::Edit;
use crate::catalog::impact::BeforeAfter;
use crate::upstream::eigent::{Effort, Entry, Mapping, Release, Transport};
use crate::upstream::wire::TaskResult;

/// Some efforts that have a problem, and the reason for it.
#[derive(Debug, Default)]
pub struct AffectedEfforts {
    /// `None` stands for a task that leaves its effort at Default.
    pub efforts: BTreeSet<Option<Effort>>,
    /// The reason for the first effort that was added, in whole sentences.
    pub reason: String,
}

impl AffectedEfforts {
    pub fn is_empty(&self) -> bool {
        self.efforts.is_empty()
    }
}

/// What a change to one entry does to new tasks, gathered over all the releases in use.
#[derive(Debug, Default)]
pub struct NewTaskImpact {
    /// How a task ends at each effort of `Effort::ALL`, under the newest release in use. `None` if the entry
    /// behaves as it did.
    pub task_results: Option<[BeforeAfter<TaskResult>; 5]>,
    /// The efforts that work today and would stop working, whether in Eigent, in its client or at the
    /// provider.
    pub stopped_efforts: BTreeSet<Effort>,
    /// The stopped efforts that Eigent itself would reject, for each release that has any.
    pub rejected: Vec<(Release, BTreeSet<Effort>)>,
    /// The efforts that are sent today, and whose tasks would run without any effort being sent.
    pub unsent: BTreeSet<Effort>,
    /// The efforts that work today, and would be sent in a way that isn't known to work.
    pub untried: AffectedEfforts,
    /// The efforts that would newly be sent in a way that is known to fail, even if Eigent rejects them
    /// today.
    pub failing: AffectedEfforts,
    /// Whether, under some release, no task would finish at any effort.
    pub fails_every_task: bool,
    /// Whether every task would fail because the server loses it after its first tool call.
    pub is_forgotten_after_tool_call: bool,
    /// The transport of a request with tools, if it changes under the newest release in use.
    pub changed_tools_transport: Option<BeforeAfter<Transport>>,
    /// Whether no task finishes today under any release, so that none is worth resuming.
    pub failed_already: bool,
}

impl NewTaskImpact {
    /// Whether any request would be sent differently. A new revision alone, say, changes none.
    pub(super) fn changes_requests(&self) -> bool {
        self.task_results.is_some()
    }

    /// Whether a task at this effort fails today, and wouldn't after the change. `None` is the Default
    /// effort.
    pub fn fixes(&self, effort: Option<Effort>) -> bool {
        // If no task finishes today and some would afterwards, the change counts as a fix at every effort.
        if self.failed_already && !self.fails_every_task {
            return true;
        }
        // There are no results if the entry behaves as it did, and there is never one for Default.
        let (Some(results), Some(effort)) = (self.task_results, effort) else {
            return false;
        };
        let result = results[effort as usize];
        result.before == TaskResult::Fails && result.after != TaskResult::Fails
    }

    /// Whether an effort is rejected, unsent or untried. A failing one is worse, and is rated by itself.
    pub(super) fn calls_for_caution(&self) -> bool {
        !self.rejected.is_empty() || !self.unsent.is_empty() || !self.untried.is_empty()
    }

    /// Pairs each effort that Eigent would reject with the nearest effort that `entry` sends, such as
    /// `(Max, High)`.
    pub fn suggested_clamps(&self, entry: &Entry) -> Vec<(Effort, Effort)> {
        // If every task would fail, no effort is left to clamp to.
        if self.fails_every_task {
            return Vec::new();
        }
        // This maps each effort to the highest that `entry` sends at or below it, or else to its lowest.
        let clamped_to_nearest = Mapping::clamping_to(&entry.mapping.sent_efforts());
        let mut clamps = Vec::new();
        for (asked, nearest) in clamped_to_nearest.iter() {
            // Eigent rejects an effort that the entry lacks. If the entry has it, it stops for another
            // reason.
            let is_lacking = entry.mapping.get(asked).is_none();
            if is_lacking && self.stopped_efforts.contains(&asked) {
                clamps.push((asked, nearest));
            }
        }
        clamps
    }

    /// The edits that make `entry` send each effort that Eigent would reject as the nearest one.
    pub fn clamping_edits(&self, entry: &Entry) -> Vec<Edit> {
        self.suggested_clamps(entry)
            .into_iter()
            .flat_map(Edit::support_and_send_as)
            .collect()
    }

    /// Clears each field that says "this works today, and would no longer". This is for a change to a catalog
    /// that Eigent can't load, under which nothing works today.
    pub(super) fn forget_losses(&mut self) {
        self.stopped_efforts.clear();
        self.rejected.clear();
        self.unsent.clear();
        self.untried = AffectedEfforts::default();
        self.changed_tools_transport = None;
    }
}
