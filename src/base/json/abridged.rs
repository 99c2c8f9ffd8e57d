//! A text without the long runs of list items that are known to be well-formed.
//!
//! Whatever is wrong with the whole is wrong with this in the same way, and this is usually a few lines.

use std::ops::Range;

use super::{Fault, Splice, TokenKind, faults, tokens};

pub struct Abridged {
    pub text: String,
    cuts: Vec<Cut>,
}

struct Cut {
    /// In the abridged text.
    at: usize,
    /// The bytes that this cut and the earlier ones took out.
    removed: usize,
}

impl Abridged {
    /// `objects` are the ascending spans of well-formed objects.
    pub fn new(source: &str, objects: &[Range<usize>]) -> Self {
        let follows = |a: &Range<usize>, b: &Range<usize>| {
            let gap = source.get(a.end..b.start).unwrap_or_default();
            gap.trim_matches([' ', '\t', '\r', '\n']) == ","
        };
        let (mut text, mut cuts, mut done) = (String::new(), Vec::new(), 0);
        // Two items stay, since only a list takes a second one.
        for run in objects.chunk_by(follows) {
            if let [_, second, .., last] = run {
                text += &source[done..second.end];
                done = last.end;
                cuts.push(Cut { at: text.len(), removed: done - text.len() });
            }
        }
        text += &source[done..];
        let abridged = Self { text, cuts };
        if abridged.cuts_follow_braces() {
            abridged
        } else {
            Self { text: source.to_owned(), cuts: Vec::new() }
        }
    }

    /// False if an open quote or comment before a run has made something else of it.
    fn cuts_follow_braces(&self) -> bool {
        let mut braces = tokens(&self.text).filter(|token| token.kind == TokenKind::Mark('}'));
        self.cuts.iter().all(|cut| {
            braces
                .find(|brace| brace.span.end >= cut.at)
                .is_some_and(|brace| brace.span.end == cut.at)
        })
    }

    /// The faults of the whole text.
    pub fn faults(&self) -> Vec<Fault> {
        let placed = |fault: Fault| Fault {
            span: self.source(&fault.span),
            repair: fault
                .repair
                .map(|repair| Splice { range: self.source(&repair.range), ..repair }),
            ..fault
        };
        faults(&self.text).into_iter().map(placed).collect()
    }

    /// The brace before a cut stands for the last one that was cut.
    fn source(&self, span: &Range<usize>) -> Range<usize> {
        let offset = |offset: usize| {
            let before = self.cuts.partition_point(|cut| cut.at <= offset + 1);
            offset + self.cuts[..before].last().map_or(0, |cut| cut.removed)
        };
        offset(span.start)..offset(span.end)
    }
}
