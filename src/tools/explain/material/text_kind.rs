//! Tells from its content what a text from a customer is, and makes a [`CaseItem`] of it: one of the things
//! that Explain has been given to work from.
//!
//! The text may be the report of `modelcap doctor`, a `.env` file, or a *document*, which is a catalog or an
//! override (a single entry). Anything else is treated as a log, and is searched for errors. For example,
//! `API_URL=http://localhost` gives an item of the kind `Env`, and "Error code: 400" one of the kind `Log`.
//!
//! Each item also gets its [`Clues`], which is what the text gives away in passing, such as the customer's
//! operating system, or that it holds an API key.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::case_item::{CaseItem, CaseItemContent, CaseItemKind};
use super::clues::Clues;
use super::limits::{MAX_PASTE, Unreadable};
use super::log::Log;
use super::progress::Progress;
use crate::base::json::is_too_deep;
use crate::base::text::{Encoding, regex};
use crate::catalog::document::Document;
use crate::system::doctor_report::DoctorReport;
use crate::system::installation::ForeignSetting;
use crate::tools::explain::diagnosis::Rank;
use crate::tools::explain::ticket::{MAX_TICKET_BYTES, embedded_catalog};
use crate::upstream::eigent::recognised_kind;

/// A line that sets a variable: `API_URL=…` or `export API_URL=…`, perhaps after a byte-order mark.
static ENV_ASSIGNMENT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^\x{feff}?(export +|set +)?[A-Z][A-Z0-9_]* *="));

/// A `.env` file may have one other line for this many assignments, since a quoted value can span lines.
const ASSIGNMENTS_PER_OTHER_LINE: usize = 4;

/// Given to `Clues::find` in place of a file's name, so that it looks only at the text.
const NO_FILE_NAME: &str = "";

/// Reads a text into one item, or into two if it is a message with a catalog pasted into it. It fails
/// only if the search for errors is cancelled through `progress`.
pub fn read_text(
    name: &str,
    mut text: String,
    encoding: Encoding,
    progress: Progress,
) -> Result<Vec<CaseItem>, Unreadable> {
    let pasted_catalog = cut_out_catalog(&mut text);
    let mut items = vec![item_of_text(name, text, encoding, progress)?];
    if let Some(catalog) = pasted_catalog {
        items.push(CaseItem::document("catalog.json", catalog));
    }
    Ok(items)
}

/// Removes a catalog that was pasted into a message, and returns it.
fn cut_out_catalog(text: &mut String) -> Option<Document> {
    // A message is short enough to be a paste, and isn't a document itself.
    if text.len() > MAX_PASTE || looks_like_document(text) {
        return None;
    }
    let span = embedded_catalog(text)?;
    let json = &text[span.clone()];
    if is_too_deep(json) {
        return None;
    }
    let catalog = Document::new(json);
    text.replace_range(span, "");
    Some(catalog)
}

/// Whether the text has the keys of a catalog or an override. It needn't be valid JSON.
fn looks_like_document(text: &str) -> bool {
    recognised_kind(text).is_some()
}

/// Makes an item of the first kind that fits the text.
fn item_of_text(
    name: &str,
    text: String,
    encoding: Encoding,
    progress: Progress,
) -> Result<CaseItem, Unreadable> {
    if let Some(report) = DoctorReport::parse(&text) {
        Ok(doctor_item(name, text, report))
    } else if is_env_file(&text) {
        Ok(env_item(name, &text, encoding))
    } else if looks_like_document(&text) && !is_too_deep(&text) {
        document_or_log_item(name, text, encoding, progress)
    } else {
        log_item(name, text, progress)
    }
}

/// The item for a doctor's report. Its text is kept, but isn't searched for errors.
fn doctor_item(name: &str, text: String, report: DoctorReport) -> CaseItem {
    let clues = Clues {
        stated_version: report.version.clone(),
        system: Clues::find(NO_FILE_NAME, &text).system,
        ..Clues::default()
    };
    let content = CaseItemContent::Doctor {
        text: Log::unsearched(text),
        // The tasks that the report quotes from Eigent's journal.
        tasks: report.journal_tasks(name, Path::new(name)),
        report: Box::new(report),
    };
    CaseItem::new(name, CaseItemKind::Doctor, content, clues)
}

/// Whether nearly every line is blank, is a comment or sets a variable.
fn is_env_file(text: &str) -> bool {
    if text.len() > MAX_TICKET_BYTES {
        return false;
    }
    let mut assignments = 0;
    let mut other_lines = 0;
    for line in text.lines().map(str::trim) {
        if ENV_ASSIGNMENT.is_match(line) {
            assignments += 1;
        } else if !line.is_empty() && !line.starts_with('#') {
            other_lines += 1;
        }
    }
    assignments > 0 && other_lines <= assignments / ASSIGNMENTS_PER_OTHER_LINE
}

/// The item for a `.env` file. It keeps only the variable that locates the catalog, since the others may be
/// API keys.
fn env_item(name: &str, text: &str, encoding: Encoding) -> CaseItem {
    let catalog_setting = match encoding {
        Encoding::Utf8 => Some(ForeignSetting::read(text)),
        // Decoding took the byte-order mark off, but Eigent reads the file with it.
        Encoding::Utf8WithMark => Some(ForeignSetting::read(&format!("\u{feff}{text}"))),
        // Eigent can't decode any other encoding.
        _ => None,
    };
    let Clues { system, has_key, .. } = Clues::find(NO_FILE_NAME, text);
    let clues = Clues { system, has_key, ..Clues::default() };
    CaseItem::new(name, CaseItemKind::Env, CaseItemContent::Env(catalog_setting), clues)
}

/// The item for a text that looks like a document.
///
/// A sound catalog is always a document. A broken catalog or an override may really be a log, such as a
/// catalog with an error pasted after it, or the dump of a failed request. It is one if it tells of an error.
fn document_or_log_item(
    name: &str,
    text: String,
    encoding: Encoding,
    progress: Progress,
) -> Result<CaseItem, Unreadable> {
    let document = Document::read(text.clone(), encoding, None);
    if document.is_catalog() && !document.is_broken() {
        return Ok(CaseItem::document(name, document));
    }
    let as_log = log_item(name, text, progress)?;
    if as_log.log().is_some_and(has_error_or_hint) {
        return Ok(as_log);
    }
    Ok(CaseItem::document(name, document))
}

/// The item for a log, which this searches for errors.
fn log_item(name: &str, text: String, progress: Progress) -> Result<CaseItem, Unreadable> {
    let mut clues = Clues::find(name, &text);
    let log = Log::searched(text, progress).ok_or(Unreadable::Cancelled)?;
    clues.has_key = clues.has_key || log.has_key_near_errors();
    Ok(CaseItem::new(name, CaseItemKind::Log, CaseItemContent::Text(log), clues))
}

/// Whether the search found an error, or a *hint*: words that only point to a cause, such as an error code.
fn has_error_or_hint(log: &Log) -> bool {
    let mut distinct_errors = log.tallies.iter();
    distinct_errors.any(|tally| matches!(tally.diagnosis.rank, Rank::Error | Rank::Hint))
}
