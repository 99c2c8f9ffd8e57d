//! Reads the *local journal*, which is Eigent's database of tasks on this machine, for a [`Setup`].
//!
//! Its interrupted tasks matter to a catalog if this machine's Eigent reads that file, either directly or
//! through the copy that `modelcap use` makes of it. They also matter if the user names the database.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::Setup;
use crate::catalog::plan::{Coverage, Journal};
use crate::system::journal::{self, JournalError};
use crate::upstream::eigent::Release;
use crate::upstream::eigent::resume::{StoredModel, Task};

impl Setup {
    /// The local journal with all of its tasks, which run on the installed release of Eigent.
    pub(super) fn whole_local_journal(&mut self, path: &Path) -> Option<Journal> {
        let release = self.local.installation.release();
        let mut local_journal = self.read_local_journal(path, release)?;
        local_journal.reads_file_directly = self.is_read_directly_here();
        Some(local_journal)
    }

    /// The local journal, with only the tasks that an edit to this file can affect.
    ///
    /// `other_journals` are the team's reports on their machines' tasks. One may be from this machine, and a
    /// task that it lists is left out here, so that it isn't counted twice.
    pub(super) fn local_journal_of_affected_tasks(
        &mut self,
        path: &Path,
        other_journals: &[Journal],
        coverage: Coverage,
    ) -> Option<Journal> {
        let mut local_journal = self.whole_local_journal(path)?;

        let mut brought_already = HashSet::new();
        for journal in other_journals.iter().filter(|journal| coverage.counts(journal)) {
            brought_already.extend(journal.interrupted_tasks.iter().map(|task| identity(task)));
        }

        local_journal.interrupted_tasks.retain(|task| {
            // For example, the task is on an entry that the user added to this machine's copy alone.
            let is_unaffected = self.resumes_by_entry_from_elsewhere(task);
            !is_unaffected && !brought_already.contains(&identity(task))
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

/// What makes two listed tasks the same. The id isn't enough, since a task may have been resumed under
/// another entry after the report was written.
fn identity(task: &Task) -> (&str, &StoredModel) {
    (&task.id, &task.stored_model)
}
