//! Reading files and text within the limits.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;

use crate::base::json::{MAX_DEPTH, is_too_deep};
use crate::base::text::{Decoded, Encoding, decode, decode_owned};
use crate::catalog::document::Document;
use crate::upstream::eigent::FileKind;

pub const MAX_BYTES: u64 = 128 << 20;
/// Enough to see that input is binary or nests without end.
const START_BYTES: usize = 64 << 10;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("there is no such file")]
    Missing,
    #[error("this is a folder, not a file")]
    Folder,
    #[error("this is a device, pipe or socket, not a regular file")]
    Special,
    #[error("it is larger than the limit of {} MiB", limit_bytes >> 20)]
    TooLarge { limit_bytes: u64 },
    #[error("its brackets nest deeper than the limit of {MAX_DEPTH} levels")]
    TooDeep,
    #[error(
        "it holds NUL bytes, so it is a binary file or UTF-16 without a byte-order mark; Eigent reads only UTF-8 text"
    )]
    Binary,
    #[error(
        "line {line} isn't valid UTF-8, so the file is probably in a legacy code page such as Windows-1252; save it as UTF-8"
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
            let good = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            return Err(ReadError::NotUtf8 { line: good.matches('\n').count() + 1 });
        }
        Ok(Self { text: text.into_owned(), encoding })
    }

    pub fn into_document(self, kind: Option<FileKind>) -> Result<Document, ReadError> {
        // Endless nesting shows at the start, and parsing it would cost as much memory again as the text.
        if is_too_deep(&self.text[..self.text.floor_char_boundary(START_BYTES)]) {
            return Err(ReadError::TooDeep);
        }
        let document = Document::read(self.text, self.encoding, kind);
        if document.is_too_deep() { Err(ReadError::TooDeep) } else { Ok(document) }
    }
}

#[derive(Clone, Copy)]
pub enum Input<'a> {
    File(&'a Path),
    StandardInput,
}

impl Input<'_> {
    pub fn bytes(self, limit_bytes: u64) -> Result<Vec<u8>, ReadError> {
        self.read(limit_bytes, |_| Ok(()))
    }

    pub fn text(self, limit_bytes: u64) -> Result<Text, ReadError> {
        Text::decode(self.read(limit_bytes, |start| start_of_text(start).map(drop))?)
    }

    pub fn document(self, kind: Option<FileKind>) -> Result<Document, ReadError> {
        let vet =
            |start: &[u8]| if is_too_deep(&start_of_text(start)?) { Err(ReadError::TooDeep) } else { Ok(()) };
        Text::decode(self.read(MAX_BYTES, vet)?)?.into_document(kind)
    }

    /// A pipe has no size to go by, so `vet_start` may refuse it before it fills the memory.
    fn read(
        self,
        limit_bytes: u64,
        vet_start: impl Fn(&[u8]) -> Result<(), ReadError>,
    ) -> Result<Vec<u8>, ReadError> {
        let (source, size): (Box<dyn Read>, _) = match self {
            Self::File(path) => {
                let size = size_of_file(path)?;
                (Box::new(File::open(path)?), size)
            }
            Self::StandardInput => {
                (Box::new(io::stdin().lock()), size_of_standard_input().unwrap_or_default())
            }
        };
        if size > limit_bytes {
            return Err(ReadError::TooLarge { limit_bytes });
        }
        let mut source = source.take(limit_bytes + 1);
        let mut bytes = Vec::with_capacity(START_BYTES.max(size as usize) + 1);
        let is_long_pipe =
            size == 0 && source.by_ref().take(START_BYTES as u64).read_to_end(&mut bytes)? == START_BYTES;
        let start = if is_long_pipe { vet_start(&bytes) } else { Ok(()) };
        if start.is_ok() {
            source.read_to_end(&mut bytes)?;
        } else {
            // The rest is only counted, so that a pipe gets the verdict that a file would.
            io::copy(&mut source, &mut io::sink())?;
        }
        if source.limit() == 0 { Err(ReadError::TooLarge { limit_bytes }) } else { start.map(|()| bytes) }
    }
}

fn start_of_text(start: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let text = decode(start).text;
    if text.contains('\0') { Err(ReadError::Binary) } else { Ok(text) }
}

fn size_of_file(path: &Path) -> Result<u64, ReadError> {
    // A shell's `<(…)` is a pipe that ends. Any other pipe or device might never do so.
    let is_from_shell = ["/dev/fd", "/proc/self/fd", "/dev/stdin"]
        .iter()
        .any(|start| path.starts_with(start));
    match fs::metadata(path)? {
        found if found.is_file() => Ok(found.len()),
        found if found.is_dir() => Err(ReadError::Folder),
        _ if is_from_shell => Ok(0),
        _ => Err(ReadError::Special),
    }
}

/// What is left of a file that was redirected to it.
fn size_of_standard_input() -> Option<u64> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let mut file = File::from(handle.ok()?);
    file.metadata()
        .ok()
        .filter(|found| found.is_file())?
        .len()
        .checked_sub(file.stream_position().ok()?)
}

pub fn open(path: &Path, kind: Option<FileKind>) -> Result<Document, ReadError> {
    Input::File(path).document(kind)
}

pub fn read(path: &Path) -> Result<Text, ReadError> {
    read_within(path, MAX_BYTES)
}

pub fn read_within(path: &Path, limit_bytes: u64) -> Result<Text, ReadError> {
    Input::File(path).text(limit_bytes)
}

pub fn read_bytes(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, ReadError> {
    Input::File(path).bytes(limit_bytes)
}
