//! The one kind of change that text undergoes.

use std::ops::Range;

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
        // Whole blocks compare many times faster than single bytes.
        const BLOCK: usize = 256;
        let (a, b) = (old.as_bytes(), new.as_bytes());
        let blocks = BLOCK
            * a.chunks_exact(BLOCK)
                .zip(b.chunks_exact(BLOCK))
                .take_while(|(a, b)| a == b)
                .count();
        let same = blocks + a[blocks..].iter().zip(&b[blocks..]).take_while(|(a, b)| a == b).count();
        let start = old.floor_char_boundary(same);
        let (a, b) = (&a[start..], &b[start..]);
        let blocks = BLOCK
            * a.rchunks_exact(BLOCK)
                .zip(b.rchunks_exact(BLOCK))
                .take_while(|(a, b)| a == b)
                .count();
        let same = blocks
            + a.iter()
                .rev()
                .zip(b.iter().rev())
                .skip(blocks)
                .take_while(|(a, b)| a == b)
                .count();
        let end = old.ceil_char_boundary(old.len() - same);
        Self::new(start..end, &new[start..new.len() - (old.len() - end)])
    }

    /// One splice that does the work of many. One that overlaps an earlier one is left out.
    pub fn combined(text: &str, splices: impl IntoIterator<Item = Self>) -> Self {
        let mut splices: Vec<_> = splices.into_iter().collect();
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let start = splices.first().map_or(0, |first| first.range.start);
        let mut all = Self::new(start..start, "");
        for splice in splices {
            if let Some(kept) = text.get(all.range.end..splice.range.start) {
                all.text += kept;
                all.text += &splice.text;
                all.range.end = splice.range.end;
            }
        }
        all
    }

    pub fn shifted(self, by: usize) -> Self {
        Self { range: self.range.start + by..self.range.end + by, ..self }
    }

    pub fn applied_to(&self, text: &str) -> String {
        [&text[..self.range.start], &self.text, &text[self.range.end..]].concat()
    }

    /// Whether this changes anything inside `span`.
    pub fn touches(&self, span: &Range<usize>) -> bool {
        self.range.start < span.end && self.range.end > span.start
    }

    /// Where `span` stands afterwards. A span that is touched takes in the new text.
    pub fn moved(&self, span: &Range<usize>) -> Range<usize> {
        let after = |offset: usize| offset - self.range.len() + self.text.len();
        if self.range.end <= span.start {
            after(span.start)..after(span.end)
        } else if self.range.start >= span.end {
            span.clone()
        } else {
            span.start.min(self.range.start)..after(span.end.max(self.range.end))
        }
    }
}
