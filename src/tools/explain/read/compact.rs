//! [`CompactText`], the form in which a text is searched for errors: lowercase ASCII without spaces, quotes
//! or backslashes. Chinese is replaced by English words.
//!
//! `Invalid value: 'Max'` becomes `invalidvalue:max`, however it was escaped, and even if a mail or a
//! terminal has *wrapped* it by breaking the line in the middle of a word. A text has three forms:
//!
//! ```text
//! original   Invalid value: \"Max\"   as the customer gave it
//! source     Invalid value: "Max"     without escapes, colours and repeated log prefixes
//! compact    invalidvalue:max
//! ```
//!
//! Each compact byte remembers what was removed in front of it, and where it came from in the source. So the
//! methods here can still tell where a word or a sentence ends, and read a name as it was written.

use std::ops::Range;

use regex::bytes::Regex;

use super::compaction::{Compaction, RemovedBefore};
use super::leading_name::leading_name;
use crate::base::redact::Unwrapped;

/// How many bytes of the source are looked at when a name or a quoted value is read.
const NAME_REACH: usize = 400;

const QUOTES: [char; 3] = ['\'', '"', '`'];

/// A text in compact form. Every index and span counts compact bytes, unless a method says otherwise.
pub struct CompactText {
    compact: String,
    /// The original text without its escapes, colours and repeated log prefixes.
    source: Unwrapped,
    /// For each compact byte, where its character starts in `source`.
    origins: Vec<usize>,
    /// For each compact byte, what was taken out in front of it.
    removed: Vec<RemovedBefore>,
}

/// Whether a byte can be part of a word or an identifier.
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl CompactText {
    pub fn new(original: &str) -> Self {
        let source = Unwrapped::new(original);
        let Compaction { compact, origins, removed, .. } = Compaction::of(&source.text);
        Self { compact, source, origins, removed }
    }

    pub fn as_str(&self) -> &str {
        &self.compact
    }

    pub fn len(&self) -> usize {
        self.compact.len()
    }

    pub fn slice(&self, span: Range<usize>) -> &str {
        &self.compact[span]
    }

    /// The text from `start` to its end.
    pub fn tail(&self, start: usize) -> &str {
        &self.compact[start..]
    }

    /// The byte at `index`, or 0 past the end.
    pub fn byte(&self, index: usize) -> u8 {
        self.compact.as_bytes().get(index).copied().unwrap_or(0)
    }

    /// The byte in front of `index`, or 0 at the start.
    pub fn byte_before(&self, index: usize) -> u8 {
        if index == 0 { 0 } else { self.byte(index - 1) }
    }

    /// The span of each match of `regex` inside `span`.
    pub fn matches(&self, regex: &Regex, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let offset = span.start;
        let matches = regex.find_iter(self.slice(span).as_bytes());
        matches.map(move |matched| offset + matched.start()..offset + matched.end())
    }

    /// Like [`Self::matches`], but without the matches that start in the middle of a word.
    pub fn matches_at_word_start(
        &self,
        regex: &Regex,
        span: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        self.matches(regex, span).filter(|matched| self.is_word_edge(matched.start))
    }
}

// Where words, sentences and the records of a log start and end.
impl CompactText {
    /// What was taken out in front of `index`. The end of the text counts as a space.
    pub fn removed_before(&self, index: usize) -> RemovedBefore {
        self.removed.get(index).copied().unwrap_or(RemovedBefore::SPACE)
    }

    /// Whether the byte at `index` was written as a capital letter.
    pub fn is_capital(&self, index: usize) -> bool {
        let Some(&origin) = self.origins.get(index) else { return false };
        self.source.text.as_bytes()[origin].is_ascii_uppercase()
    }

    /// Whether a quote stood at each end of `span`.
    pub fn is_quoted(&self, span: &Range<usize>) -> bool {
        self.removed_before(span.start).has_quote && self.removed_before(span.end).has_quote
    }

