//! The Runs of any number of journals, under what is deployed and under the edit.

use std::sync::Arc;

use foldhash::HashMap;

use super::deployed::{Deployed, Version};
use crate::base::redact::Shown;
use crate::base::report::Table;
use crate::base::text::{age, now};
use crate::upstream::eigent::resume::{Run, Verdict};
use crate::upstream::eigent::{Catalog, Rules, Scope, UNCONFIRMED_REVISION};

pub const JOURNAL_CAVEAT: &str = "The journal's layout was taken from Eigent's source and never tried on a real file. Verdicts assume that provider settings stay as they were.";

pub(super) const DEPENDS: &str = "It depends on the model's settings, which the journal lacks: with api_mode set to chat_completions, it resumes.";

#[derive(Clone, Debug)]
pub struct RunImpact {
    pub run: Arc<Run>,
    /// `None` if the Run cannot be judged.
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
    /// What qualifies the verdicts.
    pub notes: Vec<&'static str>,
}

impl RunImpact {
    /// Whether it is this edit that blocks the Run.
    pub fn is_stranded(&self) -> bool {
        self.after == Some(Verdict::Blocked) && self.before != self.after
    }

    /// Whether this edit lets a blocked Run resume again.
    pub fn is_freed(&self) -> bool {
        self.before == Some(Verdict::Blocked) && self.before != self.after
    }

    pub fn was_blocked(&self) -> bool {
        self.after == Some(Verdict::Blocked) && !self.is_stranded()
    }

    pub fn note(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join(" "))
    }
}

#[derive(Clone, Debug, Default)]
pub struct RunsImpact {
    /// The stranded ones first.
    pub runs: Vec<RunImpact>,
    pub stranded: usize,
    /// Positions in `runs`.
    by_scope: HashMap<Scope, Vec<usize>>,
    has_many_journals: bool,
}

/// Under its own release, or else the one that does worst by it. A Run counts as resumable if any deployed version lets it resume.
fn judged(run: &Arc<Run>, deployed: &Deployed, after: Option<&Catalog>) -> RunImpact {
    let under = |rules: &Rules| {
        let after_verdict = run.predict(after, rules);
        let before_under = |version: &Arc<Version>| {
            // Mending a refused file must not hide which of its Runs the edit leaves behind.
            let is_lost = after.is_some() && after_verdict == Some(Verdict::Blocked);
            let catalog = version.checked.accepted().or(is_lost.then_some(&version.checked.preview));
            let entry = run.attempt().and_then(|attempt| catalog?.get(&attempt.scope()));
            let is_stand_in =
                version.is_built_in && entry.is_some_and(|it| it.revision == UNCONFIRMED_REVISION);
            run.predict(catalog, rules).filter(|&verdict| verdict != Verdict::Blocked || !is_stand_in)
        };
        let before = deployed.versions.iter().map(before_under).min().flatten();
        let depends = run.attempt().is_some_and(|attempt| attempt.depends_on_api_mode(after, rules));
        let notes = run.notes(rules).into_iter().chain(depends.then_some(DEPENDS)).collect();
        RunImpact { run: run.clone(), before, after: after_verdict, notes }
    };
    let weight = |judged: &RunImpact| (judged.is_stranded(), judged.before != Some(Verdict::Blocked));
    deployed
        .releases
        .iter()
        .filter(|rules| run.release.is_none_or(|own| own == rules.release()))
        .map(under)
        .max_by_key(weight)
        .unwrap_or_else(|| under(deployed.strictest()))
}

impl RunsImpact {
    /// `after` is `None` if Eigent refuses it.
    pub(super) fn new<'a>(
        runs: impl Iterator<Item = &'a Arc<Run>>,
        deployed: &Deployed,
        after: Option<&Catalog>,
    ) -> Self {
        // Many Runs share few attempts, and each prediction hashes.
        let mut known = HashMap::default();
        let judge = |run: &'a Arc<Run>| {
            let alike = known
                .entry((&run.pinned, run.unresolved_tool_call, run.release))
                .or_insert_with(|| judged(run, deployed, after));
            RunImpact { run: run.clone(), ..alike.clone() }
        };
        let mut runs: Vec<_> = runs.map(judge).collect();
        runs.sort_by_key(|run| !run.is_stranded());
        let mut by_scope = HashMap::<_, Vec<_>>::default();
        for (at, scope) in runs.iter().enumerate().filter_map(|(at, judged)| Some((at, judged.run.scope()?)))
        {
            by_scope.entry(scope).or_default().push(at);
        }
        let stranded = runs.partition_point(RunImpact::is_stranded);
        Self { runs, stranded, by_scope, has_many_journals: deployed.journals.len() > 1 }
    }

    pub fn on(&self, scope: &Scope) -> impl Iterator<Item = &RunImpact> {
        self.by_scope.get(scope).into_iter().flatten().map(|&at| &self.runs[at])
    }

    pub fn count(&self, holds: impl Fn(&RunImpact) -> bool) -> usize {
        self.runs.iter().filter(|run| holds(run)).count()
    }

    pub fn unjudged(&self) -> usize {
        self.count(|run| run.after.is_none())
    }

    /// How many Runs the edit strands on one model.
    pub fn stranded_on(&self, scope: &Scope) -> usize {
        self.on(scope).filter(|run| run.is_stranded()).count()
    }

    /// The journal is the last, and has a column only if there are several.
    pub fn columns(&self) -> &'static [&'static str] {
        &COLUMNS[..COLUMNS.len() - usize::from(!self.has_many_journals)]
    }

    /// One text for each of [`Self::columns`].
    pub fn cells(&self, run: &RunImpact) -> Vec<Shown> {
        cells(run).into_iter().take(self.columns().len()).collect()
    }

    pub fn table(&self) -> Table {
        Table::new(self.columns()).rows(self.runs.iter().map(|run| self.cells(run))).pad_at_most(48)
    }

    /// A file for a spreadsheet, in which every Run names its journal.
    pub fn csv(&self) -> String {
        Table::new(COLUMNS).rows(self.runs.iter().map(cells)).csv()
    }
}

const COLUMNS: [&str; 8] =
    ["Run", "Project", "Model", "Effort", "Age", "Baseline", "With this edit", "Journal"];

fn cells(judged: &RunImpact) -> [Shown; 8] {
    let run = &judged.run;

    let verdict = |verdict: Option<Verdict>| Shown::from(verdict.map_or("unknown", Verdict::label));
    let as_sent =
        run.attempt().map(|attempt| Shown::join([&attempt.platform, &attempt.model].map(Shown::name), "/"));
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
