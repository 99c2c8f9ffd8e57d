//! Shortens a large, broken text so that its syntax faults can be found quickly.
//!
//! Of each run of list items that are known to be well-formed, only the first two are kept. The result is
//! usually a few lines long, and has the same faults as the whole text.
//!
//! For example, `[{A}, {B}, {C}, {D} oops]` becomes `[{A}, {B} oops]`, with one cut just after `{B}`.

use std::ops::Range;

use super::diagnose::faults;
use super::fault::Fault;
use super::lex::{JSON_SPACE, TokenKind, tokens};

/// A shortened text that remembers what was cut out of its source.
pub struct Abridged {
    pub text: String,
    /// The cuts, in ascending order.
    cuts: Vec<Cut>,
}

/// A place where items were taken out.
struct Cut {
    /// The offset in the abridged text, just after the closing brace of the last item that was kept.
    offset: usize,
    /// How many bytes this cut and all earlier ones took out.
    total_removed: usize,
}

impl Abridged {
    /// `objects` are the spans of well-formed objects in `source`, in ascending order.
    pub fn new(source: &str, objects: &[Range<usize>]) -> Self {
        let mut text = String::new();
        let mut cuts = Vec::new();
        let mut read_until = 0;
        for run in objects.chunk_by(|first, second| are_neighbours(source, first, second)) {
            // Two items stay, because `{…}, {…}` is well-formed only in a list. Anywhere else, the second
            // item is a fault that must still be found.
            if let [_, second, .., last] = run {
                text += &source[read_until..second.end];
                read_until = last.end;
                cuts.push(Cut { offset: text.len(), total_removed: read_until - text.len() });
            }
        }
        text += &source[read_until..];

        let abridged = Self { text, cuts };
        if !abridged.cuts_follow_braces() {
            return Self { text: source.to_owned(), cuts: Vec::new() };
        }
        abridged
    }

    /// Whether the lexer sees a closing brace just before each cut. It doesn't if an unclosed quote or
    /// comment has swallowed the items, and then they can't be left out.
    fn cuts_follow_braces(&self) -> bool {
        let mut brace_ends = tokens(&self.text)
            .filter(|token| token.kind == TokenKind::Mark('}'))
            .map(|brace| brace.span.end);
        for cut in &self.cuts {
            let nearest_end = brace_ends.find(|&end| end >= cut.offset);
            if nearest_end != Some(cut.offset) {
                return false;
            }
        }
        true
    }

    /// The faults of the whole text, with their spans and repairs measured in the source.
    pub fn faults(&self) -> Vec<Fault> {
        let mut all_faults = faults(&self.text);
        for fault in &mut all_faults {
            fault.span = self.source_span(&fault.span);
            if let Some(repair) = &mut fault.repair {
                repair.range = self.source_span(&repair.range);
            }
        }
        all_faults
    }

    fn source_span(&self, span: &Range<usize>) -> Range<usize> {
        self.source_offset(span.start)..self.source_offset(span.end)
    }

    fn source_offset(&self, offset: usize) -> usize {
        // If `{B}, {C}, {D}` became `{B}`, a fault at that closing brace belongs at the brace of `{D}`. So a
        // cut counts from one byte before its offset.
        let earlier_cut_count = self.cuts.partition_point(|cut| cut.offset <= offset + 1);
        match self.cuts[..earlier_cut_count].last() {
            Some(cut) => offset + cut.total_removed,
            None => offset,
        }
    }
}

/// Whether only a comma and space stand between two spans.
fn are_neighbours(source: &str, first: &Range<usize>, second: &Range<usize>) -> bool {
    let gap = source.get(first.end..second.start).unwrap_or_default();
    gap.trim_matches(JSON_SPACE) == ","
}
