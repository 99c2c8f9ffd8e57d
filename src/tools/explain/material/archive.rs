//! Reads a zip, such as Eigent's diagnostics, into a [`CaseItem`] for each *member*, which is a file in it.
//!
//! Nothing is unpacked to the disk. The sizes that a zip declares are only claims, so the limit on how far it
//! may expand, `MAX_LOG` bytes, is checked again while it is read.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::bytes::read_single_file;
use super::case_item::{CaseItem, CaseItemContent, CaseItemKind};
use super::clues::Clues;
use super::limits::{MAX_LOG, MAX_ZIP_MEMBERS, Unreadable};
use super::progress::Progress;

/// How many bytes are expanded between two checks of the limit and of cancelling.
const CHUNK_BYTES: u64 = 4 << 20;

/// Whether the bytes start like a zip. The second signature is that of a zip with no files.
pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Reads every file in a zip. One of a kind that can't be used, such as a picture, becomes an item that says
/// why. A damaged or encrypted zip is an error.
pub fn read_zip(zip_name: &str, bytes: Vec<u8>, progress: Progress) -> Result<Vec<CaseItem>, Unreadable> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unreadable::BadZip)?;
    if zip.len() > MAX_ZIP_MEMBERS {
        return Err(Unreadable::TooManyMembers);
    }
    let declared_bytes = declared_size(&mut zip);
    if declared_bytes > MAX_LOG {
        return Err(Unreadable::ExpandsTooFar);
    }

    // Eigent puts its version into the zip's name: `eigent-diagnostics-1.0.7-….zip`.
    let no_text = "";
    let zip_version = Clues::find(zip_name, no_text).stated_version;
    let mut items = Vec::new();
    let mut expansion = Expansion { declared_bytes, earlier_bytes: 0, member_bytes: 0 };
    for index in 0..zip.len() {
        let mut member = zip.by_index(index).map_err(|_| Unreadable::BadZip)?;
        let path = String::from_utf8_lossy(member.name_raw()).into_owned();
        let bytes = expansion.expand_next(&mut member, progress)?;

        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        // For each file, macOS adds one with its metadata, whose name starts with `._`.
        if bytes.is_empty() || name.starts_with("._") {
            continue;
        }
        let mut member_progress = |fraction| progress(expansion.fraction_of_zip(fraction));
        match read_single_file(name, bytes, &mut member_progress) {
            Ok(member_items) => {
                items.extend(member_items.into_iter().map(|item| with_version(item, &zip_version)));
            }
            Err(Unreadable::Cancelled) => return Err(Unreadable::Cancelled),
            Err(reason) => items.push(passed_over(name, reason)),
        }
    }
    if items.is_empty() { Err(Unreadable::EmptyZip) } else { Ok(items) }
}

/// How many bytes the zip claims to expand to.
fn declared_size(zip: &mut ZipArchive<Cursor<Vec<u8>>>) -> u64 {
    let mut total: u64 = 0;
    for index in 0..zip.len() {
        if let Ok(member) = zip.by_index_raw(index) {
            total = total.saturating_add(member.size());
        }
    }
    total
}

/// Gives an item the version in the zip's name, unless it states one itself.
fn with_version(mut item: CaseItem, zip_version: &Option<String>) -> CaseItem {
    if item.clues.stated_version.is_none() {
        item.clues.stated_version = zip_version.clone();
    }
    item
}

fn passed_over(name: &str, reason: Unreadable) -> CaseItem {
    CaseItem::new(name, CaseItemKind::PassedOver, CaseItemContent::PassedOver(reason), Clues::default())
}

/// Counts how far a zip has expanded, for the limit and for the progress.
struct Expansion {
    /// What the whole zip claims to expand to.
    declared_bytes: u64,
    /// What the members before the current one expanded to.
    earlier_bytes: u64,
    /// What the current member has expanded to so far.
    member_bytes: u64,
}

impl Expansion {
    /// Expands the next member, and stops as soon as the zip passes the limit.
    fn expand_next(&mut self, member: &mut impl Read, progress: Progress) -> Result<Vec<u8>, Unreadable> {
        self.earlier_bytes += self.member_bytes;
        self.member_bytes = 0;

        let mut bytes = Vec::new();
        loop {
            let mut chunk = member.by_ref().take(CHUNK_BYTES);
            let chunk_length = chunk.read_to_end(&mut bytes).map_err(|_| Unreadable::BadZip)?;
            if chunk_length == 0 {
                return Ok(bytes);
            }
            self.member_bytes = bytes.len() as u64;
            if self.earlier_bytes + self.member_bytes > MAX_LOG {
                return Err(Unreadable::ExpandsTooFar);
            }
            // This call only checks for cancelling. The progress moves on later, while the member is
            // searched.
            if progress(self.fraction_of_zip(0.0)).is_break() {
                return Err(Unreadable::Cancelled);
            }
        }
    }

    /// The fraction of the whole zip that is done when this fraction of the current member is.
    fn fraction_of_zip(&self, fraction_of_member: f32) -> f32 {
        let done = self.earlier_bytes as f32 + fraction_of_member * self.member_bytes as f32;
        let total = self.declared_bytes.max(self.earlier_bytes + self.member_bytes);
        done / total as f32
    }
}
