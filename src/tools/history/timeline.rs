//! Each version of the file with its plan, and the Runs that started under it or that it blocked.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use super::own_tasks::OwnTasks;
use super::verdicts::Verdicts;
use super::versions::{Reader, Snapshot};
use crate::base::redact::Shown;
use crate::catalog::plan::{Baseline, Judgement, Plan, Version};
use crate::system::files::Text;
use crate::system::git::{Commit, GitError, Log};
use crate::system::setup::Setup;
use crate::upstream::eigent::Catalog;
use crate::upstream::eigent::resume::{Task, Verdict};

/// One version of the catalog.
pub struct Milestone {
    /// `None` for what is on disk and not committed.
    pub commit: Option<Commit>,
    pub(super) snapshot: Snapshot,
    /// `None` where a shallow clone lacks it.
    before: Option<Arc<Version>>,
    /// Against the version before it.
    pub plan: Option<(Plan, Judgement)>,
    pub started: Vec<Arc<Task>>,
    /// The tasks that cannot resume now because of it.
    pub blocks: Vec<Arc<Task>>,
}

impl Milestone {
    pub(super) fn new(commit: Option<Commit>, snapshot: Snapshot, before: Option<Arc<Version>>) -> Self {
        Self { commit, snapshot, before, plan: None, started: Vec::new(), blocks: Vec::new() }
    }

    fn is_rejected(&self) -> bool {
        self.snapshot.version.checked.report.is_rejected()
    }
}

pub struct History {
    /// Oldest first. The last is the file as it is.
    pub milestones: Vec<Milestone>,
    /// Blocked tasks that resume under no version here.
    pub unexplained: Vec<Arc<Task>>,
    pub is_cut_short: bool,
    /// What comes before the first commit.
    pub(super) built_in: Arc<Version>,
    pub(super) setup: Setup,
    pub(super) runs: Vec<Arc<Task>>,
    pub(super) verdicts: Verdicts,
    /// This machine's tasks that started on a version of the file, and that no named journal has.
    pub own_tasks: Vec<Arc<Task>>,
    /// Why this machine's own journal is missing.
    pub(super) own_gap: Option<Shown>,
}

/// Where a task stands on the first-parent line.
enum Standing {
    Resumes,
    BlockedAt(usize),
    Unexplained,
}

impl History {
    /// `progress` runs from 0 to 1. `None` if it asks to stop.
    pub fn read(
        path: &Path,
        on_disk: Text,
        setup: &Setup,
        progress: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Option<Self>, GitError> {
        let (log, rules) = (Log::of(path)?, &setup.strictest());
        let mut reader = Reader::new(rules);
        let mut versions = Vec::new();
        log.read(|commit, text| {
            versions.push((Some(commit.clone()), reader.read(commit.short_id(), text)));
            progress(versions.len() as f32 / log.commits() as f32)
        })?;
        if progress(1.0).is_break() {
            return Ok(None);
        }
        let now = reader.read("the file on disk", Ok(on_disk));
        if !versions.last().is_some_and(|(_, last)| last.is_like(&now)) {
            versions.push((None, now));
        }

        let built_in = Arc::new(Version::built_in(rules));
        let mut before = if log.is_cut_short { None } else { Some(built_in.clone()) };
        let milestone = |(commit, snapshot): (_, Snapshot)| {
            let earlier = before.replace(snapshot.version.clone());
            Milestone::new(commit, snapshot, earlier)
        };
        let milestones: Vec<_> = versions.into_iter().map(milestone).collect();
        let mut runs = setup.journals().unguarded_tasks();
        let own = OwnTasks::find(setup, &runs, &milestones);
        runs.extend(own.runs.iter().cloned());
        let mut history = Self {
            milestones,
            unexplained: Vec::new(),
            is_cut_short: log.is_cut_short,
            built_in,
            setup: setup.clone(),
            runs,
            verdicts: Verdicts::new(rules),
            own_tasks: own.runs,
            own_gap: own.gap,
        };
        history.place_tasks();
        if history.needs_merged_branches() {
            history.follow_merged_branches(
                &log.side_changes(|commit, text| reader.read(commit.short_id(), text))?,
            );
        }
        // Nobody named this machine's journal, so a task that has nothing to do with this file is no finding.
        let unrelated: Vec<_> = history
            .unexplained
            .extract_if(.., |run| history.own_tasks.contains(run))
            .collect();
        history.runs.retain(|run| !unrelated.contains(run));
        history.own_tasks.retain(|run| !unrelated.contains(run));
        history.plan_each();
        Ok(Some(history))
    }

    fn place_tasks(&mut self) {
        let runs = self.runs.clone();
        let mut known = HashMap::default();
        for run in &runs {
            let (verdicts, standing) = known.entry((&run.pinned, run.release)).or_insert_with(|| {
                let verdicts = self.verdicts.trace(run, &self.milestones);
                let standing = self.standing(run, &verdicts);
                (verdicts, standing)
            });
            let is_older = |at: &usize| {
                self.milestones[*at]
                    .commit
                    .as_ref()
                    .is_some_and(|commit| Some(commit.time) <= run.updated_at)
            };
            let mut exact = (0..verdicts.len()).filter(|&at| verdicts[at] == Some(Verdict::Resumes));
            if let Some(at) = exact.clone().rfind(is_older).or(exact.next()) {
                self.milestones[at].started.push(run.clone());
            }
            match *standing {
                Standing::Resumes => {}
                Standing::BlockedAt(at) => self.milestones[at].blocks.push(run.clone()),
                Standing::Unexplained => self.unexplained.push(run.clone()),
            }
        }
    }

    /// The verdicts go by each version's valid entries, so that a slip of syntax on the way does not take the blame.
    fn standing(&self, run: &Task, verdicts: &[Option<Verdict>]) -> Standing {
        let rejected = self
            .milestones
            .iter()
            .rev()
            .take_while(|milestone| milestone.is_rejected())
            .count();
        match verdicts.iter().rposition(|verdict| *verdict != Some(Verdict::Blocked)) {
            Some(last) if last + 1 < verdicts.len() => Standing::BlockedAt(last + 1),
            Some(_) if rejected > 0 => Standing::BlockedAt(verdicts.len() - rejected),
            Some(_) => Standing::Resumes,
            None if !self.is_cut_short && !self.verdicts.blocks(run, &self.built_in.checked.preview) => {
                Standing::BlockedAt(0)
            }
            None => Standing::Unexplained,
        }
    }

    fn plan_each(&mut self) {
        for milestone in &mut self.milestones {
            let Some(before) = milestone.before.clone() else { continue };
            let after = &milestone.snapshot.version.checked;
            let plan = match milestone.commit {
                // A task that a later commit has freed again is not held against this one.
                Some(_) => self
                    .setup
                    .narrowed_to(&milestone.blocks)
                    .review(Baseline::previous_step(before), after),
                None => self.setup.review(Baseline::deployed(before), after),
            };
            let judgement = plan.judgement();
            milestone.plan = Some((plan, judgement));
        }
    }

    pub fn has_journals(&self) -> bool {
        self.setup.journals().has_any() || !self.runs.is_empty()
    }

    pub fn blocked(&self) -> usize {
        self.milestones.iter().map(|milestone| milestone.blocks.len()).sum()
    }

    /// Whether a task that a commit blocks would still be blocked under this catalog.
    pub fn still_blocks(&self, catalog: &Catalog) -> bool {
        self.milestones
            .iter()
            .flat_map(|milestone| &milestone.blocks)
            .any(|run| self.verdicts.blocks(run, catalog))
    }
}
