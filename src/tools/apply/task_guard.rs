//! Holds back the changes that would keep one of this machine's interrupted tasks from resuming.
//!
//! A task resumes only while its model's entry and the catalog's top-level revision stay the same. So if a
//! task on `openai/gpt-6-luna` is interrupted and the new catalog changes that entry, the entry keeps its
//! current value, while the other entries change. A [`Scope`] is such a pair of platform and model.
//!
//! A catalog *blocks* a task that can't resume under it. The tasks to protect come in three groups:
//!
//! - `resumable`: each needs its own entry to stay.
//! - `on_unknown_model`: Eigent's database doesn't say which model it uses, so every entry has to stay.
//! - `on_unseen_entry`: it needs a built-in entry whose real text Modelcap hasn't found, and so can't keep.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::editing::with_entries_from;
use super::guarded_tasks::{GuardedTasks, TaskGuard};
use super::waiting::{WaitReason, Waits};
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Catalog, Scope};

impl TaskGuard<'_> {
    /// As much of `target` as blocks no task. What is left out is added to `waits`.
    pub fn safe_part(&self, target: &Catalog, waits: &mut Waits) -> Catalog {
        let guarded = self.guarded_tasks();

        // The revision is settled first, so that the entries are judged under the one that will be written.
        waits.revision.extend(self.tasks_that_need_current_revision(&guarded, target));
        let revision = if waits.revision.is_empty() { &target.revision } else { &self.current.revision };
        let target = with_revision(target, revision);

        let tasks_by_entry = self.tasks_that_need_current_entries(&guarded, &target);
        let safe = with_entries_from(&target, self.current, tasks_by_entry.keys());
        for (scope, tasks) in tasks_by_entry {
            waits.entries.insert(scope, WaitReason::Tasks(tasks));
        }

        // Modelcap doesn't have the built-in entries that these tasks need, so it can only report them.
        for (scope, tasks) in self.blocked_by(&safe, &guarded.on_unseen_entry) {
            waits.entries.insert(scope, WaitReason::UnseenBuiltIn(tasks));
        }
        safe
    }

    /// The tasks that the top-level revision of `target` would block.
    fn tasks_that_need_current_revision(&self, guarded: &GuardedTasks, target: &Catalog) -> Vec<Arc<Task>> {
        if target.revision == self.current.revision {
            return Vec::new();
        }
        // If a task survives the new revision with its old entry, keeping that entry is enough.
        let with_old_entries = with_revision(self.current, &target.revision);
        let mut tasks = Vec::new();
        for task in &guarded.resumable {
            if self.blocks(target, task) && self.blocks(&with_old_entries, task) {
                tasks.push(task.clone());
            }
        }

        // A task whose model isn't known may be on any entry, and the revision is part of each.
        let is_any_entry_kept = || self.entries_kept_for_unknown_models().next().is_some();
        if !guarded.on_unknown_model.is_empty() && is_any_entry_kept() {
            tasks.extend_from_slice(&guarded.on_unknown_model);
        }
        tasks
    }

    /// For each entry that has to stay as it is today, the tasks that need it.
    fn tasks_that_need_current_entries(
        &self,
        guarded: &GuardedTasks,
        target: &Catalog,
    ) -> BTreeMap<Scope, Vec<Arc<Task>>> {
        let mut tasks_by_entry = self.blocked_by(target, &guarded.resumable);
        if guarded.on_unknown_model.is_empty() {
            return tasks_by_entry;
        }
        for scope in self.entries_kept_for_unknown_models() {
            let would_change = target.get(scope) != self.current.get(scope);
            if would_change {
                tasks_by_entry
                    .entry(scope.clone())
                    .or_default()
                    .extend_from_slice(&guarded.on_unknown_model);
            }
        }
        tasks_by_entry
    }

    /// The entries to keep for a task whose model isn't known. That is all of them, except those that the
    /// user has agreed to change, and those under which no task works anyway.
    fn entries_kept_for_unknown_models(&self) -> impl Iterator<Item = &Scope> {
        let unknown_effort = None;
        let scopes = self.current.entries().iter().map(|entry| &entry.scope);
        scopes.filter(move |scope| !self.is_free_to_change(scope, unknown_effort))
    }

    /// Those of `tasks` that `catalog` blocks, by their scope. A task without a scope is left out.
    fn blocked_by(&self, catalog: &Catalog, tasks: &[Arc<Task>]) -> BTreeMap<Scope, Vec<Arc<Task>>> {
        let mut blocked: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for task in tasks {
            if self.blocks(catalog, task)
                && let Some(scope) = task.scope()
            {
                blocked.entry(scope).or_default().push(task.clone());
            }
        }
        blocked
    }

    fn blocks(&self, catalog: &Catalog, task: &Task) -> bool {
        !task.may_resume(catalog, self.rules)
    }
}

fn with_revision(catalog: &Catalog, revision: &str) -> Catalog {
    if catalog.revision == revision {
        return catalog.clone();
    }
    Catalog::new(revision.to_owned(), catalog.entries().iter().cloned())
}
