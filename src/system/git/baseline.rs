//! Reads a file as a checkout of some revision would show it. That is the *baseline* which changes are
//! compared with.
//!
//! A symlink that the revision has is followed to where it led then. One that git doesn't know is followed to
//! where it leads on disk, which may be in another repository.
//!
//! For example, `app/models.json` is a committed link to `../team/models.json`, outside the repository `app`.
//! Git can't follow that, so the link on disk is followed, and the file is read from the repository `team`.

use std::path::Path;

use super::error::GitError;
use super::renames::find_renamed_file;
use super::repository::{Repository, path_for_git};
use super::split_path::SplitPath;
use super::tree::Tree;
use crate::system::files::{ReadError, Text};
use crate::system::paths::{self, MAX_LINKS};

/// What a revision has for a file.
#[derive(Debug)]
pub enum CommittedFile {
    File {
        text: Text,
        /// The path that the file had at the revision, from the top of the repository, if it has been renamed
        /// since.
        renamed_from: Option<String>,
    },
    /// The revision was read, and has no such file under this name or another.
    Absent,
}

/// Reads the file at `path` as it was at `revision`. The revision `REV...` stands for the merge base of `REV`
/// and `HEAD`.
pub fn baseline(path: &Path, revision: &str) -> Result<CommittedFile, GitError> {
    let path = std::path::absolute(path).map_err(ReadError::from)?;
    read_through_links(&path, revision, MAX_LINKS)
}

fn read_through_links(path: &Path, revision: &str, links_left: usize) -> Result<CommittedFile, GitError> {
    if links_left == 0 {
        return Err(GitError::BrokenLink);
    }
    let split_path = SplitPath::new(path);
    let committed = read_committed(&split_path, revision);
    let Some(target_on_disk) = split_path.follow_link() else { return committed };
    let follow_link_on_disk = || read_through_links(&target_on_disk, revision, links_left - 1);

    match committed {
        // Git doesn't know the link.
        Ok(CommittedFile::Absent) | Err(GitError::NoRepository | GitError::NoRevision) => {
            follow_link_on_disk()
        }
        // The committed link leaves the repository, for the same place as the link on disk.
        Err(GitError::LinkLeaves(target)) if paths::real(&target) == paths::real(&target_on_disk) => {
            match follow_link_on_disk() {
                // "This file isn't in a repository" would puzzle the user, who knows that the link is.
                Err(GitError::NoRepository) => Err(GitError::LinkLeaves(target)),
                other => other,
            }
        }
        // Git has followed the link by itself, or has failed for another reason.
        other => other,
    }
}

/// Looks for the file in one repository, under its own name and then under an earlier one.
fn read_committed(split_path: &SplitPath, revision: &str) -> Result<CommittedFile, GitError> {
    let repository = Repository::around(&split_path.folder)?;
    let commit = repository.resolve(revision)?;
    let path = split_path.inside(&repository)?;
    let tree = Tree { repository: &repository, commit: &commit };

    if let Some(text) = tree.read(&path)? {
        return Ok(CommittedFile::File { text, renamed_from: None });
    }
    // The caller follows a link that the revision lacks, so no earlier name is looked for.
    if split_path.follow_link().is_some() {
        return Ok(CommittedFile::Absent);
    }
    let Some(renamed) = find_renamed_file(&tree, &path)? else { return Ok(CommittedFile::Absent) };
    let old_path = path_for_git(&renamed.old_path).to_string_lossy().into_owned();
    Ok(CommittedFile::File { text: renamed.old_text, renamed_from: Some(old_path) })
}
