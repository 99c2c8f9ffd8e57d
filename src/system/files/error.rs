//! The reasons why a file can't be read, worded for the user.

use std::io::{self, ErrorKind};

use crate::base::json::MAX_DEPTH;

pub(super) const MEBIBYTE: u64 = 1024 * 1024;

/// Why a file can't be read. Each message fits after "can't read FILE: ".
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("there is no such file")]
    Missing,
    #[error("this is a folder, not a file")]
    Folder,
    #[error("this is a device, pipe or socket, not a regular file")]
    Special,
    #[error("it is larger than the limit of {} MiB", limit_bytes / MEBIBYTE)]
    TooLarge { limit_bytes: u64 },
    #[error("its brackets nest deeper than the limit of {MAX_DEPTH} levels")]
    TooDeep,
    #[error(
        "it holds NUL bytes, so it is a binary file or UTF-16 without a byte-order mark; \
         Eigent reads only UTF-8 text"
    )]
    Binary,
    #[error(
        "line {line} isn't valid UTF-8, so the file is probably in a legacy code page \
         such as Windows-1252; save it as UTF-8"
    )]
    NotUtf8 { line: usize },
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}
