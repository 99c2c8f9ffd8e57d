//! Defines the report that `modelcap doctor` makes of a machine's Eigent, and answers questions about it. The
//! field names are the keys of the report's JSON, unless an attribute says otherwise.
//!
//! *The copy* is the catalog that `modelcap use` writes for Eigent to read. *The variable* is
//! `EIGENT_MODEL_CAPABILITY_CATALOG`, which names the catalog that Eigent reads.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tasks::{ReportedTask, TaskOrigin};
use crate::base::report::Severity;
use crate::system::applied::{COPY_NAME, MODELCAP_FOLDER};
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Basis, Release};

/// The version of the JSON that is written. The first form stated no version, and listed no tasks.
pub const FORMAT_VERSION: u32 = 2;
/// The value of [`ReportedCatalog::set_in`] if the variable is set in the environment, and not in a file.
pub const SET_IN_ENVIRONMENT: &str = "environment";

/// The code of the finding that the machine has no Eigent.
pub const CODE_EIGENT_NOT_FOUND: &str = "eigent-not-found";
/// The code of the finding that a stronger setting wins over a line in `.env`. `modelcap explain` acts on it.
pub const CODE_ENV_OUTRANKED: &str = "env-outranked";
/// The code of the finding that Eigent ignores a line in `.env`. `modelcap explain` acts on it.
pub const CODE_ENV_LINE_IGNORED: &str = "env-line-ignored";
/// The code of the finding that the catalog lacks built-in entries. `modelcap explain` acts on it.
pub const CODE_ENTRIES_MISSING: &str = "entries-missing";
/// The code of the finding that a personal entry hides the team's. It is only a note, but the team is shown
/// it too.
pub const CODE_PERSONAL_HIDES_TEAM: &str = "personal-hides-team";

/// What doctor found on one machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DoctorReport {
    /// The version that Eigent states.
    pub version: Option<String>,
    /// The label of the Eigent release whose rules doctor used.
    pub release: String,
    /// How doctor knows the release: it read the installation, the user chose it, or it is only assumed.
    pub release_basis: Basis,
    /// The path of Eigent's built-in catalog.
    pub built_in: Option<String>,
    /// The catalog in use. All of its fields are `None` unless there is exactly one possible catalog.
    pub catalog: ReportedCatalog,
    /// Each catalog that may be in use. There are several if it depends on who is signed in.
    pub possible_catalogs: Vec<ReportedCatalog>,
    pub journal: Option<ReportedJournal>,
    /// The path of Eigent's log.
    pub log: Option<String>,
    /// What is wrong, the gravest first.
    pub findings: Vec<ReportedFinding>,
    /// The version of the report's JSON.
    pub format: Option<u32>,
    /// When the report was made, in Unix seconds.
    pub written_at: Option<u64>,
    /// The interrupted tasks, or `None` if the journal can't be read.
    #[serde(rename = "runs")]
    pub tasks: Option<Vec<ReportedTask>>,
    /// The path of the file that the copy is made from.
    pub source: Option<String>,
    /// The fingerprint of the `source` file as `modelcap use` last took it. It is `None` while the copy lacks
    /// any part of that version.
    pub source_fingerprint: Option<String>,
    /// The changes that the copy doesn't have yet.
    #[serde(default)]
    pub waiting: Vec<ReportedWait>,
    /// The user's personal entries in the copy.
    #[serde(default)]
    pub personal: Vec<ReportedPersonal>,
}

/// A change to one entry that `modelcap use` is holding back.
///
/// The platform and the model are `None` if what is held back is a change to the catalog's top-level
/// `revision`, and the journal doesn't say which model the task is on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedWait {
    pub platform: Option<String>,
    pub model: Option<String>,
    /// Why it waits:
    ///
    /// - `tasks`: an interrupted task needs the old entry.
    /// - `revision`: a task needs the old top-level revision.
    /// - `fails`: the new entry is known to fail at the provider.
    /// - `built_in_not_found`: a task needs one of Eigent's built-in entries, and its files weren't found.
    pub reason: String,
    /// The ids of the tasks that it waits for.
    #[serde(rename = "runs")]
    pub task_ids: Vec<String>,
}

/// An entry that the user has put on top of the team's catalog.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedPersonal {
    pub platform: String,
    pub model: String,
    pub hides_team_entry: bool,
}

