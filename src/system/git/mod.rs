//! Reads a file's past from its Git repository, by running the `git` program without the network.
//!
//! [`baseline()`] gives the file as a checkout of one revision would show it, and `FileLog` gives every
//! version that it has had on the current branch.

mod baseline;
mod error;
mod filters;
mod log;
mod log_record;
mod modes;
mod queries;
mod renames;
mod repository;
mod split_path;
mod tree;
mod version_reader;
mod walk;

pub use baseline::{CommittedFile, baseline};
pub use error::GitError;
pub use log::{FileLog, SideChange};
pub use log_record::Commit;
pub use queries::{RepositoryState, commit_times, committed_at, reference_paths, repository_state};
