//! Finds and reads the journals at a path that the user named, which is a file or a folder to search.
//!
//! A journal is Eigent's SQLite database of tasks, or a JSON report of `modelcap doctor`. In a folder, a file
//! that is plainly something else is skipped, but one that may be a damaged journal gives an error.

use std::io;
use std::path::{Path, PathBuf};

use super::database::is_database;
use super::error::JournalError;
use super::reports::{JsonFile, looks_like_report, read_json_file};
use super::tasks;
use crate::catalog::plan::Journal;

/// How many folders deep journals are looked for. Eigent gives them all one name, so people keep a folder for
/// each.
const MAX_DEPTH: usize = 6;
const DATABASE_EXTENSIONS: [&str; 3] = ["sqlite3", "sqlite", "db"];

/// A journal, or the reason why a file or a folder couldn't be read.
pub struct ReadAttempt {
    pub path: PathBuf,
    pub outcome: Result<Journal, JournalError>,
}

/// Reads the file at `path`, or the journals in and below the folder at `path` in the order of their names.
pub fn read_file_or_folder(path: &Path) -> Vec<ReadAttempt> {
    if path.is_dir() {
        return read_folder(path, path, 0);
    }
    vec![ReadAttempt { path: path.to_owned(), outcome: read_named_file(path) }]
}

/// Reads a file that the user named, so it is an error if it isn't a journal.
fn read_named_file(path: &Path) -> Result<Journal, JournalError> {
    if is_database(path) || has_extension(path, &DATABASE_EXTENSIONS) {
        return read_database(path);
    }
    let file_name = match path.file_name() {
        Some(name) => Path::new(name),
        None => path,
    };
    match read_json_file(path, laptop_name(file_name))? {
        JsonFile::Report(journal) => Ok(*journal),
        JsonFile::Catalog | JsonFile::Other => Err(JournalError::NotDatabase),
    }
}

/// Searches `folder`, which is `depth` folders below `named_folder`.
fn read_folder(folder: &Path, named_folder: &Path, depth: usize) -> Vec<ReadAttempt> {
    let paths = match sorted_paths_in(folder) {
        Ok(paths) => paths,
        Err(error) => return vec![ReadAttempt { path: folder.to_owned(), outcome: Err(error.into()) }],
    };

    let mut attempts = Vec::new();
    for path in paths {
        if path.is_dir() {
            if depth < MAX_DEPTH {
                attempts.extend(read_folder(&path, named_folder, depth + 1));
            }
            continue;
        }
        match read_file_in_folder(&path, named_folder, depth) {
            Ok(Some(journal)) => attempts.push(ReadAttempt { path, outcome: Ok(journal) }),
            Ok(None) => {}
            Err(error) => attempts.push(ReadAttempt { path, outcome: Err(error) }),
        }
    }
    attempts
}

fn sorted_paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for folder_entry in folder.read_dir()? {
        paths.push(folder_entry?.path());
    }
    paths.sort();
    Ok(paths)
}

/// Returns `None` for a file that is plainly something other than a journal.
///
/// Subfolders may be whole copies of `~/.eigent`, with many other files. So only in the named folder itself
/// is a file recognised by its content alone, and only there is JSON of another kind an error.
fn read_file_in_folder(
    path: &Path,
    named_folder: &Path,
    depth: usize,
) -> Result<Option<Journal>, JournalError> {
    let is_in_named_folder = depth == 0;
    let name = path.file_name().unwrap_or_default();

    // macOS puts a `._NAME` beside each file that it copies or zips, and Windows keeps previews in
    // `Thumbs.db`.
    if name.as_encoded_bytes().starts_with(b"._") || name.eq_ignore_ascii_case("Thumbs.db") {
        return Ok(None);
    }

    if has_extension(path, &DATABASE_EXTENSIONS) || (is_in_named_folder && is_database(path)) {
        return match read_database(path) {
            Ok(journal) => Ok(Some(journal)),
            // `NotJournal` means a database with no table of tasks, which is skipped as another program's. An
            // empty file gives that error too, but may be a failed copy of a journal, so it is reported.
            Err(JournalError::NotJournal) if path.metadata()?.len() > 0 => Ok(None),
            Err(error) => Err(error),
        };
    }

    // A report that is still being written has a hidden name.
    let is_hidden = name.as_encoded_bytes().starts_with(b".");
    let may_be_report =
        has_extension(path, &["json"]) || (is_in_named_folder && !is_hidden && looks_like_report(path));
    if !may_be_report {
        return Ok(None);
    }

    let path_in_folder = path.strip_prefix(named_folder).unwrap_or(Path::new(name));
    match read_json_file(path, laptop_name(path_in_folder))? {
        JsonFile::Report(journal) => Ok(Some(*journal)),
        JsonFile::Other if is_in_named_folder => Err(JournalError::Report("holds something else")),
        JsonFile::Other | JsonFile::Catalog => Ok(None),
    }
}

/// Reads an SQLite journal. It is marked as live, which means that it is never taken to be out of date.
fn read_database(path: &Path) -> Result<Journal, JournalError> {
    Ok(Journal::live(path.to_owned(), tasks::read_tasks(path)?))
}

/// Whether the path has one of these extensions, in any case.
fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(extension) = path.extension() else { return false };
    extensions.iter().any(|candidate| extension.eq_ignore_ascii_case(candidate))
}

/// Each report comes from one laptop, which is named after the file: `london/ada.json` gives `london/ada`.
fn laptop_name(relative_path: &Path) -> String {
    relative_path.with_extension("").display().to_string()
}
