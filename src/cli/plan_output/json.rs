//! A [`Plan`], which says what a change to a catalog does to Eigent's tasks, as JSON. Scripts rely on the
//! names and the order of the fields.
//!
//! In the keys, a "run" is a task, and a task is "stranded" if the change keeps it from resuming.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::Serialize;

use super::summary::{ListedEntry, PlanOutput};
use crate::base::redact::Shown;
use crate::catalog::impact::{InvalidEntry, Presence};
use crate::catalog::plan::{AcceptLine, Consent, Gate, LaptopRow, Plan, Safety, TaskImpact};
use crate::cli::shared_json::{Diagnostic, ScopeJson};
use crate::upstream::eigent::Effort;
use crate::upstream::eigent::resume::ResumeVerdict;

/// A whole plan. The public fields are those that a command may overwrite, to make them cover the changes
/// that are held back too.
#[derive(Serialize)]
pub struct PlanJson<'a> {
    /// Whether Eigent accepts the changed file.
    valid: bool,
    pub verdict: Safety,
    /// Whether the change may go ahead.
    pub gate: Gate,
    summary: Vec<Shown>,
    entries: Vec<EntryJson<'a>>,
    #[serde(rename = "runs")]
    pub tasks: Vec<TaskJson<'a>>,
    /// The file's problems. They are listed only if Eigent rejects it.
    diagnostics: Vec<Diagnostic>,
    laptops: Vec<LaptopJson>,
    invalid: Vec<InvalidEntryJson>,
    /// The version of Eigent whose rules were applied.
    eigent: &'static str,
    /// The lines for the team's file of accepted changes that would approve this change, or that were just
    /// recorded there.
    accept_lines: Vec<Shown>,
}

impl<'a> PlanJson<'a> {
    pub fn new(output: &'a PlanOutput) -> Self {
        let plan = &output.plan;
        Self {
            valid: !plan.is_rejected,
            verdict: plan.safety(),
            gate: plan.gate(),
            summary: output.summary(),
            entries: EntryJson::sorted(output.listed_entries()),
            tasks: TaskJson::list(plan),
            diagnostics: if plan.is_rejected { Diagnostic::list(&output.report) } else { Vec::new() },
            laptops: plan.laptops().into_iter().map(LaptopJson::new).collect(),
            invalid: plan.invalid.iter().map(InvalidEntryJson::new).collect(),
            eigent: plan.comparison().release.version,
            accept_lines: output.accept_lines.iter().map(AcceptLine::shown).collect(),
        }
    }
}

/// One entry that is added, changed or removed.
#[derive(Serialize)]
pub struct EntryJson<'a> {
    #[serde(flatten)]
    scope: ScopeJson,
    change: &'static str,
    /// Whether interrupted tasks on this model resume. `None` if that can't be judged.
    resume: Option<ResumeVerdict>,
    /// The keys whose new values change the digest, the hash that a task needs unchanged to resume.
    causes: Vec<&'static str>,
    /// Whether the digest changes although every request stays the same.
    cosmetic: bool,
    /// Whether a line in the file of accepted changes, or `--accept`, approves the change.
    accepted: bool,
    /// The digest after the change.
    digest: Option<String>,
    /// How many tasks won't resume. `None` if no journal was read.
    #[serde(rename = "stranded")]
    blocked_tasks: Option<usize>,
    /// The efforts that work before the change, and not after it.
    stops: &'a BTreeSet<Effort>,
    /// Whether the user asked for the change, but the command leaves it out until it is approved.
    held_back: bool,
    /// In words: what happens to new tasks, and then what happens to interrupted ones.
    notes: [String; 2],
}

impl<'a> EntryJson<'a> {
    /// The entries of a plan of which nothing is held back.
    pub fn list(plan: &'a Plan) -> Vec<Self> {
        let entries = plan
            .entries
            .iter()
            .map(|entry| ListedEntry { plan, entry, is_held_back: false });
        Self::sorted(entries.collect())
    }

    /// Puts the entries that are held back first, and otherwise follows the order of the file.
    fn sorted(mut entries: Vec<ListedEntry<'a>>) -> Vec<Self> {
        entries.sort_by_key(|listed| (!listed.is_held_back, listed.entry.file_order));
        entries.into_iter().map(Self::new).collect()
    }

