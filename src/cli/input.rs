//! Reads and updates the files that are named on the command line, where `-` means standard input.

use std::path::Path;

use super::output::print_stderr;
use crate::base::error::ErrorMessage;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::system::files::{Input, ReadError, Text};
use crate::system::save::{self, Decision, InPlace, WriteMethod};
use crate::upstream::eigent::{FileKind, Rules, Scope};

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn file_or_stdin(path: &Path) -> Input<'_> {
    if is_stdin(path) { Input::StandardInput } else { Input::File(path) }
}

pub fn read_bytes(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, ReadError> {
    file_or_stdin(path).bytes(limit_bytes)
}

pub fn read_text(path: &Path, limit_bytes: u64) -> Result<Text, ReadError> {
    file_or_stdin(path).text(limit_bytes)
}

/// Reads a catalog, or an override, which is a file with a single entry. Without a `kind`, the text decides
/// which it is.
pub fn read_document(path: &Path, kind: Option<FileKind>) -> Result<Document, ErrorMessage> {
    try_read_document(path, kind).map_err(|error| ErrorMessage::cannot("read", path, error))
}

/// Like [`read_document`], for a caller that tells the errors apart.
pub fn try_read_document(path: &Path, kind: Option<FileKind>) -> Result<Document, ReadError> {
    file_or_stdin(path).document(kind)
}

/// Reads and checks a catalog. Without a `path`, that is the release's built-in catalog.
pub fn read_catalog(path: Option<&Path>, rules: &Rules) -> Result<CheckedCatalog, ErrorMessage> {
    let document = match path {
        Some(path) => read_document(path, Some(FileKind::Catalog))?,
        None => Document::new(rules.built_in_text()),
    };
    Ok(CheckedCatalog::of(&document, rules))
}

/// Fails if a later [`update`] couldn't write the file, as far as that can be told in advance.
pub fn check_writable(path: &Path) -> Result<(), ErrorMessage> {
    check_is_not_stdin(path)?;
    save::check_writable(path).map_err(|error| ErrorMessage::cannot("save", path, error))
}

fn check_is_not_stdin(path: &Path) -> Result<(), ErrorMessage> {
    if is_stdin(path) {
        return Err("this needs a file to write to, not standard input".into());
    }
    Ok(())
}

/// Locks the file, gives its text to `decide`, and writes what that returns. An error leaves the file alone.
///
/// If another program saves the file meanwhile, `decide` is called again. So it must not print.
pub fn update<T>(
    path: &Path,
    mut decide: impl FnMut(Result<Text, ReadError>) -> Result<Decision<T>, ErrorMessage>,
) -> Result<T, ErrorMessage> {
    check_is_not_stdin(path)?;

    // `save::update` takes a decision that can't fail, so an error travels as the decision's outcome.
    let updated = save::update(path, InPlace::Allow, |on_disk| match decide(on_disk) {
        Ok(decision) => decision.map(Ok),
        Err(reason) => Decision::leave(Err(reason)),
    });
    let updated = updated.map_err(|error| ErrorMessage::cannot("save", path, error))?;

    if let Some(note) = updated.written.and_then(WriteMethod::note) {
        print_stderr(format!("{} {note}", path.display()));
    }
    updated.outcome
}

/// Parses a `PLATFORM/MODEL` argument. It is split at the first slash, so the model may hold more.
pub fn parse_scope(text: &str) -> Result<Scope, &'static str> {
    let (platform, model) = text.split_once('/').ok_or("expected PLATFORM/MODEL")?;
    Ok(Scope::new(platform, model))
}
