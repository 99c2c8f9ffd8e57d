//! Gathers the journals at all the paths that a user or a project names, and works out how old each one is.
//!
//! These journals are copies of Eigent's database of tasks, or reports of `modelcap doctor` from the team's
//! laptops. Their age matters, because a copy says nothing of the tasks that were interrupted after it was
//! made.
//!
//! For example, the path `reports/` holds `ada.json` and a damaged `bob.json`. That gives Ada's journal, and
//! one of the `non_fatal_errors`. Naming `reports/bob.json` gives one of the `fatal_errors`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::database::database_and_log;
use super::error::JournalError;
use super::folder::{ReadAttempt, read_file_or_folder};
use crate::base::error::ErrorMessage;
use crate::catalog::plan::Journal;
use crate::system::git::{self, GitError};
use crate::system::paths;

/// When each file was last committed, in Unix seconds, by its real path.
type CommitTimes = HashMap<PathBuf, f64>;

/// What was read from the named paths.
#[derive(Default)]
pub struct NamedJournals {
    /// The journals. One that several paths lead to is here once.
    pub journals: Vec<Journal>,
    /// The errors for the named paths themselves: a file whose tasks can't be read, or a folder without
    /// journals.
    pub fatal_errors: Vec<ErrorMessage>,
    /// The errors that leave the other journals usable: for a file inside a named folder, and for a journal
    /// whose age git can't tell.
    pub non_fatal_errors: Vec<ErrorMessage>,
}

/// Reads the journals at the named paths, each of which is a file or a folder.
pub fn read_named(named_paths: &[PathBuf]) -> NamedJournals {
    let mut gatherer = Gatherer::default();
    for named_path in named_paths {
        gatherer.read_path(named_path);
    }
    gatherer.gathered
}

/// Fills in a [`NamedJournals`], one named path after another.
#[derive(Default)]
struct Gatherer {
    gathered: NamedJournals,
    /// The files that were added, with links resolved, so that none is added twice.
    real_paths_seen: HashSet<PathBuf>,
}

impl Gatherer {
    fn read_path(&mut self, named_path: &Path) {
        let commit_times = git::commit_times(named_path);
        // A named file gives one attempt, and a folder one for each file in it that may be a journal.
        let attempts = read_file_or_folder(named_path);
        if attempts.is_empty() {
            let error = cannot_read(named_path, &JournalError::EmptyFolder);
            self.gathered.fatal_errors.push(error);
        }

        for attempt in attempts {
            let is_named_itself = attempt.path == named_path;
            if is_named_itself && let Some(error) = why_tasks_are_unknown(&attempt) {
                self.gathered.fatal_errors.push(error);
            } else {
                self.add_once(attempt, &commit_times);
            }
        }
    }

    /// Adds a good named file, or any file inside a named folder, unless it has been added before.
    fn add_once(&mut self, attempt: ReadAttempt, commit_times: &Result<CommitTimes, GitError>) {
        let ReadAttempt { path, outcome } = attempt;
        let is_first_time = self.real_paths_seen.insert(paths::real(&path));
        if !is_first_time {
            return;
        }

        let errors = &mut self.gathered.non_fatal_errors;
        match outcome {
            Err(error) => errors.push(cannot_read(&path, &error)),
            Ok(mut journal) => {
                // Without git, a database that was committed long ago would look as new as the checkout.
                if let Err(error) = commit_times
                    && journal.written_at.is_none()
                {
                    errors.push(ErrorMessage::cannot("tell the age of", &path, error));
                }
                let known_times = commit_times.as_ref().ok();
                journal.written_at = Some(time_of_writing(&path, journal.written_at, known_times));
                // A report from a laptop that couldn't read its own database is kept, but also counts as
                // unreadable, unless it is so old that it is ignored anyway.
                if journal.lacks_tasks() && !journal.is_ignored() {
                    errors.push(cannot_read(&path, &JournalError::NoTasks));
                }
                self.gathered.journals.push(journal);
            }
        }
    }
}

/// The error for a file that couldn't be read, or for a report whose laptop couldn't read its own database.
fn why_tasks_are_unknown(attempt: &ReadAttempt) -> Option<ErrorMessage> {
    match &attempt.outcome {
        Err(error) => Some(cannot_read(&attempt.path, error)),
        Ok(journal) if journal.lacks_tasks() => Some(cannot_read(&attempt.path, &JournalError::NoTasks)),
        Ok(_) => None,
    }
}

/// When the journal at `path` was written, in Unix seconds. `stated_time` is what a report says of itself.
fn time_of_writing(path: &Path, stated_time: Option<f64>, commit_times: Option<&CommitTimes>) -> f64 {
    match (last_saved_at(path, commit_times), stated_time) {
        // Copying a report must not make it look newer than it says it is.
        (Some(saved_at), Some(stated_time)) => saved_at.min(stated_time),
        (Some(time), None) | (None, Some(time)) => time,
        // A journal of unknown age counts as very old.
        (None, None) => 0.0,
    }
}

/// When a journal's database, or the log that Eigent writes beside it, last changed, in Unix seconds.
fn last_saved_at(journal_path: &Path, commit_times: Option<&CommitTimes>) -> Option<f64> {
    let files = database_and_log(journal_path);
    files.iter().filter_map(|file| file_time(file, commit_times)).reduce(f64::max)
}

/// When one file last changed. A checkout gives every file the time of the checkout, so a committed file goes
/// by the time of its commit.
fn file_time(file: &Path, commit_times: Option<&CommitTimes>) -> Option<f64> {
    match commit_times.and_then(|times| times.get(&paths::real(file))) {
        Some(&committed_at) => Some(committed_at),
        None => paths::changed_at(file),
    }
}

fn cannot_read(path: &Path, error: &JournalError) -> ErrorMessage {
    ErrorMessage::cannot("read", path, error)
}
