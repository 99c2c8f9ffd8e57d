//! Locking and replacing a file on Windows, where a reader can hold up a writer.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::SaveError;

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;
const DELETE_ON_CLOSE: u32 = 0x0400_0000;

/// A lock on the catalog itself would keep Eigent from reading it. Windows removes this file when it is closed,
/// even by a crash.
pub struct Lock {
    _held: Option<File>,
}

impl Lock {
    /// `None` while someone else has it. What cannot be locked at all is guarded by the reread alone.
    pub fn try_take(target: &Path) -> Option<Self> {
        let mut options = File::options();
        options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
        // A file that is being removed denies access too, but not for long.
        for _ in 0..10 {
            match options.open(beside(target, "lock")) {
                Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => return None,
                Err(error) if error.raw_os_error() == Some(ACCESS_DENIED) => {
                    std::thread::sleep(Duration::from_millis(10));
                }
                opened => return Some(Self { _held: opened.ok() }),
            }
        }
        Some(Self { _held: None })
    }
}

pub fn open_to_write(target: &Path) -> Result<File, SaveError> {
    retry(&[SHARING_VIOLATION, LOCK_VIOLATION], || File::options().write(true).open(target))
}

/// The new file, whole and on disk. Dropping it leaves nothing behind.
pub struct Replacement {
    new: PathBuf,
    target: PathBuf,
}

impl Replacement {
    pub fn prepare(target: &Path, _old: Option<&File>, text: &str) -> Result<Self, SaveError> {
        let new = beside(target, &std::process::id().to_string());
        let replacement = Self { new, target: target.to_owned() };
        let mut file = File::create(&replacement.new)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        Ok(replacement)
    }

    pub fn commit_if(self, is_wanted: impl Fn() -> bool) -> Result<bool, SaveError> {
        // The file and its folder have both proved writable, so a denial now means an open handle.
        retry(&[ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION], || {
            Ok(is_wanted() && fs::rename(&self.new, &self.target).map(|()| true)?)
        })
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.new);
    }
}

fn beside(target: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(target.file_name().unwrap_or_default());
    name.push(format!(".modelcap-{ending}"));
    target.with_file_name(name)
}

/// Tries for two seconds while the error is one of `held_open`.
fn retry<T>(held_open: &[i32], attempt: impl Fn() -> io::Result<T>) -> Result<T, SaveError> {
    for _ in 0..40 {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| held_open.contains(&code)) => {
                std::thread::sleep(Duration::from_millis(50));
            }
            done => return Ok(done?),
        }
    }
    Err(SaveError::HeldOpen)
}
