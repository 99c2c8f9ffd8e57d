//! Reads a JSON report of `modelcap doctor` as the journal of the laptop that it was made on. A journal is
//! Eigent's database of tasks.
//!
//! A team collects these reports in a folder. Each lists its laptop's interrupted tasks, as a journal would.

use std::path::Path;

use serde_json::Value;

use super::error::JournalError;
use crate::base::report::Severity;
use crate::catalog::plan::{Journal, Laptop, LaptopFinding};
use crate::system::doctor_report::{
    CODE_PERSONAL_HIDES_TEAM, DoctorReport, FORMAT_VERSION, MAX_BYTES, ReportedFinding, ReportedWait, TITLE,
};
use crate::system::files::{self, ReadError};
use crate::upstream::eigent::Scope;

/// Every JSON report has this key near its start, so even one that is cut short has it.
const REPORT_KEY: &str = "\"release_basis\"";

/// What a file that may be a report turned out to be.
pub enum JsonFile {
    Report(Box<Journal>),
    Catalog,
    /// Valid JSON of another kind.
    Other,
}

/// Whether a file's content looks like a report, as JSON or as text. This is for a file whose name doesn't
/// say.
pub fn looks_like_report(path: &Path) -> bool {
    let Ok(file) = files::read_within(path, MAX_BYTES as u64) else { return false };
    file.text.contains(REPORT_KEY) || file.text.starts_with(TITLE)
}

/// Reads a file that may be a report. `laptop_name` is what to call the laptop if it is.
pub fn read_json_file(path: &Path, laptop_name: String) -> Result<JsonFile, JournalError> {
    let text = match files::read_within(path, MAX_BYTES as u64) {
        Ok(file) => file.text,
        Err(ReadError::Missing) => return Err(JournalError::Missing),
        Err(error) => return Err(JournalError::File(error)),
    };

    if let Some(report) = DoctorReport::parse(&text) {
        let journal = journal_from_report(report, path, laptop_name)?;
        return Ok(JsonFile::Report(Box::new(journal)));
    }
    match serde_json::from_str::<Value>(&text) {
        Ok(json) if json["models"].is_array() => Ok(JsonFile::Catalog),
        Ok(_) if !text.contains(REPORT_KEY) => Ok(JsonFile::Other),
        _ => Err(JournalError::Report("is empty, cut short, or has other text in it")),
    }
}

fn journal_from_report(
    report: DoctorReport,
    path: &Path,
    laptop_name: String,
) -> Result<Journal, JournalError> {
    match report.format {
        Some(FORMAT_VERSION) => {}
        Some(_) => return Err(JournalError::Report("is from a later Modelcap than this one")),
        // The text form and the first JSON form state no version.
        None => return Err(JournalError::Report("lists no tasks")),
    }
    Ok(Journal {
        path: path.to_owned(),
        interrupted_tasks: report.journal_tasks(&laptop_name, path).unwrap_or_default(),
        written_at: report.written_at.map(|time| time as f64),
        reads_file_directly: report.reads_file_directly(),
        laptop: Some(laptop_from_report(report, laptop_name)),
    })
}

fn laptop_from_report(report: DoctorReport, name: String) -> Laptop {
    Laptop {
        name,
        has_eigent: report.has_eigent(),
        are_tasks_known: report.tasks.is_some(),
        is_set_up: !report.uses_built_in(),
        release: report.known_release(),
        waiting: report.waiting.iter().map(name_of_waiting_change).collect(),
        findings: findings_for_team(&report.findings),
        version: report.version,
        fingerprint: report.catalog.fingerprint,
        team_fingerprint: report.source_fingerprint,
    }
}

/// Names a change to the catalog that the laptop has put off. It is to one entry, or else to the revision.
fn name_of_waiting_change(wait: &ReportedWait) -> String {
    match (&wait.platform, &wait.model) {
        (Some(platform), Some(model)) => Scope::new(platform, model).to_string(),
        _ => "the top-level revision".to_owned(),
    }
}

/// The findings that concern the team. Mere notes are only for the laptop's user, except the note that an
/// entry which the user applied to this laptop alone hides the team's entry.
fn findings_for_team(findings: &[ReportedFinding]) -> Vec<LaptopFinding> {
    findings
        .iter()
        .filter(|finding| finding.severity != Severity::Note || finding.code == CODE_PERSONAL_HIDES_TEAM)
        .map(|finding| LaptopFinding {
            code: finding.code.clone(),
            severity: finding.severity,
            message: finding.message.clone(),
        })
        .collect()
}
