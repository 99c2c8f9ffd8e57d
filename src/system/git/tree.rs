//! Reads one file out of a commit, through that commit's own symlinks, submodules and filters.
//!
//! Git stores the content of a file, or the target of a symlink, as a *blob* with an id. A *filter*, such as
//! git-crypt or Git LFS, turns a blob back into the file's text.

use std::path::Path;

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

impl Tree<'_> {
    /// Reads the file at `path`, which is taken from the top of the repository. Returns `None` if the commit
    /// has nothing there.
    pub fn read(&self, path: &Path) -> Result<Option<Text>, GitError> {
        let mut walk = Walk::new(&self.repository.top, path);
        let mut links_followed = 0;
        loop {
            let step = walk.next_step()?;
            let is_last_step = walk.rest().as_os_str().is_empty();
            match self.item_at(&step.path)? {
                Some(TreeItem::Folder) => walk.enter_folder(step),
                Some(TreeItem::Link { blob_id }) => {
                    if links_followed == MAX_LINKS {
                        return Err(GitError::BrokenLink);
                    }
                    links_followed += 1;
                    walk.follow_link(&path_from_git(&self.read_blob(&blob_id)?));
                }
                Some(TreeItem::Submodule { commit }) => {
                    return self.read_in_submodule(&step.path, &commit, walk.rest());
                }
                Some(TreeItem::File { blob_id }) if is_last_step => {
                    return Ok(Some(self.file_text(&blob_id, &step.path)?));
                }
                // The name is missing, or is a file where the path needs a folder. Inside a link's target
                // that means a broken link, and not a file that is new.
                Some(TreeItem::File { .. }) | None => {
                    return if step.is_from_link { Err(GitError::BrokenLink) } else { Ok(None) };
                }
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

        match read_through_filter(self.repository, self.commit, path, blob_id)? {
            Some(text) => Ok(text),
            None => Err(GitError::Filter(filter)),
        }
    }

    /// Reads `path` from a commit of the submodule in `folder`. The submodule has to be checked out there.
    fn read_in_submodule(&self, folder: &Path, commit: &str, path: &Path) -> Result<Option<Text>, GitError> {
        let folder = self.repository.top.join(folder);
        match Repository::around(&folder) {
            Ok(submodule) if submodule.top == folder => Tree { repository: &submodule, commit }.read(path),
            _ => Err(GitError::LinkLeaves(folder.join(path))),
        }
    }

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
        let size = String::from_utf8_lossy(&printed_size).trim().parse().unwrap_or_default();
        check_size(size)?;
        self.cat_file("blob", blob_id)
    }

    fn cat_file(&self, argument: &str, blob_id: &str) -> Result<Vec<u8>, GitError> {
        let mut command = self.repository.command(&["cat-file", argument, blob_id]);
        self.repository.read_objects(&mut command, self.commit)
    }
}
