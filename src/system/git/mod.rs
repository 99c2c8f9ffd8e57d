//! A file as it was at a git revision: what a checkout of that revision would show at its path.

mod error;
mod log;
mod renames;
mod repository;
mod tree;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

pub use error::GitError;
pub use log::{Commit, Log, SideChange};
pub use renames::CommittedFile;
use repository::Repository;
use tree::Tree;

use super::files::ReadError;
use super::paths::{self, MAX_LINKS};

/// `REV...` stands for the merge base of `REV` and `HEAD`.
pub fn baseline(path: &Path, revision: &str) -> Result<CommittedFile, GitError> {
    let mut path = std::path::absolute(path).map_err(ReadError::from)?;
    // The link that took us out of a repository, and what its target is if that lies in no other.
    let mut left_for = None;
    for _ in 0..MAX_LINKS {
        let place = SplitPath::of(&path);
        path = match (look_up(&place, revision), place.through_link()) {
            // Git knows nothing of this link, so only the present one can be followed.
            (
                Ok(CommittedFile::Absent) | Err(GitError::NoRepository | GitError::NoRevision),
                Some(target),
            ) => target,
            (Err(GitError::LinkLeaves(then)), Some(now)) if paths::real(&then) == paths::real(&now) => {
                left_for = Some(then);
                now
            }
            (Err(GitError::NoRepository), None) => {
                return Err(left_for.map_or(GitError::NoRepository, GitError::LinkLeaves));
            }
            (found, _) => return found,
        };
    }
    Err(GitError::BrokenLink)
}

/// When the commit was made, in Unix seconds.
pub fn committed_at(path: &Path, revision: &str) -> Option<f64> {
    let repository = Repository::around(&SplitPath::of(path).folder).ok()?;
    let commit = repository.resolve(revision).ok()?;
    repository
        .ask(&["log", "-1", "--no-show-signature", "--format=%ct", &commit])
        .ok()??
        .parse()
        .ok()
}

/// When each file at or below a path was last committed, if it is still as it was then.
pub fn commit_times(path: &Path) -> HashMap<PathBuf, f64> {
    let path = paths::real(path);
    let times = || {
        has_commit(&path).ok()?.filter(|&has_one| has_one)?;
        let repository = Repository::around(&SplitPath::of(&path).folder).ok()?;
        let ask = |arguments: &[&str]| {
            let printed =
                repository::run(repository.command(arguments).args(["--name-only", "-z", "--"]).arg(&path));
            Some(String::from_utf8_lossy(&printed.ok()?.stdout).into_owned())
        };
        let file = |name: &str| repository.top.join(name.trim_start_matches('\n'));
        let mut times = HashMap::new();
        for commit in ask(&["log", "--no-show-signature", "--reverse", "--format=%x01%ct"])?
            .split('\u{1}')
            .skip(1)
        {
            let mut parts = commit.split('\0');
            let time: f64 = parts.next()?.trim().parse().ok()?;
            times.extend(parts.map(|name| (file(name), time)));
        }
        ask(&["diff", "HEAD"])?
            .split('\0')
            .for_each(|name| _ = times.remove(&file(name)));
        Some(times)
    };
    times().unwrap_or_default()
}

/// The files and folders of which one changes whenever a revision comes to mean another commit.
pub fn reference_paths(path: &Path) -> Vec<PathBuf> {
    let Ok(repository) = Repository::around(&SplitPath::of(path).folder) else { return Vec::new() };
    let names = ["HEAD", "refs", "packed-refs", "reftable"]
        .map(|name| ["--git-path", name])
        .concat();
    let printed = repository
        .ask(&[&["rev-parse"], &names[..]].concat())
        .ok()
        .flatten()
        .unwrap_or_default();
    printed.lines().map(|line| repository.top.join(line)).collect()
}

/// `None` outside a repository.
pub fn has_commit(path: &Path) -> Result<Option<bool>, GitError> {
    let has_repository = |path: &Path| paths::steps_to_repository(path).is_some();
    let Some(path) = [path.to_owned(), paths::real(path)]
        .into_iter()
        .find(|path| has_repository(path))
    else {
        return Ok(None);
    };
    Ok(Some(Repository::around(&SplitPath::of(&path).folder)?.resolve("HEAD").is_ok()))
}

fn look_up(place: &SplitPath, revision: &str) -> Result<CommittedFile, GitError> {
    let repository = Repository::around(&place.folder)?;
    let commit = repository.resolve(revision)?;
    let path = place
        .folder
        .strip_prefix(&repository.top)
        .map_err(|_| GitError::NoRepository)?
        .join(&place.rest);
    let tree = Tree { repository: &repository, commit: &commit };
    let content = match tree.read(&path)? {
        Some(text) => CommittedFile::File { text, renamed_from: None },
        None if place.through_link().is_some() => CommittedFile::Absent,
        None => renames::follow(&tree, &path)?,
    };
    Ok(content)
}

/// A path, cut where the disk can no longer speak for the past: at its first symlink, or else at its file.
struct SplitPath {
    folder: PathBuf,
    rest: PathBuf,
}

impl SplitPath {
    fn of(path: &Path) -> Self {
        let mut folder = PathBuf::new();
        let mut parts = path.components().peekable();
        let is_plain_folder = |path: PathBuf| path.symlink_metadata().is_ok_and(|found| found.is_dir());
        while let Some(part) =
            parts.next_if(|part| !matches!(part, Component::Normal(_)) || is_plain_folder(folder.join(part)))
        {
            folder.push(part);
        }
        let place = Self { folder: paths::real(&folder), rest: parts.collect() };
        // Git minds the case of a name even where the disk does not.
        match paths::real(path).strip_prefix(&place.folder) {
            Ok(rest) if place.through_link().is_none() => Self { rest: rest.to_owned(), ..place },
            _ => place,
        }
    }

    /// The whole path with its first symlink followed, if it has one.
    fn through_link(&self) -> Option<PathBuf> {
        let mut parts = self.rest.components();
        let target = std::fs::read_link(self.folder.join(parts.next()?)).ok()?;
        Some(self.folder.join(target).components().chain(parts).collect())
    }
}
