//! Keeps each entry's result from one check of a document to the next, because checks run on every keystroke.
//!
//! An entry that an edit didn't touch keeps its `Arc<ParsedEntry>`, so that pointer is the cache's key. After
//! an edit to B in `[A, B, C]`, only B is checked again.

use std::sync::Arc;

use foldhash::HashMap;

use super::counts::ProblemCounts;
use super::entry_checker::EntryChecker;
use super::finding::Finding;
use crate::catalog::document::{Document, ParsedEntry, WrittenEntry};
use crate::upstream::eigent::{FileKind, Release, Rules};
use crate::upstream::wire::TaskResult;

#[derive(Clone, Debug, Default)]
pub struct ResultCache {
    /// One result for each entry of the last document, in the same order.
    pub results: Vec<CachedResult>,
    /// The kind of file and the release of Eigent that the results are for. Findings depend on both.
    valid_for: Option<(FileKind, Release)>,
}

/// What is kept of one entry's check.
#[derive(Clone, Debug)]
pub struct CachedResult {
    /// The parse that was checked. Only its address is compared.
    parsed: Arc<ParsedEntry>,
    pub counts: ProblemCounts,
    /// How a task ends at each of the five efforts, or `None` if the entry is invalid.
    pub task_results: Option<[TaskResult; 5]>,
    /// The entry's errors and warnings. `None` if they were dropped to save memory, since a file can have
    /// millions, and a report lists only the first ones.
    pub findings: Option<Arc<[Arc<Finding>]>>,
}

impl ResultCache {
    /// Brings the results in line with the document, checking only the entries that haven't been seen.
    pub fn update(&mut self, document: &Document, rules: &Rules, checker: &mut EntryChecker) {
        let needed_for = Some((document.kind(), rules.release()));
        if self.valid_for != needed_for {
            self.valid_for = needed_for;
            self.results.clear();
        }

        // An edit usually leaves a long stretch of entries at each end as they were.
        let entries = document.written_entries();
        let same_at_start = count_unchanged(self.results.iter(), entries.iter());
        let same_at_end = count_unchanged(
            self.results[same_at_start..].iter().rev(),
            entries[same_at_start..].iter().rev(),
        );
        let old_middle = same_at_start..self.results.len() - same_at_end;
        let new_middle = &entries[same_at_start..entries.len() - same_at_end];

        let new_results =
            results_for(new_middle, &self.results[old_middle.clone()], document, rules, checker);
        self.results.splice(old_middle, new_results);
    }
}

/// The number of results that are for their entries, up to the first that isn't.
fn count_unchanged<'a>(
    results: impl Iterator<Item = &'a CachedResult>,
    entries: impl Iterator<Item = &'a WrittenEntry>,
) -> usize {
    let pairs = results.zip(entries);
    pairs
        .take_while(|(result, entry)| Arc::ptr_eq(&result.parsed, &entry.parsed))
        .count()
}

/// One result for each of `entries`. An entry that has only moved gets its result from `old_results`.
fn results_for(
    entries: &[WrittenEntry],
    old_results: &[CachedResult],
    document: &Document,
    rules: &Rules,
    checker: &mut EntryChecker,
) -> Vec<CachedResult> {
    let old_by_address: HashMap<*const ParsedEntry, &CachedResult> =
        old_results.iter().map(|result| (Arc::as_ptr(&result.parsed), result)).collect();

    let mut results = Vec::with_capacity(entries.len());
    let mut problems_so_far = ProblemCounts::default();
    for entry in entries {
        if let Some(&old_result) = old_by_address.get(&Arc::as_ptr(&entry.parsed)) {
            results.push(old_result.clone());
            continue;
        }
        let checked = checker.check(document, entry, rules);
        // Once the earlier entries have enough problems to fill a report, no more findings are kept.
        let may_be_listed = problems_so_far.has_room_for(checked.counts);
        problems_so_far.add(checked.counts);
        results.push(CachedResult {
            parsed: entry.parsed.clone(),
            counts: checked.counts,
            task_results: checked.task_results,
            findings: if may_be_listed { Some(into_shared(checked.findings)) } else { None },
        });
    }
    results
}

/// Wraps findings so that the cache and each report can hold them without a copy.
pub fn into_shared(findings: Vec<Finding>) -> Arc<[Arc<Finding>]> {
    findings.into_iter().map(Arc::new).collect()
}
