//! Tells where words, sentences and the records of a log start and end in a [`CompactText`].
//!
//! Such a text has no spaces, quotes or line breaks, but `removed_before(index)` tells which were taken out
//! in front of a byte. A line break may be a *wrap*, by which a mail or a terminal has broken the line in the
//! middle of a word.

use std::ops::Range;

use super::compact::{CompactText, is_word_byte};

impl CompactText {
    /// Whether a word may start or end at `index`. In doubt it says yes: `gpt` and `five` with a line break
    /// between them have an edge there, although the break may only be a wrap.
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

    /// Whether the byte at `index` is surely apart from the one before. In doubt it says no: a line break may
    /// just be a wrap, so it counts only in front of a capital.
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

    /// The indices in `span` at which a line starts.
    pub fn line_starts(&self, span: Range<usize>) -> impl Iterator<Item = usize> {
        span.filter(|&index| self.removed_before(index).has_break)
    }

    /// Whether a new record of a log starts in `span`: a line that begins with a digit, `[` or "error". Any
    /// other line may be the wrapped end of the one before.
    pub fn has_new_record(&self, span: Range<usize>) -> bool {
        self.line_starts(span).any(|start| {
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
