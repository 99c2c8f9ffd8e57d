//! A file as it was at a git revision: what a checkout of that revision would show at its path.

mod error;
mod renames;
mod repository;
mod tree;

use std::path::{Component, Path, PathBuf};

pub use error::GitError;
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

fn look_up(place: &SplitPath, revision: &str) -> Result<CommittedFile, GitError> {
    let repository = Repository::around(&place.folder)?;
    let commit = repository.resolve(revision)?;
    let path =
        place.folder.strip_prefix(&repository.top).map_err(|_| GitError::NoRepository)?.join(&place.rest);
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
