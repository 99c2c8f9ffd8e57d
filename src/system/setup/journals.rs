//! Which journals a review goes by.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{LocalEigent, Setup};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::document::Document;
use crate::catalog::plan::{Coverage, Journal, Journals};
use crate::system::applied::Applied;
use crate::system::installation::Configuration;
use crate::system::journal::{self, JournalError, NamedJournals};
use crate::system::paths;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Basis, Catalog, Release, Rules};

/// What this machine's Eigent has to do with the catalog.
#[derive(Clone)]
pub(super) enum LocalUse {
    None,
    /// It reads the file itself.
    Direct,
    /// It reads Modelcap's copy, which is made from the file. `team` is the file as it was last taken.
    Source {
        team: Catalog,
        copy: Catalog,
    },
}

impl Setup {
    /// Reads the `named` journals, or else the project's, and this machine's own if its catalog comes from this file.
    pub fn with_journals(mut self, named: &[PathBuf]) -> Self {
        let is_by_use = self.project.rolls_out_by_use;
        let paths = if named.is_empty() { &self.project.journals } else { named };
        let NamedJournals { mut journals, mut faults, mut unreadable } = journal::read_all(paths);
        if is_by_use && paths == self.project.journals {
            // They only show progress, so the review can do without them.
            unreadable.append(&mut faults);
        }

        let eigent = self.local.home.configuration(&self.local.installation);
        self.use_here = self.find_use_here(&eigent);
        // This machine's own is never out of date, even where somebody has named it.
        let own_path = paths::real(&eigent.journal);
        let is_own = |journal: &Journal| journal.laptop.is_none() && paths::real(&journal.path) == own_path;
        let is_own_named = journals.iter().any(is_own);
        let speaks_for_all = is_own_named || journals.iter().any(Journal::is_usable);
        journals.retain(|journal| !is_own(journal));
        if (self.is_used_here() || is_own_named)
            && let Some(mut own) = self.read_own_journal(&eigent.journal, self.local.installation.release())
        {
            own.reads_file_directly = self.is_read_here();
            if !is_own_named {
                // This machine's report may be among the team's, and a task counts once.
                let counted = journals
                    .iter()
                    .filter(|journal| journal.is_usable() && (!is_by_use || journal.reads_file_directly));
                let reported: HashSet<_> = counted
                    .flat_map(|journal| &journal.runs)
                    .map(|run| (&run.id, &run.pinned))
                    .collect();
                own.runs.retain(|run| {
                    !reported.contains(&(&run.id, &run.pinned)) && !self.rests_on_another_layer(run)
                });
            }
            journals.push(own);
        }

        if !self.own_tasks.is_empty() && !is_by_use {
            journals.push(Journal::live(eigent.journal, self.own_tasks.clone()));
        }

        let coverage = if is_by_use {
            Coverage::ByUse
        } else if speaks_for_all || !self.is_shared() {
            Coverage::Everybody
        } else {
            Coverage::ThisMachine
        };
        self.journals =
            Journals::new(journals, unreadable.iter().map(ErrorMessage::to_sentence).collect(), coverage);
        self.gaps.journals = faults;
        self.add_machines_releases();
        self
    }

    /// With tasks that History has traced to this file. It goes on with [`Self::with_journals`].
    pub fn with_own_tasks(&self, runs: &[Arc<Task>]) -> Self {
        Self { own_tasks: runs.to_vec(), ..self.clone() }
    }

    fn find_use_here(&self, eigent: &Configuration) -> LocalUse {
        let (Some(catalog), home) = (&self.catalog, &self.local.home) else { return LocalUse::None };
        if eigent.uses(catalog) {
            return LocalUse::Direct;
        }
        let as_source = || {
            let applied = Applied::read(home).ok()?;
            let layers = applied.layers()?;
            if !layers.source.as_ref()?.is_file(catalog) {
                return None;
            }
            let (team, copy) = (Document::new(layers.team.as_ref()?), Document::new(applied.written()?));
            Some(LocalUse::Source { team: team.preview(), copy: copy.preview() })
        };
        if eigent.uses(&home.copy_path()) { as_source().unwrap_or(LocalUse::None) } else { LocalUse::None }
    }

    /// Whether a task resumes here thanks to a personal, built-in or waiting entry, which no edit to the file touches.
    fn rests_on_another_layer(&self, run: &Task) -> bool {
        let LocalUse::Source { team, copy } = &self.use_here else { return false };
        let rules = self.local.own_rules();
        run.may_resume(copy, &rules) && !run.may_resume(team, &rules)
    }

    /// For putting a catalog into effect there, where only that machine's release and tasks count.
    pub fn for_machine(mut self, local: &LocalEigent) -> Self {
        self.local = Arc::new(local.clone());
        self.rules = local.own_rules();
        self.releases = vec![self.rules.clone()];
        let eigent = local.home.configuration(&local.installation);
        let own = self.read_own_journal(&eigent.journal, Some(self.rules.release()));
        self.journals = Journals::new(Vec::from_iter(own), Vec::new(), Coverage::Everybody);
        self
    }

    /// For a caller that knows which of the tasks a change can affect.
    pub fn narrowed_to(&self, runs: &[Arc<Task>]) -> Self {
        Self { journals: self.journals.narrowed_to(runs), ..self.clone() }
    }

    pub fn journals(&self) -> &Journals {
        &self.journals
    }

    /// Whether this machine's Eigent reads this very file.
    pub fn is_read_here(&self) -> bool {
        matches!(self.use_here, LocalUse::Direct)
    }

    /// Whether this machine's catalog is this file, or is made from it.
    pub fn is_used_here(&self) -> bool {
        !matches!(self.use_here, LocalUse::None)
    }

    /// Why this machine's own journal is missing from the review, as a sentence.
    pub fn unread_own_journal(&self) -> Option<Shown> {
        self.gaps.own_journal.as_ref().map(ErrorMessage::to_sentence)
    }

    fn read_own_journal(&mut self, path: &Path, release: Option<Release>) -> Option<Journal> {
        let runs = match journal::read(path) {
            Ok(runs) => runs,
            // Eigent makes it with the first task.
            Err(JournalError::Missing) => Vec::new(),
            Err(error) => {
                self.gaps.own_journal = Some(format!("This machine's journal can't be read: {error}").into());
                return None;
            }
        };
        let on_release = |run: Arc<Task>| Arc::new(Task { release, ..Arc::unwrap_or_clone(run) });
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
        let own = if self.is_used_here() { self.local.installation.release() } else { None };
        let laptops = self.journals.usable().filter_map(|journal| journal.laptop.as_ref()?.release);
        for release in laptops.chain(own) {
            if self.releases.iter().all(|known| known.release() != release) {
                self.releases.push(Rules::of(release).known_by(Basis::Installed));
            }
        }
    }
}
