//! Turns an [`Examination`], which is what `modelcap doctor` found on one machine, into a [`DoctorReport`],
//! the plain data that is printed as text or JSON and that a team collects from its machines.

use std::path::Path;

use super::catalog::CatalogInUse;
use super::examination::{Examination, FoundJournal};
use super::finding::DoctorFinding;
use crate::base::text::now;
use crate::system::doctor_report::{
    DoctorReport, FORMAT_VERSION, ReportedCatalog, ReportedFinding, ReportedJournal, ReportedTask,
    SET_IN_ENVIRONMENT,
};
use crate::system::installation::SetIn;
use crate::tools::apply::PersonalEntry;
use crate::upstream::eigent::resume::{ResumeVerdict, Task};

impl Examination {
    pub fn report(&self) -> DoctorReport {
        let installation = &self.local.installation;
        // This says how far the machine is up to date with the team's catalog file, which is its source.
        let status = &self.source_status;
        DoctorReport {
            version: installation.version.as_ref().map(|version| version.text.clone()),
            release: self.rules.release().label.to_owned(),
            release_basis: self.rules.basis(),
            built_in: installation.built_in.as_ref().map(|built_in| path_text(built_in.path())),
            catalog: self.only_catalog().map(reported_catalog).unwrap_or_default(),
            possible_catalogs: self.catalogs.iter().map(reported_catalog).collect(),
            journal: self.journal.as_ref().map(reported_journal),
            log: installation.log.as_deref().map(path_text),
            findings: self.findings.iter().map(reported_finding).collect(),
            format: Some(FORMAT_VERSION),
            written_at: Some(now() as u64),
            tasks: self.reported_tasks(),
            source: status.source.as_deref().map(path_text),
            source_fingerprint: status.source_fingerprint(),
            waiting: status.waits.reported(),
            personal: status.personal.iter().map(PersonalEntry::reported).collect(),
        }
    }

    /// The catalog that Eigent uses. `None` if that isn't known, or depends on who is signed in.
    fn only_catalog(&self) -> Option<&CatalogInUse> {
        match &self.catalogs[..] {
            [catalog] => Some(catalog),
            _ => None,
        }
    }

    /// The interrupted tasks in the journal, which is Eigent's database of tasks. A machine without a journal
    /// has none. `None` if the journal can't be read.
    fn reported_tasks(&self) -> Option<Vec<ReportedTask>> {
        let Some(journal) = &self.journal else {
            return Some(Vec::new());
        };
        let tasks = journal.tasks.as_ref()?;
        Some(
            tasks
                .iter()
                .map(|task| ReportedTask::new(task, self.resume_verdict(task)))
                .collect(),
        )
    }

    /// Whether the task would resume. That is known only if Modelcap has seen the one catalog in use.
    fn resume_verdict(&self, task: &Task) -> Option<ResumeVerdict> {
        let state = &self.only_catalog()?.state;
        // `is_valid` is `None` if Modelcap didn't see the file.
        let was_seen = state.is_valid().is_some();
        if was_seen { task.predict(state.catalog(), &self.rules) } else { None }
    }
}

fn reported_catalog(in_use: &CatalogInUse) -> ReportedCatalog {
    let mut reported = ReportedCatalog {
        valid: in_use.state.is_valid(),
        fingerprint: in_use.state.catalog().map(|catalog| catalog.fingerprint().to_owned()),
        ..ReportedCatalog::default()
    };
    if let Some(setting) = &in_use.setting {
        reported.path = Some(setting.shown.clone());
        match &setting.set_in {
            SetIn::File { path, line } => {
                reported.set_in = Some(path_text(path));
                reported.line = Some(*line);
            }
            SetIn::Environment => reported.set_in = Some(SET_IN_ENVIRONMENT.to_owned()),
        }
    }
    reported
}

fn reported_journal(journal: &FoundJournal) -> ReportedJournal {
    ReportedJournal {
        path: path_text(&journal.path),
        interrupted_tasks: journal.tasks.as_ref().map(Vec::len),
    }
}

fn reported_finding(finding: &DoctorFinding) -> ReportedFinding {
    ReportedFinding {
        code: finding.code().to_owned(),
        severity: finding.severity(),
        message: finding.message().to_string(),
        fix: finding.fix().text_with_flag().to_string(),
    }
}

fn path_text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
