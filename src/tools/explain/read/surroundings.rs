//! An error message together with the text just before and after it.
//!
//! Errors are searched for in a *compact* copy of the text, which has no spaces, quotes or capitals. All
//! spans and lengths here count the bytes of that copy.
//!
//! A program wraps a message in an "envelope", which often says more than the message does. These are the
//! names of the parts, shown before the text is compacted:
//!
//! ```text
//! Error code: 400 - {'code': 7, 'message': 'Unknown parameter. Try again.', 'param': 'top_p'} at main.py
//! └─────────────── before ─────────────────┘└─── message ───┘└───────────────── after ─────────────────┘
//!                    └─── object start ────┘                 └────────── remainder ─────────┘
//! ```

use std::ops::Range;

use super::compact::CompactText;

/// How many compact bytes an envelope may reach on each side of its message.
pub const ENVELOPE_REACH: usize = 400;

/// How many matches on each side of a message are looked at to find the nearest other message. See
/// [`span_between_neighbours`].
pub const MAX_NEIGHBOURS: usize = 4;

/// What closes a message's error object, or starts the next error.
const END_OF_ERROR: [&str; 3] = ["}", "message:", "errorcode:"];

/// How a record of Eigent's log starts: `[2026-11-02 09:14:07.120]`.
const START_OF_RECORD: &str = "[20";

/// One message in a compact text, with the text on each side that may belong to it.
pub struct Surroundings<'a> {
    pub text: &'a CompactText,
    /// Where the message is in `text`.
    pub message: Range<usize>,
    pub before: &'a str,
    pub after: &'a str,
}

impl<'a> Surroundings<'a> {
    /// The surroundings of a message, as far as an envelope may reach.
    pub fn new(text: &'a CompactText, message: Range<usize>) -> Self {
        Self::within(text, message, 0..text.len())
    }

    /// Like [`Self::new`], but cut off at `bounds`, which come from [`span_between_neighbours`].
    pub fn within(text: &'a CompactText, message: Range<usize>, bounds: Range<usize>) -> Self {
        let start = bounds.start.clamp(message.start.saturating_sub(ENVELOPE_REACH), message.start);
        let end = bounds.end.min(text.len()).clamp(message.end, message.end + ENVELOPE_REACH);
        let before = text.slice(start..message.start);
        let after = text.slice(message.end..end);
        Self { text, message, before, after }
    }

    pub fn before_span(&self) -> Range<usize> {
        self.message.start - self.before.len()..self.message.start
    }

    pub fn after_span(&self) -> Range<usize> {
        self.message.end..self.message.end + self.after.len()
    }

    /// The text before the message, followed by the message.
    pub fn up_to_message_end(&self) -> &'a str {
        self.text.slice(self.before_span().start..self.message.end)
    }

    /// Whether a word of the message starts with `prefix`. So "param" is found in "Unknown parameter".
    pub fn message_has_word_starting(&self, prefix: &str) -> bool {
        let message = self.text.slice(self.message.clone());
        let mut matches = message.match_indices(prefix);
        matches.any(|(offset, _)| self.text.is_word_edge(self.message.start + offset))
    }

    /// What precedes the message inside its own error object. It is `None` unless the last brace before the
    /// message is an opening one.
    pub fn text_since_brace(&self) -> Option<&'a str> {
        let (_, after_brace) = self.before.rsplit_once('{')?;
        if after_brace.contains('}') { None } else { Some(after_brace) }
    }

    /// What follows the message and still belongs to its error.
    pub fn remainder(&self) -> &'a str {
        self.text.slice(self.remainder_span())
    }

    /// The remainder ends with the error object, or where the next error or record of a log starts.
    pub fn remainder_span(&self) -> Range<usize> {
        let end_marks = END_OF_ERROR.iter().filter_map(|mark| self.after.find(mark));
        let error_length = end_marks.min().unwrap_or(self.after.len());
        let next_record = (0..error_length).find(|&offset| self.is_record_start(offset));
        self.message.end..self.message.end + next_record.unwrap_or(error_length)
    }

    /// The span of the message and its remainder together.
    pub fn full_message_span(&self) -> Range<usize> {
        self.message.start..self.remainder_span().end
    }

    /// Whether a record of a log starts `offset` bytes after the message.
    fn is_record_start(&self, offset: usize) -> bool {
        // The compact text has no line breaks, but remembers where they were taken out.
        let starts_a_line = self.text.removed_before(self.message.end + offset).has_break;
        starts_a_line && self.after[offset..].starts_with(START_OF_RECORD)
    }
}

/// The span from the end of the message before `matches[index]` to the start of the message after it.
///
/// `matches` is all that a search has found, in order. Say that it is the message "Invalid effort", the error
/// code `unsupported_value` in that message's envelope, and the message "Unknown parameter". The first one's
/// span then reaches past the code, for which `span_if_message` gives `None`, up to "Unknown parameter".
pub fn span_between_neighbours<T>(
    matches: &[T],
    index: usize,
    span_if_message: fn(&T) -> Option<&Range<usize>>,
) -> Range<usize> {
    let previous = matches[..index].iter().rev().take(MAX_NEIGHBOURS).find_map(span_if_message);
    let next = matches[index + 1..].iter().take(MAX_NEIGHBOURS).find_map(span_if_message);

    let start = previous.map(|span| span.end).unwrap_or(0);
    let end = next.map(|span| span.start).unwrap_or(usize::MAX);
    start..end
}
