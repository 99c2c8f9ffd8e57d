//! Which file of a revision has become the one at hand.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::error::GitError;
use super::repository::{path_of, spelt_for_git};
use super::tree::Tree;
use crate::catalog::document::Document;
use crate::system::files::{self, Text};
use crate::upstream::eigent::Scope;

/// How many vanished files are opened to see whether they held the same entries.
const MAX_CANDIDATES: usize = 100;

#[derive(Debug)]
pub enum CommittedFile {
    File {
        text: Text,
        /// Its path then, from the top of the repository.
        renamed_from: Option<String>,
    },
    /// The revision was read, and has no such file under this name or another.
    Absent,
}

pub fn follow(tree: &Tree, path: &Path) -> Result<CommittedFile, GitError> {
    let renamed = |old: &Path, text| CommittedFile::File {
        text,
        renamed_from: Some(spelt_for_git(old).to_string_lossy().into_owned()),
    };
    // Without this first look, a partial clone would be asked for files that cannot matter.
    let mut vanished = changes(tree, "--no-renames")?.vanished;
    vanished.retain(|old| {
        old.extension() == path.extension() || old.extension().is_some_and(|end| end == "json")
    });
    if vanished.is_empty() {
        return Ok(CommittedFile::Absent);
    }
    for FileRename { from, to } in changes(tree, "--find-renames")?.renames {
        if to == path
            && let Some(text) = tree.read(&from)?
        {
            return Ok(renamed(&from, text));
        }
        vanished.retain(|old| *old != from);
    }
    // Git sees no rename if the new file is not added yet, or was reformatted. Its entries still tell.
    let now = files::read(&tree.repository.top.join(path))
        .map(|file| scopes(&file))
        .unwrap_or_default();
    let shared_names = |old: &PathBuf| old.iter().filter(|name| path.iter().any(|own| own == *name)).count();
    vanished.sort_by_key(|old| std::cmp::Reverse(shared_names(old)));
    let mut best = (0, CommittedFile::Absent);
    for old in vanished.iter().take(MAX_CANDIDATES) {
        match tree.read(old) {
            Ok(Some(text)) => {
                let then = scopes(&text);
                let kept = then.intersection(&now).count();
                if kept > best.0 && kept * 2 >= then.len() {
                    best = (kept, renamed(old, text));
                }
            }
            Err(error @ (GitError::NotDownloaded(_) | GitError::Filter(_))) => return Err(error),
            Ok(None) | Err(_) => {}
        }
    }
    Ok(best.1)
}

fn scopes(file: &Text) -> HashSet<Scope> {
    Document::new(&*file.text)
        .slots()
        .iter()
        .filter_map(|slot| slot.reading.scope().cloned())
        .collect()
}

struct FileRename {
    from: PathBuf,
    to: PathBuf,
}

#[derive(Default)]
struct TreeChanges {
    /// Deleted, or turned into a symlink.
    vanished: Vec<PathBuf>,
    renames: Vec<FileRename>,
}

/// From the revision to the working tree.
fn changes(tree: &Tree, renames: &str) -> Result<TreeChanges, GitError> {
    let arguments = ["diff-index", "-z", "--name-status", "--diff-filter=DRT", renames, tree.commit, "--"];
    let listed = tree.repository.read(&mut tree.repository.command(&arguments), tree.commit)?;
    let mut fields = listed.split(|&byte| byte == 0);
    let mut changes = TreeChanges::default();
    while let Some((status, from)) = fields.next().zip(fields.next().map(path_of)) {
        if status.starts_with(b"R") {
            changes
                .renames
                .extend(fields.next().map(|to| FileRename { from, to: path_of(to) }));
        } else {
            changes.vanished.push(from);
        }
    }
    Ok(changes)
}
