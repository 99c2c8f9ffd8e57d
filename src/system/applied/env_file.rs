//! Reads and writes the file `~/.eigent/.env` as a whole.
//!
//! The file holds API keys. Replacing it atomically would take a second file with those keys, which a kill
//! could leave behind, so it is edited in place.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use crate::base::error::ErrorMessage;
use crate::base::text::Encoding;
use crate::system::files::{self, ReadError, Text};
use crate::system::installation::EigentHome;
use crate::system::{own, paths};

/// Returns the file's text, or `None` if there is no file. A byte-order mark stays in the text, because
/// Eigent reads the file with python-dotenv, which takes the mark for a character.
pub(super) fn read_env(home: &EigentHome) -> Result<Option<String>, ErrorMessage> {
    match files::read(&home.eigent_folder().join(".env")) {
        Ok(Text { text, encoding: Encoding::Utf8 }) => Ok(Some(text)),
        Ok(Text { text, encoding: Encoding::Utf8WithMark }) => Ok(Some(format!("\u{feff}{text}"))),
        Ok(_) => Err("~/.eigent/.env is UTF-16, which Eigent can't load either. Save it as UTF-8".into()),
        Err(ReadError::Missing) => Ok(None),
        Err(error) => Err(format!("can't read ~/.eigent/.env: {error}").into()),
    }
}

/// Changes the file's text from `old` to `new`, where `None` means that there is no file. Fails if the file
/// no longer has the old text.
pub(super) fn write_env(home: &EigentHome, old: Option<&str>, new: Option<&str>) -> Result<(), ErrorMessage> {
    const CANNOT_WRITE: &str = "can't write ~/.eigent/.env";

    if old == new {
        return Ok(());
    }
    if read_env(home)?.as_deref() != old {
        return Err(ErrorMessage::new("another program has just changed it. Try again").context(CANNOT_WRITE));
    }

    let path = paths::real(&home.eigent_folder().join(".env"));
    let outcome = match (old, new) {
        (_, None) => fs::remove_file(&path),
        (None, Some(new)) => own::create_private(&path).and_then(|()| edit_in_place(&path, "", new)),
        (Some(old), Some(new)) => edit_in_place(&path, old, new),
    };
    outcome.map_err(|error| ErrorMessage::new(error).context(CANNOT_WRITE))
}

/// Changes a file's text from `old` to `new` with one write, which starts at the first byte that differs.
///
/// Wherever the program is killed, the file has the old text or the new one, at most with some empty lines
/// more.
fn edit_in_place(path: &Path, old: &str, new: &str) -> io::Result<()> {
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    let mut file = File::options().write(true).open(path)?;

    let byte_pairs = old.bytes().zip(new.bytes());
    let common_length = byte_pairs.take_while(|(old_byte, new_byte)| old_byte == new_byte).count();
    let new_tail = &new.as_bytes()[common_length..];

    let is_only_appending = common_length == old.len();
    if is_only_appending {
        append_or_roll_back(&mut file, new_tail)?;
        return file.sync_all();
    }

    if !new_tail.is_empty() {
        // Empty lines claim the room first, so that a full disk stops this before any text is touched.
        let growth = new.len().saturating_sub(old.len());
        append_or_roll_back(&mut file, &vec![b'\n'; growth])?;

        // If the new text is the shorter one, empty lines cover the rest of the old until the file is cut.
        let file_length = old.len() + growth;
        let mut padded_tail = new_tail.to_vec();
        padded_tail.resize(file_length - common_length, b'\n');
        file.seek(SeekFrom::Start(common_length as u64))?;
        file.write_all(&padded_tail)?;
    }
    file.set_len(new.len() as u64)?;
    file.sync_all()
}

/// Appends all of the bytes, or leaves the file as it was.
fn append_or_roll_back(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    // `write_all` would try again after a short write. At a limit on file sizes, that second write could end
    // the program with half a line in place.
    let outcome = match file.write(bytes) {
        Ok(written) if written < bytes.len() => Err(io::ErrorKind::StorageFull.into()),
        Ok(_) => file.sync_data(),
        Err(error) => Err(error),
    };
    if outcome.is_err() {
        let _ = file.set_len(old_length);
    }
    outcome
}
