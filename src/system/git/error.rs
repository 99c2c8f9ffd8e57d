//! The errors of reading a file's past from git.

use std::path::PathBuf;

use crate::system::files::ReadError;

/// Why git didn't give a version of a file. The messages are shown to the user.
#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("git couldn't be started: {0}")]
    NotStarted(std::io::Error),
    #[error("this file isn't in a Git repository")]
    NoRepository,
    /// It holds the command that git suggests for trusting the repository.
    #[error("git won't read this repository, because another user owns it. If you trust it, run `{0}`")]
    NotTrusted(String),
    #[error("git knows no such revision")]
    NoRevision,
    #[error(
        "this clone is shallow, and the history that it has doesn't reach that revision. \
         Run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
    )]
    Shallow,
    #[error("the two revisions have no commit in common")]
    NoMergeBase,
    /// It holds the short id of the commit.
    #[error(
        "this partial clone hasn't downloaded that version of the file, and Modelcap uses no network. \
         `git diff {0}` downloads it"
    )]
    NotDownloaded(String),
    /// The file was a symlink to this path, which is outside the repository.
    #[error("at that revision it was a symlink to {}, which git doesn't have", .0.display())]
    LinkLeaves(PathBuf),
    #[error("at that revision it was a symlink that led to no file")]
    BrokenLink,
    /// It holds the name of the filter, such as `lfs`.
    #[error(
        "git stores it through the filter \"{0}\", which didn't give a catalog back. \
         Is that filter set up here, and has it downloaded that version?"
    )]
    Filter(String),
    /// It holds the last line of git's error output.
    #[error("git failed: {0}")]
    Failed(String),
    #[error(transparent)]
    Read(#[from] ReadError),
}
