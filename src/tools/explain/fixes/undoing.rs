//! Takes a customer's catalog back to what their *blocked* tasks started with, so that those resume again.
//!
//! For example, a task started under the revision `r6`, and the catalog has `r7` today. `way_back::find`
//! discovers that, and this file applies it to a *trial*, a copy of their setup. It does so for each blocked
//! task in turn.
//!
//! A [`StoredModel`] is what Eigent has recorded of a task's model, and is all that decides whether it
//! resumes.

use std::sync::Arc;

use super::deliver::Purpose;
use super::trial_setup::TrialSetup;
use super::way_back;
use crate::tools::explain::blocked_tasks::is_blocked;
use crate::tools::explain::fix::{Fix, FixQuality, TaskCounts};
use crate::tools::explain::task_setup::TaskSetup;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::resume::{StoredModel, Task};

/// The most blocked tasks for which a way back is searched.
const MAX_SEARCHES: usize = 20;

/// Takes the trial's catalog back to what the blocked tasks started with, one task after another. A change
/// that would block an earlier task again is left out. Returns how many tasks resume afterwards.
pub(super) fn undo_catalog_changes(trial: &mut TrialSetup, blocked_tasks: &[StoredModel]) -> usize {
    // `Unseen` means that their Eigent reads a catalog of their own, which they didn't send.
    let is_catalog_known = trial.customer.catalog_use != CatalogUse::Unseen;
    let mut unblocked_tasks: Vec<&StoredModel> = Vec::new();
    let mut searches = 0;
    for task in blocked_tasks {
        let may_search = is_catalog_known && searches < MAX_SEARCHES;
        // Only the usual kind of record, an `Attempt`, has a hash of the entry to search for. The change for
        // an earlier task may have unblocked this one already.
        if let StoredModel::Attempt(attempt) = task
            && is_blocked(task, &trial.setup)
            && may_search
        {
            searches += 1;
            if let Some(restored) = way_back::find(attempt, trial)
                && unblocked_tasks.iter().all(|earlier| !is_blocked(earlier, &restored.setup))
            {
                *trial = restored;
            }
        }
        if !is_blocked(task, &trial.setup) {
            unblocked_tasks.push(task);
        }
    }
    unblocked_tasks.len()
}

/// The trial as a fix. It must unblock a task, or have a step outside the catalog, such as selecting the
/// earlier model, which does that without our being able to count it.
pub(super) fn way_back_as_fix(trial: &TrialSetup, unblocked_count: usize) -> Option<Fix> {
    if unblocked_count == 0 && trial.first_steps.is_empty() && trial.last_steps.is_empty() {
        return None;
    }
    let customer = trial.customer;
    let mut fix = trial.to_fix(FixQuality::Complete, Purpose::Resume)?;
    // The fix counts as simulated only if a task was seen to resume, with no step needed beforehand (such as
    // correcting `.env`) and with a catalog that Eigent loads.
    fix.is_simulated =
        unblocked_count > 0 && trial.first_steps.is_empty() && !trial.setup.is_catalog_rejected;
    fix.tasks = customer
        .evidence
        .interrupted_tasks
        .map(|tasks| count_affected(tasks, &customer.setup, &trial.setup));
    Some(fix)
}

/// How many of the tasks are unblocked, and how many are blocked, by going from one setup to the other.
fn count_affected(tasks: &[Arc<Task>], before: &TaskSetup, after: &TaskSetup) -> TaskCounts {
    let mut counts = TaskCounts { unblocks: 0, blocks: 0 };
    for task in tasks {
        match (is_blocked(&task.stored_model, before), is_blocked(&task.stored_model, after)) {
            (true, false) => counts.unblocks += 1,
            (false, true) => counts.blocks += 1,
            _ => {}
        }
    }
    counts
}
