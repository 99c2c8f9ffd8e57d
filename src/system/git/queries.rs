//! Answers small questions about the Git repository around a path: whether it has commits, when they were
//! made, and which of its files to watch for new ones.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::error::GitError;
use super::repository::Repository;
use super::split_path::SplitPath;
use crate::system::paths;

/// The files and folders in `.git` that say which commit each branch, each tag and `HEAD` stand for.
const REFERENCE_STORES: [&str; 4] = ["HEAD", "refs", "packed-refs", "reftable"];

/// Whether there is a repository around a path, and whether it has a history yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepositoryState {
    NoRepository,
    NoCommits,
    HasCommits,
}

pub fn repository_state(path: &Path) -> Result<RepositoryState, GitError> {
    // A symlink may be in a repository itself, or lead into one.
    for candidate in [path, &paths::real(path)] {
        let is_in_repository = paths::steps_to_repository(candidate).is_some();
        if is_in_repository {
            let repository = repository_around(candidate)?;
            return match repository.resolve("HEAD") {
                Ok(_) => Ok(RepositoryState::HasCommits),
                Err(_) => Ok(RepositoryState::NoCommits),
            };
        }
    }
    Ok(RepositoryState::NoRepository)
}

/// When `revision` of the repository around `path` was committed, in Unix seconds.
pub fn committed_at(path: &Path, revision: &str) -> Option<f64> {
    let repository = repository_around(path).ok()?;
    let commit = repository.resolve(revision).ok()?;
    let arguments = ["log", "-1", "--no-show-signature", "--format=%ct", &commit];
    let Ok(Some(time)) = repository.ask(&arguments) else { return None };
    time.parse().ok()
}

/// When each file at or below `path` was last committed, in Unix seconds, by the file's real path. A file
/// that has changed since is left out. The map is empty outside a repository.
pub fn commit_times(path: &Path) -> Result<HashMap<PathBuf, f64>, GitError> {
    let path = &paths::real(path);
    let mut times = HashMap::new();
    match repository_state(path) {
        Ok(RepositoryState::HasCommits) => {}
        Ok(_) | Err(GitError::NoRepository) => return Ok(times),
        Err(error) => return Err(error),
    }
    let repository = repository_around(path)?;
    // Git prints a line break before the first name of each commit.
    let full_path = |name: &str| repository.top.join(name.trim_start_matches('\n'));

    // The output has the byte 1 in front of each commit, as in `\x01TIME\0\nFILE\0FILE\0`. The oldest commit
    // is first, so a file's newest time overwrites its older ones.
    let log_arguments = ["log", "--no-show-signature", "--no-renames", "--reverse", "--format=%x01%ct"];
    let log = list_file_names(&repository, &log_arguments, path)?;
    for commit in log.split('\u{1}').skip(1) {
        let (printed_time, names) = commit.split_once('\0').unwrap_or((commit, ""));
        let Ok(time) = printed_time.trim().parse() else {
            return Err(GitError::Failed("it didn't give a commit's time".to_owned()));
        };
        for name in names.split('\0') {
            times.insert(full_path(name), time);
        }
    }

    let changed_files = list_file_names(&repository, &["diff", "--no-renames", "HEAD"], path)?;
    for name in changed_files.split('\0') {
        times.remove(&full_path(name));
    }
    Ok(times)
}

/// Runs `git log` or `git diff` so that it names the files at or below `path`, with a NUL after each.
fn list_file_names(repository: &Repository, arguments: &[&str], path: &Path) -> Result<String, GitError> {
    let mut command = repository.command(arguments);
    command.args(["--name-only", "-z", "--"]).arg(path);
    let output = repository.read_objects(&mut command, "HEAD")?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

/// The files and folders to watch in the repository around `path`. One of them changes whenever a revision
/// comes to mean another commit.
pub fn reference_paths(path: &Path) -> Vec<PathBuf> {
    let Ok(repository) = repository_around(path) else { return Vec::new() };
    let mut arguments = vec!["rev-parse"];
    for name in REFERENCE_STORES {
        arguments.extend(["--git-path", name]);
    }
    let Ok(Some(listing)) = repository.ask(&arguments) else { return Vec::new() };
    listing.lines().map(|line| repository.top.join(line)).collect()
}

/// Looks for the repository from the last folder on `path` before any symlink.
fn repository_around(path: &Path) -> Result<Repository, GitError> {
    Repository::around(&SplitPath::new(path).folder)
}
