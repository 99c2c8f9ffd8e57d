//! The interrupted tasks of any number of journals, before and after a change.

use std::sync::Arc;

use foldhash::HashMap;

use super::baseline::{Baseline, Version};
use super::deployed::Deployed;
use crate::base::redact::Shown;
use crate::base::report::Table;
use crate::base::text::{age, now};
use crate::upstream::eigent::resume::{Task, Verdict};
use crate::upstream::eigent::{Catalog, Rules, Scope, UNCONFIRMED_REVISION};

const BEHIND: &str = "Its laptop has another catalog than the deployed one, and it resumes there.";
pub(super) const DEPENDS: &str = "It depends on the model's settings, which the journal lacks: with api_mode set to chat_completions, it resumes.";

#[derive(Clone, Debug)]
pub struct TaskImpact {
    pub run: Arc<Task>,
    /// `None` if the task cannot be judged.
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
    /// What qualifies the verdicts.
    pub notes: Vec<&'static str>,
    /// It resumes on its laptop, though not under the baseline.
    pub(super) is_behind: bool,
    /// It is behind because of an earlier step, and this one leaves its model alone.
    is_earlier_steps_doing: bool,
}

impl TaskImpact {
    /// Whether it won't resume, for whatever reason.
    pub fn is_blocked(&self) -> bool {
        self.after == Some(Verdict::Blocked)
    }

    /// Whether this change is the reason.
    pub fn is_stranded(&self) -> bool {
        self.is_blocked() && self.before != self.after && !self.is_earlier_steps_doing
    }

    /// Whether this change lets it resume again.
    pub fn is_freed(&self) -> bool {
        self.before == Some(Verdict::Blocked) && self.before != self.after
    }

    pub fn was_blocked(&self) -> bool {
        self.is_blocked() && self.before == self.after
    }

    pub(super) fn is_stranded_by_earlier_step(&self) -> bool {
        self.is_blocked() && self.is_earlier_steps_doing
    }

    pub fn note(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join(" "))
    }
}

#[derive(Clone, Debug, Default)]
pub struct ResumeImpact {
    /// The stranded ones, then the others that the change affects, then the rest.
    pub runs: Vec<TaskImpact>,
    blocked_tasks: usize,
    affected: usize,
    /// Positions in `runs`.
    by_scope: HashMap<Scope, Vec<usize>>,
    has_many_journals: bool,
}

struct ResumeJudge<'a> {
    deployed: &'a Deployed,
    baseline: &'a Baseline,
    /// `None` if Eigent rejects it.
    after: Option<&'a Catalog>,
}

impl ResumeJudge<'_> {
    /// Under its machine's release, or else the one in use that does worst by it.
    fn judge(&self, run: &Arc<Task>) -> TaskImpact {
        if let Some(release) = run.release {
            return self.under(run, &Rules::of(release));
        }
        let weight = |judged: &TaskImpact| (judged.is_stranded(), judged.before != Some(Verdict::Blocked));
        let judged = self.deployed.releases.iter().map(|rules| self.under(run, rules));
        judged
            .max_by_key(weight)
            .unwrap_or_else(|| self.under(run, self.deployed.strictest()))
    }

    fn under(&self, run: &Arc<Task>, rules: &Rules) -> TaskImpact {
        let after = self.deployed.journals.predictions.of(run, self.after, rules);
        // A task counts as resumable if any version lets it resume.
        let by_version = self
            .baseline
            .versions
            .iter()
            .map(|version| self.before(run, version, after, rules));
        let mut before = by_version.min().flatten();
        let reported = run.reported.as_ref().filter(|reported| {
            before == Some(Verdict::Blocked)
                && reported.verdict != Verdict::Blocked
                && reported.fingerprint.as_deref()
                    != Some(self.baseline.first().checked.preview.fingerprint())
        });
        before = reported.map(|reported| reported.verdict).or(before);

        let is_behind = reported.is_some();
        let mut notes = run.notes(rules);
        if run
            .attempt()
            .is_some_and(|attempt| attempt.depends_on_api_mode(self.after, rules))
        {
            notes.push(DEPENDS);
        }
        if is_behind && after == Some(Verdict::Blocked) {
            notes.push(BEHIND);
        }
        let is_earlier_steps_doing =
            is_behind && self.baseline.is_previous_step && self.leaves_alone(run, self.baseline.first());
        TaskImpact { run: run.clone(), before, after, notes, is_behind, is_earlier_steps_doing }
    }

    fn before(
        &self,
        run: &Task,
        version: &Version,
        after: Option<Verdict>,
        rules: &Rules,
    ) -> Option<Verdict> {
        // Mending a rejected file must not hide which of its tasks the edit leaves behind.
        let is_lost = self.after.is_some() && after == Some(Verdict::Blocked);
        let catalog = version.checked.accepted().or(is_lost.then_some(&version.checked.preview));
        // Each prediction hashes, and most changes touch few entries.
        let verdict = if catalog.is_some() && self.leaves_alone(run, version) {
            after
        } else {
            run.predict(catalog, rules)
        };
        let has_placeholder = || {
            let entry = run.attempt().and_then(|attempt| catalog?.get(&attempt.scope()));
            entry.is_some_and(|entry| entry.revision == UNCONFIRMED_REVISION)
        };
        // The real built-in entry has a revision that isn't known, and may well let it resume.
        if verdict == Some(Verdict::Blocked) && version.is_built_in && has_placeholder() {
            None
        } else {
            verdict
        }
    }

    /// Whether the change leaves all that this task depends on as it is in `version`.
    fn leaves_alone(&self, run: &Task, version: &Version) -> bool {
        let (before, Some(after), Some(scope)) = (&version.checked.preview, self.after, run.scope()) else {
            return false;
        };
        before.revision == after.revision && before.get(&scope) == after.get(&scope)
    }
}

