//! Reads one file out of a commit, through that commit's own symlinks, submodules and filters.
//!
//! For example, to read `current/models.json` where the commit has `current` as a link to `v2`, it looks up
//! `current`, then `v2`, then `v2/models.json`. The last lookup gives the id of a *blob*, which is how git
//! stores a file's content or a link's target. If the file has a *filter*, such as git-crypt or Git LFS, that
//! turns the blob back into the file's text.

use std::path::{Path, PathBuf};

use super::error::GitError;
use super::filters::{Attributes, filter_name, read_through_filter};
use super::modes;
use super::repository::{Repository, check_size, path_for_git, path_from_git};
use super::walk::Walk;
use crate::system::files::Text;
use crate::system::paths::MAX_LINKS;

/// The files of one commit.
pub struct Tree<'a> {
    pub repository: &'a Repository,
    /// The commit's id.
    pub commit: &'a str,
}

/// What a commit has at one path.
enum TreeItem {
    Folder,
    File { blob_id: String },
    Link { blob_id: String },
    Submodule { commit: String },
}

/// Where a path leads once its links are followed. Paths are from the top of the repository, except `rest`.
enum Destination {
    File {
        blob_id: String,
        path: PathBuf,
    },
    /// The path enters the submodule in `folder`, which is pinned to `commit`, and goes on there with `rest`.
    Submodule {
        folder: PathBuf,
        commit: String,
        rest: PathBuf,
    },
    /// The commit has no such file, for example because it was added later.
    Missing,
}

impl Tree<'_> {
    /// Reads the file at `path`, which is taken from the top of the repository. Returns `None` if the commit
    /// has nothing there.
    pub fn read(&self, path: &Path) -> Result<Option<Text>, GitError> {
        match self.resolve(path)? {
            Destination::File { blob_id, path } => Ok(Some(self.file_text(&blob_id, &path)?)),
            Destination::Submodule { folder, commit, rest } => {
                self.read_in_submodule(&folder, &commit, &rest)
            }
            Destination::Missing => Ok(None),
        }
    }

    /// Looks the path up one name at a time, and follows the links on the way.
    fn resolve(&self, path: &Path) -> Result<Destination, GitError> {
        let mut walk = Walk::new(&self.repository.top, path);
        let mut links_followed = 0;
        loop {
            // A step is the path up to the next name. This fails if the whole path has led to a folder, or
            // leaves the repository.
            let step = walk.next_step()?;
            let is_last_step = walk.rest().as_os_str().is_empty();
            match self.item_at(&step.path)? {
                Some(TreeItem::Folder) => walk.enter_folder(step),
                // So many links are taken for a circle.
                Some(TreeItem::Link { .. }) if links_followed == MAX_LINKS => {
                    return Err(GitError::BrokenLink);
                }
                Some(TreeItem::Link { blob_id }) => {
                    links_followed += 1;
                    let target = path_from_git(&self.read_blob(&blob_id)?);
                    walk.follow_link(&target);
                }
                Some(TreeItem::Submodule { commit }) => {
                    let rest = walk.rest().to_owned();
                    return Ok(Destination::Submodule { folder: step.path, commit, rest });
                }
                Some(TreeItem::File { blob_id }) if is_last_step => {
                    return Ok(Destination::File { blob_id, path: step.path });
                }
                // The name is missing, or is a file where the path needs a folder. If the name comes from a
                // link's target, that link is broken.
                Some(TreeItem::File { .. }) | None if step.is_from_link => return Err(GitError::BrokenLink),
                Some(TreeItem::File { .. }) | None => return Ok(Destination::Missing),
            }
        }
    }

    /// The text of the file at `path`, whose blob is known. It goes through the file's filter, if there is
    /// one at this commit or in the working tree.
    pub fn file_text(&self, blob_id: &str, path: &Path) -> Result<Text, GitError> {
        let stored_bytes = self.read_blob(blob_id)?;
        let filter_at_commit = filter_name(self.repository, path, Attributes::AtCommit(self.commit))?;
        let current_filter = filter_name(self.repository, path, Attributes::InWorkingTree)?;
        let Some(filter) = filter_at_commit.or(current_filter) else {
            return Ok(Text::decode(stored_bytes)?);
        };

        // `None` means that the filter failed, or gave something other than a catalog.
        match read_through_filter(self.repository, self.commit, path, blob_id)? {
            Some(text) => Ok(text),
            None => Err(GitError::Filter(filter)),
        }
    }

    /// Reads `path` from a commit of the submodule in `folder`. The submodule has to be checked out there.
    fn read_in_submodule(&self, folder: &Path, commit: &str, path: &Path) -> Result<Option<Text>, GitError> {
        let folder = self.repository.top.join(folder);
        // If the submodule isn't checked out, the repository around its folder is the outer one.
        match Repository::around(&folder) {
            Ok(submodule) if submodule.top == folder => Tree { repository: &submodule, commit }.read(path),
            _ => Err(GitError::LinkLeaves(folder.join(path))),
        }
    }

    /// Asks git what the commit has at exactly this path, without following links.
    fn item_at(&self, path: &Path) -> Result<Option<TreeItem>, GitError> {
        let mut command = self.repository.command(&["ls-tree", "-z", "--full-tree", self.commit, "--"]);
        command.arg(path_for_git(path));
        let output = self.repository.read_objects(&mut command, self.commit)?;

        // Git prints "MODE TYPE ID", a tab and the path, or nothing if the commit has nothing there.
        let listing = String::from_utf8_lossy(&output);
        let words: Vec<&str> = listing.split([' ', '\t']).collect();
        let [mode, _type, id, ..] = words[..] else { return Ok(None) };

        let id = id.to_owned();
        Ok(Some(match mode {
            modes::FOLDER => TreeItem::Folder,
            modes::SYMLINK => TreeItem::Link { blob_id: id },
            modes::SUBMODULE => TreeItem::Submodule { commit: id },
            _ => TreeItem::File { blob_id: id },
        }))
    }

    /// The bytes as git stores them. Their size is checked before they are read.
    fn read_blob(&self, blob_id: &str) -> Result<Vec<u8>, GitError> {
        let printed_size = self.cat_file("-s", blob_id)?;
        let Ok(size) = String::from_utf8_lossy(&printed_size).trim().parse() else {
            return Err(GitError::Failed("it didn't give the file's size".to_owned()));
        };
        check_size(size)?;
        self.cat_file("blob", blob_id)
    }

    /// Runs `git cat-file`, which prints a blob's size for the argument `-s`, and its bytes for `blob`.
    fn cat_file(&self, argument: &str, blob_id: &str) -> Result<Vec<u8>, GitError> {
        let mut command = self.repository.command(&["cat-file", argument, blob_id]);
        self.repository.read_objects(&mut command, self.commit)
    }
}
