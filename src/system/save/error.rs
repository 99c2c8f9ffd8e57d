//! Why a file cannot be saved.

use std::io::{self, ErrorKind};
use std::time::Duration;

/// How long another writer may hold the lock without writing anything.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Why putting a new file in the old one's place would do harm.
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

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the file is read-only")]
    ReadOnly,
    #[error("you have no permission to write this file")]
    NotYours,
    #[error("a folder or a device has that name")]
    NotAFile,
    #[error("its folder doesn't exist")]
    NoFolder,
    #[error("its folder is read-only, or not yours to write in")]
    Denied,
    #[error("the disk is full")]
    Full,
    #[error("another program, perhaps Eigent or a virus scanner, is holding it open. Try again in a moment")]
    #[cfg(windows)]
    HeldOpen,
    #[error("another program has kept it or its folder locked for {} seconds", PATIENCE.as_secs())]
    Locked,
    #[error("another program keeps changing it")]
    KeepsChanging,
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
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::Denied,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::Full,
            _ => Self::Io(error),
        }
    }
}
