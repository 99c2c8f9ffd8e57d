//! A splice replaces one range of a text with new text. Every edit to a document is one, so the bytes that
//! nobody edited never change.

use std::iter::zip;
use std::ops::Range;

/// Texts are first compared in blocks of this many bytes, which is many times faster than byte by byte.
const BLOCK_BYTES: usize = 256;

/// The replacement of the bytes in `range` with `text`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// The smallest splice that turns `old` into `new`.
    pub fn between(old: &str, new: &str) -> Self {
        let prefix_length = common_prefix_length(old.as_bytes(), new.as_bytes());
        let start = old.floor_char_boundary(prefix_length);

        let suffix_length = common_suffix_length(&old.as_bytes()[start..], &new.as_bytes()[start..]);
        let old_end = old.ceil_char_boundary(old.len() - suffix_length);
        // Both texts keep the same tail, which may have been shortened to start at a whole character.
        let new_end = new.len() - (old.len() - old_end);

        Self::new(start..old_end, &new[start..new_end])
    }

    /// One splice that does the work of many on `text`. A splice that overlaps an earlier one is left out.
    pub fn combined(text: &str, splices: impl IntoIterator<Item = Self>) -> Self {
        let mut splices: Vec<_> = splices.into_iter().collect();
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));

        let start = splices.first().map_or(0, |first| first.range.start);
        let mut combined = Self::new(start..start, "");
        for splice in splices {
            // If the splice overlaps an earlier one, this range runs backwards and `get` returns `None`.
            let Some(unchanged) = text.get(combined.range.end..splice.range.start) else { continue };
            combined.text += unchanged;
            combined.text += &splice.text;
            combined.range.end = splice.range.end;
        }
        combined
    }

    /// The same splice, `distance` bytes further on.
    pub fn shifted(self, distance: usize) -> Self {
        Self { range: self.range.start + distance..self.range.end + distance, ..self }
    }

    pub fn applied_to(&self, text: &str) -> String {
        [&text[..self.range.start], &self.text, &text[self.range.end..]].concat()
    }

    /// Whether this changes anything inside `span`.
    pub fn touches(&self, span: &Range<usize>) -> bool {
        self.range.start < span.end && self.range.end > span.start
    }

    /// Where `span` is once this splice is applied. A span that the splice touches takes in all the new text.
    pub fn moved_span(&self, span: &Range<usize>) -> Range<usize> {
        let shifted = |offset: usize| offset - self.range.len() + self.text.len();
        if self.range.end <= span.start {
            shifted(span.start)..shifted(span.end)
        } else if self.range.start >= span.end {
            span.clone()
        } else {
            let start = span.start.min(self.range.start);
            let end = span.end.max(self.range.end);
            start..shifted(end)
        }
    }
}

fn common_prefix_length(old: &[u8], new: &[u8]) -> usize {
    let blocks = zip(old.chunks_exact(BLOCK_BYTES), new.chunks_exact(BLOCK_BYTES));
    let equal_in_blocks = BLOCK_BYTES * count_leading_equal_pairs(blocks);

    let old_rest = &old[equal_in_blocks..];
    let new_rest = &new[equal_in_blocks..];
    equal_in_blocks + count_leading_equal_pairs(zip(old_rest, new_rest))
}

fn common_suffix_length(old: &[u8], new: &[u8]) -> usize {
    let blocks = zip(old.rchunks_exact(BLOCK_BYTES), new.rchunks_exact(BLOCK_BYTES));
    let equal_in_blocks = BLOCK_BYTES * count_leading_equal_pairs(blocks);

    let old_rest = old[..old.len() - equal_in_blocks].iter().rev();
    let new_rest = new[..new.len() - equal_in_blocks].iter().rev();
    equal_in_blocks + count_leading_equal_pairs(zip(old_rest, new_rest))
}

fn count_leading_equal_pairs<T: PartialEq>(pairs: impl Iterator<Item = (T, T)>) -> usize {
    pairs.take_while(|(old, new)| old == new).count()
}
