//! Reading one file out of a revision, through that revision's own symlinks, submodules and filters.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use super::error::GitError;
use super::repository::{Repository, path_of, run, spelt_for_git};
use crate::system::files::{MAX_BYTES, ReadError, Text};
use crate::system::paths::{self, MAX_LINKS};

pub struct Tree<'a> {
    pub repository: &'a Repository,
    pub commit: &'a str,
}

enum TreeItem {
    Folder,
    File { id: String },
    Link { id: String },
    Submodule { commit: String },
}

impl Tree<'_> {
    /// `path` is taken from the top of the repository. `None` if the revision has nothing there.
    pub fn read(&self, path: &Path) -> Result<Option<Text>, GitError> {
        let (mut walked, mut ahead) = (PathBuf::new(), path.to_owned());
        // A name that is missing inside a link's target means a broken link, not a new file.
        let mut own_names = path.components().count();
        let mut links = 0;
        loop {
            let mut parts = ahead.components();
            let part = parts.next().ok_or(ReadError::Folder)?;
            let rest = parts.as_path();
            let is_own = parts.count() < own_names;
            own_names -= usize::from(is_own);
            let missing = if is_own { Ok(None) } else { Err(GitError::BrokenLink) };
            ahead = match part {
                Component::CurDir => rest.to_owned(),
                Component::ParentDir if walked.pop() => rest.to_owned(),
                Component::Normal(name) => match self.item(&walked.join(name))? {
                    Some(TreeItem::Folder) => {
                        walked.push(name);
                        rest.to_owned()
                    }
                    Some(TreeItem::File { id }) if rest.as_os_str().is_empty() => {
                        return self.text(&id, &walked.join(name)).map(Some);
                    }
                    Some(TreeItem::Link { id }) if links < MAX_LINKS => {
                        links += 1;
                        path_of(&self.blob(&id)?).components().chain(rest.components()).collect()
                    }
                    Some(TreeItem::Link { .. }) => return Err(GitError::BrokenLink),
                    Some(TreeItem::Submodule { commit }) => {
                        return self.in_submodule(&walked.join(name), &commit, rest);
                    }
                    Some(TreeItem::File { .. }) | None => return missing,
                },
                _ => {
                    walked.clear();
                    self.back_inside(&self.repository.top.join(&ahead))?
                }
            };
        }
    }

    /// A link's target may be absolute, or climb out of the repository and in again.
    fn back_inside(&self, target: &Path) -> Result<PathBuf, GitError> {
        let top = target.ancestors().filter(|start| paths::real(start) == self.repository.top);
        let inside = top
            .filter_map(|top| target.strip_prefix(top).ok())
            .filter(|inside| !inside.starts_with(".."));
        inside
            .last()
            .map(Path::to_owned)
            .ok_or_else(|| GitError::LinkLeaves(target.to_owned()))
    }

    fn in_submodule(&self, folder: &Path, commit: &str, rest: &Path) -> Result<Option<Text>, GitError> {
        let folder = self.repository.top.join(folder);
        let repository = Repository::around(&folder).ok().filter(|found| found.top == folder);
        let repository = repository.ok_or_else(|| GitError::LinkLeaves(folder.join(rest)))?;
        Tree { repository: &repository, commit }.read(rest)
    }

    fn git(&self, arguments: &[&str], path: Option<&Path>) -> Result<Vec<u8>, GitError> {
        self.repository
            .read(self.repository.command(arguments).args(path.map(spelt_for_git)), self.commit)
    }

    fn item(&self, path: &Path) -> Result<Option<TreeItem>, GitError> {
        let listed = self.git(&["ls-tree", "-z", "--full-tree", self.commit, "--"], Some(path))?;
        let listed = String::from_utf8_lossy(&listed);
        let mut words = listed.split([' ', '\t']);
        Ok(words.next().zip(words.nth(1).map(str::to_owned)).map(|(mode, id)| match mode {
            "040000" => TreeItem::Folder,
            "120000" => TreeItem::Link { id },
            "160000" => TreeItem::Submodule { commit: id },
            _ => TreeItem::File { id },
        }))
    }

    fn blob(&self, id: &str) -> Result<Vec<u8>, GitError> {
        let size = self.git(&["cat-file", "-s", id], None)?;
        within_limit(String::from_utf8_lossy(&size).trim().parse().unwrap_or_default())?;
        self.git(&["cat-file", "blob", id], None)
    }

    /// A filter may have come or gone since, so the revision's attributes are tried first, and then today's.
    pub fn text(&self, id: &str, path: &Path) -> Result<Text, GitError> {
        let stored = self.blob(id)?;
        let filters = [self.filter(path, Some(self.commit))?, self.filter(path, None)?];
        let Some(name) = filters.iter().flatten().next() else { return Ok(Text::decode(stored)?) };
        for attributes in [Some(self.commit), None] {
            let mut option = OsString::from("--path=");
            option.push(spelt_for_git(path));
            let mut command = self.repository.command(&["cat-file", "--filters"]);
            let output = run(command.arg(option).arg(id).envs(attribute_source(attributes)))?;
            // Unless a filter is marked as required, git passes the stored bytes on when it fails.
            if !output.status.success() || String::from_utf8_lossy(&output.stderr).contains("error: ") {
                break;
            }
            within_limit(output.stdout.len() as u64)?;
            let is_readable =
                |file: &Text| ["\"models\"", "\"model_type\""].iter().any(|key| file.text.contains(key));
            if let Some(text) = Text::decode(output.stdout).ok().filter(is_readable) {
                return Ok(text);
            }
        }
        Err(GitError::Filter(name.clone()))
    }

    pub fn filter(&self, path: &Path, attributes: Option<&str>) -> Result<Option<String>, GitError> {
        let mut command = self.repository.command(&["check-attr", "-z", "filter", "--"]);
        let output = run(command.arg(spelt_for_git(path)).envs(attribute_source(attributes)))?;
        let answer = String::from_utf8_lossy(&output.stdout);
        let name = answer
            .split('\0')
            .nth(2)
            .filter(|name| !["unspecified", "unset", "set"].contains(name));
        Ok(name.map(str::to_owned))
    }
}

/// Git before 2.41 ignores this, and uses today's attributes.
fn attribute_source(commit: Option<&str>) -> Option<(&str, &str)> {
    commit.map(|commit| ("GIT_ATTR_SOURCE", commit))
}

pub fn within_limit(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_BYTES { Err(ReadError::TooLarge { limit_bytes: MAX_BYTES }) } else { Ok(()) }
}
