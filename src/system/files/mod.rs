//! Reads a file or standard input as bytes, as text, or as a parsed document.
//!
//! For example, `open(path, None)` gives the [`Document`] of a catalog, even if its JSON is broken. For a
//! folder, a binary file or one above the size limit it gives a [`ReadError`]. Every read has such a limit,
//! so that a wrong file can't exhaust the memory.

mod error;
mod text;

use std::fs::{self, File};
use std::io::{self, Read, Seek, Take};
use std::path::Path;

use error::MEBIBYTE;
pub use error::ReadError;
pub use text::Text;
use text::{START_BYTES, check_document_start, check_text_start};

use crate::catalog::document::Document;
use crate::upstream::eigent::FileKind;

/// The size limit, unless the caller gives another.
pub const MAX_BYTES: u64 = 128 * MEBIBYTE;
/// Where a shell puts the pipes that it passes as files, as for `<(command)`.
const SHELL_PIPE_PATHS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/dev/stdin"];

/// Reads and parses a catalog or an override (a file with one entry). With no `kind`, the content decides
/// which of them it is.
pub fn open(path: &Path, kind: Option<FileKind>) -> Result<Document, ReadError> {
    Input::File(path).document(kind)
}

/// Reads a text file of up to [`MAX_BYTES`].
pub fn read(path: &Path) -> Result<Text, ReadError> {
    read_within(path, MAX_BYTES)
}

/// Reads a text file of up to `limit_bytes`.
pub fn read_within(path: &Path, limit_bytes: u64) -> Result<Text, ReadError> {
    Input::File(path).text(limit_bytes)
}

/// Reads a file of up to `limit_bytes` without decoding it.
pub fn read_bytes(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, ReadError> {
    Input::File(path).bytes(limit_bytes)
}

/// Where to read from.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    File(&'a Path),
    StandardInput,
}

/// An input that is ready to be read.
struct OpenInput {
    reader: Box<dyn Read>,
    /// How many bytes to expect. It is 0 for a pipe, whose size isn't known beforehand.
    size: u64,
}

impl Input<'_> {
    pub fn bytes(self, limit_bytes: u64) -> Result<Vec<u8>, ReadError> {
        self.read(limit_bytes, |_start| Ok(()))
    }

    pub fn text(self, limit_bytes: u64) -> Result<Text, ReadError> {
        let bytes = self.read(limit_bytes, check_text_start)?;
        Text::decode(bytes)
    }

    pub fn document(self, kind: Option<FileKind>) -> Result<Document, ReadError> {
        let bytes = self.read(MAX_BYTES, check_document_start)?;
        Text::decode(bytes)?.into_document(kind)
    }

    /// Reads the whole input. A file that is too large is rejected by its size. A pipe has no size, so
    /// `check_start` sees its first [`START_BYTES`] and can reject it before it fills the memory.
    fn read(
        self,
        limit_bytes: u64,
        check_start: impl Fn(&[u8]) -> Result<(), ReadError>,
    ) -> Result<Vec<u8>, ReadError> {
        let OpenInput { reader, size } = self.open()?;
        if size > limit_bytes {
            return Err(ReadError::TooLarge { limit_bytes });
        }

        let mut reader = reader.take(limit_bytes + 1);
        let mut bytes = Vec::with_capacity(START_BYTES.max(size as usize) + 1);

        let may_be_pipe = size == 0;
        if may_be_pipe {
            reader.by_ref().take(START_BYTES as u64).read_to_end(&mut bytes)?;
            // A pipe that ended sooner has been read whole, so an early check would save no memory.
            if bytes.len() == START_BYTES
                && let Err(error_in_start) = check_start(&bytes)
            {
                // The rest is counted but not kept, so that being too large is reported first, as for a file.
                io::copy(&mut reader, &mut io::sink())?;
                check_within_limit(&reader, limit_bytes)?;
                return Err(error_in_start);
            }
        }

        reader.read_to_end(&mut bytes)?;
        check_within_limit(&reader, limit_bytes)?;
        Ok(bytes)
    }

    fn open(self) -> Result<OpenInput, ReadError> {
        match self {
            Self::File(path) => {
                let size = size_of_file(path)?;
                Ok(OpenInput { reader: Box::new(File::open(path)?), size })
            }
            Self::StandardInput => Ok(OpenInput {
                reader: Box::new(io::stdin().lock()),
                size: size_of_standard_input().unwrap_or(0),
            }),
        }
    }
}

/// Fails if the input was too large. `reader` was allowed one byte more than the limit, and has then used it.
fn check_within_limit(reader: &Take<Box<dyn Read>>, limit_bytes: u64) -> Result<(), ReadError> {
    if reader.limit() == 0 { Err(ReadError::TooLarge { limit_bytes }) } else { Ok(()) }
}

/// The size of a regular file, or 0 for a shell's pipe. Anything else is an error.
fn size_of_file(path: &Path) -> Result<u64, ReadError> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() {
        return Ok(metadata.len());
    }
    if metadata.is_dir() {
        return Err(ReadError::Folder);
    }

    // A shell's pipe comes to an end. Any other pipe or device might never do so.
    let is_shell_pipe = SHELL_PIPE_PATHS.iter().any(|prefix| path.starts_with(prefix));
    if is_shell_pipe { Ok(0) } else { Err(ReadError::Special) }
}

/// How many bytes are left of a file that was redirected to standard input. `None` if it isn't a file.
fn size_of_standard_input() -> Option<u64> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let mut file = File::from(handle.ok()?);

    let metadata = file.metadata().ok()?;
    if !metadata.is_file() {
        return None;
    }
    let position = file.stream_position().ok()?;
    metadata.len().checked_sub(position)
}
