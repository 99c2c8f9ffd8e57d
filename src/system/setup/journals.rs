//! Decides whose interrupted tasks count when a change to the catalog is reviewed, and reads them into a
//! [`Setup`].
//!
//! A *journal* lists one machine's interrupted tasks, which the change could keep from resuming. They come
//! from three sources:
//!
//! - *Named* journals: databases or reports whose paths the user or the team's `modelcap.toml` gives.
//! - The *local* journal: Eigent's database on this machine.
//! - *Traced* tasks: local ones that started under a version in this file's git history.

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
    /// Reads the journals at `named_paths`, or the project's if that list is empty, and this machine's own.
    /// The releases of Eigent on all those machines then count as in use.
    pub fn with_journals(mut self, named_paths: &[PathBuf]) -> Self {
        // Eigent's `.env` files say which catalog it reads, and where the local journal is.
        let configuration = self.local.home.configuration(&self.local.installation);
        self.local_use = self.find_local_use(&configuration);

        // A named database is read as a copy, which may be out of date. If the local one was named, it is
        // taken out here and read again as the live one.
        let named = self.read_named_journals(named_paths);
        let mut journals = named.journals;
        let is_local_named = remove_database_at(&mut journals, &configuration.journal);

        // The coverage says whether the journals stand for everybody, or only for this machine.
        let has_usable_named_journal = is_local_named || journals.iter().any(Journal::is_usable);
        let coverage = self.coverage_of_journals(has_usable_named_journal);

        let local_journal = if is_local_named {
            self.whole_local_journal(&configuration.journal)
        } else if self.is_used_here() {
            self.local_journal_of_affected_tasks(&configuration.journal, &journals, coverage)
        } else {
            None
        };
        journals.extend(local_journal);
        journals.extend(self.journal_of_traced_tasks(configuration.journal));

        let unreadable_files = named.non_fatal_errors.iter().map(ErrorMessage::to_sentence).collect();
        self.journals = Journals::new(journals, unreadable_files, coverage);
        self.missing.journals = named.fatal_errors;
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
    pub fn local_journal_error(&self) -> Option<Shown> {
        self.missing.local_journal.as_ref().map(ErrorMessage::to_sentence)
    }
}
