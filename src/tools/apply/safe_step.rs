//! Works out how much of a requested change this machine can take now.
//!
//! A change to an entry *waits* if the new entry is known to fail, or if an interrupted task needs the old
//! one. For example, the team changes entries A and B, and a task is interrupted on B. The new catalog then
//! has the new A and the old B, and B is listed as waiting.
//!
//! A [`Judge`] holds the team's `setup`, the user's `approval` of risks, and the catalog that is `in_use`
//! today.

use super::approval::EntryApproval;
use super::guarded_tasks::TaskGuard;
use super::judging::Judge;
use super::waiting::Waits;
use super::wanted_state::WantedState;
use crate::catalog::plan::Plan;
use crate::system::applied::AppliedState;
use crate::upstream::eigent::Catalog;

/// How far a request can go without blocking an interrupted task.
pub struct SafeStep {
    /// The catalog that Eigent gets. It lacks the changes in `waits`.
    pub new_catalog: Catalog,
    pub waits: Waits,
    /// What all of the requested changes would do to tasks, including the changes that wait.
    pub requested_plan: Plan,
}

impl Judge<'_> {
    /// `wanted` is what the machine would get if it had no interrupted tasks. `applied` is what earlier runs
    /// of `modelcap use` have written. `entry_approval` says which single entries the user lets change
    /// anyway.
    pub fn safe_step(
        &self,
        wanted: &WantedState,
        applied: &AppliedState,
        entry_approval: &EntryApproval,
    ) -> SafeStep {
        // Nothing waits for a task that nobody has touched for weeks.
        let setup = self.setup_without_abandoned_tasks();
        let requested_plan = setup.review(self.in_use.baseline(), &wanted.with_all_changes);

        // The first kind of wait is known already.
        let mut waits = wanted.failing_changes.clone();
        // With `--allow-breaking`, there is no second kind: the user gives up the interrupted tasks.
        if self.approval.allows_breaking {
            return SafeStep { new_catalog: wanted.without_failing_changes.clone(), waits, requested_plan };
        }

        let tasks = setup.journals().interrupted_tasks();
        let needed_by_tasks = self.in_use.catalog_needed_by(tasks, applied, setup.rules());
        let guard = TaskGuard {
            setting: &self.in_use.setting,
            current: &needed_by_tasks,
            rules: setup.rules(),
            plan: &requested_plan,
            approval: entry_approval,
        };
        // The guard keeps each entry that a task needs, and adds its change to `waits`.
        let new_catalog = guard.safe_part(&wanted.without_failing_changes, &mut waits);
        SafeStep { new_catalog, waits, requested_plan }
    }
}
