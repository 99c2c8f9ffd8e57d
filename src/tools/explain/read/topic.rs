//! Finds the errors that are about something other than efforts, such as a wrong key or a rate limit. Naming
//! such an error means that the customer isn't asked to send it again.
//!
//! A *sign* is a match of one of the `[[topic]]` patterns in `wordings.toml`, and one error often has several
//! signs. All spans and distances count the bytes of a `CompactText`, which is the text in lower case without
//! spaces and quotes.
//!
//! ```text
//! 429 Too Many Requests: rate limit reached    two signs, and one error about the rate limit
//! 429 Too Many Requests                        a second error, since the same topic comes again on a new line
//! 400 Bad Request: 'max' is not supported      a sign, but only as a part of the error about the effort
//! ```

use std::collections::BTreeSet;
use std::ops::Range;

use super::compact::CompactText;
use super::occurrence::{Occurrence, sort_by_position};
use super::surroundings::ENVELOPE_REACH;
use super::wordings::TOPIC_PATTERNS;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::detail::OtherTopic;
use crate::tools::explain::diagnosis::{Diagnosis, Rank};

/// Signs that are closer than this many compact bytes may belong to one error.
const SAME_ERROR_DISTANCE: usize = 200;

/// One match of a topic's pattern.
struct Sign {
    topic: OtherTopic,
    /// The topic's position in `wordings.toml`. Within one error, the lowest wins.
    position_in_file: usize,
    span: Range<usize>,
}

/// Whether a topic says so little, like a server's 500, that it's often just the wrapper of another error.
pub fn is_vague_topic(topic: OtherTopic) -> bool {
    matches!(topic, OtherTopic::Request | OtherTopic::Server | OtherTopic::Address)
}

/// Adds an error for each match of a known wording that turned out to be about the request's `verbosity`
/// field.
pub fn add_verbosity_errors(occurrences: &mut Vec<Occurrence>, false_alarms: Vec<Occurrence>) {
    for alarm in false_alarms {
        if alarm.diagnosis.field.as_deref() == Some("verbosity") {
            occurrences.push(error_about(OtherTopic::Verbosity, alarm.span));
        }
    }
}

/// Adds the errors about other topics, except where one is only part of an error that was already found.
pub fn add_other_errors(text: &CompactText, occurrences: &mut Vec<Occurrence>) {
    // The lower ranks, such as a general notice, say too little to count as found.
    let found_errors = occurrences
        .iter()
        .filter(|occurrence| occurrence.diagnosis.rank >= Rank::OtherError);
    let error_starts: BTreeSet<usize> = found_errors.map(|occurrence| occurrence.span.start).collect();

    for sign in best_sign_of_each_error(text) {
        // `ENVELOPE_REACH` is how far the text that a program wraps around a message may extend.
        let nearby = sign.span.start.saturating_sub(ENVELOPE_REACH)..sign.span.end + ENVELOPE_REACH;
        if !error_starts
            .range(nearby)
            .any(|&start| is_part_of_found_error(text, &sign, start))
        {
            occurrences.push(error_about(sign.topic, sign.span));
        }
    }
    sort_by_position(occurrences);
}

fn error_about(topic: OtherTopic, span: Range<usize>) -> Occurrence {
    let diagnosis =
        Diagnosis { detail: Detail::About(topic), rank: Rank::OtherError, ..Diagnosis::default() };
    Occurrence { diagnosis, span }
}

/// Whether a sign belongs to the error that starts near it. A vague sign always does, and any other does
/// unless a new record of the log starts between the two.
fn is_part_of_found_error(text: &CompactText, sign: &Sign, error_start: usize) -> bool {
    let first = error_start.min(sign.span.start);
    let second = error_start.max(sign.span.start);
    // The range is shifted by one, because a record that starts at `first` doesn't separate the two, and a
    // record that starts at `second` does.
    is_vague_topic(sign.topic) || !text.has_new_record(first + 1..second + 1)
}

/// One sign for each error, in the order of the text.
fn best_sign_of_each_error(text: &CompactText) -> Vec<Sign> {
    let mut best_signs: Vec<Sign> = Vec::new();
    for sign in all_signs(text) {
        if let Some(best) = best_signs.last_mut()
            && are_of_one_error(text, best, &sign)
        {
            if sign.position_in_file < best.position_in_file {
                *best = sign;
            }
        } else {
            best_signs.push(sign);
        }
    }
    best_signs
}

/// Every sign, in the order of the text.
fn all_signs(text: &CompactText) -> Vec<Sign> {
    let mut signs = Vec::new();
    for (position_in_file, pattern) in TOPIC_PATTERNS.iter().enumerate() {
        for span in text.matches_at_word_start(&pattern.regex, 0..text.len()) {
            signs.push(Sign { topic: pattern.topic, position_in_file, span });
        }
    }
    signs.sort_by_key(|sign| sign.span.start);
    signs
}

/// Signs that are close belong to one error, unless the same topic comes again on a new line.
fn are_of_one_error(text: &CompactText, earlier: &Sign, later: &Sign) -> bool {
    if later.span.start >= earlier.span.end + SAME_ERROR_DISTANCE {
        return false;
    }
    let mut between = earlier.span.end..=later.span.start;
    let is_same_topic = later.position_in_file == earlier.position_in_file;
    let is_on_later_line = between.any(|index| text.removed_before(index).has_break);
    let is_repeat = is_same_topic && is_on_later_line;
    !is_repeat
}
