//! Two ways in which the change to one entry can hurt tasks that start after it: it makes requests fail, or
//! it takes the entry away.
//!
//! A deployment is *gone* if its entry is removed and the team's lists of deployments no longer have it.
//! Nobody can call it, so no failure of its requests matters. But a list may simply be incomplete, so the
//! user still confirms the removal.

use super::entry::PlanEntry;

impl PlanEntry {
    /// Whether the change newly sends something that is known to fail, in a way that matters to anyone.
    pub fn breaks_new_tasks(&self) -> bool {
        let has_failing_effort = !self.new_tasks.failing.is_empty();
        has_failing_effort && !self.is_deployment_gone && !self.removes_entry_that_never_worked()
    }

    fn removes_entry_that_never_worked(&self) -> bool {
        let does_every_task_fail_today = self.new_tasks.failed_already;
        let does_any_effort_stop_working = !self.new_tasks.stopped_efforts.is_empty();
        self.is_removed() && does_every_task_fail_today && !does_any_effort_stop_working
    }

    /// Whether the change removes an entry that somebody may miss.
    pub(super) fn loses_entry(&self) -> bool {
        // A removal is harmless if, for example, a built-in entry takes the entry's place.
        if !self.is_removed() || self.is_removal_harmless {
            return false;
        }
        // Eigent never finds an entry with a misnamed platform, say. Removing that one changes no digest.
        let does_eigent_find_it = self.change.blocks_resume();
        let does_some_task_work_today = !self.new_tasks.failed_already;
        does_eigent_find_it && (does_some_task_work_today || self.is_deployment_gone)
    }
}
