//! Reads all that is needed to judge the open file's edits, apart from the file itself: `modelcap.toml`, the
//! state of this machine's Eigent, its *journals* (databases of tasks), and the *baseline*, which is the
//! deployed version that the edits are compared with.
//!
//! The judgement is called a *plan*, and says what the edits do to new and interrupted tasks.

use std::path::PathBuf;
use std::sync::Arc;

use crate::catalog::plan::BaselineVersion;
use crate::system::deployed::catalogs_in_use;
use crate::system::git::{self, RepositoryState};
use crate::system::installation::EigentHome;
use crate::system::project::OtherVersion;
use crate::system::setup::{FoundBaseline, LocalEigent, Setup};
use crate::tools::doctor::SourceStatus;
use crate::upstream::eigent::{Release, Rules};
use crate::upstream::models::Models;
use crate::window::state::Stamp;

/// The open file, and the baseline, journals and release that the user chose.
#[derive(Clone, PartialEq)]
pub struct SetupChoices {
    pub path: Option<PathBuf>,
    /// False if the file is an override, which is one entry that takes the catalog's place for one model.
    pub is_catalog: bool,
    /// With `None`, `modelcap.toml`, git or this machine decides.
    pub baseline: Option<OtherVersion>,
    pub journals: Vec<PathBuf>,
    pub release: Option<Release>,
    pub eigent_folder: Option<PathBuf>,
}

/// What is deployed today, as read at one moment.
#[derive(Clone)]
pub struct DeployedState {
    /// Everything around the catalog that a plan needs, such as `modelcap.toml` and the journals.
    pub setup: Setup,
    pub baseline: FoundBaseline,
    /// The catalogs that this machine may be using, whichever file is open. Empty if it has no Eigent.
    pub in_use: Vec<Arc<BaselineVersion>>,
    /// A machine's catalog can be made from a shared file, its *source*. This says whether it is up to date.
    pub source_status: Arc<SourceStatus>,
    /// The lists of deployments that `modelcap.toml` names. If they can't be found, `setup` says so.
    pub inventory_files: Vec<PathBuf>,
    /// Whether the file is in a git repository or has a `modelcap.toml`.
    pub is_shared: bool,
    /// True for the value that is used until the first reading arrives.
    pub is_pending: bool,
    /// A version number for caches.
    pub stamp: Stamp,
}

impl DeployedState {
    /// The value to use until a worker has read the real one. No plan that is made with it is safe.
    pub fn pending(rules: &Rules) -> Self {
        // A gap is a sentence about something that couldn't be read. A plan with one is never called safe.
        let gap = Some("What is deployed is still being read.".into());
        let unknown_tasks = None;
        Self {
            setup: Setup::from_facts(rules, Models::built_in(), unknown_tasks),
            baseline: FoundBaseline { read_failure: gap, ..FoundBaseline::default() },
            in_use: Vec::new(),
            source_status: Arc::default(),
            inventory_files: Vec::new(),
            is_shared: false,
            is_pending: true,
            stamp: Stamp::fresh(),
        }
    }

    /// Reads files and calls git, so it can be slow.
    pub fn read(choices: &SetupChoices, home: &EigentHome) -> Self {
        let chosen_rules = choices.release.map(Rules::of);
        // This is the Eigent on this machine, and where its files are.
        let local = LocalEigent::find(home.clone(), choices.eigent_folder.as_deref(), chosen_rules);

        let mut setup = Setup::read(choices.path.as_deref(), &local);
        if choices.is_catalog {
            let journals = [&choices.journals[..], &setup.project().journals].concat();
            setup = setup.with_journals(&journals);
        }
        let baseline = setup.find_baseline(choices.baseline.as_ref(), choices.is_catalog);

        // This reads the list of risky changes that the team has approved. It counts only the approvals that
        // were added since the baseline, as older ones were for earlier changes.
        setup = setup.with_accepted(baseline.requested_version.as_ref());

        // An error comes from a repository that git can't read, so an error counts as a repository too.
        let is_in_repository = choices
            .path
            .as_deref()
            .is_some_and(|path| !matches!(git::repository_state(path), Ok(RepositoryState::NoRepository)));
        Self {
            in_use: catalogs_in_use_on(&local),
            // An error can be dropped here, because `modelcap doctor` reports it.
            source_status: SourceStatus::of(&local).ok().flatten().unwrap_or_default().into(),
            inventory_files: setup.project().inventory_files().unwrap_or_default(),
            is_shared: setup.project().file.is_some() || is_in_repository,
            setup,
            baseline,
            is_pending: false,
            stamp: Stamp::fresh(),
        }
    }
}

fn catalogs_in_use_on(local: &LocalEigent) -> Vec<Arc<BaselineVersion>> {
    let configuration = local.home.configuration(&local.installation);
    // The candidates are the catalogs that Eigent may be set to, and `None` is the built-in one. So a single
    // `None` means that nothing sets another catalog.
    let is_catalog_set = configuration.candidates() != [None];
    if !local.installation.is_found() && !is_catalog_set {
        return Vec::new();
    }
    // These only serve for showing. Apply reads them again, and reports one that can't be read.
    let (catalogs, _gaps) = catalogs_in_use(&configuration, &local.machine_rules());
    catalogs
}
