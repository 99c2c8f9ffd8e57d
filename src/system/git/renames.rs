//! Finds the name that a catalog had at an earlier commit, if it has been renamed since.
//!
//! Git's own pairing of renamed files is tried first. Git sees no rename if the new file isn't added yet or
//! was reformatted, so the files that have vanished since the commit are then compared by their entries.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::error::GitError;
use super::repository::path_from_git;
use super::tree::Tree;
use crate::catalog::document::Document;
use crate::system::files::{self, Text};
use crate::upstream::eigent::Scope;

/// How many vanished files are opened to see whether they held the same entries.
const MAX_CANDIDATES: usize = 100;

/// A file as the commit has it under another name.
pub struct RenamedFile {
    /// Its path at the commit, from the top of the repository.
    pub old_path: PathBuf,
    pub old_text: Text,
}

/// Finds the file of `tree`, the earlier commit, that has become the working tree's file at `path`. The path
/// starts at the top of the repository.
pub fn find_renamed_file(tree: &Tree, path: &Path) -> Result<Option<RenamedFile>, GitError> {
    // Pairing renames makes git read files, which fails in a partial clone that hasn't downloaded them. So
    // names alone are compared first, to see whether any file could be the catalog at all.
    let mut candidates = changes_since(tree, "--no-renames")?.vanished;
    candidates.retain(|old_path| has_fitting_extension(old_path, path));
    if candidates.is_empty() {
        return Ok(None);
    }

    for rename in changes_since(tree, "--find-renames")?.renames {
        if rename.to == path
            && let Some(old_text) = tree.read(&rename.from)?
        {
            return Ok(Some(RenamedFile { old_path: rename.from, old_text }));
        }
        // Git has accounted for this file.
        candidates.retain(|old_path| *old_path != rename.from);
    }

    candidates.sort_by_key(|old_path| Reverse(count_shared_names(old_path, path)));
    candidates.truncate(MAX_CANDIDATES);
    find_by_entries(tree, path, candidates)
}

/// Whether the old file is JSON, or has the same extension as the new one.
fn has_fitting_extension(old_path: &Path, new_path: &Path) -> bool {
    let old_extension = old_path.extension();
    old_extension == new_path.extension() || old_extension.is_some_and(|extension| extension == "json")
}

/// How many of the folder and file names in `old_path` are also somewhere in `new_path`.
fn count_shared_names(old_path: &Path, new_path: &Path) -> usize {
    let is_in_new_path = |name| new_path.iter().any(|new_name| new_name == name);
    old_path.iter().filter(|&name| is_in_new_path(name)).count()
}

/// Picks the candidate that shares the most entries with the file at `path`, or the first such in a tie. A
/// candidate counts only if at least half of its entries are in that file.
fn find_by_entries(
    tree: &Tree,
    path: &Path,
    candidates: Vec<PathBuf>,
) -> Result<Option<RenamedFile>, GitError> {
    let current_entries = match files::read(&tree.repository.top.join(path)) {
        Ok(file) => entry_scopes(&file),
        Err(_) => HashSet::new(),
    };

    let mut best_match = None;
    let mut most_shared = 0;
    for old_path in candidates {
        let old_text = match tree.read(&old_path) {
            Ok(Some(text)) => text,
            // The candidate's text isn't available here. It may be the right one, so it can't be skipped.
            Err(error @ (GitError::NotDownloaded(_) | GitError::Filter(_))) => return Err(error),
            Ok(None) | Err(_) => continue,
        };
        let old_entries = entry_scopes(&old_text);
        let shared = old_entries.intersection(&current_entries).count();
        let is_half_kept = shared * 2 >= old_entries.len();
        if is_half_kept && shared > most_shared {
            most_shared = shared;
            best_match = Some(RenamedFile { old_path, old_text });
        }
    }
    Ok(best_match)
}

/// The platform and model of each entry in a catalog.
fn entry_scopes(file: &Text) -> HashSet<Scope> {
    let document = Document::new(file.text.as_str());
    document
        .written_entries()
        .iter()
        .filter_map(|entry| entry.parsed.scope().cloned())
        .collect()
}

/// Two paths that git takes for the same file.
struct FileRename {
    from: PathBuf,
    to: PathBuf,
}

/// What has become of a commit's files in the working tree.
#[derive(Default)]
struct TreeChanges {
    /// The files that were deleted, or turned into something else, such as a symlink.
    vanished: Vec<PathBuf>,
    renames: Vec<FileRename>,
}

/// Compares the commit with the working tree. `rename_option` is `--find-renames` or `--no-renames`.
fn changes_since(tree: &Tree, rename_option: &str) -> Result<TreeChanges, GitError> {
    // The filter keeps the files that were deleted (D), renamed (R) or changed in type (T).
    let arguments =
        ["diff-index", "-z", "--name-status", "--diff-filter=DRT", rename_option, tree.commit, "--"];
    let listing = tree
        .repository
        .read_objects(&mut tree.repository.command(&arguments), tree.commit)?;

    // Each change is a status and a path, and a rename has a second path. Every field ends in a NUL.
    let mut fields = listing.split(|&byte| byte == b'\0');
    let mut changes = TreeChanges::default();
    while let Some(status) = fields.next()
        && let Some(old_path) = fields.next()
    {
        let old_path = path_from_git(old_path);
        let is_rename = status.starts_with(b"R");
        if !is_rename {
            changes.vanished.push(old_path);
        } else if let Some(new_path) = fields.next() {
            changes.renames.push(FileRename { from: old_path, to: path_from_git(new_path) });
        }
    }
    Ok(changes)
}
