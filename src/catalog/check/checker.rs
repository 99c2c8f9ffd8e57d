//! Runs every rule over a document, and makes its [`ProblemReport`]. A rule reports a [`Finding`], which
//! becomes a [`Problem`] once it has its place in the file. A report lists at most [`MAX_LISTED`] problems,
//! and only counts the rest.
//!
//! The limit is applied in steps. `update_cache` drops findings that are unlikely to be listed, to save
//! memory. `run` takes a limited number of duplicates, and `add_entry_problems` adds an entry's problems only
//! if there may be room for one. That can still be too many, so `select_and_locate` makes the final cut, in
//! which errors go before warnings.
//!
//! Checks run on every keystroke, so a [`Checker`] keeps each entry's result for the next version of the
//! document. An entry that an edit didn't touch keeps its `Arc<ParsedEntry>`, so that pointer is the cache's
//! key.

use std::sync::Arc;

use foldhash::HashMap;

use super::code::Code;
use super::counts::ProblemCounts;
use super::entry_checker::EntryChecker;
use super::finding::Finding;
use super::report::{EntryStatus, MAX_LISTED, Problem, ProblemReport, select_and_locate};
use super::{catalog, duplicates, syntax};
use crate::base::report::Severity;
use crate::catalog::document::{Document, ParsedEntry, WrittenEntry};
use crate::upstream::eigent::{FileKind, Release, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::TaskResult;

/// Checks one version of a document after another, and looks again only at the entries that changed.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    /// One result for each entry of the last version whose syntax wasn't broken, in the same order.
    cache: Vec<CachedEntry>,
    /// The kind of file and the release for which `cache` holds. An entry's findings depend on both.
    cached_for: Option<(FileKind, Release)>,
    entry_checker: EntryChecker,
}

/// What is kept of one entry's check.
#[derive(Clone, Debug)]
struct CachedEntry {
    /// The parse that was checked. Only its address is compared.
    parsed: Arc<ParsedEntry>,
    counts: ProblemCounts,
    /// How a task ends at each of the five efforts, or `None` if the entry is invalid.
    task_results: Option<[TaskResult; 5]>,
    /// The findings are kept only if a report may list them, since a file can have millions.
    findings: Option<Arc<[Arc<Finding>]>>,
}

impl CachedEntry {
    /// Whether this result is for the text that `entry` holds.
    fn is_for(&self, entry: &WrittenEntry) -> bool {
        Arc::ptr_eq(&self.parsed, &entry.parsed)
    }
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
        Self { entry_checker, ..Self::default() }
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
            self.update_cache(document, rules);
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
        for (cached, entry) in self.cache.iter_mut().zip(document.written_entries()) {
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

    /// Brings the cache in line with the document, checking only the entries that it hasn't seen.
    fn update_cache(&mut self, document: &Document, rules: &Rules) {
        let needed_for = Some((document.kind(), rules.release()));
        if self.cached_for != needed_for {
            self.cached_for = needed_for;
            self.cache.clear();
        }

        // An edit usually leaves a long stretch of entries at each end as they were.
        let entries = document.written_entries();
        let unchanged_at_start = count_unchanged(self.cache.iter(), entries.iter());
        let unchanged_at_end = count_unchanged(
            self.cache[unchanged_at_start..].iter().rev(),
            entries[unchanged_at_start..].iter().rev(),
        );
        let old_middle = unchanged_at_start..self.cache.len() - unchanged_at_end;
        let new_middle = &entries[unchanged_at_start..entries.len() - unchanged_at_end];

        // An entry in between may be unchanged too, and only have moved.
        let reusable: HashMap<*const ParsedEntry, &CachedEntry> = self.cache[old_middle.clone()]
            .iter()
            .map(|cached| (Arc::as_ptr(&cached.parsed), cached))
            .collect();

        let mut results = Vec::with_capacity(new_middle.len());
        // Only the entries checked here are counted, which is enough to limit how many findings are kept.
        let mut new_counts = ProblemCounts::default();
        for entry in new_middle {
            if let Some(&cached) = reusable.get(&Arc::as_ptr(&entry.parsed)) {
                results.push(cached.clone());
                continue;
            }
            let checked = self.entry_checker.check(document, entry, rules);
            let may_be_listed = new_counts.has_room_for(checked.counts);
            new_counts.add(checked.counts);
            results.push(CachedEntry {
                parsed: entry.parsed.clone(),
                counts: checked.counts,
                task_results: checked.task_results,
                findings: if may_be_listed { Some(into_shared(checked.findings)) } else { None },
            });
        }
        self.cache.splice(old_middle, results);
    }
}

/// The number of cached results that are for their entries, up to the first that isn't.
fn count_unchanged<'a>(
    cache: impl Iterator<Item = &'a CachedEntry>,
    entries: impl Iterator<Item = &'a WrittenEntry>,
) -> usize {
    cache.zip(entries).take_while(|(cached, entry)| cached.is_for(entry)).count()
}

/// Wraps findings so that the cache and each report can hold them without a copy.
fn into_shared(findings: Vec<Finding>) -> Arc<[Arc<Finding>]> {
    findings.into_iter().map(Arc::new).collect()
}

/// Finds the problems that belong to no entry.
fn check_file(document: &Document, rules: &Rules) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(finding) = syntax::check_encoding(document.encoding) {
        findings.push(finding);
    }
    if let Some(finding) = catalog::check_release(rules) {
        findings.push(finding);
    }
    if document.is_broken() {
        findings.extend(syntax::check(document, rules));
    } else {
        findings.extend(catalog::check(document, rules));
    }
    findings
}

/// Every problem except duplicate entries, for `fix_all`. There is no limit on their number, so they are made
/// one entry at a time. Their `position` isn't filled in.
pub(super) fn all_problems<'a>(
    document: &'a Document,
    rules: &'a Rules,
) -> impl Iterator<Item = Problem> + 'a {
    let file_problems = check_file(document, rules).into_iter().map(Problem::in_file);

    // The built-in table of models is enough: a team's own models only affect problems at the provider, and
    // no fix for those is certain.
    let mut entry_checker = EntryChecker::default();
    let entries = if document.is_broken() { &[] } else { document.written_entries() };
    let entry_problems = entries.iter().flat_map(move |entry| {
        let findings = entry_checker.check(document, entry, rules).findings;
        findings.into_iter().map(|finding| Problem::in_entry(finding, entry))
    });

    file_problems.chain(entry_problems)
}

impl ProblemReport {
    /// Checks a document from scratch, knowing only the built-in table of models.
    pub fn of(document: &Document, rules: &Rules) -> Self {
        Checker::default().run(document, rules)
    }
}
