//! Finding what is deployed of the open file, and following it as it changes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::text::now;
use crate::catalog::check::Checked;
use crate::catalog::plan::Version;
use crate::system::deployed::in_use;
use crate::system::installation::EigentHome;
use crate::system::project::{OtherVersion, Project};
use crate::system::setup::{FoundBaseline, LocalEigent, Setup};
use crate::system::watch::{Poller, fingerprints};
use crate::system::{git, journal};
use crate::tools::apply::ApplyRequest;
use crate::tools::doctor::Following;
use crate::upstream::eigent::{Release, Rules};
use crate::upstream::models::Models;
use crate::window::state::Stamp;
use crate::window::state::jobs::{Job, Jobs};

/// The open file, and the baseline, journals and release that the user chose.
#[derive(Clone, PartialEq)]
pub struct SetupChoices {
    pub path: Option<PathBuf>,
    pub is_catalog: bool,
    /// `None` leaves it to the project, git and this machine.
    pub baseline: Option<OtherVersion>,
    pub journals: Vec<PathBuf>,
    pub release: Option<Release>,
    pub eigent_folder: Option<PathBuf>,
}

/// What is deployed, as far as it lies outside the session.
#[derive(Clone)]
pub struct Deployment {
    pub setup: Setup,
    pub baseline: FoundBaseline,
    /// The catalogs that this machine may be using, whatever file is open. Empty if it has no Eigent.
    pub in_use: Vec<Arc<Version>>,
    /// How this machine stands to its source, whatever file is open.
    pub following: Arc<Following>,
    /// Those that the project names. The setup has a gap if they can't be found.
    pub inventory_files: Vec<PathBuf>,
    /// The file is in a git repository, or has a project file.
    pub is_shared: bool,
    pub is_pending: bool,
    pub stamp: Stamp,
}

/// What this machine uses, as seen from the open file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UseHere {
    NoEigent,
    This,
    /// The open file before its unsaved edits.
    AsSaved,
    /// The machine has taken the open file, but for changes that wait.
    Partly,
    BuiltIn,
    Another,
    /// A catalog that Eigent refuses or cannot read.
    Broken,
}

impl UseHere {
    pub fn of(found: &Deployment, now: &Checked, on_disk: &Checked) -> Self {
        let following = &found.following;
        let is_taken = |ours: &Checked| {
            let team = following
                .team
                .as_ref()
                .filter(|_| !ours.is_override && !following.is_copy_edited);
            team.zip(ours.accepted()).is_some_and(|(team, ours)| team.has_digests_of(ours))
        };
        let all_have = |ours: &Checked| {
            let has_digests = |ours| found.in_use.iter().all(|it| it.checked.preview.has_digests_of(ours));
            (!ours.is_override && ours.accepted().is_some_and(has_digests))
                || (is_taken(ours) && following.has_all_of_team)
        };
        match &found.in_use[..] {
            [] => Self::NoEigent,
            all if all
                .iter()
                .any(|it| it.checked.report.is_rejected() || it.document.text().is_empty()) =>
            {
                Self::Broken
            }
            _ if all_have(now) => Self::This,
            _ if all_have(on_disk) => Self::AsSaved,
            _ if is_taken(now) => Self::Partly,
            [only] if only.is_built_in => Self::BuiltIn,
            _ => Self::Another,
        }
    }

    pub fn is_this(self) -> bool {
        matches!(self, Self::This | Self::AsSaved)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::NoEigent => "No Eigent on this machine",
            Self::This => "In use on this machine",
            Self::AsSaved => "This machine uses the saved version",
            Self::Partly => "In use here, but some changes are waiting",
            Self::BuiltIn => "This machine uses the built-in catalog",
            Self::Another => "This machine uses another catalog",
            Self::Broken => "Every model fails on this machine",
        }
    }
}

impl Deployment {
    pub fn pending(rules: &Rules) -> Self {
        let gap = Some("What is deployed is still being read.".into());
        Self {
            setup: Setup::of_case(rules, Models::built_in(), None),
            baseline: FoundBaseline { gap, ..FoundBaseline::default() },
            in_use: Vec::new(),
            following: Arc::default(),
            inventory_files: Vec::new(),
            is_shared: false,
            is_pending: true,
            stamp: Stamp::default(),
        }
    }

