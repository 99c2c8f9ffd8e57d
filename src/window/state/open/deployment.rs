//! Finding what is deployed of the open file, and following it as it changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::text::{now, sentence};
use crate::catalog::check::Checked;
use crate::catalog::plan::{Deployed, Version};
use crate::system::deployed::{add_own_journal, in_use};
use crate::system::installation::{Configuration, EigentHome};
use crate::system::project::{OtherVersion, Project};
use crate::system::watch::{Poller, fingerprints};
use crate::system::{git, journal, paths};

use crate::upstream::eigent::{Basis, Rules};
use crate::window::state::Stamp;
use crate::window::state::jobs::{Job, Jobs};

/// All that the user has a say in.
#[derive(Clone, PartialEq)]
pub struct Wanted {
    pub path: Option<PathBuf>,
    pub is_catalog: bool,
    /// `None` leaves it to the project, git and this machine.
    pub baseline: Option<OtherVersion>,
    pub journals: Vec<PathBuf>,
    pub rules: Rules,
    pub eigent_folder: Option<PathBuf>,
}

/// What is deployed, as far as it lies outside the session.
#[derive(Clone)]
pub struct Found {
    pub project: Project,
    pub source: OtherVersion,
    /// It has no version where that is the file as opened.
    pub deployed: Deployed,
    /// The file has no past, and is held against what Eigent would use without it.
    pub is_first: bool,

    /// The catalogs that this machine may be using, whatever file is open. Empty if it has no Eigent.
    pub in_use: Vec<Arc<Version>>,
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
    BuiltIn,
    Another,
    /// A catalog that Eigent refuses or cannot read.
    Broken,
}

impl UseHere {
    pub fn of(found: &Found, now: &Checked, on_disk: &Checked) -> Self {
        let all_have = |ours: &Checked| {
            !ours.is_override
                && ours
                    .accepted()
                    .is_some_and(|ours| found.in_use.iter().all(|it| it.checked.preview.has_digests_of(ours)))
        };
        match &found.in_use[..] {
            [] => Self::NoEigent,
            all if all.iter().any(|it| it.checked.report.is_refused() || it.document.text().is_empty()) => {
                Self::Broken
            }
            _ if all_have(now) => Self::This,
            _ if all_have(on_disk) => Self::AsSaved,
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
            Self::AsSaved => "This machine uses it as saved",
            Self::BuiltIn => "This machine uses the built-in catalog",
            Self::Another => "This machine uses another catalog",
            Self::Broken => "Every model fails on this machine",
        }
    }
}

impl Found {
    fn nothing(rules: &Rules) -> Self {
        let deployed = Deployed::unknown(rules);
        Self {
            project: Project::default(),
            source: OtherVersion::Opened,
            deployed,
            is_first: false,

            in_use: Vec::new(),
            is_pending: false,
            stamp: Stamp::default(),
        }
    }

    pub fn pending(rules: &Rules) -> Self {
        let mut found = Self { is_pending: true, ..Self::nothing(rules) };
        found.deployed.gaps.push("What is deployed is still being read.".to_owned());
        found
    }

    /// Whatever cannot be read becomes a gap.
    pub fn read(wanted: &Wanted, home: &EigentHome) -> Self {
        let (path, rules) = (wanted.path.as_deref(), &wanted.rules);
        let (mut found, mut gaps) = (Self::nothing(rules), Vec::new());
        let installation = home.find(wanted.eigent_folder.as_deref());
        let eigent = home.configuration(&installation);
        if installation.is_found() || eigent.candidates() != [None] {
            found.in_use = in_use(&eigent, rules).0;
        }
        found.project = path
            .map_or(Ok(Project::default()), Project::of)
            .map_err(|why| gaps.push(why))
            .unwrap_or_default();
        let chosen = (rules.basis() == Basis::Chosen).then_some(rules);
        found.deployed.releases = found.project.releases_in_use(chosen, rules);
        gaps.extend(found.read_version(wanted, &eigent).err());
        if wanted.is_catalog {
            let named = [&wanted.journals[..], &found.project.journals].concat();
            let (journals, faults) = journal::read_all(&named);
            found.deployed = found.deployed.with_journals(journals.into());
            gaps.extend(faults);
            path.into_iter().for_each(|path| add_own_journal(&mut found.deployed, path, &eigent));
        }
        found.deployed.models = found.project.read_models().unwrap_or_else(|why| {
            gaps.push(why);
            found.project.models.clone()
        });
        found.deployed.gaps.extend(gaps.into_iter().map(sentence));
        found
    }

