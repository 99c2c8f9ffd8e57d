//! Cuts single records out of a long log.
//!
//! A *record* is a line that starts with a time or a log level, together with the lines after it that don't.
//! For example, a match inside a traceback gives the record from the `09:14:07 ERROR` line above it to just
//! before the next line with a time. This runs over logs of 100 MB, so it works on bytes.

use std::ops::Range;

use regex::bytes::Regex;

use super::progress::Progress;

/// How many bytes a record may reach on each side of the word that it was found by.
const MAX_RECORD_REACH: usize = 2048;
/// How many whole lines a record may reach on each side of that word.
const MAX_RECORD_LINES: usize = 12;

/// How many bytes are scanned between two reports of progress.
const CHUNK_BYTES: usize = 1 << 20;
/// How far a scan looks past the end of its chunk, for a word that lies across that end.
const CHUNK_OVERLAP: usize = 64;

/// How many bytes at the start of a line are searched for a time.
const TIME_REACH: usize = 32;

const LOG_LEVELS: [&[u8]; 8] =
    [b"[info]", b"[error]", b"[warn]", b"[debug]", b"INFO", b"ERROR", b"WARN", b"DEBUG"];

/// The records in which `pattern` matches a word, in the order of the text. `progress` gets the share that is
/// done before each chunk of the text. If it returns `Break`, the scan is cancelled and gives `None`.
pub fn records_with(pattern: &Regex, text: &str, progress: Progress) -> Option<Vec<Range<usize>>> {
    let mut records: Vec<Range<usize>> = Vec::new();
    let mut position = 0;
    while position < text.len() {
        progress(position as f32 / text.len() as f32).continue_value()?;

        let chunk_end = position + CHUNK_BYTES;
        let scanned = &text.as_bytes()[..text.len().min(chunk_end + CHUNK_OVERLAP)];
        while position < chunk_end.min(text.len())
            && let Some(word) = pattern.find_at(scanned, position)
        {
            let previous_record_end = records.last().map_or(0, |record| record.end);
            let record = record_start(text, word.start(), previous_record_end)..record_end(text, word.end());
            position = record.end;
            records.push(record);
        }
        // The last record may reach past the end of the chunk.
        position = position.max(chunk_end);
    }
    Some(records)
}

/// Where the record starts that has a word at `word_start`. It never reaches into the record before.
fn record_start(text: &str, word_start: usize, previous_record_end: usize) -> usize {
    let earliest =
        text.ceil_char_boundary(word_start.saturating_sub(MAX_RECORD_REACH).max(previous_record_end));
    let line_breaks = memchr::memrchr_iter(b'\n', &text.as_bytes()[earliest..word_start]);
    let line_starts = line_breaks.map(|offset| earliest + offset + 1);
    first_boundary(text, line_starts).unwrap_or(earliest)
}

/// Where the record ends that has a word which ends at `word_end`.
fn record_end(text: &str, word_end: usize) -> usize {
    let latest = text.floor_char_boundary(word_end + MAX_RECORD_REACH);
    let line_breaks = memchr::memchr_iter(b'\n', &text.as_bytes()[word_end..latest]);
    let line_starts = line_breaks.map(|offset| word_end + offset + 1);
    first_boundary(text, line_starts).unwrap_or(latest)
}

/// The first of these lines that starts a record, or at which the record has reached its most lines.
fn first_boundary(text: &str, line_starts: impl Iterator<Item = usize>) -> Option<usize> {
    for (lines_passed, line_start) in line_starts.enumerate() {
        if lines_passed == MAX_RECORD_LINES || starts_a_record(&text.as_bytes()[line_start..]) {
            return Some(line_start);
        }
    }
    None
}

/// Whether the text's first line opens with a time or a log level. The lines of a traceback or a dump don't.
fn starts_a_record(text: &[u8]) -> bool {
    let head = &text[..text.len().min(TIME_REACH)];
    let line = head.split(|byte| *byte == b'\n').next().unwrap_or_default();
    if line.starts_with(b" ") {
        return false;
    }
    // This finds the `9:14:` of `09:14:07`.
    let has_time = line
        .windows(5)
        .any(|part| matches!(part, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', b':']));
    has_time || LOG_LEVELS.iter().any(|level| line.starts_with(level))
}
