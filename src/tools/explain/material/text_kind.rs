//! Tells from its content what a text from a customer is, and makes a [`CaseItem`] of it.
//!
//! The text may be the report of `modelcap doctor`, a `.env` file, or a *document*, which is a catalog or an
//! override (a single entry). Anything else is treated as a log, and is searched for errors.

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

/// Reads a text into one item, or into two if it is a message with a catalog pasted into it.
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
    let is_message = text.len() <= MAX_PASTE && !looks_like_catalog_or_override(text);
    if !is_message {
        return None;
    }
    let span = embedded_catalog(text)?;
    if is_too_deep(&text[span.clone()]) {
        return None;
    }
    let catalog = Document::new(&text[span.clone()]);
    text.replace_range(span, "");
    Some(catalog)
}

fn item_of_text(
    name: &str,
    text: String,
    encoding: Encoding,
    progress: Progress,
) -> Result<CaseItem, Unreadable> {
    if let Some(report) = DoctorReport::parse(&text) {
        return Ok(doctor_item(name, text, report));
    }
    if is_env_file(&text) {
        return Ok(env_item(name, &text, encoding));
    }
    let looks_like_document = looks_like_catalog_or_override(&text) && !is_too_deep(&text);
    if !looks_like_document {
        return log_item(name, text, progress);
    }

    let document = Document::read(text.clone(), encoding, None);
    if document.is_catalog() && !document.is_broken() {
        return Ok(CaseItem::document(name, document));
    }
    // What is left is a broken catalog or an override. Either may really be a log: a catalog with an error
    // pasted after it, or the dump of a failed request. So it is taken as a log if it tells of an error.
    let as_log = log_item(name, text, progress)?;
    if as_log.log().is_some_and(has_error_or_hint) {
        Ok(as_log)
    } else {
        Ok(CaseItem::document(name, document))
    }
}

fn has_error_or_hint(log: &Log) -> bool {
    // There is one tally for each distinct error.
    log.tallies
        .iter()
        .any(|tally| matches!(tally.diagnosis.rank, Rank::Error | Rank::Hint))
}

fn looks_like_catalog_or_override(text: &str) -> bool {
    recognised_kind(text).is_some()
}

fn log_item(name: &str, text: String, progress: Progress) -> Result<CaseItem, Unreadable> {
    let mut clues = Clues::find(name, &text);
    let log = Log::searched(text, progress).ok_or(Unreadable::Cancelled)?;
    clues.has_key = clues.has_key || log.has_key_near_errors();
    Ok(CaseItem::new(name, CaseItemKind::Log, CaseItemContent::Text(log), clues))
}

fn doctor_item(name: &str, text: String, report: DoctorReport) -> CaseItem {
    let no_file_name = "";
    let clues = Clues {
        stated_version: report.version.clone(),
        system: Clues::find(no_file_name, &text).system,
        ..Clues::default()
    };
    let content = CaseItemContent::Doctor {
        text: Log::unsearched(text),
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

/// Of the file's values, the item keeps only the catalog's setting, since the others may be API keys.
fn env_item(name: &str, text: &str, encoding: Encoding) -> CaseItem {
    let setting = match encoding {
        Encoding::Utf8 => Some(ForeignSetting::read(text)),
        // Decoding took the byte-order mark off, but Eigent reads the file with it.
        Encoding::Utf8WithMark => Some(ForeignSetting::read(&format!("\u{feff}{text}"))),
        // Eigent can't decode any other encoding.
        _ => None,
    };
    let no_file_name = "";
    let Clues { system, has_key, .. } = Clues::find(no_file_name, text);
    let clues = Clues { system, has_key, ..Clues::default() };
    CaseItem::new(name, CaseItemKind::Env, CaseItemContent::Env(setting), clues)
}
