//! Reads the [`DeployedState`] on a worker thread, and reads it again whenever one of its sources changes.
//! That state is what is in use today, which edits to the open file are judged against.
//!
//! The sources are many small files in many folders, such as `modelcap.toml`, git's references and Eigent's
//! databases of tasks. So a poller compares their fingerprints (size, time and so on) every second or so.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::deployment::{DeployedState, SetupChoices};
use crate::base::text::now;
use crate::system::git::{self, RepositoryState};
use crate::system::installation::EigentHome;
use crate::system::journal;
use crate::system::project::{OtherVersion, Project};
use crate::system::setup::{LocalEigent, Setup};
use crate::system::watch::{Poller, fingerprints};
use crate::tools::apply::ApplyRequest;
use crate::window::state::jobs::{Job, Jobs};

const SECONDS_IN_AN_HOUR: f64 = 3600.0;

#[derive(Default)]
pub struct DeploymentFollower {
    /// The choices that the last reading was started for.
    choices: Option<SetupChoices>,
    reading: Option<Job<(DeployedState, Poller)>>,
    /// Only held, since dropping it stops the watching.
    _poller: Option<Poller>,
    /// Set from the poller's thread.
    is_outdated: Arc<AtomicBool>,
}

impl DeploymentFollower {
    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Ordering::Relaxed)
    }

    /// Call this before every frame. Returns what is deployed each time that it has been read anew.
    pub fn poll(&mut self, choices: SetupChoices, home: &EigentHome, jobs: &Jobs) -> Option<DeployedState> {
        if self.is_outdated() || self.choices.as_ref() != Some(&choices) {
            self.start_reading(choices, home.clone(), jobs);
        }
        let (deployed, poller) = Job::finish(&mut self.reading)?;
        self._poller = Some(poller);
        Some(deployed)
    }

    fn start_reading(&mut self, choices: SetupChoices, home: EigentHome, jobs: &Jobs) {
        // This also drops the earlier reading and poller, and starts with a new `is_outdated` flag.
        *self = Self { choices: Some(choices.clone()), ..Self::default() };

        let is_outdated = self.is_outdated.clone();
        let wake = jobs.waker();
        let on_change = move || {
            is_outdated.store(true, Ordering::Relaxed);
            wake();
        };
        let no_status_bar_label = "";
        self.reading = Some(jobs.start(no_status_bar_label, move |_| {
            // The snapshot is taken before the reading, which leaves no moment in which a change is missed.
            let sources = Sources::new(&choices, &home);
            let before_reading = sources.snapshot();
            let deployed = DeployedState::read(&choices, &home);
            (deployed, Poller::start(move || sources.snapshot() != before_reading, on_change))
        }));
    }
}

/// Everything that [`DeployedState::read`] depends on.
struct Sources {
    home: EigentHome,
    eigent_folder: Option<PathBuf>,
    /// The team's settings from `modelcap.toml`.
    project: Project,
    /// The files that are listed once, and not for each snapshot. The list can change only if a file in it
    /// changes, and then the sources are made anew.
    fixed_files: Vec<PathBuf>,
    /// The team's file that this machine's catalog is made from.
    applied_source: Option<PathBuf>,
}

impl Sources {
    fn new(choices: &SetupChoices, home: &EigentHome) -> Self {
        // A `modelcap.toml` that can't be read names nothing to watch. `DeployedState::read` reports the error.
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
    fn snapshot(&self) -> impl PartialEq + Send + use<> {
        let installation = self.home.find_installation(self.eigent_folder.as_deref());
        let configuration = self.home.configuration(&installation);

        let mut files: Vec<_> = configuration.catalog_files().collect();
        // There are no catalog files if Eigent reads its built-in catalog.
        let may_read_own_catalog = !files.is_empty();
        if may_read_own_catalog {
            // A change to this machine's catalog may be waiting for a task to finish, which the journal
            // shows.
            files.extend(journal::database_and_log(&configuration.journal));
            // The record says what Modelcap made this machine's catalog from.
            files.push(self.home.record_path());
            files.extend(self.applied_source.clone());
        }
        // The project's patterns are matched each time, since they may come to match other files.
        files.extend(self.project.inventory_files().unwrap_or_default());

        // Journals stop counting as they age, so everything is read again once an hour.
        let hour = (now() / SECONDS_IN_AN_HOUR) as u64;
        let chosen_release = None;
        let installed_rules = installation.rules(chosen_release);
        (fingerprints(&self.fixed_files), fingerprints(&files), installed_rules, hour)
    }
}

fn fixed_files(choices: &SetupChoices, project: &Project) -> Vec<PathBuf> {
    let mut files = Vec::new();
    if let Some(path) = &choices.path {
        // These are all the places where the catalog's `modelcap.toml` may be.
        files.extend(Project::candidates(path));
        let is_in_repository = matches!(
            git::repository_state(path),
            Ok(RepositoryState::NoCommits | RepositoryState::HasCommits)
        );
        if is_in_repository {
            // One of these changes whenever a git revision comes to mean another commit.
            files.extend(git::reference_paths(path));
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
