//! Decodes the bytes of one file that a customer sent as text, or says what they are instead, such as a
//! picture or an archive. The text becomes a `CaseItem`, or two if a catalog was pasted into a message.

use super::case_item::CaseItem;
use super::limits::Unreadable;
use super::progress::Progress;
use super::text_kind::read_text;
use crate::base::text::{Decoded, decode_owned};
use crate::upstream::eigent::recognised_kind;

const SQLITE_SIGNATURE: &[u8] = b"SQLite format 3\0";

/// How PNG, JPEG, GIF and WebP files start.
const PICTURE_SIGNATURES: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"];

/// How zip, gzip, 7z, xz and RAR files start.
const ARCHIVE_SIGNATURES: [&[u8]; 5] = [b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ", b"Rar!\x1a"];

/// How many bytes at the start of a text are looked at to tell whether it is binary.
const SAMPLE_BYTES: usize = 8 << 10;

/// A sample with no more unreadable characters than this is always taken for text.
const TOLERATED_UNREADABLE: usize = 16;

/// Reads a file that isn't to be unpacked. So a zip inside a zip is rejected here.
pub fn read_single_file(name: &str, bytes: Vec<u8>, progress: Progress) -> Result<Vec<CaseItem>, Unreadable> {
    // A journal is Eigent's SQLite database of tasks, which can't be read from its bytes alone.
    if bytes.starts_with(SQLITE_SIGNATURE) {
        return Err(Unreadable::IsJournal);
    }
    if PICTURE_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Unreadable::Picture);
    }
    if ARCHIVE_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Unreadable::Packed);
    }

    let Decoded { text, encoding, is_malformed } = decode_owned(bytes);
    if looks_binary(&text) {
        return Err(Unreadable::Binary);
    }
    // Bad bytes are tolerated in a log, but Eigent rejects a catalog that has them.
    if is_malformed && recognised_kind(&text).is_some() {
        return Err(Unreadable::CatalogNotUtf8);
    }
    read_text(name, text.into_owned(), encoding, progress)
}

/// A crash can leave a run of NULs in a log. So a text counts as binary only if more than a third of its
/// start is unreadable, and nothing there looks like a line of a log.
fn looks_binary(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let is_unreadable = |character: &char| matches!(*character, '\0'..='\u{8}' | char::REPLACEMENT_CHARACTER);
    let unreadable = sample.chars().filter(is_unreadable).count();

    let is_largely_unreadable = unreadable > TOLERATED_UNREADABLE && unreadable * 3 > sample.chars().count();
    let may_have_log_line = sample.contains(": ");
    is_largely_unreadable && !may_have_log_line
}
