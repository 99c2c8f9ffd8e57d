//! Looking at everything once: the installation, its variables, its catalogs and its journal.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::catalog::{CatalogInUse, Examiner};
use super::finding::DoctorFinding;
use crate::base::report::Severity;
use crate::base::text::{now, some_of};
use crate::catalog::impact::Comparison;
use crate::system::doctor_report::{
    DoctorReport, ENVIRONMENT, FORMAT, ReportedCatalog, ReportedFinding, ReportedJournal, ReportedRun,
};
use crate::system::installation::{
    EigentHome, EnvFault, Installation, InstalledCatalog, SetIn, VersionSource,
};
use crate::system::journal::{self, JournalError};
use crate::upstream::eigent::resume::Run;
use crate::upstream::eigent::{Catalog, Release, Rules};

#[derive(Clone, Debug)]
pub struct Examination {
    pub installation: Installation,
    pub rules: Rules,
    /// Several if it depends on who is signed in, and none if a `.env` that cannot be read may set it.
    pub catalogs: Vec<CatalogInUse>,
    pub journal: Option<FoundJournal>,
    /// The gravest first.
    pub findings: Vec<DoctorFinding>,
}

#[derive(Clone, Debug)]
pub struct FoundJournal {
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
            EnvFault::NotUtf8 => DoctorFinding::EnvNotUtf8 { file: file.clone() },
            EnvFault::Unreadable(why) => DoctorFinding::EnvUnreadable { file: file.clone(), why },
            EnvFault::Ignored(line) => DoctorFinding::LineIgnored { file: file.clone(), line },
        }));
        findings.extend(configuration.outranked.iter().cloned().map(DoctorFinding::Outranked));
        let journal = read_journal(&configuration.journal, &mut findings);
        let runs = journal.as_ref().and_then(|journal| journal.runs.as_deref()).unwrap_or_default();

        let examiner = Examiner { installation: &installation, rules: &rules, runs };
        let candidates = configuration.candidates();
        let catalogs =
            candidates.iter().map(|setting| examiner.examine(setting.as_ref(), &mut findings)).collect();
        if candidates.len() > 1 {
            findings.push(DoctorFinding::DependsOnUser);
        }
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity()));
        Self { installation, rules, catalogs, journal, findings }
    }

    pub fn report(&self) -> DoctorReport {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let catalog = |catalog: &CatalogInUse| {
            let (set_in, line) = match catalog.setting.as_ref().map(|setting| &setting.set_in) {
                Some(SetIn::File { path, line }) => (Some(text(path)), Some(*line)),
                Some(SetIn::Environment) => (Some(ENVIRONMENT.to_owned()), None),
                None => (None, None),
            };
            ReportedCatalog {
                path: catalog.setting.as_ref().map(|setting| setting.shown.clone()),
                set_in,
                line,
                valid: catalog.is_valid,
                fingerprint: catalog.catalog.as_ref().map(|it| it.fingerprint().to_owned()),
            }
        };
        let finding = |finding: &DoctorFinding| ReportedFinding {
            code: finding.code().to_owned(),
            severity: finding.severity(),
            message: finding.message().to_string(),
            fix: finding.fix().text_with_flag().to_string(),
        };
        let journal = |journal: &FoundJournal| ReportedJournal {
            path: text(&journal.path),
            resumable_runs: journal.runs.as_ref().map(Vec::len),
        };
        let runs = self.journal.as_ref().map_or(Some(&[][..]), |journal| journal.runs.as_deref());
        let run = |run: &Arc<Run>| {
            let only = if let [only] = &self.catalogs[..] { only.is_valid.and(Some(only)) } else { None };
            ReportedRun::new(run, only.and_then(|only| run.predict(only.catalog.as_ref(), &self.rules)))
        };
        DoctorReport {
            version: self.installation.version.as_ref().map(|version| version.text.clone()),
            release: self.rules.release().label.to_owned(),
            release_basis: self.rules.basis(),
            built_in: self.installation.built_in.as_ref().map(|built_in| text(built_in.path())),
            catalog: if let [only] = &self.catalogs[..] { catalog(only) } else { ReportedCatalog::default() },
            possible_catalogs: self.catalogs.iter().map(catalog).collect(),
            journal: self.journal.as_ref().map(journal),
            log: self.installation.log.as_deref().map(text),
            findings: self.findings.iter().map(finding).collect(),
            format: Some(FORMAT),
            written_at: Some(now() as u64),
            runs: runs.map(|runs| runs.iter().map(run).collect()),
        }
    }

    /// Adds a finding unless every catalog that may be in use has these digests. Returns whether they do.
    pub fn expect(&mut self, file: &Path, expected: &Catalog) -> bool {
        let differs = |in_use: &CatalogInUse| match &in_use.catalog {
            None => Some("the one that it uses cannot be read, or Eigent refuses it".to_owned()),
            Some(catalog) => {
                let comparison = Comparison::new(catalog, expected, &self.rules);
                let scopes = Some(comparison.changes())
                    .filter(|changes| !changes.is_empty())?
                    .iter()
                    .map(|it| it.scope());
                Some(format!("the one that it uses differs for {}", some_of(scopes, 6)))
            }
        };
        let why = match &self.catalogs[..] {
            _ if !self.rules.release().reads_catalogs => Some("its Eigent reads no catalog".to_owned()),
            [] => Some("which one it uses is not known".to_owned()),
            catalogs => catalogs.iter().find_map(differs),
        };
        let Some(why) = why else { return true };
        let at = self.findings.partition_point(|finding| finding.severity() == Severity::Error);
        self.findings.insert(at, DoctorFinding::Unexpected { expected: file.to_owned(), why });
        false
    }

    pub fn fails_models(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity() == Severity::Error)
    }
}

