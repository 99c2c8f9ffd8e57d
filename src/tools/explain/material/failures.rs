//! Groups the places where a log mentions an error into failures, each of which happened once.
//!
//! One failure is logged, raised and raised again, so it is mentioned several times. The same error at
//! 09:14:07, 09:14:08 and 09:20:00 is three mentions, but two failures. In a text without times, the error
//! has happened anew when one of its lines repeats.

use std::ops::Range;

use jiff::civil::DateTime;

use super::timestamps::{last_time_in, seconds_apart};

/// A logger's line, its traceback and the exception raised from it lie within this many lines.
pub const FAILURE_LINES: usize = 200;
/// They also lie within this many bytes.
pub const FAILURE_BYTES: usize = 16 << 10;
/// They are written within this many seconds.
pub const FAILURE_SECONDS: i64 = 2;

/// A failure without a time ends once more than this many lines have mentioned it.
const MAX_UNTIMED_LINES: usize = 8;

/// How many bytes before a mention go into the hash of its line.
const HASHED_BYTES_BEFORE: usize = 200;
/// How many bytes of the mention itself go into that hash.
const HASHED_BYTES_OF_MENTION: usize = 12;

/// One place where a text tells of an error.
pub struct FoundMention {
    /// The number of its line, from 1.
    pub line: usize,
    pub span: Range<usize>,
    /// Which error it tells of. The search gives one diagnosis for each distinct error.
    pub diagnosis_index: usize,
}

/// One time that an error happened, with all the mentions of that.
pub struct Failure {
    /// Which error it is, as in its mentions.
    pub diagnosis_index: usize,
    /// Where its mentions are in the list that was grouped.
    pub mention_indices: Vec<usize>,
    /// From the start of its first mention to the end of its last.
    pub span: Range<usize>,
    /// The last time that the log gave before its first mention.
    pub time: Option<DateTime>,
    /// The line of its last mention.
    pub last_line: usize,
    /// A hash of each line that mentions it, to notice when one repeats.
    line_hashes: Vec<u64>,
}

/// A mention with what decides which failure it belongs to.
struct Sighting<'a> {
    mention: &'a FoundMention,
    mention_index: usize,
    /// The last time that the log gave before it.
    time: Option<DateTime>,
    line_hash: u64,
}

/// Groups mentions, which are in the order of the text, into failures in the order of their first mentions.
/// `error_count` is how many distinct errors there are.
pub fn group_into_failures(text: &str, mentions: &[FoundMention], error_count: usize) -> Vec<Failure> {
    let mut failures: Vec<Failure> = Vec::new();
    // For each distinct error, the index of its latest failure. Only that one can take another mention.
    let mut latest_failures: Vec<Option<usize>> = vec![None; error_count];

    for sighting in sightings(text, mentions) {
        let latest = &mut latest_failures[sighting.mention.diagnosis_index];
        match latest.and_then(|index| failures.get_mut(index)) {
            Some(failure) if failure.goes_on_with(&sighting) => failure.add(&sighting),
            _ => {
                *latest = Some(failures.len());
                failures.push(Failure::starting_with(&sighting));
            }
        }
    }
    failures
}

/// Gives each mention its time and the hash of its line.
fn sightings<'a>(text: &'a str, mentions: &'a [FoundMention]) -> impl Iterator<Item = Sighting<'a>> {
    let mut time = None;
    let mut previous_start = 0;
    mentions.iter().enumerate().map(move |(mention_index, mention)| {
        // A mention with no time of its own keeps that of the previous mention.
        time = time_before(text, mention, previous_start).or(time);
        previous_start = mention.span.start;
        Sighting { mention, mention_index, time, line_hash: hash_of_line(text, &mention.span) }
    })
}

/// The last time that the text gives in the [`FAILURE_BYTES`] before a mention. The search goes no further
/// back than `previous_start`, where the previous mention starts, since only later text has a newer time.
fn time_before(text: &str, mention: &FoundMention, previous_start: usize) -> Option<DateTime> {
    let earliest = text.floor_char_boundary(mention.span.start.saturating_sub(FAILURE_BYTES));
    last_time_in(&text[earliest.max(previous_start)..mention.span.start])
}

/// A hash of a mention's line, up to the mention's first few bytes. Words with a digit are left out, so that
/// a line that repeats with another id has the same hash.
fn hash_of_line(text: &str, mention: &Range<usize>) -> u64 {
    let bytes = text.as_bytes();
    let earliest = mention.start.saturating_sub(HASHED_BYTES_BEFORE);
    let start = match memchr::memrchr(b'\n', &bytes[earliest..mention.start]) {
        Some(line_break) => earliest + line_break + 1,
        None => earliest,
    };
    let end = mention.end.min(mention.start + HASHED_BYTES_OF_MENTION);

    let mut hash: u64 = 0;
    for word in bytes[start..end].split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'-') {
        if word.iter().any(u8::is_ascii_digit) {
            continue;
        }
        for &byte in word {
            hash = hash.wrapping_mul(31).wrapping_add(u64::from(byte));
        }
    }
    hash
}

impl Failure {
    fn starting_with(sighting: &Sighting) -> Self {
        Self {
            diagnosis_index: sighting.mention.diagnosis_index,
            mention_indices: vec![sighting.mention_index],
            span: sighting.mention.span.clone(),
            time: sighting.time,
            last_line: sighting.mention.line,
            line_hashes: vec![sighting.line_hash],
        }
    }

    /// Whether a later mention of the same error still tells of this failure.
    fn goes_on_with(&self, sighting: &Sighting) -> bool {
        let line = sighting.mention.line;
        if line == self.last_line {
            return true;
        }
        if let (Some(failure_time), Some(mention_time)) = (self.time, sighting.time) {
            return seconds_apart(mention_time, failure_time) <= FAILURE_SECONDS;
        }
        // With no times to compare, the failure goes on while its lines are near, new and few.
        let is_near = line - self.last_line <= FAILURE_LINES;
        let is_new_line = !self.line_hashes.contains(&sighting.line_hash);
        is_near && is_new_line && self.line_hashes.len() <= MAX_UNTIMED_LINES
    }

    /// Extends the failure to a later mention.
    fn add(&mut self, sighting: &Sighting) {
        let mention = sighting.mention;
        // Repeated lines matter only where there is no time to go by.
        if sighting.time.is_none() && mention.line > self.last_line {
            self.line_hashes.push(sighting.line_hash);
        }
        self.mention_indices.push(sighting.mention_index);
        self.span.end = mention.span.end;
        self.last_line = mention.line;
    }
}
