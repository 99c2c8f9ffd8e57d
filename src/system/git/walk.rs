//! Keeps track of a walk along a path inside a git revision, one name at a time.
//!
//! The caller looks each name up in the revision, and says whether it was a folder or a symlink. The walk
//! deals with `.`, `..` and absolute paths, which the target of a symlink may have.

use std::path::{Component, Path, PathBuf};

use super::error::GitError;
use crate::system::files::ReadError;
use crate::system::paths;

/// How far a walk has come.
pub struct Walk<'a> {
    /// The real path of the repository's top folder.
    top: &'a Path,
    /// The folder that has been reached, from the top.
    folder: PathBuf,
    /// The part of the path that is still ahead.
    rest: PathBuf,
    /// A symlink's target is always put in front of `rest`, so the parts of the path that was asked for stay
    /// at its end. This counts them. If `link/a.json` has become `x/y/a.json`, it is 1.
    original_parts_left: usize,
}

/// The next thing to look up in the revision.
pub struct WalkStep {
    /// Its path from the top of the repository.
    pub path: PathBuf,
    /// Whether its name comes from the target of a symlink.
    pub is_from_link: bool,
}

impl<'a> Walk<'a> {
    /// Starts at the repository's `top`, which `path` is relative to.
    pub fn new(top: &'a Path, path: &Path) -> Self {
        Self {
            top,
            folder: PathBuf::new(),
            rest: path.to_owned(),
            original_parts_left: path.components().count(),
        }
    }

    /// The part of the path that follows the last step.
    pub fn rest(&self) -> &Path {
        &self.rest
    }

    /// Moves on to the next name. Fails if the path ends in a folder, or leaves the repository for good.
    pub fn next_step(&mut self) -> Result<WalkStep, GitError> {
        loop {
            let rest = self.rest.clone();
            let Some(part) = rest.components().next() else { return Err(ReadError::Folder.into()) };
            let is_from_link = self.drop_first_part();

            let is_at_top = self.folder.as_os_str().is_empty();
            match part {
                Component::Normal(name) => {
                    return Ok(WalkStep { path: self.folder.join(name), is_from_link });
                }
                Component::CurDir => {}
                Component::ParentDir if !is_at_top => {
                    self.folder.pop();
                }
                Component::ParentDir | Component::RootDir | Component::Prefix(_) => {
                    self.come_back_inside(&rest)?
                }
            }
        }
    }

    /// Takes the first part off the rest of the path, and returns whether it came from a symlink's target.
    fn drop_first_part(&mut self) -> bool {
        let is_from_link = self.rest.components().count() > self.original_parts_left;
        if !is_from_link {
            self.original_parts_left -= 1;
        }
        self.rest = self.rest.components().skip(1).collect();
        is_from_link
    }

    /// A link's target may be absolute, or climb out of the repository, and still end inside it. The walk
    /// then starts again from the top. The way back in may use up parts of the path that was asked for.
    fn come_back_inside(&mut self, path_that_leaves: &Path) -> Result<(), GitError> {
        self.folder.clear();
        self.rest = path_from_top(self.top, &self.top.join(path_that_leaves))?;
        self.original_parts_left = self.original_parts_left.min(self.rest.components().count());
        Ok(())
    }

    /// Goes on inside the last step, which was a folder.
    pub fn enter_folder(&mut self, step: WalkStep) {
        self.folder = step.path;
    }

    /// Goes on with the target of the last step, which was a symlink.
    pub fn follow_link(&mut self, target: &Path) {
        self.rest = target.components().chain(self.rest.components()).collect();
    }
}

/// Finds where the absolute path `target` enters the repository, and returns the rest of it. An entrance that
/// is directly followed by `..` leads straight out again, so it is skipped: with the top `/repo`,
/// `/repo/../repo/a.json` gives `a.json`.
fn path_from_top(top: &Path, target: &Path) -> Result<PathBuf, GitError> {
    let mut start = PathBuf::new();
    for part in target.components() {
        start.push(part);
        if paths::real(&start) == top
            && let Ok(rest) = target.strip_prefix(&start)
            && !rest.starts_with("..")
        {
            return Ok(rest.to_owned());
        }
    }
    Err(GitError::LinkLeaves(target.to_owned()))
}
