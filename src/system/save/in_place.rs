//! Overwriting a file's own bytes, so that it holds whole JSON before and after every step.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

pub fn overwrite(file: &mut File, text: &str) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    let new_length = text.len() as u64;
    // The room is claimed first, with blanks, so that a full disk stops the write before any text is touched.
    // Even a shorter text claims one, which meets any limit on a file's size.
    let blanks = vec![b' '; new_length.saturating_sub(old_length).max(1) as usize];
    if let Err(error) = file.write_all(&blanks).and_then(|()| file.sync_data()) {
        let _ = file.set_len(old_length);
        return Err(error);
    }
    let mut padded = text.as_bytes().to_vec();
    padded.resize(new_length.max(old_length) as usize, b' ');
    file.rewind()?;
    file.write_all(&padded)?;
    file.set_len(new_length)?;
    file.sync_all()
}
