//! Runs every rule over a document, and makes its [`ProblemReport`]. A rule reports a [`Finding`], which
//! becomes a [`Problem`] once it has its place in the file.
//!
//! A report counts all problems, but lists only the first [`MAX_LISTED`], with errors before warnings. To
//! save memory, the cache has every entry's counts, but may lack the findings of an entry that wasn't listed.

use super::cache::{ResultCache, into_shared};
use super::code::Code;
use super::counts::ProblemCounts;
use super::duplicates;
use super::entry_checker::EntryChecker;
use super::file_checks::check_file;
use super::report::{EntryStatus, MAX_LISTED, Problem, ProblemReport, select_and_locate};
use crate::base::report::Severity;
use crate::catalog::document::Document;
use crate::upstream::eigent::Rules;
use crate::upstream::models::Models;

/// Checks one version of a document after another, and looks again only at the entries that changed.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    /// Each entry's result, from the last version whose syntax wasn't broken.
    cache: ResultCache,
    entry_checker: EntryChecker,
}

impl Checker {
    /// A checker that goes by this table of models. The default checker knows only the built-in table.
    pub fn with_models(models: &Models) -> Self {
        Self { entry_checker: EntryChecker::new(models), ..Self::default() }
    }

    /// A checker that leaves this warning out of its reports and their counts.
    pub fn ignoring(self, warning: Code) -> Self {
        let mut entry_checker = self.entry_checker;
        entry_checker.ignored.insert(warning);
        // The cached results may hold that warning.
        Self { entry_checker, cache: ResultCache::default() }
    }

    /// A checker for a catalog to which Eigent's built-in entries will be added before Eigent reads it.
    ///
    /// A catalog file replaces the one built into Eigent, so it normally has to repeat those entries. But
    /// `modelcap use` adds them on each machine. So it doesn't matter that they are missing, or that their
    /// revision is a placeholder for Eigent's real one.
    pub fn with_built_in_supplied(self) -> Self {
        self.ignoring(Code::MissingBuiltIn).ignoring(Code::UnconfirmedRevision)
    }

    /// Whether both checkers would find the same problems in any document.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.entry_checker.models == other.entry_checker.models
            && self.entry_checker.ignored == other.entry_checker.ignored
    }

    /// Checks the document. While its syntax is broken, its entries aren't checked.
    pub fn run(&mut self, document: &Document, rules: &Rules) -> ProblemReport {
        let mut file_findings = check_file(document, rules);
        file_findings.retain(|finding| !self.entry_checker.ignored.contains(&finding.code));
        let mut counts = ProblemCounts::of(&file_findings);
        let mut problems: Vec<_> = file_findings.into_iter().map(Problem::in_file).collect();
        let mut statuses = Vec::new();

        if !document.is_broken() {
            self.cache.update(document, rules, &mut self.entry_checker);
            statuses = self.entry_statuses(document);

            // The keys are the indices of the entries whose platform and model another entry has too.
            let repeated = document.duplicates();
            counts.errors += repeated.len();
            problems.extend(duplicates::check(document, repeated.keys().copied().take(MAX_LISTED)));

            let entry_counts = self.add_entry_problems(document, rules, &mut problems);
            counts.add(entry_counts);
        }

        ProblemReport {
            problems: select_and_locate(problems, document.text()),
            errors: counts.errors,
            warnings: counts.warnings,
            failing_entries: counts.failing_entries,
            entries: statuses,
        }
    }

    /// The problems of the entry at `index`, even if `report`, which this checker made of the document, had
    /// no room to list them.
    pub fn problems_of_entry(
        &self,
        report: &ProblemReport,
        document: &Document,
        index: usize,
        rules: &Rules,
    ) -> Vec<Problem> {
        if report.severity_of(index).is_none() {
            return Vec::new();
        }
        let Some(entry) = document.written_entries().get(index) else { return Vec::new() };

        if report.unlisted() == 0 {
            let listed = report.problems.iter().filter(|problem| problem.entry == Some(entry.id));
            return listed.cloned().collect();
        }

        // Some of the entry's problems may be among the unlisted ones, so it is checked again.
        let mut problems = duplicates::check(document, [index]);
        let findings = self.entry_checker.clone().check(document, entry, rules).findings;
        problems.extend(findings.into_iter().map(|finding| Problem::in_entry(finding, entry)));
        select_and_locate(problems, document.text())
    }

    /// The status of each entry, from the cache, which must be up to date.
    fn entry_statuses(&self, document: &Document) -> Vec<EntryStatus> {
        let mut statuses: Vec<_> = self
            .cache
            .results
            .iter()
            .map(|cached| EntryStatus {
                severity: cached.counts.worst_severity(),
                task_results: cached.task_results,
            })
            .collect();

        // Being a duplicate depends on the other entries, so the cache doesn't hold that error.
        for &index in document.duplicates().keys() {
            statuses[index].severity = Some(Severity::Error);
        }
        statuses
    }

    /// Adds the entries' problems to `problems` while a report has room for them. Returns the counts of all
    /// their problems, added or not. The cache must be up to date.
    fn add_entry_problems(
        &mut self,
        document: &Document,
        rules: &Rules,
        problems: &mut Vec<Problem>,
    ) -> ProblemCounts {
        let mut counts = ProblemCounts::default();
        for (cached, entry) in self.cache.results.iter_mut().zip(document.written_entries()) {
            // Once the list is full, only errors are gathered. `select_and_locate` drops warnings for them.
            if counts.has_room_for(cached.counts) {
                // If the findings were dropped for lack of room, the entry has to be checked again.
                let findings = cached.findings.get_or_insert_with(|| {
                    let checked = self.entry_checker.check(document, entry, rules);
                    into_shared(checked.findings)
                });
                problems.extend(findings.iter().map(|finding| Problem::in_entry(finding.clone(), entry)));
            }
            counts.add(cached.counts);
        }
        counts
    }
}

impl ProblemReport {
    /// Checks a document from scratch, knowing only the built-in table of models.
    pub fn of(document: &Document, rules: &Rules) -> Self {
        Checker::default().run(document, rules)
    }
}
