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
//! methods in `boundaries` can still tell where a word or a sentence ends, and those in `as_written` can read
//! a name as it was written.

use std::ops::Range;

use regex::bytes::Regex;

use super::compaction::{Compaction, RemovedBefore};
use crate::base::redact::Unescaped;

/// A text in compact form. Every index and span counts compact bytes, unless a method says otherwise.
pub struct CompactText {
    compact: String,
    /// The original text without its escapes, colours and repeated log prefixes.
    pub(super) source: Unescaped,
    /// For each compact byte, where its character starts in `source`.
    pub(super) origins: Vec<usize>,
    /// For each compact byte, what was taken out in front of it.
    removed: Vec<RemovedBefore>,
}

/// Whether a byte can be part of a word or an identifier.
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl CompactText {
    pub fn new(original: &str) -> Self {
        let source = Unescaped::new(original);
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
}
