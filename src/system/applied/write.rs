//! Writes a [`Switch`] to disk, in an order that leaves Eigent with the old catalog or the new one wherever
//! the program is killed.
//!
//! The files are the *copy* (the catalog that Modelcap writes for Eigent), the *record* (what the copy is
//! made of, and a step to undo each change) and `~/.eigent/.env`, whose catalog variable names the copy.
//!
//! A [`Switch`] holds those three files as they were read (`before`) and as they are to become (`after`).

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

impl Switch {
    /// Writes the files, unless one of them has changed since it was read. Returns the path of the old copy's
    /// backup, if it needed one.
    pub fn carry_out(&self, home: &EigentHome, _lock: &WriteLock) -> Result<Option<PathBuf>, ErrorMessage> {
        let before = self.before();
        if AppliedState::read(home)? != *before {
            return Err("another program has just changed Eigent's settings. Try again".into());
        }

        if before.is_record_damaged {
            own::set_aside(&home.record_path()).map_err(cannot_write)?;
        }
        let mut backup_path = None;
        if let Some(old_copy) = &before.copy
            && self.needs_backup()
        {
            backup_path = Some(back_up(home, old_copy).map_err(cannot_write)?);
        }

        if self.is_undo {
            self.write_undo(home)?;
        } else {
            self.write_change(home)?;
        }
        Ok(backup_path)
    }

    /// Whether the old copy has a text that Modelcap didn't write, and that would be lost.
    fn needs_backup(&self) -> bool {
        let before = self.before();
        // A hand edit is backed up even if it stays in the copy, because the new record will have it as
        // Modelcap's own text.
        if before.is_copy_edited() {
            return true;
        }
        // If the record doesn't say what Modelcap wrote, nobody can tell whether the copy was edited. Such a
        // copy is backed up only when it is overwritten.
        let is_overwritten = before.copy != self.after.copy;
        before.has_unrecorded_copy() && is_overwritten
    }

    /// Writes the record, the copy and `.env`, in that order. After a failure it tries to put the first two
    /// back.
    fn write_change(&self, home: &EigentHome) -> Result<(), ErrorMessage> {
        let before = self.before();
        let after = &self.after;

        write_record(home, after)?;
        let outcome = replace_copy(home, before, after)
            .and_then(|()| write_env(home, before.env.as_deref(), after.env.as_deref()));

        if outcome.is_err() {
            // The old copy is put back even if `.env` doesn't name it, because an Eigent that has been
            // running since before an undo still reads it.
            let is_copy_restored = replace_copy(home, after, before).is_ok();
            if is_copy_restored {
                let _ = write_record(home, before);
            }
        }
        outcome
    }

    /// Saves the catalog that goes out of use, and then writes `.env`, the copy and the record, in that
    /// order.
    fn write_undo(&self, home: &EigentHome) -> Result<(), ErrorMessage> {
        let before = self.before();
        let after = &self.after;

        if let Some(old_copy) = &before.copy {
            write_catalog(&home.undone_path(), old_copy)?;
        }
        write_env(home, before.env.as_deref(), after.env.as_deref())?;
        replace_copy(home, before, after)?;
        write_record(home, after)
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

fn cannot_write(error: io::Error) -> ErrorMessage {
    format!("can't write in ~/.eigent: {error}").into()
}
