//! Finds what is wrong with Eigent's installation itself: its files, its version and its `.env` files.
//!
//! An `Installation` is what was found of the application, whose *backend* folder holds the built-in catalog.
//! A `Configuration` says where the variable that names Eigent's catalog is set.

use super::finding::DoctorFinding;
use crate::system::installation::{Configuration, EnvFault, Installation, InstalledCatalog, VersionSource};
use crate::upstream::eigent::Rules;

/// The findings about Eigent's own files and its version. `rules` is the release to judge by.
pub fn installation_findings(
    installation: &Installation,
    configuration: &Configuration,
    rules: &Rules,
) -> Vec<DoctorFinding> {
    let mut findings = Vec::new();
    if let Some(finding) = files_finding(installation, configuration, rules) {
        findings.push(finding);
    }
    if let Some(finding) = version_finding(installation) {
        findings.push(finding);
    }
    if let Some(caveat) = rules.caveat() {
        findings.push(DoctorFinding::VersionNewer { caveat: caveat.to_owned() });
    }
    if !rules.release().reads_catalogs {
        findings.push(DoctorFinding::ReadsNoCatalogs);
    }
    findings
}

/// The finding if Eigent's backend folder or its built-in catalog is missing or broken.
fn files_finding(
    installation: &Installation,
    configuration: &Configuration,
    rules: &Rules,
) -> Option<DoctorFinding> {
    let reads_catalogs = rules.release().reads_catalogs;
    let Some(backend) = &installation.backend else {
        return missing_backend_finding(installation, reads_catalogs);
    };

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
        None if reads_catalogs => Some(DoctorFinding::BuiltInMissing { backend: backend.clone() }),
        None => None,
    }
}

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
    let release = installation.release();
    let Some(version) = &installation.version else {
        return if installation.is_found() { Some(DoctorFinding::VersionUnknown(release)) } else { None };
    };

    // `version.release` follows from the stated version alone. `release` differs from it only if the built-in
    // catalog proves a later one.
    if let Some(release) = release
        && release != version.release
    {
        return Some(DoctorFinding::VersionTooOld { version: version.text.clone(), release });
    }
    // Such a version comes only from the name of a folder in `~/.eigent/venvs`.
    if version.source == VersionSource::PythonEnvironment {
        return Some(DoctorFinding::VersionOnlyHinted);
    }
    None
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
