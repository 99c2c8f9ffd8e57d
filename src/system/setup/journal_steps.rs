//! Reads a team's *journals*, which list each machine's interrupted tasks, and draws conclusions from them:
//! whose tasks they stand for, and which releases of Eigent are in use.
//!
//! The *project* is the team's `modelcap.toml`. A team that *rolls out by use* gives each machine the catalog
//! through `modelcap use`. That command guards the machine's tasks itself, by holding back any change that
//! would block one.

use std::path::{Path, PathBuf};

use super::Setup;
use crate::catalog::plan::{Coverage, Journal};
use crate::system::journal::{self, NamedJournals};
use crate::system::paths;
use crate::upstream::eigent::{Basis, Release, Rules};

impl Setup {
    /// Reads the journals at `named_paths`, or at the paths that the project names if that list is empty.
    pub(super) fn read_named_journals(&self, named_paths: &[PathBuf]) -> NamedJournals {
        let paths = if named_paths.is_empty() { &self.project.journals } else { named_paths };
        let mut named = journal::read_named(paths);

        // Where `modelcap use` guards each machine's tasks, the project's journals only show the rollout's
        // progress. The review can do without them, so their errors become non-fatal.
        if self.project.rolls_out_by_use && paths == self.project.journals {
            named.non_fatal_errors.append(&mut named.fatal_errors);
        }
        named
    }

    /// This machine's tasks that git history has *traced* to a version of this file, as a journal. `None` if
    /// there are none, or if `modelcap use` guards them.
    pub(super) fn journal_of_traced_tasks(&self, path: PathBuf) -> Option<Journal> {
        if self.traced_tasks.is_empty() || self.project.rolls_out_by_use {
            return None;
        }
        Some(Journal::live(path, self.traced_tasks.clone()))
    }

    /// Whose tasks the journals stand for.
    pub(super) fn coverage_of_journals(&self, has_usable_named_journal: bool) -> Coverage {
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
    pub(super) fn add_releases_of_machines(&mut self) {
        let mut releases: Vec<Release> = self
            .journals
            .usable()
            // A report says which release its laptop runs. A plain database doesn't.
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
pub(super) fn remove_database_at(journals: &mut Vec<Journal>, path: &Path) -> bool {
    let real_path = paths::real(path);
    let count_before = journals.len();
    journals.retain(|journal| {
        // Only a report describes the machine that it comes from.
        let is_report = journal.laptop.is_some();
        is_report || paths::real(&journal.path) != real_path
    });
    journals.len() < count_before
}
