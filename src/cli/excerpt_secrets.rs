//! Finds what to hide in the source lines that are printed with a file's problems.
//!
//! A line alone doesn't show its secrets: `"abc",` is one if a line above it has `"api_keys": [`. So the text
//! is scanned from front to back, and the long stretches between the lines are skipped where that is safe.

use std::iter::Peekable;
use std::ops::Range;

use crate::base::json::line_start;
use crate::base::redact::source::{SourceToken, source_tokens};
use crate::catalog::check::is_safe_to_repeat;
use crate::catalog::document::Document;

/// How far before a line the scan starts in a file with broken syntax, in order to meet the keys above it.
const CONTEXT_BYTES: usize = 1024;

/// Finds the bytes to hide in `lines`, which must be in ascending order.
pub fn spans_to_hide(document: &Document, lines: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut hidden = Vec::new();
    let mut scan = Scan::starting_at(document.text(), 0);
    for line in lines {
        if let Some(offset) = later_start(document, line.start, scan.position) {
            scan = Scan::starting_at(document.text(), offset);
        }
        scan.read_through(line, &mut hidden);
    }
    hidden
}

/// A place between `scanned` and the line at `line_offset`, from which a new scan still meets the keys above
/// that line. `None` if the scan should simply go on.
fn later_start(document: &Document, line_offset: usize, scanned: usize) -> Option<usize> {
    let is_line_near = line_offset <= scanned + CONTEXT_BYTES;
    if is_line_near {
        return None;
    }

    let start = if document.is_broken() {
        // Nothing is known of the structure, so the scan starts some lines further up.
        let context_start = line_offset - CONTEXT_BYTES;
        let max_look_back = context_start - scanned;
        line_start(document.text(), context_start, max_look_back)
    } else if document.is_catalog() {
        // The only key around an entry is `models`, so the scan can start with the line's own entry.
        let entries = document.written_entries();
        let started_before = entries.partition_point(|entry| entry.span.start <= line_offset);
        entries[..started_before].last()?.span.start
    } else {
        // Any key further up may be a secret's, and reach down to this line.
        return None;
    };
    if start > scanned { Some(start) } else { None }
}

/// A scan of a text's tokens: its keys, values and comments.
struct Scan<'a> {
    /// The tokens that are still ahead. Their spans count from `start`.
    tokens: Peekable<Box<dyn Iterator<Item = SourceToken<'a>> + 'a>>,
    start: usize,
    /// How far into the whole text the scan has come.
    position: usize,
}

impl<'a> Scan<'a> {
    fn starting_at(text: &'a str, start: usize) -> Self {
        let tokens: Box<dyn Iterator<Item = _>> = Box::new(source_tokens(&text[start..]));
        Self { tokens: tokens.peekable(), start, position: start }
    }

    /// Reads on to the end of `line`, and adds what has to be hidden in it to `hidden`.
    fn read_through(&mut self, line: &Range<usize>, hidden: &mut Vec<Range<usize>>) {
        let start = self.start;
        while let Some(token) = self.tokens.next_if(|token| start + token.span.start < line.end) {
            self.position = start + token.span.end;
            let ends_before_line = self.position <= line.start;
            if ends_before_line {
                continue;
            }
            // A harmless token loses only the credentials recognised inside it. Any other is hidden whole.
            let spans = if is_safe_to_repeat(&token) { token.secret_spans() } else { vec![token.span] };
            hidden.extend(spans.iter().map(|span| start + span.start..start + span.end));
        }
    }
}