impl ResumeImpact {
    /// `after` is `None` if Eigent rejects it.
    pub(super) fn new<'a>(
        runs: impl Iterator<Item = &'a Arc<Task>>,
        deployed: &Deployed,
        baseline: &Baseline,
        after: Option<&Catalog>,
    ) -> Self {
        let judge = ResumeJudge { deployed, baseline, after };
        // Many tasks share few attempts.
        let mut known = HashMap::default();
        let judged = |run: &'a Arc<Task>| {
            let key = (&run.pinned, run.unresolved_tool_call, run.release, &run.reported);
            TaskImpact { run: run.clone(), ..known.entry(key).or_insert_with(|| judge.judge(run)).clone() }
        };
        let mut runs: Vec<_> = runs.map(judged).collect();
        let is_affected = |run: &TaskImpact| run.before != run.after && !run.is_earlier_steps_doing;
        runs.sort_by_key(|run| (!run.is_stranded(), !is_affected(run)));
        let mut by_scope = HashMap::<_, Vec<_>>::default();
        for (at, judged) in runs.iter().enumerate() {
            if let Some(scope) = judged.run.scope() {
                by_scope.entry(scope).or_default().push(at);
            }
        }
        Self {
            blocked_tasks: runs.partition_point(TaskImpact::is_stranded),
            affected: runs.partition_point(is_affected),
            runs,
            by_scope,
            has_many_journals: deployed.journals.all().len() > 1,
        }
    }

    pub fn blocked_tasks(&self) -> &[TaskImpact] {
        &self.runs[..self.blocked_tasks]
    }

    /// The tasks that fare otherwise after the change.
    pub fn affected(&self) -> &[TaskImpact] {
        &self.runs[..self.affected]
    }

    pub fn on(&self, scope: &Scope) -> impl Iterator<Item = &TaskImpact> {
        self.by_scope.get(scope).into_iter().flatten().map(|&at| &self.runs[at])
    }

    pub fn count(&self, holds: impl Fn(&TaskImpact) -> bool) -> usize {
        self.runs.iter().filter(|run| holds(run)).count()
    }

    pub(super) fn blocked_on(&self, scope: &Scope) -> usize {
        self.on(scope).filter(|run| run.is_stranded()).count()
    }

    /// The journal is the last, and has a column only if there are several.
    pub fn columns(&self) -> &'static [&'static str] {
        &COLUMNS[..COLUMNS.len() - usize::from(!self.has_many_journals)]
    }

    /// One text for each of [`Self::columns`].
    pub fn cells(&self, run: &TaskImpact) -> Vec<Shown> {
        cells(run).into_iter().take(self.columns().len()).collect()
    }

    /// Of the affected tasks.
    pub fn table(&self) -> Table {
        Table::new(self.columns())
            .rows(self.affected().iter().map(|run| self.cells(run)))
            .pad_at_most(48)
    }

    /// A file for a spreadsheet, in which every Run names its journal.
    pub fn csv(&self) -> String {
        Table::new(COLUMNS).rows(self.runs.iter().map(cells)).csv()
    }
}

const COLUMNS: [&str; 8] =
    ["Run", "Project", "Model", "Effort", "Age", "Baseline", "With this edit", "Journal"];

fn cells(judged: &TaskImpact) -> [Shown; 8] {
    let run = &judged.run;

    let verdict = |verdict: Option<Verdict>| Shown::from(verdict.map_or("unknown", Verdict::label));
    let as_sent = run
        .attempt()
        .map(|attempt| Shown::join([&attempt.platform, &attempt.model].map(Shown::name), "/"));
    [
        Shown::id(&run.id),
        Shown::id(&run.project),
        as_sent.or_else(|| Some(run.scope()?.shown())).unwrap_or("unknown".into()),
        Shown::name(run.effort.as_deref().unwrap_or("unknown")),
        run.updated_at.map_or("unknown".into(), |time| Shown::new(age(now() - time))),
        verdict(judged.before),
        judged
            .notes
            .iter()
            .enumerate()
            .fold(verdict(judged.after), |cell, (at, note)| cell + if at == 0 { ": " } else { " " } + *note),
        Shown::path(&run.journal),
    ]
}
