//! Finds any line of a long text quickly, without storing an offset for every line.
//!
//! The lines are taken in blocks of 64, and only the start of each block is stored. For example, the line
//! with index 130 is found by going to the block that starts with index 128, and passing two line breaks.

use std::ops::Range;

const LINES_PER_BLOCK: usize = 64;

#[derive(Debug, Default)]
pub struct LineIndex {
    /// The offset at which each block of lines starts.
    block_starts: Vec<usize>,
    line_count: usize,
}

impl LineIndex {
    pub fn of(text: &str) -> Self {
        let mut block_starts = vec![0];
        let mut line_count = 0;
        for line_break in memchr::memchr_iter(b'\n', text.as_bytes()) {
            line_count += 1;
            if line_count % LINES_PER_BLOCK == 0 {
                block_starts.push(line_break + 1);
            }
        }
        let has_unfinished_line = !text.is_empty() && !text.ends_with('\n');
        if has_unfinished_line {
            line_count += 1;
        }
        Self { block_starts, line_count }
    }

    pub fn line_count(&self) -> usize {
        self.line_count
    }

    /// Visits the lines with these indices, from 0, of the text that was indexed. `visit` gets each line's
    /// number, from 1, and its span without the line break.
    pub fn for_each_line(
        &self,
        text: &str,
        indices: Range<usize>,
        mut visit: impl FnMut(usize, Range<usize>),
    ) {
        let block = indices.start / LINES_PER_BLOCK;
        let Some(&block_start) = self.block_starts.get(block) else { return };

        let mut start = block_start;
        for index in block * LINES_PER_BLOCK..indices.end.min(self.line_count) {
            let rest = &text.as_bytes()[start..];
            let end = start + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            if index >= indices.start {
                visit(index + 1, start..end);
            }
            start = end + 1;
        }
    }
}
