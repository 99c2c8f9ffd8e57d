//! Reads the times at which the lines of a log were written.
//!
//! They have no time zone, so they are on the clock of whoever wrote the log.

use jiff::civil::DateTime;
use memchr::memmem;

/// How many bytes at the start of a line are searched for the start of its date.
const DATE_REACH: usize = 32;

const TIMESTAMP_BYTES: usize = "2026-01-01 00:00:00".len();
/// Where a timestamp has the colon after its hour.
const COLON_OFFSET: usize = "2026-01-01 00".len();

/// The time near the start of a line, as in `[2026-11-02 09:14:07.120] [info] …`.
pub fn time_of_line(line: &str) -> Option<DateTime> {
    let head = &line.as_bytes()[..line.len().min(DATE_REACH)];
    // The date is found by the first two digits of its year.
    memmem::find_iter(head, b"20").find_map(|year_start| time_at(line, year_start))
}

fn time_at(line: &str, start: usize) -> Option<DateTime> {
    let timestamp = line.get(start..start + TIMESTAMP_BYTES)?;
    // The parser takes other forms too, which the colon rules out.
    if timestamp.as_bytes()[COLON_OFFSET] != b':' {
        return None;
    }
    timestamp.parse().ok()
}

/// The time of the last line that has one.
pub fn last_time_in(text: &str) -> Option<DateTime> {
    text.lines().rev().find_map(time_of_line)
}

/// How many whole seconds lie between two times, whichever is the later.
pub fn seconds_apart(first: DateTime, second: DateTime) -> i64 {
    first.duration_since(second).as_secs().abs()
}
