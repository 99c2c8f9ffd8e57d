//! Locks and replaces a file on Windows. `unix.rs` has the same items for Linux and macOS.
//!
//! On Windows a program that merely has a file open can keep it from being written or replaced, so those
//! steps are tried again for a short while.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::SaveError;

// Windows' error codes.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;

// Windows' options for opening a file.
const SHARE_WITH_NOBODY: u32 = 0;
const DELETE_ON_CLOSE: u32 = 0x0400_0000;

const LOCK_FILE_ATTEMPTS: usize = 10;
const LOCK_FILE_RETRY_INTERVAL: Duration = Duration::from_millis(10);

// Together these make two seconds.
const HELD_OPEN_ATTEMPTS: usize = 40;
const HELD_OPEN_RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// A lock that is held until it is dropped.
///
/// It is a file beside the target, since a lock on a catalog itself would keep Eigent from reading it.
/// Windows removes the lock file when it is closed, even by a crash.
pub struct Lock {
    _lock_file: Option<File>,
}

impl Lock {
    /// Returns `None` while somebody else has the lock.
    ///
    /// If no lock file can be made at all, the save goes on, guarded only by reading the target again.
    pub fn try_take(target: &Path) -> Option<Self> {
        let lock_path = path_beside(target, "lock");
        let mut options = File::options();
        options
            .write(true)
            .create(true)
            .share_mode(SHARE_WITH_NOBODY)
            .custom_flags(DELETE_ON_CLOSE);

        for _ in 0..LOCK_FILE_ATTEMPTS {
            let error = match options.open(&lock_path) {
                Ok(file) => return Some(Self { _lock_file: Some(file) }),
                Err(error) => error,
            };
            match error.raw_os_error() {
                Some(SHARING_VIOLATION) => return None,
                // A lock file that is just being removed denies access too, but not for long.
                Some(ACCESS_DENIED) => std::thread::sleep(LOCK_FILE_RETRY_INTERVAL),
                _ => break,
            }
        }
        Some(Self { _lock_file: None })
    }
}

pub fn open_to_write(target: &Path) -> Result<File, SaveError> {
    retry_while_held_open(&[SHARING_VIOLATION, LOCK_VIOLATION], || File::options().write(true).open(target))
}

/// A complete new file on disk that is ready to take the target's place. Dropping it leaves nothing behind.
pub struct Replacement {
    temporary_path: PathBuf,
    target: PathBuf,
}

impl Replacement {
    /// Writes `text` to a temporary file. Unlike on Unix, nothing is copied from the old file.
    pub fn prepare(target: &Path, _old_file: Option<&File>, text: &str) -> Result<Self, SaveError> {
        let temporary_path = path_beside(target, &std::process::id().to_string());
        // This value is made first, so that dropping it removes the file if writing fails.
        let replacement = Self { temporary_path, target: target.to_owned() };

        let mut file = File::create(&replacement.temporary_path)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        Ok(replacement)
    }

    /// Replaces the target if `is_unchanged` says that nobody else has written it. Returns whether it did.
    pub fn commit_if(self, is_unchanged: impl Fn() -> bool) -> Result<bool, SaveError> {
        // The file and its folder have both proved writable, so a denied access means that the file is open.
        retry_while_held_open(&[ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION], || {
            if !is_unchanged() {
                return Ok(false);
            }
            fs::rename(&self.temporary_path, &self.target)?;
            Ok(true)
        })
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.temporary_path);
    }
}

/// A path in the target's folder, such as `.models.json.modelcap-lock` for the ending `lock`.
fn path_beside(target: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(target.file_name().unwrap_or_default());
    name.push(format!(".modelcap-{ending}"));
    target.with_file_name(name)
}

/// Repeats `attempt` for up to two seconds, as long as it fails with one of `held_open_codes`.
fn retry_while_held_open<T>(
    held_open_codes: &[i32],
    attempt: impl Fn() -> io::Result<T>,
) -> Result<T, SaveError> {
    for _ in 0..HELD_OPEN_ATTEMPTS {
        let error = match attempt() {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let is_held_open = error.raw_os_error().is_some_and(|code| held_open_codes.contains(&code));
        if !is_held_open {
            return Err(error.into());
        }
        std::thread::sleep(HELD_OPEN_RETRY_INTERVAL);
    }
    Err(SaveError::HeldOpen)
}
