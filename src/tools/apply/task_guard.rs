//! Holds back the changes that would keep one of this machine's interrupted tasks from resuming.
//!
//! A task resumes only while its model's entry and the catalog's top-level revision stay the same. So if a
//! task on `openai/gpt-6-luna` is interrupted and the new catalog changes that entry, the entry keeps its
//! current value, while the other entries change. A [`Scope`] is such a pair of platform and model.
//!
//! A catalog *blocks* a task that can't resume under it. A task *holds* a change that has to wait for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::approval::EntryApproval;
use super::editing::with_entries_from;
use super::in_use::CatalogSetting;
use super::waiting::{WaitReason, Waits};
use crate::catalog::plan::Plan;
use crate::upstream::eigent::resume::{StoredModel, Task};
use crate::upstream::eigent::{CapabilitySource, Catalog, Effort, PLACEHOLDER_REVISION, Rules, Scope};

/// Finds the part of a new catalog that blocks no task.
pub struct TaskGuard<'a> {
    /// Which catalog Eigent is set to read today.
    pub setting: &'a CatalogSetting,
    /// The catalog that the tasks resume under today.
    pub current: &'a Catalog,
    pub rules: &'a Rules,
    /// What everything that was requested would do to tasks. Its tasks are the ones to guard, so the caller
    /// leaves out those that are too old to wait for.
    pub plan: &'a Plan,
    pub approval: &'a EntryApproval<'a>,
}

/// The tasks that no change may block.
#[derive(Default)]
struct GuardedTasks {
    /// These resume under the current catalog.
    resumable: Vec<Arc<Task>>,
    /// These may resume under Eigent's real built-in catalog, which Modelcap hasn't seen.
    on_unseen_entry: Vec<Arc<Task>>,
    /// Eigent's database doesn't say which model these use, so they may depend on any entry.
    on_unknown_model: Vec<Arc<Task>>,
}

