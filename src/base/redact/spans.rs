//! Merges the spans in which secrets were found, and replaces them with the mask.

use std::ops::Range;

/// What is shown in the place of a secret.
pub const MASK: &str = "[masked]";

/// A range of bytes in a text.
pub(super) type Span = Range<usize>;

/// Sorts spans, drops the empty ones, and joins those that overlap or touch.
pub(super) fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.retain(|span| !span.is_empty());
    spans.sort_unstable_by_key(|span| span.start);

    let mut disjoint: Vec<Span> = Vec::with_capacity(spans.len());
    for span in spans {
        match disjoint.last_mut() {
            Some(previous) if span.start <= previous.end => previous.end = previous.end.max(span.end),
            _ => disjoint.push(span),
        }
    }
    disjoint
}

/// Whether `span` lies wholly inside one of `sorted_spans`.
pub(super) fn is_covered(sorted_spans: &[Span], span: &Span) -> bool {
    let earlier_count = sorted_spans.partition_point(|other| other.start <= span.start);
    let nearest = sorted_spans[..earlier_count].last();
    nearest.is_some_and(|nearest| span.end <= nearest.end)
}

/// A copy of `text` with [`MASK`] in the place of each span. The spans must be sorted and disjoint.
pub(super) fn mask_spans(text: &str, spans: &[Span]) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut read_until = 0;
    for span in spans {
        masked += &text[read_until..span.start];
        masked += MASK;
        read_until = span.end;
    }
    masked + &text[read_until..]
}
