//! Tells whether the `DeployedState` has to be read again, by taking snapshots of the files that it comes
//! from. That state is what the open file's edits are judged against: the catalog in use today, the team's
//! settings and Eigent's tasks.
//!
//! A snapshot holds each file's fingerprint (size, time and so on), so it is cheap enough to take every
//! second or so. For example, when Eigent records a task in its *journal*, the database of its tasks, that
//! file's fingerprint changes, and the next snapshot differs from the last.
//!
//! To watch a new file, add it to `fixed_files` if the user's choices or `modelcap.toml` give its path. If
//! its path has to be looked up again each time, add it in `Sources::snapshot`.

use std::path::{Path, PathBuf};

use super::deployed::SetupChoices;
use crate::base::text::now;
use crate::system::git::{self, RepositoryState};
use crate::system::installation::{Configuration, EigentHome};
use crate::system::journal;
use crate::system::project::{OtherVersion, Project};
use crate::system::setup::{LocalEigent, Setup};
use crate::system::watch::fingerprints;
use crate::tools::apply::ApplyRequest;

const SECONDS_IN_AN_HOUR: f64 = 3600.0;

/// Everything that `DeployedState::read` depends on.
pub(super) struct Sources {
    home: EigentHome,
    /// The folder of Eigent's installation, if the user has chosen one.
    eigent_folder: Option<PathBuf>,
    /// The team's settings from `modelcap.toml`.
    project: Project,
    /// The files whose paths are worked out only once, though every snapshot takes their fingerprints. If
    /// `modelcap.toml` comes to name others, its own fingerprint changes, and the reading that follows makes
    /// new `Sources`.
    fixed_files: Vec<PathBuf>,
    /// The team's file that this machine's catalog is made from.
    applied_source: Option<PathBuf>,
}

impl Sources {
    pub fn new(choices: &SetupChoices, home: &EigentHome) -> Self {
        // An unreadable `modelcap.toml` names nothing to watch. `DeployedState::read` reports the error.
        let project = choices
            .path
            .as_deref()
            .and_then(|path| Setup::read_project(path).ok())
            .unwrap_or_default();
        let chosen_rules = None;
        let local = LocalEigent::find(home.clone(), choices.eigent_folder.as_deref(), chosen_rules);
        Self {
            home: home.clone(),
            eigent_folder: choices.eigent_folder.clone(),
            fixed_files: fixed_files(choices, &project),
            applied_source: ApplyRequest::source_file(&local).ok().flatten(),
            project,
        }
    }

    /// The sources as they are now. Two snapshots differ if a source has changed between them.
    pub fn snapshot(&self) -> impl PartialEq + Send + use<> {
        let installation = self.home.find_installation(self.eigent_folder.as_deref());
        let configuration = self.home.configuration(&installation);

        let mut files = self.files_of_machines_catalog(&configuration);

        // Inventories are lists of deployments. The project names them by patterns, which may come to match
        // other files.
        files.extend(self.project.inventory_files().unwrap_or_default());

        // A journal that is too old is no longer taken into account. It can grow old without any file
        // changing, so the hour is part of the snapshot, and everything is read again once an hour.
        let hour = (now() / SECONDS_IN_AN_HOUR) as u64;
        let chosen_release = None;
        let installed_rules = installation.rules(chosen_release);
        (fingerprints(&self.fixed_files), fingerprints(&files), installed_rules, hour)
    }

    /// The catalog that this machine's Eigent reads, and the files that decide what goes into it.
    fn files_of_machines_catalog(&self, configuration: &Configuration) -> Vec<PathBuf> {
        let mut files: Vec<_> = configuration.catalog_files().collect();
        let reads_built_in_catalog = files.is_empty();
        if reads_built_in_catalog {
            return files;
        }

        // `modelcap use` makes the catalog from the team's file, and notes that in its record.
        files.extend(self.applied_source.clone());
        files.push(self.home.record_path());
        // It holds a change back until the journal shows that the tasks which need the old entry have
        // finished.
        files.extend(journal::database_and_log(&configuration.journal));
        files
    }
}

/// The sources that the user's choices and the team's `modelcap.toml` name.
fn fixed_files(choices: &SetupChoices, project: &Project) -> Vec<PathBuf> {
    let mut files = Vec::new();
    if let Some(catalog) = &choices.path {
        // These are all the places where the catalog's `modelcap.toml` may be.
        files.extend(Project::candidates(catalog));
        if is_in_repository(catalog) {
            // One of these changes whenever a git revision comes to mean another commit.
            files.extend(git::reference_paths(catalog));
        }
    }
    for journal in choices.journals.iter().chain(&project.journals) {
        files.extend(journal::database_and_log(journal));
    }
    // This file lists the breaking changes that the team has agreed to.
    if let Some(accepted) = &project.accepted {
        files.push(accepted.clone());
    }
    // A baseline is the version of the catalog that edits are compared with.
    for baseline in [&choices.baseline, &project.deployed] {
        if let Some(OtherVersion::File(path)) = baseline {
            files.push(path.clone());
        }
    }
    files
}

fn is_in_repository(path: &Path) -> bool {
    matches!(git::repository_state(path), Ok(RepositoryState::NoCommits | RepositoryState::HasCommits))
}
