//! Looking at everything once: the installation, its variables, its catalogs and its journal.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::catalog::{CatalogInUse, Examiner};
use super::finding::DoctorFinding;
use super::following::Following;
use crate::base::report::Severity;
use crate::base::text::{now, some_of};
use crate::catalog::document::Document;
use crate::system::doctor_report::{
    DoctorReport, ENVIRONMENT, FORMAT, ReportedCatalog, ReportedFinding, ReportedJournal, ReportedTask,
};
use crate::system::installation::{
    EigentHome, EnvFault, Installation, InstalledCatalog, SetIn, VersionSource,
};
use crate::system::journal::{self, JournalError};
use crate::system::paths;
use crate::system::setup::{LocalEigent, Setup};
use crate::tools::apply::{ApplyRequest, Approval, PersonalEntry, Rollout};
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Release, Rules};

#[derive(Clone)]
pub struct Examination {
    local: LocalEigent,
    pub rules: Rules,
    /// Several if it depends on who is signed in, and none if a `.env` that cannot be read may set it.
    pub catalogs: Vec<CatalogInUse>,
    pub journal: Option<FoundJournal>,
    /// Empty unless Eigent reads Modelcap's copy.
    pub following: Following,
    /// The gravest first.
    pub findings: Vec<DoctorFinding>,
}

#[derive(Clone, Debug)]
pub struct FoundJournal {
    pub path: PathBuf,
    /// The resumable ones. `None` if the journal cannot be read.
    pub runs: Option<Vec<Arc<Task>>>,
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
        let catalogs = candidates
            .iter()
            .map(|setting| examiner.examine(setting.as_ref(), &mut findings))
            .collect();
        if candidates.len() > 1 {
            findings.push(DoctorFinding::DependsOnUser);
        }
        let local = LocalEigent {
            home: machine.clone(),
            installation: installation.clone(),
            chosen: chosen.map(Rules::of),
        };
        let following = Following::of(&local).unwrap_or_else(|why| {
            findings.push(DoctorFinding::RecordUnreadable(why.to_string()));
            None
        });
        if let Some(following) = &following {
            findings = findings
                .into_iter()
                .filter_map(|finding| following.about_copy(finding))
                .collect();
            findings.extend(following.findings());
        }
        findings.sort_by_key(|finding| Reverse(finding.severity()));
        Self { local, rules, catalogs, journal, following: following.unwrap_or_default(), findings }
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
        let run = |run: &Arc<Task>| {
            let only = if let [only] = &self.catalogs[..] { only.is_valid.and(Some(only)) } else { None };
            ReportedTask::new(run, only.and_then(|only| run.predict(only.catalog.as_ref(), &self.rules)))
        };
        DoctorReport {
            version: self.local.installation.version.as_ref().map(|version| version.text.clone()),
            release: self.rules.release().label.to_owned(),
            release_basis: self.rules.basis(),
            built_in: self.local.installation.built_in.as_ref().map(|built_in| text(built_in.path())),
            catalog: if let [only] = &self.catalogs[..] { catalog(only) } else { ReportedCatalog::default() },
            possible_catalogs: self.catalogs.iter().map(catalog).collect(),
            journal: self.journal.as_ref().map(journal),
            log: self.local.installation.log.as_deref().map(text),
            findings: self.findings.iter().map(finding).collect(),
            format: Some(FORMAT),
            written_at: Some(now() as u64),
            runs: runs.map(|runs| runs.iter().map(run).collect()),
            source: self.following.source.as_deref().map(text),
            source_fingerprint: self.following.source_fingerprint(),
            waiting: self.following.waits.reported(),
            personal: self.following.personal.iter().map(PersonalEntry::reported).collect(),
        }
    }

    /// Adds a finding unless the machine has all that `use` would give it from this file. Returns whether it has.
    pub fn expect(&mut self, file: &Path, document: &Document, project: Setup) -> bool {
        let Some(why) = self.why_unexpected(file, document, project) else { return true };
        let following = &self.following;
        let is_source = following
            .source
            .as_ref()
            .is_some_and(|source| paths::real(source) == paths::real(file));
        let is_waiting = is_source
            && following.update.is_none()
            && !following.is_copy_edited
            && following.waits.has_tasks();
        self.findings
            .insert(0, DoctorFinding::Unexpected { expected: file.to_owned(), why, is_waiting });
        self.findings.sort_by_key(|finding| Reverse(finding.severity()));
        false
    }

    fn why_unexpected(&mut self, file: &Path, document: &Document, project: Setup) -> Option<String> {
        if !self.rules.release().reads_catalogs {
            return Some("its Eigent reads no catalog".to_owned());
        }
        if self.catalogs.is_empty() {
            return Some("which one it uses isn't known".to_owned());
        }
        let Some(in_use) = self
            .catalogs
            .iter()
            .map(|in_use| in_use.catalog.as_ref())
            .collect::<Option<Vec<_>>>()
        else {
            return Some("the one that it uses can't be read, or Eigent rejects it".to_owned());
        };
        // A team that deploys in another way has no layers, and wants the file as it is.
        let home = &self.local.home;
        let is_on_copy = home.configuration(&self.local.installation).uses(&home.copy_path());
        if !is_on_copy && in_use.iter().all(|catalog| catalog.has_digests_of(&document.preview())) {
            return None;
        }
        let request = ApplyRequest::catalog(Some(file), document);
        let rollout = match Rollout::new(&request, &Approval::default(), &project.for_machine(&self.local)) {
            Ok(rollout) => rollout,
            Err(why) => return Some(why.to_string()),
        };
        let mut differing: Vec<_> = rollout.whole.entries.iter().map(|entry| entry.scope()).collect();
        if !is_on_copy {
            differing.extend(&rollout.adopted);
        }
        let why = match &rollout.stop {
            _ if rollout.is_fulfilled() && differing.is_empty() => None,
            _ if !differing.is_empty() => {
                Some(format!("the one that it uses differs for {}", some_of(differing, 6)))
            }
            Some(stop) => Some(stop.sentence().trim_end_matches('.').to_owned()),
            None => Some("a change is held back".to_owned()),
        };
        self.findings.retain(|finding| !matches!(finding, DoctorFinding::Waiting(_)));
        if !rollout.waits.is_empty() {
            self.findings.push(DoctorFinding::Waiting(rollout.waits.clone()));
        }
        self.following.waits = rollout.waits;
        why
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