impl TaskGuard<'_> {
    /// As much of `target` as blocks no task. What is left out is added to `waits`.
    pub fn safe_part(&self, target: &Catalog, waits: &mut Waits) -> Catalog {
        let guarded = self.guarded_tasks();

        // The revision is settled first, so that the entries are judged under the one that will be written.
        let with_safe_revision = self.hold_back_revision(&guarded, target, waits);
        let safe = self.hold_back_entries(&guarded, &with_safe_revision, waits);

        // Modelcap doesn't have the entries that these tasks need, so it can only report them.
        for (scope, tasks) in self.blocked_by(&safe, &guarded.on_unseen_entry) {
            waits.entries.insert(scope, WaitReason::UnseenBuiltIn(tasks));
        }
        safe
    }

    /// The tasks that may resume today, other than those whose entry is allowed to change now.
    fn guarded_tasks(&self) -> GuardedTasks {
        let mut guarded = GuardedTasks::default();
        for task in self.plan.journals().interrupted_tasks() {
            let resumes_today = task.may_resume(self.current, self.rules);
            let has_nothing_to_lose = !resumes_today && !self.may_need_unseen_entry(task);
            if has_nothing_to_lose || self.may_change_entry_of(task) {
                continue;
            }

            let group = match task.stored_model {
                StoredModel::Unreadable => &mut guarded.on_unknown_model,
                _ if resumes_today => &mut guarded.resumable,
                _ => &mut guarded.on_unseen_entry,
            };
            group.push(task.clone());
        }
        guarded
    }

    /// Whether the task may have started on a built-in entry that Modelcap doesn't have. Where Eigent's files
    /// aren't found, Modelcap has only a placeholder (an entry with a made-up revision) for `gpt-6-sol`, and
    /// may lack a newer Eigent's entries.
    fn may_need_unseen_entry(&self, task: &Task) -> bool {
        // The attempt is what Eigent stored about the model when the task started.
        let Some(attempt) = task.attempt() else {
            return false;
        };
        let uses_unseen_catalog = matches!(self.setting, CatalogSetting::BuiltIn { is_seen: false });
        if !uses_unseen_catalog || attempt.source != CapabilitySource::Catalog {
            return false;
        }

        let entry = self.current.get(&attempt.scope());
        let is_placeholder = entry.is_some_and(|entry| entry.revision == PLACEHOLDER_REVISION);
        let is_newer_eigent = self.rules.caveat().is_some();
        is_placeholder || is_newer_eigent
    }

    /// Whether the entry that this task is on may change now. It is false if the task's model isn't known.
    fn may_change_entry_of(&self, task: &Task) -> bool {
        let effort = task.effort.as_deref().and_then(Effort::parse);
        task.scope().is_some_and(|scope| self.may_change_now(&scope, effort))
    }

    /// Whether this entry may change although a task with this effort is on it.
    ///
    /// It may if the user has *accepted* its change (`--accept`), whatever that does to tasks. It also may if
    /// the change fixes an entry that fails, since a task on that could never finish. A task on a model with
    /// no entry does hold the change, because the task shows that the model works after all.
    fn may_change_now(&self, scope: &Scope, effort: Option<Effort>) -> bool {
        let fixes_failing_entry = self.plan.find(scope).is_some_and(|planned| {
            let has_entry_today = planned.change.before().is_some();
            has_entry_today && planned.new_tasks.fixes(effort)
        });
        fixes_failing_entry || self.approval.is_accepted(scope)
    }

    /// `target`, but with the current top-level revision if tasks hold that. Those are added to `waits`.
    fn hold_back_revision(&self, guarded: &GuardedTasks, target: &Catalog, waits: &mut Waits) -> Catalog {
        waits.revision.extend(self.tasks_holding_revision(guarded, target));
        if waits.revision.is_empty() {
            return target.clone();
        }
        Catalog::new(self.current.revision.clone(), target.entries().iter().cloned())
    }

    /// The tasks that need the current top-level revision, if `target` has another.
    fn tasks_holding_revision(&self, guarded: &GuardedTasks, target: &Catalog) -> Vec<Arc<Task>> {
        if target.revision == self.current.revision {
            return Vec::new();
        }

        // A task holds the revision if `target` blocks it, and the new revision alone would block it too.
        let only_revision_changed =
            Catalog::new(target.revision.clone(), self.current.entries().iter().cloned());
        let mut tasks = Vec::new();
        for task in &guarded.resumable {
            if !task.may_resume(target, self.rules) && !task.may_resume(&only_revision_changed, self.rules) {
                tasks.push(task.clone());
            }
        }

        // A task whose model isn't known may be on any entry, so it holds the revision unless every entry may
        // change now.
        let entries = self.current.entries();
        let any_entry_waits =
            entries.iter().any(|entry| self.waits_for_unknown_models(&entry.scope, guarded));
        if any_entry_waits {
            tasks.extend_from_slice(&guarded.on_unknown_model);
        }
        tasks
    }

    /// `target`, but with each entry that tasks hold as it is today. Those entries are added to `waits`.
    fn hold_back_entries(&self, guarded: &GuardedTasks, target: &Catalog, waits: &mut Waits) -> Catalog {
        let mut tasks_by_entry = self.blocked_by(target, &guarded.resumable);
        // A task whose model isn't known holds every change to an existing entry that may not change now.
        for entry in self.current.entries() {
            let scope = &entry.scope;
            if self.waits_for_unknown_models(scope, guarded) && target.get(scope) != Some(entry) {
                let tasks = tasks_by_entry.entry(scope.clone()).or_default();
                tasks.extend_from_slice(&guarded.on_unknown_model);
            }
        }

        let safe = with_entries_from(target, self.current, tasks_by_entry.keys());
        for (scope, tasks) in tasks_by_entry {
            waits.entries.insert(scope, WaitReason::Tasks(tasks));
        }
        safe
    }

    /// Those of `tasks` that wouldn't resume under `catalog`, by their scope. A task without a scope is left
    /// out.
    fn blocked_by(&self, catalog: &Catalog, tasks: &[Arc<Task>]) -> BTreeMap<Scope, Vec<Arc<Task>>> {
        let mut blocked: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for task in tasks {
            if !task.may_resume(catalog, self.rules)
                && let Some(scope) = task.scope()
            {
                blocked.entry(scope).or_default().push(task.clone());
            }
        }
        blocked
    }

    /// Whether a change to this entry has to wait because there are tasks whose model isn't known.
    fn waits_for_unknown_models(&self, scope: &Scope, guarded: &GuardedTasks) -> bool {
        let unknown_effort = None;
        !guarded.on_unknown_model.is_empty() && !self.may_change_now(scope, unknown_effort)
    }
}
