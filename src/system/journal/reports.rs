//! Doctor's JSON reports, read as journals.

use std::path::Path;

use super::JournalError;
use crate::catalog::plan::{Journal, Laptop};
use crate::system::doctor_report::{DoctorReport, FORMAT, MAX_BYTES, TITLE};
use crate::system::files;

fn text(path: &Path) -> Option<String> {
    Some(files::read_within(path, MAX_BYTES as u64).ok()?.text)
}

/// A report that is cut short or empty counts too, so that reading it fails aloud.
pub fn seems_one(path: &Path, may_be_empty: bool) -> bool {
    let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
    let seems = |text: String| {
        text.contains("\"release_basis\"")
            || text.starts_with(TITLE)
            || is_json && may_be_empty && text.trim().is_empty()
    };
    (is_json || may_be_empty) && text(path).is_some_and(seems)
}

/// `saved_at` is the file's own time. Copying a report must not make it look newer than it says it is.
pub fn read(path: &Path, name: String, saved_at: Option<f64>) -> Result<Journal, JournalError> {
    let fault = JournalError::Report;
    let report =
        text(path).as_deref().and_then(DoctorReport::read).ok_or(fault("is empty, cut short or edited"))?;
    let runs = match report.format {
        Some(FORMAT) => report.read_runs(&name, path).ok_or(fault("could not read its machine's journal"))?,
        Some(_) => return Err(fault("is from a later Modelcap than this one")),
        None => return Err(fault("lists no Runs")),
    };
    let written_at = saved_at.into_iter().chain(report.written_at.map(|time| time as f64)).reduce(f64::min);
    let laptop = Laptop { name, release: report.known_release(), fingerprint: report.catalog.fingerprint };
    Ok(Journal { path: path.to_owned(), runs, written_at, laptop: Some(laptop) })
}
