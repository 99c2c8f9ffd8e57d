//! The reasons why a file can't be saved.
//!
//! A file is normally saved by putting a whole new file in its place. Where that would do harm, the old
//! file's bytes can be overwritten instead, which is called writing "in place".

use std::io::{self, ErrorKind};
use std::time::Duration;

/// How long another writer may hold the lock without changing the file, before a save gives up.
pub const LOCK_TIMEOUT: Duration = Duration::from_secs(30);

/// Why putting a new file in the old one's place would do harm or fail. These are detected only on Unix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(windows, allow(dead_code))]
pub enum Obstacle {
    #[error("it has a hard link, which would keep the old text if the file were replaced")]
    HardLink,
    #[error("it is a single-file bind mount, which can't be replaced")]
    Mount,
    #[error("replacing it would change its owner or group, and could lock their Eigent out")]
    Owner,
    #[error("replacing it would lose its access control list")]
    AccessList,
}

/// Why a save failed. Each message fits after "can't save FILE: ".
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the file is read-only")]
    ReadOnly,
    #[error("you have no permission to write this file")]
    FileDenied,
    #[error("a folder or a device has that name")]
    NotAFile,
    #[error("its folder doesn't exist")]
    NoFolder,
    #[error("its folder is read-only, or not yours to write in")]
    FolderDenied,
    #[error("the disk is full")]
    DiskFull,
    #[error("another program, perhaps Eigent or a virus scanner, is holding it open. Try again in a moment")]
    #[cfg(windows)]
    HeldOpen,
    #[error("another program has kept it or its folder locked for {} seconds", LOCK_TIMEOUT.as_secs())]
    Locked,
    #[error("another program keeps changing it")]
    KeepsChanging,
    /// The file can't be replaced, and the caller didn't allow writing it in place.
    #[error("{0}")]
    #[cfg_attr(not(unix), allow(dead_code))]
    NeedsInPlace(Obstacle),
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::NoFolder,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::FolderDenied,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Io(error),
        }
    }
}
