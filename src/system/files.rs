//! Reads a file or standard input as bytes, as text, or as a parsed document.
//!
//! Every read has a size limit, and input that is binary or nested too deeply is rejected, so that a wrong
//! file can't exhaust the memory.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;

use crate::base::json::{MAX_DEPTH, is_too_deep};
use crate::base::text::{Decoded, Encoding, decode, decode_owned};
use crate::catalog::document::Document;
use crate::upstream::eigent::FileKind;

const MEBIBYTE: u64 = 1024 * 1024;
/// The size limit, unless the caller gives another.
pub const MAX_BYTES: u64 = 128 * MEBIBYTE;
/// How much of the input's start is enough to see that it is binary or nests without end.
const START_BYTES: usize = 64 * 1024;
/// Where a shell puts the pipes that it passes as files, as for `<(command)`.
const SHELL_PIPE_PATHS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/dev/stdin"];

/// Why a file can't be read. Each message fits after "can't read FILE: ".
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("there is no such file")]
    Missing,
    #[error("this is a folder, not a file")]
    Folder,
    #[error("this is a device, pipe or socket, not a regular file")]
    Special,
    #[error("it is larger than the limit of {} MiB", limit_bytes / MEBIBYTE)]
    TooLarge { limit_bytes: u64 },
    #[error("its brackets nest deeper than the limit of {MAX_DEPTH} levels")]
    TooDeep,
    #[error(
        "it holds NUL bytes, so it is a binary file or UTF-16 without a byte-order mark; \
         Eigent reads only UTF-8 text"
    )]
    Binary,
    #[error(
        "line {line} isn't valid UTF-8, so the file is probably in a legacy code page \
         such as Windows-1252; save it as UTF-8"
    )]
    NotUtf8 { line: usize },
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}

/// Reads and parses a catalog or an override. With no `kind`, the content decides which of them it is.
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

/// A file's decoded text, and the encoding that it was stored in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub text: String,
    pub encoding: Encoding,
}

impl Text {
    pub fn decode(bytes: Vec<u8>) -> Result<Self, ReadError> {
        let Decoded { text, encoding, is_malformed } = decode_owned(bytes);
        if text.contains('\0') {
            return Err(ReadError::Binary);
        }
        if is_malformed {
            // Decoding has put a replacement character in the place of each invalid sequence.
            let valid_start = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let line = valid_start.matches('\n').count() + 1;
            return Err(ReadError::NotUtf8 { line });
        }
        Ok(Self { text: text.into_owned(), encoding })
    }

    /// Parses the text. Broken JSON still gives a document, and only too deep a nesting is an error.
    pub fn into_document(self, kind: Option<FileKind>) -> Result<Document, ReadError> {
        // Endless nesting shows at the start, and parsing it would cost as much memory again as the text.
        let start = &self.text[..self.text.floor_char_boundary(START_BYTES)];
        if is_too_deep(start) {
            return Err(ReadError::TooDeep);
        }

        let document = Document::read(self.text, self.encoding, kind);
        if document.is_too_deep() {
            return Err(ReadError::TooDeep);
        }
        Ok(document)
    }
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

    /// Reads the whole input.
    ///
    /// A file that is too large is rejected by its size. A pipe has no size, so `check_start` sees its first
    /// [`START_BYTES`] and can reject it before it fills the memory.
    fn read(
        self,
        limit_bytes: u64,
        check_start: impl Fn(&[u8]) -> Result<(), ReadError>,
    ) -> Result<Vec<u8>, ReadError> {
        let OpenInput { reader, size } = self.open()?;
        if size > limit_bytes {
            return Err(ReadError::TooLarge { limit_bytes });
        }

        // Reading one byte past the limit shows whether the input exceeds it.
        let mut reader = reader.take(limit_bytes + 1);
        let mut bytes = Vec::with_capacity(START_BYTES.max(size as usize) + 1);

        let may_be_pipe = size == 0;
        if may_be_pipe {
            reader.by_ref().take(START_BYTES as u64).read_to_end(&mut bytes)?;
        }
        // A pipe that ended sooner has been read whole, so an early check would save no memory.
        let is_long_pipe = bytes.len() == START_BYTES;
        let start_check = if is_long_pipe { check_start(&bytes) } else { Ok(()) };

        if start_check.is_ok() {
            reader.read_to_end(&mut bytes)?;
        } else {
            // The rest is counted but not kept, so that a pipe that is too large gets the same
            // error as a file.
            io::copy(&mut reader, &mut io::sink())?;
        }

        // Being too large is reported ahead of anything that is wrong with the start.
        let is_over_limit = reader.limit() == 0;
        if is_over_limit {
            return Err(ReadError::TooLarge { limit_bytes });
        }
        start_check?;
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

fn check_text_start(start: &[u8]) -> Result<(), ReadError> {
    decode_unless_binary(start)?;
    Ok(())
}

fn check_document_start(start: &[u8]) -> Result<(), ReadError> {
    let text = decode_unless_binary(start)?;
    if is_too_deep(&text) {
        return Err(ReadError::TooDeep);
    }
    Ok(())
}

fn decode_unless_binary(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let text = decode(bytes).text;
    if text.contains('\0') {
        return Err(ReadError::Binary);
    }
    Ok(text)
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
