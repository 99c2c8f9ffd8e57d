//! The text of the baseline against the open document, line by line.

use std::ops::Range;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::base::json::{Locator, Splice, line_end, line_start};
use crate::base::redact::source::{masked, secret_spans};
use crate::base::text::escape;

const CONTEXT_LINES: usize = 2;
/// A longer line, as in minified text, is compared a member at a time.
const LONG_LINE_BYTES: usize = 400;
/// In a text this small, a secret's key may stand on another line than its value.
const SMALL_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Same,
    Removed,
    Added,
    /// Lines are left out here.
    Gap,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiffLine {
    pub mark: Mark,
    /// In the baseline for a removed line, and in the document otherwise.
    pub number: usize,
    /// With secrets masked.
    pub text: String,
}

/// One text, cut into pieces around the part that differs.
struct Pieces<'a> {
    text: &'a str,
    pieces: Vec<Range<usize>>,
    secrets: Option<Vec<Range<usize>>>,
    locator: Locator<'a>,
}

impl<'a> Pieces<'a> {
    fn new(text: &'a str, differing: Range<usize>) -> Self {
        let mut at = line_start(text, differing.start.saturating_sub(LONG_LINE_BYTES), LONG_LINE_BYTES);
        let end = line_end(text, differing.end + LONG_LINE_BYTES, LONG_LINE_BYTES);
        let mut pieces = Vec::new();
        for line in text[at..end].split_inclusive('\n') {
            for piece in line.split_inclusive(if line.len() > LONG_LINE_BYTES { ',' } else { '\n' }) {
                pieces.push(at..at + piece.len());
                at += piece.len();
            }
        }
        let secrets = (text.len() < SMALL_BYTES).then(|| secret_spans(text));
        Self { text, pieces, secrets, locator: Locator::new(text) }
    }

    fn slices(&self) -> Vec<&'a str> {
        self.pieces.iter().map(|piece| &self.text[piece.clone()]).collect()
    }

    fn line(&mut self, index: usize, mark: Mark) -> DiffLine {
        let piece = self.pieces[index].clone();
        let piece = piece.start..self.text.floor_char_boundary(piece.end.min(piece.start + LONG_LINE_BYTES));
        let own = &self.text[piece.clone()];
        let shown = match &self.secrets {
            Some(secrets) => masked(self.text, piece.clone(), secrets),
            None => masked(own, 0..own.len(), &secret_spans(own)),
        };
        let text = escape::plain(shown.trim_end_matches(['\r', '\n']).replace('\t', "    "));
        DiffLine { mark, number: self.locator.locate(piece.start).line, text }
    }
}

pub fn diff(before: &str, after: &str) -> Vec<DiffLine> {
    let Splice { range, text } = Splice::between(before, after);
    let (mut new, mut old) =
        (Pieces::new(after, range.start..range.start + text.len()), Pieces::new(before, range));
    let (old_slices, new_slices) = (old.slices(), new.slices());
    // Past the timeout the result is still right, only longer.
    let diff = TextDiff::configure()
        .timeout(Duration::from_millis(200))
        .diff_slices(&old_slices, &new_slices);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(CONTEXT_LINES) {
        if !lines.is_empty() {
            lines.push(DiffLine { mark: Mark::Gap, number: 0, text: String::new() });
        }
        for change in group.iter().flat_map(|op| diff.iter_changes(op)) {
            lines.extend(match change.tag() {
                ChangeTag::Delete => change.old_index().map(|index| old.line(index, Mark::Removed)),
                ChangeTag::Insert => change.new_index().map(|index| new.line(index, Mark::Added)),
                ChangeTag::Equal => change.new_index().map(|index| new.line(index, Mark::Same)),
            });
        }
    }
    lines
}
