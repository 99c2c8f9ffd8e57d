//! Runs `git log` for a file, and parses its records.
//!
//! A record says what one commit did to the file, compared with one parent. It names the file's content
//! before and after by the id of a *blob*, which is how git stores content.

use std::ffi::OsString;
use std::path::PathBuf;

use super::error::GitError;
use super::modes;
use super::repository::{Repository, path_from_git};

/// The byte that starts each record. The format below prints it as `%x01`.
const RECORD_START: u8 = 1;

const LOG_ARGUMENTS: [&str; 9] = [
    "log",
    // List what a merge changed, and what the very first commit added.
    "-m",
    "--root",
    // Print each change as modes and whole blob ids, with a NUL after each field, and nothing for people.
    "--raw",
    "--no-abbrev",
    "-z",
    "--no-show-signature",
    "--no-color",
    // Start with the commit's id, time, author, subject and parents.
    "--format=%x01%H%x00%ct%x00%an%x00%s%x00%P",
];

/// How many characters of a commit's id are shown.
const SHORT_ID_CHARS: usize = 8;

/// What the log says about a commit.
#[derive(Clone, Debug, PartialEq)]
pub struct Commit {
    pub id: String,
    /// When it was committed, in Unix seconds.
    pub time: f64,
    pub author: String,
    /// The first line of its message.
    pub subject: String,
}

impl Commit {
    /// Whether the subject is worded like that of a merge by `git pull`. The commit's second parent is then
    /// the line of history that the team had been on.
    pub fn is_pull_merge(&self) -> bool {
        // An example is "Merge branch 'main' of github.com:team/models".
        let merges_from_address =
            self.subject.starts_with("Merge branch '") && self.subject.contains("' of ");
        merges_from_address || self.subject.starts_with("Merge remote-tracking branch '")
    }

    pub fn short_id(&self) -> &str {
        self.id.get(..SHORT_ID_CHARS).unwrap_or(&self.id)
    }
}

/// The file on one side of a change.
pub struct FileVersion {
    /// One of the [`modes`].
    mode: String,
    pub blob_id: String,
}

impl FileVersion {
    /// Whether there is nothing at the file's path on this side.
    pub fn is_absent(&self) -> bool {
        self.mode == modes::ABSENT
    }

    /// Whether it is there, and is neither a symlink nor a submodule.
    pub fn is_plain_file(&self) -> bool {
        self.mode == modes::FILE || self.mode == modes::EXECUTABLE_FILE
    }
}

/// What a commit did to the file, compared with one parent.
pub struct LogRecord {
    pub commit: Commit,
    pub is_merge: bool,
    /// The file's path at that commit, from the top of the repository.
    pub path: PathBuf,
    pub before: FileVersion,
    pub after: FileVersion,
}

/// Lists the changes to `paths` in the history of the commit `head`, newest first. `options` are passed on to
/// `git log`, and say which commits it lists.
pub fn read_log(
    repository: &Repository,
    options: &[&str],
    head: &str,
    paths: impl IntoIterator<Item = OsString>,
) -> Result<Vec<LogRecord>, GitError> {
    let mut command = repository.command(&LOG_ARGUMENTS);
    command.args(options).args([head, "--"]).args(paths);
    let listing = repository.read_objects(&mut command, head)?;
    Ok(listing.split(|&byte| byte == RECORD_START).filter_map(parse_record).collect())
}

/// Returns `None` for a record that lists no change, or isn't whole.
fn parse_record(record: &[u8]) -> Option<LogRecord> {
    let mut fields = record.split(|&byte| byte == b'\0').filter(|field| *field != b"\n");
    let mut next_text = || Some(String::from_utf8_lossy(fields.next()?).into_owned());

    let id = next_text()?;
    let time = next_text()?.parse().ok()?;
    let author = next_text()?;
    let subject = next_text()?;
    let parent_ids = next_text()?;

    // The change reads ":OLD_MODE NEW_MODE OLD_BLOB NEW_BLOB STATUS".
    let change = next_text()?;
    let words: Vec<&str> = change.trim().trim_start_matches(':').split(' ').collect();
    let [old_mode, new_mode, old_blob, new_blob, status] = words[..] else { return None };

    // The file's path follows. For a rename (R) or a copy (C), the old path comes before it.
    if status.starts_with(['R', 'C']) {
        fields.next()?;
    }
    let path = path_from_git(fields.next()?);

    Some(LogRecord {
        commit: Commit { id, time, author, subject },
        is_merge: parent_ids.contains(' '),
        path,
        before: FileVersion { mode: old_mode.to_owned(), blob_id: old_blob.to_owned() },
        after: FileVersion { mode: new_mode.to_owned(), blob_id: new_blob.to_owned() },
    })
}