    fn new(listed: ListedEntry<'a>) -> Self {
        let ListedEntry { plan, entry, is_held_back } = listed;
        let comparison = plan.comparison_of(entry);
        let (_tone, new_tasks) = plan.new_tasks_text(entry);
        let (_tone, interrupted_tasks) = plan.interrupted_tasks_text(entry);
        Self {
            scope: ScopeJson::normalised(entry.scope()),
            change: entry.change.kind().as_str(),
            resume: plan.resume_verdict(entry),
            causes: comparison.causes(&entry.change).iter().map(|cause| cause.key).collect(),
            cosmetic: entry.change.is_cosmetic(),
            accepted: plan.consent_to(entry.scope()) == Some(Consent::Accepted),
            digest: comparison.new_digest(&entry.change),
            blocked_tasks: entry.blocked_task_count,
            stops: &entry.new_tasks.stopped_efforts,
            held_back: is_held_back,
            notes: [new_tasks, interrupted_tasks],
        }
    }
}

/// An interrupted task, and whether it resumes before and after the change.
#[derive(Serialize)]
pub struct TaskJson<'a> {
    run_id: &'a str,
    before: Option<ResumeVerdict>,
    after: Option<ResumeVerdict>,
    project_id: &'a str,
    note: Option<String>,
    /// The path of the journal that has the task.
    journal: Cow<'a, str>,
}

impl<'a> TaskJson<'a> {
    /// The tasks that a plan has judged. There are none if the plan has no journal to go by.
    pub fn list(plan: &'a Plan) -> Vec<Self> {
        match &plan.interrupted_tasks {
            Some(impact) => impact.tasks.iter().map(Self::new).collect(),
            None => Vec::new(),
        }
    }

    fn new(impact: &'a TaskImpact) -> Self {
        Self {
            run_id: &impact.task.id,
            before: impact.before,
            after: impact.after,
            project_id: &impact.task.project,
            note: impact.note(),
            journal: impact.task.journal.to_string_lossy(),
        }
    }
}

/// A machine whose report from `modelcap doctor` was read in place of its journal.
#[derive(Serialize)]
struct LaptopJson {
    name: Shown,
    has_eigent: bool,
    version: Option<String>,
    release: Option<&'static str>,
    /// The entries whose change `modelcap use` is still holding back there.
    waiting: Vec<String>,
    /// The codes of what doctor found.
    findings: Vec<String>,
    /// Whether the machine uses the deployed catalog. `None` if its report doesn't say.
    has_deployed: Option<bool>,
    #[serde(rename = "runs")]
    tasks: usize,
    #[serde(rename = "stranded")]
    blocked_by_change: usize,
    #[serde(rename = "blocked")]
    blocked_already: usize,
    /// The age of the report.
    age_seconds: u64,
}

impl LaptopJson {
    fn new(row: LaptopRow) -> Self {
        let laptop = row.laptop;
        Self {
            name: Shown::id(&laptop.name),
            has_eigent: laptop.has_eigent,
            version: laptop.version,
            release: laptop.release.map(|release| release.label),
            waiting: laptop.waiting,
            findings: laptop.findings.into_iter().map(|finding| finding.code).collect(),
            has_deployed: row.has_deployed,
            tasks: row.interrupted_tasks,
            blocked_by_change: row.newly_blocked,
            blocked_already: row.already_blocked,
            age_seconds: row.age_seconds as u64,
        }
    }
}

/// An entry that Eigent rejects before or after the change, so that the change to it can't be judged.
#[derive(Serialize)]
struct InvalidEntryJson {
    #[serde(flatten)]
    scope: ScopeJson,
    before: &'static str,
    after: &'static str,
}

impl InvalidEntryJson {
    fn new(entry: &InvalidEntry) -> Self {
        Self {
            scope: ScopeJson::normalised(&entry.scope),
            before: presence_code(&entry.presence.before),
            after: presence_code(&entry.presence.after),
        }
    }
}

fn presence_code(presence: &Presence) -> &'static str {
    match presence {
        Presence::Absent => "absent",
        Presence::Invalid => "invalid",
        Presence::Valid(_) => "valid",
    }
}
