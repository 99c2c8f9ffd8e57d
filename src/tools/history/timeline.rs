//! The [`CatalogHistory`] type: each version of a catalog, and the interrupted tasks that it blocked.
//!
//! A task is blocked, which means that it can't resume, once its model's entry or the catalog's top-level
//! revision is no longer what it started with. The tasks come from *journals*, Eigent's databases of tasks.
//! The `read` module makes a history.

use std::sync::Arc;

use super::milestone::Milestone;
use super::predictor::ResumePredictor;
use crate::base::redact::Shown;
use crate::catalog::plan::BaselineVersion;
use crate::system::setup::Setup;
use crate::upstream::eigent::Catalog;
use crate::upstream::eigent::resume::Task;

/// The versions that a catalog has had in git, and what became of the interrupted tasks under them.
pub struct CatalogHistory {
    /// The versions, the oldest first. The last is the file as it is.
    pub milestones: Vec<Milestone>,
    /// The blocked tasks that resume under none of the versions, so that no commit can be blamed.
    pub unexplained_tasks: Vec<Arc<Task>>,
    /// Whether the clone is shallow and lacks the file's oldest commits.
    pub is_cut_short: bool,
    /// Eigent's built-in catalog, which counts as the version before the first commit.
    pub(super) built_in: Arc<BaselineVersion>,
    /// What surrounds the catalog, such as the team's settings and the journals.
    pub(super) setup: Setup,
    /// All the tasks that the history is about, including `own_tasks`.
    pub(super) interrupted_tasks: Vec<Arc<Task>>,
    pub(super) predictor: ResumePredictor,
    /// This machine's tasks that started on a version of the file, and that aren't in any journal that the
    /// user or the team's settings named.
    pub own_tasks: Vec<Arc<Task>>,
    /// Why this machine's own journal couldn't be read, as a sentence.
    pub(super) own_journal_gap: Option<Shown>,
}

impl CatalogHistory {
    /// Whether any journal was named or found, or this machine has tasks of its own on the file.
    pub fn has_journals(&self) -> bool {
        self.setup.journals().has_any() || !self.interrupted_tasks.is_empty()
    }

    /// How many tasks some milestone blocks. The unexplained tasks aren't counted.
    pub fn blocked_task_count(&self) -> usize {
        self.milestones.iter().map(|milestone| milestone.blocked_tasks.len()).sum()
    }

    /// Whether a task that some milestone blocks would still be blocked under this catalog.
    pub fn still_blocks(&self, catalog: &Catalog) -> bool {
        let mut blocked_tasks = self.milestones.iter().flat_map(|milestone| &milestone.blocked_tasks);
        blocked_tasks.any(|task| self.predictor.is_blocked(task, catalog))
    }
}
