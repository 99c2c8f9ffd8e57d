//! Writes a [`Switch`] to disk, in an order that leaves Eigent with the old catalog or the new one wherever
//! the program is killed. It holds three files as they were read (`before`) and will be (`after`):
//!
//! - the *copy*, which is the catalog that Modelcap writes for Eigent;
//! - the *record*, which says what the copy is made of, and has a step to undo each change;
//! - `~/.eigent/.env`, whose catalog variable names the copy.
//!
//! For example, the first `modelcap use` writes the record, then the copy, and last `.env`. If it is killed
//! before that last step, `.env` doesn't name the copy yet, and Eigent keeps its old catalog.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::env_file::write_env;
use super::locations::MODELCAP_FOLDER;
use super::state::AppliedState;
use super::switch::Switch;
use crate::base::error::ErrorMessage;
use crate::system::files::{self, MAX_BYTES};
use crate::system::installation::EigentHome;
use crate::system::own;
use crate::system::save::{self, InPlace};

impl Switch {
    /// Writes the files, unless one of them has changed since it was read. Returns the path of the old copy's
    /// backup, if it needed one.
    pub fn carry_out(&self, home: &EigentHome, _lock: &WriteLock) -> Result<Option<PathBuf>, ErrorMessage> {
        let before = self.before();
        if AppliedState::read(home)? != *before {
            return Err("another program has just changed Eigent's settings. Try again".into());
        }

        if before.is_record_damaged {
            // It is renamed, with the extension `damaged-1` or the like, so that it isn't overwritten.
            own::set_aside(&home.record_path()).map_err(cannot_write)?;
        }
        let backup_path = match self.copy_to_back_up() {
            Some(old_copy) => Some(back_up(home, old_copy).map_err(cannot_write)?),
            None => None,
        };

        if self.is_undo {
            self.write_undo(home)?;
        } else {
            self.write_change(home)?;
        }
        Ok(backup_path)
    }

    /// The old copy, if it may have a text that Modelcap didn't write, and that would be lost.
    fn copy_to_back_up(&self) -> Option<&[u8]> {
        let before = self.before();
        let old_copy = before.copy.as_deref()?;
        // A hand edit is backed up even if it stays in the copy, because the new record will have it as
        // Modelcap's own text.
        if before.is_copy_edited() {
            return Some(old_copy);
        }
        // If the record doesn't say what Modelcap wrote, nobody can tell whether the copy was edited. Such a
        // copy is backed up only when it is overwritten.
        let is_overwritten = before.copy != self.after.copy;
        if before.has_unrecorded_copy() && is_overwritten { Some(old_copy) } else { None }
    }

    /// Writes the record, the copy and `.env`, in that order. The record is first so that no change is ever
    /// in effect without the step that undoes it.
    fn write_change(&self, home: &EigentHome) -> Result<(), ErrorMessage> {
        write_record(home, &self.after)?;
        let outcome = self.write_copy(home).and_then(|()| self.write_env_file(home));
        if outcome.is_err() {
            // The user is told of the first failure, and not of one in rolling back.
            let _ = self.roll_back(home);
        }
        outcome
    }

    /// Puts the old copy back after a failed change and, if that works, the old record.
    fn roll_back(&self, home: &EigentHome) -> Result<(), ErrorMessage> {
        // The copy matters even if `.env` doesn't name it, because an Eigent that has been running since
        // before an undo still reads it.
        replace_copy(home, &self.after, self.before())?;
        write_record(home, self.before())
    }

    /// Saves the catalog that goes out of use. Then writes `.env`, the copy and the record, which is the
    /// opposite order to that of a change.
    fn write_undo(&self, home: &EigentHome) -> Result<(), ErrorMessage> {
        if let Some(old_copy) = &self.before().copy {
            write_catalog(&home.undone_path(), old_copy)?;
        }
        self.write_env_file(home)?;
        self.write_copy(home)?;
        write_record(home, &self.after)
    }

    fn write_copy(&self, home: &EigentHome) -> Result<(), ErrorMessage> {
        replace_copy(home, self.before(), &self.after)
    }

    fn write_env_file(&self, home: &EigentHome) -> Result<(), ErrorMessage> {
        write_env(home, self.before().env.as_deref(), self.after.env.as_deref())
    }
}

fn write_record(home: &EigentHome, state: &AppliedState) -> Result<(), ErrorMessage> {
    state.record.write(&home.record_path()).map_err(cannot_write)
}

/// Writes the copy of `new`, if it has one that differs from that of `old`. The file is never removed.
fn replace_copy(home: &EigentHome, old: &AppliedState, new: &AppliedState) -> Result<(), ErrorMessage> {
    if let Some(new_copy) = &new.copy
        && old.copy != new.copy
    {
        write_catalog(&home.copy_path(), new_copy)?;
    }
    Ok(())
}

fn write_catalog(path: &Path, bytes: &[u8]) -> Result<(), ErrorMessage> {
    // With `InPlace::Refuse`, the file is replaced in one step or not at all.
    match save::write(path, &String::from_utf8_lossy(bytes), InPlace::Refuse) {
        Ok(_) => Ok(()),
        Err(error) => Err(ErrorMessage::cannot("write", path, error)),
    }
}

/// Saves the bytes under the first of `edited-1.json`, `edited-2.json` and so on that is free or has these
/// bytes already. Returns that path.
fn back_up(home: &EigentHome, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = home.backup_path(number);
        let is_free = path.symlink_metadata().is_err();
        if is_free {
            let mut file = atomic_write_file::AtomicWriteFile::open(&path)?;
            file.write_all(bytes)?;
            file.commit()?;
            return Ok(path);
        }
        if files::read_bytes(&path, MAX_BYTES).is_ok_and(|backup| backup == bytes) {
            return Ok(path);
        }
        number += 1;
    }
}

/// The right to write to Eigent's folder. Other Modelcap processes that want it wait until this is dropped.
pub struct WriteLock {
    _locked_file: File,
}

impl WriteLock {
    /// Waits until no other process holds the lock, and takes it.
    pub fn acquire(home: &EigentHome) -> Result<Self, ErrorMessage> {
        if home.is_used_by_root() {
            let message =
                "this runs as root, so what it wrote would lock the home's owner out. Run it as them";
            return Err(message.into());
        }
        own::create_folder(&home.eigent_folder().join(MODELCAP_FOLDER)).map_err(cannot_write)?;
        let file = File::options()
            .create(true)
            .append(true)
            .open(home.lock_path())
            .map_err(cannot_write)?;
        // Some disks have no locks. `Switch::carry_out` still notices another writer there.
        let _ = file.lock();
        Ok(Self { _locked_file: file })
    }
}

fn cannot_write(error: io::Error) -> ErrorMessage {
    format!("can't write in ~/.eigent: {error}").into()
}
