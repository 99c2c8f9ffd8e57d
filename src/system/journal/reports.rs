//! Doctor's JSON reports, read as journals.

use std::path::Path;

use serde_json::Value;

use super::JournalError;
use crate::base::report::Severity;
use crate::catalog::plan::{Journal, Laptop, LaptopFinding};
use crate::system::doctor_report::{DoctorReport, FORMAT, HIDES_TEAM_ENTRY, MAX_BYTES, ReportedWait, TITLE};
use crate::system::files::{self, ReadError};
use crate::upstream::eigent::Scope;

pub enum JsonFile {
    Report(Box<Journal>),
    Catalog,
    /// Whole JSON of another kind.
    Other,
}

/// Every report has this key near its start.
const MARK: &str = "\"release_basis\"";

/// For a file whose name doesn't say.
pub fn seems_one(path: &Path) -> bool {
    files::read_within(path, MAX_BYTES as u64)
        .is_ok_and(|file| file.text.contains(MARK) || file.text.starts_with(TITLE))
}

pub fn read(path: &Path, name: String) -> Result<JsonFile, JournalError> {
    let fault = JournalError::Report;
    let text = match files::read_within(path, MAX_BYTES as u64) {
        Ok(file) => file.text,
        Err(ReadError::Missing) => return Err(JournalError::Missing),
        Err(error) => return Err(JournalError::File(error)),
    };
    let Some(report) = DoctorReport::read(&text) else {
        return match serde_json::from_str::<Value>(&text) {
            Ok(json) if json["models"].is_array() => Ok(JsonFile::Catalog),
            Ok(_) if !text.contains(MARK) => Ok(JsonFile::Other),
            _ => Err(fault("is empty, cut short, or has other text in it")),
        };
    };
    let runs = match report.format {
        Some(FORMAT) => report.read_tasks(&name, path).unwrap_or_default(),
        Some(_) => return Err(fault("is from a later Modelcap than this one")),
        None => return Err(fault("lists no tasks")),
    };
    let written_at = report.written_at.map(|time| time as f64);
    let reads_file_directly = report.reads_file_directly();
    let laptop = Some(laptop(name, report));
    Ok(JsonFile::Report(Box::new(Journal {
        path: path.to_owned(),
        runs,
        written_at,
        laptop,
        reads_file_directly,
    })))
}

fn laptop(name: String, report: DoctorReport) -> Laptop {
    let waiting_name = |wait: &ReportedWait| match (&wait.platform, &wait.model) {
        (Some(platform), Some(model)) => Scope::new(platform, model).to_string(),
        _ => "the top-level revision".to_owned(),
    };
    let findings = report
        .findings
        .iter()
        .filter(|finding| finding.severity != Severity::Note || finding.code == HIDES_TEAM_ENTRY);
    let findings = findings.map(|finding| LaptopFinding {
        code: finding.code.clone(),
        severity: finding.severity,
        message: finding.message.clone(),
    });
    Laptop {
        name,
        has_eigent: report.has_eigent(),
        are_tasks_known: report.runs.is_some(),
        is_set_up: !report.uses_built_in(),
        release: report.known_release(),
        waiting: report.waiting.iter().map(waiting_name).collect(),
        findings: findings.collect(),
        version: report.version,
        fingerprint: report.catalog.fingerprint,
        team_fingerprint: report.source_fingerprint,
    }
}
