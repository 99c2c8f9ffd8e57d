//! Reads a file that git stores through a *filter*, such as git-crypt or Git LFS.
//!
//! Git then holds something other than the file's text, and a checkout runs the filter to get the text back.
//! The `.gitattributes` files say which filter a path has.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::error::GitError;
use super::repository::{Repository, check_size, path_for_git, run};
use crate::system::files::Text;

/// What `git check-attr` prints in the place of a name if a path has no filter.
const NO_FILTER: [&str; 3] = ["unspecified", "unset", "set"];
/// A catalog or an override has one of these keys. Output that has neither is taken to be still encoded.
const CATALOG_KEYS: [&str; 2] = ["\"models\"", "\"model_type\""];

/// Which `.gitattributes` files git goes by.
#[derive(Clone, Copy)]
pub enum Attributes<'a> {
    /// Those of this commit. Git before 2.41 can't do that, and goes by the working tree.
    AtCommit(&'a str),
    InWorkingTree,
}

impl Attributes<'_> {
    fn apply_to(self, command: &mut Command) {
        if let Self::AtCommit(commit) = self {
            command.env("GIT_ATTR_SOURCE", commit);
        }
    }
}

/// The name of the filter for `path`, if it has one.
pub fn filter_name(
    repository: &Repository,
    path: &Path,
    attributes: Attributes,
) -> Result<Option<String>, GitError> {
    let mut command = repository.command(&["check-attr", "-z", "filter", "--"]);
    command.arg(path_for_git(path));
    attributes.apply_to(&mut command);
    let output = run(&mut command)?;

    // The answer has three fields: the path, the word "filter" and the name.
    let answer = String::from_utf8_lossy(&output.stdout);
    match answer.split('\0').nth(2) {
        Some(name) if !NO_FILTER.contains(&name) => Ok(Some(name.to_owned())),
        _ => Ok(None),
    }
}

/// Runs the filter on the blob that `commit` has at `path`. Returns `None` if that fails or gives no catalog.
///
/// A filter may have come or gone since, so the commit's attributes are tried first, and then the working
/// tree's.
pub fn read_through_filter(
    repository: &Repository,
    commit: &str,
    path: &Path,
    blob_id: &str,
) -> Result<Option<Text>, GitError> {
    let mut path_option = OsString::from("--path=");
    path_option.push(path_for_git(path));

    for attributes in [Attributes::AtCommit(commit), Attributes::InWorkingTree] {
        let mut command = repository.command(&["cat-file", "--filters"]);
        command.arg(&path_option).arg(blob_id);
        attributes.apply_to(&mut command);
        let output = run(&mut command)?;

        // Unless a filter is marked as required, git prints an error when it fails, but passes the stored
        // bytes on.
        let has_printed_error = String::from_utf8_lossy(&output.stderr).contains("error: ");
        if !output.status.success() || has_printed_error {
            return Ok(None);
        }

        check_size(output.stdout.len() as u64)?;
        if let Ok(file) = Text::decode(output.stdout)
            && CATALOG_KEYS.iter().any(|key| file.text.contains(key))
        {
            return Ok(Some(file));
        }
    }
    Ok(None)
}
