//! Finds the *signs* of errors about other topics than efforts, such as a wrong key. A sign is a match of one
//! of the `[[topic]]` patterns in `wordings.toml`, and one error often has several:
//!
//! ```text
//! 429 Too Many Requests: rate limit reached    two signs, and one error about the rate limit
//! 429 Too Many Requests                        a second error, since the same topic comes again on a new line
//! ```
//!
//! All spans and distances count the bytes of a `CompactText`, which is the text in lower case without spaces
//! and quotes.

use std::ops::Range;

use super::compact::CompactText;
use super::wordings::TOPIC_PATTERNS;
use crate::tools::explain::detail::OtherTopic;

/// Signs that are closer than this many compact bytes may belong to one error.
const SAME_ERROR_DISTANCE: usize = 200;

/// One match of a topic's pattern.
pub(super) struct Sign {
    pub(super) topic: OtherTopic,
    /// The topic's position in `wordings.toml`. Within one error, the lowest wins.
    position_in_file: usize,
    pub(super) span: Range<usize>,
}

/// One sign for each error, in the order of the text.
pub(super) fn best_sign_of_each_error(text: &CompactText) -> Vec<Sign> {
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
    let between = earlier.span.end..later.span.start + 1;
    let is_same_topic = later.position_in_file == earlier.position_in_file;
    let is_on_later_line = text.line_starts(between).next().is_some();
    let is_repeat = is_same_topic && is_on_later_line;
    !is_repeat
}
