//! The part of the text that the Source tab edits, with its line ends made plain.

use std::ops::Range;
use std::time::Duration;

use similar::TextDiff;

use crate::base::json::{Locator, Splice, line_end, line_start};

/// A text editor slows with every line that it holds, so a larger file is edited a part at a time.
const WHOLE_BYTES: usize = 256 << 10;
const PART_BYTES: usize = 32 << 10;
/// How far a part grows to end at a line break.
const REACH_BYTES: usize = 1 << 10;

#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    pub range: Range<usize>,
    pub first_line: usize,
    /// With `\n` for every line end.
    pub shown: String,
    /// The offsets in `shown` of the line ends that are `\r\n` in the file.
    carriage_returns: Vec<usize>,
}

impl Excerpt {
    pub fn around(text: &str, offset: usize) -> Self {
        let start = line_start(text, offset.saturating_sub(PART_BYTES / 2), REACH_BYTES);
        Self::of(text, start..line_end(text, offset.saturating_add(PART_BYTES / 2), REACH_BYTES))
    }

    fn of(text: &str, range: Range<usize>) -> Self {
        let part = text.floor_char_boundary(range.start)..text.floor_char_boundary(range.end);
        let range = if text.len() <= WHOLE_BYTES { 0..text.len() } else { part };
        let part = &text[range.clone()];
        Self {
            first_line: Locator::new(text).locate(range.start).line,
            shown: part.replace("\r\n", "\n"),
            carriage_returns: part
                .match_indices("\r\n")
                .enumerate()
                .map(|(before, (at, _))| at - before)
                .collect(),
            range,
        }
    }

    /// The same part of a text that has changed from `old_length` bytes, so that a caret in it stays put.
    pub fn renewed(&self, text: &str, old_length: usize) -> Self {
        let end = (self.range.end + text.len()).saturating_sub(old_length);
        match end.checked_sub(self.range.start) {
            Some(1..=WHOLE_BYTES) => Self::of(text, self.range.start..end),
            _ => Self::around(text, self.range.start),
        }
    }

    /// From an offset in `shown` to one in the file.
    pub fn in_file(&self, offset: usize) -> usize {
        self.range.start + offset + self.carriage_returns.partition_point(|at| *at < offset)
    }

    /// From an offset in the file to the nearest one in `shown`.
    pub fn in_shown(&self, offset: usize) -> usize {
        let offset = offset.saturating_sub(self.range.start);
        let skipped = self
            .carriage_returns
            .iter()
            .enumerate()
            .take_while(|(before, at)| *at + before < offset);
        self.shown.floor_char_boundary(offset - skipped.count())
    }

    /// The change to the file that makes this excerpt read `edited`. New lines end as most of the others do.
    pub fn splice(&self, edited: &str) -> Splice {
        let Splice { range, mut text } = Splice::between(&self.shown, edited);
        if 2 * self.carriage_returns.len() > self.shown.matches('\n').count() {
            text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        Splice::new(self.in_file(range.start)..self.in_file(range.end), text)
    }
}

/// Where an offset in `old` stands in `new`, however many places differ.
pub fn moved(old: &str, new: &str, offset: usize) -> usize {
    let [old_lines, new_lines] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::configure()
        .timeout(Duration::from_millis(50))
        .diff_slices(&old_lines, &new_lines);
    let (mut old_at, mut new_at) = (0, 0);
    for op in diff.ops() {
        let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
        let (old_end, new_end) =
            (old_at + length(&old_lines[op.old_range()]), new_at + length(&new_lines[op.new_range()]));
        if offset < old_end {
            let splice = Splice::between(&old[old_at..old_end], &new[new_at..new_end]);
            return new.floor_char_boundary(new_at + splice.moved(&(offset - old_at..offset - old_at)).end);
        }
        (old_at, new_at) = (old_end, new_end);
    }
    new.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases;

    #[test]
    fn an_edit_to_the_excerpt_is_the_same_edit_to_the_file() {
        for seed in cases(300) {
            let mut rng = fastrand::Rng::with_seed(seed);
            let line_end = ["\n", "\r\n"][seed as usize % 2];
            let mut words = |n| {
                (0..rng.usize(..n))
                    .map(|_| ["a", "é", "\n", "漢", " "][rng.usize(..5)])
                    .collect::<String>()
            };
            let (head, cut, put, tail) = (words(9), words(4), words(4), words(9));
            let file = format!("\n{head}{cut}{tail}").replace('\n', line_end);
            let excerpt = Excerpt::around(&file, 0);
            let edited = format!("\n{head}{put}{tail}");
            assert_eq!(
                excerpt.splice(&edited).applied_to(&file),
                edited.replace('\n', line_end),
                "seed {seed}"
            );
            assert_eq!(excerpt.in_shown(excerpt.in_file(head.len() + 1)), head.len() + 1, "seed {seed}");
        }
    }

    #[test]
    fn a_large_file_is_shown_in_whole_lines_around_the_offset() {
        let file = "0123456789\r\n".repeat(50_000);
        let excerpt = Excerpt::around(&file, 300_000);
        assert!(excerpt.range.contains(&300_000) && excerpt.range.len() < 2 * PART_BYTES);
        assert_eq!(excerpt.first_line, excerpt.range.start / 12 + 1);
        assert!(excerpt.shown.lines().all(|line| line == "0123456789"));
    }
}
