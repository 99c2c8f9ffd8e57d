//! Whose tasks a set of *journals* stands for. A journal lists the interrupted tasks of one machine.
//!
//! A machine is *guarded* if it gets its catalog through `modelcap use`, which holds a change back until that
//! machine's tasks have finished.

use super::journal::Journal;

/// Whose tasks a set of journals stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// They stand for everybody who uses the catalog.
    #[default]
    Everybody,
    /// They stand only for this machine, and others may use the catalog too.
    ThisMachine,
    /// `modelcap use` guards each machine's tasks, so only a machine that reads the file directly counts.
    GuardedByUse,
}

impl Coverage {
    /// Whether a change is judged by this journal's tasks.
    pub fn counts(self, journal: &Journal) -> bool {
        journal.is_usable() && !self.is_guarded(journal)
    }

    /// Whether this journal's machine gets its catalog through `modelcap use`.
    pub(super) fn is_guarded(self, journal: &Journal) -> bool {
        self == Self::GuardedByUse && !journal.reads_file_directly
    }
}
