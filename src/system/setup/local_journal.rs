//! Reads the *local journal*, which is Eigent's database of tasks on this machine, for a [`Setup`].
//!
//! Its interrupted tasks matter to a catalog if this machine's Eigent reads that file, either directly or
//! through the copy that `modelcap use` makes of it. They also matter if the user names the database.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::Setup;
use crate::catalog::plan::Journal;
use crate::system::journal::{self, JournalError};
use crate::upstream::eigent::Release;

impl Setup {
    /// The local journal with all of its tasks, which run on the installed release of Eigent.
    pub(super) fn whole_local_journal(&mut self, path: &Path) -> Option<Journal> {
        let release = self.local.installation.release();
        let mut local_journal = self.read_local_journal(path, release)?;
        local_journal.reads_file_directly = self.is_read_directly_here();
        Some(local_journal)
    }

    /// The local journal, without the tasks that `other_journals` have too, and without those that no edit to
    /// this file can affect.
    pub(super) fn local_journal_beside(
        &mut self,
        path: &Path,
        other_journals: &[Journal],
    ) -> Option<Journal> {
        let mut local_journal = self.whole_local_journal(path)?;

        // This machine's own report may be among the team's, and a task must count only once.
        let mut counted_already = HashSet::new();
        for journal in other_journals {
            // The tasks of a machine that gets its catalog through `modelcap use` aren't counted at all.
            let is_guarded_by_use = self.project.rolls_out_by_use && !journal.reads_file_directly;
            if journal.is_usable() && !is_guarded_by_use {
                counted_already
                    .extend(journal.interrupted_tasks.iter().map(|task| (&task.id, &task.stored_model)));
            }
        }

        local_journal.interrupted_tasks.retain(|task| {
            // For example, the task is on an entry that the user added to this machine's copy alone.
            let is_unaffected = self.resumes_by_entry_from_elsewhere(task);
            !is_unaffected && !counted_already.contains(&(&task.id, &task.stored_model))
        });
        Some(local_journal)
    }

    /// Reads the local journal, and marks its tasks as running on `release`. If it can't be read, that is
    /// recorded in `self.missing`, and the result is `None`.
    pub(super) fn read_local_journal(&mut self, path: &Path, release: Option<Release>) -> Option<Journal> {
        let mut tasks = match journal::read_tasks(path) {
            Ok(tasks) => tasks,
            // Eigent creates its journal with the first task.
            Err(JournalError::Missing) => Vec::new(),
            Err(error) => {
                let message = format!("This machine's journal can't be read: {error}");
                self.missing.local_journal = Some(message.into());
                return None;
            }
        };
        for task in &mut tasks {
            Arc::make_mut(task).release = release;
        }
        Some(Journal::live(path.to_owned(), tasks))
    }
}
