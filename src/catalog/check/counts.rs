//! Counting problems. A file can have millions, so a report counts them all but lists only [`MAX_LISTED`].

use super::finding::Finding;
use super::report::MAX_LISTED;
use crate::base::report::Severity;

/// The number of problems in one entry, in several, or in a whole file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProblemCounts {
    pub errors: usize,
    pub warnings: usize,
    /// The number of entries that Eigent accepts, and on which every task then fails.
    pub failing_entries: usize,
}

impl ProblemCounts {
    /// Counts the errors and the warnings. Findings don't tell `failing_entries`, so that stays at 0.
    pub fn of(findings: &[Finding]) -> Self {
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        Self { errors, warnings: findings.len() - errors, failing_entries: 0 }
    }

    pub fn add(&mut self, other: Self) {
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.failing_entries += other.failing_entries;
    }

    /// Whether any of the `next` problems can still be listed after these. An error takes a warning's place
    /// in a full list, so only other errors can crowd it out.
    pub fn has_room_for(self, next: Self) -> bool {
        let has_room_for_error = self.errors < MAX_LISTED;
        let has_room_for_warning = self.errors + self.warnings < MAX_LISTED;
        (next.errors > 0 && has_room_for_error) || (next.warnings > 0 && has_room_for_warning)
    }

    /// The severity of the worst problem, or `None` if there is no problem.
    pub fn worst_severity(self) -> Option<Severity> {
        if self.errors > 0 {
            Some(Severity::Error)
        } else if self.warnings > 0 {
            Some(Severity::Warning)
        } else {
            None
        }
    }
}
