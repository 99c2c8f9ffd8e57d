//! A cleaned-up copy of a text that remembers where each piece of it came from. Secrets are searched for in
//! the copy, and then masked in the source.
//!
//! For example, the copy may leave out a line break that splits a key. A span is a range of bytes.

use super::spans::{Span, merged};

/// Text that was put together from pieces of a source text.
#[derive(Default)]
pub(super) struct MappedText {
    pub text: String,
    /// The pieces of `text`, in order and without gaps.
    pieces: Vec<Piece>,
}

/// A stretch of the copy, and the stretch of the source that it stands for.
struct Piece {
    in_copy: Span,
    in_source: Span,
}

impl MappedText {
    /// Appends `text`, which stands for the span `in_source` of the source.
    pub fn push(&mut self, text: &str, in_source: Span) {
        if text.is_empty() {
            return;
        }
        let in_copy = self.text.len()..self.text.len() + text.len();
        self.pieces.push(Piece { in_copy, in_source });
        self.text += text;
    }

    /// The stretches of the source that make up a span of the copy, one for each piece that the span touches.
    pub fn source_parts(&self, span: &Span) -> Vec<Span> {
        let first_touched = self.pieces.partition_point(|piece| piece.in_copy.end <= span.start);
        self.pieces[first_touched..]
            .iter()
            .take_while(|piece| piece.in_copy.start < span.end)
            .map(|piece| piece.source_part(span))
            .collect()
    }

    /// Where a span of the copy is in the source, including whatever was left out between its pieces.
    pub fn source_span(&self, span: &Span) -> Span {
        let parts = self.source_parts(span);
        match (parts.first(), parts.last()) {
            (Some(first), Some(last)) => first.start..last.end,
            _ => 0..0,
        }
    }

    /// Where several spans of the copy are in the source. The result is sorted and disjoint.
    pub fn merged_source_spans(&self, spans: &[Span]) -> Vec<Span> {
        merged(spans.iter().map(|span| self.source_span(span)).collect())
    }
}

impl Piece {
    /// The stretch of the source for as much of `span` as lies in this piece.
    fn source_part(&self, span: &Span) -> Span {
        // A piece that changed its length, such as a decoded escape, can't be divided.
        if self.in_copy.len() != self.in_source.len() {
            return self.in_source.clone();
        }
        let bytes_before_span = span.start.saturating_sub(self.in_copy.start);
        let bytes_after_span = self.in_copy.end.saturating_sub(span.end);
        self.in_source.start + bytes_before_span..self.in_source.end - bytes_after_span
    }
}
