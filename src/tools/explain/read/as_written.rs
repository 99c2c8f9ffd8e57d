//! The way back from a [`CompactText`] to the text as it was written.
//!
//! ```text
//! original   Invalid value: \"Max\"   as the customer gave it
//! source     Invalid value: "Max"     without escapes, colours and repeated log prefixes
//! compact    invalidvalue:max
//! ```
//!
//! Every argument counts compact bytes. `origins` has the place in the source that each compact byte came
//! from.

use std::ops::Range;

use super::compact::CompactText;
use super::leading_name::leading_name;

/// How many bytes of the source are looked at when a name or a quoted value is read.
const NAME_REACH: usize = 400;

const QUOTES: [char; 3] = ['\'', '"', '`'];

impl CompactText {
    /// The span of the original text that `span` came from.
    pub fn original_span(&self, span: &Range<usize>) -> Range<usize> {
        let in_source = self.origins[span.start]..self.end_in_source(span.end);
        self.source.original_span(&in_source)
    }

    /// The text of `span` with its capitals put back. It still has no spaces.
    pub fn slice_with_capitals(&self, span: Range<usize>) -> String {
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