fn of_installation(installation: &Installation, rules: &Rules, uses_built_in: bool) -> Vec<DoctorFinding> {
    let Installation { pointed_at, backend, version, built_in, .. } = installation;
    let reads_catalogs = rules.release().reads_catalogs;
    let mut findings = Vec::from_iter(match (backend, pointed_at, built_in) {
        (None, Some(folder), _) => Some(DoctorFinding::NotInFolder(folder.clone())),
        (None, None, _) if !installation.is_found() => Some(DoctorFinding::NotFound),
        (None, None, _) => reads_catalogs.then_some(DoctorFinding::ResourcesNotFound),
        (Some(backend), _, None) => {
            reads_catalogs.then(|| DoctorFinding::BuiltInMissing { backend: backend.clone() })
        }
        (_, _, Some(InstalledCatalog::Unreadable { path, why })) => {
            Some(DoctorFinding::BuiltInUnreadable { path: path.clone(), why: why.clone() })
        }
        (_, _, Some(InstalledCatalog::Invalid { path })) => Some(DoctorFinding::BuiltInInvalid {
            path: path.clone(),
            is_in_use: uses_built_in && reads_catalogs,
        }),
        (_, _, Some(InstalledCatalog::Valid { .. })) => None,
    });
    findings.extend(match (version, installation.release()) {
        (Some(version), Some(release)) if version.release != release => {
            Some(DoctorFinding::VersionTooOld { version: version.text.clone(), release })
        }
        (Some(version), _) => {
            (version.source == VersionSource::Environment).then_some(DoctorFinding::VersionOnlyHinted)
        }
        (None, release) => installation.is_found().then_some(DoctorFinding::VersionUnknown(release)),
    });
    findings.extend(rules.caveat().map(|caveat| DoctorFinding::VersionNewer(caveat.to_owned())));
    findings.extend((!reads_catalogs).then_some(DoctorFinding::ReadsNoCatalogs));
    findings
}

fn read_journal(path: &Path, findings: &mut Vec<DoctorFinding>) -> Option<FoundJournal> {
    let runs = match journal::read(path) {
        Err(JournalError::Missing) => return None,
        Err(why) => {
            findings.push(DoctorFinding::JournalUnreadable { why: why.to_string() });
            None
        }
        Ok(runs) => Some(runs),
    };
    Some(FoundJournal { path: path.to_owned(), runs })
}
