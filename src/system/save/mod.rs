//! The one way that a user's file is written: lock, reread, decide, and replace it in one step.

mod error;
mod in_place;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

use error::PATIENCE;
pub use error::{Obstacle, SaveError};

use super::files::{self, MAX_BYTES, ReadError, Text};
use super::paths;

/// How often to start again because a program that takes no lock saved meanwhile.
const MAX_ROUNDS: usize = 50;

pub const IN_PLACE_RISK: &str = "Writing in place keeps the file's links, owner and permissions. It isn't one step, \
    so a task that starts in that instant, or a power cut, could meet half a file.";

/// Whether the file's own bytes may be overwritten when it cannot be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InPlace {
    Allow,
    Refuse,
}

/// What the caller makes of the file as it is now.
pub struct Decision<T> {
    text: Option<String>,
    outcome: T,
}

impl<T> Decision<T> {
    pub fn write(text: impl Into<String>, outcome: T) -> Self {
        Self { text: Some(text.into()), outcome }
    }

    pub fn leave(outcome: T) -> Self {
        Self { text: None, outcome }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Decision<U> {
        Decision { text: self.text, outcome: change(self.outcome) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteMethod {
    Replaced,
    InPlace(Obstacle),
}

impl WriteMethod {
    /// What the user should hear about the way it was written, to follow the file's name.
    pub fn note(self) -> Option<String> {
        match self {
            Self::Replaced => None,
            Self::InPlace(obstacle) => Some(format!("was written in place, because {obstacle}")),
        }
    }
}

#[derive(Debug)]
pub struct Updated<T> {
    pub outcome: T,
    /// `None` if the caller left the file alone.
    pub written: Option<WriteMethod>,
}

/// Writes what `decide` makes of the file's present text. A symlink stays, and its target is written.
///
/// Other Modelcaps wait their turn. An editor takes no lock, so if one saves meanwhile, `decide` is asked again.
pub fn update<T>(
    path: &Path,
    in_place: InPlace,
    mut decide: impl FnMut(Result<Text, ReadError>) -> Decision<T>,
) -> Result<Updated<T>, SaveError> {
    let target = paths::real(path);
    let _lock = lock(&target)?;
    let hasher = foldhash::quality::RandomState::default();
    let fingerprint = |bytes: &Result<Vec<u8>, _>| bytes.as_ref().ok().map(|bytes| hasher.hash_one(bytes));
    for _ in 0..MAX_ROUNDS {
        let bytes = files::read_bytes(&target, MAX_BYTES);
        let seen = fingerprint(&bytes);
        let Decision { text, outcome } = decide(bytes.and_then(Text::decode));
        let Some(text) = text else { return Ok(Updated { outcome, written: None }) };
        let is_unchanged = || fingerprint(&files::read_bytes(&target, MAX_BYTES)) == seen;
        if let Some(written) = put(&target, &text, in_place, is_unchanged)? {
            return Ok(Updated { outcome, written: Some(written) });
        }
    }
    Err(SaveError::KeepsChanging)
}

/// Says now why a later write would fail, as far as that can be told. It leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<(), SaveError> {
    let target = paths::real(path);
    let old = open_to_write(&target)?;
    match system::Replacement::prepare(&target, old.as_ref(), "") {
        Ok(_) | Err(SaveError::NeedsInPlace(_)) => Ok(()),
        Err(error) => Err(error),
    }
}

/// Writes a text whatever the file holds now.
pub fn write(path: &Path, text: &str, in_place: InPlace) -> Result<WriteMethod, SaveError> {
    let updated = update(path, in_place, |_| Decision::write(text, ()))?;
    Ok(updated.written.unwrap_or(WriteMethod::Replaced))
}

fn lock(target: &Path) -> Result<system::Lock, SaveError> {
    let modified = || fs::metadata(target).and_then(|metadata| metadata.modified()).ok();
    let (mut last_seen, mut since) = (modified(), Instant::now());
    loop {
        if let Some(lock) = system::Lock::try_take(target) {
            return Ok(lock);
        }
        // A queue that moves is worth waiting in, however long it is.
        if modified() != last_seen {
            (last_seen, since) = (modified(), Instant::now());
        } else if since.elapsed() > PATIENCE {
            return Err(SaveError::Locked);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// `None` if the file changed before the new text could take its place.
fn put(
    target: &Path,
    text: &str,
    in_place: InPlace,
    is_unchanged: impl Fn() -> bool,
) -> Result<Option<WriteMethod>, SaveError> {
    let old = open_to_write(target)?;
    match (system::Replacement::prepare(target, old.as_ref(), text), old) {
        (Ok(new), old) => {
            drop(old);
            Ok(new.commit_if(is_unchanged)?.then_some(WriteMethod::Replaced))
        }
        (Err(SaveError::NeedsInPlace(obstacle)), Some(mut old)) if in_place == InPlace::Allow => {
            if !is_unchanged() {
                return Ok(None);
            }
            in_place::overwrite(&mut old, text)?;
            Ok(Some(WriteMethod::InPlace(obstacle)))
        }
        (Err(error), _) => Err(error),
    }
}

/// A rename asks only for the folder's permission, so the file's own is tried here. `None` if there is no file.
fn open_to_write(target: &Path) -> Result<Option<File>, SaveError> {
    match fs::metadata(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
        Ok(metadata) if !metadata.is_file() => Err(SaveError::NotAFile),
        Ok(metadata) if metadata.permissions().readonly() => Err(SaveError::ReadOnly),
        Ok(_) => match system::open_to_write(target) {
            Err(SaveError::Denied) => Err(SaveError::NotYours),
            opened => opened.map(Some),
        },
    }
}
