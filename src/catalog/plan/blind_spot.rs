//! Tells whether there may be interrupted tasks that Modelcap doesn't know of.
//!
//! It learns of them from *journals*. A journal is a machine's database of tasks, or a report on them. If no
//! task can be missing from those, a change that blocks none of the listed tasks is safe. Otherwise there is
//! a *blind spot*. For example, a laptop's report from last week lacks the tasks that were interrupted since.
//!
//! | A journal is | If                                                                           |
//! | ------------ | ---------------------------------------------------------------------------- |
//! | *outdated*   | it is over a day old                                                         |
//! | *ignored*    | it is over 30 days old                                                       |
//! | *guarded*    | its team relies on `modelcap use`, which puts off changes that block a task  |
//! | *counted*    | it is neither ignored nor guarded, and its machine has Eigent                |

use super::coverage::Coverage;
use super::journal::Journal;
use super::journals::Journals;

/// Why there may be interrupted tasks that no journal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlindSpot {
    /// A journal or report can't be read.
    Unreadable,
    /// There is no journal or report at all.
    NoJournal,
    /// A journal or report is over a day old.
    Outdated,
    /// No report is from a machine that has Eigent.
    NoEigent,
    /// Only this machine's journal was read, and others may use the catalog too.
    OnlyThisMachine,
    /// Some tasks are stored in a layout that Modelcap can't read.
    Unjudged { task_count: usize },
}

impl Journals {
    /// Why a change might affect tasks that these journals don't show. `None` if they rule that out. If
    /// there are several reasons, the first one below is given.
    pub(super) fn blind_spot(&self) -> Option<BlindSpot> {
        // A team that relies on `modelcap use` can do without journals. But one of its machines may still
        // read the file directly, and that one's journal is counted.
        let needs_journals = self.coverage != Coverage::GuardedByUse;

        let is_needed_file_unreadable = needs_journals && !self.unreadable.is_empty();
        if is_needed_file_unreadable || self.counted().any(Journal::lacks_tasks) {
            return Some(BlindSpot::Unreadable);
        }
        if needs_journals && !self.has_counted() {
            return Some(self.why_none_counts());
        }
        if self.counted().any(Journal::is_outdated) {
            return Some(BlindSpot::Outdated);
        }
        if self.coverage == Coverage::ThisMachine {
            return Some(BlindSpot::OnlyThisMachine);
        }
        if self.unjudged_count > 0 {
            return Some(BlindSpot::Unjudged { task_count: self.unjudged_count });
        }
        None
    }

    /// The blind spot of a team that needs journals and has none that counts.
    fn why_none_counts(&self) -> BlindSpot {
        if self.all.is_empty() {
            BlindSpot::NoJournal
        } else if self.all.iter().any(Journal::is_ignored) {
            // An ignored journal is outdated too, and a newer one would help.
            BlindSpot::Outdated
        } else {
            BlindSpot::NoEigent
        }
    }
}