    fn read_version(&mut self, wanted: &Wanted, eigent: &Configuration) -> Result<(), String> {
        let path = wanted.path.as_deref();
        let named = wanted.baseline.clone().or_else(|| self.project.deployed_for(path?));
        let at_head = |path| git::has_commit(path).map_err(|why| format!("cannot read git HEAD: {why}"));
        let past = match (named, path) {
            (Some(source), _) => Some(source),
            (None, None) => None,
            (None, Some(path)) => match at_head(path)? {
                None => Some(OtherVersion::Opened),
                Some(has_commit) => has_commit.then(|| OtherVersion::Git("HEAD".to_owned())),
            },
        };
        if let Some(source) = past
            && self.take(source, wanted)?
        {
            return Ok(());
        }
        self.is_first = true;
        let source = match eigent.catalog_files().next() {
            _ if !wanted.is_catalog => OtherVersion::Opened,
            Some(file) if path.is_some_and(|path| paths::real(path) == paths::real(&file)) => {
                OtherVersion::Opened
            }
            Some(file) => OtherVersion::File(file),
            None => OtherVersion::BuiltIn,
        };
        self.take(source, wanted).map(drop)
    }

    /// Returns whether there is such a version.
    fn take(&mut self, source: OtherVersion, wanted: &Wanted) -> Result<bool, String> {
        self.source = source;
        let (source, path) = (&self.source, wanted.path.as_deref());
        let cannot = |why: &str| format!("cannot compare with {}: {why}", source.label());
        let Some(version) = source.read(path, &wanted.rules).map_err(|why| cannot(&why))? else {
            return Ok(*source == OtherVersion::Opened);
        };
        if version.document.is_catalog() != wanted.is_catalog {
            return Err(cannot("one is a catalog and the other an override"));
        }
        self.deployed.versions.push(Arc::new(Version { changed_at: source.changed_at(path), ..version }));
        Ok(true)
    }
}

/// A test of whether anything that [`Found::read`] looks at has changed since now.
fn change_test(wanted: &Wanted, home: &EigentHome) -> impl Fn() -> bool + Send + use<> {
    let path = wanted.path.as_deref();
    let project = path.and_then(|path| Project::of(path).ok()).unwrap_or_default();
    let mut watched = path.map(Project::candidates).unwrap_or_default();
    watched.extend(
        path.filter(|path| git::has_commit(path).is_ok_and(|it| it.is_some()))
            .map(git::reference_paths)
            .into_iter()
            .flatten(),
    );
    watched.extend(wanted.journals.iter().chain(&project.journals).flat_map(|path| journal::files_of(path)));
    watched.extend(project.inventory_files().unwrap_or_default());
    for source in [&wanted.baseline, &project.deployed] {
        if let Some(OtherVersion::File(path)) = source {
            watched.push(path.clone());
        }
    }
    let (home, wanted) = (home.clone(), wanted.clone());
    let look = move || {
        let installation = home.find(wanted.eigent_folder.as_deref());
        let eigent = home.configuration(&installation);
        let is_in_use = |path: &Path| eigent.uses(path);
        let mut files: Vec<_> = eigent.catalog_files().collect();
        files.extend(
            wanted
                .path
                .as_deref()
                .is_some_and(is_in_use)
                .then(|| journal::files_of(&eigent.journal))
                .into_iter()
                .flatten(),
        );
        // A journal grows old by the hour.
        let hour = (now() / 3600.0) as u64;
        (fingerprints(&watched), fingerprints(&files), installation.rules(None), hour)
    };
    let seen = look();
    move || look() != seen
}

#[derive(Default)]
pub struct DeploymentFollower {
    wanted: Option<Wanted>,
    reading: Option<Job<(Found, Poller)>>,
    _poller: Option<Poller>,
    is_outdated: Arc<AtomicBool>,
}

impl DeploymentFollower {
    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Ordering::Relaxed)
    }

    /// Gives what is deployed, each time that it has been read anew.
    pub fn poll(&mut self, wanted: Wanted, home: &EigentHome, jobs: &Jobs) -> Option<Found> {
        if self.is_outdated() || self.wanted.as_ref() != Some(&wanted) {
            *self = Self { wanted: Some(wanted.clone()), ..Self::default() };
            let (home, is_outdated, waker) = (home.clone(), self.is_outdated.clone(), jobs.waker());
            self.reading = Some(jobs.start("", move |_| {
                // Looking first leaves no moment in which a change would be missed.
                let has_changed = change_test(&wanted, &home);
                let found = Found::read(&wanted, &home);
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
