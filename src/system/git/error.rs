//! Why a baseline cannot be read.

use std::path::PathBuf;

use crate::system::files::ReadError;

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("git couldn't be started: {0}")]
    NotStarted(std::io::Error),
    #[error("this file isn't in a Git repository")]
    NoRepository,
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
    #[error(
        "this partial clone hasn't downloaded that version of the file, and Modelcap uses no network. \
         `git diff {0}` downloads it"
    )]
    NotDownloaded(String),
    #[error("at that revision it was a symlink to {}, which git doesn't have", .0.display())]
    LinkLeaves(PathBuf),
    #[error("at that revision it was a symlink that led to no file")]
    BrokenLink,
    #[error(
        "git stores it through the filter \"{0}\", which didn't give a catalog back. \
         Is that filter set up here, and has it downloaded that version?"
    )]
    Filter(String),
    #[error("git failed: {0}")]
    Failed(String),
    #[error(transparent)]
    Read(#[from] ReadError),
}
