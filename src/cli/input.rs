//! Files and names as they are given on the command line.

use std::path::Path;

use crate::base::error::ErrorMessage;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::system::files::{Input, ReadError, Text};
use crate::system::save::{self, Decision, InPlace, WriteMethod};
use crate::upstream::eigent::{FileKind, Rules, Scope};

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn source(path: &Path) -> Input<'_> {
    if is_stdin(path) { Input::StandardInput } else { Input::File(path) }
}

pub fn bytes(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, ReadError> {
    source(path).bytes(limit_bytes)
}

pub fn text(path: &Path, limit_bytes: u64) -> Result<Text, ReadError> {
    source(path).text(limit_bytes)
}

fn check_is_file(path: &Path) -> Result<(), ErrorMessage> {
    if is_stdin(path) { Err("this needs a file to write to, not standard input".into()) } else { Ok(()) }
}

pub fn check_writable(path: &Path) -> Result<(), ErrorMessage> {
    check_is_file(path)?;
    save::check_writable(path).map_err(|error| ErrorMessage::cannot("save", path, error))
}

/// Writes what `decide` makes of the file as it is under the lock. It may be asked again, so it must not print.
pub fn update<T>(
    path: &Path,
    mut decide: impl FnMut(Result<Text, ReadError>) -> Result<Decision<T>, ErrorMessage>,
) -> Result<T, ErrorMessage> {
    check_is_file(path)?;
    let decide = |now| decide(now).map_or_else(|reason| Decision::leave(Err(reason)), |made| made.map(Ok));
    let updated = save::update(path, InPlace::Allow, decide)
        .map_err(|error| ErrorMessage::cannot("save", path, error))?;
    if let Some(note) = updated.written.and_then(WriteMethod::note) {
        super::output::complain(format!("{} {note}", path.display()));
    }
    updated.outcome
}

pub fn open(path: &Path, kind: Option<FileKind>) -> Result<Document, ReadError> {
    source(path).document(kind)
}

pub fn document(path: &Path, kind: Option<FileKind>) -> Result<Document, ErrorMessage> {
    open(path, kind).map_err(|error| ErrorMessage::cannot("read", path, error))
}

/// The catalog in force: the named file, or the built-in one.
pub fn catalog(path: Option<&Path>, rules: &Rules) -> Result<Checked, ErrorMessage> {
    let named = path.map(|path| document(path, Some(FileKind::Catalog))).transpose()?;
    Ok(Checked::of(&named.unwrap_or_else(|| Document::new(rules.built_in_text())), rules))
}

/// `PLATFORM/MODEL`, split at the first slash.
pub fn scope(text: &str) -> Result<Scope, &'static str> {
    let (platform, model) = text.split_once('/').ok_or("expected PLATFORM/MODEL")?;
    Ok(Scope::new(platform, model))
}