    pub fn read(choices: &SetupChoices, home: &EigentHome) -> Self {
        let local =
            LocalEigent::find(home.clone(), choices.eigent_folder.as_deref(), choices.release.map(Rules::of));
        let mut setup = Setup::read(choices.path.as_deref(), &local);
        if choices.is_catalog {
            let journals = [&choices.journals[..], &setup.project().journals].concat();
            setup = setup.with_journals(&journals);
        }
        let baseline = setup.find_baseline(choices.baseline.as_ref(), choices.is_catalog);
        let eigent = home.configuration(&local.installation);
        let is_in_repository = choices
            .path
            .as_deref()
            .is_some_and(|path| !matches!(git::has_commit(path), Ok(None)));
        let has_eigent = local.installation.is_found() || eigent.candidates() != [None];
        Self {
            in_use: if has_eigent { in_use(&eigent, &local.own_rules()).0 } else { Vec::new() },
            // Doctor says why, if that can't be told.
            following: Following::of(&local).ok().flatten().unwrap_or_default().into(),
            inventory_files: setup.project().inventory_files().unwrap_or_default(),
            is_shared: setup.project().file.is_some() || is_in_repository,
            setup: setup.with_accepted(baseline.past.as_ref()),
            baseline,
            is_pending: false,
            stamp: Stamp::default(),
        }
    }
}

/// A test of whether anything that [`Deployment::read`] looks at has changed since now.
fn change_test(wanted: &SetupChoices, home: &EigentHome) -> impl Fn() -> bool + Send + use<> {
    let path = wanted.path.as_deref();
    // One that can't be read names nothing to watch, and `Deployment::read` reports it.
    let project = path.and_then(|path| Setup::project_of(path).ok()).unwrap_or_default();
    let mut watched = path.map(Project::candidates).unwrap_or_default();
    watched.extend(
        path.filter(|path| git::has_commit(path).is_ok_and(|it| it.is_some()))
            .map(git::reference_paths)
            .into_iter()
            .flatten(),
    );
    watched.extend(
        wanted
            .journals
            .iter()
            .chain(&project.journals)
            .flat_map(|path| journal::files_of(path)),
    );
    watched.extend(project.accepted.clone());
    for source in [&wanted.baseline, &project.deployed] {
        if let Some(OtherVersion::File(path)) = source {
            watched.push(path.clone());
        }
    }
    // A new source changes the record, which is watched.
    let local = LocalEigent::find(home.clone(), wanted.eigent_folder.as_deref(), None);
    let source = ApplyRequest::source_on(&local).ok().flatten();
    let (home, wanted) = (home.clone(), wanted.clone());
    let look = move || {
        let installation = home.find(wanted.eigent_folder.as_deref());
        let eigent = home.configuration(&installation);
        let mut files: Vec<_> = eigent.catalog_files().collect();
        if !files.is_empty() {
            // A task that finishes lets a waiting change go.
            files.extend(journal::files_of(&eigent.journal));
            files.push(home.record_path());
            files.extend(source.clone());
        }
        // A journal grows old by the hour.
        let hour = (now() / 3600.0) as u64;
        // A pattern may come to match other inventories.
        files.extend(project.inventory_files().into_iter().flatten());
        (fingerprints(&watched), fingerprints(&files), installation.rules(None), hour)
    };
    let seen = look();
    move || look() != seen
}

#[derive(Default)]
pub struct DeploymentFollower {
    wanted: Option<SetupChoices>,
    reading: Option<Job<(Deployment, Poller)>>,
    _poller: Option<Poller>,
    is_outdated: Arc<AtomicBool>,
}

impl DeploymentFollower {
    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Ordering::Relaxed)
    }

    /// Gives what is deployed, each time that it has been read anew.
    pub fn poll(&mut self, wanted: SetupChoices, home: &EigentHome, jobs: &Jobs) -> Option<Deployment> {
        if self.is_outdated() || self.wanted.as_ref() != Some(&wanted) {
            *self = Self { wanted: Some(wanted.clone()), ..Self::default() };
            let (home, is_outdated, waker) = (home.clone(), self.is_outdated.clone(), jobs.waker());
            self.reading = Some(jobs.start("", move |_| {
                // Looking first leaves no moment in which a change would be missed.
                let has_changed = change_test(&wanted, &home);
                let found = Deployment::read(&wanted, &home);
                let on_change = move || {
                    is_outdated.store(true, Ordering::Relaxed);
                    waker();
                };
                (found, Poller::start(has_changed, on_change))
            }));
        }
        let (found, poller) = Job::finish(&mut self.reading)?;
        self._poller = Some(poller);
        Some(found)
    }
}
