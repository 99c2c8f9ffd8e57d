//! Picks the interrupted tasks on this machine that a new catalog must not keep from resuming.
//!
//! A task resumes only while its model's entry and the catalog's top-level revision stay the same. It is
//! *guarded* unless it can't resume anyway, or its entry is free to change. A task that only seems unable to
//! resume, because Modelcap hasn't seen Eigent's real built-in catalog, is guarded too. A [`Scope`] is an
//! entry's platform and model.

use std::sync::Arc;

use super::approval::EntryApproval;
use super::catalog_setting::CatalogSetting;
use crate::catalog::plan::Plan;
use crate::upstream::eigent::resume::{StoredModel, Task};
use crate::upstream::eigent::{CapabilitySource, Catalog, Effort, PLACEHOLDER_REVISION, Rules, Scope};

/// What decides which tasks a change has to wait for.
pub struct TaskGuard<'a> {
    /// Which catalog Eigent is set to read today.
    pub setting: &'a CatalogSetting,
    /// The catalog that the tasks resume under today.
    pub current: &'a Catalog,
    pub rules: &'a Rules,
    /// The review of the requested change. It has the tasks to choose from.
    pub plan: &'a Plan,
    /// The risks that the user has agreed to.
    pub approval: &'a EntryApproval<'a>,
}

/// The guarded tasks, in three groups.
#[derive(Default)]
pub struct GuardedTasks {
    /// These resume under the current catalog. Each needs its own entry to stay.
    pub resumable: Vec<Arc<Task>>,
    /// Eigent's database doesn't say which model these use, so they need every entry to stay.
    pub on_unknown_model: Vec<Arc<Task>>,
    /// These started on one of Eigent's built-in entries, and Modelcap hasn't seen that entry.
    pub on_unseen_entry: Vec<Arc<Task>>,
}

impl TaskGuard<'_> {
    pub(super) fn guarded_tasks(&self) -> GuardedTasks {
        let mut guarded = GuardedTasks::default();
        for task in self.plan.journals().interrupted_tasks() {
            let effort = task.effort.as_deref().and_then(Effort::parse);
            if task.scope().is_some_and(|scope| self.is_free_to_change(&scope, effort)) {
                continue;
            }

            if task.may_resume(self.current, self.rules) {
                match task.stored_model {
                    StoredModel::Unreadable => guarded.on_unknown_model.push(task.clone()),
                    _ => guarded.resumable.push(task.clone()),
                }
            } else if self.may_need_unseen_entry(task) {
                guarded.on_unseen_entry.push(task.clone());
            }
        }
        guarded
    }

    /// Whether this entry may change although a task with this effort is on it.
    pub(super) fn is_free_to_change(&self, scope: &Scope, effort: Option<Effort>) -> bool {
        self.approval.may_block_tasks(scope) || self.repairs_failing_entry(scope, effort)
    }

    /// Whether the change mends an entry under which a task at this effort fails.
    ///
    /// Say that an entry sends `max` to a model that rejects it. A task at `max` could never finish under
    /// that entry, so the repair doesn't wait for it.
    fn repairs_failing_entry(&self, scope: &Scope, effort: Option<Effort>) -> bool {
        let Some(planned) = self.plan.find(scope) else { return false };
        let fails_today_and_works_after = planned.new_tasks.fixes(effort);
        // For a model without an entry, the failure is only Modelcap's prediction, and the task is left its
        // chance.
        let has_entry_today = planned.change.before().is_some();
        fails_today_and_works_after && has_entry_today
    }

    /// Whether a task seems unable to resume only because Modelcap's idea of the built-in catalog is wrong.
    fn may_need_unseen_entry(&self, task: &Task) -> bool {
        // Eigent reads its built-in catalog, and Modelcap didn't find that file, so `self.current` is its own
        // version.
        if *self.setting != (CatalogSetting::BuiltIn { is_seen: false }) {
            return false;
        }
        // The attempt is what Eigent stored about the model when the task started.
        let Some(attempt) = task.attempt() else { return false };
        let started_on_an_entry = attempt.source == CapabilitySource::Catalog;

        // Modelcap's version has a placeholder where an entry's real revision isn't public.
        let entry = self.current.get(&attempt.scope());
        let is_placeholder = entry.is_some_and(|entry| entry.revision == PLACEHOLDER_REVISION);
        // The rules have a caveat if Eigent is newer than any release that Modelcap knows.
        let may_have_new_entries = self.rules.caveat().is_some();
        started_on_an_entry && (is_placeholder || may_have_new_entries)
    }
}
