//! Examines one catalog that Eigent may be using: whether it loads, what it lacks, and which interrupted
//! tasks it keeps from resuming. That is the built-in catalog, unless a *setting*, which is one value of the
//! variable `EIGENT_MODEL_CAPABILITY_CATALOG`, names a file that replaces it.
//!
//! For example, a setting that names a missing file gives the state `Invalid` and the finding
//! `NoSuchCatalog`. A *finding* is one item in doctor's report.

use std::path::Path;
use std::sync::Arc;

use super::finding::DoctorFinding;
use super::shortfalls::find_shortfalls;
use crate::catalog::check::CheckedCatalog;
use crate::system::files::{self, ReadError};
use crate::system::installation::{CatalogSetting, Installation, InstalledCatalog};
use crate::upstream::eigent::resume::{ResumeVerdict, Task};
use crate::upstream::eigent::{Catalog, FileKind, Rules};

/// A catalog that Eigent may be using.
#[derive(Clone, Debug)]
pub struct CatalogInUse {
    /// The setting that names it. `None` for the built-in catalog.
    pub setting: Option<CatalogSetting>,
    pub state: CatalogState,
}

/// Whether Eigent can load a catalog.
#[derive(Clone, Debug)]
pub enum CatalogState {
    /// Eigent accepts it.
    Valid(Catalog),
    /// Eigent rejects it, or can't read it.
    Invalid,
    /// Eigent's built-in catalog wasn't found, so it is assumed to be like Modelcap's version of it.
    Assumed(Catalog),
    /// Modelcap couldn't look at the file.
    NotChecked,
}

impl CatalogState {
    /// Whether Eigent accepts the catalog. `None` if Modelcap didn't see the file.
    pub fn is_valid(&self) -> Option<bool> {
        match self {
            Self::Valid(_) => Some(true),
            Self::Invalid => Some(false),
            Self::Assumed(_) | Self::NotChecked => None,
        }
    }

    pub fn catalog(&self) -> Option<&Catalog> {
        match self {
            Self::Valid(catalog) | Self::Assumed(catalog) => Some(catalog),
            Self::Invalid | Self::NotChecked => None,
        }
    }
}

/// Examines the catalogs of one installation.
pub(super) struct CatalogExaminer<'a> {
    pub installation: &'a Installation,
    /// The release of Eigent to judge by, with its built-in catalog.
    pub rules: &'a Rules,
    /// The machine's interrupted tasks.
    pub tasks: &'a [Arc<Task>],
}

impl CatalogExaminer<'_> {
    /// Examines the file that `setting` names, or else the built-in catalog, and adds what is wrong with it
    /// to `findings`.
    pub fn examine(
        &self,
        setting: Option<&CatalogSetting>,
        findings: &mut Vec<DoctorFinding>,
    ) -> CatalogInUse {
        let (state, mut catalog_findings) = match setting {
            Some(setting) => self.examine_setting(setting),
            None => (self.built_in_state(), Vec::new()),
        };
        if let CatalogState::Valid(catalog) = &state {
            let blocked = self.tasks_blocked_by(catalog);
            if !blocked.is_empty() {
                catalog_findings.push(DoctorFinding::TasksBlocked(blocked));
            }
        }

        // Whatever is wrong with a catalog, it does no harm to an Eigent that never reads one.
        if self.rules.release().reads_catalogs {
            findings.append(&mut catalog_findings);
        }
        CatalogInUse { setting: setting.cloned(), state }
    }

    /// Reads and checks the file that `setting` names.
    fn examine_setting(&self, setting: &CatalogSetting) -> (CatalogState, Vec<DoctorFinding>) {
        let Some(file) = &setting.file else {
            return (CatalogState::Invalid, vec![finding_for_no_file(setting)]);
        };
        match files::open(file, Some(FileKind::Catalog)) {
            Ok(document) => self.examine_content(file, CheckedCatalog::of(&document, self.rules)),
            Err(error) => {
                (state_after_read_error(&error), vec![finding_for_read_error(&error, setting, file)])
            }
        }
    }

    /// Judges a file that could be read. An invalid one gets one finding, with its first error. A valid one
    /// gets a finding for each shortfall, which is a weakness such as a missing built-in entry.
    fn examine_content(&self, file: &Path, checked: CheckedCatalog) -> (CatalogState, Vec<DoctorFinding>) {
        let CheckedCatalog { report, valid_entries: catalog, .. } = checked;
        if let Some(error) = report.first_error() {
            let finding = DoctorFinding::InvalidCatalog {
                file: file.to_owned(),
                error_count: report.errors,
                first_error: format!("line {}: {}", error.position.line, error.finding.message),
            };
            return (CatalogState::Invalid, vec![finding]);
        }

        let findings = find_shortfalls(&catalog, self.rules)
            .into_iter()
            .map(|shortfall| DoctorFinding::Shortfall { file: file.to_owned(), shortfall })
            .collect();
        (CatalogState::Valid(catalog), findings)
    }

    fn built_in_state(&self) -> CatalogState {
        match &self.installation.built_in {
            Some(InstalledCatalog::Valid { rules, .. }) => CatalogState::Valid(rules.built_in().clone()),
            Some(InstalledCatalog::Invalid { .. }) => CatalogState::Invalid,
            Some(InstalledCatalog::Unreadable { .. }) => CatalogState::NotChecked,
            None => CatalogState::Assumed(self.rules.built_in().clone()),
        }
    }

    /// The interrupted tasks that won't resume under `catalog`.
    fn tasks_blocked_by(&self, catalog: &Catalog) -> Vec<Arc<Task>> {
        self.tasks
            .iter()
            .filter(|task| task.predict(Some(catalog), self.rules) == Some(ResumeVerdict::Blocked))
            .cloned()
            .collect()
    }
}

/// The finding for a setting that leads to no path. Its value is empty, or is relative to an Eigent that
/// wasn't found.
fn finding_for_no_file(setting: &CatalogSetting) -> DoctorFinding {
    let is_value_empty = setting.shown.is_empty();
    let setting = Box::new(setting.clone());
    if is_value_empty { DoctorFinding::EmptyValue(setting) } else { DoctorFinding::NoSuchCatalog(setting) }
}

fn state_after_read_error(error: &ReadError) -> CatalogState {
    match error {
        // The limit on size is Modelcap's own, so Eigent may well load the file.
        ReadError::TooLarge { .. } => CatalogState::NotChecked,
        _ => CatalogState::Invalid,
    }
}

fn finding_for_read_error(error: &ReadError, setting: &CatalogSetting, file: &Path) -> DoctorFinding {
    let setting = Box::new(setting.clone());
    match error {
        ReadError::Missing => DoctorFinding::NoSuchCatalog(setting),
        ReadError::TooLarge { .. } => DoctorFinding::TooLargeToCheck(setting),
        ReadError::Binary | ReadError::NotUtf8 { .. } | ReadError::TooDeep => DoctorFinding::InvalidCatalog {
            file: file.to_owned(),
            error_count: 1,
            first_error: error.to_string(),
        },
        _ => DoctorFinding::UnreadableCatalog { setting, why: error.to_string() },
    }
}
