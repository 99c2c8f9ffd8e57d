//! Cuts single records out of a long log, and makes repeats of a record equal.
//!
//! A "record" is a line that starts with a time or a log level, together with the lines after it that don't,
//! such as a traceback. This code runs over logs of 100 MB, so it works on bytes and allocates little.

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

/// The longest that a part of a model's name may be if it has a digit, like the date in `claude-4-20250514`.
const MAX_NAME_PART_BYTES: usize = 8;

/// The records in which `pattern` matches, in the order of the text. `None` means it was cancelled.
pub fn records_with(pattern: &Regex, text: &str, progress: Progress) -> Option<Vec<Range<usize>>> {
    let mut records = Vec::new();
    let mut position = 0;
    let mut chunk_end = 0;
    let mut previous_record_end = 0;
    while position < text.len() {
        if position >= chunk_end {
            // The callback gets the share that is done, and returns `Break` to cancel.
            progress(position as f32 / text.len() as f32).continue_value()?;
            chunk_end = position + CHUNK_BYTES;
        }
        let scanned = &text.as_bytes()[..text.len().min(chunk_end + CHUNK_OVERLAP)];
        let Some(word) = pattern.find_at(scanned, position) else {
            position = chunk_end;
            continue;
        };

        let record = record_start(text, word.start(), previous_record_end)..record_end(text, word.end());
        position = record.end;
        previous_record_end = record.end;
        records.push(record);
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

/// Copies a record into `blanked`, with zeros in place of its times, counts and ids, so that repeats of the
/// record are equal. The length stays the same: `09:14:07 req_8f3k` becomes `00:00:00 00000000`.
pub fn blank_serial_numbers(record: &str, blanked: &mut Vec<u8>) {
    blanked.clear();
    blanked.extend(record.as_bytes());

    let is_separator = |byte: &u8| !byte.is_ascii_alphanumeric() && !matches!(byte, b'-' | b'.' | b'_');
    for word in blanked.split_mut(is_separator) {
        if word.iter().any(u8::is_ascii_digit) && !tells_errors_apart(word) {
            word.fill(b'0');
        }
    }
}

/// Whether a word with a digit in it matters to the error: an HTTP status such as 400 or 422, a digest
/// (Eigent's hash of an entry, which starts with `modelcap_`), a tool's path such as `tools.0.strict`, or a
/// model's name.
fn tells_errors_apart(word: &[u8]) -> bool {
    let is_status = matches!(word, [b'4', b'0' | b'2', _]);
    is_status || looks_like_model(word) || word.starts_with(b"modelcap_") || word.starts_with(b"tools.")
}

/// Whether a word is more like `gpt-5.1` than like an id such as `a3f9-77c1` or `req_8f3k`.
fn looks_like_model(word: &[u8]) -> bool {
    let starts_with_letter = word.first().is_some_and(u8::is_ascii_alphabetic);
    starts_with_letter && !looks_like_id(word)
}

/// Whether a word opens with a hexadecimal part like `a3f9-77c1`, has a long part with a digit like
/// `chatcmpl-9xK2mQ7pL`, or has an underscore like `req_8f3k`.
fn looks_like_id(word: &[u8]) -> bool {
    let mut first_part = word.iter().take_while(|byte| byte.is_ascii_alphanumeric());
    if first_part.all(u8::is_ascii_hexdigit) {
        return true;
    }
    let mut parts = word.split(|byte| !byte.is_ascii_alphanumeric());
    let has_long_id =
        parts.any(|part| part.len() > MAX_NAME_PART_BYTES && part.iter().any(u8::is_ascii_digit));
    has_long_id || word.contains(&b'_')
}
