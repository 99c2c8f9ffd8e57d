//! The result of checking one version of a document: a list of its problems, their counts, and a status for
//! each entry. The list is cut off at [`MAX_LISTED`], but the counts and the statuses are complete.

use std::ops::Range;
use std::sync::Arc;

use super::finding::Finding;
use crate::base::json::{Locator, Position};
use crate::base::report::Severity;
use crate::catalog::document::{EntryId, WrittenEntry};
use crate::upstream::wire::TaskResult;

/// The most problems that a report lists. Any others are only counted.
pub const MAX_LISTED: usize = 1000;

/// A rule's finding, placed in one version of a document.
#[derive(Clone, Debug)]
pub struct Problem {
    pub finding: Arc<Finding>,
    /// The offset in the file from which the finding's own offsets count.
    pub(super) base_offset: usize,
    /// The entry that has the problem, or `None` if the problem is about the file as a whole.
    pub entry: Option<EntryId>,
    /// The line and column at which the problem starts. They are filled in when it is listed.
    pub position: Position,
}

impl Problem {
    /// Places a finding whose offsets count from the start of the file.
    pub(super) fn in_file(finding: Finding) -> Self {
        Self { finding: Arc::new(finding), base_offset: 0, entry: None, position: Position::START }
    }

    /// Places a finding whose offsets count from the start of `entry`.
    pub(super) fn in_entry(finding: impl Into<Arc<Finding>>, entry: &WrittenEntry) -> Self {
        Self {
            finding: finding.into(),
            base_offset: entry.span.start,
            entry: Some(entry.id),
            position: Position::START,
        }
    }

    /// The bytes of the file to mark.
    pub fn span(&self) -> Range<usize> {
        let start = self.base_offset + self.finding.span.start;
        let end = self.base_offset + self.finding.span.end;
        start..end
    }

    pub fn is_error(&self) -> bool {
        self.finding.is_error()
    }

    /// Whether the problem has a fix that may be applied without asking.
    pub fn has_certain_fix(&self) -> bool {
        self.finding.fix.as_ref().is_some_and(|fix| fix.is_certain)
    }
}

/// Keeps the first [`MAX_LISTED`] problems, puts them in the order of the text and fills in their positions.
/// Warnings get only the room that errors leave.
pub(super) fn select_and_locate(mut problems: Vec<Problem>, text: &str) -> Vec<Problem> {
    if problems.len() > MAX_LISTED {
        // `false` sorts first, so the errors come before the warnings.
        problems.sort_by_key(|problem| (!problem.is_error(), problem.span().start));
        problems.truncate(MAX_LISTED);
    }
    problems.sort_by_key(|problem| problem.span().start);

    let mut locator = Locator::new(text);
    for problem in &mut problems {
        problem.position = locator.locate(problem.span().start);
    }
    problems
}

/// The problems of one version of a document.
#[derive(Clone, Debug, Default)]
pub struct ProblemReport {
    /// The listed problems: at most [`MAX_LISTED`], in the order of the text.
    pub problems: Vec<Problem>,
    /// The number of errors, listed or not.
    pub errors: usize,
    /// The number of warnings, listed or not.
    pub(super) warnings: usize,
    /// The number of entries that Eigent accepts, and on which every task then fails.
    pub failing_entries: usize,
    /// The status of each of the document's entries, in order. It is empty while the syntax is broken.
    pub(super) entries: Vec<EntryStatus>,
}

/// What a report knows of one entry, whether or not it lists the entry's problems.
#[derive(Clone, Copy, Debug)]
pub(super) struct EntryStatus {
    /// The severity of the entry's worst problem, or `None` if it has no problem.
    pub severity: Option<Severity>,
    /// How a task ends at each of the five efforts, or `None` if the entry is invalid.
    pub task_results: Option<[TaskResult; 5]>,
}

impl ProblemReport {
    /// Whether Eigent rejects the file.
    pub fn is_rejected(&self) -> bool {
        self.errors > 0
    }

    /// Whether Eigent would reject the file after Modelcap saves it. Saving always writes plain UTF-8, so an
    /// error about the encoding doesn't count.
    pub fn is_rejected_once_saved(&self) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.is_error() && !problem.finding.code.is_encoding())
    }

    pub fn first_error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }

    /// The listed errors and then the listed warnings, each in the order of the text.
    pub fn by_severity(&self) -> impl Iterator<Item = &Problem> {
        let errors = self.problems.iter().filter(|problem| problem.is_error());
        let warnings = self.problems.iter().filter(|problem| !problem.is_error());
        errors.chain(warnings)
    }

    /// The listed problems that start inside `span`.
    pub fn within(&self, span: &Range<usize>) -> &[Problem] {
        let first = self.problems.partition_point(|problem| problem.span().start < span.start);
        let end = self.problems.partition_point(|problem| problem.span().start < span.end);
        &self.problems[first..end]
    }

    /// The number of warnings, listed or not.
    pub fn warnings(&self) -> usize {
        self.warnings
    }

    /// The number of problems that the list had no room for.
    pub fn unlisted(&self) -> usize {
        self.errors + self.warnings - self.problems.len()
    }

    /// The severity of the worst problem of the entry at `index`, listed or not.
    pub fn severity_of(&self, index: usize) -> Option<Severity> {
        self.entries.get(index)?.severity
    }

    /// How a task on the entry at `index` ends at each of the five efforts, or `None` if it is invalid.
    pub fn task_results_of(&self, index: usize) -> Option<[TaskResult; 5]> {
        self.entries.get(index)?.task_results
    }
}
