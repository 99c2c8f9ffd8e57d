//! Looks once at everything that doctor checks: the installation, its `.env` files, its catalogs and its
//! journal. `report.rs` turns the result into a report, and `expectation.rs` compares it with a given file.
//!
//! A team may keep its catalog in a shared file, the *source*. Modelcap then writes a *copy* of it for Eigent
//! to read, and a *record* of what that copy is made of.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::catalog::{CatalogExaminer, CatalogInUse};
use super::finding::DoctorFinding;
use super::installation::{installation_findings, setting_findings};
use super::source_status::SourceStatus;
use crate::base::report::Severity;
use crate::system::installation::EigentHome;
use crate::system::journal::{self, JournalError};
use crate::system::setup::LocalEigent;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Release, Rules};

/// What doctor found on one machine.
#[derive(Clone)]
pub struct Examination {
    /// The Eigent that was examined.
    pub(super) local: LocalEigent,
    /// The release of Eigent that everything was judged by.
    pub rules: Rules,
    /// The catalogs that Eigent may be using. There are several if it depends on who is signed in, and none
    /// if a `.env` that can't be read may name one.
    pub catalogs: Vec<CatalogInUse>,
    /// `None` if Eigent has no journal yet.
    pub journal: Option<FoundJournal>,
    /// Whether the machine is up to date with the team's file. Empty unless Eigent reads Modelcap's copy.
    pub source_status: SourceStatus,
    /// The findings, with the most severe first.
    pub findings: Vec<DoctorFinding>,
}

/// Eigent's database of tasks.
#[derive(Clone, Debug)]
pub struct FoundJournal {
    pub path: PathBuf,
    /// The interrupted tasks. `None` if the journal can't be read.
    pub tasks: Option<Vec<Arc<Task>>>,
}

impl Examination {
    /// `folder` is where the user says that Eigent is. `chosen` is a release to judge by in place of the
    /// installed one.
    pub fn of(home: &EigentHome, folder: Option<&Path>, chosen: Option<Release>) -> Self {
        let installation = home.find_installation(folder);
        let configuration = home.configuration(&installation);
        let rules = installation.rules(chosen);

        let mut findings = installation_findings(&installation, &configuration, &rules);
        findings.extend(setting_findings(&configuration));
        let journal = read_journal(&configuration.journal, &mut findings);

        let tasks = journal
            .as_ref()
            .and_then(|journal| journal.tasks.as_deref())
            .unwrap_or_default();
        let examiner = CatalogExaminer { installation: &installation, rules: &rules, tasks };
        let mut catalogs = Vec::new();
        // Each candidate is a setting that names a catalog, or `None` for Eigent's built-in one.
        for setting in configuration.candidates() {
            catalogs.push(examiner.examine(setting.as_ref(), &mut findings));
        }
        if catalogs.len() > 1 {
            findings.push(DoctorFinding::DependsOnUser);
        }

        let local = LocalEigent { home: home.clone(), installation, chosen: chosen.map(Rules::of) };
        let mut examination =
            Self { local, rules, catalogs, journal, source_status: SourceStatus::default(), findings };
        examination.examine_source();
        examination.sort_findings();
        examination
    }

    /// If Eigent reads Modelcap's copy, compares the copy with its source.
    fn examine_source(&mut self) {
        match SourceStatus::of(&self.local) {
            Ok(Some(status)) => {
                // The user shouldn't be told to edit the copy. So `adapt_to_copy` drops the findings that
                // don't apply to it, and points others to the source or to a repair.
                let general_findings = std::mem::take(&mut self.findings);
                self.findings = general_findings
                    .into_iter()
                    .filter_map(|finding| status.adapt_to_copy(finding))
                    .collect();
                self.findings.extend(status.findings());
                self.source_status = status;
            }
            // Eigent doesn't read the copy, or no record says what the copy is made of.
            Ok(None) => {}
            Err(why) => self.findings.push(DoctorFinding::RecordUnreadable(why)),
        }
    }

    /// Puts the most severe findings first. Those of one severity keep their order.
    pub(super) fn sort_findings(&mut self) {
        self.findings.sort_by_key(|finding| Reverse(finding.severity()));
    }

    /// Whether any finding is an error, which means that every model fails.
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity() == Severity::Error)
    }
}

/// Reads the journal, and adds a finding if it can't be read. `None` if there is no journal.
fn read_journal(path: &Path, findings: &mut Vec<DoctorFinding>) -> Option<FoundJournal> {
    let tasks = match journal::read_tasks(path) {
        Ok(tasks) => Some(tasks),
        Err(JournalError::Missing) => return None,
        Err(why) => {
            findings.push(DoctorFinding::JournalUnreadable { why: why.to_string() });
            None
        }
    };
    Some(FoundJournal { path: path.to_owned(), tasks })
}
