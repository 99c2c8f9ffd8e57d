//! One file's changes as a command reports them, and whether they fail it.

use foldhash::HashSet;

use super::accept::Acceptance;
use crate::base::redact::Shown;
use crate::base::text::{count, some_of};
use crate::catalog::check::{Checked, Report};
use crate::catalog::impact::{Comparison, EntryChange, RunImpact, RunsImpact};
use crate::upstream::eigent::{Rules, Scope};

pub struct DiffReview {
    pub comparison: Comparison,
    pub runs: Option<RunsImpact>,
    /// Further lines of the summary.
    pub notes: Vec<Shown>,
    after: Checked,
    accepted: HashSet<Scope>,
    /// Where the lines that accept a change would go, if the command takes such a file.
    pub(super) accepted_file: Option<Shown>,
}

impl DiffReview {
    pub fn new(before: &Checked, after: Checked, runs: Option<RunsImpact>, rules: &Rules) -> Self {
        let comparison = Comparison::new(before, &after, rules);
        Self { comparison, runs, notes: Vec::new(), after, accepted: HashSet::default(), accepted_file: None }
    }

    pub fn accept(&mut self, acceptance: &Acceptance) {
        let changes =
            self.comparison.changes().iter().filter(|change| acceptance.accepts(&self.comparison, change));
        let runs = self.stranded().filter_map(|run| run.run.scope()).filter(|scope| acceptance.covers(scope));
        self.accepted = changes.map(|change| change.scope().clone()).chain(runs).collect();
        self.accepted_file =
            Some(acceptance.file.as_deref().map_or("the file that --accepted names".into(), Shown::path));
        let outdated: Vec<_> =
            self.open().map(EntryChange::scope).filter(|scope| acceptance.lists(scope)).collect();
        if !outdated.is_empty() {
            let note = format!("Accepted with another result than this one: {}.", some_of(outdated, 5));
            self.notes.push(Shown::new(note));
        }
    }

    pub fn accept_all(&mut self) {
        self.accepted = self.scopes().collect();
    }

    pub fn report(&self) -> &Report {
        &self.after.report
    }

    fn stranded(&self) -> impl Iterator<Item = &RunImpact> {
        self.runs.iter().flat_map(|runs| &runs.runs[..runs.stranded])
    }

    pub(super) fn stranded_by(&self, change: &EntryChange) -> Option<usize> {
        self.runs.as_ref().map(|runs| runs.stranded_on(change.scope()))
    }

    /// The names that there is something to accept for.
    pub fn scopes(&self) -> impl Iterator<Item = Scope> {
        let changed = self.comparison.changes().iter().map(|change| change.scope().clone());
        changed.chain(self.stranded().filter_map(|run| run.run.scope()))
    }

    pub(super) fn is_accepted(&self, change: &EntryChange) -> bool {
        self.accepted.contains(change.scope())
    }

    /// The changes that block Runs, and that nobody has accepted.
    fn open(&self) -> impl Iterator<Item = &EntryChange> {
        let is_harmful = |change: &&EntryChange| change.blocks() || self.stranded_by(change) > Some(0);
        self.comparison.changes().iter().filter(is_harmful).filter(|change| !self.is_accepted(change))
    }

    pub fn fails(&self) -> bool {
        let is_accepted =
            |run: &RunImpact| run.run.scope().is_some_and(|scope| self.accepted.contains(&scope));
        self.report().is_refused() || self.open().next().is_some() || !self.stranded().all(is_accepted)
    }

    /// Nothing can accept a file that Eigent refuses, so that has none.
    pub(super) fn acceptable(&self) -> Vec<&EntryChange> {
        self.open().take_while(|_| self.accepted_file.is_some() && !self.report().is_refused()).collect()
    }

    /// The verdict first, then what qualifies it.
    pub(super) fn summary(&self) -> Vec<Shown> {
        let (report, comparison) = (self.report(), &self.comparison);
        let is_read = comparison.release.reads_catalogs;
        let mut lines = Vec::from_iter((!is_read).then(|| comparison.headline()));
        if let Some(first) = report.first_error() {
            let subject = if is_read { "Eigent" } else { "A later Eigent" };
            lines.push(format!(
                "{subject} refuses the new file, so every model that it serves would fail and no Run could resume."
            ));
            let errors = count(report.errors, "error", "errors");
            lines.push(format!("It has {errors}. Line {}: {}", first.position.line, first.finding.message));
        }
        lines.extend(self.runs.as_ref().map(RunsImpact::headline));
        if is_read && !report.is_refused() {
            lines.push(comparison.headline());
        }
        let accepted = comparison.blocking().filter(|change| self.is_accepted(change)).count();
        if accepted > 0 {
            lines
                .push(format!("{} accepted.", count(accepted, "blocking change is", "blocking changes are")));
        }
        lines.extend(comparison.caveats());
        lines.into_iter().map(Shown::new).chain(self.notes.iter().cloned()).collect()
    }
}
