//! Rescues the tasks that started on a catalog which Eigent is no longer set to read.
//!
//! `modelcap use` writes *the copy*, a catalog file, and names it in a line of Eigent's `.env`. Say that a
//! task is interrupted, and then somebody deletes that line. Eigent falls back to its built-in catalog, under
//! which the task can't resume. The next `modelcap use` therefore takes that task's entry from the old copy.
//!
//! A task needs two things unchanged to resume: its entry, and the catalog's top-level revision. All entries
//! share that revision, so taking it from the copy may block another task.

use std::sync::Arc;

use super::catalog_setting::CatalogSetting;
use super::editing::with_entries_from;
use super::in_use::InUse;
use crate::catalog::document::Document;
use crate::system::applied::AppliedState;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Catalog, Rules, Scope};

impl InUse {
    /// The catalog that `tasks` need in order to resume, and whose entries `modelcap use` therefore keeps
    /// until they have finished. That is normally the one in use.
    ///
    /// But somebody may have deleted the line of `.env` that names the copy. The tasks that started on the
    /// copy can then be rescued by taking their entries from it, unless that would block another task.
    pub fn catalog_needed_by(&self, tasks: &[Arc<Task>], applied: &AppliedState, rules: &Rules) -> Catalog {
        self.copy_out_of_use(applied)
            .and_then(|copy| catalog_that_rescues(tasks, self.catalog(), &copy, rules))
            .unwrap_or_else(|| self.catalog().clone())
    }

    /// The valid entries of the copy, if Modelcap has made one here but Eigent isn't set to read it.
    fn copy_out_of_use(&self, applied: &AppliedState) -> Option<Catalog> {
        let was_copy_made = applied.layers().is_some();
        if self.setting == CatalogSetting::Copy || !was_copy_made {
            return None;
        }
        Some(Document::new(applied.last_written_text()?).valid_catalog())
    }
}

/// `current` with the top-level revision of `copy`, and with the entries of `copy` that let blocked tasks
/// resume. `None` if that rescues no task, or blocks one that resumes today.
fn catalog_that_rescues(
    tasks: &[Arc<Task>],
    current: &Catalog,
    copy: &Catalog,
    rules: &Rules,
) -> Option<Catalog> {
    let (resumable, blocked): (Vec<_>, Vec<_>) =
        tasks.iter().partition(|task| task.may_resume(current, rules));

    // A scope is the platform and model that identify an entry.
    let is_needed_by_resumable_task =
        |scope: &Scope| resumable.iter().any(|task| task.scope().as_ref() == Some(scope));
    let restored_scopes: Vec<Scope> = blocked
        .iter()
        .filter(|task| task.may_resume(copy, rules))
        .filter_map(|task| task.scope())
        .filter(|scope| !is_needed_by_resumable_task(scope))
        .collect();
    if restored_scopes.is_empty() {
        return None;
    }

    let restored = with_entries_from(current, copy, &restored_scopes);
    let catalog = Catalog::new(copy.revision.clone(), restored.entries().iter().cloned());
    let blocks_no_task = resumable.iter().all(|task| task.may_resume(&catalog, rules));
    if blocks_no_task { Some(catalog) } else { None }
}
