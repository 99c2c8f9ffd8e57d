//! The problems of one version of a document.

use std::ops::Range;
use std::sync::Arc;

use super::finding::Finding;
use crate::base::json::{Locator, Position};
use crate::base::report::Severity;
use crate::catalog::check::Code;
use crate::catalog::document::{Document, EntryId};
use crate::upstream::wire::Arrival;

/// Past this many, problems are only counted.
pub const MAX_LISTED: usize = 1000;

/// A finding, placed in one version of a document.
#[derive(Clone, Debug)]
pub struct Problem {
    pub finding: Arc<Finding>,
    /// The offset from which the finding's own offsets count.
    pub(super) base: usize,
    pub entry: Option<EntryId>,
    pub position: Position,
}

impl Problem {
    pub(super) fn new(finding: impl Into<Arc<Finding>>, base: usize, entry: Option<EntryId>) -> Self {
        Self { finding: finding.into(), base, entry, position: Position::START }
    }

    pub fn span(&self) -> Range<usize> {
        self.base + self.finding.span.start..self.base + self.finding.span.end
    }

    pub fn is_error(&self) -> bool {
        self.finding.is_error()
    }

    pub fn has_certain_fix(&self) -> bool {
        self.finding.fix.as_ref().is_some_and(|fix| fix.is_certain)
    }
}

/// The first [`MAX_LISTED`] with their positions, in the order of the text. Warnings get the room that errors leave.
pub(super) fn listed(mut problems: Vec<Problem>, text: &str) -> Vec<Problem> {
    if problems.len() > MAX_LISTED {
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

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// At most [`MAX_LISTED`], in the order of the text. The counts below take in the others too.
    pub problems: Vec<Problem>,
    pub errors: usize,
    pub(super) warnings: usize,
    /// Entries that Eigent accepts, and on which every task then fails.
    pub failing_entries: usize,
    pub(super) entries: Vec<EntryStatus>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct EntryStatus {
    /// Of its worst problem.
    pub severity: Option<Severity>,
    /// `None` if it is not valid.
    pub arrivals: Option<[Arrival; 5]>,
}

impl Report {
    pub fn is_rejected(&self) -> bool {
        self.errors > 0
    }

    /// Whether Eigent would refuse the text as we save it, which is always plain UTF-8.
    pub fn is_rejected_once_saved(&self) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.is_error() && !problem.finding.code.is_encoding())
    }

    pub fn first_error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }

    /// Takes back a kind of warning, from the counts too.
    pub fn forget_warning(&mut self, code: Code, document: &Document) {
        for gone in self
            .problems
            .extract_if(.., |problem| problem.finding.code == code)
            .collect::<Vec<_>>()
        {
            self.warnings -= 1;
            if let Some(index) = gone.entry.and_then(|id| document.index_of(id)) {
                let left = self.problems.iter().filter(|problem| problem.entry == gone.entry);
                self.entries[index].severity = left.map(|problem| problem.finding.code.severity()).max();
            }
        }
    }

    /// Errors and then warnings, each in the order of the text.
    pub fn by_severity(&self) -> impl Iterator<Item = &Problem> {
        let those = |is_error| self.problems.iter().filter(move |problem| problem.is_error() == is_error);
        those(true).chain(those(false))
    }

    /// The listed problems that start inside `span`.
    pub fn within(&self, span: &Range<usize>) -> &[Problem] {
        let before = |offset| self.problems.partition_point(|problem| problem.span().start < offset);
        &self.problems[before(span.start)..before(span.end)]
    }

    pub fn warnings(&self) -> usize {
        self.warnings
    }

    pub fn unlisted(&self) -> usize {
        self.errors + self.warnings - self.problems.len()
    }

    /// The worst problem of the entry at `index`, listed or not.
    pub fn severity_of(&self, index: usize) -> Option<Severity> {
        self.entries.get(index)?.severity
    }

    /// How a task on the entry at `index` ends, at each effort.
    pub fn arrivals_of(&self, index: usize) -> Option<[Arrival; 5]> {
        self.entries.get(index)?.arrivals
    }
}