    /// Whether a word may start or end at `index`. A wrap can add such an edge, but never takes one away.
    pub fn is_word_edge(&self, index: usize) -> bool {
        let left = self.byte_before(index);
        let right = self.byte(index);
        let is_between_word_bytes = is_word_byte(left) && is_word_byte(right);
        if !is_between_word_bytes {
            return true;
        }
        let removed = self.removed_before(index);
        if removed.is_empty() {
            return false;
        }
        // A line break beside an underscore has only wrapped an identifier, such as `max_tokens`.
        let may_be_wrap = removed.has_break && !removed.has_quote;
        let is_wrapped_identifier = may_be_wrap && (left == b'_' || right == b'_');
        !is_wrapped_identifier
    }

    /// Whether the byte at `index` is clearly apart from the one before. A line break may just be a wrap, so
    /// it counts only in front of a capital.
    pub fn is_set_apart(&self, index: usize) -> bool {
        let removed = self.removed_before(index);
        removed.has_quote || removed.has_space || (removed.has_break && self.is_capital(index))
    }

    /// Whether the byte at `index` is a dot inside a path or a number, as in `reasoning.effort` or `5.1`.
    pub fn is_path_dot(&self, index: usize) -> bool {
        self.byte(index) == b'.' && is_word_byte(self.byte(index + 1)) && !self.is_set_apart(index + 1)
    }

    /// Whether the byte at `index` is a dot that ends a sentence.
    pub fn is_full_stop(&self, index: usize) -> bool {
        self.byte(index) == b'.' && !self.is_path_dot(index)
    }

    /// Whether a new record of a log starts in `span`: a line that begins with a digit, `[` or "error". Any
    /// other line may be the wrapped end of the one before.
    pub fn has_new_record(&self, span: Range<usize>) -> bool {
        let mut line_starts = span.filter(|&index| self.removed_before(index).has_break);
        line_starts.any(|start| {
            let first = self.byte(start);
            first.is_ascii_digit() || first == b'[' || self.tail(start).starts_with("error")
        })
    }

    /// Where the word that starts at `start` ends.
    pub fn word_end(&self, start: usize) -> usize {
        (start + 1..self.len())
            .find(|&index| self.is_word_edge(index))
            .unwrap_or(self.len())
    }
}

// The way back to the text as it was written.
impl CompactText {
    /// The span of the original text that `span` came from.
    pub fn original_span(&self, span: &Range<usize>) -> Range<usize> {
        let in_source = self.origins[span.start]..self.end_in_source(span.end);
        self.source.original_span(&in_source)
    }

    /// The text of `span` with its capitals put back. It still has no spaces.
    pub fn with_capitals(&self, span: Range<usize>) -> String {
        let mut text = String::with_capacity(span.len());
        for index in span {
            let character = char::from(self.byte(index));
            text.push(if self.is_capital(index) { character.to_ascii_uppercase() } else { character });
        }
        text
    }

    /// The quoted text that follows the first `end` bytes, with its spaces and capitals. In `Got 'Very High'`
    /// it is `Very High`, for an `end` of 3.
    pub fn quoted_after(&self, end: usize) -> Option<String> {
        let after_quote = self.source_after(end).strip_prefix(QUOTES)?;
        let (quoted, _) = after_quote.split_once(QUOTES)?;
        Some(quoted.replace(['\n', '\\'], ""))
    }

    /// The name that follows the first `end` bytes, with or without quotes.
    pub fn name_after(&self, end: usize) -> Option<String> {
        self.quoted_after(end).or_else(|| leading_name(self.source_after(end)))
    }

    /// The unquoted name that starts at `start`.
    pub fn name_at(&self, start: usize) -> Option<String> {
        let origin = *self.origins.get(start)?;
        leading_name(self.source_from(origin))
    }

    /// Where the first `end` compact bytes end in the source.
    fn end_in_source(&self, end: usize) -> usize {
        let last_origin = end.checked_sub(1).and_then(|last| self.origins.get(last));
        match last_origin {
            Some(origin) => self.source.text.ceil_char_boundary(origin + 1),
            None => 0,
        }
    }

    /// The source that follows the first `end` compact bytes, without leading spaces.
    fn source_after(&self, end: usize) -> &str {
        self.source_from(self.end_in_source(end)).trim_start()
    }

    /// The source from its byte `origin` on, as far as a name can reach.
    fn source_from(&self, origin: usize) -> &str {
        let rest = &self.source.text[origin..];
        &rest[..rest.floor_char_boundary(NAME_REACH)]
    }
}
