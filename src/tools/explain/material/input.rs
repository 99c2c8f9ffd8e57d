//! The three ways in which a customer's material enters a support case: as a path, as a file's bytes, or as
//! pasted text. Each gives one or more [`CaseItem`]s.
//!
//! A file's kind is told by its content, and never by its name. Only [`read_path`] touches the disk.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::archive::{is_zip, read_zip};
use super::bytes::read_single_file;
use super::case_item::{CaseItem, CaseItemKind};
use super::limits::{MAX_LOG, MAX_PASTE, Unreadable};
use super::progress::ignore_progress;
use super::text_kind::read_text;
use crate::base::error::ErrorMessage;
use crate::base::text::Encoding;
use crate::system::journal::JournalError;
use crate::system::{files, journal, paths};

/// Reads a file from the disk. `progress` is called with the fraction that is done.
///
/// The items are named without their folder, because their names may appear in the reply to the customer.
pub fn read_path(
    path: &Path,
    cancel: &AtomicBool,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<CaseItem>, ErrorMessage> {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    // A journal is Eigent's SQLite database of tasks, so it is opened by its path and not read as bytes.
    if path.is_file() && journal::is_database(path) {
        let item = read_journal(&name, path).map_err(ErrorMessage::new)?;
        return Ok(vec![item]);
    }

    let bytes = files::read_bytes(path, MAX_LOG).map_err(ErrorMessage::new)?;
    let mut items = read_file(&name, bytes, cancel, progress).map_err(ErrorMessage::new)?;
    for item in &mut items {
        item.changed_at = paths::changed_at(path);
    }
    Ok(items)
}

fn read_journal(name: &str, path: &Path) -> Result<CaseItem, JournalError> {
    let failed_tasks = journal::read_failures(path)?;
    let tasks = journal::read_tasks(path)?;
    let history = journal::read_history(path)?;
    Ok(CaseItem::journal(name, failed_tasks, tasks, history))
}

/// Reads the bytes of a file. `progress` is called with the fraction that is done.
///
/// A zip gives an item for each file in it, and a message with a catalog pasted into it gives two items.
pub fn read_file(
    name: &str,
    bytes: Vec<u8>,
    cancel: &AtomicBool,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<CaseItem>, Unreadable> {
    if bytes.len() as u64 > MAX_LOG {
        return Err(Unreadable::TooLarge);
    }
    let mut report_or_cancel = |fraction| {
        progress(fraction);
        if cancel.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    if is_zip(&bytes) {
        read_zip(name, bytes, &mut report_or_cancel)
    } else {
        read_single_file(name, bytes, &mut report_or_cancel)
    }
}

impl CaseItem {
    /// Reads pasted text. A catalog, an override (a single entry) or the report of `modelcap doctor` is
    /// recognised, just as in a file.
    pub fn paste(text: &str) -> Result<Vec<Self>, Unreadable> {
        if text.len() > MAX_PASTE {
            return Err(Unreadable::LongPaste);
        }
        let no_name = "";
        let items = read_text(no_name, text.to_owned(), Encoding::Utf8, &mut ignore_progress)?;
        Ok(items.into_iter().map(Self::marked_as_pasted).collect())
    }

    /// Marks an item as pasted if it has no name, or the name `-` of standard input. An item with a real
    /// name, such as a file from a zip, stays as it is.
    pub fn marked_as_pasted(self) -> Self {
        if !matches!(&*self.name, "" | "-") {
            return self;
        }
        // `Log` is the kind of any text file that wasn't recognised as something else.
        let kind = if self.kind == CaseItemKind::Log { CaseItemKind::Paste } else { self.kind };
        Self { name: "Pasted text".into(), kind, ..self }
    }
}
