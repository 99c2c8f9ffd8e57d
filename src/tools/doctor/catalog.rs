//! Examines one catalog that Eigent may be using: whether it loads, what it lacks, and which interrupted
//! tasks it keeps from resuming. That is the built-in catalog, unless a setting of
//! `EIGENT_MODEL_CAPABILITY_CATALOG` names a file that replaces it.
//!
//! For example, a file that Eigent accepts but that leaves out a built-in entry gives a [`Shortfall`] of the
//! kind `LacksBuiltIn`.

use std::path::Path;
use std::sync::Arc;

use super::finding::{DoctorFinding, Shortfall, ShortfallKind};
use crate::catalog::check::CheckedCatalog;
use crate::catalog::impact::{ChangeKind, Comparison, EntryChange};
use crate::system::files::{self, ReadError};
use crate::system::installation::{CatalogSetting, Installation, InstalledCatalog};
use crate::upstream::eigent::resume::{ResumeVerdict, Task};
use crate::upstream::eigent::{Catalog, Entry, Field, FileKind, PLACEHOLDER_REVISION, Release, Rules, Scope};
use crate::upstream::models::Models;
use crate::upstream::wire::{ClientTrouble, SimulationCache};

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
        let mut catalog_findings = Vec::new();
        let state = match setting {
            Some(setting) => self.examine_file(setting, &mut catalog_findings),
            None => self.built_in_state(),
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

    fn built_in_state(&self) -> CatalogState {
        match &self.installation.built_in {
            Some(InstalledCatalog::Valid { rules, .. }) => CatalogState::Valid(rules.built_in().clone()),
            Some(InstalledCatalog::Invalid { .. }) => CatalogState::Invalid,
            Some(InstalledCatalog::Unreadable { .. }) => CatalogState::NotChecked,
            None => CatalogState::Assumed(self.rules.built_in().clone()),
        }
    }

    fn examine_file(&self, setting: &CatalogSetting, findings: &mut Vec<DoctorFinding>) -> CatalogState {
        // A setting has no file if its value (`shown`) is empty, or is relative to an Eigent that wasn't
        // found.
        let Some(file) = &setting.file else {
            let setting = Box::new(setting.clone());
            if setting.shown.is_empty() {
                findings.push(DoctorFinding::EmptyValue(setting));
            } else {
                findings.push(DoctorFinding::NoSuchCatalog(setting));
            }
            return CatalogState::Invalid;
        };

        let document = match files::open(file, Some(FileKind::Catalog)) {
            Ok(document) => document,
            Err(error) => {
                findings.push(finding_for_read_error(&error, setting, file));
                // The limit on size is Modelcap's own, so Eigent may well load the file.
                let is_too_large = matches!(error, ReadError::TooLarge { .. });
                return if is_too_large { CatalogState::NotChecked } else { CatalogState::Invalid };
            }
        };

        let CheckedCatalog { report, valid_entries: catalog, .. } = CheckedCatalog::of(&document, self.rules);
        if let Some(error) = report.first_error() {
            findings.push(DoctorFinding::InvalidCatalog {
                file: file.clone(),
                error_count: report.errors,
                first_error: format!("line {}: {}", error.position.line, error.finding.message),
            });
            return CatalogState::Invalid;
        }

        for shortfall in shortfalls(&catalog, self.rules) {
            findings.push(DoctorFinding::Shortfall { file: file.clone(), shortfall });
        }
        CatalogState::Valid(catalog)
    }

    fn tasks_blocked_by(&self, catalog: &Catalog) -> Vec<Arc<Task>> {
        self.tasks
            .iter()
            .filter(|task| task.predict(Some(catalog), self.rules) == Some(ResumeVerdict::Blocked))
            .cloned()
            .collect()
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

/// What is wrong with a valid catalog that replaces the built-in one.
fn shortfalls(catalog: &Catalog, rules: &Rules) -> Vec<Shortfall> {
    let mut lacking = Vec::new();
    let mut outdated = Vec::new();
    for change in Comparison::new(rules.built_in(), catalog, rules).changed_or_removed() {
        if change.kind() == ChangeKind::Removed {
            lacking.push(change.scope().clone());
        } else if is_outdated(change) {
            outdated.push(change.scope().clone());
        }
    }

    let placeholders = catalog
        .entries()
        .iter()
        .filter(|entry| is_placeholder(entry))
        .map(|entry| entry.scope.clone())
        .collect();

    let mut shortfalls = vec![
        Shortfall { kind: ShortfallKind::FailsInClient, entries: failing_in_client(catalog, rules) },
        Shortfall { kind: ShortfallKind::LacksBuiltIn, entries: lacking },
        Shortfall { kind: ShortfallKind::Outdated, entries: outdated },
        Shortfall { kind: ShortfallKind::Placeholder, entries: placeholders },
    ];
    shortfalls.retain(|shortfall| !shortfall.entries.is_empty());
    shortfalls
}

/// Whether the catalog has another version of a built-in entry, and not a change that the team made itself.
/// `change` leads from the built-in entry to the catalog's.
fn is_outdated(change: &EntryChange) -> bool {
    let built_in_is_placeholder = change.before().is_some_and(|entry| is_placeholder(entry));
    let catalog_has_placeholder = change.after().is_some_and(|entry| is_placeholder(entry));
    let involves_placeholder = built_in_is_placeholder || catalog_has_placeholder;
    match change.fields.as_slice() {
        // The entries are equal, and only the catalogs' top-level revisions differ.
        [] => false,
        // A placeholder's revision is made up and has a finding of its own, so one difference isn't enough.
        [_] if involves_placeholder => false,
        [Field::Revision] => true,
        // Any other difference is the team's own, unless some release had this very entry built in.
        _ => change.after().is_some_and(|entry| was_shipped(entry)),
    }
}

/// Whether the entry has the revision that Modelcap gives `gpt-6-sol` where it doesn't know the real one.
fn is_placeholder(entry: &Entry) -> bool {
    entry.revision == PLACEHOLDER_REVISION
}

/// Whether some release of Eigent had exactly this entry built in.
fn was_shipped(entry: &Entry) -> bool {
    Release::all().any(|release| {
        let rules = Rules::of(release);
        rules.built_in().get(&entry.scope).is_some_and(|shipped| **shipped == *entry)
    })
}

/// The entries whose tasks fail in Eigent's client library, before any request is sent.
fn failing_in_client(catalog: &Catalog, rules: &Rules) -> Vec<Scope> {
    let mut simulations = SimulationCache::default();
    let mut failing = Vec::new();
    for entry in catalog.entries() {
        let trouble = &simulations.simulations_of(entry, rules, Models::built_in()).client_trouble;
        if matches!(trouble, Some(ClientTrouble::UnknownPlatform { .. } | ClientTrouble::Fails { .. })) {
            failing.push(entry.scope.clone());
        }
    }
    failing
}
