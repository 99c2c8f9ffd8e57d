//! What `modelcap history --format json` prints. Scripts rely on the names and the order of the fields.
//!
//! The command looks through a catalog's commits for what keeps *blocked* tasks from resuming. A
//! [`Milestone`] is one version of the catalog, and a [`Restoration`] has the earlier versions of entries
//! that would let those tasks resume.
//!
//! Going back to a version *frees* some tasks, and may *strand* (block) others. `--restore` writes the
//! versions that strand none. The others are written only if the user names their entries with `--take`.

use std::sync::Arc;

use serde::Serialize;

use super::report::{BEST_VERSION, HistoryReport, needs_user_choice};
use crate::base::redact::Shown;
use crate::catalog::plan::{Gate, Safety};
use crate::cli::plan_output::{EntryJson, PlanJson};
use crate::cli::shared_json::ScopeJson;
use crate::cli::writing::WriteOutcome;
use crate::tools::history::{EntryChoice, Milestone, Restoration};
use crate::upstream::eigent::resume::Task;

/// The whole answer.
#[derive(Serialize)]
pub struct HistoryJson<'a> {
    summary: Vec<Shown>,
    /// The committed versions, the newest first.
    commits: Vec<MilestoneJson<'a>>,
    /// The file on disk, if it differs from the last commit.
    uncommitted: Option<MilestoneJson<'a>>,
    /// The ids of the blocked tasks that resume under none of the versions.
    unexplained: Vec<&'a str>,
    /// Whether the clone lacks older commits.
    shallow: bool,
    /// The earlier versions of entries that have been chosen to go back to.
    restore: Vec<EarlierEntryJson<'a>>,
    /// The earlier versions that are left to the user, because they would strand other tasks.
    choices: Vec<EarlierEntryJson<'a>>,
    /// An earlier value of the catalog's own top-level `revision` key, if that would free tasks.
    revision: Option<EarlierRevisionJson<'a>>,
    /// What `--restore` does to tasks. `None` without that flag.
    plan: Option<PlanJson<'a>>,
    /// Whether `--restore` changed the file.
    written: bool,
}

impl<'a> HistoryJson<'a> {
    pub fn new(report: &'a HistoryReport) -> Self {
        let HistoryReport { history, restoration, write_outcome } = report;
        let mut summary = report.opening_lines();
        summary.extend(report.closing_lines());

        let newest_first = || history.milestones.iter().rev();
        let commits = newest_first().filter(|milestone| milestone.commit.is_some());
        let uncommitted = newest_first().find(|milestone| milestone.commit.is_none());

        Self {
            summary,
            commits: commits.map(MilestoneJson::new).collect(),
            uncommitted: uncommitted.map(MilestoneJson::new),
            unexplained: task_ids(&history.unexplained_tasks),
            shallow: history.is_cut_short,
            restore: chosen_versions(restoration),
            choices: versions_left_to_user(restoration),
            revision: EarlierRevisionJson::new(restoration),
            plan: write_outcome.as_ref().map(WriteOutcome::plan_json),
            written: write_outcome.as_ref().is_some_and(WriteOutcome::is_written),
        }
    }
}

/// One version of the catalog. The first four fields are null if it isn't committed.
#[derive(Serialize)]
struct MilestoneJson<'a> {
    commit: Option<&'a str>,
    /// When it was committed, in Unix seconds.
    time: Option<u64>,
    author: Option<&'a str>,
    subject: Option<&'a str>,
    /// How safe the change from the version before is. The next two fields are about that change too.
    verdict: Option<Safety>,
    /// Whether the change may go on without approval.
    gate: Option<Gate>,
    entries: Vec<EntryJson<'a>>,
    /// The ids of the tasks that started under this version.
    started: Vec<&'a str>,
    /// The ids of the tasks that can't resume because of it.
    blocks: Vec<&'a str>,
}

impl<'a> MilestoneJson<'a> {
    fn new(milestone: &'a Milestone) -> Self {
        let commit = milestone.commit.as_ref();
        let plan = milestone.plan.as_ref().map(|(plan, _judgement)| plan);
        Self {
            commit: commit.map(|commit| commit.id.as_str()),
            time: commit.map(|commit| commit.time as u64),
            author: commit.map(|commit| commit.author.as_str()),
            subject: commit.map(|commit| commit.subject.as_str()),
            verdict: milestone.safety(),
            gate: plan.map(|plan| plan.gate()),
            entries: plan.map(EntryJson::list).unwrap_or_default(),
            started: task_ids(&milestone.started_tasks),
            blocks: task_ids(&milestone.blocked_tasks),
        }
    }
}

fn task_ids(tasks: &[Arc<Task>]) -> Vec<&str> {
    tasks.iter().map(|task| task.id.as_str()).collect()
}

/// An earlier version of an entry, and what going back to it does.
#[derive(Serialize)]
struct EarlierEntryJson<'a> {
    #[serde(flatten)]
    scope: ScopeJson,
    /// The last commit that had this version. `None` for what was there before the first commit.
    commit: Option<&'a str>,
    /// How many blocked tasks would resume.
    frees: usize,
    /// How many other tasks would be blocked.
    strands: usize,
}

impl<'a> EarlierEntryJson<'a> {
    fn new(choice: &'a EntryChoice, version_index: usize) -> Option<Self> {
        let version = choice.versions.get(version_index)?;
        Some(Self {
            scope: ScopeJson::normalised(&choice.scope),
            commit: version.commit.as_ref().map(|commit| commit.id.as_str()),
            frees: version.unblocks,
            strands: version.blocks,
        })
    }
}

/// `Restoration::choices` has one item for each entry that has earlier versions. This takes the chosen ones.
fn chosen_versions(restoration: &Restoration) -> Vec<EarlierEntryJson<'_>> {
    restoration
        .choices()
        .iter()
        .filter_map(|choice| EarlierEntryJson::new(choice, choice.chosen_index?))
        .collect()
}

fn versions_left_to_user(restoration: &Restoration) -> Vec<EarlierEntryJson<'_>> {
    restoration
        .choices()
        .iter()
        .filter(|choice| needs_user_choice(choice))
        .filter_map(|choice| EarlierEntryJson::new(choice, BEST_VERSION))
        .collect()
}

/// An earlier top-level revision that would let more tasks resume. The other fields are as for an entry.
#[derive(Serialize)]
struct EarlierRevisionJson<'a> {
    revision: &'a str,
    commit: Option<&'a str>,
    frees: usize,
    strands: usize,
}

impl<'a> EarlierRevisionJson<'a> {
    fn new(restoration: &'a Restoration) -> Option<Self> {
        let earlier = restoration.earlier_revision.as_ref()?;
        Some(Self {
            revision: &earlier.value,
            commit: earlier.commit.as_ref().map(|commit| commit.id.as_str()),
            frees: earlier.unblocks,
            strands: earlier.blocks,
        })
    }
}
