//! The one way in which Modelcap writes a user's file.
//!
//! A save locks the file, reads it again, lets the caller decide on the new text, and puts a whole new file
//! in its place in one step. So nobody else's change is lost, and Eigent never reads half a file. A file that
//! can't be replaced, such as one with a hard link, can be overwritten "in place" instead. See
//! `docs/saving.md`.

mod error;
mod in_place;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use error::LOCK_TIMEOUT;
pub use error::{Obstacle, SaveError};
use foldhash::quality::RandomState;

use super::files::{self, MAX_BYTES, ReadError, Text};
use super::paths;

/// How often a save is tried while a program that takes no lock keeps changing the file.
const MAX_ATTEMPTS: usize = 50;
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(5);

/// What the user is told before agreeing to write a file in place.
pub const IN_PLACE_RISK: &str = "Writing in place keeps the file's links, owner and permissions. \
    It isn't one step, so a task that starts in that instant, or a power cut, could meet half a file.";

/// Whether a file's own bytes may be overwritten if it can't be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InPlace {
    Allow,
    Refuse,
}

/// What the caller of [`update`] wants done, after seeing the file's current text.
pub struct Decision<T> {
    /// The text to write, or `None` to leave the file alone.
    new_text: Option<String>,
    /// Any value that the caller wants back from [`update`].
    outcome: T,
}

impl<T> Decision<T> {
    pub fn write(text: impl Into<String>, outcome: T) -> Self {
        Self { new_text: Some(text.into()), outcome }
    }

    /// Leaves the file as it is.
    pub fn leave(outcome: T) -> Self {
        Self { new_text: None, outcome }
    }

    /// Converts the outcome, and keeps the text to write.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Decision<U> {
        Decision { new_text: self.new_text, outcome: convert(self.outcome) }
    }
}

/// How a file was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteMethod {
    Replaced,
    InPlace(Obstacle),
}

impl WriteMethod {
    /// What to tell the user about an unusual way of writing. It fits after the file's name.
    pub fn note(self) -> Option<String> {
        match self {
            Self::Replaced => None,
            Self::InPlace(obstacle) => Some(format!("was written in place, because {obstacle}")),
        }
    }
}

/// The result of a successful [`update`].
#[derive(Debug)]
pub struct Updated<T> {
    /// The outcome of the decision that was carried out.
    pub outcome: T,
    /// How the file was written. `None` if the decision was to leave it alone.
    pub written: Option<WriteMethod>,
}

/// Passes a file's current text to `decide`, and writes the text that it returns.
///
/// Other Modelcap processes wait their turn. An editor takes no lock, so if one saves in the
/// meantime, `decide` is called again with the new text. If `path` is a symlink, the link stays
/// and its target is written.
pub fn update<T>(
    path: &Path,
    in_place: InPlace,
    mut decide: impl FnMut(Result<Text, ReadError>) -> Decision<T>,
) -> Result<Updated<T>, SaveError> {
    let target = paths::real(path);
    let _lock = wait_for_lock(&target)?;
    let hasher = RandomState::default();

    for _ in 0..MAX_ATTEMPTS {
        let contents = files::read_bytes(&target, MAX_BYTES);
        let hash_when_read = hash_contents(&hasher, &contents);

        let Decision { new_text, outcome } = decide(contents.and_then(Text::decode));
        let Some(new_text) = new_text else {
            return Ok(Updated { outcome, written: None });
        };

        let is_unchanged =
            || hash_contents(&hasher, &files::read_bytes(&target, MAX_BYTES)) == hash_when_read;
        if let Some(method) = write_if_unchanged(&target, &new_text, in_place, is_unchanged)? {
            return Ok(Updated { outcome, written: Some(method) });
        }
    }
    Err(SaveError::KeepsChanging)
}

/// Writes `text`, whatever the file holds now.
pub fn write(path: &Path, text: &str, in_place: InPlace) -> Result<WriteMethod, SaveError> {
    let updated = update(path, in_place, |_contents| Decision::write(text, ()))?;
    Ok(updated.written.unwrap_or(WriteMethod::Replaced))
}

/// Finds out early whether a later write would fail, as far as that can be told. It leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<(), SaveError> {
    let target = paths::real(path);
    let old_file = open_existing_to_write(&target)?;
    match platform::Replacement::prepare(&target, old_file.as_ref(), "") {
        Ok(_) | Err(SaveError::NeedsInPlace(_)) => Ok(()),
        Err(error) => Err(error),
    }
}

/// `None` if the file couldn't be read, as when it doesn't exist.
fn hash_contents(hasher: &RandomState, contents: &Result<Vec<u8>, ReadError>) -> Option<u64> {
    let bytes = contents.as_ref().ok()?;
    Some(hasher.hash_one(bytes))
}

fn wait_for_lock(target: &Path) -> Result<platform::Lock, SaveError> {
    let mut last_modified = modified_time(target);
    let mut waiting_since = Instant::now();
    loop {
        if let Some(lock) = platform::Lock::try_take(target) {
            return Ok(lock);
        }

        // While the file keeps changing, other writers are taking their turns, so the timeout starts again.
        let modified = modified_time(target);
        if modified != last_modified {
            last_modified = modified;
            waiting_since = Instant::now();
        } else if waiting_since.elapsed() > LOCK_TIMEOUT {
            return Err(SaveError::Locked);
        }
        std::thread::sleep(LOCK_RETRY_INTERVAL);
    }
}

fn modified_time(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

/// Writes `text`, unless `is_unchanged` says at the last moment that the file has changed. Then
/// returns `None`.
fn write_if_unchanged(
    target: &Path,
    text: &str,
    in_place: InPlace,
    is_unchanged: impl Fn() -> bool,
) -> Result<Option<WriteMethod>, SaveError> {
    let old_file = open_existing_to_write(target)?;
    match platform::Replacement::prepare(target, old_file.as_ref(), text) {
        Ok(replacement) => {
            // The old file is closed first, since an open file can hold up its replacement on Windows.
            drop(old_file);
            let is_replaced = replacement.commit_if(is_unchanged)?;
            if is_replaced { Ok(Some(WriteMethod::Replaced)) } else { Ok(None) }
        }
        Err(SaveError::NeedsInPlace(obstacle)) if in_place == InPlace::Allow => {
            let Some(mut old_file) = old_file else {
                return Err(SaveError::NeedsInPlace(obstacle));
            };
            if !is_unchanged() {
                return Ok(None);
            }
            in_place::overwrite(&mut old_file, text)?;
            Ok(Some(WriteMethod::InPlace(obstacle)))
        }
        Err(error) => Err(error),
    }
}

/// Opens the file for writing, without changing it. Returns `None` if there is no file yet.
///
/// Replacing a file needs only the folder's permission, so this is where the file's own
/// permission is checked.
fn open_existing_to_write(target: &Path) -> Result<Option<File>, SaveError> {
    let metadata = match fs::metadata(target) {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error.into()),
    };
    if !metadata.is_file() {
        return Err(SaveError::NotAFile);
    }
    if metadata.permissions().readonly() {
        return Err(SaveError::ReadOnly);
    }

    match platform::open_to_write(target) {
        Ok(file) => Ok(Some(file)),
        // A denied access is blamed on the folder by default, but here it is about the file.
        Err(SaveError::FolderDenied) => Err(SaveError::FileDenied),
        Err(error) => Err(error),
    }
}
