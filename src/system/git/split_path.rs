//! Splits a path into the part that the disk resolves and the part that is looked up in a git revision.
//!
//! A symlink may have led elsewhere at an earlier revision, so the disk is trusted only up to the first one.

use std::path::{Component, Path, PathBuf};

use super::error::GitError;
use super::repository::Repository;
use crate::system::paths;

/// A path that is cut before its first symlink, or else before its file. If `current` is a symlink,
/// `/team/current/models.json` is cut into `/team` and `current/models.json`.
pub struct SplitPath {
    /// The real path of the folders that exist on disk and aren't symlinks.
    pub folder: PathBuf,
    /// The remainder of the path, relative to `folder`.
    rest: PathBuf,
}

impl SplitPath {
    pub fn new(path: &Path) -> Self {
        let mut folder = PathBuf::new();
        let mut parts = path.components().peekable();
        while let Some(part) = parts.next_if(|part| leads_to_plain_folder(&folder, part)) {
            folder.push(part);
        }
        let mut split_path = Self { folder: paths::real(&folder), rest: parts.collect() };

        // Git minds the case of a name even where the disk doesn't, so the disk's spelling is taken.
        if split_path.follow_link().is_none()
            && let Ok(rest_on_disk) = paths::real(path).strip_prefix(&split_path.folder)
        {
            split_path.rest = rest_on_disk.to_owned();
        }
        split_path
    }

    /// The whole path with its first symlink followed on disk, or `None` if it has no symlink.
    pub fn follow_link(&self) -> Option<PathBuf> {
        let mut parts = self.rest.components();
        let link = self.folder.join(parts.next()?);
        let target = self.folder.join(std::fs::read_link(link).ok()?);
        Some(target.components().chain(parts).collect())
    }

    /// The whole path, relative to the top folder of `repository`.
    pub fn inside(&self, repository: &Repository) -> Result<PathBuf, GitError> {
        match self.folder.strip_prefix(&repository.top) {
            Ok(folder) => Ok(folder.join(&self.rest)),
            Err(_) => Err(GitError::NoRepository),
        }
    }
}

/// Whether `part` leads from `folder` to a folder that isn't a symlink. A root, `.` and `..` always do.
fn leads_to_plain_folder(folder: &Path, part: &Component) -> bool {
    match part {
        Component::Normal(name) => {
            folder.join(name).symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
        }
        _ => true,
    }
}
