//! Overwrites a file's own bytes, for a file that can't be replaced with a new one.
//!
//! The file holds whole JSON before and after every step, because JSON allows spaces at its end.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

pub fn overwrite(file: &mut File, text: &str) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    let new_length = text.len() as u64;

    // The room is claimed first, so that a full disk stops the save before any text is touched. Even a
    // shorter text claims one byte, so that a limit on the file's size is also hit at this point.
    let extra_bytes = new_length.saturating_sub(old_length).max(1);
    if let Err(error) = append_spaces(file, extra_bytes) {
        let _ = file.set_len(old_length);
        return Err(error);
    }

    // A shorter text is padded, so that one write covers all of the old text.
    let mut padded = text.as_bytes().to_vec();
    padded.resize(new_length.max(old_length) as usize, b' ');
    file.rewind()?;
    file.write_all(&padded)?;

    file.set_len(new_length)?;
    file.sync_all()
}

/// Writes spaces at the file's current position, which is its end, and waits until they are on the disk.
fn append_spaces(file: &mut File, count: u64) -> io::Result<()> {
    file.write_all(&vec![b' '; count as usize])?;
    file.sync_data()
}
