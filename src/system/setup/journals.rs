//! Decides whose interrupted tasks count when a change to the catalog is reviewed, and reads them into a
//! [`Setup`].
//!
//! A *journal* lists one machine's interrupted tasks, which the change could keep from resuming. The *local*
//! journal is Eigent's database on this machine. A *named* one is a database or a report of `modelcap doctor`
//! whose path the user or the team's `modelcap.toml` gives.
//!
//! For example, with `journals = ["reports/"]` the tasks in each report in that folder count. So do this
//! machine's own, if its Eigent uses the catalog.
//!
//! A team that *rolls out by use* gives each machine the catalog through `modelcap use`. That command guards
//! the machine's tasks itself, by holding back any change that would block one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Setup;
use super::local::LocalEigent;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::plan::{Coverage, Journal, Journals};
use crate::system::journal::{self, NamedJournals};
use crate::system::paths;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Basis, Release, Rules};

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
        // If the local journal is among the named ones, it has been read as a copy, which grows old. It is
        // never out of date, so that copy is dropped, and it is read again below.
        let is_local_named = remove_database_at(&mut journals, &configuration.journal);
        let has_usable_named_journal = is_local_named || journals.iter().any(Journal::is_usable);

        let local_journal = if is_local_named {
            self.whole_local_journal(&configuration.journal)
        } else if self.is_used_here() {
            self.local_journal_beside(&configuration.journal, &journals)
        } else {
            None
        };
        journals.extend(local_journal);
        journals.extend(self.journal_of_traced_tasks(configuration.journal));

        let coverage = self.coverage_of_journals(has_usable_named_journal);
        // A named path that can't be read keeps the change from being called safe. Other errors are only
        // noted.
        let noted_errors = named.other_errors.iter().map(ErrorMessage::to_sentence).collect();
        self.journals = Journals::new(journals, noted_errors, coverage);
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

/// The steps of [`Setup::with_journals`].
impl Setup {
    fn read_named_journals(&self, named_paths: &[PathBuf]) -> NamedJournals {
        let paths = if named_paths.is_empty() { &self.project.journals } else { named_paths };
        let mut named = journal::read_named(paths);

        // Where `modelcap use` guards each machine's tasks, the project's journals only show the rollout's
        // progress. The review can do without them, so an error in one is only noted.
        if self.project.rolls_out_by_use && paths == self.project.journals {
            named.other_errors.append(&mut named.named_path_errors);
        }
        named
    }

    /// The tasks from [`Self::with_traced_tasks`] as a journal. `None` if there are none, or if
    /// `modelcap use` guards them.
    fn journal_of_traced_tasks(&self, path: PathBuf) -> Option<Journal> {
        if self.traced_tasks.is_empty() || self.project.rolls_out_by_use {
            return None;
        }
        Some(Journal::live(path, self.traced_tasks.clone()))
    }

    /// Whose tasks the journals stand for.
    fn coverage_of_journals(&self, has_usable_named_journal: bool) -> Coverage {
        if self.project.rolls_out_by_use {
            Coverage::GuardedByUse
        } else if has_usable_named_journal || !self.may_be_shared() {
            Coverage::Everybody
        } else {
            Coverage::ThisMachine
        }
    }

    /// Whether other machines may get this catalog: it has a project file, is in git, or has no path yet.
    fn may_be_shared(&self) -> bool {
        if self.project.file.is_some() {
            return true;
        }
        let Some(catalog) = &self.catalog else {
            return true;
        };
        let file = paths::real(&std::path::absolute(catalog).unwrap_or_default());
        paths::steps_to_repository(file.parent().unwrap_or(&file)).is_some()
    }

    /// Adds the release of each machine that uses the catalog to the releases in use.
    fn add_releases_of_machines(&mut self) {
        let mut releases: Vec<Release> = self
            .journals
            .usable()
            .filter_map(|journal| journal.laptop.as_ref()?.release)
            .collect();
        if self.is_used_here()
            && let Some(installed) = self.local.installation.release()
        {
            releases.push(installed);
        }

        for release in releases {
            if !self.releases.iter().any(|rules| rules.release() == release) {
                self.releases.push(Rules::of(release).with_basis(Basis::Installed));
            }
        }
    }
}

/// Removes the journals that were read from the database at `path`, and returns whether there were any.
fn remove_database_at(journals: &mut Vec<Journal>, path: &Path) -> bool {
    let real_path = paths::real(path);
    let count_before = journals.len();
    journals.retain(|journal| {
        // Only a report describes the machine that it comes from.
        let is_report = journal.laptop.is_some();
        is_report || paths::real(&journal.path) != real_path
    });
    journals.len() < count_before
}
