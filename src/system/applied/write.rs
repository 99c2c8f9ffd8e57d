//! Carrying a switch out, in an order that leaves Eigent with the old catalog or the new one wherever it is killed.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::record::VERSION;
use super::{Applied, KEPT_PREFIX, OWN_FOLDER, Switch, read_env};
use crate::base::error::ErrorMessage;
use crate::system::files::{self, MAX_BYTES};
use crate::system::installation::EigentHome;
use crate::system::save::{self, InPlace};
use crate::system::{own, paths};

/// While one program has it, the others that would write to Eigent's folder wait.
pub struct Turn {
    _lock: File,
}

fn cannot_write(error: io::Error) -> String {
    format!("can't write in ~/.eigent: {error}")
}

impl Turn {
    pub fn take(home: &EigentHome) -> Result<Self, ErrorMessage> {
        if home.is_used_by_root() {
            return Err(
                "this runs as root, so what it wrote would lock the home's owner out. Run it as them"
                    .to_owned()
                    .into(),
            );
        }
        own::create_folder(&home.folder().join(OWN_FOLDER)).map_err(cannot_write)?;
        let lock = File::options()
            .create(true)
            .append(true)
            .open(home.own_file("lock"))
            .map_err(cannot_write)?;
        // On a disk that has no locks, `carry_out` still notices another writer.
        let _ = lock.lock();
        Ok(Self { _lock: lock })
    }
}

impl Switch {
    /// Nothing is written if a file has changed since it was read. Returns where the old copy was kept, if it was.
    pub fn carry_out(&self, home: &EigentHome, _: &Turn) -> Result<Option<PathBuf>, ErrorMessage> {
        let (before, after) = (&self.before, &self.after);
        if Applied::read(home)? != *before {
            return Err("another program has just changed Eigent's settings. Try again".into());
        }
        if before.is_record_damaged {
            own::set_aside(&home.record_path()).map_err(cannot_write)?;
        }
        let mut kept = None;
        if let Some(copy) = &before.copy
            && before.has_foreign_copy()
            // An edit that waits stays in the copy, and would pass for Modelcap's own text later.
&& (before.copy != after.copy || before.is_copy_edited())
        {
            kept = Some(keep_aside(home, copy).map_err(cannot_write)?);
        }
        let write_record = |of: &Applied| {
            own::write(&home.record_path(), VERSION, &of.record)
                .map_err(|error| ErrorMessage::from(cannot_write(error)))
        };
        let write_copy =
            |of: &Applied| if before.copy == after.copy { Ok(()) } else { write_text(&home.copy_path(), of) };
        if self.is_undo {
            write_text(&home.undone_path(), before)?;
            self.write_env(home)?;
            write_copy(after)?;
            write_record(after)?;
            return Ok(kept);
        }
        write_record(after)?;
        if let Err(why) = write_copy(after).and_then(|()| self.write_env(home)) {
            // An Eigent that has been running since before an undo still reads the copy.
            let _ = write_copy(before).and_then(|()| write_record(before));
            return Err(why);
        }
        Ok(kept)
    }

    fn write_env(&self, home: &EigentHome) -> Result<(), ErrorMessage> {
        if self.before.env == self.after.env {
            return Ok(());
        }
        let cannot = |why: String| ErrorMessage::from(why).context("can't write ~/.eigent/.env");
        if read_env(home)? != self.before.env {
            return Err(cannot("another program has just changed it. Try again".to_owned()));
        }
        let path = paths::real(&home.folder().join(".env"));
        let written = match (&self.before.env, &self.after.env) {
            (_, None) => fs::remove_file(&path),
            (None, Some(new)) => own::create_private(&path).and_then(|()| edit_in_place(&path, "", new)),
            (Some(old), Some(new)) => edit_in_place(&path, old, new),
        };
        written.map_err(|error| cannot(error.to_string()))
    }
}

fn write_text(path: &Path, of: &Applied) -> Result<(), ErrorMessage> {
    let Some(copy) = &of.copy else { return Ok(()) };
    let written = save::write(path, &String::from_utf8_lossy(copy), InPlace::Refuse);
    written.map(drop).map_err(|error| ErrorMessage::cannot("write", path, error))
}

/// Under the first name that is free, or that has these bytes already.
fn keep_aside(home: &EigentHome, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = home.own_file(&format!("{KEPT_PREFIX}{number}.json"));
        if path.symlink_metadata().is_err() {
            let mut file = atomic_write_file::AtomicWriteFile::open(&path)?;
            file.write_all(bytes)?;
            file.commit()?;
            return Ok(path);
        }
        if files::read_bytes(&path, MAX_BYTES).is_ok_and(|kept| kept == bytes) {
            return Ok(path);
        }
        number += 1;
    }
}

/// `.env` holds keys, and replacing it would take a second file that a kill could leave behind. So one write changes
/// it from the first byte that differs. Between the steps it has at most some empty lines more.
fn edit_in_place(path: &Path, old: &str, new: &str) -> io::Result<()> {
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    let mut file = File::options().write(true).open(path)?;
    let same = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
    let mut tail = new.as_bytes()[same..].to_vec();
    if same == old.len() {
        append(&mut file, &tail)?;
        return file.sync_all();
    }
    if !tail.is_empty() {
        // The room is claimed first, so that a full disk stops this before any text is touched.
        append(&mut file, &vec![b'\n'; new.len().saturating_sub(old.len())])?;
        tail.resize(new.len().max(old.len()) - same, b'\n');
        file.seek(SeekFrom::Start(same as u64))?;
        file.write_all(&tail)?;
    }
    file.set_len(new.len() as u64)?;
    file.sync_all()
}

/// All of it, or nothing.
fn append(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    // A second write could end the program at a limit on file sizes, with half a line in place.
    let outcome = match file.write(bytes) {
        Ok(written) if written < bytes.len() => Err(io::ErrorKind::StorageFull.into()),
        written => written.and_then(|_| file.sync_data()),
    };
    outcome.inspect_err(|_| _ = file.set_len(length))
}
