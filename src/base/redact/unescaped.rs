//! Takes the wrapping off pasted text, so that an error message in it can be recognised however it was
//! copied.

use std::mem::take;

use super::escapes::without_escapes;
use super::mapped_text::MappedText;
use super::margins::without_margins;
use super::spans::Span;

/// Text without escapes, colour, quoting and repeated log prefixes. Nothing in it is masked.
pub struct Unescaped {
    pub text: String,
    /// The first step, which maps the decoded text back to the original.
    decoded: MappedText,
    /// The second step, which maps `text` back to the decoded text.
    trimmed: MappedText,
}

impl Unescaped {
    pub fn new(original: &str) -> Self {
        // Only the maps of the two steps are needed later, so their texts are taken out to save memory.
        let mut decoded = without_escapes(original);
        let decoded_text = take(&mut decoded.text);
        let mut trimmed = without_margins(&decoded_text, "\n");
        let text = take(&mut trimmed.text);
        Self { text, decoded, trimmed }
    }

    /// Where a span of `text` is in the original.
    pub fn original_span(&self, span: &Span) -> Span {
        let in_decoded_text = self.trimmed.source_span(span);
        self.decoded.source_span(&in_decoded_text)
    }
}
