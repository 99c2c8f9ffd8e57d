//! Finds what is wrong with Eigent's installation itself: its files, its version and its `.env` files. For
//! example, if the *backend* (the folder with Eigent's Python code) lacks the built-in catalog that its
//! release should have, the finding is `BuiltInMissing`.
//!
//! An `Installation` is what was found of the application, and any part of it may be missing. A
//! `Configuration` says where the variable that names Eigent's catalog is set. A *version* is a text such as
//! "1.0.4", and a *release* is the behaviour that Modelcap knows for it.

use std::path::Path;

use super::finding::DoctorFinding;
use crate::system::installation::{Configuration, EnvFault, Installation, InstalledCatalog, VersionSource};
use crate::upstream::eigent::Rules;

/// The findings about Eigent's own files and its version. `rules` is the release to judge by.
pub fn installation_findings(
    installation: &Installation,
    configuration: &Configuration,
    rules: &Rules,
) -> Vec<DoctorFinding> {
    let reads_catalogs = rules.release().reads_catalogs;
    let mut findings = Vec::new();
    findings.extend(match &installation.backend {
        Some(backend) => built_in_finding(installation, backend, configuration, reads_catalogs),
        None => missing_backend_finding(installation, reads_catalogs),
    });
    findings.extend(version_finding(installation));
    if let Some(caveat) = rules.caveat() {
        findings.push(DoctorFinding::VersionNewer { caveat: caveat.to_owned() });
    }
    if !reads_catalogs {
        findings.push(DoctorFinding::ReadsNoCatalogs);
    }
    findings
}

/// The finding if the built-in catalog in the folder `backend` is missing or broken.
fn built_in_finding(
    installation: &Installation,
    backend: &Path,
    configuration: &Configuration,
    reads_catalogs: bool,
) -> Option<DoctorFinding> {
    match &installation.built_in {
        Some(InstalledCatalog::Valid { .. }) => None,
        Some(InstalledCatalog::Unreadable { path, why }) => {
            Some(DoctorFinding::BuiltInUnreadable { path: path.clone(), why: why.clone() })
        }
        Some(InstalledCatalog::Invalid { path }) => {
            // Among the catalogs that may be in use, `None` stands for the built-in one.
            let is_in_use = reads_catalogs && configuration.candidates().contains(&None);
            Some(DoctorFinding::BuiltInInvalid { path: path.clone(), is_in_use })
        }
        None if reads_catalogs => Some(DoctorFinding::BuiltInMissing { backend: backend.to_owned() }),
        // A release that reads no catalogs has no built-in one to miss.
        None => None,
    }
}

/// The finding for a backend that wasn't found, which depends on what else was.
fn missing_backend_finding(installation: &Installation, reads_catalogs: bool) -> Option<DoctorFinding> {
    // The user said that Eigent is in this folder.
    if let Some(folder) = &installation.named_folder {
        return Some(DoctorFinding::NotInFolder(folder.clone()));
    }
    if !installation.is_found() {
        return Some(DoctorFinding::NotFound);
    }
    // Eigent has left traces, but its backend wasn't found. Only a release that reads catalogs has a built-in
    // catalog there to miss.
    if reads_catalogs { Some(DoctorFinding::ResourcesNotFound) } else { None }
}

/// The finding if Eigent's version is uncertain, or disagrees with its built-in catalog.
fn version_finding(installation: &Installation) -> Option<DoctorFinding> {
    // The release that the version and the built-in catalog point to together.
    let evident_release = installation.release();
    match (&installation.version, evident_release) {
        (None, _) if installation.is_found() => Some(DoctorFinding::VersionUnknown(evident_release)),
        // Eigent wasn't found at all, which `missing_backend_finding` reports.
        (None, _) => None,
        // The built-in catalog proves a later release than the version stands for.
        (Some(version), Some(release)) if release != version.release => {
            Some(DoctorFinding::VersionTooOld { version: version.text.clone(), release })
        }
        // The version comes only from the name of a folder in `~/.eigent/venvs`.
        (Some(version), _) if version.source == VersionSource::PythonEnvironment => {
            Some(DoctorFinding::VersionOnlyHinted)
        }
        (Some(_), _) => None,
    }
}

/// The findings about the places that set the catalog's variable, or seem to.
pub fn setting_findings(configuration: &Configuration) -> Vec<DoctorFinding> {
    let mut findings = Vec::new();
    for (file, fault) in &configuration.faults {
        let file = file.clone();
        findings.push(match fault {
            EnvFault::NotUtf8 => DoctorFinding::EnvNotUtf8 { file },
            EnvFault::Unreadable(why) => DoctorFinding::EnvUnreadable { file, why: why.clone() },
            EnvFault::Ignored(line) => DoctorFinding::LineIgnored { file, line: *line },
        });
    }
    // A place is outranked if Eigent takes the variable from another place that has priority.
    for set_in in &configuration.outranked {
        findings.push(DoctorFinding::Outranked(set_in.clone()));
    }
    findings
}
