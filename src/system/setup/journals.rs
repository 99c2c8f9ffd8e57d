//! Decides whose interrupted tasks count when a change to the catalog is reviewed, and reads them into a
//! [`Setup`].
//!
//! A *journal* lists one machine's interrupted tasks, which the change could keep from resuming. The *local*
//! journal is Eigent's database on this machine. A *named* one is a database or a report of `modelcap doctor`
//! whose path the user or the team's `modelcap.toml` gives.
//!
//! For example, with `journals = ["reports/"]` the tasks in each report in that folder count. So do this
//! machine's own, if its Eigent uses the catalog. The single steps are in `journal_steps`.

use std::path::PathBuf;
use std::sync::Arc;

use super::Setup;
use super::journal_steps::remove_database_at;
use super::local::LocalEigent;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::plan::{Coverage, Journal, Journals};
use crate::upstream::eigent::resume::Task;

impl Setup {
    /// Reads the journals at `named_paths`, or the project's if that list is empty.
    ///
    /// The local journal is read too, if this machine's catalog comes from this setup's file.
    pub fn with_journals(mut self, named_paths: &[PathBuf]) -> Self {
        let named = self.read_named_journals(named_paths);
        // Eigent's `.env` files say which catalog it reads, and where the local journal is.
        let configuration = self.local.home.configuration(&self.local.installation);
        self.local_use = self.find_local_use(&configuration);

        let mut journals = named.journals;
        // A named database is read as a copy, which may be out of date. The local one never is, so if it was
        // named, it is taken out here and read again as the live one.
        let is_local_named = remove_database_at(&mut journals, &configuration.journal);
        let has_usable_named_journal = is_local_named || journals.iter().any(Journal::is_usable);

        if is_local_named {
            journals.extend(self.whole_local_journal(&configuration.journal));
        } else if self.is_used_here() {
            // Only the tasks that this file can affect, and that no named journal has already.
            let local_journal = self.local_journal_beside(&configuration.journal, &journals);
            journals.extend(local_journal);
        }
        journals.extend(self.journal_of_traced_tasks(configuration.journal));

        let coverage = self.coverage_of_journals(has_usable_named_journal);
        // One unreadable file in a folder holds up only the changes that could block a task. If a named path
        // can't be read at all, that is an error.
        let unreadable_files = named.other_errors.iter().map(ErrorMessage::to_sentence).collect();
        self.journals = Journals::new(journals, unreadable_files, coverage);
        self.missing.journals = named.named_path_errors;
        self.add_releases_of_machines();
        self
    }

    /// Adds *traced* tasks: those on this machine that started under a version in this file's git history.
    /// They count even if Eigent now reads another file. Call [`Self::with_journals`] afterwards to make them
    /// count.
    pub fn with_traced_tasks(&self, tasks: &[Arc<Task>]) -> Self {
        Self { traced_tasks: tasks.to_vec(), ..self.clone() }
    }

    /// Prepares for putting the catalog into effect on one machine, where only its release and
    /// its tasks count.
    pub fn for_machine(mut self, local: &LocalEigent) -> Self {
        self.local = Arc::new(local.clone());
        self.rules = local.machine_rules();
        self.releases = vec![self.rules.clone()];

        let configuration = local.home.configuration(&local.installation);
        let journals = match self.read_local_journal(&configuration.journal, Some(self.rules.release())) {
            Some(local_journal) => vec![local_journal],
            None => Vec::new(),
        };
        let unreadable = Vec::new();
        self.journals = Journals::new(journals, unreadable, Coverage::Everybody);
        self
    }

    /// Keeps only these tasks, for a caller that knows which ones a change can affect.
    pub fn narrowed_to(&self, tasks: &[Arc<Task>]) -> Self {
        Self { journals: self.journals.narrowed_to(tasks), ..self.clone() }
    }

    pub fn journals(&self) -> &Journals {
        &self.journals
    }

    /// A sentence that says why the local journal is missing from the review, if it couldn't be read.
    pub fn local_journal_gap(&self) -> Option<Shown> {
        self.missing.local_journal.as_ref().map(ErrorMessage::to_sentence)
    }
}
