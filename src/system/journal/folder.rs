//! Reading the journals and reports that somebody names, as files or as folders of them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::reports::{self, JsonFile};
use super::{JournalError, files_of, is_database, read};
use crate::base::error::ErrorMessage;
use crate::catalog::plan::Journal;
use crate::system::{git, paths};

/// How deep below a folder journals are looked for. They all have one name, so people keep a folder for each.
const MAX_DEPTH: usize = 6;
const DATABASE_ENDINGS: [&str; 3] = ["sqlite3", "sqlite", "db"];

#[derive(Default)]
pub struct NamedJournals {
    /// Each once.
    pub journals: Vec<Journal>,
    /// Why a path that was named gave nothing.
    pub faults: Vec<ErrorMessage>,
    /// Why a file inside a folder could not be read.
    pub unreadable: Vec<ErrorMessage>,
}

pub fn read_all(named: &[PathBuf]) -> NamedJournals {
    let mut all = NamedJournals::default();
    let mut seen = HashSet::new();
    let cannot = |path: &Path, error: JournalError| ErrorMessage::cannot("read", path, error);
    for named in named {
        // A checkout gives every file the time of the checkout.
        let committed = git::commit_times(named);
        let time_of =
            |file: &PathBuf| committed.get(&paths::real(file)).copied().or_else(|| paths::changed_at(file));
        let outcomes = if named.is_dir() {
            read_folder(named, named, 0)
        } else {
            vec![(named.clone(), read_named(named))]
        };
        if outcomes.is_empty() {
            all.faults.push(cannot(named, JournalError::EmptyFolder));
        }
        for (path, outcome) in outcomes {
            match outcome {
                Err(error) if path == *named => all.faults.push(cannot(&path, error)),
                Ok(journal) if path == *named && journal.lacks_tasks() => {
                    all.faults.push(cannot(&path, JournalError::NoTasks))
                }
                _ if !seen.insert(paths::real(&path)) => {}
                Err(error) => all.unreadable.push(cannot(&path, error)),
                Ok(mut journal) => {
                    // Copying a report must not make it look newer than it says it is.
                    let saved_at = files_of(&path).iter().filter_map(time_of).reduce(f64::max);
                    let written_at = saved_at.into_iter().chain(journal.written_at).reduce(f64::min);
                    journal.written_at = Some(written_at.unwrap_or_default());
                    if journal.lacks_tasks() && !journal.is_ignored() {
                        all.unreadable.push(cannot(&path, JournalError::NoTasks));
                    }
                    all.journals.push(journal);
                }
            }
        }
    }
    all
}

type Outcome = (PathBuf, Result<Journal, JournalError>);

fn read_named(path: &Path) -> Result<Journal, JournalError> {
    if is_database(path) || has_ending(path, &DATABASE_ENDINGS) {
        return read_database(path);
    }
    match reports::read(path, laptop_name(path, path))? {
        JsonFile::Report(journal) => Ok(*journal),
        JsonFile::Catalog | JsonFile::Other => Err(JournalError::NotDatabase),
    }
}

fn read_database(path: &Path) -> Result<Journal, JournalError> {
    Ok(Journal::live(path.to_owned(), read(path)?))
}

fn read_folder(folder: &Path, named: &Path, depth: usize) -> Vec<Outcome> {
    let listed = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match listed {
        Ok(paths) => paths,
        Err(error) => return vec![(folder.to_owned(), Err(error.into()))],
    };
    paths.sort();
    let mut outcomes = Vec::new();
    for path in paths {
        if !path.is_dir() {
            outcomes.extend(read_found(&path, named, depth).transpose().map(|outcome| (path, outcome)));
        } else if depth < MAX_DEPTH {
            outcomes.extend(read_folder(&path, named, depth + 1));
        }
    }
    outcomes
}

/// `None` for a file that is plainly something else. Deeper down there may be whole copies of `~/.eigent`.
fn read_found(path: &Path, named: &Path, depth: usize) -> Result<Option<Journal>, JournalError> {
    let name = path.file_name().unwrap_or_default();
    // macOS puts such a twin beside each file that it copies or zips, and Windows keeps its previews so.
    if name.as_encoded_bytes().starts_with(b"._") || name.eq_ignore_ascii_case("Thumbs.db") {
        return Ok(None);
    }
    if has_ending(path, &DATABASE_ENDINGS) || depth == 0 && is_database(path) {
        return match read_database(path) {
            Err(JournalError::NotJournal) if path.metadata()?.len() > 0 => Ok(None),
            outcome => outcome.map(Some),
        };
    }
    let is_json = has_ending(path, &["json"]);
    // A report that is still being written has a hidden name.
    let is_hidden = name.as_encoded_bytes().starts_with(b".");
    if !is_json && (depth > 0 || is_hidden || !reports::seems_one(path)) {
        return Ok(None);
    }
    match reports::read(path, laptop_name(path, named))? {
        JsonFile::Report(journal) => Ok(Some(*journal)),
        JsonFile::Other if depth == 0 => Err(JournalError::Report("holds something else")),
        JsonFile::Other | JsonFile::Catalog => Ok(None),
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// Its path below the folder that was named, without the ending.
fn laptop_name(report: &Path, named: &Path) -> String {
    let below = report.strip_prefix(named).ok().filter(|_| report != named);
    below
        .or(report.file_name().map(Path::new))
        .unwrap_or(report)
        .with_extension("")
        .display()
        .to_string()
}
