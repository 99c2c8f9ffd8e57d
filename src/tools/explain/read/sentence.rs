//! Finds the sentence around an error's *message* in a customer's text.
//!
//! ```text
//! It broke. My colleague gets Unsupported parameter: 'top_p'. Help!
//!                             ^------- the message --------^
//!         ^---------------------- the sentence ------------^
//! ```
//!
//! The sentence includes the end of the one before it, so that one can tell whether it starts a line.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::base::text::regex;

/// How many bytes a sentence is followed on each side of the message.
const SENTENCE_REACH: usize = 300;

/// The end of a sentence: its punctuation, an empty line, or a line that starts with a capital or `[`. Any
/// other line break may just be a wrap.
static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| regex(r"[.!?]\s|[。！？]|\n\s*\n|\n[A-Z\[]"));

/// The sentence that holds a message. Both spans are in `original`.
pub(super) struct Sentence<'a> {
    /// The whole text.
    original: &'a str,
    /// It starts with the end of the sentence before, such as `".\n"`.
    span: Range<usize>,
    message: Range<usize>,
}

impl<'a> Sentence<'a> {
    pub(super) fn around(message: Range<usize>, original: &'a str) -> Self {
        let span = sentence_start(original, message.start)..sentence_end(original, message.end);
        Self { original, span, message }
    }

    pub(super) fn whole_text(&self) -> &'a str {
        self.original
    }

    pub(super) fn as_str(&self) -> &'a str {
        &self.original[self.span.clone()]
    }

    pub(super) fn before_message(&self) -> &'a str {
        &self.original[self.span.start..self.message.start]
    }

    pub(super) fn up_to_message_end(&self) -> &'a str {
        &self.original[self.span.start..self.message.end]
    }

    /// Whether the sentence starts the text or a line. The line break may follow a full stop, so two
    /// characters are looked at.
    pub(super) fn starts_a_line(&self) -> bool {
        let start = self.span.start;
        start == 0 || self.original[start..].chars().take(2).any(|character| character == '\n')
    }
}

/// Where the end of the sentence before the message starts, or the furthest that is looked back.
fn sentence_start(text: &str, message_start: usize) -> usize {
    let earliest = text.floor_char_boundary(message_start.saturating_sub(SENTENCE_REACH));
    // A line break ends a sentence only before a capital, which may be the message's own first character.
    let after_first_character = text.ceil_char_boundary(message_start + 1);

    let Some(previous_end) = SENTENCE_END.find_iter(&text[earliest..after_first_character]).last() else {
        return earliest;
    };
    // The sentence never starts after its message does.
    message_start.min(earliest + previous_end.start())
}

/// Where the message's sentence ends, without its punctuation, or the furthest that is looked ahead.
fn sentence_end(text: &str, message_end: usize) -> usize {
    let latest = text.floor_char_boundary(message_end + SENTENCE_REACH);
    match SENTENCE_END.find(&text[message_end..latest]) {
        Some(end) => message_end + end.start(),
        None => latest,
    }
}
