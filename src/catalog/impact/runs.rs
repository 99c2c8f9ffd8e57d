//! The Runs of any number of journals, under the baseline and under the edit.

use std::sync::Arc;
use std::time::UNIX_EPOCH;

use foldhash::HashMap;

use super::change::BeforeAfter;
use crate::base::redact::Shown;
use crate::base::report::Table;
use crate::base::text::{age, count};
use crate::upstream::eigent::resume::{Run, Verdict};
use crate::upstream::eigent::{Catalog, Rules, Scope};

pub const JOURNAL_CAVEAT: &str = "The journal's layout was taken from Eigent's source and never tried on a real file. Verdicts assume that provider settings stay as they were.";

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

    pub fn note(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join(" "))
    }
}

#[derive(Clone, Debug, Default)]
pub struct RunsImpact {
    /// The stranded ones first.
    pub runs: Vec<RunImpact>,
    pub stranded: usize,
    stranded_by_scope: HashMap<Scope, usize>,
    has_many_journals: bool,
}

impl RunsImpact {
    /// A catalog is `None` if Eigent refuses it.
    pub fn new(runs: &[Arc<Run>], before: Option<&Catalog>, after: Option<&Catalog>, rules: &Rules) -> Self {
        // Many Runs share few attempts, and each prediction hashes.
        let mut known = HashMap::default();
        let mut impact = Self::default();
        for run in runs {
            let predict = || BeforeAfter { before, after }.map(|side| run.predict(side, rules));
            let verdicts = *known.entry(&run.pinned).or_insert_with(predict);
            let judged = RunImpact {
                run: run.clone(),
                before: verdicts.before,
                after: verdicts.after,
                notes: run.notes(rules),
            };
            if judged.is_stranded() {
                impact.stranded += 1;
                if let Some(scope) = run.scope() {
                    *impact.stranded_by_scope.entry(scope).or_default() += 1;
                }
            }
            impact.has_many_journals |= run.journal != runs[0].journal;
            impact.runs.push(judged);
        }
        impact.runs.sort_by_key(|run| !run.is_stranded());
        impact
    }

    /// How many Runs the edit strands on one model.
    pub fn stranded_on(&self, scope: &Scope) -> usize {
        self.stranded_by_scope.get(scope).copied().unwrap_or(0)
    }

    pub fn headline(&self) -> String {
        let total = count(self.runs.len(), "resumable Run", "resumable Runs");
        let mut headline = match (self.runs.len(), self.stranded) {
            (0, _) => "The journal holds no Run that could resume.".to_owned(),
            (_, 0) => format!("This edit blocks none of your {total}."),
            (_, n) => format!("This edit blocks {n} of your {total}."),
        };
        let is_old_block = |run: &&RunImpact| run.after == Some(Verdict::Blocked) && !run.is_stranded();
        let already = self.runs.iter().filter(is_old_block).count();
        if already > 0 {
            headline += &format!(" {} blocked even without it.", count(already, "is", "are"));
        }
        let unjudged = self.runs.iter().filter(|run| run.after.is_none()).count();
        if unjudged > 0 {
            headline += &format!(" {unjudged} cannot be judged.");
        }
        headline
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
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
    let verdict = |verdict: Option<Verdict>| Shown::from(verdict.map_or("unknown", Verdict::label));
    let as_sent =
        run.attempt().map(|attempt| Shown::join([&attempt.platform, &attempt.model].map(Shown::name), "/"));
    [
        Shown::id(&run.id),
        Shown::id(&run.project),
        as_sent.or_else(|| Some(run.scope()?.shown())).unwrap_or("unknown".into()),
        Shown::name(run.effort.as_deref().unwrap_or("unknown")),
        run.updated_at.map_or("unknown".into(), |time| Shown::new(age(now - time))),
        verdict(judged.before),
        judged
            .notes
            .iter()
            .enumerate()
            .fold(verdict(judged.after), |cell, (at, note)| cell + if at == 0 { ": " } else { " " } + *note),
        Shown::path(&run.journal),
    ]
}