/// A catalog that Eigent may be using, and the setting that names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedCatalog {
    /// The value of the catalog variable, or `None` for the built-in catalog.
    pub path: Option<String>,
    /// The path of the file that sets the variable, or `environment`.
    pub set_in: Option<String>,
    /// The line of that file.
    pub line: Option<usize>,
    /// Whether Eigent accepts the catalog, or `None` if doctor didn't see it.
    pub valid: Option<bool>,
    /// Two catalogs have the same fingerprint if their entries have the same digests (Eigent's hashes).
    pub fingerprint: Option<String>,
}

/// Eigent's database of tasks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedJournal {
    pub path: String,
    /// How many interrupted tasks it has, or `None` if it can't be read.
    #[serde(rename = "resumable_runs")]
    pub interrupted_tasks: Option<usize>,
}

/// One thing that is wrong or worth knowing, with what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedFinding {
    pub code: String,
    pub severity: Severity,
    pub message: String,
    pub fix: String,
}

impl DoctorReport {
    /// The release whose rules doctor used, or `None` if this Modelcap doesn't know its label.
    pub fn release(&self) -> Option<Release> {
        Release::all().find(|release| release.label == self.release)
    }

    /// The release, if doctor read it from the installation. It is more reliable than `version`, which may be
    /// left over from before an update.
    pub fn installed_release(&self) -> Option<Release> {
        if self.release_basis == Basis::Installed { self.release() } else { None }
    }

    /// The release, whether doctor read it or the user chose it, or `None` if doctor only assumed one.
    pub fn known_release(&self) -> Option<Release> {
        if self.release_basis == Basis::Assumed { None } else { self.release() }
    }

    /// Whether the release reads a catalog at all. An unknown release is assumed to read one.
    pub(super) fn reads_catalogs(&self) -> bool {
        self.release().is_none_or(|release| release.reads_catalogs)
    }

    /// Whether Eigent uses its built-in catalog, because no variable names another.
    pub fn uses_built_in(&self) -> bool {
        match self.possible_catalogs.as_slice() {
            [only_catalog] => only_catalog.path.is_none(),
            _ => false,
        }
    }

    /// Whether Eigent may be reading a catalog file other than the copy.
    pub fn reads_file_directly(&self) -> bool {
        let mut paths = self.possible_catalogs.iter().filter_map(|catalog| catalog.path.as_deref());
        self.reads_catalogs() && paths.any(|path| !is_path_of_copy(path))
    }

    /// The first finding with this code.
    pub fn finding(&self, code: &str) -> Option<&ReportedFinding> {
        self.findings.iter().find(|finding| finding.code == code)
    }

    /// Whether the machine has any trace of Eigent.
    pub fn has_eigent(&self) -> bool {
        self.journal.is_some() || self.finding(CODE_EIGENT_NOT_FOUND).is_none()
    }

    /// The messages of the findings that are errors. Each is a reason why every model fails on the machine.
    pub fn error_messages(&self) -> Vec<&str> {
        let errors = self.findings.iter().filter(|finding| finding.severity == Severity::Error);
        errors.map(|finding| finding.message.as_str()).collect()
    }

    /// The interrupted tasks as a journal would give them, or `None` if the report has no list of tasks.
    ///
    /// In a journal, each task belongs to one of Eigent's projects. A report names no projects, so
    /// `laptop_name` is given as each task's project.
    pub fn journal_tasks(&self, laptop_name: &str, report_path: &Path) -> Option<Vec<Arc<Task>>> {
        let reported_tasks = self.tasks.as_ref()?;
        let origin = TaskOrigin {
            laptop_name,
            report_path: Arc::from(report_path),
            release: self.known_release(),
            catalog_fingerprint: self.catalog.fingerprint.as_deref().map(Arc::from),
        };
        Some(reported_tasks.iter().map(|task| Arc::new(task.to_task(&origin))).collect())
    }
}

/// Whether a path ends as the copy's does. The report may be from another system, so both kinds of slash
/// count.
fn is_path_of_copy(path: &str) -> bool {
    let mut names_from_end = path.rsplit(['/', '\\']);
    names_from_end.next() == Some(COPY_NAME) && names_from_end.next() == Some(MODELCAP_FOLDER)
}
