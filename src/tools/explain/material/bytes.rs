//! From bytes to pieces. The kind is told by content, and nothing touches the disk.

use std::io::{Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use regex::Regex;

use super::clues::Clues;
use super::limits::{MAX_LOG, MAX_MEMBERS, MAX_PASTE, Unreadable};
use super::log::Log;
use super::piece::{Piece, PieceContent, PieceKind};
use super::search::Progress;
use crate::base::error::ErrorMessage;
use crate::base::json::is_too_deep;
use crate::base::text::{Decoded, Encoding, decode_owned, regex};
use crate::catalog::document::Document;
use crate::system::doctor_report::DoctorReport;
use crate::system::installation::ForeignSetting;
use crate::system::{files, journal, paths};
use crate::tools::explain::finding::Rank;
use crate::tools::explain::ticket::{MAX_TICKET, embedded_catalog};
use crate::upstream::eigent::recognised_kind;

pub fn is_journal(head: &[u8]) -> bool {
    head.starts_with(b"SQLite format 3\0")
}

/// The pieces are named without their folder, since the reply goes to someone else.
pub fn read_path(
    path: &Path,
    cancel: &AtomicBool,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<Piece>, ErrorMessage> {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    if path.is_file() && journal::is_database(path) {
        let read = || {
            Ok(Piece::journal(&name, journal::failures(path)?, journal::read(path)?, journal::history(path)?))
        };
        return read()
            .map(|piece| vec![piece])
            .map_err(|error: journal::JournalError| ErrorMessage::new(error));
    }
    let bytes = files::read_bytes(path, MAX_LOG).map_err(ErrorMessage::new)?;
    let pieces = read_file(&name, bytes, cancel, progress).map_err(ErrorMessage::new)?;
    Ok(pieces
        .into_iter()
        .map(|piece| Piece { changed_at: paths::changed_at(path), ..piece })
        .collect())
}

/// A zip gives a piece for each file in it, and anything else one. `progress` gets a fraction.
pub fn read_file(
    name: &str,
    bytes: Vec<u8>,
    cancel: &AtomicBool,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<Piece>, Unreadable> {
    let progress = &mut |done| {
        progress(done);
        if cancel.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    match bytes.as_slice() {
        _ if bytes.len() as u64 > MAX_LOG => Err(Unreadable::TooLarge),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => read_zip(name, bytes, progress),
        _ => read_one(name, bytes, progress),
    }
}

impl Piece {
    /// A pasted catalog, override or report is taken for what it is.
    pub fn paste(text: &str) -> Result<Vec<Self>, Unreadable> {
        if text.len() > MAX_PASTE {
            return Err(Unreadable::LongPaste);
        }
        let pieces = split("", text.to_owned(), Encoding::Utf8, &mut |_| ControlFlow::Continue(()))?;
        Ok(pieces.into_iter().map(Self::pasted).collect())
    }

    /// The same, as something that came with no file. A zip's members keep their names.
    pub fn pasted(self) -> Self {
        let kind = if self.kind == PieceKind::Log { PieceKind::Paste } else { self.kind };
        if matches!(&*self.name, "" | "-") { Self { name: "Pasted text".into(), kind, ..self } } else { self }
    }
}

fn read_zip(name: &str, bytes: Vec<u8>, progress: Progress) -> Result<Vec<Piece>, Unreadable> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unreadable::BadZip)?;
    if zip.len() > MAX_MEMBERS {
        return Err(Unreadable::TooManyMembers);
    }
    let declared = (0..zip.len())
        .filter_map(|index| Some(zip.by_index_raw(index).ok()?.size()))
        .fold(0, u64::saturating_add);
    if declared > MAX_LOG {
        return Err(Unreadable::ExpandsTooFar);
    }
    let (mut pieces, mut used) = (Vec::new(), 0);
    let of_name = Clues::of(name, "");
    for index in 0..zip.len() {
        let mut member = zip.by_index(index).map_err(|_| Unreadable::BadZip)?;
        let path = String::from_utf8_lossy(member.name_raw()).into_owned();
        let (start, mut bytes) = (used, Vec::new());
        // The declared size is only a claim.
        while member
            .by_ref()
            .take(4 << 20)
            .read_to_end(&mut bytes)
            .map_err(|_| Unreadable::BadZip)?
            > 0
        {
            used = start + bytes.len() as u64;
            if used > MAX_LOG {
                return Err(Unreadable::ExpandsTooFar);
            }
            progress(start as f32 / declared.max(used) as f32)
                .continue_value()
                .ok_or(Unreadable::Cancelled)?;
        }
        let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
        if bytes.is_empty() || file.starts_with("._") {
            continue;
        }
        let share = &mut |done: f32| {
            progress((start as f32 + done * (used - start) as f32) / declared.max(used) as f32)
        };
        match read_one(file, bytes, share) {
            Ok(read) => {
                for mut piece in read {
                    piece.clues.stated_version =
                        piece.clues.stated_version.or_else(|| of_name.stated_version.clone());
                    pieces.push(piece);
                }
            }
            Err(Unreadable::Cancelled) => return Err(Unreadable::Cancelled),
            Err(why) => pieces.push(Piece::new(
                file,
                PieceKind::PassedOver,
                PieceContent::PassedOver(why),
                Clues::default(),
            )),
        }
    }
    if pieces.is_empty() { Err(Unreadable::EmptyZip) } else { Ok(pieces) }
}

fn read_one(name: &str, bytes: Vec<u8>, progress: Progress) -> Result<Vec<Piece>, Unreadable> {
    let pictures: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"];
    if is_journal(&bytes) {
        return Err(Unreadable::IsJournal);
    } else if pictures.iter().any(|start| bytes.starts_with(start)) {
        return Err(Unreadable::Picture);
    } else if [&b"PK\x03\x04"[..], b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ", b"Rar!\x1a"]
        .iter()
        .any(|start| bytes.starts_with(start))
    {
        return Err(Unreadable::Packed);
    }
    let Decoded { text: decoded, encoding, is_malformed } = decode_owned(bytes);
    let head = &decoded[..decoded.floor_char_boundary(8 << 10)];
    // A crash can leave a log with a run of NULs, so only text that is mostly unreadable is refused.
    let strays = head
        .chars()
        .filter(|&c| matches!(c, '\0'..='\u{8}' | char::REPLACEMENT_CHARACTER))
        .count();
    if strays > 16 && (strays * 3 > head.chars().count()) && !head.contains(": ") {
        return Err(Unreadable::Binary);
    } else if is_malformed && recognised_kind(&decoded).is_some() {
        return Err(Unreadable::CatalogNotUtf8);
    }
    split(name, decoded.into_owned(), encoding, progress)
}

/// A catalog that was pasted into a message is a piece of its own.
fn split(
    name: &str,
    mut text: String,
    encoding: Encoding,
    progress: Progress,
) -> Result<Vec<Piece>, Unreadable> {
    let is_message = text.len() <= MAX_PASTE && recognised_kind(&text).is_none();
    let Some(span) = embedded_catalog(&text).filter(|span| is_message && !is_too_deep(&text[span.clone()]))
    else {
        return Ok(vec![of_text(name, text, encoding, progress)?]);
    };
    let catalog = Document::new(&text[span.clone()]);
    text.replace_range(span, "");
    Ok(vec![of_text(name, text, encoding, progress)?, Piece::document("catalog.json", catalog)])
}

/// Whether every line is a comment or sets a variable. A quoted value may go on over a few lines.
fn is_env_file(text: &str) -> bool {
    static SETTING: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^\x{feff}?(export +|set +)?[A-Z][A-Z0-9_]* *="));
    if text.len() > MAX_TICKET {
        return false;
    }
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let (settings, others): (Vec<_>, Vec<_>) = lines.partition(|line| SETTING.is_match(line));
    !settings.is_empty() && others.len() <= settings.len() / 4
}

fn env_file(name: &str, text: &str, encoding: Encoding) -> Piece {
    let setting = match encoding {
        Encoding::Utf8 => Some(ForeignSetting::read(text)),
        Encoding::Utf8WithMark => Some(ForeignSetting::read(&format!("\u{feff}{text}"))),
        _ => None,
    };
    let Clues { system, has_key, .. } = Clues::of("", text);
    Piece::new(
        name,
        PieceKind::Env,
        PieceContent::Env(setting),
        Clues { system, has_key, ..Clues::default() },
    )
}

fn of_text(name: &str, text: String, encoding: Encoding, progress: Progress) -> Result<Piece, Unreadable> {
    if let Some(report) = DoctorReport::read(&text) {
        let clues = Clues {
            stated_version: report.version.clone(),
            system: Clues::of("", &text).system,
            ..Clues::default()
        };
        return Ok(Piece::new(
            name,
            PieceKind::Doctor,
            PieceContent::Doctor {
                text: Log::plain(text),
                runs: report.read_tasks(name, name.as_ref()),
                report: Box::new(report),
            },
            clues,
        ));
    }
    if is_env_file(&text) {
        return Ok(env_file(name, &text, encoding));
    }
    let is_document = recognised_kind(&text).is_some() && !is_too_deep(&text);
    let document = is_document.then(|| Document::read(text.clone(), encoding, None));
    if let Some(catalog) = document
        .as_ref()
        .filter(|document| document.is_catalog() && !document.is_broken())
    {
        return Ok(Piece::document(name, catalog.clone()));
    }
    let clues = Clues::of(name, &text);
    let log = Log::searched(text, progress).ok_or(Unreadable::Cancelled)?;
    let clues = Clues { has_key: clues.has_key || log.has_key_near_errors(), ..clues };
    // A catalog with an error pasted after it is a log, and so is the dump of a request that has an override.
    Ok(match document.filter(|_| log.tallies.iter().all(|tally| tally.finding.rank < Rank::Hint)) {
        Some(document) => Piece::document(name, document),
        None => Piece::new(name, PieceKind::Log, PieceContent::Text(log), clues),
    })
}
