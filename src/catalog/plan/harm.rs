//! Two ways in which the change to one entry can hurt tasks that start after it: it *breaks* them by making
//! requests fail, or it *loses* an entry, which the user has to confirm.
//!
//! Without an entry, Eigent sends a model its default request. So removing one can do both:
//!
//! | The removed entry                                   | Can break tasks | Is lost |
//! | --------------------------------------------------- | --------------- | ------- |
//! | Works today                                         | Yes             | Yes     |
//! | Has never worked                                    | No              | No      |
//! | Is *gone* from the team's lists of deployments      | No              | Yes     |
//!
//! The last row wins over the others. No entry is lost if a built-in one takes its place. Nobody can call a
//! deployment that is gone. Its removal is still confirmed, since a list may be incomplete.

use super::entry::PlanEntry;

impl PlanEntry {
    /// Whether the change newly sends something that is known to fail, in a way that matters to anyone.
    pub fn breaks_new_tasks(&self) -> bool {
        let has_failing_effort = !self.new_tasks.failing.is_empty();
        has_failing_effort && !self.is_deployment_gone && !self.removes_entry_that_never_worked()
    }

    /// A task always has tools, but a single request needn't. So an effort may work, and then stop working,
    /// even where every task fails.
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
        // Removing an entry blocks interrupted tasks exactly if Eigent used it. It never finds one with a
        // misnamed platform, for example.
        let does_eigent_find_it = self.change.blocks_resume();
        let does_some_task_work_today = !self.new_tasks.failed_already;
        does_eigent_find_it && (does_some_task_work_today || self.is_deployment_gone)
    }
}
