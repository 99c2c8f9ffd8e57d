//! Gathers the journals at all the paths that a user or a project names, and works out how old each one is.
//!
//! These journals are copies of Eigent's database of tasks, or reports of `modelcap doctor` from the team's
//! laptops. Their age matters, because a copy says nothing of the tasks that were interrupted after it was
//! made.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::database::database_and_log;
use super::error::JournalError;
use super::folder::{ReadAttempt, read_file_or_folder};
use crate::base::error::ErrorMessage;
use crate::catalog::plan::Journal;
use crate::system::{git, paths};

/// When each file was last committed, in Unix seconds, by its real path.
type CommitTimes = HashMap<PathBuf, f64>;

/// What was read from the named paths.
#[derive(Default)]
pub struct NamedJournals {
    /// The journals. One that several paths lead to is here once.
    pub journals: Vec<Journal>,
    /// The errors for the named paths themselves: a file that gave no tasks, or a folder without journals.
    pub named_path_errors: Vec<ErrorMessage>,
    /// The errors for files inside a named folder.
    pub errors_inside_folders: Vec<ErrorMessage>,
}

/// Reads the journals at the named paths, each of which is a file or a folder.
pub fn read_named(named_paths: &[PathBuf]) -> NamedJournals {
    let mut gathered = NamedJournals::default();
    let mut real_paths_seen = HashSet::new();

    for named_path in named_paths {
        let commit_times = git::commit_times(named_path);
        let attempts = read_file_or_folder(named_path);
        if attempts.is_empty() {
            gathered
                .named_path_errors
                .push(cannot_read(named_path, &JournalError::EmptyFolder));
        }

        for attempt in attempts {
            let is_named_itself = attempt.path == *named_path;
            if is_named_itself && let Some(error) = why_no_tasks(&attempt) {
                gathered.named_path_errors.push(error);
                continue;
            }
            let is_first_time = real_paths_seen.insert(paths::real(&attempt.path));
            if is_first_time {
                gathered.add(attempt, &commit_times);
            }
        }
    }
    gathered
}

impl NamedJournals {
    /// Adds a journal with the time at which it was written, or the reason why it is unreadable.
    ///
    /// Any error here is for a file inside a folder, because [`read_named`] has already reported and skipped
    /// a named file that gave no tasks.
    fn add(&mut self, attempt: ReadAttempt, commit_times: &CommitTimes) {
        let ReadAttempt { path, outcome } = attempt;
        let mut journal = match outcome {
            Ok(journal) => journal,
            Err(error) => {
                self.errors_inside_folders.push(cannot_read(&path, &error));
                return;
            }
        };

        let written_at = match (last_saved_at(&path, commit_times), journal.written_at) {
            // Copying a report must not make it look newer than it says it is.
            (Some(saved_at), Some(stated_time)) => saved_at.min(stated_time),
            (Some(time), None) | (None, Some(time)) => time,
            // A journal of unknown age counts as very old.
            (None, None) => 0.0,
        };
        journal.written_at = Some(written_at);

        // A report from a laptop that couldn't read its own database is kept, but also counts as unreadable,
        // unless it is so old that it is ignored anyway.
        if journal.lacks_tasks() && !journal.is_ignored() {
            self.errors_inside_folders.push(cannot_read(&path, &JournalError::NoTasks));
        }
        self.journals.push(journal);
    }
}

/// The error for a file that couldn't be read, or for a report whose laptop couldn't read its own journal.
fn why_no_tasks(attempt: &ReadAttempt) -> Option<ErrorMessage> {
    match &attempt.outcome {
        Err(error) => Some(cannot_read(&attempt.path, error)),
        Ok(journal) if journal.lacks_tasks() => Some(cannot_read(&attempt.path, &JournalError::NoTasks)),
        Ok(_) => None,
    }
}

/// When a journal's database, or the log that Eigent writes beside it, last changed, in Unix seconds.
fn last_saved_at(journal_path: &Path, commit_times: &CommitTimes) -> Option<f64> {
    let files = database_and_log(journal_path);
    files.iter().filter_map(|file| file_time(file, commit_times)).reduce(f64::max)
}

/// A checkout gives every file the time of the checkout, so a committed file goes by the time of its commit.
fn file_time(file: &Path, commit_times: &CommitTimes) -> Option<f64> {
    match commit_times.get(&paths::real(file)) {
        Some(&committed_at) => Some(committed_at),
        None => paths::changed_at(file),
    }
}

fn cannot_read(path: &Path, error: &JournalError) -> ErrorMessage {
    ErrorMessage::cannot("read", path, error)
}
