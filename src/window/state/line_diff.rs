//! Compares the text of the baseline (the version that changes are judged against) with the open document's,
//! line by line, for the JSON tab of the Review sheet.
//!
//! Only the stretch between the first and the last difference is compared, so a large file costs little.

use std::ops::Range;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::base::json::{Locator, Splice, line_end, line_start};
use crate::base::redact::source::{masked_range, secret_spans};
use crate::base::text::escape;

/// How many unchanged lines are shown on each side of a change.
const CONTEXT_LINES: usize = 2;
/// A longer line, as in minified JSON, is cut at its commas and compared piece by piece.
const LONG_LINE_BYTES: usize = 400;
/// A smaller text is searched for secrets as a whole, which also finds one whose key is on another line.
const SMALL_TEXT_BYTES: usize = 64 * 1024;
/// Past this time the diff is still right, but may show more lines than it needs to.
const DIFF_TIMEOUT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Same,
    Removed,
    Added,
    /// Unchanged lines are left out here.
    Gap,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiffLine {
    pub mark: Mark,
    /// The line's number in the baseline if it was removed, and in the document otherwise.
    pub number: usize,
    /// The line with its secrets masked.
    pub text: String,
}

pub fn diff(before: &str, after: &str) -> Vec<DiffLine> {
    // This is the one smallest replacement that turns `before` into `after`: a range of `before`, and the
    // text that `after` has in its place.
    let difference = Splice::between(before, after);
    let start = difference.range.start;
    let mut old = Side::new(before, difference.range);
    let mut new = Side::new(after, start..start + difference.text.len());

    let old_pieces = old.piece_texts();
    let new_pieces = new.piece_texts();
    let diff = TextDiff::configure()
        .timeout(DIFF_TIMEOUT)
        .diff_slices(&old_pieces, &new_pieces);

    let mut lines = Vec::new();
    for group in diff.grouped_ops(CONTEXT_LINES) {
        if !lines.is_empty() {
            lines.push(DiffLine { mark: Mark::Gap, number: 0, text: String::new() });
        }
        for change in group.iter().flat_map(|operation| diff.iter_changes(operation)) {
            match (change.tag(), change.old_index(), change.new_index()) {
                (ChangeTag::Delete, Some(index), _) => lines.push(old.line(index, Mark::Removed)),
                (ChangeTag::Insert, _, Some(index)) => lines.push(new.line(index, Mark::Added)),
                (ChangeTag::Equal, _, Some(index)) => lines.push(new.line(index, Mark::Same)),
                _ => {}
            }
        }
    }
    lines
}

/// One of the two texts, with the stretch around the differences cut into the pieces that are compared.
struct Side<'a> {
    text: &'a str,
    /// The byte ranges of the pieces. Each is a line, or a part of a long line.
    pieces: Vec<Range<usize>>,
    /// Where the whole text has secrets. `None` for a large text, whose pieces are searched one by one.
    secrets: Option<Vec<Range<usize>>>,
    /// Finds the line number of an offset.
    locator: Locator<'a>,
}

impl<'a> Side<'a> {
    fn new(text: &'a str, differing: Range<usize>) -> Self {
        // Some text on both sides is included, for the lines of context. The stretch then widens to whole
        // lines, but by no more than the last argument.
        let start = line_start(text, differing.start.saturating_sub(LONG_LINE_BYTES), LONG_LINE_BYTES);
        let end = line_end(text, differing.end + LONG_LINE_BYTES, LONG_LINE_BYTES);

        let mut pieces = Vec::new();
        let mut offset = start;
        for line in text[start..end].split_inclusive('\n') {
            let separator = if line.len() > LONG_LINE_BYTES { ',' } else { '\n' };
            for piece in line.split_inclusive(separator) {
                pieces.push(offset..offset + piece.len());
                offset += piece.len();
            }
        }

        let secrets = if text.len() < SMALL_TEXT_BYTES { Some(secret_spans(text)) } else { None };
        Self { text, pieces, secrets, locator: Locator::new(text) }
    }

    fn piece_texts(&self) -> Vec<&'a str> {
        self.pieces.iter().map(|piece| &self.text[piece.clone()]).collect()
    }

    /// The piece at `index`, shortened and masked for showing.
    fn line(&mut self, index: usize, mark: Mark) -> DiffLine {
        let Range { start, end } = self.pieces[index];
        let end = self.text.floor_char_boundary(end.min(start + LONG_LINE_BYTES));
        let shown = match &self.secrets {
            Some(secrets) => masked_range(self.text, start..end, secrets),
            None => {
                let piece = &self.text[start..end];
                masked_range(piece, 0..piece.len(), &secret_spans(piece))
            }
        };
        let text = escape::hidden_chars(shown.trim_end_matches(['\r', '\n']).replace('\t', "    "));
        DiffLine { mark, number: self.locator.locate(start).line, text }
    }
}
