//! Which journals a review goes by.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Setup;
use crate::base::text::sentence;
use crate::catalog::plan::{Coverage, Journal, Journals};
use crate::system::journal::{self, JournalError, NamedJournals};
use crate::system::paths;
use crate::upstream::eigent::resume::Run;
use crate::upstream::eigent::{Basis, Release, Rules};

impl Setup {
    /// Reads the `named` journals, or else the project's, and this machine's own if its Eigent uses this very file.
    pub fn with_journals(mut self, named: &[PathBuf]) -> Self {
        let named = if named.is_empty() { &self.project.journals } else { named };
        let NamedJournals { mut journals, faults, unreadable } = journal::read_all(named);
        let eigent = self.local.home.configuration(&self.local.installation);
        self.is_used_here = self.catalog.as_ref().is_some_and(|catalog| eigent.uses(catalog));

        // This machine's own is never out of date, even where somebody has named it.
        let own_path = paths::real(&eigent.journal);
        let is_own = |journal: &Journal| journal.laptop.is_none() && paths::real(&journal.path) == own_path;
        let is_own_named = journals.iter().any(is_own);
        let speaks_for_all = is_own_named || journals.iter().any(|journal| !journal.is_ignored());
        journals.retain(|journal| !is_own(journal));
        if self.is_used_here || is_own_named {
            journals.extend(self.read_own_journal(&eigent.journal, self.local.installation.release()));
        }

        let coverage =
            if speaks_for_all || !self.is_shared() { Coverage::Everybody } else { Coverage::ThisMachine };
        self.journals = Journals::new(journals, unreadable.iter().map(sentence).collect(), coverage);
        self.gaps.journals = faults;
        self.add_machines_releases();
        self
    }

    /// For putting the catalog into effect here, where only this machine's release and tasks count.
    pub fn for_this_machine(mut self) -> Self {
        self.rules = self.local.own_rules();
        self.releases = vec![self.rules.clone()];
        let eigent = self.local.home.configuration(&self.local.installation);
        let own = self.read_own_journal(&eigent.journal, Some(self.rules.release()));
        self.journals = Journals::new(Vec::from_iter(own), Vec::new(), Coverage::Everybody);
        self
    }

    /// For a caller that knows which of the tasks a change can affect.
    pub fn narrowed_to(&self, runs: &[Arc<Run>]) -> Self {
        Self { journals: self.journals.narrowed_to(runs), ..self.clone() }
    }

    pub fn journals(&self) -> &Journals {
        &self.journals
    }

    /// Whether this machine's Eigent reads this very file.
    pub fn is_used_here(&self) -> bool {
        self.is_used_here
    }

    /// Why this machine's own journal is missing from the review, as a sentence.
    pub fn unread_own_journal(&self) -> Option<String> {
        self.gaps.own_journal.as_ref().map(sentence)
    }

    fn read_own_journal(&mut self, path: &Path, release: Option<Release>) -> Option<Journal> {
        let runs = match journal::read(path) {
            Ok(runs) => runs,
            // Eigent makes it with the first task.
            Err(JournalError::Missing) => Vec::new(),
            Err(error) => {
                self.gaps.own_journal = Some(format!("This machine's journal cannot be read: {error}"));
                return None;
            }
        };
        let on_release = |run: Arc<Run>| Arc::new(Run { release, ..Arc::unwrap_or_clone(run) });
        Some(Journal::live(path.to_owned(), runs.into_iter().map(on_release).collect()))
    }

    /// Whether other machines may get this catalog.
    fn is_shared(&self) -> bool {
        let is_in_repository = |catalog: &PathBuf| {
            let file = paths::real(&std::path::absolute(catalog).unwrap_or_default());
            paths::steps_to_repository(file.parent().unwrap_or(&file)).is_some()
        };
        self.project.file.is_some() || self.catalog.as_ref().is_none_or(is_in_repository)
    }

    /// The releases of the machines that use the catalog count as in use.
    fn add_machines_releases(&mut self) {
        let own = self.local.installation.release().filter(|_| self.is_used_here);
        let laptops = self.journals.counted().filter_map(|journal| journal.laptop.as_ref()?.release);
        for release in laptops.chain(own) {
            if self.releases.iter().all(|known| known.release() != release) {
                self.releases.push(Rules::of(release).known_by(Basis::Installed));
            }
        }
    }
}
