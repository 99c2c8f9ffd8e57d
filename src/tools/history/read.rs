//! Reads a catalog's [`CatalogHistory`] from git.
//!
//! Each commit that changed the file becomes a [`Milestone`], and so does an uncommitted edit. Each
//! interrupted task that won't resume is then blamed on one milestone. Finally each milestone gets a plan,
//! which says how safe that step was.
//!
//! The tasks come from the *journals* (Eigent's databases of tasks) that the user has named. This machine's
//! journal is read even if it isn't named, and its tasks are called *own* tasks.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::milestone::Milestone;
use super::own_tasks::OwnTasks;
use super::predictor::ResumePredictor;
use super::timeline::CatalogHistory;
use super::versions::SnapshotReader;
use crate::catalog::plan::{Baseline, BaselineVersion};
use crate::system::files::Text;
use crate::system::git::{FileLog, GitError};
use crate::system::setup::Setup;
use crate::upstream::eigent::Rules;

impl CatalogHistory {
    /// Reads the history of the file at `path`, whose present text is `on_disk`.
    ///
    /// `progress` is called with values from 0 to 1. If it asks to stop, the result is `Ok(None)`.
    pub fn read(
        path: &Path,
        on_disk: Text,
        setup: &Setup,
        progress: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Option<Self>, GitError> {
        let log = FileLog::of_file(path)?;
        // Of the releases of Eigent in use, go by the release under which the fewest tasks resume.
        let rules = setup.strictest_rules();
        let mut reader = SnapshotReader::new(&rules);

        // No milestone knows the version before it yet. `link_milestones` fills that in.
        let mut milestones = Vec::new();
        log.for_each_version(|commit, text| {
            let snapshot = reader.read(commit.short_id(), text);
            milestones.push(Milestone::new(Some(commit.clone()), snapshot, None));
            progress(milestones.len() as f32 / log.commit_count() as f32)
        })?;
        if progress(1.0).is_break() {
            return Ok(None);
        }

        let current = reader.read("the file on disk", Ok(on_disk));
        let is_committed = milestones.last().is_some_and(|last| last.snapshot.is_like(&current));
        if !is_committed {
            let no_commit = None;
            milestones.push(Milestone::new(no_commit, current, None));
        }

        let mut history = Self::new(milestones, &log, setup, &rules);
        history.link_milestones();
        // This puts each blocked task in the milestone that blocks it, or else in `unexplained_tasks`.
        history.assign_tasks();
        // The log follows only first parents, so a commit on a merged branch may explain a task better.
        if history.needs_merged_branches() {
            let changes = log.side_changes(|commit, text| reader.read(commit.short_id(), text))?;
            history.follow_merged_branches(&changes);
        }
        history.drop_unrelated_own_tasks();
        history.plan_each_milestone();
        Ok(Some(history))
    }

    /// Gathers the interrupted tasks. None is assigned to a milestone yet.
    fn new(milestones: Vec<Milestone>, log: &FileLog, setup: &Setup, rules: &Rules) -> Self {
        // This leaves out the tasks that no commit can have blocked, because `modelcap use` protects them.
        let mut interrupted_tasks = setup.journals().tasks_at_risk();
        let own = OwnTasks::find(setup, &interrupted_tasks, &milestones);
        interrupted_tasks.extend_from_slice(&own.tasks);
        Self {
            milestones,
            unexplained_tasks: Vec::new(),
            is_cut_short: log.is_cut_short,
            built_in: Arc::new(BaselineVersion::built_in(rules)),
            setup: setup.clone(),
            interrupted_tasks,
            predictor: ResumePredictor::new(rules),
            own_tasks: own.tasks,
            // Why this machine's journal couldn't be read, if it couldn't.
            own_journal_gap: own.gap,
        }
    }

    /// Tells each milestone which version came before it.
    fn link_milestones(&mut self) {
        // Eigent's built-in catalog counts as the version before the first commit, unless the clone is
        // shallow and lacks the oldest commits.
        let mut previous = if self.is_cut_short { None } else { Some(self.built_in.clone()) };
        for milestone in &mut self.milestones {
            milestone.before = previous;
            previous = Some(milestone.snapshot.version.clone());
        }
    }

    /// Forgets the own tasks that resume under no version of the file. They have nothing to do with it, and
    /// nobody asked about them.
    fn drop_unrelated_own_tasks(&mut self) {
        let unrelated: Vec<_> = self
            .unexplained_tasks
            .extract_if(.., |task| self.own_tasks.contains(task))
            .collect();
        self.interrupted_tasks.retain(|task| !unrelated.contains(task));
        self.own_tasks.retain(|task| !unrelated.contains(task));
    }

    fn plan_each_milestone(&mut self) {
        for milestone in &mut self.milestones {
            let Some(before) = milestone.before.clone() else { continue };
            let after = milestone.snapshot.checked();
            let plan = if milestone.is_committed() {
                // `blocked_tasks` are those that this commit blocked and that are still blocked today. The
                // commit is judged by those alone.
                let setup = self.setup.narrowed_to(&milestone.blocked_tasks);
                // With `previous_step`, the commit isn't blamed for what earlier ones did.
                setup.review(Baseline::previous_step(before), after)
            } else {
                // An uncommitted edit is judged as `modelcap diff` would judge it, against all tasks.
                self.setup.review(Baseline::deployed(before), after)
            };
            let judgement = plan.judgement();
            milestone.plan = Some((plan, judgement));
        }
    }
}
