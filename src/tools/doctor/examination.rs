//! Looking at everything once: the installation, its variables, its catalogs and its journal.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::catalog::{CatalogInUse, Examiner};
use super::finding::{Finding, Severity};
use crate::system::installation::{BuiltIn, EigentHome, EnvFault, Installation, VersionSource};
use crate::system::journal::{self, JournalError};
use crate::upstream::eigent::resume::Run;
use crate::upstream::eigent::{Release, Rules};

#[derive(Clone, Debug)]
pub struct Examination {
    pub installation: Installation,
    pub rules: Rules,
    /// Several if it depends on who is signed in, and none if a `.env` that cannot be read may set it.
    pub catalogs: Vec<CatalogInUse>,
    pub journal: Option<Journal>,
    /// The gravest first.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct Journal {
    pub path: PathBuf,
    /// The resumable ones. `None` if the journal cannot be read.
    pub runs: Option<Vec<Arc<Run>>>,
}

impl Examination {
    /// `folder` is where the user says that Eigent is, and `chosen` a release to judge by in place of its own.
    pub fn of(machine: &EigentHome, folder: Option<&Path>, chosen: Option<Release>) -> Self {
        let installation = machine.find(folder);
        let configuration = machine.configuration(&installation);
        let rules = installation.rules(chosen);
        let mut findings = of_installation(&installation, &rules, configuration.candidates().contains(&None));
        findings.extend(configuration.faults.iter().map(|(file, fault)| match fault.clone() {
            EnvFault::NotUtf8 => Finding::EnvNotUtf8 { file: file.clone() },
            EnvFault::Unreadable(why) => Finding::EnvUnreadable { file: file.clone(), why },
            EnvFault::Ignored(line) => Finding::LineIgnored { file: file.clone(), line },
        }));
        findings.extend(configuration.outranked.iter().cloned().map(Finding::Outranked));
        let journal = read_journal(&configuration.journal, &mut findings);
        let runs = journal.as_ref().and_then(|journal| journal.runs.as_deref()).unwrap_or_default();

        let examiner = Examiner { installation: &installation, rules: &rules, runs };
        let candidates = configuration.candidates();
        let catalogs =
            candidates.iter().map(|setting| examiner.examine(setting.as_ref(), &mut findings)).collect();
        if candidates.len() > 1 {
            findings.push(Finding::DependsOnUser);
        }
        findings.sort_by_key(Finding::severity);
        Self { installation, rules, catalogs, journal, findings }
    }

    pub fn fails_models(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity() == Severity::Error)
    }
}

fn of_installation(installation: &Installation, rules: &Rules, uses_built_in: bool) -> Vec<Finding> {
    let Installation { pointed_at, backend, version, built_in, .. } = installation;
    let reads_catalogs = rules.release().reads_catalogs();
    let mut findings = Vec::from_iter(match (backend, pointed_at, built_in) {
        (None, Some(folder), _) => Some(Finding::NotInFolder(folder.clone())),
        (None, None, _) if !installation.is_found() => Some(Finding::NotFound),
        (None, None, _) => reads_catalogs.then_some(Finding::ResourcesNotFound),
        (Some(backend), _, None) => {
            reads_catalogs.then(|| Finding::BuiltInMissing { backend: backend.clone() })
        }
        (_, _, Some(BuiltIn::Unreadable { path, why })) => {
            Some(Finding::BuiltInUnreadable { path: path.clone(), why: why.clone() })
        }
        (_, _, Some(BuiltIn::Invalid { path })) => {
            Some(Finding::BuiltInInvalid { path: path.clone(), is_in_use: uses_built_in && reads_catalogs })
        }
        (_, _, Some(BuiltIn::Valid { .. })) => None,
    });
    findings.extend(match (version, installation.release()) {
        (Some(version), Some(release)) if version.release != release => {
            Some(Finding::VersionTooOld { version: version.text.clone(), release })
        }
        (Some(version), _) => {
            (version.source == VersionSource::Environment).then_some(Finding::VersionOnlyHinted)
        }
        (None, release) => installation.is_found().then_some(Finding::VersionUnknown(release)),
    });
    findings.extend((!reads_catalogs).then_some(Finding::ReadsNoCatalogs));
    findings
}

fn read_journal(path: &Path, findings: &mut Vec<Finding>) -> Option<Journal> {
    let runs = match journal::read(path) {
        Err(JournalError::Missing) => return None,
        Err(why) => {
            findings.push(Finding::JournalUnreadable { why: why.to_string() });
            None
        }
        Ok(runs) => Some(runs),
    };
    Some(Journal { path: path.to_owned(), runs })
}
